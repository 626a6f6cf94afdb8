use pushpack_format::Direction::{Down, Left, Right, Up};
use pushpack_format::Point;

use super::*;
use crate::Verdict;
use crate::tiles::{Fault, Slide, Solution};

#[test]
fn every_fault_is_listed_with_its_place() {
    let faults = |tiles: &[u16], goal| Puzzle::new(&board(3, tiles), &goal).unwrap_err().to_vec();
    assert_eq!(
        faults(&[1, 1, 9, 0, 0, 5], Goal::BlankLast),
        [
            Fault::Repeated {
                tile: 1,
                point: Point::new(1, 0)
            },
            Fault::TooHigh {
                tile: 9,
                highest: 5,
                point: Point::new(2, 0)
            },
            Fault::ExtraBlank(Point::new(1, 1)),
            Fault::Missing(2),
            Fault::Missing(3),
            Fault::Missing(4),
        ]
    );
    assert!(faults(&[1, 2, 3, 4, 5, 6], Goal::Spiral).contains(&Fault::NoBlank));
    let fine = [1, 2, 3, 4, 5, 0];
    assert_eq!(
        faults(&fine, Goal::Board(board(2, &fine))),
        [Fault::GoalSize {
            width: 2,
            height: 3
        }]
    );
    assert_eq!(
        faults(&fine, Goal::Board(board(3, &[0; 6]))),
        [Fault::GoalNumbers]
    );
    for (width, height) in [(1, 4), (4, 129), (usize::MAX, usize::MAX)] {
        assert_eq!(
            *Puzzle::solved(width, height, &Goal::BlankLast).unwrap_err(),
            [Fault::Size]
        );
    }
}

#[test]
fn a_direction_names_the_way_that_the_tile_goes() {
    let mut game = Game::new(Puzzle::solved(3, 2, &Goal::BlankLast).unwrap());
    assert_eq!(
        [
            game.slide(Up),
            game.slide(Left),
            game.slide(1),
            game.slide(0)
        ],
        [None; 4]
    );
    assert_eq!(
        game.slide(Down),
        Some(Slide {
            tile: 3,
            direction: Down
        })
    );
    assert_eq!(
        game.slide(2),
        Some(Slide {
            tile: 2,
            direction: Right
        })
    );
    assert_eq!(game.position().tiles(), [1, 0, 2, 4, 5, 3]);
    assert_eq!(game.position().tile_at(Point::new(2, 1)), Some(3));
    assert_eq!(game.position().tile_at(Point::new(3, 0)), None);
}

#[test]
fn undo_and_redo_retrace_the_game() {
    let mut game = wandered(Puzzle::solved(4, 3, &Goal::Spiral).unwrap(), 30, 0);
    let (end, history) = (game.position().clone(), game.history().to_vec());
    while game.undo().is_some() {}
    assert!(game.is_won() && game.undo().is_none());
    assert_eq!(Vec::from_iter(std::iter::from_fn(|| game.redo())), history);
    assert_eq!(*game.position(), end);
    while game.undo().is_some() {}
    game.slide(history[0].tile);
    assert_eq!(game.redo(), None);
}

#[test]
fn a_solution_must_be_legal_and_win() {
    let puzzle = Puzzle::new(&board(3, &[1, 2, 3, 0, 4, 5]), &Goal::BlankLast).unwrap();
    assert_eq!(Solution::new(&puzzle, [4]), Err(Verdict::Unfinished));
    assert_eq!(
        Solution::new(&puzzle, [4, 3]),
        Err(Verdict::Illegal { index: 1 })
    );
    assert_eq!(
        Solution::new(&puzzle, [Left, Left]).unwrap().to_string(),
        "[4,5]"
    );
}

#[test]
fn shuffles_are_even_over_the_unsolved_boards() {
    let mut counts = FxHashMap::default();
    for puzzle in random(2, 2, &Goal::Spiral).take(11_000) {
        *counts.entry(puzzle.tiles().to_vec()).or_insert(0) += 1;
    }
    let reachable = distances(2, &[1, 2, 0, 3], |_| true);
    assert_eq!(counts.len(), 11);
    assert!(
        counts
            .iter()
            .all(|(tiles, count)| reachable[tiles] > 0 && (900..1100).contains(count))
    );
}

#[test]
fn a_seed_keeps_its_board_for_good() {
    let first = random(4, 4, &Goal::BlankLast).next().unwrap();
    assert_eq!(
        first.tiles(),
        [6, 4, 7, 8, 13, 10, 5, 14, 12, 15, 1, 3, 2, 11, 9, 0]
    );
}
