//! Playing the text of some moves by the rules.

use pushpack_format::moves::{Actions, Letters, Move, Notation, Origin, Unreadable};
use pushpack_format::{Level, ParseError};

use super::refusal::{self, Refusal};
use super::{Game, Moves, Puzzle, Solution};
use crate::words::counted;
use crate::{Verdict, sokoban, tiles};

/// How to replay. By default, the first illegal move ends the replay.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReplayOptions {
    /// Lets an illegal move do nothing, as it does in most learning environments. An action of a
    /// plan that does not fit the board still ends the replay.
    pub bumps: bool,
    /// The numbers or keys that the moves may be written in.
    pub actions: Option<Actions>,
    /// Whose way a direction names on a tile board.
    pub letters: Letters,
    /// How a plan numbers the squares.
    origin: Origin,
}

impl ReplayOptions {
    /// The same, for plans that name squares as the problem did that `level` was read from.
    #[must_use]
    pub fn for_level(&self, level: &Level) -> Self {
        Self {
            origin: Origin::of(level),
            ..self.clone()
        }
    }
}

/// What came of replaying some moves.
#[derive(Clone, Debug)]
pub struct Replay {
    game: Game,
    /// Why the move that ended the replay early was refused.
    illegal: Option<Refusal>,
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
        let moves = self.notation(options).parse(text)?;
        Ok(Replay::new(self, moves, options, |_| false))
    }

    /// [Finds](Notation::find) the answer in a model's `reply`, and plays it up to the first win.
    /// Gives the text of the answer too.
    pub(crate) fn replay_reply(
        &self,
        reply: &str,
        options: &ReplayOptions,
    ) -> Result<(String, Replay), Unreadable> {
        let answer = self.notation(options).find(reply)?;
        let text = answer.text().to_owned();
        Ok((
            text,
            Replay::new(self, answer.into_moves(), options, Game::is_solved),
        ))
    }

    fn notation<'a>(&self, options: &'a ReplayOptions) -> Notation<'a> {
        match self {
            Self::Sokoban(_) => Notation::sokoban(options.actions.as_ref()),
            Self::Tiles(_) => Notation::tiles(options.actions.as_ref(), options.letters),
        }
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
    fn new(
        puzzle: &Puzzle,
        moves: impl Iterator<Item = Move>,
        options: &ReplayOptions,
        is_over: impl Fn(&Game) -> bool,
    ) -> Self {
        let mut replay = Self {
            game: puzzle.clone().into(),
            illegal: None,
            bumps: 0,
        };
        for written in moves {
            if is_over(&replay.game) {
                break;
            }
            let made = match &mut replay.game {
                Game::Sokoban(game) => refusal::step(game, written, options.origin),
                Game::Tiles(game) => refusal::slide(game, written, options.letters),
            };
            match made {
                Ok(()) => {}
                Err(_) if options.bumps && !matches!(written, Move::Planned(_)) => {
                    replay.bumps += 1
                }
                Err(refusal) => {
                    replay.illegal = Some(refusal);
                    break;
                }
            }
        }
        replay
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
            (_, Some(refusal)) => refusal.to_string(),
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
