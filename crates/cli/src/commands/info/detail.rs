//! One level, as its author wants to see it.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use pushpack_core::measure::{Key, Value};
use pushpack_render::{Figure, Mark, terminal};

use super::Row;
use crate::args::GoalArgs;

const OF_THE_BOARD: &[(Key, Mark)] = &[(Key::DeadSquares, Mark::Dead)];
/// These go on a board of their own, as much unused floor is dead too.
const OF_THE_SOLUTION: &[(Key, Mark)] = &[
    (Key::UnusedFloor, Mark::Unneeded),
    (Key::IdleBoxes, Mark::Unmoved),
];

pub(super) fn write(row: &Row, goal: &GoalArgs, out: &mut impl Write) -> io::Result<()> {
    write_part(row, goal, false, out)?;
    if row.values.iter().any(|(key, _)| key.needs_search()) {
        writeln!(out)?;
        write_part(row, goal, true, out)
    } else if row.get(Key::Floor) != Value::Missing {
        let more = "the difficulty, the ideas needed, spare floor and boxes that never move";
        writeln!(out, "\n--grade adds {more}")
    } else {
        Ok(())
    }
}

/// The measures that need a search or those that do not, under a board with their marks.
fn write_part(row: &Row, goal: &GoalArgs, searched: bool, out: &mut impl Write) -> io::Result<()> {
    let marks = if searched {
        OF_THE_SOLUTION
    } else {
        OF_THE_BOARD
    };
    let marks =
        Vec::from_iter((marks.iter()).filter(|(key, _)| row.get(*key).as_number() > Some(0.0)));
    if !searched || !marks.is_empty() {
        let mut scene = Figure::new(&row.item.level, row.item.collection(), goal.given()).scene;
        for &&(key, mark) in &marks {
            scene.mark(mark, row.measures.squares(key));
        }
        let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        terminal::write(&scene, colour, out)?;
        writeln!(out)?;
    }
    for &(key, ref value) in &row.values {
        // The ideas that may be needed are shown with those that are.
        if key.needs_search() == searched && *value != Value::Missing && key != Key::MayNeed {
            let mark = marks.iter().find(|(marked, _)| *marked == key);
            let symbol = mark.map(|(_, mark)| format!(" ({})", mark.symbol()));
            writeln!(
                out,
                "{key:<17} {}{}",
                row.text(key),
                symbol.unwrap_or_default()
            )?;
        }
    }
    if let (true, Value::Ideas(needs)) = (searched, row.get(Key::Needs)) {
        for idea in needs.iter() {
            writeln!(out, "  {idea:<15} {}", idea.description())?;
        }
    }
    Ok(())
}
