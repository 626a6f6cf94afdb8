//! What the fuzz targets share: reading with every promise checked, and round trips.

use pushpack_format::{Collection, Extra, Format, Legend, Level, Place, Point, Reader, Writer};

/// Larger boards add nothing but time.
const MAX_SQUARES: usize = 2_000;

/// The levels in `data`. Errors and squares must have a place that can be shown.
pub fn read(data: &[u8], format: Option<Format>) -> (Collection, Vec<Level>) {
    read_in(data, format, None)
}

/// The same, in the symbols of `legend`.
pub fn read_in(
    data: &[u8],
    format: Option<Format>,
    legend: Option<Legend>,
) -> (Collection, Vec<Level>) {
    let mut reader = Reader::new(data).with_format(format).with_legend(legend);
    let check = |place: &Place| assert!(place.excerpt.is_char_boundary(place.caret));
    let mut levels = Vec::new();
    for entry in &mut reader {
        match entry {
            Ok(entry) => {
                let (width, height) = (entry.level.board.width(), entry.level.board.height());
                check(&entry.source.locate(Point::new(width - 1, height / 2)));
                levels.extend((width * height <= MAX_SQUARES).then_some(entry.level));
            }
            Err(error) => check(error.place()),
        }
    }
    (reader.collection().clone(), levels)
}

fn write(format: Format, collection: &Collection, levels: &[Level]) -> Vec<u8> {
    let mut writer = Writer::with_collection(Vec::new(), format, collection.clone());
    levels.iter().for_each(|level| writer.write(level).unwrap());
    writer.finish().unwrap()
}

/// Asserts that `string` and `json` are recognised, and lose nothing but, in `string`, JSON keys.
pub fn keeps_everything(read_first: &(Collection, Vec<Level>)) {
    let (collection, levels) = read_first;
    if !levels.is_empty() {
        let back = |format| read(&write(format, collection, levels), None);
        assert_eq!(&back(Format::Json), read_first);
        let mut plain = read_first.clone();
        for level in &mut plain.1 {
            level.extra = Extra::default();
        }
        assert_eq!(back(Format::String), plain);
    }
}

/// Asserts that each board that `format` can hold comes back from it.
pub fn keeps_boards(levels: &[Level], format: Format) {
    for level in levels {
        let mut writer = Writer::new(Vec::new(), format);
        if writer.write(level).is_ok() {
            let (_, back) = read(&writer.finish().unwrap(), Some(format));
            assert!(back.iter().map(|level| &level.board).eq([&level.board]));
        }
    }
}
