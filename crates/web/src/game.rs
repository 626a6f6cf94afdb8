//! Playing and solving.

use js_sys::{Array, Object};
use pushpack_core::play::{Metric, Puzzle, Session};
use pushpack_core::{Outcome, Point};
use pushpack_format::{Collection, Level};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::jobs::TILE_SOLVER;
use crate::{level, options, plain, state};

/// A level of either puzzle being played. Tiles go to the level's `goal`, or else in order with
/// the gap last.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Game {
    session: Session,
    level: Level,
    start: Puzzle,
}

#[wasm_bindgen]
impl Game {
    /// @throws If the level is unplayable.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "LevelInput")] level: &JsValue,
    ) -> Result<Game, JsError> {
        let (level, start) = level::playable(level)?;
        Ok(Self {
            session: start.clone().into(),
            level,
            start,
        })
    }

    /// What to draw once.
    #[wasm_bindgen(unchecked_return_type = "Layout")]
    pub fn layout(&self) -> JsValue {
        plain::value(&state::layout(self.session.game()))
    }

    /// What to draw after each move.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn state(&self) -> JsValue {
        plain::value(&state::state(&self.session))
    }

    /// The current position as a level, to write or to post to a worker.
    #[wasm_bindgen(unchecked_return_type = "Level")]
    pub fn position(&self) -> Result<JsValue, JsError> {
        let level = self.session.position().to_level();
        level::to_js(&level, &Collection::default())
    }

    /// The moves made, in the notation of solutions: `rrUl` or `[6,7,11]`.
    pub fn transcript(&self) -> String {
        self.session.transcript()
    }

    /// Moves the player, or slides a tile into the gap. Says whether it could: a wall, an edge or
    /// a won game changes nothing.
    pub fn step(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Direction")] direction: &JsValue,
    ) -> Result<bool, JsError> {
        Ok(self.session.step(plain::direction(direction)?))
    }

    /// Takes back the last move. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.session.undo()
    }

    /// Takes back the last push or slide, and the walk after it. Says whether there was one.
    #[wasm_bindgen(js_name = undoPush)]
    pub fn undo_push(&mut self) -> bool {
        self.session.undo_push()
    }

    /// Makes the last undone move again. Says whether there was one.
    pub fn redo(&mut self) -> bool {
        self.session.redo()
    }

    /// Undoes every move. They can be redone.
    pub fn restart(&mut self) {
        self.session.restart();
    }

    /// The moves that a click on a square asks for, or none if it cannot be done: a walk to a
    /// free square, a push of a box beside the player, or a slide of the tiles from the gap up to
    /// one in its row or column.
    #[wasm_bindgen(js_name = routeTo, unchecked_return_type = "Direction[]")]
    pub fn route_to(&self, x: usize, y: usize) -> JsValue {
        plain::value(&plain::names(&self.session.route_to(Point::new(x, y))))
    }

    /// The squares to which the box on a square can be pushed while the others stay, the nearest
    /// first, and no more than `most`. There are none if no box is there.
    #[wasm_bindgen(unchecked_return_type = "Point[]")]
    pub fn destinations(&self, x: usize, y: usize, most: Option<usize>) -> JsValue {
        let points = self.session.destinations(Point::new(x, y));
        plain::value(&state::squares(points.take(most.unwrap_or(usize::MAX))))
    }

    /// The moves that push the box on one square to another, or none if that cannot be done without
    /// moving a second box. They have the fewest pushes, and then moves, and end early if they win.
    #[wasm_bindgen(js_name = routeBox, unchecked_return_type = "Direction[]")]
    pub fn route_box(&self, x: usize, y: usize, to_x: usize, to_y: usize) -> JsValue {
        let (from, to) = (Point::new(x, y), Point::new(to_x, to_y));
        plain::value(&plain::names(&self.session.route_box(from, to)))
    }

    /// Searches for moves that win from the current position. It blocks, so call it in a worker.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn solve(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "SolveOptions")] options: Option<Object>,
    ) -> Result<JsValue, JsError> {
        let budget = options::budget(options.as_ref())?;
        let outcome = match self.session.solve(&TILE_SOLVER, &budget) {
            Outcome::Solved { solution, .. } => {
                json!({ "status": "solved", "moves": plain::names(&solution) })
            }
            Outcome::Unsolvable => json!({ "status": "unsolvable" }),
            Outcome::Stopped { limit, .. } => {
                json!({ "status": "limit", "limit": limit.name(), "reason": limit.to_string() })
            }
        };
        Ok(plain::value(&outcome))
    }

    /// Records that a search found this position unsolvable. The state is then `dead`, here and
    /// wherever moves lead from here.
    #[wasm_bindgen(js_name = markLost)]
    pub fn mark_lost(&mut self) {
        self.session.mark_lost();
    }

    /// The level's stored solution that wins in the fewest moves from the start, if one does.
    #[wasm_bindgen(js_name = storedSolution, unchecked_return_type = "Direction[] | null")]
    pub fn stored_solution(&self) -> JsValue {
        let best = self.start.best_stored(&self.level, Metric::Moves).ok();
        let moves = best.map(|best| Vec::from_iter(best.solution.moves().directions()));
        plain::value(&moves.as_deref().map(plain::names))
    }

    /// Takes moves as the plan behind hints, if they win from here. Says whether they do. The plan
    /// lasts while the player walks about, follows it or undoes a part of it.
    pub fn follow(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "readonly Direction[]")] moves: &Array,
    ) -> Result<bool, JsError> {
        let moves = moves.iter().map(|name| plain::direction(&name));
        Ok(self.session.follow(&moves.collect::<Result<Vec<_>, _>>()?))
    }

    /// The moves that carry out the state's `hint`: in Sokoban, the walk and the push.
    #[wasm_bindgen(js_name = hintedMoves, unchecked_return_type = "Direction[]")]
    pub fn hinted_moves(&self) -> JsValue {
        plain::value(&plain::names(&self.session.hinted_moves()))
    }
}
