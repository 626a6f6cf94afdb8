//! Playing the text of some moves by the rules.

use pushpack_format::moves::{self, TileMoves};
use pushpack_format::{Cell, ParseError};

use super::{Game, Moves, Puzzle, Solution};
use crate::tiles::Move;
use crate::words::{counted, place};
use crate::{Verdict, sokoban, tiles};

/// How to replay. By default, the first illegal move ends the replay.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReplayOptions {
    /// Lets an illegal move do nothing, as it does in most learning environments.
    pub bumps: bool,
}

/// What came of replaying some moves.
#[derive(Clone, Debug)]
pub struct Replay {
    game: Game,
    /// The move that ended the replay early.
    illegal: Option<Move>,
    bumps: usize,
}

/// Why some text is no solution. It displays as the rest of a sentence about that text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// It is not a list of moves.
    #[error("cannot be read: {0}")]
    Unreadable(#[from] ParseError),
    /// Every move is legal, but the puzzle is not solved.
    #[error("does not finish the level")]
    Unfinished,
    /// A move breaks the rules.
    #[error("breaks the rules at move {}", index + 1)]
    Illegal {
        /// Which, counted from 0.
        index: usize,
    },
}

impl Puzzle {
    /// Reads `text` as moves of this puzzle, in any notation, and plays them.
    ///
    /// ```
    /// use pushpack_core::play::{Puzzle, ReplayOptions};
    /// use pushpack_core::{Verdict, sokoban};
    ///
    /// let puzzle = Puzzle::from(sokoban::Puzzle::new(&"#####|#@$.#|#####".parse()?)?);
    /// let mut options = ReplayOptions::default();
    /// assert_eq!(puzzle.replay("ur", &options)?.verdict(), Verdict::Illegal { index: 0 });
    /// options.bumps = true;
    /// assert_eq!(puzzle.replay("ur", &options)?.verdict(), Verdict::Solved);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `text` is not a list of moves.
    pub fn replay(&self, text: &str, options: &ReplayOptions) -> Result<Replay, ParseError> {
        Ok(match self {
            Self::Sokoban(_) => Replay::new(self, moves::parse_lurd(text)?, options),
            Self::Tiles(_) => match text.parse()? {
                TileMoves::Tiles(tiles) => Replay::new(self, tiles, options),
                TileMoves::Slides(slides) => Replay::new(self, slides, options),
            },
        })
    }

    /// Reads `text` as moves that win.
    ///
    /// # Errors
    ///
    /// If it cannot be read, breaks the rules or does not finish the level.
    pub fn read_solution(&self, text: &str) -> Result<Solution, Rejection> {
        let replay = self.replay(text, &ReplayOptions::default())?;
        match replay.verdict() {
            Verdict::Illegal { index } => Err(Rejection::Illegal { index }),
            _ => replay.into_solution().ok_or(Rejection::Unfinished),
        }
    }
}

impl Replay {
    fn new(puzzle: &Puzzle, moves: Vec<impl Into<Move>>, options: &ReplayOptions) -> Self {
        let mut game = Game::from(puzzle.clone());
        let moves = moves.into_iter().map(Into::into);
        let mut refused = moves.filter(|&wanted| !game.attempt(wanted));
        let (illegal, bumps) = if options.bumps {
            (None, refused.count())
        } else {
            (refused.next(), 0)
        };
        Self {
            game,
            illegal,
            bumps,
        }
    }

    /// How it ended.
    pub fn verdict(&self) -> Verdict {
        match self.illegal {
            Some(_) => Verdict::Illegal {
                index: self.moves().directions().len(),
            },
            None if self.game.is_solved() => Verdict::Solved,
            None => Verdict::Unfinished,
        }
    }

    /// The moves that were made. They stop before an illegal move, and leave bumps out.
    pub fn moves(&self) -> Moves<'_> {
        self.game.history()
    }

    /// How many illegal moves did nothing, under [`ReplayOptions::bumps`].
    pub fn bumps(&self) -> usize {
        self.bumps
    }

    /// The position that the moves led to.
    pub fn position(&self) -> Puzzle {
        self.game.position()
    }

    /// Why the moves do not win, in words; `None` if they do.
    pub fn reason(&self) -> Option<String> {
        Some(match (&self.game, self.illegal) {
            (game, None) if game.is_solved() => return None,
            (Game::Sokoban(game), None) => {
                let boxes = counted(game.position().boxes_off_goal(), "box", "boxes");
                format!("{boxes} not on a goal")
            }
            (Game::Tiles(game), None) => {
                let tiles = counted(game.position().misplaced(), "tile", "tiles");
                format!("{tiles} out of place")
            }
            (_, Some(Move::Tile(tile))) => format!("tile {tile} is not next to the blank"),
            (Game::Sokoban(game), Some(Move::Direction(direction))) => {
                let player = game.position().player();
                let ahead = player
                    .step(direction)
                    .and_then(|to| game.position().cell(to));
                let obstacle = if ahead.is_some_and(Cell::has_box) {
                    "pushes a box that is blocked"
                } else {
                    "walks into a wall"
                };
                format!("{} from {} {obstacle}", direction.letter(), place(player))
            }
            (Game::Tiles(_), Some(Move::Direction(direction))) => {
                let letter = direction.letter().to_ascii_uppercase();
                format!("no tile can go {letter}; a letter names the tile's way, not the blank's")
            }
        })
    }

    /// The moves as a solution, if they win.
    pub fn into_solution(self) -> Option<Solution> {
        match self.game {
            _ if self.illegal.is_some() => None,
            Game::Sokoban(game) => sokoban::Solution::of_game(game).map(Solution::from),
            Game::Tiles(game) => tiles::Solution::of_game(game).map(Solution::from),
        }
    }
}
