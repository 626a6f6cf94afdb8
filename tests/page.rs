//! A set as one page, and as a folder of pictures. Browsers play the page in the site's tests.

use crate::support::{Scratch, run};

const SET: &str = "\
Collection: Two

Up/down

######
#@ $.#
######

Solution
rR

Slide

1 2
0 3
";

#[test]
fn a_page_has_solutions_only_if_they_are_asked_for() {
    let scratch = Scratch::new();
    let bare = scratch.run(&["convert", "-o", "set.html"], SET);
    assert_eq!((bare.status, &*bare.err), (0, "note: dropped 1 solution\n"));
    let back = scratch.run(&["convert", "set.html", "--to", "string"], "");
    assert_eq!(back.err, "note: dropped 1 par\n");
    assert!(back.out.contains("Up/down") && !back.out.contains("rR"));

    let full = run(&["convert", "--to", "html", "--with", "solution"], SET).ok();
    let as_text = |input: &str| run(&["convert", "--to", "string"], input).ok();
    assert_eq!(as_text(&full), as_text(SET));

    let refused = run(&["convert", "--to", "xml", "--with", "solution"], SET);
    assert_eq!((refused.status, &*refused.out), (2, ""));
    assert!(refused.err.contains("no place for solutions"));
}

#[test]
fn a_page_that_is_written_over_itself_is_kept_unless_it_stays_the_same() {
    let scratch = Scratch::new();
    let convert = |args: &[&str], stdin| {
        let all = [&["convert", "--with", "solution", "-o", "set.html"], args].concat();
        scratch.run(&all, stdin).ok();
    };
    convert(&[], SET);
    convert(&["set.html"], "");
    assert_eq!(scratch.files("."), ["set.html"]);

    let edited = (scratch.read("set.html")).replace("<body>", "<body><p>Welcome!</p>");
    scratch.write("set.html", &edited);
    convert(&["set.html"], "");
    assert_eq!(scratch.read("set.html.bak"), edited);
}

#[test]
fn a_folder_gets_the_picture_of_each_level() {
    let scratch = Scratch::new();
    scratch.run(&["render", "-o", "png/"], SET).ok();
    assert_eq!(scratch.files("png"), ["0001-Up-down.png", "0002-Slide.png"]);
    for kind in ["svg", "gif"] {
        let render = |output: &str| {
            let args = ["render", "--level", "2", "--to", kind, "-o", output];
            scratch.run(&args, SET).ok();
        };
        render("some/");
        render("alone");
        let bytes = |name: &str| std::fs::read(scratch.path(name)).unwrap();
        assert_eq!(bytes(&format!("some/0002-Slide.{kind}")), bytes("alone"));
    }
}

#[test]
fn a_picture_in_a_folder_replaces_nothing_without_a_backup() {
    let scratch = Scratch::new();
    scratch
        .write("set.sok", SET)
        .write("out/0002-Slide.svg", "mine");
    let render = |more: &[&str]| {
        let args = ["render", "--to", "svg", "-o", "out", "set.sok"];
        scratch.run(&[&args, more].concat(), "")
    };
    assert_eq!(render(&["missing.sok"]).status, 2);
    assert_eq!(scratch.read("out/0002-Slide.svg"), "mine");

    assert!(render(&[]).err.contains("it is kept as 0002-Slide.svg.bak"));
    assert_eq!(scratch.read("out/0002-Slide.svg.bak"), "mine");
    assert_eq!(render(&[]).err, "");
    assert_eq!(scratch.files("out").len(), 3);
}

#[test]
fn a_level_that_cannot_be_drawn_stops_no_other_picture() {
    let scratch = Scratch::new();
    let args = ["render", "--to", "svg", "--square", "100", "-o", "out/"];
    let done = scratch.run(&args, "999#|#@$.#|5#\n5#|#@$.#|5#\n");
    assert_eq!(done.status, 2);
    assert!(done.err.contains("level 1") && done.err.contains("--square"));
    assert_eq!(scratch.files("out"), ["0002.svg"]);
}
