//! The heading of a stored solution, and the check that ties a proof to it.

use pushpack_format::{Board, Transform};

use super::{Length, Metric, Puzzle, Solution};
use crate::sokoban;

const CIRCULAR: &str = ", circular";
const CHECK: &str = ", check ";

impl Puzzle {
    /// Such as `Solution 230/97`, or `Solution 230/97 (fewest pushes), check 5be3a90c`.
    pub(super) fn heading(&self, solution: &Solution, proof: Option<Metric>) -> String {
        let mut heading = counts(solution.length(), proof);
        heading.extend(self.is_circular(solution).then_some(CIRCULAR));
        if proof.is_some() {
            heading += &format!("{CHECK}{:08x}", self.check(solution, &heading));
        }
        heading
    }

    /// The metric by which `title` proves `solution` shortest. Words alone prove nothing: anyone
    /// can write them, and they outlast an edit of the board.
    pub(super) fn proof_in(&self, title: &str, solution: &Solution) -> Option<Metric> {
        Metric::ALL.into_iter().find(|&metric| {
            title.starts_with(&counts(solution.length(), Some(metric)))
                && title == self.heading(solution, Some(metric))
        })
    }

    /// A checksum of the puzzle, the moves and the `claim`. It is the least over all turns, and
    /// leaves decoration out, so that a proof outlasts what cannot affect it. Files hold it, so it
    /// never changes.
    fn check(&self, solution: &Solution, claim: &str) -> u32 {
        let boards: Vec<Board> = match self {
            Self::Sokoban(puzzle) => vec![sokoban::normalize(&puzzle.to_map()).into()],
            Self::Tiles(puzzle) => {
                let goal = puzzle.rearranged(puzzle.goal().to_vec());
                vec![puzzle.to_board().into(), goal.to_board().into()]
            }
        };
        let sum = |transform: Transform| {
            let mut text = String::from(claim);
            text.extend(boards.iter().map(|board| transform.board(board).id() + ";"));
            let moves = solution.moves().directions();
            text.extend(moves.map(|direction| transform.direction(direction).letter()));
            crc32fast::hash(text.as_bytes())
        };
        Transform::ALL.map(sum).into_iter().fold(u32::MAX, u32::min)
    }
}

fn counts(length: Length, proof: Option<Metric>) -> String {
    let mut heading = format!("Solution {}", length.moves);
    heading.extend(length.pushes.map(|pushes| format!("/{pushes}")));
    heading.extend(proof.map(|metric| format!(" ({})", metric.claim())));
    heading
}

/// Whether a heading says more than ours do, such as who found the moves.
pub(crate) fn is_credit(title: &str) -> bool {
    const OURS: &str = " solution fewest moves pushes not proved multi tile circular";
    let words = title.split_once(CHECK).map_or(title, |(words, _)| words);
    let is_ours = |word: &str| OURS.split(' ').any(|ours| ours.eq_ignore_ascii_case(word));
    !words.split(|c: char| !c.is_alphabetic()).all(is_ours)
}
