//! What a front end needs to offer either puzzle: one set of controls, clicks and hints.

use std::time::Duration;

use super::{Game, Metric, Options, Puzzle, Solution};
use crate::{Budget, Direction, Outcome, Point, sokoban, tiles};

/// How long a waiting player is kept for each attempt at a shorter solution.
const MOMENT: Duration = Duration::from_millis(600);

/// The next box to push or tile to slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Where it stands.
    pub point: Point,
    /// Where it should go.
    pub direction: Direction,
}

/// A game, and perhaps a plan for winning it.
///
/// The plan lasts while the player walks about, follows it or undoes a part of it. Hints from
/// one plan always lead to a win, which hints from separate searches need not.
///
/// ```
/// use pushpack_core::play::Session;
/// use pushpack_core::{Budget, sokoban, tiles};
///
/// let mut session = Session::from(sokoban::Puzzle::new(&"######|#@ $.#|######".parse()?)?);
/// let outcome = session.solve(&tiles::Solver::new(), &Budget::default());
/// session.follow(outcome.solution().unwrap());
/// while let Some(direction) = session.planned_move() {
///     session.step(direction);
/// }
/// assert!(session.is_won());
/// assert_eq!(session.transcript(), "rR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Session {
    game: Game,
    dead: bool,
    /// The pushes or slides made so far.
    shifts: Vec<Hint>,
    /// The pushes or slides that lead to a position which a search proved lost.
    lost: Option<Vec<Hint>>,
    plan: Vec<Hint>,
    /// How much of the plan has been played.
    followed: usize,
}

impl From<Puzzle> for Session {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            dead: match &puzzle {
                Puzzle::Sokoban(puzzle) => sokoban::is_dead(puzzle),
                Puzzle::Tiles(puzzle) => !puzzle.is_solvable(),
            },
            game: puzzle.into(),
            shifts: Vec::new(),
            lost: None,
            plan: Vec::new(),
            followed: 0,
        }
    }
}

impl From<sokoban::Puzzle> for Session {
    fn from(puzzle: sokoban::Puzzle) -> Self {
        Puzzle::from(puzzle).into()
    }
}

impl From<tiles::Puzzle> for Session {
    fn from(puzzle: tiles::Puzzle) -> Self {
        Puzzle::from(puzzle).into()
    }
}

impl Session {
    /// The game, to draw.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// A copy of the current position.
    pub fn position(&self) -> Puzzle {
        self.game.position()
    }

    /// The number of moves made.
    pub fn moves(&self) -> usize {
        self.game.history().directions().len()
    }

    /// Whether the game is won. No more moves are taken then, but they can be undone.
    pub fn is_won(&self) -> bool {
        self.game.is_won()
    }

    /// Whether the position is known to be lost. Only a search finds every lost position.
    pub fn is_dead(&self) -> bool {
        self.dead || (self.lost.as_ref()).is_some_and(|lost| self.shifts.starts_with(lost))
    }

    /// Records that a search proved the current position unsolvable. It and all that follows from
    /// it are then [dead](Self::is_dead), until the push that led to it is undone.
    pub fn mark_lost(&mut self) {
        match self.game {
            _ if self.is_dead() => {}
            Game::Sokoban(_) => self.lost = Some(self.shifts.clone()),
            Game::Tiles(_) => self.dead = true,
        }
    }

    /// The moves made, in the notation of solutions: LURD, or the list of tiles.
    pub fn transcript(&self) -> String {
        self.game.history().to_string()
    }

    /// Moves the player, or slides a tile into the gap, in `direction`. Says whether it could.
    pub fn step(&mut self, direction: Direction) -> bool {
        let moved = step(&mut self.game, direction);
        self.advanced(moved)
    }

    /// Whether there is a move to [`redo`](Self::redo).
    pub fn can_redo(&self) -> bool {
        self.game.can_redo()
    }

    /// Makes the last undone move again. Says whether there was one.
    pub fn redo(&mut self) -> bool {
        let moved = self.game.redo();
        self.advanced(moved)
    }

    /// Takes back the last move. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        let shifted = last_shift(&self.game).is_some();
        let undone = self.game.undo();
        if shifted {
            self.shifts.pop();
            match self.followed.checked_sub(1) {
                Some(followed) => self.followed = followed,
                None => self.forget_plan(),
            }
            self.look_for_deadlock();
        }
        undone
    }

    /// Takes back the last push or slide, and the walk after it. Says whether there was one.
    pub fn undo_push(&mut self) -> bool {
        let Some(remaining) = self.shifts.len().checked_sub(1) else {
            return false;
        };
        while self.shifts.len() > remaining && self.undo() {}
        true
    }

    /// Undoes every move. They can be redone.
    pub fn restart(&mut self) {
        while self.game.undo() {}
        self.shifts.clear();
        self.forget_plan();
        self.look_for_deadlock();
    }

    /// The moves that a click on `target` asks for, or none if it cannot be done: a walk to a
    /// free square, a push of a box beside the player, or a slide of the tiles from the gap up
    /// to one in its row or column.
    pub fn route_to(&self, target: Point) -> Vec<Direction> {
        match &self.game {
            Game::Sokoban(game) => game.path_to(target).unwrap_or_else(|| {
                match line(game.position().player(), target) {
                    Some((way, 1)) if game.clone().step(way).is_some() => vec![way],
                    _ => Vec::new(),
                }
            }),
            Game::Tiles(game) => (game.position().tile_at(target))
                .and_then(|_| line(target, game.position().blank()))
                .map_or(Vec::new(), |(way, count)| vec![way; count]),
        }
    }

    /// The squares to which the box at `from` can be pushed while the others stay, the nearest
    /// first. There are none if no box is there.
    pub fn destinations(&self, from: Point) -> impl Iterator<Item = Point> {
        let game = match &self.game {
            Game::Sokoban(game) if !game.is_won() => Some(game),
            _ => None,
        };
        (game.into_iter()).flat_map(move |game| game.position().destinations(from))
    }

    /// The moves that push the box at `from` to `to`, or none if it cannot be done without moving
    /// another. They have the fewest pushes, and then moves, and end early if they win on the way.
    pub fn route_box(&self, from: Point, to: Point) -> Vec<Direction> {
        let Game::Sokoban(game) = &self.game else {
            return Vec::new();
        };
        let mut ahead = self.game.clone();
        let moves = game.position().haul(from, to).into_iter().flatten();
        moves.take_while(|&way| step(&mut ahead, way)).collect()
    }

    /// Searches for moves that win from here, spending a moment on keeping them few.
    ///
    /// It may take as long as `budget` allows and a second or so more, so a front end calls it on
    /// a clone in another thread, and gives the moves to [`follow`](Self::follow).
    pub fn solve(&self, tile_solver: &tiles::Solver, budget: &Budget) -> Outcome<Vec<Direction>> {
        let moment = budget.time.map_or(MOMENT, |limit| limit.min(MOMENT));
        let moment = budget.clone().time(moment);
        let outcome = match &self.game {
            Game::Sokoban(game) => solve_sokoban(game, budget, &moment).map(Solution::from),
            Game::Tiles(game) => tile_solver
                .solve(game.position(), &tiles::Options::default(), &moment)
                .map(Solution::from),
        };
        outcome.map(|solution| solution.moves().directions().collect())
    }

    /// Takes `moves` as the plan, if they win from here. Says whether they do.
    pub fn follow(&mut self, moves: &[Direction]) -> bool {
        let mut game = self.game.clone();
        let mut plan = Vec::new();
        for &direction in moves {
            if !step(&mut game, direction) {
                break;
            }
            plan.extend(last_shift(&game));
        }
        if game.is_won() {
            (self.plan, self.followed) = (plan, 0);
        }
        game.is_won()
    }

    /// What the plan does next, if there is a plan.
    pub fn hint(&self) -> Option<Hint> {
        self.plan.get(self.followed).copied()
    }

    /// The moves that carry out the [`hint`](Self::hint): in Sokoban, the walk and the push.
    pub fn hinted_moves(&self) -> Vec<Direction> {
        let Some(Hint { point, direction }) = self.hint() else {
            return Vec::new();
        };
        let mut moves = match &self.game {
            Game::Sokoban(game) => (point.step(direction.opposite()))
                .and_then(|behind| game.path_to(behind))
                .expect("walking does not change where the player can go"),
            Game::Tiles(_) => Vec::new(),
        };
        moves.push(direction);
        moves
    }

    /// The first of the [`hinted_moves`](Self::hinted_moves), for playing the plan back.
    pub fn planned_move(&self) -> Option<Direction> {
        self.hinted_moves().first().copied()
    }

    fn advanced(&mut self, moved: bool) -> bool {
        if let Some(shift) = last_shift(&self.game).filter(|_| moved) {
            self.shifts.push(shift);
            // A position on the way to a win is not dead.
            if self.hint() == Some(shift) {
                self.followed += 1;
            } else {
                self.forget_plan();
                self.look_for_deadlock();
            }
        }
        moved
    }

    fn forget_plan(&mut self) {
        (self.plan, self.followed) = (Vec::new(), 0);
    }

    /// No slide changes whether tiles can be solved, so only Sokoban is looked at again.
    fn look_for_deadlock(&mut self) {
        if let Game::Sokoban(game) = &self.game {
            self.dead = sokoban::is_dead(game.position());
        }
    }
}

/// A won game takes no more moves.
fn step(game: &mut Game, direction: Direction) -> bool {
    !game.is_won() && game.attempt(direction.into())
}

/// The box or tile that the last move shifted, where it stood before.
fn last_shift(game: &Game) -> Option<Hint> {
    let (point, direction) = match game {
        Game::Sokoban(game) => {
            let step = game.history().last().filter(|step| step.push)?;
            (game.position().player(), step.direction)
        }
        Game::Tiles(game) => (game.position().blank(), game.history().last()?.direction),
    };
    Some(Hint { point, direction })
}

/// The fewest pushes if a `moment` finds them, or else any solution, shortened for a moment.
fn solve_sokoban(
    game: &sokoban::Game,
    budget: &Budget,
    moment: &Budget,
) -> Outcome<sokoban::Solution> {
    let position = game.position();
    let mut options = Options {
        circular: position.is_solved() && !game.is_won(),
        optimal: Some(Metric::Pushes),
    };
    let rough = match sokoban::solve(position, &options, moment) {
        Outcome::Stopped {
            best: Some(best), ..
        } => best,
        Outcome::Stopped { .. } => {
            options.optimal = None;
            match sokoban::solve(position, &options, budget) {
                Outcome::Solved { solution, .. } => solution,
                unsolved => return unsolved,
            }
        }
        settled => return settled,
    };
    sokoban::optimize(position, &rough, Metric::Pushes, moment)
}

/// The direction and distance between two points of one row or column.
fn line(from: Point, to: Point) -> Option<(Direction, usize)> {
    use std::cmp::Ordering::{Equal, Greater, Less};
    let direction = match (to.x.cmp(&from.x), to.y.cmp(&from.y)) {
        (Less, Equal) => Direction::Left,
        (Equal, Less) => Direction::Up,
        (Greater, Equal) => Direction::Right,
        (Equal, Greater) => Direction::Down,
        _ => return None,
    };
    Some((direction, to.x.abs_diff(from.x) + to.y.abs_diff(from.y)))
}
