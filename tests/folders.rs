//! Tests of legends, and of the formats that take a folder or bring files of their own.

use serde_json::json;

use crate::support::{CORRIDOR, Scratch, run};

const TWO: &str = "Hall/way\n5#|#@$.#|5#\n\n;\n6#|#@_$.#|6#\n";

#[test]
fn every_command_reads_through_a_legend() {
    let board = "0 0 0 0 0\n0 5 4 2 0\n0 0 0 0 0\n";
    for args in [
        &["check"][..],
        &["solve"],
        &["verify", "--solution", "r"],
        &["duplicates"],
    ] {
        run(&[args, &["--symbols", "envpool"]].concat(), board).ok();
        let refused = run(args, board);
        assert!(
            refused.status == 2 && refused.err.contains("--symbols"),
            "{refused:?}"
        );
    }
}

#[test]
fn a_board_given_as_an_argument_is_read_through_the_legend() {
    let args = [
        "convert",
        "WWWWW\nWkcgW\nWWWWW",
        "--to",
        "url",
        "--symbols",
        "wall=W,player=k,box=c,goal=g",
    ];
    assert_eq!(run(&args, "").ok(), "5AHABDFAH5A\n");
}

#[test]
fn a_legend_is_written_only_where_the_format_has_symbols() {
    let written = |format| {
        run(
            &["convert", "--to", format, "--to-symbols", "ragen"],
            CORRIDOR,
        )
    };
    assert_eq!(written("string").ok(), "#####\n#PXO#\n#####\n");
    let refused = written("url");
    assert!(
        refused.status == 2 && refused.err.contains("array"),
        "{refused:?}"
    );
}

#[test]
fn a_file_named_json_is_one_document() {
    let scratch = Scratch::new();
    for args in [&["convert"][..], &["convert", "--to", "json"], &["solve"]] {
        scratch.run(&[args, &["-o", "a.json"]].concat(), TWO).ok();
        let document: serde_json::Value = serde_json::from_str(&scratch.read("a.json")).unwrap();
        assert_eq!(document[1]["id"], "6AHABGDFAH6A");
    }
    scratch.run(&["convert", "-o", "a.ndjson"], TWO).ok();
    assert_eq!(scratch.read("a.ndjson").lines().count(), 2);
}

#[test]
fn a_folder_gets_a_file_for_each_level_and_reads_back_in_order() {
    for (format, output, extension) in [
        ("pddl", "out", "pddl"),
        ("tiled", "out", "tmj"),
        ("sok", "out/", "sok"),
    ] {
        let scratch = Scratch::new();
        for _ in 0..2 {
            scratch
                .run(&["convert", "--to", format, "-o", output], TWO)
                .ok();
        }
        let files = scratch.files("out");
        assert_eq!(
            files[..2],
            [
                format!("0001-Hall-way.{extension}"),
                format!("0002.{extension}")
            ]
        );
        assert_eq!(
            files.len(),
            if format == "sok" { 2 } else { 3 },
            "{files:?}"
        );
        let back = scratch.run(&["solve", "out", "--json"], "");
        assert_eq!(
            (back.status, back.column("solution")),
            (0, json!(["R", "rR"]))
        );
    }
}

#[test]
fn a_file_of_one_level_gets_its_companion_but_no_second_level() {
    let scratch = Scratch::new();
    scratch.run(&["convert", "-o", "a.pddl"], CORRIDOR).ok();
    assert_eq!(scratch.files("."), ["a.pddl", "domain.pddl"]);
    let refused = scratch.run(&["convert", "-o", "b.pddl"], TWO);
    assert!(
        refused.status == 2 && refused.err.contains("folder"),
        "{refused:?}"
    );
}

#[test]
fn a_companion_never_replaces_a_file_of_the_user() {
    let scratch = Scratch::new();
    scratch.write("domain.pddl", "mine");
    let run = scratch.run(&["convert", "-o", "a.pddl"], CORRIDOR);
    assert!(run.err.contains("domain.pddl"), "{}", run.err);
    assert_eq!((run.status, &*scratch.read("domain.pddl")), (0, "mine"));
}

#[test]
fn a_tile_set_is_opened_only_as_a_regular_file_by_a_relative_path() {
    let classes = ["wall", "player", "box", "goal"].iter().enumerate();
    let tiles = classes.map(|(id, class)| format!(r#"<tile id="{id}" type="{class}"/>"#));
    let set = format!(
        r#"<tileset tilewidth="8">{}</tileset>"#,
        String::from_iter(tiles)
    );
    let map = |source: &str| {
        format!(
            r#"<map tilewidth="8" tileheight="8"><tileset firstgid="1" source="{source}"/><layer width="5" height="3"><data encoding="csv">1,1,1,1,1,1,2,3,4,1,1,1,1,1,1</data></layer></map>"#
        )
    };
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("maps")).unwrap();
    scratch
        .write("art.tsx", set)
        .write("maps/art.png", b"\x89PNG\0");
    scratch.write("maps/a.tmx", map("../art.tsx"));
    let converted = scratch.run(&["convert", "maps", "--to", "short"], "");
    assert_eq!((converted.status, &*converted.out), (0, "5#|#@$.#|5#\n"));

    let absolute = scratch.path("art.tsx").display().to_string();
    for (source, words) in [(&*absolute, "not relative"), ("..", "not a regular file")] {
        scratch.write("maps/a.tmx", map(source));
        let refused = scratch.run(&["convert", "maps/a.tmx", "--to", "short"], "");
        assert!(
            refused.status == 2 && refused.err.contains(words),
            "{refused:?}"
        );
    }
}
