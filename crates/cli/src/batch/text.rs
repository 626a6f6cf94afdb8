//! An answer for a person.

use std::io::{self, Write};
use std::time::Duration;

use pushpack_core::jobs::{Answer, Ending, Refusal};
use pushpack_core::play::{Metric, Solution};

use crate::terminal::multi_tile_aside;

/// A level that is done sooner than this is not timed for a person.
const WORTH_TIMING: Duration = Duration::from_millis(100);

/// A line about the level, and any new moves below it. What is wrong with a level is left to its
/// diagnostics.
pub(super) fn write(answer: &Answer, heading: &str, out: &mut impl Write) -> io::Result<()> {
    let length = answer
        .solution
        .as_ref()
        .map(Solution::length)
        .unwrap_or_default();
    let mut text = match (&answer.ending, answer.before) {
        (Ending::Refused(refusal @ Refusal::NothingToShorten), _) => refusal.to_string(),
        (Ending::Refused(_), _) => return Ok(()),
        (Ending::Unsolvable(None), _) => "unsolvable".to_owned(),
        (Ending::Unsolvable(Some(reason)), _) => format!("unsolvable: {reason}"),
        (Ending::Kept, _) => format!("already solved in {length}"),
        (Ending::Solved, None) => format!("solved in {length}"),
        (Ending::Solved, Some(before))
            if before.cost(Metric::Moves) == length.cost(Metric::Moves) =>
        {
            format!("still {length}")
        }
        (Ending::Solved, Some(before)) => format!("{before} -> {length}"),
        (Ending::Stopped(limit), _) if answer.solution.is_some() => {
            format!("{limit}; the best found has {length}")
        }
        (Ending::Stopped(limit), _) => limit.to_string(),
    };
    let (unit, time) = (answer.metric.unit(), answer.statistics.elapsed);
    text.extend(
        answer
            .lower_bound
            .map(|bound| format!("; none has under {bound} {unit}")),
    );
    let asides = [
        answer.is_circular.then(|| "circular".to_owned()),
        answer.proof.map(Metric::claim),
        (time >= WORTH_TIMING).then(|| seconds(time)),
    ];
    let asides: Vec<String> = asides.into_iter().flatten().collect();
    text.extend((!asides.is_empty()).then(|| format!(" ({})", asides.join(", "))));
    if let Some(solution) = &answer.solution
        && answer.ending != Ending::Kept
        && length.moves > 0
    {
        text += &format!("\n  {solution}");
        let letters = solution.moves().letters();
        text.extend(letters.map(|letters| format!("\n  {letters}{}", multi_tile_aside(length))));
    }
    writeln!(out, "{heading}: {text}")
}

pub(super) fn seconds(time: Duration) -> String {
    format!("{:.1} s", time.as_secs_f64())
}
