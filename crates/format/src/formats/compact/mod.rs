//! The `compact` share code: a board in a few dozen characters that are safe in any link.
//!
//! [`encode`] gives the code of a board alone, playable or not, and [`encode_level`] adds a title,
//! an author, a goal and a solution. Codes are frozen: a level always gets the same code, and a
//! code opens the same level for ever, on every platform.
//! `docs/internals/compact.md` specifies them.
//!
//! ```
//! use pushpack_format::{Board, compact};
//!
//! let board = Board::Sokoban("#####|#@$.#|#####".parse()?);
//! let code = compact::encode(&board);
//! assert_eq!(compact::decode_level(&code)?.board, board);
//!
//! let cut = &code[..code.len() - 1];
//! assert_eq!(compact::decode_level(cut), Err(compact::DecodeError::Damaged));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod coder;
mod envelope;
mod level;
mod network;
mod slides;
mod sokoban;
mod solution;
#[cfg(test)]
mod tests;
mod text;
mod tiles;

use self::coder::{Decoder, Encoder};
use self::sokoban::network::FITTED;
use crate::{Board, Level};

// Few words, titles or file names begin with these letters.
const SOKOBAN: u8 = b'z';
const TILES: u8 = b'q';
const LEVEL: u8 = b'x';
const LETTERS: [u8; 3] = [SOKOBAN, TILES, LEVEL];

/// Why a text is not a compact code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The code is cut or mistyped.
    #[error("the code is damaged: part of it is missing or mistyped")]
    Damaged,
    /// The code is whole, but its first letter names a version that this release does not know.
    #[error("codes that begin with `{0}` need a newer version of pushpack")]
    UnknownVersion(char),
}

/// A level with more text than a code holds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a code holds at most {} MiB of title, author and moves", text::MAX_BYTES >> 20)]
#[non_exhaustive]
pub struct TooLong;

/// Whether `text` has the shape of a compact code, damaged or not.
///
/// Two in five of a code's characters are capitals, which tells it from `zigzag` or `quest_2`.
pub(crate) fn resembles(text: &str) -> bool {
    let Some((letter, body)) = envelope::split(text) else {
        return false;
    };
    let has_capitals = body.bytes().filter(u8::is_ascii_uppercase).count() >= 2;
    let known = LETTERS.contains(&letter);
    let whole_under = |letter| envelope::open(letter, body).is_some();
    match (known, has_capitals) {
        (true, true) => true,
        (true, false) => decode_level(text).is_ok(),
        // From a later version, or with its first letter mistyped.
        (false, true) => whole_under(letter) || LETTERS.into_iter().any(whole_under),
        (false, false) => false,
    }
}

/// The board's code: a lower-case letter, then unpadded base64url that ends in a letter or digit.
pub fn encode(board: &Board) -> String {
    let mut encoder = Encoder::new();
    let letter = match board {
        Board::Sokoban(map) => {
            sokoban::encode(&mut encoder, map, &FITTED);
            SOKOBAN
        }
        Board::Tiles(board) => {
            tiles::encode(&mut encoder, board);
            TILES
        }
    };
    envelope::seal(letter, encoder.finish())
}

/// A code for the board, the title, the author, a tile goal and the moves of the first solution.
/// A level with nothing but a board gets the board's code.
///
/// Moves come back letter for letter. They take least room if they win and are written as
/// pushpack writes them.
///
/// ```
/// use pushpack_format::{Level, Map, StoredSolution, compact};
///
/// let mut level = Level::new("######|#@ $.#|######".parse::<Map>()?);
/// level.title = Some("Corridor".into());
/// level.solutions.push(StoredSolution::new("rR"));
/// assert_eq!(compact::decode_level(&compact::encode_level(&level)?)?, level);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the texts are too long.
pub fn encode_level(level: &Level) -> Result<String, TooLong> {
    let has_text = level.title.is_some() || level.author.is_some();
    if !has_text && level.goal.is_none() && level.solutions.is_empty() {
        return Ok(encode(&level.board));
    }
    let encoder = level::encode(level).ok_or(TooLong)?;
    Ok(envelope::seal(LEVEL, encoder.finish()))
}

/// The level that `code` stands for. Time and memory are bounded whatever the code says.
///
/// # Errors
///
/// If the code is damaged or comes from a later version. A code that is cut short, or has one
/// wrong character, is always refused; other damage escapes less than once in 4,096 times.
pub fn decode_level(code: &str) -> Result<Level, DecodeError> {
    let (letter, body) = envelope::split(code).ok_or(DecodeError::Damaged)?;
    let message = envelope::open(letter, body).ok_or(DecodeError::Damaged)?;
    let mut decoder = Decoder::new(&message);
    let level = match letter {
        SOKOBAN => sokoban::decode(&mut decoder, &FITTED).map(Level::new),
        TILES => tiles::decode(&mut decoder).map(Level::new),
        LEVEL => level::decode(&mut decoder),
        _ => return Err(DecodeError::UnknownVersion(letter.into())),
    };
    level
        .filter(|_| decoder.ends_here())
        .ok_or(DecodeError::Damaged)
}
