use std::num::NonZero;

use pushpack_format::Reader;

use super::*;
use crate::play::STARTER_LEVELS;
use crate::random::Random;
use crate::sokoban::analysis::Hazards;
use crate::tiles::{self, Goal};

const RIGHT: i64 = 3;

fn puzzles(text: &str) -> Vec<Puzzle> {
    let puzzle =
        |level: pushpack_format::Level| Puzzle::new(&level.board, &Goal::of(&level)).unwrap();
    Reader::from_text(text)
        .map(|entry| puzzle(entry.unwrap().level))
        .collect()
}

/// Boards that are seeded with their numbers.
fn dealt(count: usize, source: Source, options: &Options) -> Environment {
    let mut boards = Environment::new(count, source, options).unwrap();
    let seeds = Vec::from_iter((0..count).map(|board| (board, Some(board as u64), None)));
    boards.reset(&seeds).unwrap();
    boards.deal(&Budget::default()).unwrap();
    boards
}

fn ending(autoreset: Autoreset, max_steps: u32) -> Options {
    Options {
        autoreset,
        max_steps: NonZero::new(max_steps),
        ..Options::default()
    }
}

fn astray(puzzle: &Puzzle) -> f64 {
    match puzzle {
        Puzzle::Sokoban(puzzle) => puzzle.boxes_off_goal() as f64,
        Puzzle::Tiles(puzzle) => puzzle.misplaced() as f64,
    }
}

#[test]
fn steps_agree_with_the_rules() {
    let crowded = "6#|#.*$-#|#$+*-#|#-$.-#|#--*-#|6#\n\n*5#|-#@$.#|-5#";
    let spiral = tiles::Puzzle::solved(3, 2, &Goal::Spiral).unwrap();
    for source in [
        Source::List(puzzles(STARTER_LEVELS)),
        Source::List(puzzles(crowded)),
        Source::Shuffler(spiral, Some(3)),
    ] {
        let mut boards = dealt(8, source, &ending(Autoreset::SameStep, 40));
        let mut random = Random::new([0; 4]);
        for _ in 0..400 {
            let mut wanted = Vec::from_iter(boards.positions().unwrap());
            let actions = [(); 8].map(|()| random.below(4) as i64);
            let steps = boards.step(&actions).unwrap();
            for (index, (puzzle, board)) in
                wanted.iter_mut().zip(boards.boards().unwrap()).enumerate()
            {
                let before = astray(puzzle);
                puzzle.step(ACTIONS[actions[index] as usize]);
                let reward = Rewards::default().of(before - astray(puzzle), puzzle.is_solved());
                assert_eq!(
                    (steps.rewards[index], steps.won[index]),
                    (reward, puzzle.is_solved())
                );
                assert_eq!(
                    board.mask(),
                    ACTIONS.map(|way| puzzle.clone().step(way).is_some())
                );
                if let Puzzle::Sokoban(puzzle) = puzzle {
                    assert_eq!(board.is_lost(), Hazards::new(puzzle).is_lost(puzzle));
                }
            }
            assert!(boards.positions().unwrap().eq(wanted));
            boards.deal(&Budget::default()).unwrap();
        }
    }
}

#[test]
fn a_win_pays_once_in_every_mode() {
    for (autoreset, second) in [
        (Autoreset::NextStep, (0.0, false)),
        (Autoreset::SameStep, (10.9, true)),
        (Autoreset::Disabled, (0.0, true)),
    ] {
        let mut boards = dealt(
            1,
            Source::List(puzzles("5#|#@$.#|5#")),
            &ending(autoreset, 9),
        );
        let mut step = || {
            let steps = boards.step(&[RIGHT]).unwrap();
            boards.deal(&Budget::default()).unwrap();
            (steps.rewards[0], steps.won[0])
        };
        assert_eq!([step(), step()], [(10.9, true), second], "{autoreset:?}");
    }
}

#[test]
fn restored_boards_go_on_as_the_saved_ones_did() {
    let mut order = crate::sokoban::generate::Options::default();
    (order.effort, order.boxes) = (1, Some(1));
    let fifteen = tiles::Puzzle::solved(4, 4, &Goal::BlankFirst).unwrap();
    for source in [
        Source::List(puzzles(STARTER_LEVELS)),
        Source::Generator(order),
        Source::Shuffler(fifteen, None),
    ] {
        let mut boards = dealt(3, source, &ending(Autoreset::NextStep, 3));
        let future = |boards: &mut Environment| {
            Vec::from_iter((0..7).map(|turn| {
                let steps = boards.step(&[turn % 4; 3]).unwrap();
                boards.deal(&Budget::default().threads(2)).unwrap();
                (steps, boards.squares().unwrap().to_vec())
            }))
        };
        future(&mut boards);
        let saved = boards.save().unwrap();
        let first = future(&mut boards);
        boards.restore(&saved).unwrap();
        assert_eq!(future(&mut boards), first);

        let mut other = dealt(3, Source::List(puzzles("1 2/0 3")), &Options::default());
        assert_eq!(other.restore(&saved), Err(Error::Foreign));
    }
}

#[test]
fn levels_that_one_observation_cannot_show_are_refused() {
    for text in [
        "1 2/0 3\n\n1 2 3/4 0 5",
        "1 2/0 3\n\n1 2/0 3\nGoal: 0 1/2 3",
        "5#|#@$.#|5#\n\n1 2/0 3",
    ] {
        let made = Environment::new(1, Source::List(puzzles(text)), &Options::default());
        assert_eq!(made.unwrap_err(), Error::Unlike(1), "{text}");
    }
}
