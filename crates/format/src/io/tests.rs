//! What each kind of input is taken for and gives, at any size of read.

use std::io::{self, Read};

use super::recognise::{Candidate, Candidate::*, recognise};
use crate::syntax::scanner::Scanner;
use crate::{Format, Level, Map, Reader, Writer};

struct Pipe<'a>(&'a [u8], usize);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1 as u64).read(buffer)
    }
}

/// An input with a board for each `%` and its rows for each `&`, what it is, the title of each level
/// (`-` for none, `!` for an error), and what is lost.
#[rustfmt::skip]
const TABLE: &[(&str, Candidate, &str, &str)] = &[
    ("; One\n%\n\nTwo\n\n%\n", Text, "One Two", "nothing"),
    ("[1, 2] Intro\n\n%\n", Text, "[1, 2] Intro", "nothing"),
    ("[1, 2]\n\n%\n", Text, "[1, 2]", "nothing"),
    ("<Level> one\n\n%\n", Text, "<Level> one", "nothing"),
    ("PackName: Set\nLevelName: One\n%\n\nLevelName: Two\n%\n", Text, "One Two", "nothing"),
    ("Name: One\nRank: 1\n%\n---\n%\n", Text, "One -", "nothing"),
    ("{\"a\"} Intro\n\n%\n", Text, "{\"a\"} Intro", "nothing"),
    ("One\n%\n\0\n%\n\0\n", Text, "One -", "nothing"),
    ("L99999\n%\n\nL100000\n%\n", Text, "L99999 L100000", "nothing"),
    ("17 1 2 3 4 0 6 7 5 8\n", Text, "-", "1 number beside a board"),
    ("XXXXX\nX@*.X\nXXXXX\n", Text, "!", "nothing"),
    ("Nothing (at all) is here.\n", Text, "", "nothing"),
    ("Easy: 1 2 3/4 0 6/7 5 8\n", Labelled, "Easy:", "nothing"),
    ("; mine\n5AHABDFAH5A\n", Codes, "-", "1 comment"),
    ("{\"map\": [&], \"title\": \"One\"}\n{\"n\": 1}\n", Json, "One !", "1 line of other text"),
    ("[\n  {\n    \"name\": \"One\",\n    \"rows\": [&]\n  }\n]\n", Json, "One", "nothing"),
    ("{\"One\": [&], \"Two\": [&], \"n\": 2}", Json, "One Two", "1 JSON key"),
    ("[[1,2],[3,0]]\n[1,2,0,3]\n", Json, "- -", "nothing"),
    ("<Level Id='One'><L>#####</L><L>#@$.#</L><L>#####</L></Level>", Xml, "One", "nothing"),
    ("<set><map name='One'><r>#####</r><r>#@$.#</r><r>#####</r></map></set>", Markup, "One", "nothing"),
    ("# mine\n[[rooms]]\ntitle = 'One'\nmap = '''\n%\n'''\n", Toml, "One", "1 comment"),
    ("rooms:\n  - name: One\n    map: [&]\n  - map: |\n      #####\n      #@$.#\n      #####\n    name: Two\n", Yaml, "One Two", "nothing"),
    ("Name,Layout\nOne,\"%\"\nTwo,\"[\"\"#####\"\", \"\"#@$.#\"\", \"\"#####\"\"]\"\n", Csv, "One Two", "nothing"),
    ("Set;;\n\nBoard;Title;\n5#|#@$.#|5#;One;\n", Csv, "One", "1 line of other text"),
    ("```csv\ntitle, map\nOne, \"%\"\n```\n", Csv, "One", "1 line of other text"),
    ("```yaml\n- name: One\n  map: [&]\n```\n", Yaml, "One", "nothing"),
    ("title\tmap\nOne\t5#|#@$.#|5#\n", Csv, "One", "nothing"),
    ("return {\n[1] = [[\n%]],\n[2] = [[%]],\n}\n", Code, "- -", "1 line of other text"),
    ("/*\n * 1 2 3\n * 4 5 0\n */\nint a[] = {1,2,3,4,0,6,7,5,8};\n", Code, "-", "1 comment and 1 line of other text"),
    ("<!DOCTYPE html><br><script>\nlet a = [&];\n</script>", Code, "-", "3 lines of other text"),
    ("\u{4}\u{10}\0\0rooms", Binary, "!", "nothing"),
];

fn check(text: &str, candidate: Candidate, titles: &str, losses: &str) {
    for size in [1, 7, 4096, usize::MAX] {
        let pipe = || Pipe(text.as_bytes(), size);
        let found = recognise(&mut Scanner::new(pipe()), None);
        let mut reader = Reader::new(pipe());
        let title = |entry: crate::Entry| entry.level.title.unwrap_or("-".into());
        let read = Vec::from_iter(reader.by_ref().map(|read| read.map_or("!".into(), title)));
        assert_eq!(
            (found, &*read.join(" "), &*reader.losses().to_string()),
            (candidate, titles, losses),
            "{text:.200} in reads of {size}"
        );
    }
}

#[test]
fn each_input_is_what_the_table_says() {
    for &(text, candidate, titles, losses) in TABLE {
        let text = text.replace('%', "#####\n#@$.#\n#####");
        let text = text.replace('&', r######""#####", "#@$.#", "#####""######);
        check(&text, candidate, titles, losses);
    }
}

#[test]
fn so_is_what_we_write() {
    let mut level = Level::new("5#|#@$.#|5#".parse::<Map>().unwrap());
    level.title = Some("One".into());
    for (format, candidate) in [
        (Format::JsonArray, Json),
        (Format::Csv, Csv),
        (Format::PuzzleScript, PuzzleScript),
        (Format::Pddl, Pddl),
        (Format::Tiled, Tiled),
        (Format::Tmx, Tiled),
    ] {
        let mut writer = Writer::new(Vec::new(), format);
        writer.write(&level).unwrap();
        let text = String::from_utf8(writer.finish().unwrap()).unwrap();
        check(&text, candidate, "One", "nothing");
    }
}

#[test]
fn a_board_may_lie_past_the_head() {
    let code = "let speed = 3;\n".repeat(2000) + "let a = ['#####', '#@$.#', '#####'];";
    check(&code, Code, "-", "2001 lines of other text");
    let text = "Free (to copy).\n".repeat(2000) + "\nOne\n\n#####\n#@$.#\n#####\n";
    check(&text, Text, "One", "nothing");
}
