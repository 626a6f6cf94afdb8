//! What is drawn of one level: its moves, given, stored or found, and its marks.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use pushpack_core::Budget;
use pushpack_core::jobs::film::{self, Error, Film};
use pushpack_core::jobs::{Limits, Status};
use pushpack_core::play::{Puzzle, Solution};
use pushpack_files::{Diagnostic, GivenMoves, Item};
use pushpack_render::{Figure, Mark};

use crate::args::{GoalArgs, seconds_parser};
use crate::diagnostic::Emit;
use crate::tile_solver::TILE_SOLVER;

#[derive(Debug, clap::Args)]
pub struct FigureArgs {
    /// The moves that a GIF plays, or after which a still is drawn, or a file of them [default for
    /// a GIF: a stored solution, or else a new one]
    #[arg(long, value_name = "MOVES", value_parser = GivenMoves::new)]
    solution: Option<GivenMoves>,
    /// Mark dead squares (x), floor that a solution does not need (~), or boxes that it never
    /// moves (=)
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = mark_parser())]
    mark: Vec<Mark>,
    /// The seconds in which to find a level's solution [default: 60, or 1 for tiles]
    #[arg(long, value_name = "SECONDS", value_parser = seconds_parser)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    pub goal: GoalArgs,
}

fn mark_parser() -> impl TypedValueParser<Value = Mark> {
    let named = |name: String| Mark::FINDINGS.into_iter().find(|mark| mark.name() == name);
    PossibleValuesParser::new(Mark::FINDINGS.map(Mark::name))
        .map(move |name| named(name).expect("clap allows only these names"))
}

// A failure of one level is reported here, and raises `status`. An error, which is a mistyped
// `--solution`, ends the command.
impl FigureArgs {
    pub fn start(&self, item: &Item) -> Figure {
        let mut figure = Figure::new(&item.level, item.collection(), self.goal.given());
        figure.number = Some(item.number);
        figure
    }

    /// The level after any `--solution`.
    pub fn still(&self, item: &Item, status: &mut Status) -> anyhow::Result<Option<Figure>> {
        if self.solution.is_some() {
            let Some((mut figure, puzzle, film)) = self.film(item, status)? else {
                return Ok(None);
            };
            figure.scene.play(&puzzle, &film.moves)?;
            return Ok(Some(figure));
        }
        let mut figure = self.start(item);
        if let Err(error) = figure.check() {
            *status = item.about(Diagnostic::error(error)).emit();
            return Ok(None);
        }
        if !self.mark.is_empty()
            && let Some(puzzle) = self.playable(item, status)
        {
            self.put_marks(&mut figure, item, &puzzle, None, status);
        }
        Ok(Some(figure))
    }

    /// The level's start, and the moves to play from there.
    pub fn film(
        &self,
        item: &Item,
        status: &mut Status,
    ) -> anyhow::Result<Option<(Figure, Puzzle, Film)>> {
        let Some(puzzle) = self.playable(item, status) else {
            return Ok(None);
        };
        let moves = self.solution.as_ref().map(|given| &*given.text);
        let film = film::run(&puzzle, &item.level, moves, &TILE_SOLVER, &self.budget());
        if let (Err(Error::Unreadable(error)), Some(given)) = (&film, &self.solution) {
            return Err(given.locate(error).into());
        }
        Ok(reported(film, item, status).map(|film| {
            let mut figure = self.start(item);
            self.put_marks(&mut figure, item, &puzzle, film.solution.clone(), status);
            (figure, puzzle, film)
        }))
    }

    fn playable(&self, item: &Item, status: &mut Status) -> Option<Puzzle> {
        self.goal
            .puzzle(item)
            .map_err(|faults| *status = faults.emit())
            .ok()
    }

    fn put_marks(
        &self,
        figure: &mut Figure,
        item: &Item,
        puzzle: &Puzzle,
        mut shown: Option<Solution>,
        status: &mut Status,
    ) {
        let Puzzle::Sokoban(sokoban) = puzzle else {
            return;
        };
        if shown.is_none() && self.mark.iter().any(|mark| mark.needs_solution()) {
            let film = film::marked(puzzle, &item.level, &TILE_SOLVER, &self.budget());
            shown = reported(film, item, status).and_then(|film| film.solution);
        }
        let solution = match &shown {
            Some(Solution::Sokoban(solution)) => Some(solution),
            _ => None,
        };
        figure.scene.mark_findings(&self.mark, sokoban, solution);
    }

    fn budget(&self) -> Budget {
        let mut limits = Limits::default();
        limits.time = self.time_limit;
        limits.budget()
    }
}

fn reported(film: Result<Film, Error>, item: &Item, status: &mut Status) -> Option<Film> {
    let said = match &film {
        Ok(film) if !film.replaces_stored => None,
        Ok(_) => Some(Diagnostic::note(
            "none of the stored moves win, so the level is solved afresh",
        )),
        Err(error @ Error::Stopped(_)) => Some(Diagnostic::error(error).help(
            "raise --time-limit, give one with --solution, or store one with `pushpack solve -o`",
        )),
        Err(error) => Some(Diagnostic::error(error)),
    };
    said.map(|said| item.about(said)).emit();
    film.map_err(|error| *status = error.status().max(*status))
        .ok()
}
