//! What the other fields of a record say of the levels in it.

use serde_json::value::RawValue;

use super::{Find, Value, names};
use crate::syntax::json::nested_beyond;
use crate::{Board, Level, MAX_DEPTH, TileBoard, write_json};

/// Takes out of `fields` the string whose key has the best `rank`.
pub(super) fn take_text(
    fields: &mut Vec<&Value>,
    rank: fn(&str) -> Option<usize>,
) -> Option<String> {
    let ranked = |(index, field): (usize, &&Value)| {
        field.string().filter(|text| !text.is_empty())?;
        Some((rank(field.name())?, index))
    };
    let (_, index) = fields.iter().enumerate().filter_map(ranked).min()?;
    fields.remove(index).string().map(String::from)
}

/// Gives `level` the title, the author and the other keys in `fields`, and leaves what it has no
/// place for.
pub(super) fn describe(level: &mut Level, fields: &mut Vec<&Value>) {
    if level.title.is_none() {
        level.title = take_text(fields, names::title_rank);
    }
    if level.author.is_none() {
        level.author = take_text(fields, names::author_rank);
    }
    fields.retain(|field| {
        let ours = names::ours(field.name());
        let key = ours.or(field.is_data().then(|| field.name()));
        let key = key.filter(|key| level.extra.get(key).is_none());
        let json = key.and_then(|_| to_json(field));
        // Our record and its `extra` will be around the value.
        let json = json.filter(|json| nested_beyond(json, MAX_DEPTH - 2).is_none());
        let entry = key.zip(json);
        entry
            .map(|(key, json)| level.extra.replace(key, &json))
            .is_none()
    });
}

/// `value` as we would write it, so that it reads back letter for letter.
fn to_json(value: &Value) -> Option<Box<RawValue>> {
    let mut text = Vec::new();
    write_json(&mut text, value).ok()?;
    RawValue::from_string(String::from_utf8(text).ok()?).ok()
}

/// Whether `goal` has the size of `board`.
pub(super) fn fits(goal: &TileBoard, board: &TileBoard) -> bool {
    (goal.width(), goal.height()) == (board.width(), board.height())
}

fn tiles(find: &Find) -> Option<&TileBoard> {
    match &find.parsed.as_ref().ok()?.0.board {
        Board::Tiles(board) => Some(board),
        Board::Sokoban(_) => None,
    }
}

/// Makes each goal among `finds` the goal of the tile boards that it follows, or that follow it if a
/// goal comes first. Gives the goal if there is only one.
pub(super) fn pair_goals(finds: &mut Vec<Find>) -> Option<TileBoard> {
    let is_goal = |find: &Find| find.is_goal && tiles(find).is_some();
    let goals = Vec::from_iter((0..finds.len()).filter(|&at| is_goal(&finds[at])));
    let first_start = finds
        .iter()
        .position(|f| !f.is_goal && tiles(f).is_some())?;
    let goals_lead = *goals.first()? < first_start;
    let only = tiles(&finds[goals[0]])
        .filter(|_| goals.len() == 1)
        .cloned();
    let mut is_used = vec![false; finds.len()];
    for at in 0..finds.len() {
        let passed = goals.partition_point(|&goal| goal < at);
        let own = match goals_lead {
            true => goals.get(passed.wrapping_sub(1)),
            false => goals.get(passed).or(only.as_ref().and(goals.first())),
        };
        let Some(&own) = own.filter(|_| !finds[at].is_goal) else {
            continue;
        };
        let pair = tiles(&finds[own]).zip(tiles(&finds[at]));
        let goal = pair.filter(|(goal, board)| fits(goal, board));
        if let (Some(goal), Some(level)) = (goal.map(|(goal, _)| goal.clone()), finds[at].level()) {
            is_used[own] = true;
            level.goal.get_or_insert(goal);
        }
    }
    let mut is_used = is_used.into_iter();
    finds.retain(|_| is_used.next() == Some(false));
    only
}
