use proptest::prelude::*;

use super::*;
use crate::random::Random;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::corral::urgent_boxes;
use crate::sokoban::board::distances::Distances;
use crate::sokoban::board::matching::{Lifted, Matching};
use crate::sokoban::generate;
use crate::sokoban::solve::find::context::Context;
use crate::sokoban::solve::find::engine::Search;
use crate::sokoban::solve::find::features::Feature;
use crate::sokoban::solve::find::focus::Focus;
use crate::sokoban::solve::find::guide::{Guide, Role, Tariff};
use crate::sokoban::solve::find::moves::{Generator, Move};
use crate::sokoban::solve::find::patterns::Patterns;
use crate::sokoban::testing::{breadth_first, puzzle, seeded, small_puzzles};
use crate::{Budget, Direction};

/// A goal room with one door, which has to be filled from the far end.
const DEPOT: &str = "\
############
#..  #     #
#..   $ $  #
#..  ##$ # #
##### $  $ #
    #  $ @ #
    #      #
    ########";

/// Every box can be moved and has a goal, but the two in the corridor cannot pass each other.
const STALEMATE: &str = "\
###########
#    ######
# $. $ $..#
# @  ######
###########";

/// Crowded enough that the searches back up, so that their prices matter.
const THICKET: &str = "\
############
#*#       ##
# *$      .#
#**. # $ #$#
#*@#.$.#   #
#*$$ .  .#.#
#*.$$   $  #
## ..*.$ $ #
#    .$    #
############";

/// The outcome without a first try by the plain search, which would end most large fixtures.
fn search(puzzle: &Puzzle, budget: &Budget) -> (Result<Option<Solution>, Limit>, u64) {
    let meter = Meter::new(budget);
    let end = super::search(puzzle, None, &meter).map(|finish| finish.solution(puzzle));
    (end, meter.nodes())
}

/// An open hall of `side` squares with a box beside a goal on every `spacing`th.
fn hall(side: usize, spacing: usize) -> Puzzle {
    let cell = |x: usize, y: usize| match (x % spacing, y % spacing) {
        _ if x == 0 || y == 0 || x == side - 1 || y == side - 1 => '#',
        _ if (x, y) == (1, 1) => '@',
        (2, 2) if x + 2 < side => '$',
        (3, 2) if x + 1 < side => '.',
        _ => ' ',
    };
    let rows: Vec<String> = (0..side)
        .map(|y| (0..side).map(|x| cell(x, y)).collect())
        .collect();
    puzzle(&rows.join("\n"))
}

/// A hall of `side` squares with pillars, and `boxes` boxes and goals that touch nothing.
fn scattered(side: usize, boxes: usize, seed: u64) -> Puzzle {
    let mut random = Random::new([seed, 0, 0, 0]);
    let mut rows = vec![format!("#{}#", " ".repeat(side - 2)).into_bytes(); side];
    (rows[0], rows[side - 1]) = (vec![b'#'; side], vec![b'#'; side]);
    rows[1][1] = b'@';
    for piece in b"$.#".repeat(boxes) {
        let mut places = std::iter::repeat_with(|| [(); 2].map(|()| 3 + random.below(side - 6)));
        let is_clear = |&[x, y]: &[usize; 2]| {
            rows[y - 1..=y + 1]
                .iter()
                .all(|row| row[x - 1..=x + 1] == *b"   ")
        };
        let [x, y] = places.find(is_clear).unwrap();
        rows[y][x] = piece;
    }
    puzzle(&String::from_utf8(rows.join(&b'\n')).unwrap())
}

/// Copies of [`DEPOT`] side by side, over a corridor that no box can come back from.
fn depots(count: usize) -> Puzzle {
    let rooms = DEPOT
        .replace('@', " ")
        .replace("    ########", "########## #");
    let mut rows: Vec<_> = rooms.lines().map(|row| row.repeat(count)).collect();
    rows.push(format!("#@{}#", " ".repeat(12 * count - 3)));
    rows.push("#".repeat(12 * count));
    puzzle(&rows.join("\n"))
}

/// Lets the strategies learn deadlocks for some `work`, then holds every test against each
/// position along `solution`, in both ways.
fn assert_alive_throughout<const N: usize>(puzzle: &Puzzle, solution: &[Direction], work: u64) {
    let maze = Maze::<N>::new(puzzle);
    let mut context = Context::new(&maze);
    for (_, mut strategy) in strategies::all(&maze, 0, 1) {
        let start = context.work;
        while context.work - start < work && strategy.step(&mut context).is_ok() {
            context.work += 1;
        }
    }
    let (mut boxes, mut player) = (maze.starts, maze.player);
    for (index, &direction) in solution.iter().enumerate() {
        player = maze.grid.step(player, direction);
        if !boxes.contains(player) {
            continue;
        }
        let to = maze.grid.step(player, direction);
        assert!(
            maze.can_move(Way::Push, &boxes, player, direction.opposite()),
            "move {index} is not viable"
        );
        boxes = boxes.without(player).with(to);
        assert!(
            maze.can_move(Way::Pull, &boxes, to, direction.opposite()),
            "move {index} cannot be undone"
        );
        let reach = maze.grid.reach(player, maze.floor - boxes);
        assert!(!urgent_boxes(&maze, boxes, reach).is_empty());
        for way in Way::BOTH {
            let deadlocks = &mut context.deadlocks[way as usize];
            let dead = maze.freezes(way, &boxes, to)
                || deadlocks.examine(&Position::new(boxes, &reach), to, &mut 0);
            assert!(!dead, "dead for {way:?} after move {index}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn verdicts_match_breadth_first_search(puzzle in small_puzzles(4)) {
        let solution = breadth_first(&puzzle);
        let budget = Budget::default();
        prop_assert_eq!(search(&puzzle, &budget).0.unwrap().is_some(), solution.is_some());
        if !puzzle.is_solved() {
            let by_greedy = greedy::run(&puzzle, &Meter::new(&budget)).unwrap();
            prop_assert_eq!(matches!(by_greedy, Finish::Solved(_)), solution.is_some());
        }
        if let Some(solution) = solution.filter(|moves| !moves.is_empty()) {
            prop_assert!(!is_dead(&puzzle));
            assert_alive_throughout::<2>(&puzzle, &solution, 500);
        }
    }

    #[test]
    fn each_strategy_alone_reaches_the_right_verdict(puzzle in small_puzzles(3)) {
        prop_assume!(!puzzle.is_solved());
        let (solvable, maze) = (breadth_first(&puzzle).is_some(), Maze::<2>::new(&puzzle));
        for (_, mut strategy) in strategies::all(&maze, 0, 1) {
            let mut context = Context::new(&maze);
            // The descent proves nothing, so it would go on for ever.
            let steps = if solvable { usize::MAX } else { 1000 };
            match (0..steps).find_map(|_| strategy.step(&mut context).err()) {
                Some(Finish::Solved(pushes)) => prop_assert!(Solution::from_pushes(&puzzle, &pushes).is_some()),
                _ => prop_assert!(!solvable),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_table_of_distances_matches_a_search_from_each_target(puzzle in small_puzzles(4)) {
        let maze = Maze::<2>::new(&puzzle);
        for way in Way::BOTH {
            let distances = Distances::new(&maze, way, maze.targets(way));
            for (column, target) in maze.targets(way).iter().enumerate() {
                let first = maze.lanes.stances(Bits::single(target));
                let layers = Vec::from_iter(maze.lanes.layers(way.reversed(), first));
                for (square, side) in maze.floor.iter().flat_map(|it| Direction::ALL.map(|side| (it, side))) {
                    let moves = layers.iter().position(|layer| layer.contains(square, side));
                    let expected = moves.map_or(Distances::UNREACHABLE, |it| it as i16);
                    prop_assert_eq!(distances.at(Distances::stance(square, side), column), expected);
                }
            }
        }
    }
}

#[test]
fn a_repaired_matching_is_exact_and_a_lifted_box_is_never_underpriced() {
    let depot = puzzle(DEPOT);
    let maze = Maze::<2>::new(&depot);
    let distances = Distances::new(&maze, Way::Push, maze.starts);
    let stance = |square| Distances::stance(square, maze.side_of(square, maze.player));
    let stances = |boxes: Bits<2>| boxes.iter().map(stance).collect::<Vec<_>>();
    let (mut matching, mut repaired, mut lifted) =
        (Matching::default(), Matching::default(), Lifted::default());
    assert_eq!(matching.solve(&distances, &stances(maze.starts)), 0);
    for from in maze.starts.iter() {
        matching.lift(&distances, stance(from), &mut lifted);
        for to in (maze.floor - maze.starts.without(from))
            .without(maze.player)
            .iter()
        {
            let moved = stances(maze.starts.without(from).with(to));
            let fresh = Matching::default().solve(&distances, &moved);
            assert_eq!(repaired.solve(&distances, &moved), fresh);
            let price = lifted.cost(&distances, stance(to));
            assert!(price >= fresh);
            assert!(to != from || price == 0);
        }
    }
}

/// A change that moves these numbers changes what the search does, and should say so.
#[test]
fn one_thread_is_deterministic() {
    let outcome = |rows| {
        let (found, nodes) = search(&puzzle(rows), &Budget::default().nodes(1_000_000));
        let solution = found.unwrap().unwrap();
        (nodes, solution.moves(), solution.pushes())
    };
    assert_eq!(
        [DEPOT, THICKET].map(outcome),
        [(6934, 155, 50), (100_356, 224, 44)]
    );
}

#[test]
fn threads_race_to_a_solution() {
    let (found, nodes) = search(&hall(21, 4), &Budget::default().threads(3));
    assert!(found.unwrap().is_some());
    assert!(
        nodes > portfolio::SOLO_WORK,
        "the level is too easy to start threads"
    );
}

#[test]
fn the_work_on_separate_rooms_adds_up() {
    let (_, one) = search(&depots(1), &Budget::default());
    let (found, eight) = search(&depots(8), &Budget::default());
    assert!(found.unwrap().is_some());
    assert!(eight < portfolio::SOLO_WORK + 2 * 8 * one, "{one}, {eight}");
}

#[test]
fn the_descent_alone_solves_a_level_with_many_boxes() {
    let level = hall(30, 4);
    let budget = Budget::default().nodes(1_000_000);
    let end = search_by(&level, Kind::Descent, &Meter::new(&budget));
    assert!(end.unwrap().unwrap().solution(&level).is_some());
}

/// A level of `boxes` niches, in each of which a box is one push from its goal.
fn niches(boxes: usize) -> Maze<2> {
    let (wall, niches) = ("#".repeat(4 * boxes + 1), " $.#".repeat(boxes));
    let aisle = " ".repeat(4 * boxes - 2);
    let mut maze = Maze::new(&puzzle(&format!("{wall}|#{niches}|#@{aisle}#|{wall}")));
    // With nowhere to end, a search runs until it has no move left.
    maze.exits = Bits::EMPTY;
    maze
}

/// The position of [`niches`] in which the boxes with a bit in `pushed` are on their goals.
fn with_pushed(maze: &Maze<2>, pushed: usize) -> Position<2> {
    let squares = maze.starts.iter().zip(maze.goals.iter()).enumerate();
    let boxes = squares.map(|(index, (start, goal))| [start, goal][pushed >> index & 1]);
    let boxes = Bits::from_iter(boxes);
    Position::new(boxes, &(maze.floor - boxes))
}

/// Runs a search of [`niches`] to its end.
fn assert_comes_to_every_position(mut search: Search<2>, mut context: Context<2>) {
    while search.step(&mut context).is_ok() {}
    for pushed in 0..1 << context.maze.starts.len() {
        let position = with_pushed(context.maze, pushed);
        assert!(context.stores[0].find(&position).is_some(), "{pushed:b}");
    }
}

#[test]
fn a_search_with_a_focus_comes_to_every_position() {
    let maze = niches(11);
    let mut guide = Guide::new(Tariff::default());
    guide.rank_by(features::regions(), Role::Cell, 1);
    guide.focus = Focus::LastMove {
        settled: maze.goals,
    };
    assert_comes_to_every_position(Search::new(Way::Push, guide, 0), Context::new(&maze));
}

#[test]
fn a_search_takes_a_known_path_first_and_still_comes_to_every_position() {
    let maze = niches(6);
    let mut context = Context::new(&maze);
    let pushes = maze.starts.iter().zip(maze.goals.iter()).take(3);
    let end = pushes.fold(0, |id, (from, to)| {
        let (from, to, player) = (from as u16, to as u16, with_pushed(&maze, 0).player);
        context.stores[0].child(id, Move { from, to, player })
    });
    let mut guide = Guide::new(Tariff::default());
    guide.rank_by(features::boxes_off(&maze, maze.goals), Role::Cell, 1);
    let mut search = Search::new(Way::Push, guide, 0);
    search.retrace(&context, end);
    assert!((0..=3).all(|_| search.step(&mut context).is_ok()));
    assert_eq!((search.best(), search.stalled()), (end, 0));
    assert_comes_to_every_position(search, context);
}

#[test]
fn confinement_counts_the_halvings_of_the_floor() {
    let confinement = |rows| {
        let maze = Maze::<2>::new(&puzzle(rows));
        let scene = Generator::new().survey(&maze, &Position::roots(&maze, Way::Push)[0]);
        features::confinement(&maze).measure(&maze, &scene, &[], &mut Vec::new())
    };
    assert_eq!(confinement("##########|#@   $  .#|##########"), 16);
    assert_eq!(confinement("##########|#@$     .#|##########"), 48);
}

#[test]
fn running_out_of_moves_proves_that_there_is_no_solution() {
    assert_eq!(search(&puzzle(STALEMATE), &Budget::default()).0, Ok(None));
}

#[test]
fn a_closed_corral_is_dead_without_a_full_search() {
    assert!(is_dead(&puzzle(STALEMATE)));
    assert!(!is_dead(&puzzle(DEPOT)));
}

#[test]
fn every_size_of_board_is_solved() {
    for (side, spacing) in [
        (10, 4),
        (16, 5),
        (22, 7),
        (32, 15),
        (42, 20),
        (54, 30),
        (70, 30),
    ] {
        assert!(
            search(&hall(side, spacing), &Budget::default())
                .0
                .unwrap()
                .is_some(),
            "side {side}"
        );
    }
    let gallery = puzzle(&format!(
        "{wall}|#@${}.#|{wall}",
        " ".repeat(95),
        wall = "#".repeat(100)
    ));
    assert_eq!(
        search(&gallery, &Budget::default())
            .0
            .unwrap()
            .unwrap()
            .pushes(),
        96
    );
}

#[test]
fn a_large_level_goes_to_the_plain_search_for_as_long_as_that_gains() {
    let budget = Budget::default().nodes(300_000);
    let solve = |level| any_solution(&level, &Meter::new(&budget)).unwrap().unwrap();
    assert_eq!(solve(hall(62, 4)).pushes(), 15 * 15);
    assert!(matches!(
        try_greedy(&depots(8), &Meter::new(&budget)),
        Ok(None)
    ));
    assert!(solve(depots(8)).pushes() >= 8 * 6);
}

#[test]
fn boxes_that_travel_far_over_a_wide_floor_take_little_work() {
    for seed in 0..4 {
        let budget = Budget::default().nodes(1_000_000);
        let end = try_greedy(&scattered(60, 120, seed), &Meter::new(&budget));
        assert!(matches!(end, Ok(Some(Finish::Solved(_)))), "seed {seed}");
    }
}

#[test]
fn the_policy_fills_a_dead_end_from_the_back() {
    let level = puzzle("#########|#.. $   #|###   $ #|  #  @  #|  #######");
    let maze = Maze::<2>::new(&level);
    let mut guide = Guide::new(Tariff::new([100, 0, 0]));
    guide.aim_at(&maze, Way::Push, maze.goals, Role::Cell, 0);
    let mut generator = Generator::new();
    let scene = generator.survey(&maze, &Position::roots(&maze, Way::Push)[0]);
    generator.generate(&maze, Way::Push, &scene, maze.starts, &Patterns::new());
    guide.rate(&maze, &scene, [None; 3], &generator.children);
    let priced = generator.children.iter().zip(guide.prices());
    let (likeliest, _) = priced.min_by_key(|(_, price)| price.whole).unwrap();
    assert_eq!(Some(likeliest.to()), maze.goals.first());
}

#[test]
fn limits_end_a_search() {
    for level in [hall(21, 4), hall(200, 4)] {
        assert_eq!(
            search(&level, &Budget::default().nodes(2000)).0,
            Err(Limit::Nodes)
        );
        assert_eq!(
            search(&level, &Budget::default().memory(1000)).0,
            Err(Limit::Memory)
        );
    }
}

#[test]
fn the_moves_on_a_vast_floor_take_little_memory() {
    let level = hall(54, 4);
    let maze = Maze::<64>::new(&level);
    let mut generator = Generator::new();
    let mut list = |movers| {
        let scene = generator.survey(&maze, &Position::roots(&maze, Way::Push)[0]);
        generator.generate(&maze, Way::Push, &scene, movers, &Patterns::new());
        (generator.children.len(), generator.bytes())
    };
    let (alone, _) = list(Bits::single(maze.starts.first().unwrap()));
    assert!(alone > maze.floor.len() / 2, "a lone box has {alone} moves");
    let (_, bytes) = list(maze.starts);
    assert!(bytes < 8 << 20, "{bytes} bytes");
}

#[test]
fn a_planner_on_a_vast_floor_takes_little_memory() {
    let maze = Maze::<64>::new(&hall(62, 4));
    let style = planner::Style {
        exit: planner::Exit::Sink,
        bases: planner::Bases::Endless,
        randomness: planner::Randomness::None,
        greedy: false,
    };
    let bytes = planner::Planner::new(&mut Context::new(&maze), Way::Push, style, 0).bytes();
    assert!(bytes < 1 << 20, "{bytes} bytes");
}

/// Generated levels are tight and deep, so their solutions pass close by many deadlocks.
#[test]
fn no_position_on_the_solution_of_a_generated_level_is_dead() {
    for (side, boxes, count) in [(8, 3, 8), (10, 5, 8), (12, 7, 4), (14, 10, 1)] {
        let options = generate::Options {
            width: side,
            height: side,
            boxes: Some(boxes),
            effort: 1,
            count: Some(count),
            ..generate::Options::default()
        };
        for level in generate::generate(&options, &Budget::default()).unwrap() {
            let level = level.unwrap();
            let moves = Vec::from_iter(level.solution.steps().iter().map(|step| step.direction));
            assert_alive_throughout::<3>(&level.puzzle, &moves, 10_000);
        }
    }
}
