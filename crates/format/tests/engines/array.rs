use std::io::{self, Read};

use pushpack_format::{Format, Level, Point, Reader, TileBoard};

use crate::support::*;

#[track_caller]
fn assert_finds(text: &str, symbols: &str, boards: &[&str]) {
    assert_eq!(outline(text, symbols), boards, "{text}");
    assert_eq!(trickled(text, Format::Array, symbols), boards, "{text}");
}

#[test]
fn numbers_are_read_in_every_language() {
    for text in [
        "[[1,1,1,1,1],[1,3,4,2,1],[1,1,1,1,1]]",
        "[[[1,1,1,1,1],[1,3,4,2,1],[1,1,1,1,1],],]",
        "[[1 1 1 1 1]\n [1 3 4 2 1]\n [1 1 1 1 1]]",
        "[[1. 1. 1. 1. 1.]\n [1. 3. 4. 2. 1.]\n [1. 1. 1. 1. 1.]]",
        "array([[1, 1, 1, 1, 1],\n [1, 3, 4, 2, 1],\n [1, 1, 1, 1, 1]], dtype=uint8)",
        "[1, 1, 1, 1, 1]\n[1, 3, 4, 2, 1]\n[1, 1, 1, 1, 1]\n",
        "ROOM = ((1,1,1,1,1),  # it's the top [\n (1,3,4,2,1), (1,1,1,1,1))",
        "#include <stdio.h>\nint room[3][5] = {{1,1,1,1,1}, /* } */ {1,3,4,2,1}, {1,1,1,1,1}};\n\
         int dirs[4][2] = {{0,1},{1,0},{0,-1},{-1,0}};\nint main() { printf(\"%d\\n\", room[1][2]); }",
        "const int room[] = {\n  1,1,1,1,1,\n  1,3,4,2,1,\n  1,1,1,1,1,\n};",
        "export const rooms: number[][][] = [\n  [ // first\n[1,1,1,1,1],[1,3,4,2,1],[1,1,1,1,1]]] as const;",
        "fn room() -> Vec<Vec<u8>> { vec![vec![1,1,1,1,1], vec![1,3,4,2,1], vec![1,1,1,1,1]] }",
        "{\"size\": [5, 3], \"map\": [[1,1,1,1,1],[1,3,4,2,1],[1,1,1,1,1]]}",
        "{\"rows\": [\"11111\", \"13421\", \"11111\"]}",
        "{\"rows\": \"1 1 1 1 1\\n1 3 4 2 1\\n1 1 1 1 1\"}",
    ] {
        assert_finds(text, "jumanji", &[HALL]);
    }
}

#[test]
fn rows_are_read_from_strings_of_every_kind() {
    for text in [
        "['#####', '#@$.#', '#####']",
        "[['#####'], ['#@$.#'], ['#####']]",
        "[['#' '#' '#' '#' '#']\n ['#' '@' '$' '.' '#']\n ['#' '#' '#' '#' '#']]",
        "[[#, #, #, #, #], [#, @, $, ., #], [#, #, #, #, #]]",
        "symbols = '#@$.*+'\nroom = [list('#####'), list('#@$.#'), list('#####')]",
        "room = [\"#####\".split(\"\"), \"#@$.#\".split(\"\"), \"#####\".split(\"\")]",
        "room = ['# # # # #', '# @ $ . #', '# # # # #']",
        "room = \"\"\"\n    #####\n    #@$.#\n    #####\n\"\"\"",
        "room = '''#####\n#@$.#\n#####'''",
        "def room():\n    return \"\"\"#####\n              #@$.#\n              #####\"\"\"",
        "const room = `#####\n#@$.#\n#####`;",
        "let room = \"\\\n#####\n#@$.#\n#####\";",
        "let room = r#\"\n#####\n#@$.#\n#####\"#;",
        "char *room = \"#####\\n\"\n  \"#@$.#\\n\"\n  \"#####\\n\";",
        "room = \"#####\\n\" +\n \"#@$.#\\n\" +\n \"#####\";",
        "rooms = ['5#|#@$.#|5#']",
        "```js\nconst room = ['#####', '#@$.#', '#####'];\n```",
        "{\"prompt\": \"Solve this:\\n#####\\n#@$.#\\n#####\\nAnswer:\", \"board\": \"#####\\n#@$.#\\n#####\"}",
        "{\"rows\": [\"#####\", \"#@$.#\", \"#####\",], // the first\n \"done\": False}",
    ] {
        assert_finds(text, "", &[HALL]);
    }
    let words = "[[T.WALL, T.WALL, T.WALL, T.WALL, T.WALL], [WALL, 'HERO', BOX, GOAL, WALL], [WALL, WALL, WALL, WALL, WALL]]";
    assert_finds(
        &format!("room = {words}"),
        "wall=WALL,player=HERO,box=BOX,goal=GOAL",
        &[HALL],
    );
    assert_finds(
        r#"["\ud83e\uddf1🙂📦🎯🧱", "🧱🧱🧱🧱🧱"]"#,
        "emoji",
        &[HALL],
    );
}

#[test]
fn one_list_of_rows_may_hold_several_levels() {
    let rows = "'#####', '#@$.#', '#####'";
    let text = format!("char *rows[] = {{{rows}, '', {rows}, NULL, {rows}, NULL}};");
    assert_finds(&text, "", &[HALL; 3]);
    assert_finds(
        &format!("['#*#', '###', '', {rows}]"),
        "",
        &["#*#|3#2|5#|#@$.#|5#"],
    );
}

#[test]
fn tile_boards_are_read_too() {
    let (first, second) = ("1 2 3/4 0 5/7 8 6", "1 2 3/4 5 6/7 0 8");
    for text in [
        "start = ((1, 2, 3), (4, None, 5), (7, 8, 6))",
        "start = [1, 2, 3, 4, 0, 5, 7, 8, 6]\nnumbers = [0, 1, 2, 3, 4, 5, 6, 7, 8]",
        "[[1 2 3]\n [4 0 5]\n [7 8 6]]",
        "{\"state\": \"1 2 3/4 0 5/7 8 6\"}",
    ] {
        assert_finds(text, "", &[first]);
    }
    for text in [
        "[[1,2,3,4,0,5,7,8,6], [1,2,3,4,5,6,7,0,8]]",
        "[1,2,3,4,0,5,7,8,6]\n[[1,2,3],[4,5,6],[7,0,8]]",
        "[1,2,3,4,0,5,7,8,6]\n{\"tiles\": [[1,2,3],[4,5,6],[7,0,8]]}",
    ] {
        assert_finds(text, "", &[first, second]);
    }
    let [level] = &levels("{\"start\": [[1,2],[0,3]], \"goal\": [[0,1],[2,3]]}", "")[..] else {
        panic!("one level");
    };
    assert_eq!(level.goal, "0 1/2 3".parse::<TileBoard>().ok());
}

#[test]
fn a_level_takes_the_name_and_the_keys_beside_it() {
    let text = "const set = {name: 'Set', levels: [\n\
        {id: 7, rows: BOARD, title: 'Caf\\u00e9', author: `Bo`, tags: [\"easy\"], at: {x: 1}},\n\
        Level(name='Two', data=np.array(BOARD)),\n BOARD]}"
        .replace("BOARD", "['#####', '#@$.#', '#####']");
    let mut reader = Reader::from_text(&text);
    let levels: Vec<Level> = reader.by_ref().map(|entry| entry.unwrap().level).collect();
    let titles: Vec<_> = levels.iter().map(|level| level.title.as_deref()).collect();
    assert_eq!(titles, [Some("Café"), Some("Two"), None]);
    assert_eq!(levels[0].author.as_deref(), Some("Bo"));
    let extra: Vec<_> = levels[0].extra.iter().collect();
    assert_eq!(
        extra,
        [("id", "7"), ("tags", "[\"easy\"]"), ("at", "{\"x\":1}")]
    );
    assert_eq!(reader.collection().title.as_deref(), Some("Set"));
    assert!(!reader.losses().is_empty());
}

#[test]
fn levels_under_keys_of_their_own_are_named_by_them() {
    let text = r#"{"Hall": "5#|#@$.#|5#", "Yard": ["6#|#@2$2.|6#"], "Den": "5#|#.$@#|5#"}"#;
    let titles: Vec<_> = levels(text, "")
        .into_iter()
        .map(|level| level.title.unwrap())
        .collect();
    assert_eq!(titles, ["Hall", "Yard", "Den"]);
}

#[test]
fn unknown_symbols_get_a_legend_to_try() {
    for text in [
        "[[1,1,1,1,1,1],[1,4,2,0,3,1],[1,1,1,1,1,1]]",
        "room = [[1,1,1,1,1,1],[1,4,2,0,3,1],[1,1,1,1,1,1]]",
        "{\"grid\": [\"111111\", \"142031\", \"111111\"]}",
        "room = '''\n111111\n142031\n111111'''",
    ] {
        assert_refused(text, "", "--symbols 'wall=1,floor=0,");
    }
    assert_refused("[[0,0,0,0],[0,1,2,3],[0,0,0,0],[0,0,2,0]]", "", "--symbols");
}

#[test]
fn a_damaged_board_is_one_error_at_its_fault() {
    let good = "[[1,1,1,1,1],[1,3,4,2,1],[1,1,1,1,1]]";
    for (bad, column) in [
        ("[[1,1,1,1,1],[1,3,8,2,1],[1,1,1,1,1]]", 19),
        ("[[1,1,1,1,1],[1,3,4,2,1],...,[1,1,1,1,1]]", 26),
        ("[[1,1,1,1,1],[1,3,4,2,1],[1,[1,1],1],[1,1,1,1,1]]", 26),
    ] {
        for start in ["", "rooms = "] {
            let found = outline(&format!("{start}[{good},\n{bad},\n{good}]"), "jumanji");
            assert_eq!(found, [HALL, &format!("2:{column}"), HALL], "{bad}");
        }
    }
    assert_eq!(outline("room = ['#####',\n'#@x.#', '#####']", ""), ["2:4"]);
}

#[test]
fn input_that_is_cut_short_says_so() {
    let good = "[[1,1,1,1,1],[1,3,4,2,1],[1,1,1,1,1]]";
    for start in ["", "rooms = "] {
        let text = format!("{start}[{good}, {good}, [[1,1,1,1,1],[1,3,4,2,1],[1,0,0,0,1],[1,1");
        assert_eq!(outline(&text, "jumanji")[..2], [HALL, HALL]);
        assert_refused(&text, "jumanji", "cut short");
    }
    assert_refused("room = '''\n#####\n#@$.#\n###", "", "cut short");
    assert_refused(&format!("[{good}]]"), "jumanji", "no partner");
}

#[test]
fn drawn_boards_are_not_taken_for_code() {
    for notes in [
        "`Quoted' in the old way",
        "It's (really) [[1,2],[3,0]]",
        "\"Unclosed",
        "Rules\n:: \"5#|#.$@#|5#\" ::",
    ] {
        let text =
            format!("Title: {notes}\n\n; 1\n#####\n#@$.#\n#####\n\n; 2 `\n#####\n#@$.#\n#####\n");
        assert_eq!(outline(&text, ""), [HALL, HALL], "{notes}");
    }
}

#[test]
fn a_square_is_found_in_its_text() {
    let entry = Reader::from_text("room = [\n  '#####',\n  '#@$.#',\n  '#####']")
        .next()
        .unwrap()
        .unwrap();
    let place = entry.source.locate(Point::new(2, 1));
    assert_eq!((place.line, place.column), (3, 6));
}

#[test]
fn limits_hold() {
    assert_refused(&"[".repeat(100_000), "", "depth of 32");
    let wide = format!("[{0},[1,3,4,2,1],{0}]", format!("[{}]", "1,".repeat(5000)));
    assert_refused(&wide, "jumanji", "1024 squares");
    let tall = format!("[[1,3,4,2,1],{}]", "[1,1,1],".repeat(5000));
    assert_refused(&tall, "jumanji", "1024 squares");
}

/// An array that never ends, of levels that have a megabyte of space between them.
struct Endless(io::Cursor<Vec<u8>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.position() == self.0.get_ref().len() as u64 {
            self.0.set_position(0);
        }
        self.0.read(buffer)
    }
}

#[test]
fn a_list_may_be_longer_than_the_limit_on_one_element() {
    let item = format!("['#####', '#@$.#', '#####'], /*{}*/", " ".repeat(1 << 20));
    let input = b"levels = [".chain(Endless(io::Cursor::new(item.into())));
    assert_eq!(
        Reader::new(input).take(70).filter(Result::is_ok).count(),
        70
    );
}

#[test]
fn output_is_one_document_of_rectangles() {
    let levels = [
        level("_#|#@*"),
        Level::new("1 2/3 0".parse::<TileBoard>().unwrap()),
    ];
    assert_eq!(
        write(Format::Array, "envpool", &levels),
        "[\n[[1,0,1],[0,5,3]],\n[[1,2],[3,0]]\n]\n"
    );
    assert_eq!(
        write(Format::Array, "", &levels[..1]),
        "[\n[[\" \",\"#\",\" \"],[\"#\",\"@\",\"*\"]]\n]\n"
    );
}
