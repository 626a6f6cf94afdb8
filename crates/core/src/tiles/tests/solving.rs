use rand::seq::SliceRandom;

use super::*;
use crate::tiles::{Options, Solution, Solver, construct};
use crate::{Budget, Cancel, Limit, Outcome};

const OPTIMAL: Options = Options { optimal: true };
const SHORT: Options = Options { optimal: false };

/// The length found, and whether it was proved shortest.
#[track_caller]
fn length(outcome: Outcome<Solution>) -> (usize, bool) {
    match outcome {
        Outcome::Solved { solution, optimal } => (solution.moves(), optimal),
        other => panic!("{other:?}"),
    }
}

fn within(nodes: u64, puzzle: &Puzzle) -> Outcome<Solution> {
    Solver::new().solve(puzzle, &SHORT, &Budget::default().nodes(nodes))
}

#[test]
fn small_boards_agree_with_breadth_first_search() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let solver = Solver::new();
    for (width, height) in [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)] {
        for goal in goals(width, height)
            .iter()
            .skip(if width == height { 2 } else { 0 })
        {
            let mut tiles = Puzzle::solved(width, height, goal)
                .unwrap()
                .tiles()
                .to_vec();
            let distances = distances(width, &tiles, |_| true);
            for options in [OPTIMAL, SHORT].iter().cycle().take(80) {
                tiles.shuffle(&mut random);
                let puzzle = Puzzle::new(&board(width, &tiles), goal).unwrap();
                let outcome = solver.solve(&puzzle, options, &Budget::default());
                match distances.get(&tiles) {
                    Some(&distance) => assert_eq!(length(outcome), (distance, true), "{puzzle:?}"),
                    None => assert_eq!(outcome, Outcome::Unsolvable),
                }
            }
        }
    }
}

#[test]
fn the_constructive_solver_finishes_every_shape() {
    let small = (2..8).flat_map(|width| (2..8).map(move |height| (width, height, 8)));
    for (width, height, count) in small.chain([(128, 2, 1), (3, 128, 1), (40, 41, 1)]) {
        for goal in goals(width, height) {
            for puzzle in random(width, height, &goal).take(count) {
                let slides = construct::solve(&puzzle.grid())
                    .into_iter()
                    .map(Direction::opposite);
                assert!(Solution::new(&puzzle, slides).is_ok(), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn any_budget_gives_an_answer() {
    for (width, height) in [(4, 4), (2, 17), (21, 3), (7, 6), (19, 20)] {
        for (goal, nodes) in goals(width, height).iter().zip([0, 500, 20_000, 150_000]) {
            let puzzle = random(width, height, goal).next().unwrap();
            assert!(length(within(nodes, &puzzle)).0 >= puzzle.grid().manhattan());
        }
    }
}

#[test]
fn more_nodes_give_shorter_answers_and_the_same_each_time() {
    let puzzle = random(8, 8, &Goal::BlankLast).next().unwrap();
    let [none, few, many] = [0, 150_000, 1_000_000].map(|nodes| length(within(nodes, &puzzle)).0);
    assert!(few * 3 < none * 2 && many < few, "{none} {few} {many}");
    assert!(many * 5 < puzzle.grid().manhattan() * 8);
    assert_eq!(within(100_000, &puzzle), within(100_000, &puzzle));
}

#[test]
fn a_few_moves_on_a_huge_board_are_proved() {
    let game = wandered(Puzzle::solved(128, 100, &Goal::Spiral).unwrap(), 25, 3);
    for options in [OPTIMAL, SHORT] {
        let (moves, proved) =
            length(Solver::new().solve(game.position(), &options, &Budget::default()));
        assert!(proved && moves <= 25);
    }
}

#[test]
fn threads_and_scarce_memory_find_the_same_optimum() {
    let budgets = [
        Budget::default(),
        Budget::default().threads(3),
        Budget::default().memory(0),
    ];
    for (width, height, moves) in [(4, 4, 44), (3, 5, 44), (5, 5, 38)] {
        for (seed, goal) in (0..).zip(goals(width, height)) {
            let game = wandered(Puzzle::solved(width, height, &goal).unwrap(), moves, seed);
            let found = budgets
                .each_ref()
                .map(|budget| length(Solver::new().solve(game.position(), &OPTIMAL, budget)));
            assert_eq!(found, [(found[0].0, true); 3]);
        }
    }
}

#[test]
fn a_stopped_proof_brackets_the_optimum() {
    let puzzle = random(6, 6, &Goal::BlankLast).next().unwrap();
    let cancel = Cancel::default();
    cancel.cancel();
    let budgets = [
        (Budget::default().nodes(50_000), Limit::Nodes),
        (Budget::default().cancelled_by(&cancel), Limit::Cancelled),
    ];
    for (budget, expected) in budgets {
        let Outcome::Stopped {
            limit,
            best,
            lower_bound,
        } = Solver::new().solve(&puzzle, &OPTIMAL, &budget)
        else {
            panic!("6x6 is too hard to prove");
        };
        assert_eq!(limit, expected);
        assert!((puzzle.grid().manhattan()..best.unwrap().moves()).contains(&lower_bound.unwrap()));
    }
}

#[test]
fn optimize_shortens_and_never_lengthens() {
    let game = wandered(Puzzle::solved(7, 7, &Goal::BlankLast).unwrap(), 2000, 0);
    let puzzle = game.position();
    let given = Solution::new(puzzle, game.history().iter().rev().map(|slide| slide.tile)).unwrap();
    let optimize = |solution: &Solution, nodes| {
        let outcome = Solver::new().optimize(puzzle, solution, &Budget::default().nodes(nodes));
        outcome.solution().unwrap().clone()
    };
    let good = optimize(&given, 300_000);
    assert!(good.moves() < 2 * puzzle.grid().manhattan());
    assert_eq!(optimize(&good, 0), good);
    assert!(optimize(&good, 50_000).moves() <= good.moves());
}

#[test]
fn polishing_shortens_a_solution_that_is_too_large_to_redo() {
    let puzzle = random(50, 50, &Goal::BlankLast).next().unwrap();
    let (grid, budget) = (puzzle.grid(), Budget::default().nodes(200_000));
    let rough = construct::solve(&grid);
    let path =
        crate::tiles::shorten::polished(&grid, rough.clone(), &crate::meter::Meter::new(&budget));
    assert!(
        Solution::new(&puzzle, path.into_iter().map(Direction::opposite))
            .unwrap()
            .moves()
            < rough.len()
    );
}
