//! Reading and writing a thousand levels in each format.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use pushpack_format::{Cell, Format, Level, Map, Reader, TileBoard, Writer, moves};

const LEVELS: usize = 1000;

/// Coding a Sokoban board compactly is slow by design, so fewer are timed.
const COMPACT_LEVELS: usize = 10;

/// A fixed stream of numbers below `bound`, with no pattern that a processor would learn.
fn numbers(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % bound
    }
}

/// Numbered 10x10 rooms with four boxes, like those that learning agents are trained on.
fn sokoban_levels() -> Vec<Level> {
    const SIDE: usize = 10;
    let mut below = numbers(1);
    let level = |number: usize| {
        let mut cells = vec![Cell::Wall; SIDE * SIDE];
        let pieces = [Cell::Box, Cell::Goal].repeat(4);
        for cell in [Cell::Floor; 50]
            .into_iter()
            .chain(pieces)
            .chain([Cell::Player])
        {
            cells[(1 + below(SIDE - 2)) * SIDE + 1 + below(SIDE - 2)] = cell;
        }
        let mut level = Level::new(Map::new(SIDE, cells).unwrap());
        level.title = Some(number.to_string());
        level
    };
    (0..LEVELS).map(level).collect()
}

fn tile_levels() -> Vec<Level> {
    let mut below = numbers(2);
    let level = |_| {
        let mut tiles = Vec::from_iter(0..16);
        (1..tiles.len()).for_each(|last| tiles.swap(last, below(last + 1)));
        Level::new(TileBoard::new(4, tiles).unwrap())
    };
    (0..LEVELS).map(level).collect()
}

fn write(format: Format, levels: &[Level]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format);
    levels.iter().for_each(|level| writer.write(level).unwrap());
    writer.finish().unwrap()
}

fn formats(criterion: &mut Criterion) {
    for (puzzle, levels) in [("sokoban", sokoban_levels()), ("tiles", tile_levels())] {
        let mut group = criterion.benchmark_group(puzzle);
        let holds = |&&format: &&Format| {
            format.is_read() && Writer::new(Vec::new(), format).write(&levels[0]).is_ok()
        };
        for &format in Format::ALL.iter().filter(holds) {
            let count = if format == Format::Compact {
                COMPACT_LEVELS
            } else {
                LEVELS
            };
            let (levels, text) = (&levels[..count], write(format, &levels[..count]));
            let read = || Reader::new(black_box(text.as_slice())).flatten().count();
            assert_eq!(read(), count);
            group.throughput(Throughput::Elements(count as u64));
            group.bench_function(format!("read/{format}"), |bencher| bencher.iter(read));
            group.bench_function(format!("write/{format}"), |bencher| {
                bencher.iter(|| write(format, black_box(levels)));
            });
        }
    }
}

fn lurd(criterion: &mut Criterion) {
    let mut below = numbers(3);
    let text: String = (0..10_000)
        .map(|_| ["l", "u", "R", "D", "3r", "2(ul)"][below(6)])
        .collect();
    criterion.bench_function("read/lurd", |bencher| {
        bencher.iter(|| moves::parse_lurd(black_box(&text)).unwrap());
    });
}

criterion_group!(benches, formats, lurd);
criterion_main!(benches);
