//! Playing and solving.

use std::sync::LazyLock;
use std::time::Duration;

use js_sys::{Array, Function, Object};
use pushpack_core::play::{self, Session};
use pushpack_core::{Budget, Outcome, Point, sokoban, tiles};
use pushpack_format::{Board, Collection, Level};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{formats, level, picture, plain};

/// Phones end a page that asks for much more, and WebAssembly never gives memory back.
const SEARCH_MEMORY: usize = 384 << 20;

/// One for all games, since it keeps the tables that it builds.
static TILE_SOLVER: LazyLock<tiles::Solver> = LazyLock::new(tiles::Solver::new);

/// A level of either puzzle being played. Tiles are to be put in order, with the gap last.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Game {
    session: Session,
}

#[wasm_bindgen]
impl Game {
    /// @throws If the level is unplayable.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "LevelInput")] level: &JsValue,
    ) -> Result<Game, JsError> {
        let (level, collection) = level::from_js(level)?;
        if let Some(variant) = level.variant(&collection) {
            return Err(JsError::new(&formats::not_sokoban(variant)));
        }
        let session = match &level.board {
            Board::Sokoban(map) => sokoban::Puzzle::new(map)?.into(),
            Board::Tiles(board) => tiles::Puzzle::new(board, &tiles::Goal::BlankLast)?.into(),
        };
        Ok(Self { session })
    }

    /// What to draw once.
    #[wasm_bindgen(unchecked_return_type = "Layout")]
    pub fn layout(&self) -> JsValue {
        plain::value(&picture::layout(self.session.game()))
    }

    /// What to draw after each move.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn state(&self) -> JsValue {
        plain::value(&picture::state(&self.session))
    }

    /// The current position as a level, to write or to post to a worker.
    #[wasm_bindgen(unchecked_return_type = "Level")]
    pub fn position(&self) -> Result<JsValue, JsError> {
        let level = match self.session.game() {
            play::Game::Sokoban(game) => Level::new(game.position().to_map()),
            play::Game::Tiles(game) => Level::new(game.position().to_board()),
        };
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

    /// Searches for moves that win from the current position. It blocks, so call it in a worker.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn solve(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "SolveOptions")] options: Option<Object>,
    ) -> Result<JsValue, JsError> {
        let outcome = match self.session.solve(&TILE_SOLVER, &budget(options.as_ref())?) {
            Outcome::Solved { solution, .. } => {
                json!({ "status": "solved", "moves": plain::names(&solution) })
            }
            Outcome::Unsolvable => json!({ "status": "unsolvable" }),
            Outcome::Stopped { limit, .. } => {
                json!({ "status": "limit", "reason": limit.to_string() })
            }
        };
        Ok(plain::value(&outcome))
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

fn budget(options: Option<&Object>) -> Result<Budget, JsError> {
    let mut budget = Budget::default().memory(SEARCH_MEMORY);
    if let Some(seconds) = plain::option(options, "seconds") {
        let limit = seconds.as_f64().map(Duration::try_from_secs_f64);
        let limit = limit.and_then(Result::ok);
        budget = budget.time(limit.ok_or_else(|| JsError::new("`seconds` is a finite time"))?);
    }
    if let Some(observer) = plain::option(options, "onProgress") {
        let observer = observer.dyn_into::<Function>();
        let observer = observer.map_err(|_| JsError::new("`onProgress` is a function"))?;
        budget = budget.on_progress(move |progress| {
            let seconds = progress.elapsed.as_secs_f64();
            let report = json!({ "seconds": seconds, "positions": progress.nodes });
            // An exception cannot unwind through the search, and is no reason to end it.
            _ = observer.call1(&JsValue::NULL, &plain::value(&report));
        });
    }
    Ok(budget)
}
