//! No default believes a claim, replaces a file that nobody named, or moves a credit.

use serde_json::json;

use crate::solve::YARD;
use crate::support::{CORRIDOR, Run, Scratch, run};

const HALL: &str = "######\n#@ $.#\n######\n";

impl Scratch {
    fn line(&self, command: &str) -> Run {
        self.run(&Vec::from_iter(command.split(' ')), "")
    }
}

#[test]
fn a_proof_holds_for_its_puzzle_however_that_lies_and_for_no_other() {
    let scratch = Scratch::new();
    scratch.write("a.sok", "#######*\n#     #\n#@#   #\n# # $.#\n#######\n");
    let prove = || {
        let run = scratch.line("solve a.sok --optimal moves -o a.sok --json");
        json!([run.column("moves")[0], run.column("stored")[0]])
    };
    assert_eq!(prove(), json!([6, null]));
    scratch
        .line("convert a.sok --rotate 90 --normalize -o b.sok")
        .ok();
    let turned = scratch.line("solve b.sok --optimal moves -o b.sok --json");
    assert_eq!(turned.column("stored"), json!([true]));

    scratch.write("a.sok", scratch.read("a.sok").replace("# # $", "#   $"));
    assert_eq!(prove(), json!([4, null]));
    scratch.write(
        "a.sok",
        format!("{HALL}\nSolution 4/1 (fewest moves)\nrlrR\n"),
    );
    assert_eq!(prove(), json!([2, null]));
}

#[test]
fn a_proof_of_pushes_is_not_called_one_of_moves() {
    let scratch = Scratch::new();
    scratch
        .write("a.sok", HALL)
        .line("solve a.sok --optimal pushes -o a.sok")
        .ok();
    let again = scratch.line("solve a.sok -o a.sok --json");
    assert_eq!(again.column("optimal"), json!([false]));
}

#[test]
fn the_best_at_a_limit_is_no_worse_than_the_level_holds() {
    let solved = run(&["solve", "-o", "-"], YARD).ok();
    let hurried = ["solve", "--json", "--optimal", "moves", "--time-limit", "0"];
    let held = run(&["verify", "--json"], &solved).column("moves");
    assert_eq!(run(&hurried, &solved).column("moves"), held);
}

#[test]
fn a_file_that_nobody_named_is_kept() {
    let scratch = Scratch::new();
    scratch.write("a.sok", format!("{CORRIDOR}Author: Bo\n"));
    for (options, file) in [
        ("-o out/", "out/0001.sok"),
        ("--split-by author -o by", "by/Bo.sok"),
    ] {
        scratch.write(file, HALL);
        for _ in 0..2 {
            scratch.line(&format!("convert a.sok {options}")).ok();
        }
        assert_eq!(scratch.read(&format!("{file}.bak")), HALL);
        assert_eq!(scratch.files(file.split('/').next().unwrap()).len(), 2);
    }
}

#[test]
fn a_run_that_cannot_read_an_input_replaces_nothing() {
    let scratch = Scratch::new();
    scratch.write("a.sok", CORRIDOR).write("keep.sok", HALL);
    scratch.write("notes/todo.txt", "Nothing yet.");
    for command in ["convert", "solve"] {
        for input in ["typo.sok", "notes/todo.txt", "notes"] {
            let run = scratch.line(&format!("{command} {input} a.sok -o keep.sok"));
            assert_eq!(
                (run.status, &*scratch.read("keep.sok")),
                (2, HALL),
                "{run:?}"
            );
        }
    }
}

#[test]
fn a_folder_is_read_without_its_output_and_its_readme() {
    let scratch = Scratch::new();
    scratch
        .write("f/a.sok", CORRIDOR)
        .write("f/README.md", "My levels.\n");
    for output in ["f/all.sok", "f/all.sok"] {
        let run = scratch.line(&format!("convert f -o {output}"));
        assert!(
            run.status == 0 && run.err.contains("README.md holds no level"),
            "{run:?}"
        );
        assert_eq!(scratch.read(output), CORRIDOR);
    }
    assert_eq!(scratch.files("f"), ["README.md", "a.sok", "all.sok"]);

    // It is no input then, but it may have been meant as one.
    scratch
        .write("f/all.sok", HALL)
        .line("convert f -o f/all.sok")
        .ok();
    assert_eq!(scratch.read("f/all.sok.bak"), HALL);
    for _ in 0..2 {
        scratch.line("convert f -o f/each/").ok();
    }
    assert_eq!(scratch.files("f/each").len(), 2);
}

#[cfg(unix)]
#[test]
fn a_backup_is_whole_or_absent() {
    let (scratch, many) = (Scratch::new(), "5#|#@$.#|5#\n".repeat(1000));
    scratch.write("a.sok", &many);
    let script = "trap '' XFSZ; ulimit -f 4; \"$0\" convert a.sok --first 1 -o a.sok";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_pushpack")]);
    let output = shell.current_dir(scratch.path(".")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(
        (scratch.files("."), scratch.read("a.sok")),
        (vec!["a.sok".to_owned()], many)
    );
}

#[test]
fn finders_of_the_same_moves_keep_their_own_headings() {
    let copies =
        format!("{HALL}\nBy Bo\nrR\nDate: 2003\n\nCopy\n\n{HALL}\nBy Cy\nrR\nPlayer: Cy\n");
    assert_eq!(
        run(&["convert", "--unique", "--to", "json"], copies).column("solutions")[0],
        json!([
            {"title": "By Bo", "moves": "rR", "notes": ["Date: 2003"]},
            {"title": "By Cy", "moves": "rR", "notes": ["Player: Cy"]},
        ])
    );
}

#[test]
fn copies_of_a_collection_have_its_header_once() {
    let set = format!("Collection: Set\nLicense: CC0\n\nOne\n\n{CORRIDOR}");
    let scratch = Scratch::new();
    scratch.write("a.sok", &set).write("c.sok", HALL);
    scratch.write("b.sok", format!("{set}\nTwo\n\n{HALL}"));
    for inputs in ["a.sok b.sok", "a.sok b.sok --unique", "a.sok c.sok b.sok"] {
        let merged = scratch.line(&format!("convert {inputs} --to string")).ok();
        assert_eq!(merged.matches("License: CC0").count(), 1, "{merged}");
    }
}

#[test]
fn a_variant_is_not_passed_off_as_sokoban() {
    for command in ["share", "render"] {
        let run = run(&[command], format!("{CORRIDOR}Game: Hexoban\n"));
        assert_eq!((run.status, &*run.out), (2, ""));
    }
}

#[test]
fn a_tile_goal_travels_through_a_pipe() {
    let dealt = run(
        &["shuffle", "3x3", "--moves", "4", "--goal", "blank-first"],
        "",
    )
    .ok();
    let drawn = run(&["render"], &dealt).ok();
    let answer = run(&["solve", "--json"], drawn);
    assert_eq!(answer.column("moves"), json!([4]));
    run(&["verify"], answer.out).ok();
}

#[test]
fn a_level_that_starts_solved_is_not_the_easiest() {
    let levels = "7#|#5_#|#_@*2_#|#5_#|7#\n5#|#@$.#|5#\n";
    let easiest = [
        "convert",
        "--sort",
        "difficulty",
        "--first",
        "1",
        "--to",
        "string",
    ];
    assert_eq!(run(&easiest, levels).ok(), CORRIDOR);
}
