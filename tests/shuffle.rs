//! Tests of `shuffle`.

use std::collections::HashSet;

use insta::assert_snapshot;
use pushpack_core::tiles::{Goal, Puzzle};
use pushpack_format::{Board, Reader};

use crate::support::run;

#[test]
fn help() {
    assert_snapshot!(run(&["shuffle", "--help"], "").ok());
}

#[test]
fn a_seed_fixes_the_boards() {
    assert_snapshot!(run(&["shuffle", "4x3", "--count", "3", "--seed", "1"], "").ok());
}

#[test]
fn without_a_seed_boards_differ() {
    assert_ne!(
        run(&["shuffle", "6"], "").ok(),
        run(&["shuffle", "6"], "").ok()
    );
}

#[test]
fn boards_can_reach_their_goal_in_every_format() {
    for format in ["short", "string", "compact", "json"] {
        let args = [
            "shuffle", "3x3", "--count", "20", "--seed", "2", "--goal", "spiral", "--to", format,
        ];
        let text = run(&args, "").ok();
        let is_fair = |board| match board {
            Board::Tiles(board) => {
                Puzzle::new(&board, &Goal::Spiral).is_ok_and(|p| p.is_solvable() && !p.is_solved())
            }
            Board::Sokoban(_) => false,
        };
        let fair = Reader::from_text(&text).map(|entry| is_fair(entry.unwrap().level.board));
        assert!(fair.eq([true; 20]), "{text}");
    }
}

#[test]
fn moves_is_the_length_of_the_shortest_solution() {
    let boards = run(&["shuffle", "4x3", "--moves", "17", "--count", "4"], "").ok();
    let answers = run(&["solve", "--optimal", "moves", "--json"], boards).records();
    assert!(
        answers
            .iter()
            .map(|answer| answer["moves"].as_u64())
            .eq([Some(17); 4])
    );
}

#[test]
fn messages() {
    let cases: [&[&str]; 4] = [
        &["129x4"],
        &["big"],
        &["3x3", "--to", "url"],
        &["3x3", "--moves", "32"],
    ];
    let transcripts = cases.map(|args| run(&[&["shuffle"], args].concat(), "").transcript());
    assert_snapshot!(transcripts.join("\n"));
}

#[test]
fn unique_boards_are_the_seeds_own_until_none_is_left() {
    let shuffle = |more: &[&str]| {
        run(
            &[&["shuffle", "2x2", "--seed", "1", "--count", "200"], more].concat(),
            "",
        )
    };
    let (all, mut seen) = (shuffle(&[]).ok(), HashSet::new());
    let firsts = Vec::from_iter(all.lines().filter(|&board| seen.insert(board)));
    let unique = shuffle(&["--unique"]);
    assert_eq!((unique.status, firsts.len()), (3, 11));
    assert!(unique.out.lines().eq(firsts.iter().copied()));

    let others = shuffle(&[&["--exclude"], &firsts[1..]].concat()).ok();
    assert!(others.lines().eq([firsts[0]; 200]));
}
