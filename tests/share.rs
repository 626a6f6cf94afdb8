//! `pushpack share`, and its codes and links as input.

use crate::support::run;

const CORRIDOR: &str = "5#|#@$.#|5#";
const CODE: &str = "zu3CoV8A";

fn link(format: &str, base: &str) -> String {
    let out = run(&["share", "--to", format, "--base-url", base], CORRIDOR).ok();
    out.trim_end().to_owned()
}

#[test]
fn each_level_gets_a_line_that_reads_back() {
    let levels = format!("{CORRIDOR}\n1 2/3 0\n");
    let codes = run(&["share"], &levels).ok();
    assert_eq!(codes, format!("{CODE}\nq-UFL\n"));
    assert_eq!(run(&["convert", "--to", "short"], codes).ok(), levels);
}

#[test]
fn links_are_well_joined_and_read_back() {
    let query = "w=5&h=3&lvl=HHHHH|Ha$.H|HHHHH";
    for (format, base, rest) in [
        ("compact", "https://example.org/play/#", CODE.to_owned()),
        ("compact", "https://example.org/?level=", CODE.to_owned()),
        ("compact", "https://example.org/?dark=1", format!("&{CODE}")),
        ("compact", "https://example.org", format!("/{CODE}")),
        ("url", "https://example.org/", "5AHABDFAH5A".to_owned()),
        (
            "sokoplayer",
            "https://example.org/play/",
            format!("?{query}"),
        ),
        ("sokoplayer", "https://example.org/?", query.to_owned()),
        (
            "sokoplayer",
            "https://example.org/?dark=1",
            format!("&{query}"),
        ),
    ] {
        let link = link(format, base);
        assert_eq!(link, format!("{base}{rest}"));
        assert_eq!(
            run(&["convert", &link, "--to", "short"], "")
                .ok()
                .trim_end(),
            CORRIDOR
        );
    }
}

#[test]
fn a_percent_encoded_link_opens() {
    let link = format!("https://example.org/go?to=play%2F%23%7A{}", &CODE[1..]);
    assert_eq!(run(&["share", &link], "").ok().trim_end(), CODE);
}

#[test]
fn a_damaged_code_is_called_damaged() {
    for damaged in ["zu3CoV8", "zu3CxV8A", "https://example.org/#zu3CoV"] {
        let run = run(&["share", damaged], "");
        assert_eq!((run.status, &*run.out), (2, ""));
        assert!(run.err.contains("damaged"), "{}", run.err);
    }
}

#[test]
fn a_refused_level_does_not_stop_the_others() {
    let run = run(&["share", "--to", "url"], format!("1 2/3 0\n{CORRIDOR}"));
    assert_eq!((run.status, &*run.out), (2, "5AHABDFAH5A\n"));
    assert!(run.err.contains("level 1"), "{}", run.err);
}

#[test]
fn a_base_with_spaces_is_refused() {
    let run = run(&["share", CODE, "--base-url", "my site/"], "");
    assert_eq!((run.status, &*run.out), (2, ""));
}

#[test]
fn a_qr_code_comes_above_its_text() {
    insta::assert_snapshot!(run(&["share", CODE, "--qr"], "").ok());
}

#[test]
fn text_too_long_for_a_qr_code_is_still_printed() {
    let base = format!("https://example.org/{}#", "x".repeat(3000));
    let run = run(&["share", CODE, "--qr", "--base-url", &base], "");
    assert_eq!((run.status, run.out), (2, format!("{base}{CODE}\n")));
    assert!(run.err.contains("too many for a QR code"), "{}", run.err);
}
