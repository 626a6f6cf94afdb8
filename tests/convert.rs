//! Tests of `convert`, and through it of the input that all commands share.

use insta::assert_snapshot;

use crate::support::{CORRIDOR, Scratch, example, run};

pub const WITH_TYPO: &str = "#####\n#@$.#\n#####\n\nTwo\n######\n#@$ .#\n# x  #\n######\n";

#[test]
fn help() {
    assert_snapshot!("top_help", run(&["--help"], "").ok());
    assert_snapshot!(run(&["convert", "--help"], "").ok());
}

#[test]
fn completions_know_the_commands() {
    assert_snapshot!(run(&["completions", "--help"], "").ok());
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            run(&["completions", shell], "").ok().contains("normalize"),
            "{shell}"
        );
    }
}

#[test]
fn the_samples_are_as_they_would_be_written() {
    let stored = |name| {
        std::fs::read_to_string(example(name))
            .unwrap()
            .replace('\r', "")
    };
    for (input, format, output) in [
        ("sample.sok", "sok", "sample.sok"),
        ("sample.sok", "slc", "sample.slc"),
        ("tiles.txt", "string", "tiles.txt"),
    ] {
        assert_eq!(
            run(&["convert", &example(input), "--to", format], "").ok(),
            stored(output)
        );
    }
}

#[test]
fn an_argument_is_a_file_or_else_a_level() {
    let scratch = Scratch::new();
    let short = |input| {
        scratch
            .run(&["convert", input, "--to", "short"], "1 2/3 0")
            .ok()
    };
    assert_eq!(short("5AHABDFAH5A"), "5#|#@$.#|5#\n");
    assert_eq!(short("example.org/#5AHABDFAH5A"), "5#|#@$.#|5#\n");
    assert_eq!(short("[[1,0],[3,2]]"), "1 0/3 2\n");
    assert_eq!(short("-"), "1 2/3 0\n");
    scratch.write("5AHABDFAH5A", "2 1/3 0");
    assert_eq!(short("5AHABDFAH5A"), "2 1/3 0\n");
}

#[test]
fn a_missing_file_is_named_and_stops_no_other() {
    for name in ["none.sok", "my.levels/none", "none"] {
        let run = run(&["convert", name, "-", "--to", "url"], CORRIDOR);
        assert_eq!((run.status, &*run.out), (2, "5AHABDFAH5A\n"));
        assert!(
            run.err.starts_with(&format!("error: cannot read {name}: ")),
            "{}",
            run.err
        );
    }
}

#[test]
fn messages() {
    let cases: &[(&[&str], &[u8])] = &[
        (&["--to", "url"], WITH_TYPO.as_bytes()),
        (&["--to", "url"], b""),
        (&["--to", "url"], b"Caf\xe9\n5#|#@$.#|5#"),
        (&["--to", "xml"], b"Red \x1b[31m\n1 2/3 0"),
        (&["--to", "url"], b"5#|#@$.#|5#\nGame: Hexoban"),
        (&["--to", "url"], b"2000#|#@$.#|5#"),
        (
            &["--to", "url"],
            b"<Level Id='1'>\n  <L>####</L>\n</Levels>",
        ),
        (&["--to", "short"], b"{\"title\": 7}\n[[1,2],[3,0,4],[5,6]]"),
        (&["--to", "url", "https://example.org/about"], b""),
        (&["--to", "url", "--level", "1,3-"], CORRIDOR.as_bytes()),
        (&["--to", "url", "--level", "0"], b""),
        (&["--to", "url", "--encoding", "klingon"], b""),
        (&["-o", "levels.doc"], b""),
    ];
    let transcript = |(args, stdin): &(&[&str], &[u8])| {
        let run = run(&[&["convert"], *args].concat(), stdin);
        format!("$ convert {}\n{}\n", args.join(" "), run.transcript())
    };
    assert_snapshot!(cases.iter().map(transcript).collect::<String>());
}

#[test]
fn levels_are_selected_by_position_even_past_a_bad_one() {
    let list = "1 2/3 0\n1 2/3\n1 0/3 2\n0 1/3 2\n3 1/0 2\n";
    let run = run(&["convert", "--to", "short", "--level", "4-,1"], list);
    assert_eq!(run.ok(), "0 1/3 2\n3 1/0 2\n1 2/3 0\n");
}

#[test]
fn normalize_drops_decoration() {
    let run = run(
        &["convert", "--normalize", "--to", "short"],
        "6#|#@$.##_*|6#",
    );
    assert_eq!(run.ok(), "5#|#@$.#|5#\n");
}

#[test]
fn merging_drops_duplicates_and_keeps_credits() {
    let scratch = Scratch::new();
    scratch.write(
        "a.sok",
        format!("Title: A\nAuthor: Ann\nFree.\n\n{CORRIDOR}"),
    );
    scratch.write(
        "b.txt",
        "Author: Bo\n\n3#|#.#|#$#*|#@#|3#\n6#|#@_$.#|6#\n6#|#.$@_#|6#\n",
    );
    let run = scratch.run(
        &["convert", "a.sok", "b.txt", "--unique", "-o", "all.SOK"],
        "",
    );
    assert_eq!(
        (run.status, &*run.err),
        (0, "note: dropped 2 duplicates and 1 author\n")
    );
    assert_eq!(
        scratch.read("all.SOK"),
        format!(
            "{CORRIDOR}Author: Ann\nCollection: A\nFree.\n\n;\n\n######\n#@ $.#\n######\nAuthor: Bo\n"
        )
    );
}

#[test]
fn a_variant_stays_one_when_merged() {
    let scratch = Scratch::new();
    scratch.write(
        "hex.sok",
        format!("Game: Hexoban\n\n{CORRIDOR}\n{CORRIDOR}"),
    );
    let merged = scratch
        .run(&["convert", "hex.sok", "-", "--to", "sok"], CORRIDOR)
        .ok();
    assert!(
        run(&["check"], merged)
            .out
            .ends_with("3 levels checked, 2 unplayable\n")
    );
}

#[test]
fn a_folder_is_read_as_its_visible_files_in_order() {
    let scratch = Scratch::new();
    for folder in ["levels/a", "levels/.old", "empty"] {
        std::fs::create_dir_all(scratch.path(folder)).unwrap();
    }
    scratch
        .write("levels/b.txt", "6#|#@_$.#|6#")
        .write("levels/a/z.url", "5AHABDFAH5A");
    scratch
        .write("levels/.old/c.txt", "1 2/3 0")
        .write("levels/.notes", "nothing");
    let merged = scratch
        .run(&["convert", "levels", "--to", "short"], "")
        .ok();
    assert_eq!(merged, "5#|#@$.#|5#\n6#|#@_$.#|6#\n");
    let empty = scratch.run(&["convert", "empty", "--to", "short"], "5AHABDFAH5A");
    assert_eq!((empty.status, empty.out.as_str()), (2, ""));
}
