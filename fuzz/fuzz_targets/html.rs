//! Pages, and the round trip through one.

#![no_main]

use pushpack_format::{Collection, Format, Level, Writer};
use pushpack_fuzz::{keeps_everything, read};
use pushpack_render::Page;

fn through_page(collection: &Collection, levels: &[Level], with_solutions: bool) -> Vec<Level> {
    let writer = Writer::with_collection(Vec::new(), Format::Html, collection.clone());
    let mut writer = writer.with_page(Page::new(with_solutions));
    levels.iter().for_each(|level| writer.write(level).unwrap());
    read(&writer.finish().unwrap(), None).1
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    keeps_everything(&read(data, Some(Format::Html)));

    let (collection, levels) = read(data, None);
    let texts = |level: &Level| {
        (
            level.board.clone(),
            level.title.clone(),
            level.notes.clone(),
        )
    };
    let whole = through_page(&collection, &levels, true);
    assert!(whole.iter().map(texts).eq(levels.iter().map(texts)));
    let bare = through_page(&collection, &levels, false);
    assert_eq!(bare.len(), levels.len());
    assert!(bare.iter().all(|level| level.solutions.is_empty()));
});
