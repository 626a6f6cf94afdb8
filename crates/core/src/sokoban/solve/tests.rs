//! The entry points against a plain exhaustive search.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use proptest::prelude::*;

use super::*;
use crate::sokoban::testing::{puzzle, seeded, small_puzzles};
use crate::{Cancel, Direction};

const METRICS: [Metric; 2] = [Metric::Moves, Metric::Pushes];

/// Too large for a bitboard of any size.
const VAST: usize = 70;

const DEPOT: &str = "\
    ###########|\
    #    #    #|\
    # $$ # .. #|\
    #      .. #|\
    # $$ #    #|\
    # @ $   . #|\
    ###########";

/// The least cost of a solution with a push: Dijkstra's algorithm on single steps, unpruned.
fn exhaust(puzzle: &Puzzle, metric: Metric) -> Option<(usize, usize)> {
    let mut positions = vec![(puzzle.clone(), false)];
    let mut queue = BinaryHeap::from([Reverse(((0, 0), 0))]);
    let mut settled = HashSet::new();
    while let Some(Reverse(((first, second), index))) = queue.pop() {
        let (position, has_pushed) = positions[index].clone();
        if position.is_solved() && has_pushed {
            return Some((first, second));
        }
        if !settled.insert((position.cells.clone(), has_pushed)) {
            continue;
        }
        for direction in Direction::ALL {
            let mut next = position.clone();
            let Some(step) = next.step(direction) else {
                continue;
            };
            let cost = match metric {
                Metric::Moves => (first + 1, second + usize::from(step.push)),
                _ => (first + usize::from(step.push), second + 1),
            };
            queue.push(Reverse((cost, positions.len())));
            positions.push((next, has_pushed || step.push));
        }
    }
    None
}

fn circular(optimal: Option<Metric>) -> Options {
    Options {
        optimal,
        circular: true,
    }
}

/// The cost of a proved optimum, or `None` for a proof that there is no solution.
fn proved(outcome: &Outcome<Solution>, metric: Metric) -> Option<(usize, usize)> {
    assert!(
        matches!(
            outcome,
            Outcome::Solved { optimal: true, .. } | Outcome::Unsolvable
        ),
        "{outcome:?}"
    );
    outcome.solution().map(|solution| solution.cost(metric))
}

fn rewritten(original: &Puzzle, rewrite: impl FnOnce(String) -> String) -> Puzzle {
    puzzle(&rewrite(original.to_map().to_string()))
}

/// The same walls with a box on every goal, unless the player stands on one.
fn closed(original: &Puzzle) -> Option<Puzzle> {
    let is_free = original.goals().all(|goal| goal != original.player());
    is_free.then(|| rewritten(original, |rows| rows.replace('$', " ").replace('.', "*")))
}

/// A hall with one box, and its goal in the far corner.
fn hall(side: usize) -> Puzzle {
    let row = |inner: &str| format!("#{inner:side$}#|");
    let wall = "#".repeat(side + 2);
    let goal = format!("{:>side$}", ".");
    puzzle(&format!(
        "{wall}|{}{}{}{}{wall}",
        row("@"),
        row(" $"),
        row("").repeat(side - 3),
        row(&goal)
    ))
}

/// A solution that wanders: random moves that keep the level solvable, and then a way home.
fn wandering(puzzle: &Puzzle, wishes: &[usize]) -> Option<Solution> {
    let finish = |position: &Puzzle| {
        solve(position, &Options::default(), &Budget::default())
            .solution()
            .cloned()
    };
    let (mut position, mut rest) = (puzzle.clone(), finish(puzzle)?);
    let mut moves = Vec::new();
    for direction in wishes.iter().map(|&wish| Direction::ALL[wish]) {
        let mut next = position.clone();
        if let Some(onward) = next.step(direction).and_then(|_| finish(&next)) {
            moves.push(direction);
            (position, rest) = (next, onward);
        }
    }
    moves.extend(rest.steps().iter().map(|step| step.direction));
    Solution::new(puzzle, moves).ok()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn optima_match_exhaustive_search(puzzle in small_puzzles(3)) {
        for metric in METRICS {
            let best = exhaust(&puzzle, metric);
            prop_assert_eq!(proved(&solve(&puzzle, &circular(Some(metric)), &Budget::default()), metric), best);
            let plain = exact::search_without_bitboards(&puzzle, metric, &Meter::new(&Budget::default()));
            prop_assert_eq!(proved(&plain, metric), best);
        }
    }

    #[test]
    fn circular_solutions_match_exhaustive_search(open in small_puzzles(2)) {
        let Some(puzzle) = closed(&open) else { return Ok(()) };
        let budget = Budget::default();
        for metric in METRICS {
            prop_assert_eq!(proved(&solve(&puzzle, &circular(Some(metric)), &budget), metric), exhaust(&puzzle, metric));
        }
        let any = find(&puzzle, &Meter::new(&budget)).unwrap();
        prop_assert_eq!(any.is_some(), exhaust(&puzzle, Metric::Moves).is_some());
        if let Some(any) = any {
            let budget = budget.nodes(2_000);
            prop_assert!(shorten(&puzzle, any, Metric::Moves, &Meter::new(&budget)).pushes() > 0);
        }
    }

    /// Five boxes take the general matching, and are too many to exhaust.
    #[test]
    fn matching_bounds_change_no_optimum(puzzle in small_puzzles(6)) {
        let budget = Budget::default();
        for metric in METRICS {
            let plain = exact::search_without_bitboards(&puzzle, metric, &Meter::new(&budget));
            let packed = exact::search(&puzzle, metric, None, &Meter::new(&budget));
            prop_assert_eq!(proved(&packed, metric), proved(&plain, metric));
        }
    }

    #[test]
    fn sweeps_never_lengthen_and_optimize_ends_at_the_optimum(
        puzzle in small_puzzles(3),
        wishes in prop::collection::vec(0..4usize, 24),
        nodes in 0..3_000u64,
    ) {
        let Some(rough) = wandering(&puzzle, &wishes).filter(|rough| rough.pushes() > 0) else { return Ok(()) };
        for metric in METRICS {
            let swept = shorten(&puzzle, rough.clone(), metric, &Meter::new(&Budget::default().nodes(nodes)));
            prop_assert!(swept.cost(metric) <= rough.cost(metric));
            let optimized = optimize(&puzzle, &rough, metric, &Budget::default());
            prop_assert_eq!(proved(&optimized, metric), exhaust(&puzzle, metric));
        }
    }
}

#[test]
fn a_level_that_starts_solved_needs_no_move_unless_circular() {
    let puzzle = puzzle("#######|#     #|# @*  #|#     #|#######");
    let length = |options| {
        solve(&puzzle, &options, &Budget::default())
            .solution()
            .map(Solution::moves)
    };
    assert_eq!(length(Options::default()), Some(0));
    assert_eq!(length(circular(None)), Some(6));
}

#[test]
fn a_stopped_proof_has_a_bound_and_a_solution_around_the_optimum() {
    let puzzle = puzzle(DEPOT);
    for metric in METRICS {
        let options = circular(Some(metric));
        let (optimum, _) = proved(&solve(&puzzle, &options, &Budget::default()), metric).unwrap();
        let Outcome::Stopped {
            limit,
            best,
            lower_bound,
        } = solve(&puzzle, &options, &Budget::default().memory(200 << 10))
        else {
            panic!("the proof needs more memory");
        };
        assert_eq!(limit, Limit::Memory);
        assert!((1..=optimum).contains(&lower_bound.unwrap()));
        assert!(best.is_none_or(|best| best.cost(metric).0 >= optimum));
    }
}

#[test]
fn a_vast_board_is_solved_optimally() {
    let outcome = solve(
        &hall(VAST),
        &circular(Some(Metric::Pushes)),
        &Budget::default(),
    );
    let pushes = 2 * (VAST - 2);
    assert_eq!(proved(&outcome, Metric::Pushes), Some((pushes, pushes + 3)));
}

#[test]
fn sweeps_straighten_a_staircase() {
    let puzzle = hall(VAST);
    let letters = format!("d{}RurD", "RurDld".repeat(VAST - 3));
    let rough = Solution::new(
        &puzzle,
        pushpack_format::moves::parse_lurd(&letters).unwrap(),
    )
    .unwrap();
    for threads in [1, 2] {
        let budget = Budget::default().nodes(400_000).threads(threads);
        let short = shorten(&puzzle, rough.clone(), Metric::Moves, &Meter::new(&budget));
        assert!(short.moves() < rough.moves() / 2, "{short}");
    }
}

#[test]
fn a_node_budget_gives_the_same_solution_every_time() {
    let puzzle = puzzle(DEPOT);
    let run = || {
        let found = solve(
            &puzzle,
            &Options::default(),
            &Budget::default().nodes(5_000_000),
        );
        optimize(
            &puzzle,
            found.solution().unwrap(),
            Metric::Moves,
            &Budget::default().nodes(20_000),
        )
    };
    assert_eq!(run(), run());
}

#[test]
fn an_optimizer_without_means_gives_back_what_it_got() {
    let puzzle = puzzle(DEPOT);
    let rough = find(&puzzle, &Meter::new(&Budget::default()))
        .unwrap()
        .unwrap();
    let cancel = Cancel::default();
    cancel.cancel();
    for budget in [
        Budget::default().cancelled_by(&cancel),
        Budget::default().memory(0),
    ] {
        assert_eq!(
            optimize(&puzzle, &rough, Metric::Moves, &budget).solution(),
            Some(&rough)
        );
    }
}
