//! Codes that hold more than a board.

use proptest::prelude::*;

use super::super::*;
use crate::moves::TileMoves;
use crate::{Direction, Map, Reader, StoredSolution, TileBoard};

/// Codes and their levels. Links to them exist, so no line may ever change.
const GOLDEN: &str = include_str!("../golden_levels.txt");

const HALL: &str = "8#|#@5-#|#-$2-.-#|#6-#|8#";

pub fn golden() -> impl Iterator<Item = (&'static str, Level)> {
    let lines = GOLDEN.lines().filter(|line| !line.starts_with(';'));
    lines.map(|line| {
        let (code, json) = line.split_once(' ').unwrap();
        (code, Reader::from_text(json).next().unwrap().unwrap().level)
    })
}

fn solved(board: impl Into<Board>, moves: &str) -> Level {
    let mut level = Level::new(board);
    level.solutions.push(StoredSolution::new(moves));
    level
}

fn hall(moves: &str) -> Level {
    solved(HALL.parse::<Map>().unwrap(), moves)
}

/// How many characters the level's code has beyond that of its board.
#[track_caller]
fn extra_length(level: &Level) -> usize {
    let code = encode_level(level).unwrap();
    assert!(
        code.ends_with(|c: char| c.is_ascii_alphanumeric()),
        "{code}"
    );
    assert!(resembles(&code), "{code}");
    assert_eq!(decode_level(&code).as_ref(), Ok(level));
    code.len().saturating_sub(encode(&level.board).len())
}

#[test]
fn golden_codes_are_frozen() {
    for (code, level) in golden() {
        assert_eq!(encode_level(&level).as_deref(), Ok(code));
        assert_eq!(decode_level(code), Ok(level));
    }
}

#[test]
fn a_bare_level_gets_the_code_of_its_board() {
    let mut level = Level::new("5#|#@$.#|5#".parse::<Map>().unwrap());
    level.notes.push("No code holds notes.".into());
    assert_eq!(encode_level(&level).unwrap(), "zu3CoV8A");
}

#[test]
fn winning_moves_take_less_room_than_their_text() {
    let (_, level) = golden()
        .max_by_key(|(_, level)| level.board.id().len())
        .unwrap();
    let moves = &level.solutions[0].moves;
    let modelled = extra_length(&solved(level.board.clone(), moves));
    let as_text = extra_length(&solved(level.board.clone(), &format!("{moves} ")));
    assert!(
        10 * modelled < moves.len(),
        "{modelled} for {}",
        moves.len()
    );
    assert!(3 * modelled < as_text, "{modelled} against {as_text}");
}

#[test]
fn any_moves_come_back_letter_for_letter() {
    for moves in [
        "dRRR",
        "dRudRR",
        "ddulRRR",
        "dRRRlr",
        "dRRRRurrdL",
        "dR",
        "",
        "drrr",
        "d3R",
        "dRRRRRR",
        "UUU",
        "dRR*R",
        "no idea",
    ] {
        extra_length(&hall(moves));
    }
    // A level that starts solved, one with no player, and one with an open wall.
    for (map, moves) in [
        ("5#|#@*-#|5#", ""),
        ("5#|#-$.#|5#", "R"),
        ("@$.", "R"),
        ("@$.", "lRRR"),
    ] {
        extra_length(&solved(map.parse::<Map>().unwrap(), moves));
    }
    for board in ["1 2/0 3", "1 2/3 0", "1 1/0 3", "1 2/0 9"] {
        for moves in [
            "[3]", "L", "3", "[3,3,3]", "[]", "[2]", "R", "L9", "LRL", "?",
        ] {
            extra_length(&solved(board.parse::<TileBoard>().unwrap(), moves));
        }
    }
}

#[test]
fn a_goal_of_any_shape_survives() {
    for goal in ["0 1/2 3", "1 2 3/4 5 0", "7 7/7 7"] {
        let mut level = solved("1 0/2 3".parse::<TileBoard>().unwrap(), "[1]");
        level.goal = Some(goal.parse().unwrap());
        extra_length(&level);
    }
}

#[test]
fn too_much_text_is_refused() {
    let mut texts = text::Texts::with_limit(5);
    let mut encoder = Encoder::new();
    assert_eq!(texts.code(&mut encoder, "abc").as_deref(), Some("abc"));
    assert_eq!(texts.code(&mut encoder, "abc"), None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_title_and_author_survive(title in any::<Option<String>>(), author in any::<Option<String>>()) {
        let mut level = hall("dRRR");
        (level.title, level.author) = (title, author);
        extra_length(&level);
    }

    #[test]
    fn detours_cost_less_than_their_text(loops in prop::collection::vec(0..4_usize, 8..30)) {
        let detours: String = loops.iter().map(|&at| ["rl", "du", "rrll", "ddrrruulll"][at]).collect();
        let moves = format!("{detours}dRRR");
        prop_assert!(2 * extra_length(&hall(&moves)) < moves.len() + 4);
    }

    #[test]
    fn the_way_back_from_a_scramble_survives(
        scramble in prop::collection::vec(prop::sample::select(&Direction::ALL[..]), 0..200),
    ) {
        let (mut tiles, mut blank) = ((1..12).chain([0]).collect::<Vec<u16>>(), (3_usize, 2_usize));
        let mut moved = Vec::new();
        for (dx, dy) in scramble.into_iter().map(Direction::delta) {
            let (x, y) = (blank.0.wrapping_add_signed(dx), blank.1.wrapping_add_signed(dy));
            if x < 4 && y < 3 {
                moved.insert(0, tiles[4 * y + x]);
                tiles.swap(4 * y + x, 4 * blank.1 + blank.0);
                blank = (x, y);
            }
        }
        let (count, moves) = (moved.len(), TileMoves::Tiles(moved).to_string());
        let level = solved(TileBoard::new(4, tiles).unwrap(), &moves);
        prop_assert!(extra_length(&level) <= count / 2 + 4);
    }
}
