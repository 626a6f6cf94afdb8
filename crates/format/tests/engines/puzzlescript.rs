use pushpack_format::{Format, Reader};

use crate::support::*;

/// A game with names of its own, and `levels` at line 32.
fn game(rule: &str, levels: &str) -> String {
    format!(
        "title Quarry (old)
author Bo
(a comment (nested)
LEVELS)
OBJECTS
Background -
grey
Hedge
green
00000
Wall2
black

Player
red
Rock (to push)
brown
Spot
blue
Lava
red
LEGEND
H = Hedge
Wall = Hedge or Wall2
R = Rock
S = Spot
a = Player
~ = Lava
RULES
{rule}
WINCONDITIONS
All Spot on Rock
LEVELS
{levels}"
    )
}

const PUSH: &str = "[> Player | Rock] -> [ > Player | > Rock ] sfx1";

#[test]
fn objects_are_known_by_their_names_and_rules() {
    let text = game(
        PUSH,
        "message Welcome\nmessage First (easy\n\nHHHHH (top)\nhArsh\n(none)\nHH\n\nHHHHH\nHsraH\nHHHHH",
    );
    assert_eq!(outline(&text, ""), [HALL, "5#|#.$@#|5#"]);
    let first = &levels(&text, "")[0];
    assert_eq!(first.title.as_deref(), Some("First (easy"));
    assert_eq!(first.notes, ["Welcome"]);
    assert_eq!(warnings(&text), [""; 0]);
    let mut reader = Reader::from_text(&text);
    reader.next();
    assert_eq!(reader.collection().title.as_deref(), Some("Quarry"));
}

#[test]
fn the_edge_of_a_level_is_a_wall() {
    assert_eq!(outline(&game(PUSH, "ars"), ""), [HALL]);
}

#[test]
fn other_objects_are_refused_by_name() {
    let text = game(PUSH, "ars~\n\nars\n\nars?");
    assert_eq!(outline(&text, ""), ["34:4", HALL, "38:4"]);
    assert_refused(&text, "", "Lava");
    assert_eq!(outline(&text, "floor=Lava")[0], "6#|#@$._#|6#");
}

#[test]
fn other_rules_give_a_warning() {
    let pull = format!("{PUSH}\n[ < Player | Rock ] -> [ < Player | < Rock ]");
    assert!(
        warnings(&game(&pull, "ars"))[0].starts_with("line 31, column 1: this game has a rule")
    );
    assert_eq!(warnings(&game("", "a-")).len(), 1);
}

#[test]
fn a_title_stays_one_message() {
    let mut titled = level(ROOM);
    titled.title = Some("(one\n#P*O".into());
    let text = write(Format::PuzzleScript, "", &[titled, level(HALL)]);
    assert_eq!(outline(&text, ""), [ROOM, HALL]);
    assert_eq!(levels(&text, "")[0].title.as_deref(), Some("[one #P*O"));
    assert_eq!(warnings(&text), [""; 0]);
}

#[test]
fn so_do_layers_that_are_not_sokobans_and_a_game_that_cannot_be_won() {
    let plain = game(PUSH, "ars");
    let layers = |layers| plain.replace("RULES", &format!("COLLISIONLAYERS\n{layers}\nRULES"));
    for (text, words) in [
        (layers("Spot, Wall, Rock, Player"), "blocks them"),
        (layers("Spot\nWall, Player\nRock"), "pass through"),
        (plain.replace("sfx1", "sfx1 cancel"), "has a rule"),
        (
            plain.replace("sfx1", "\n[ Rock ] -> sfx1 cancel"),
            "has a rule",
        ),
        (plain.replace("All Spot on Rock", ""), "no win condition"),
    ] {
        assert!(warnings(&text)[0].contains(words), "{words}");
    }
    assert_eq!(
        warnings(&layers("Background\nSpot\nWall, Rock, Player")),
        [""; 0]
    );
}

#[test]
fn rules_and_messages_are_written_in_many_ways() {
    let text = game(PUSH, "message:One\nars\n=====\n(easy) MESSAGE Two\nars");
    let titles = Vec::from_iter(levels(&text, "").into_iter().flat_map(|level| level.title));
    assert_eq!(titles, ["One", "Two"]);
}
