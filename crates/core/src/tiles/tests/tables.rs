use std::sync::Arc;

use super::*;
use crate::Budget;
use crate::meter::Meter;
use crate::tiles::grid::Shape;
use crate::tiles::pattern::{
    Builder, GROUP_SIZES, MAX_CELLS, Pattern, Table, partition, read_tables, write_tables,
};
use crate::tiles::{TableBytes, TableError};

fn read(patterns: &[Pattern], file: &[u8]) -> Result<Vec<Table>, TableError> {
    let file: TableBytes = Arc::new(file.to_vec());
    read_tables(patterns, &file, &Meter::new(&Budget::default())).unwrap()
}

fn small_file() -> (Vec<Pattern>, Vec<u8>) {
    let patterns = partition(
        Shape {
            width: 4,
            height: 4,
        },
        0,
        5,
    );
    let mut file = Vec::new();
    write_tables(&patterns, &mut file, &Meter::new(&Budget::default())).unwrap();
    (patterns, file)
}

#[test]
fn a_table_holds_the_true_distances_of_its_group() {
    const OTHER: u16 = 99;
    let cases: [(_, _, _, &[usize]); 4] = [
        (3, 3, 4, &[0, 1, 2, 5, 8]),
        (2, 4, 0, &[1, 2, 3, 4, 5, 7]),
        (4, 4, 0, &[1, 4, 15]),
        (6, 6, 35, &[29, 34]),
    ];
    for (width, height, blank_home, homes) in cases {
        let shape = Shape { width, height };
        let pattern = Pattern {
            shape,
            blank_home,
            homes: homes.to_vec(),
        };
        let builder = Builder::new(shape, homes.len(), &|_| Ok(())).unwrap();
        let table = builder.build(&pattern, &|_| Ok(())).unwrap();
        let mut goal = vec![OTHER; shape.cells()];
        (0..)
            .zip([&blank_home].into_iter().chain(homes))
            .for_each(|(tile, &home)| goal[home] = tile);
        for (tiles, distance) in distances(width, &goal, |tile| tile != OTHER)
            .into_iter()
            .step_by(23)
        {
            let place = |tile| {
                tiles
                    .iter()
                    .position(|&other| usize::from(other) == tile)
                    .unwrap()
            };
            let places: Vec<usize> = (1..=homes.len()).map(place).collect();
            assert_eq!(table.distance(&places, place(0)), distance, "{tiles:?}");
        }
    }
}

#[test]
fn a_partition_has_each_tile_once() {
    for shape in (2..=6)
        .flat_map(|width| (width..=MAX_CELLS / width).map(move |height| Shape { width, height }))
    {
        for (size, blank_home) in
            GROUP_SIZES.flat_map(|size| [(size, 0), (size, shape.cells() / 2)])
        {
            let patterns = partition(shape, blank_home, size);
            assert!(patterns.iter().all(|pattern| pattern.homes.len() <= size));
            let mut cells: Vec<usize> = patterns
                .into_iter()
                .flat_map(|pattern| pattern.homes)
                .chain([blank_home])
                .collect();
            cells.sort_unstable();
            assert!(cells.into_iter().eq(0..shape.cells()));
        }
    }
}

/// If this fails, files that users have stored would be misread: raise the format's version.
#[test]
fn the_file_format_stays_as_it_is() {
    let (patterns, file) = small_file();
    assert_eq!(
        (file.len(), crc32fast::hash(&file[..file.len() - 4])),
        (327_848, 581_026_093)
    );
    let tables = read(&patterns, &file).unwrap();
    assert!(
        tables
            .iter()
            .all(|table| table.distance(&table.pattern.homes, 0) == 0)
    );
}

#[test]
fn any_cut_or_flipped_bit_is_noticed() {
    let (patterns, file) = small_file();
    let expected = file.len();
    for place in [
        0,
        16,
        17,
        20,
        63,
        64,
        expected / 2,
        expected - 5,
        expected - 1,
    ] {
        let cut = read(&patterns, &file[..place]).err();
        assert_eq!(
            cut,
            Some(TableError::Length {
                found: place,
                expected
            })
        );
        let mut flipped = file.clone();
        flipped[place] ^= 4;
        let cause = match place {
            16 => TableError::Version(5),
            ..64 => TableError::Foreign,
            _ => TableError::Damaged,
        };
        assert_eq!(read(&patterns, &flipped).err(), Some(cause));
    }
}
