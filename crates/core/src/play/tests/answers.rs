use pushpack_format::{Collection, Reader, Transform};

use super::{ROOM, STARTS_SOLVED, level, puzzle};
use crate::Direction::{Left, Right};
use crate::play::*;
use crate::tiles::{Goal, Solver};
use crate::{Budget, Limit, Point, Verdict};

#[test]
fn a_level_gives_its_goal_unless_overridden_and_a_variant_is_refused() {
    let (mut tiles, usual) = level("1 2/0 3", &[]);
    let none = Collection::default();
    tiles.goal = Some("1 2/0 3".parse().unwrap());
    let own = Puzzle::from_level(&tiles, &none, None).unwrap();
    assert!(own.is_solved());
    assert_eq!(
        (own.to_level(), usual.to_level().goal),
        (tiles.clone(), None)
    );
    assert_eq!(
        Puzzle::from_level(&tiles, &none, Some(&Goal::BlankLast)),
        Ok(usual)
    );

    let (mut hexoban, _) = level(ROOM, &[]);
    hexoban.notes.push("Game: Hexoban".to_owned());
    let fault = Fault::Variant("Hexoban");
    assert_eq!(
        Puzzle::from_level(&hexoban, &none, None).unwrap_err()[..],
        [fault]
    );
    assert_eq!(turn(&hexoban, &none, Transform::new(1, false)), Err(fault));
}

#[test]
fn a_replay_says_why_it_does_not_win() {
    for (rows, moves, reason) in [
        (ROOM, "rr", "1 box not on a goal"),
        (ROOM, "l", "l from row 3, column 2 walks into a wall"),
        (
            ROOM,
            "rrrr",
            "r from row 3, column 5 pushes a box that is blocked",
        ),
        ("1 2 3/0 4 5", "[1]", "3 tiles out of place"),
        ("1 2 3/0 4 5", "[5]", "tile 5 is not next to the blank"),
    ] {
        let replay = puzzle(rows)
            .replay(moves, &ReplayOptions::default())
            .unwrap();
        assert_eq!(replay.reason().unwrap(), reason);
        assert_eq!(replay.into_solution(), None);
    }
}

#[test]
fn bumps_are_counted_and_left_out() {
    let mut options = ReplayOptions::default();
    options.bumps = true;
    for (rows, moves, made) in [(ROOM, "lrrrr", "rRR"), ("1 2 3/0 4 5", "RL3", "[4,5]")] {
        let replay = puzzle(rows).replay(moves, &options).unwrap();
        assert_eq!((replay.verdict(), replay.bumps()), (Verdict::Solved, 2));
        assert_eq!(replay.into_solution().unwrap().to_string(), made);
    }
}

#[test]
fn a_row_of_tiles_is_one_multi_tile_move() {
    let length = puzzle("0 2 3/1 4 5").read_solution("UL2").unwrap().length();
    assert_eq!((length.moves, length.multi_tile_moves), (3, Some(2)));
}

#[test]
fn a_motion_names_the_front_piece_first() {
    let shifts = |rows, moves: &[_]| {
        let motions = puzzle(rows).motions(moves.iter().copied());
        Vec::from_iter(
            motions
                .flat_map(Motion::shifts)
                .map(|(from, to)| (from.x, to.x)),
        )
    };
    assert_eq!(shifts(ROOM, &[Right, Right]), [(1, 2), (3, 4), (2, 3)]);
    assert_eq!(shifts("1 2/0 3", &[Left, Left, Right]), [(1, 0)]);
}

#[test]
fn an_answer_says_what_was_proved_and_spent() {
    let (solver, budget) = (Solver::new(), Budget::default());
    let mut options = Options {
        optimal: Some(Metric::Pushes),
        circular: true,
    };
    let answer = puzzle("4 1 3/7 2 6/0 5 8").solve(&options, &solver, &budget);
    assert_eq!(
        (answer.proof(), answer.circular),
        (Some(Metric::Moves), false)
    );
    assert!(answer.statistics.nodes > 0);

    let closed = puzzle(STARTS_SOLVED);
    let round = closed.solve(&options, &solver, &budget);
    let shortened = closed.optimize(
        round.outcome.solution().unwrap(),
        Metric::Moves,
        &solver,
        &budget,
    );
    assert!(round.circular && shortened.circular);
    assert!(round.statistics.nodes > 0);
    options.circular = false;
    assert!(!closed.solve(&options, &solver, &budget).circular);
}

#[test]
fn each_position_of_a_replay_gets_its_distance() {
    let distances = |rows, moves, metric| {
        let start = puzzle(rows);
        let replay = start.replay(moves, &ReplayOptions::default()).unwrap();
        let (mut oracle, solver, budget) = (Oracle::new(metric), Solver::new(), Budget::default());
        let steps = oracle.steps(&start, replay.moves(), &solver, &budget);
        Vec::from_iter(steps.map(|step| match step.distance {
            Distance::Exact { length, .. } => length.to_string(),
            other => format!("{other:?}"),
        }))
    };
    assert_eq!(distances(ROOM, "rrr", Metric::Moves), ["3", "2", "1", "0"]);
    assert_eq!(distances(ROOM, "rrr", Metric::Pushes), ["2", "2", "1", "0"]);
    assert_eq!(
        distances(ROOM, "urrdu", Metric::Moves),
        ["3", "4", "3", "4", "Dead", "Dead"]
    );
    assert_eq!(
        distances("1 2 3/0 4 5", "DUL2", Metric::Pushes),
        ["2", "3", "2", "1", "0"]
    );
    assert_eq!(distances("2 1/3 0", "", Metric::Moves), ["Dead"]);
}

#[test]
fn following_the_oracle_wins_with_no_further_search() {
    let (mut oracle, solver) = (Oracle::new(Metric::Moves), Solver::new());
    let mut position = puzzle("8 6 7/2 5 4/3 0 1");
    let short = oracle.distance(&position, &solver, &Budget::default().nodes(1));
    assert!(matches!(
        short,
        Distance::Unknown {
            limit: Limit::Nodes,
            ..
        }
    ));
    let (mut budget, mut moves) = (Budget::default(), 0);
    while let Distance::Exact {
        next: Some(next), ..
    } = oracle.distance(&position, &solver, &budget)
    {
        position.step(next);
        (budget, moves) = (budget.nodes(0), moves + 1);
    }
    assert_eq!((position.is_solved(), moves), (true, 31));
}

#[test]
fn the_wrong_parity_names_two_tiles_to_swap() {
    let reason = puzzle("1 2 3/4 5 6/8 7 0").why_lost().unwrap();
    assert_eq!(reason.kind, ReasonKind::Parity);
    assert_eq!(reason.squares, [Point::new(0, 2), Point::new(1, 2)]);
    assert_eq!(puzzle("1 2/0 3").why_lost(), None);
}

#[test]
fn stored_moves_of_every_notation_turn() {
    let stored = [
        "r2R",
        "r*RR",
        "[ur]2(ld)",
        "Right, Right, Right",
        "→↑",
        "right x3 // my remark",
        "no idea",
    ];
    let turned = turn(
        &level(ROOM, &stored).0,
        &Collection::default(),
        Transform::new(1, false),
    );
    let turned = turned.unwrap();
    let moves = Vec::from_iter(turned.level.solutions.iter().map(|stored| &*stored.moves));
    assert_eq!(
        moves,
        ["d2D", "d*DD", "[rd]2(ul)", "dDD", "dr", "dDD // my remark"]
    );
    assert_eq!(turned.dropped_solutions, 1);
}

#[test]
fn every_starter_level_can_be_solved() {
    let levels =
        Vec::from_iter(Reader::from_text(STARTER_LEVELS).map(|entry| entry.unwrap().level));
    assert!(levels.len() > 5);
    for level in levels {
        let puzzle = Puzzle::from_level(&level, &Collection::default(), None).unwrap();
        let answer = puzzle.solve(&Options::default(), &Solver::new(), &Budget::default());
        assert_eq!(answer.outcome.status(), "solved");
    }
}
