//! The ladder of bitboard sizes.
//!
//! A search is compiled once for each of its sizes, so a size costs build time and saves the levels
//! that fit it from running on a larger one. Ties fall by the hash of all words, so a change here
//! changes which solutions are found and which levels are made.

/// `on_bitboards!(search, words, |N| work)` does `work` with the constant `N` set to the least of
/// the search's sizes that has `words`, an `Option<usize>`. It gives `None` if there is no such size.
macro_rules! on_bitboards {
    (find, $($rest:tt)+) => { on_bitboards!([2, 3, 4, 6, 8, 16, 32, 64], $($rest)+) };
    (exact, $($rest:tt)+) => { on_bitboards!([1, 2, 4, 12], $($rest)+) };
    (pushes, $($rest:tt)+) => { on_bitboards!([2, 4, 6, 16], $($rest)+) };
    (generate, $($rest:tt)+) => { on_bitboards!([1, 2, 4, 16], $($rest)+) };
    ([$($size:literal),+], $words:expr, |$n:ident| $work:expr) => {
        match $words {
            $(Some(..=$size) => {
                const $n: usize = $size;
                Some($work)
            })+
            _ => None,
        }
    };
}

pub(in crate::sokoban) use on_bitboards;
