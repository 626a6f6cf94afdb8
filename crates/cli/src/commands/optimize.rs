//! The `optimize` command.

use pushpack_core::jobs::{Ending, Refusal, Status, optimize};
use pushpack_core::play::{Metric, Rejection};
use pushpack_files::{Diagnostic, GivenMoves};

use crate::args::metric_parser;
use crate::batch::{self, BatchArgs};
use crate::tile_solver::TILE_SOLVER;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Moves as `verify` takes them, or a file of them [default: the shortest stored with each level]
    #[arg(long, value_name = "MOVES", value_parser = GivenMoves::new)]
    solution: Option<GivenMoves>,
    /// What to have fewer of; ties go to the other count
    #[arg(long, value_name = "COUNT", default_value = "moves", value_parser = metric_parser())]
    by: Metric,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (mut options, given) = (optimize::Options::default(), args.solution);
    (options.by, options.goal) = (args.by, args.batch.goal.given().cloned());
    batch::run(&args.batch, move |item, lane, _| {
        let (level, moves) = (&item.level, given.as_ref().map(|given| &*given.text));
        let answer = optimize::run(
            level,
            item.collection(),
            moves,
            &options,
            &TILE_SOLVER,
            lane,
        );
        let error = match &answer.ending {
            Ending::Refused(Refusal::Given(Rejection::Unreadable(error))) => {
                given.as_ref().map(|given| given.locate(error))
            }
            Ending::Refused(refusal @ (Refusal::Given(_) | Refusal::Stored(_))) => {
                Some(item.about(Diagnostic::error(refusal).help("`pushpack verify` tells more")))
            }
            _ => None,
        };
        (answer, error)
    })
}
