//! The `solve` command.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use pushpack_core::jobs::{Ending, Refusal, Status, solve};
use pushpack_core::play::{Metric, Puzzle};
use pushpack_files::Diagnostic;

use crate::batch::{self, BatchArgs};
use crate::tile_solver::TILE_SOLVER;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Prove that no solution has fewer of these; pushes,moves insists on the tie-break too
    #[arg(long, value_name = "COUNT", value_parser = proof_parser())]
    optimal: Option<Metric>,
    /// Ask for a push even where a Sokoban level starts solved
    #[arg(long)]
    circular: bool,
    #[command(flatten)]
    batch: BatchArgs,
}

fn proof_parser() -> impl TypedValueParser<Value = Metric> {
    PossibleValuesParser::new(solve::PROOFS.map(|(name, _)| name))
        .try_map(|name| solve::proof_named(&name))
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut options = solve::Options::default();
    (options.optimal, options.circular) = (args.optimal, args.circular);
    options.goal = args.batch.goal.given().cloned();
    options.keeps_stored = args.batch.output.is_some();
    batch::run(&args.batch, move |item, lane, observer| {
        let mut options = options.clone();
        options.observer = observer;
        let answer = solve::run(&item.level, item.collection(), &options, &TILE_SOLVER, lane);
        let note = match &answer.ending {
            Ending::Refused(refusal @ Refusal::TooLarge) => Some(Diagnostic::error(refusal)),
            _ => (answer.puzzle.as_ref()).and_then(|puzzle| advice(puzzle, answer.is_circular)),
        };
        (answer, note.map(|note| item.about(note)))
    })
}

/// A note on the option that this puzzle may be meant for.
fn advice(puzzle: &Puzzle, is_circular: bool) -> Option<Diagnostic> {
    match puzzle {
        Puzzle::Sokoban(puzzle) if puzzle.is_solved() && !is_circular => {
            let help = "--circular asks for a solution that moves the boxes and brings them back";
            Some(Diagnostic::note("this level starts solved").help(help))
        }
        Puzzle::Tiles(puzzle) if !puzzle.is_solvable() => {
            let goals = puzzle.reachable_goals();
            let flags: Vec<_> = goals.map(|goal| format!("--goal {goal}")).collect();
            let note = "this board cannot reach its goal, but may be meant for another";
            let help = format!("it can be solved with {}", flags.join(" or "));
            (!flags.is_empty()).then(|| Diagnostic::note(note).help(help))
        }
        _ => None,
    }
}
