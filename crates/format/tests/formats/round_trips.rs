//! What is written reads back, for seeded random levels.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use pushpack_format::moves::{TileMoves, lurd, parse_lurd};
use pushpack_format::{Board, Cell, Collection, Direction, Format, Level, Map, Step};
use pushpack_format::{Reader, StoredSolution, TileBoard};

use crate::support::*;

/// Pieces of text that mean something to one reader or another.
#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "", " ", "\t", "\n", "\r", "\u{1b}", "\u{85}", "\u{a0}", "\u{feff}", "é", "x", "word", "'", "\"",
    "#", "#####", "#@$.#", "5#|#@$.#|5#", "*", "----", "...", "B", "|", "\\n", "# ",
    ";", "; 1", "::", "```", "`", "'''", "/*", "*/", ">", "Level 1", "3", "2x2", "1 2", "3 0", "1 2/3 0", "123456780",
    "dull", "R", "L100000", "Goal:", "Name: a", "PackName: a", "a,b", "### a", "a = '5#|#@$.#|5#'", "<a>", "</a>", "[]", "[3]", "[[", "{\"", "<Level>", "&", "5AHABDFAH5A", "https://a.b/5AHABDFAH5A",
    "Title:", "Author: a", "Collection: a", "Comment:", "Comment-End:", "Date: 1", "Key: a",
    "Solution", "Solution: ", "AUTHOR a", "Exact-Note: \"a\"", "Exact-Board: \"#\"",
    "Goal: ", "Goal: 1 2/3 0", "(", ")", "{}", "up", "right, up", "# # #", "XXXXX", "X@*.X",
    "lurdLURDlurdLURDlurdLURDlurdLURDlurd",
];

fn text() -> impl Strategy<Value = String> {
    vec(select(AWKWARD), 1..4).prop_map(|parts| parts.concat())
}

fn maybe_text() -> impl Strategy<Value = Option<String>> {
    proptest::option::of(text())
}

fn any_map() -> impl Strategy<Value = Map> {
    let cell = prop_oneof![Just(Cell::Floor), Just(Cell::Wall), select(&Cell::ALL[..])];
    let run = (cell, prop_oneof![8 => 1..3_usize, 1 => 3..14_usize]);
    (1..14_usize, vec(run, 1..30)).prop_filter_map("all floor", |(width, runs)| {
        let mut cells: Vec<Cell> = runs
            .into_iter()
            .flat_map(|(cell, n)| vec![cell; n])
            .collect();
        cells.resize(cells.len().next_multiple_of(width), Cell::Floor);
        Map::new(width, cells).ok()
    })
}

fn walled_map() -> impl Strategy<Value = Map> {
    any_map().prop_map(|map| {
        let wall = vec![Cell::Wall; map.width() + 2];
        let rows = map.cells().chunks(map.width());
        let inner = rows.flat_map(|row| [&[Cell::Wall], row, &[Cell::Wall]].concat());
        Map::new(wall.len(), [wall.clone(), inner.collect(), wall].concat()).unwrap()
    })
}

fn tile_board() -> impl Strategy<Value = TileBoard> {
    (2..10_usize, 2..6_usize).prop_flat_map(|(width, height)| {
        let sound = Just(Vec::from_iter(0..(width * height) as u16)).prop_shuffle();
        let faulty = vec(prop_oneof![0..4_u16, any::<u16>()], width * height);
        prop_oneof![sound, faulty].prop_map(move |tiles| TileBoard::new(width, tiles).unwrap())
    })
}

fn board(map: impl Strategy<Value = Map>) -> impl Strategy<Value = Board> {
    prop_oneof![
        map.prop_map(Board::from),
        tile_board().prop_map(Board::from)
    ]
}

fn solution() -> impl Strategy<Value = StoredSolution> {
    let moves = prop_oneof![text(), "[lurdLURD1-3() *]{0,160}", r"\[[0-9,]{0,90}\]"];
    (maybe_text(), moves, vec(text(), 0..3)).prop_map(|(title, moves, notes)| {
        let mut solution = StoredSolution::new(moves);
        (solution.title, solution.notes) = (title, notes);
        solution
    })
}

prop_compose! {
    fn level()(
        board in board(any_map()),
        title in maybe_text(),
        author in maybe_text(),
        notes in vec(text(), 0..4),
        solutions in vec(solution(), 0..3),
        goal in proptest::option::of(tile_board()),
    ) -> Level {
        let mut level = Level::new(board);
        level.goal = goal.filter(|_| matches!(level.board, Board::Tiles(_)));
        (level.title, level.author, level.notes, level.solutions) = (title, author, notes, solutions);
        level
    }
}

prop_compose! {
    fn collection()(title in maybe_text(), author in maybe_text(), notes in vec(text(), 0..3)) -> Collection {
        let mut collection = Collection::default();
        (collection.title, collection.author, collection.notes) = (title, author, notes.into());
        collection
    }
}

fn through(format: Format, named: bool, boards: &[Board]) -> Vec<Board> {
    let levels: Vec<Level> = boards.iter().cloned().map(Level::new).collect();
    let text = write(format, &Collection::default(), &levels);
    let reader = Reader::new(text.as_bytes()).with_format(named.then_some(format));
    reader.map(|entry| entry.unwrap().level.board).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn string_and_json_lose_nothing(collection in collection(), levels in vec(level(), 1..4)) {
        for format in [Format::String, Format::Json] {
            let text = write(format, &collection, &levels);
            prop_assert!(!text.contains(|c: char| c.is_control() && !"\n\t".contains(c)));
            prop_assert_eq!(read_all(&text), (collection.clone(), levels.clone()), "{}", text);
        }
    }

    #[test]
    fn any_map_survives_a_named_format(maps in vec(any_map().prop_map(Board::from), 1..4)) {
        for format in [Format::String, Format::Short, Format::Xml, Format::Url, Format::Sokoplayer, Format::Csv] {
            prop_assert_eq!(&through(format, true, &maps), &maps, "{}", format);
        }
    }

    #[test]
    fn walled_maps_are_recognised(maps in vec(walled_map().prop_map(Board::from), 1..4)) {
        for format in [Format::Short, Format::Xml, Format::Url, Format::Sokoplayer] {
            prop_assert_eq!(&through(format, false, &maps), &maps, "{}", format);
        }
    }

    #[test]
    fn both_puzzles_mix_in_short(boards in vec(board(walled_map()), 1..5), named: bool) {
        prop_assert_eq!(through(Format::Short, named, &boards), boards);
    }

    #[test]
    fn xml_keeps_titles_and_authors(mut level in level(), map in any_map(), name in "[!-~é][ -~\n]*[!-~]") {
        (level.board, level.title, level.author) = (map.into(), Some(name.clone()), Some(name));
        let back = levels(&write(Format::Xml, &Collection::default(), &[level.clone()]));
        prop_assert_eq!((&back[0].title, &back[0].author), (&level.title, &level.author));
    }

        #[test]
    fn ordinary_levels_need_no_exact_keys(
        board in board(walled_map()),
        title in "Level [0-9]{1,3}|[1-9][0-9]{0,3}|[A-Z]a[a-z ]{2,9}[a-z]",
        steps in "[lurdLURD]{1,200}",
        tiles in vec(1..200_u16, 0..60),
    ) {
        let mut level = Level::new(board);
        let mut solution = StoredSolution::new(match level.board {
            Board::Sokoban(_) => steps,
            Board::Tiles(_) => TileMoves::Tiles(tiles).to_string(),
        });
        solution.title = Some("Solution 12/3".into());
        (level.title, level.solutions) = (Some(title), vec![solution]);
        let text = write(Format::String, &Collection::default(), &[level.clone(), level.clone()]);
        prop_assert!(!text.contains("Exact"), "{}", text);
        prop_assert_eq!(levels(&text), [level.clone(), level]);
    }

    #[test]
    fn boards_parse_as_they_display(map in any_map(), tiles in tile_board()) {
        prop_assert_eq!(map.to_string().parse(), Ok(map));
        prop_assert_eq!(tiles.to_string().parse(), Ok(tiles));
    }

    #[test]
    fn moves_parse_as_they_display(ways in vec(select(&Direction::ALL[..]), 1..40), tiles: Vec<u16>, push: bool) {
        let steps: Vec<Step> = ways.iter().map(|&direction| Step { direction, push }).collect();
        prop_assert_eq!(&parse_lurd(&lurd(&steps)).unwrap(), &ways);
        for moves in [TileMoves::Slides(ways), TileMoves::Tiles(tiles)] {
            prop_assert_eq!(moves.to_string().parse(), Ok(moves));
        }
    }

    #[test]
    fn whatever_is_read_survives_being_written(lines in vec(text(), 0..12)) {
        let text = lines.join("\n");
        let mut levels: Vec<Level> = Reader::from_text(&text).flatten().map(|entry| entry.level).collect();
        // The format has no place for these, and says so.
        levels.iter_mut().for_each(|level| level.extra = Default::default());
        prop_assert_eq!(read_all(&write(Format::String, &Collection::default(), &levels)).1, levels);
    }
}

#[test]
fn titles_that_open_and_close_a_string_keep_their_boards() {
    for title in [":`\"", "a = '''", "x */ /* y", "Bob`s"] {
        let mut level = Level::new("5#|#@$.#|5#".parse::<Map>().unwrap());
        (level.title, level.author) = (Some(title.into()), Some("O`Neil".into()));
        let levels = [level.clone(), level];
        let text = write(Format::String, &Collection::default(), &levels);
        assert_eq!(read_all(&text).1, levels);
    }
}
