//! Tile boards that follow other words on their line: a label, a game's id, a time or other columns.

use crate::error::Cause;
use crate::syntax::source::offset_in;
use crate::syntax::tile_text;
use crate::{TileBoard, parse_size};

/// The most words before a board.
const MAX_LABEL: usize = 8;

/// The most columns of a line, and the most of them that are no tiles.
const MAX_COLUMNS: usize = 1024;
const MAX_SPARE: usize = 5;

pub(super) struct Labelled {
    /// Where the board starts in its line.
    pub start: usize,
    pub board: TileBoard,
    /// A second board on the line, as lists of instances have.
    pub goal: Option<TileBoard>,
}

/// The board that `line` ends in. Each of its tiles must be there once.
pub(super) fn find(line: &str) -> Option<Labelled> {
    let words = line.split(is_gap).filter(|word| !word.is_empty());
    let mut starts = words.take(MAX_LABEL + 1).map(|word| offset_in(line, word));
    starts.find_map(|start| {
        let (label, rest) = line.split_at(start);
        if rest.starts_with('/') || label.trim_end().ends_with('/') {
            return None;
        }
        let mut words = label.split(is_gap).filter(|word| !word.is_empty());
        let size = words
            .clone()
            .filter(|word| word.contains('x'))
            .find_map(parse_size);
        let read = |text| tile_text::loose([text].into_iter(), size.map(|(width, _)| width));
        // A bare number before a board that has no rows may as well be its first tile.
        let is_set_off = rest.contains('/')
            || !label.trim_end().ends_with(|c: char| c.is_ascii_digit())
            || words
                .next_back()
                .is_some_and(|word| word.parse::<u16>().is_err());
        let (board, goal) = match read(rest).filter(|_| is_set_off) {
            Some(board) => (board, None),
            None => {
                let tiles = || rest.split(is_gap).filter(|word| !word.is_empty());
                let (first, second) =
                    rest.split_at(offset_in(rest, tiles().nth(tiles().count() / 2)?));
                (read(first)?, Some(read(second)?))
            }
        };
        Some(Labelled { start, board, goal })
    })
}

/// The board among the columns of `line`, and its column, if they have a few others such as an index, a
/// length and a time. Where it fits in several, it is in the `usual` one.
pub(super) fn in_columns(
    line: &str,
    usual: Option<usize>,
) -> Option<Result<(usize, TileBoard), Cause>> {
    let words = line.split(is_gap).filter(|word| !word.is_empty());
    let words = Vec::from_iter(words.take(MAX_COLUMNS));
    let side = words.len().isqrt();
    if side < 3 || words.len() - side * side > MAX_SPARE {
        return None;
    }
    let boards = words.windows(side * side).enumerate();
    let boards =
        boards.filter_map(|(at, tiles)| Some((at, tile_text::square(tiles.iter().copied())?)));
    let mut boards = Vec::from_iter(boards);
    let is_clear = boards.len() == 1;
    let index = boards
        .iter()
        .position(|&(at, _)| usual.map_or(is_clear, |usual| usual == at));
    (!boards.is_empty()).then(|| {
        index
            .map(|index| boards.swap_remove(index))
            .ok_or(Cause::SpareNumber)
    })
}

/// Whether `line`, which has no board, has numbers enough to have been meant as one.
pub(super) fn is_broken(line: &str) -> bool {
    let numbers = line.split(|c: char| !c.is_ascii_digit());
    numbers
        .filter(|digits| (1..=3).contains(&digits.len()))
        .count()
        >= 8
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ':' | '=' | ',' | ';')
}
