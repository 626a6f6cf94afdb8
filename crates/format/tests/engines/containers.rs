//! Levels in records, tables and arrays, with what stands beside them.

use pushpack_format::{Format, Level, Reader, StoredSolution};

use crate::support::*;

const ROWS: &str = "['#####', '#@$.#', '#####']";

fn titles(text: &str) -> Vec<String> {
    let levels = levels(text, "").into_iter();
    levels.map(|l| l.title.unwrap_or("-".into())).collect()
}

fn goals(text: &str) -> Vec<String> {
    let goal = |level: Level| level.goal.map_or("-".into(), |goal| goal.to_string());
    levels(text, "").into_iter().map(goal).collect()
}

#[test]
fn pieces_may_be_coordinates() {
    let room = "[[1,1,1,1,1],[1,0,0,0,1],[1,1,1,1,1]]";
    for record in [
        "{map: ROOM, player: {x: 1, y: 1}, boxes: [{x: 2, y: 1}], targets: [{x: 3, y: 1}]}",
        "{grid: ROOM, hero: {row: 1, col: 1}, crates: [[1, 2]], goals: [[1, 3]]}",
        "{grid: ROOM, playerX: 2, playerY: 2, crates: [{pos: [3, 2]}], docks: [[4, 2]]}",
        "{field: {cells: ROOM}, things: [{type: 'player', x: 1, y: 1}, {type: 'box', x: 2, y: 1}, {type: 'goal', x: 3, y: 1}]}",
        "{width: 3, height: 1, start: [0, 0], boxes: [[1, 0]], goals: [[2, 0]]}",
        r######"{"map": ["#####", "#  .#", "#####"], "player": [1, 1], "boxes": [[2, 1]]}"######,
    ] {
        let symbols = if record.contains("ROOM") {
            "wall=1,floor=0"
        } else {
            ""
        };
        assert_eq!(
            outline(&record.replace("ROOM", room), symbols),
            [HALL],
            "{record}"
        );
    }
    let record = format!("{{map: {room}, player: [1, 1], boxes: [[2, 1]], goals: [[3, 1]]}}");
    assert_refused(&record, "", "--symbols 'wall=1'");
    assert_refused(
        &record.replace("[2, 1]", "[9, 9]"),
        "wall=1,floor=0",
        "not on its floor",
    );
    let square = "{width: 5, height: 5, player: [0, 1], boxes: [[1, 2]], goals: [[3, 2]]}";
    assert_refused(square, "", "[row, column]");
}

#[test]
fn other_coordinates_spoil_no_level() {
    let tiles = "{board: [[1,2,3],[4,0,6],[7,5,8]], start: [1, 1]}";
    assert_eq!(outline(tiles, ""), ["1 2 3/4 0 6/7 5 8"]);
    let game =
        format!("player = {{x: 0, y: 0}}\nframe = ['###', '# #', '###']\nrooms = [{ROWS}, {ROWS}]");
    assert_eq!(outline(&game, ""), [HALL, HALL]);
}

#[test]
fn what_is_found_must_make_sense() {
    for (text, words) in [
        ("room = ['#####', '# $.#', '#####']", "no player"),
        (
            "room = ['######', '#@$$$.#', '######']",
            "number 1, 3 and 1",
        ),
        ("room = ['#___#', '#@$.#', '#___#']", "floor=_"),
        ("start = [[4, 1, 3], [9, 2, 6], [7, 5, 8]]", "no blank"),
        (
            "1 2 3   1 2 3\n4 0 6   4 5 6\n7 5 8   7 0 8",
            "more than once",
        ),
        (
            "#####\n#@$.#\n#   #\n##### the end of this level, and so on",
            "line of its own",
        ),
    ] {
        assert_refused(text, "", words);
    }
    assert_refused(
        "[[1,1,1,1,1,1],[1,3,0,4,2,1],[1,1,1,1,1,1]]",
        "envpool",
        "jumanji",
    );
    assert_eq!(
        outline("room = ['######', '#@$$.#', '######']", ""),
        ["6#|#@2$.#|6#"]
    );
}

#[test]
fn where_floor_is_spelt_the_edge_is_a_wall() {
    let symbols = "wall=w,floor=.,goal=g,box=b,player=p";
    for text in ["room = ['p.w.', '.b.g', '....']", "p.w.\n.b.g\n....\n"] {
        assert_eq!(
            outline(text, symbols),
            ["6#|#@_#_#|#_$_.#|#4_#|6#"],
            "{text}"
        );
        assert_refused(
            text,
            "",
            "floor=.,goal=g,box=b,player=p' (where there is no frame",
        );
    }
    assert_eq!(outline("[[' ', 'p', 'b', 'g', ' ']]", symbols), [HALL]);
}

#[test]
fn a_hint_fits_every_board_and_reads_them() {
    let boards = [
        "XXXXXX\nX@* .X\nX    X\nXXXXXX",
        "XXXXXX\nX%* &X\nX    X\nXXXXXX",
    ];
    let lists = boards.map(|board| Vec::from_iter(board.lines()));
    let records = lists
        .clone()
        .map(|rows| format!("{{\"rows\": {rows:?}}}\n"));
    for text in [
        boards.join("\n\n"),
        format!("rooms = {lists:?}"),
        records.concat(),
    ] {
        let reason = read(&text, "").remove(0).unwrap_err().reason();
        let symbols = reason
            .split('\'')
            .find(|part| part.starts_with("wall="))
            .unwrap();
        assert_eq!(
            outline(&text, symbols),
            ["6#|#@$_.#|#4_#|6#", "6#|#+$_*#|#4_#|6#"],
            "{reason}"
        );
    }
    assert_refused(
        "WwWWWW\nwS C DW\nwwwwwww",
        "",
        "wall=W,wall=w,goal=D,goal=d,box=C,box=c",
    );
    assert_refused(
        "XXXXX\nXa bX\nXXXXX\n\n11111\n12221\n12321\n11111",
        "",
        "no reading of",
    );
}

#[test]
fn two_planes_make_one_board() {
    let (wall, inner) = (
        "[0,1],[0,1],[0,1],[0,1],[0,1]",
        "[0,1],[3,0],[4,0],[0,2],[0,1]",
    );
    let text = format!("[[{wall}],[{inner}],[{wall}]]");
    assert_eq!(outline(&text, "jumanji"), [HALL]);
    assert_refused(&text, "", "planes");
    let layers = "{ground: ['#####', '#  .#', '#####'], things: ['     ', ' @$', '     ']}";
    assert_eq!(outline(layers, ""), [HALL]);
}

#[test]
fn squares_may_be_two_columns_wide() {
    let text = "<><><><><>\n<>P B  _<>\n<><><><><>";
    assert_eq!(outline(text, "wall=<>,player=P,box=B,goal=_"), [HALL]);
}

#[test]
fn a_goal_belongs_to_its_start() {
    let (start, goal) = ("1 0 2\n3 4 5\n6 7 8", "0 1 2\n3 4 5\n6 7 8");
    for text in [
        format!("Start:\n{start}\n\nGoal state:\n{goal}"),
        format!("Goal\n{goal}\n\n{start}"),
        format!(
            "{{\"prompt\": {:?}}}",
            format!("Start:\n{start}\nTarget:\n{goal}")
        ),
        "GOAL = [0,1,2,3,4,5,6,7,8]\nstarts = [[1,0,2,3,4,5,6,7,8]]".into(),
        "{\"tiles\": [1,0,2,3,4,5,6,7,8], \"goal_state\": [0,1,2,3,4,5,6,7,8]}".into(),
        "Start: 1 0 2 3 4 5 6 7 8\nGoal: 0 1 2 3 4 5 6 7 8".into(),
        "3 1 0 2 3 4 5 6 7 8 0 1 2 3 4 5 6 7 8".into(),
    ] {
        assert_eq!(goals(&text), ["0 1 2/3 4 5/6 7 8"], "{text}");
    }
    assert_eq!(goals(&format!("{start}\n\nFinal\n\n{goal}")), ["-", "-"]);
}

#[test]
fn tiles_may_follow_a_label_and_their_blank_be_a_word() {
    for text in [
        "Scramble: 1 2 3/4 0 6/7 5 8",
        "7. 12.34 1 2 3/4 0 6/7 5 8",
        "3x3:1,2,3,4,0,6,7,5,8",
        "12 1 2 3 4 0 6 7 5 8 2 276361933",
        "1-2-3\n4-e-6\n7-5-8",
        "1 2 3\n4 b 6\n7 5 8",
        "start = '''1-2-3\n4-e-6\n7-5-8'''",
        "start = [[1, 2, 3], [4, 'blank', 6], [7, 5, 8]]",
        "start = '1234G6758'",
    ] {
        assert_eq!(outline(text, ""), ["1 2 3/4 0 6/7 5 8"], "{text}");
    }
    let list = "A: 1 2 3/4 0 6/7 5 8\nB: 1 2 3/4 4 6/7 5 8";
    assert_eq!(outline(list, "")[1], "2:1");
    assert_eq!(
        outline("5#|#@$.#|5#\nScramble: 1 2 3/4 0 6/7 5 8", ""),
        [HALL]
    );
}

#[test]
fn a_solution_beside_a_board_is_kept() {
    for text in [
        format!("room = {{plan: {ROWS}, solution: 'R'}}"),
        format!("room = {ROWS}\nsolution = 'R'"),
        "board,Solution\n5#|#@$.#|5#,R".into(),
    ] {
        assert_eq!(
            levels(&text, "")[0].solutions,
            [StoredSolution::new("R")],
            "{text}"
        );
    }
}

#[test]
fn a_string_may_hold_a_collection() {
    let text = "rooms = `\n; One\n#####\n#@$.#\n#####\n\n; Two\n#####\n#.$@#\n#####`";
    assert_eq!(titles(text), ["One", "Two"]);
}

#[test]
fn a_fault_in_a_container_has_its_place() {
    for (text, place) in [
        (
            "rooms:\n  - map: |\n      #####\n      #@$.#\n      #x  #\n      #####\n",
            "5:8",
        ),
        (
            "[[rooms]]\nmap = '''\n#####\n#@$.#\n#x  #\n#####'''\n",
            "5:2",
        ),
        ("name,map\nA,\"#####\n#@$.#\n#x  #\n#####\"\n", "4:2"),
        ("name,board\nA,\n", "2:1"),
    ] {
        assert_eq!(outline(text, ""), [place], "{text}");
    }
}

#[test]
fn yaml_may_repeat_a_row_but_not_without_end() {
    let text = "Hall:\n- &wall [w, w, w, w, w]\n- [w, p, b, g, w]\n- *wall\n";
    assert_eq!(outline(text, "wall=w,player=p,box=b,goal=g"), [HALL]);
    let copies = format!(
        "a: &a [{}]\nb: [{}]\n",
        "1,".repeat(2000),
        "*a,".repeat(2000)
    );
    assert_refused(&copies, "", "aliases are limited");
    assert_refused(&format!("a:\n{}1", "- ".repeat(40)), "", "depth of 32");
}

#[test]
fn csv_keeps_a_level_and_runs_no_formula() {
    let mut level = level("@$.|3#");
    (level.title, level.author) = (Some("=1+1".into()), Some("'-x, \"y\"".into()));
    level.notes = vec!["5#|#@$.#|5#".into(), String::new(), "b".into()];
    level.solutions = vec![StoredSolution::new("R"), StoredSolution::new("+")];
    level.solutions[0].title = Some("Solution 1/1".into());
    level.extra.insert("seed", "[1e400]");
    let levels = [
        level,
        Level::new("1 1/1 1".parse::<pushpack_format::TileBoard>().unwrap()),
    ];
    let text = write(Format::Csv, "", &levels);
    assert!(
        text.contains("\n'=1+1,\"''-x, \"\"y\"\"\",'@$.|3#,"),
        "{text}"
    );
    assert_eq!(crate::support::levels(&text, ""), levels);
    assert_eq!(trickled(&text.repeat(2), Format::Csv, "").len(), 4);
}

fn npy(header: &str, numbers: &[u8]) -> Vec<u8> {
    let length = (header.len() as u16).to_le_bytes();
    [
        b"\x93NUMPY\x01\x00",
        &length[..],
        header.as_bytes(),
        numbers,
    ]
    .concat()
}

fn arrays(bytes: &[u8]) -> Vec<String> {
    let reader = Reader::new(bytes).with_legend(legend("jumanji"));
    reader
        .map(|read| read.map_or_else(|e| e.reason(), |entry| short(&entry.level)))
        .collect()
}

#[test]
fn numpy_arrays_are_read() {
    let hall = [1, 1, 1, 1, 1, 1, 3, 4, 2, 1, 1, 1, 1, 1, 1];
    let header = |descr, order, shape| {
        format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}\n")
    };
    let two = npy(&header("|u1", "False", "(2, 3, 5)"), &hall.repeat(2));
    assert_eq!(arrays(&two), [HALL, HALL]);
    let floats = hall.map(|number| f32::from(number).to_be_bytes()).concat();
    assert_eq!(
        arrays(&npy(&header(">f4", "True", "(5, 3)"), &floats)),
        ["3#|#@#|#$#|#.#|3#"]
    );
    assert_eq!(
        arrays(&npy(&header("|i1", "False", "(4,)"), &[1, 2, 0, 3])),
        ["1 2/0 3"]
    );
    assert!(arrays(&two[..two.len() - 1])[0].contains("cut short"));
    assert!(arrays(&npy(&header("|O", "False", "(1,)"), &[0]))[0].contains("whole numbers"));

    let mut zipped = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut zipped);
    let labels = npy(&header("|u1", "False", "(2,)"), &[7, 9]);
    for (name, bytes) in [("moves.npy", &labels), ("boards.npy", &two)] {
        let (mut entry, config) = archive.new_file(name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        std::io::Write::write_all(&mut writer, bytes).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    assert_eq!(arrays(&zipped), [HALL, HALL]);
}

#[test]
fn a_binary_file_is_called_so() {
    for bytes in [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], b"PK\x03\x04\0\0"] {
        assert!(Reader::new(bytes).next().unwrap().unwrap_err().is_binary());
    }
}

#[test]
fn a_long_list_keeps_the_titles_and_the_goal_of_its_levels() {
    let record = |number| format!("{{rows: {ROWS}, name: 'L{number}'}},\n");
    let records: String = (0..12_000).map(record).collect();
    let names = titles(&format!("set = {{name: 'Set', levels: [{records}]}}"));
    assert!(
        names
            .into_iter()
            .eq((0..12_000).map(|number| format!("L{number}")))
    );
    let starts = "[1,0,2,3,4,5,6,7,8],\n".repeat(30_000);
    let goals = goals(&format!("goal = [0,1,2,3,4,5,6,7,8]\nstarts = [{starts}]"));
    assert_eq!(goals, vec!["0 1 2/3 4 5/6 7 8"; 30_000]);
}

#[test]
fn a_list_without_brackets_keeps_its_first_row() {
    assert_eq!(outline("rows = '#####', '#@$.#', '#####'", ""), [HALL]);
    let numbers = "rows = (1, 1, 1, 1, 1), (1, 2, 3, 4, 1), (1, 1, 1, 1, 1)";
    assert_eq!(outline(numbers, "wall=1,player=2,box=3,goal=4"), [HALL]);
    assert_eq!(titles("[{name = 'x1', '#####', '#@$.#', '#####'}]"), ["x1"]);
}

#[test]
fn a_slip_in_yaml_is_reported_as_one() {
    for text in [
        "levels:\n\t- name: Hall\n\t  map: |\n\t    #####\n\t    #@$.#\n\t    #####\n",
        "- name: Hall: one\n  map:\n  - '#####'\n  - '#@$.#'\n  - '#####'\n",
    ] {
        assert_refused(text, "", "bad YAML");
    }
}

#[test]
fn notes_that_look_like_yaml_keep_their_board() {
    for notes in [
        "Level:\n- easy: yes\n- short",
        "Map:\n- by: Ann: 1999",
        "Level: |\n  easy",
    ] {
        let text = format!("Title: Mine\n{notes}\n\n  #####\n  #@$.#\n  #####\n");
        assert_eq!(outline(&text, ""), [HALL], "{notes}");
    }
}

#[test]
fn markup_keeps_what_it_cannot_unescape() {
    let rows = "<r>#####</r><r>#@$.#</r><r>#####</r>";
    for (level, title) in [
        ("<level name='Tom & Jerry'>", "Tom & Jerry"),
        ("<level name='Caf&eacute;'>", "Caf&eacute;"),
        ("<level name=Hall>", "Hall"),
        ("<level><name>Tom & Jerry</name>", "Tom & Jerry"),
    ] {
        assert_eq!(
            titles(&format!("<set>{level}{rows}</level></set>")),
            [title]
        );
    }
}
