//! The `compact` share code.

use crate::Board;

/// Why a text is not a compact code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The code is cut or mistyped.
    #[error("the code is damaged")]
    Damaged,
}

/// Whether `text` has the shape of a compact code, damaged or not.
pub(crate) fn resembles(_text: &str) -> bool {
    false
}

/// The board's code.
pub fn encode(_board: &Board) -> String {
    String::new()
}

/// The board that `code` stands for.
pub fn decode(_code: &str) -> Result<Board, DecodeError> {
    Err(DecodeError::Damaged)
}
