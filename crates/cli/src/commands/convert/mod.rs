//! The `convert` command.

mod choice;

use std::ffi::OsString;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pushpack_core::jobs::{Status, measure};
use pushpack_core::play::{self, KeepSolutions};
use pushpack_core::sokoban;
use pushpack_files::{Diagnostic, Item, Origin, Slot, group_copies, merge_copies};
use pushpack_format::{Board, Losses, Part, Transform};

use self::choice::ChoiceArgs;
use crate::args::{ExcludeArgs, GoalArgs, ManyInputArgs};
use crate::diagnostic::Emit;
use crate::input::readable;
use crate::output::{OutputArgs, Saver};

const EXAMPLE: &str = "\
Example, fifty easy levels from a folder, in rising order:
  pushpack convert levels --unique --where 'boxes<=4' --where 'difficulty<=30' \\
    --sort difficulty --first 50 -o easy.sok";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,
    /// Give the loose solutions in these files, folders or posts to the levels that they win
    #[arg(long, value_name = "PATH", num_args = 1.., value_hint = ValueHint::AnyPath)]
    solutions: Vec<OsString>,
    /// The stored solutions to keep; the best are the shortest by moves and by pushes
    #[arg(long, value_name = "WHICH", default_value = "all", value_parser = keep_parser())]
    keep_solutions: KeepSolutions,
    /// Drop what cannot affect play: decoration, and walls that touch no floor
    #[arg(long)]
    normalize: bool,
    /// Merge levels that repeat an earlier one into it, even if turned, mirrored or decorated
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    exclude: ExcludeArgs,
    /// Turn boards and their solutions clockwise
    #[arg(long, value_name = "DEGREES", value_parser = quarter_turns())]
    rotate: Option<usize>,
    /// Mirror boards and their solutions from left to right, after --rotate
    #[arg(long)]
    mirror: bool,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    choice: ChoiceArgs,
    #[command(flatten)]
    input: ManyInputArgs,
}

fn quarter_turns() -> impl TypedValueParser<Value = usize> {
    PossibleValuesParser::new(["90", "180", "270"])
        .try_map(|degrees| degrees.parse().map(|degrees: usize| degrees / 90))
}

fn keep_parser() -> impl TypedValueParser<Value = KeepSolutions> {
    PossibleValuesParser::new(KeepSolutions::NAMES).try_map(|name| name.parse())
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut destination = args.output.destination(None);
    destination.is_split = args.choice.splits();
    let mut levels = args.input.open(destination.path.as_deref());
    levels.follow_selection();
    let mut said = Vec::new();
    let paths = args.solutions.iter().map(Origin::of_path).collect();
    let solutions = levels.read_solutions(paths, destination.path.as_deref(), &mut said);
    let (excluded, others) = args.exclude.read(destination.path.as_deref())?;
    let mut output = Saver::new(&destination, levels.share_a_header())?;
    let ledgers = [levels.ledgers(), others].concat();
    let (mut dropped, mut status) = (Losses::default(), said.emit());
    let mut slots: Box<dyn Iterator<Item = Slot> + Send> = Box::new(levels);
    if args.goal.given().is_some() {
        let goal = args.goal.clone();
        slots = Box::new(slots.flat_map(move |slot| with_goal(slot, &goal)));
    }
    if !args.solutions.is_empty() {
        let items = slots.filter_map(|slot| readable(slot, &mut status));
        let mut items = Vec::from_iter(items.map(Item::without_source));
        solutions.attach(&mut items).emit();
        slots = Box::new(items.into_iter().map(Slot::Selected));
    }
    let left_out = Arc::new(AtomicUsize::new(0));
    if !excluded.is_empty() {
        let left_out = Arc::clone(&left_out);
        slots = Box::new(slots.filter(move |slot| {
            let is_excluded = matches!(slot, Slot::Selected(item) if excluded.contains(&item.level, item.collection()));
            left_out.fetch_add(is_excluded.into(), Relaxed);
            !is_excluded
        }));
    }
    if args.unique {
        let groups = group_copies(slots.filter_map(|slot| readable(slot, &mut status)));
        slots = Box::new(
            merge_copies(groups, &mut dropped)
                .into_iter()
                .map(Slot::Selected),
        );
    }
    let read = args
        .choice
        .for_each(slots, args.goal.given(), |item, group| {
            match args.reshape(item, &mut dropped) {
                Ok(()) => output.write(item, group)?,
                Err(error) => status = item.about(error).emit(),
            }
            Ok(())
        })?;
    dropped.add(Part::Duplicate, left_out.load(Relaxed));
    Ok(status.max(read).max(output.finish(&ledgers, dropped)?))
}

/// Gives a tile level the goal that `--goal` names. One that cannot have it comes after its faults.
fn with_goal(mut slot: Slot, goal: &GoalArgs) -> impl Iterator<Item = Slot> + use<> {
    let mut faults = Vec::new();
    if let Slot::Selected(item) = &mut slot
        && let Board::Tiles(_) = item.level.board
    {
        match goal.puzzle(item) {
            Ok(puzzle) => puzzle.store_goal(&mut item.level),
            Err(found) => faults = found,
        }
    }
    faults.into_iter().map(Slot::Said).chain([slot])
}

impl Args {
    fn reshape(&self, item: &mut Item, dropped: &mut Losses) -> Result<(), Diagnostic> {
        let collection = &item.input.collection;
        let spare = self.keep_solutions.apply(&mut item.level, collection);
        dropped.add(Part::Solution, spare);
        // The board of a variant does not mean what it seems to, so it is left alone.
        if self.normalize
            && item.level.variant(collection).is_none()
            && let Board::Sokoban(map) = &mut item.level.board
        {
            *map = sokoban::normalize(map);
            let facts = item.level.facts();
            measure::renew_dead_squares(&mut item.level, &facts);
        }
        if self.rotate.is_some() || self.mirror {
            let transform = Transform::new(self.rotate.unwrap_or(0), self.mirror);
            let turned =
                play::turn(&item.level, collection, transform).map_err(Diagnostic::error)?;
            dropped.add(Part::Solution, turned.dropped_solutions);
            item.level = turned.level;
        }
        Ok(())
    }
}
