mod levels;

use proptest::prelude::*;

use super::coder::{Chance, Coder, Encoder};
use super::*;
use crate::{Cell, Map, TileBoard};

/// Codes and their boards. Links to them exist, so no line may ever change.
const GOLDEN: &str = include_str!("../golden.txt");

const BASE64URL: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

fn golden() -> impl Iterator<Item = (&'static str, Board)> {
    let lines = GOLDEN.lines().filter(|line| !line.starts_with(';'));
    lines.map(|line| {
        let (code, board) = line.split_once(' ').unwrap();
        match code.as_bytes()[0] {
            SOKOBAN => (code, Board::Sokoban(board.parse().unwrap())),
            _ => (code, Board::Tiles(board.parse().unwrap())),
        }
    })
}

fn golden_codes() -> impl Iterator<Item = &'static str> {
    let levels = levels::golden().map(|(code, _)| code);
    golden().map(|(code, _)| code).chain(levels)
}

#[track_caller]
fn assert_round_trip(board: impl Into<Board>) {
    let board = board.into();
    let code = encode(&board);
    assert!(
        code.ends_with(|c: char| c.is_ascii_alphanumeric()),
        "{code}"
    );
    assert!(resembles(&code), "{code}");
    assert_eq!(decode_level(&code), Ok(Level::new(board)));
}

#[test]
fn golden_codes_are_frozen() {
    for (code, board) in golden() {
        assert_eq!(encode(&board), code);
        assert_eq!(decode_level(code), Ok(Level::new(board)));
    }
}

#[test]
fn the_weights_are_frozen() {
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let boards = include_bytes!("../sokoban/weights.bin");
    let solutions = include_bytes!("../solution/weights.bin");
    assert_eq!(crc.checksum(boards), 0x0c424681);
    assert_eq!(crc.checksum(solutions), 0xf8adab6d);
}

#[test]
fn one_wrong_character_or_a_cut_is_refused() {
    for code in golden_codes().filter(|code| code.len() < 60) {
        for at in 0..code.len() {
            assert_eq!(decode_level(&code[..at]), Err(DecodeError::Damaged));
            for wrong in BASE64URL.chars().filter(|&c| !code[at..].starts_with(c)) {
                let typo = format!("{}{wrong}{}", &code[..at], &code[at + 1..]);
                assert_eq!(decode_level(&typo), Err(DecodeError::Damaged), "{typo}");
            }
        }
    }
}

#[test]
fn a_change_of_length_is_refused_even_if_the_check_fits() {
    for code in golden_codes().filter(|code| code.len() < 20) {
        let (letter, body) = envelope::split(code).unwrap();
        let message = envelope::open(letter, body).unwrap();
        for length in (2..message.len() + 3).filter(|&length| length != message.len()) {
            let mut changed = message.clone();
            changed.resize(length, 0);
            assert_eq!(
                decode_level(&envelope::seal(letter, changed)),
                Err(DecodeError::Damaged)
            );
        }
    }
}

#[test]
fn a_later_version_is_told_from_damage() {
    let code = envelope::seal(b'y', vec![0, 0, 0, 0, 0, 1]);
    assert!(resembles(&code));
    assert_eq!(decode_level(&code), Err(DecodeError::UnknownVersion('y')));
}

#[test]
fn damaged_codes_resemble_codes_and_words_do_not() {
    let (code, _) = golden().find(|(code, _)| code.len() > 20).unwrap();
    assert!(resembles(&code[..code.len() - 3]));
    assert!(resembles(&format!("w{}", &code[1..])));
    for word in [
        "",
        "z",
        "zigzag",
        "quest_2",
        "quickStart",
        "myOwnLevels",
        "zONE.sok",
        "zéRO",
    ] {
        assert!(!resembles(word), "{word}");
    }
}

#[test]
fn the_largest_boards_survive() {
    let side = Map::MAX_SIDE;
    let stripes = (0..side * side).map(|at| Cell::ALL[1 + at % 3]);
    assert_round_trip(Map::new(side, stripes.collect()).unwrap());
    assert_round_trip(Map::new(1, vec![Cell::Wall; side]).unwrap());
    assert_round_trip(TileBoard::new(128, (0..128 * 128).rev().collect()).unwrap());
}

/// Mostly walls and floor, and half the time within a wall, so that both methods get their turn.
fn maps() -> impl Strategy<Value = Map> {
    let cell = prop_oneof![
        4 => Just(Cell::Floor),
        1 => Just(Cell::Wall),
        1 => prop::sample::select(&Cell::ALL[..]),
    ];
    let cells = prop::collection::vec(cell, 49);
    (1..=7_usize, 1..=7_usize, any::<bool>(), cells).prop_filter_map(
        "empty",
        |(width, height, walled, mut cells)| {
            cells.truncate(width * height);
            for (at, cell) in cells.iter_mut().enumerate() {
                if walled
                    && ([0, width - 1].contains(&(at % width))
                        || [0, height - 1].contains(&(at / width)))
                {
                    *cell = Cell::Wall;
                }
            }
            Map::new(width, cells).ok()
        },
    )
}

fn tile_boards() -> impl Strategy<Value = TileBoard> {
    (2..8_u16, 2..8_u16).prop_flat_map(|(width, height)| {
        let count = width * height;
        let tiles = prop_oneof![
            Just(Vec::from_iter(0..count)).prop_shuffle(),
            prop::collection::vec(0..count, usize::from(count)),
            prop::collection::vec(any::<u16>(), usize::from(count)),
        ];
        tiles.prop_map(move |tiles| TileBoard::new(width.into(), tiles).unwrap())
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_map_survives(map in maps()) {
        assert_round_trip(map);
    }

    #[test]
    fn any_tile_board_survives(board in tile_boards()) {
        assert_round_trip(board);
    }

    #[test]
    fn noise_with_a_right_check_is_refused_or_is_a_level(
        letter in prop::sample::select(&LETTERS[..]),
        mut message in prop::collection::vec(any::<u8>(), 2..24),
    ) {
        message[0] = 0;
        message[1] &= 0x0f;
        match decode_level(&envelope::seal(letter, message)) {
            Ok(level) => assert_eq!(decode_level(&encode_level(&level).unwrap()), Ok(level)),
            Err(error) => prop_assert_eq!(error, DecodeError::Damaged),
        }
    }

    #[test]
    fn the_coder_reads_what_it_wrote(
        steps in prop::collection::vec((any::<bool>(), 1..1_u32 << 24, 1..=1_usize << 24), 0..200),
    ) {
        let mut encoder = Encoder::new();
        for &(bit, ones, limit) in &steps {
            encoder.bit(bit, Chance::new(ones, 1 << 24));
            encoder.below(ones as usize % limit, limit);
        }
        let message = encoder.finish();
        let mut decoder = Decoder::new(&message);
        for &(bit, ones, limit) in &steps {
            prop_assert_eq!(decoder.bit(false, Chance::new(ones, 1 << 24)), bit);
            prop_assert_eq!(decoder.below(0, limit), ones as usize % limit);
        }
        prop_assert!(decoder.ends_here());
    }
}
