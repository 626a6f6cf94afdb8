use insta::assert_snapshot;
use pushpack_format::{Board, Collection, Format, Level, StoredSolution, WriteError, Writer};

use crate::support::*;

fn sample() -> (Collection, Vec<Level>) {
    let mut collection = Collection::default();
    collection.title = Some("Odds & ends".into());
    collection.author = Some("Us".into());
    collection.notes = vec!["Email: us@example.org".into(), "Free to copy.".into()].into();

    let mut first = Level::new(Board::Sokoban("  *||6#|#@ $.#|6#".parse().unwrap()));
    first.title = Some("<One>".into());
    first.author = Some("Zoé".into());
    first.notes = vec!["Date: today".into(), "dull".into()];
    let mut solution = StoredSolution::new("rl".repeat(40) + "rR");
    solution.title = Some("Solution 82/1".into());
    first.solutions.push(solution);
    let second = Level::new(Board::Sokoban("5#|#+$ #|#  *#|5#".parse().unwrap()));
    (collection, vec![first, second])
}

fn in_formats(formats: &[Format], collection: &Collection, levels: &[Level]) -> String {
    let section = |&format| format!("=== {format}\n{}", write(format, collection, levels));
    formats.iter().map(section).collect()
}

#[test]
fn sokoban_levels() {
    let (collection, levels) = sample();
    let spelt = ["string", "short", "xml", "url", "sokoplayer", "json"];
    let spelt = spelt.map(|name| name.parse().unwrap());
    assert_snapshot!(in_formats(&spelt, &collection, &levels));
}

#[test]
fn tile_boards() {
    let mut level = Level::new(Board::Tiles("1 2 3 4/5 6 7 8/9 10 0 11".parse().unwrap()));
    level.title = Some("Nearly".into());
    level.solutions.push(StoredSolution::new("[11]"));
    let levels = [level, Level::new(Board::Tiles("1 1/2 3".parse().unwrap()))];
    let formats = [Format::String, Format::Short, Format::Json];
    assert_snapshot!(in_formats(&formats, &Collection::default(), &levels));
}

#[test]
fn a_refused_level_leaves_no_trace() {
    let tiles = Level::new(Board::Tiles("1 2/3 0".parse().unwrap()));
    let hexoban = &levels(&with_boards("%\nGame: Hexoban"))[0];
    for format in [Format::Xml, Format::Url, Format::Sokoplayer] {
        let mut writer = Writer::new(Vec::new(), format);
        assert!(matches!(writer.write(&tiles), Err(WriteError::Tiles(_))));
        assert!(matches!(
            writer.write(hexoban),
            Err(WriteError::Variant(..))
        ));
        assert!(writer.finish().unwrap().is_empty());
    }
}
