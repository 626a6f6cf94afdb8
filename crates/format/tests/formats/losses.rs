//! Nothing is lost without being counted.

use pushpack_format::{Collection, Format, Level, Part, WarningKind, Writer};

use crate::support::*;

const FULL: &str = r######"{"title":"One","author":"Bo","map":["#####","#@$.#","#####"],
    "notes":["a","","b"],"solution":"R","split":"test",
    "collection":{"title":"All","author":"Ann","notes":["Free to copy."]}}"######;

fn dropped(format: Format, text: &str) -> String {
    let (collection, levels) = read_all(text);
    let mut writer = Writer::with_collection(Vec::new(), format, collection);
    levels.iter().for_each(|level| writer.write(level).unwrap());
    writer.losses().to_string()
}

#[test]
fn a_writer_counts_what_it_drops() {
    assert_eq!(dropped(Format::Json, FULL), "nothing");
    assert_eq!(dropped(Format::String, FULL), "1 JSON key");
    assert_eq!(
        dropped(Format::Xml, &FULL.repeat(2)),
        "2 solutions, 4 notes and 2 JSON keys"
    );
    assert_eq!(
        dropped(Format::Url, FULL),
        "1 solution, 1 title, 1 author, 2 notes, 1 JSON key, 1 collection title, \
         1 collection author and 1 collection note"
    );
    assert_eq!(
        dropped(Format::Short, "1 2/3 0\nGoal: 0 1/2 3"),
        "1 tile goal"
    );
    let bell = with_boards("%\nExact-Title: \"\\u0007\"");
    assert_eq!(dropped(Format::Xml, &bell), "1 control character");
}

#[test]
fn the_table_is_true_of_what_reads_back() {
    let (collection, full) = read_all(FULL);
    let (_, tiles) = read_all("1 2/3 0\nGoal: 0 1/2 3");
    // A page cannot be made without the art, so the crate that has it tests that format.
    let is_tested = |format: &&Format| format.is_read() && **format != Format::Html;
    for &format in Format::ALL.iter().filter(is_tested) {
        let (header, back) = read_all(&write(format, &collection, &full));
        let (back, level) = (&back[0], &full[0]);
        let goal = || levels(&write(format, &collection, &tiles))[0].goal == tiles[0].goal;
        for (part, is_kept) in [
            (Part::Solution, back.solutions == level.solutions),
            (Part::Goal, format.holds(Part::Goal) && goal()),
            (Part::Title, back.title == level.title),
            (Part::Author, back.author == level.author),
            (Part::Note, back.notes == level.notes),
            (Part::JsonKey, back.extra == level.extra),
            (Part::CollectionTitle, header.title == collection.title),
            (Part::CollectionAuthor, header.author == collection.author),
            (Part::CollectionNote, header.notes == collection.notes),
        ] {
            assert!(is_kept || !format.holds(part), "{format} loses {part:?}");
        }
    }
}

#[test]
fn a_reader_counts_what_it_skips() {
    let rows = "<L>#####</L><L>#@$.#</L><L>#####</L>";
    for (text, losses) in [
        (with_boards(":: licence\n:: more\nOne\n%\n"), "2 comments"),
        ("# mine\n2\n1 2 # top\n3 0\n".into(), "1 comment"),
        ("17 1 2 3 4 0 6 7 5 8".into(), "1 number beside a board"),
        (
            format!("; mine\nTry {CORRIDOR_ID} today.\nIt is good.\n{CORRIDOR_ID}\n"),
            "1 comment and 2 lines of other text",
        ),
        (
            format!("<!-- a --><Level Id='1' Rank='2'>{rows}<Best>rR</Best>so</Level>"),
            "1 comment, 1 line of other text, 1 XML element and 1 XML attribute",
        ),
        (
            FULL.replace(
                "\"solution\":\"R\"",
                r#""solutions":[{"moves":"R","by":1}]"#,
            ),
            "1 JSON key",
        ),
    ] {
        assert_eq!(skipped(&text), losses, "{text}");
    }
    let (collection, levels) = read_all(FULL);
    for format in [Format::String, Format::Xml, Format::Json, Format::Url] {
        assert_eq!(skipped(&write(format, &collection, &levels)), "nothing");
    }
}

#[test]
fn a_url_code_that_its_player_would_change_gives_a_warning() {
    let mut writer = Writer::new(Vec::new(), Format::Url);
    for level in levels("5#|#@$.#|5#\n\n6#|#@$.*#|6*") {
        writer.write(&level).unwrap();
    }
    let [warning] = &writer.take_warnings()[..] else {
        panic!("not one warning");
    };
    assert_eq!(warning.kind, WarningKind::Incompatible);
    assert!(
        warning
            .to_string()
            .starts_with("level 2: row 3 has no wall")
    );
}

#[test]
fn merged_levels_keep_the_credit_and_licence_of_their_collections() {
    let (ours, first) = read_all(&with_boards(
        "Title: A\nAuthor: Ann\nFree.\n\n1\n%\n\n2\n%\n",
    ));
    let (theirs, second) = read_all(&with_boards(
        "Author: Ed\nGame: Hexoban\n\n1\n%\nAuthor: Bo\n\n2\n%\n",
    ));
    let from = |levels: &[Level], collection| {
        Vec::from_iter(levels.iter().map(|level| (level.clone(), collection)))
    };
    assert_eq!(
        Collection::merge(from(&first, &ours)),
        (ours.clone(), first.clone())
    );

    let (header, levels) =
        Collection::merge([from(&first, &ours), from(&second, &theirs)].concat());
    assert_eq!(header, Collection::default());
    let credits = levels
        .iter()
        .map(|l| format!("{}: {}", l.author.as_ref().unwrap(), l.notes.join("|")));
    assert_eq!(
        Vec::from_iter(credits),
        [
            "Ann: Collection: A|Free.",
            "Ann: ",
            "Bo: Collection author: Ed|Game: Hexoban",
            "Ed: Game: Hexoban"
        ]
    );
}
