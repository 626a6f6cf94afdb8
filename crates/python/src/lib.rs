//! The libraries as the Python module `pushpack._native`. `_native.pyi` has its types.

#![expect(
    missing_debug_implementations,
    reason = "no Rust code uses these types"
)]

mod arguments;
mod arrays;
mod environment;
mod errors;
mod level;
mod making;
mod measuring;
mod pictures;
mod reading;
mod results;
mod scoring;
mod solving;
mod verifying;
mod work;
mod writing;

/// The compiled part of pushpack.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        environment::{Boards, TileOrder},
        level::Level,
        making::{Order, generate, shuffle},
        measuring::info,
        pictures::render,
        reading::{Stream, parse, read, stream},
        scoring::score,
        solving::{optimize, solve},
        verifying::verify,
        writing::{share, write},
    };

    /// The release.
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
