//! The entry points against plain exhaustive search.
