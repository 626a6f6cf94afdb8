//! The formats, rules and solvers as WebAssembly.
