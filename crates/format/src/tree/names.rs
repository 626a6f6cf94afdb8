//! What keys, columns and labels say of their values, however they are spelt.

use crate::Cell;

/// `name` in small letters and nothing else, so that `Level Name` and `level_name` are one.
fn plain(name: &str) -> String {
    let letters = name.chars().filter(char::is_ascii_alphabetic);
    letters.map(|letter| letter.to_ascii_lowercase()).collect()
}

/// How early `name` is among `known`, also after a word for what it belongs to.
fn rank(name: &str, known: &[&str]) -> Option<usize> {
    let name = plain(name);
    let owners = ["", "level", "map", "stage", "puzzle", "room", "display"];
    let is = |known: &&str| {
        name.strip_suffix(known)
            .is_some_and(|o| owners.contains(&o))
    };
    known.iter().position(is)
}

/// For a key that gives a title, a number that is lower the surer that is.
pub(crate) fn title_rank(name: &str) -> Option<usize> {
    rank(name, &["title", "name", "label", "caption"])
}

pub(crate) fn author_rank(name: &str) -> Option<usize> {
    rank(name, &["author", "authorname", "creator", "designer", "by"])
}

/// Whether it names a whole set of levels, as `PackName` does.
pub(crate) fn is_set_title(name: &str) -> bool {
    let name = plain(name);
    let set = name.strip_suffix("name").or(name.strip_suffix("title"));
    set.is_some_and(|set| {
        ["pack", "set", "collection"]
            .iter()
            .any(|s| set.ends_with(s))
    })
}

pub(crate) fn is_board(name: &str) -> bool {
    let boards = ["board", "map", "level", "layout", "grid", "tiles", "puzzle"];
    boards.contains(&plain(name).as_str())
}

pub(crate) fn is_width(name: &str) -> bool {
    rank(name, &["width", "w", "cols", "columns", "ncols"]).is_some()
}

pub(crate) fn is_height(name: &str) -> bool {
    rank(name, &["height", "h", "rows", "nrows"]).is_some()
}

/// The key of our own records that `name` stands for.
pub(crate) fn ours(name: &str) -> Option<&'static str> {
    Some(match plain(name).as_str() {
        "solution" | "lurd" | "bestsolution" | "optimalsolution" => "solution",
        "solutions" => "solutions",
        "notes" => "notes",
        _ => return None,
    })
}

/// Whether it names the board that tiles must reach, as `Goal state:` and `TARGET` do.
pub(crate) fn is_goal(name: &str) -> bool {
    let name = plain(name);
    let kinds = [
        "state",
        "board",
        "configuration",
        "config",
        "position",
        "tiles",
        "puzzle",
    ];
    let stem = kinds.iter().find_map(|kind| name.strip_suffix(kind));
    let goals = ["goal", "target", "final", "end", "solved", "finish"];
    goals.contains(&stem.unwrap_or(&name))
}

/// The piece whose places a key such as `crates` or `playerStart` lists.
pub(crate) fn piece(name: &str) -> Option<Cell> {
    let pieces: [(Cell, &[&str]); 4] = [
        (
            Cell::Goal,
            &["goal", "target", "storage", "dest", "dock", "spot"],
        ),
        (Cell::Box, &["box", "crate", "cargo", "stone", "blocks"]),
        (Cell::Wall, &["wall", "obstacle"]),
        (
            Cell::Player,
            &[
                "player", "hero", "worker", "pusher", "keeper", "agent", "robot", "man", "start",
            ],
        ),
    ];
    let name = plain(name);
    let is_named = |(_, words): &(Cell, &[&str])| words.iter().any(|word| name.contains(word));
    pieces.into_iter().find(is_named).map(|(cell, _)| cell)
}

/// 0 for a key that gives a column, as `x` and `playerCol` do, and 1 for one that gives a row.
pub(crate) fn axis(name: &str) -> Option<usize> {
    let name = plain(name);
    let axes: [&[&str]; 2] = [&["x", "column", "col", "c"], &["y", "row", "r"]];
    let is_axis = |word: &&str| {
        let owner = name.strip_suffix(word);
        owner.is_some_and(|o| o.is_empty() || (piece(o).is_some() && !["c", "r"].contains(word)))
    };
    axes.iter().position(|words| words.iter().any(is_axis))
}
