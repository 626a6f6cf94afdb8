use super::{ROOM, STARTS_SOLVED, level};
use crate::play::{Metric, Options, Rejection};

const ROUND_TRIP: &str = "rRurrdL";

fn options(optimal: Option<Metric>, circular: bool) -> Options {
    Options { optimal, circular }
}

#[test]
fn the_best_stored_solution_wins_and_is_shortest() {
    let best = |rows, stored: &[&str]| {
        let (level, puzzle) = level(rows, stored);
        let best = puzzle.best_stored(&level, Metric::Moves);
        best.map(|stored| stored.solution.to_string())
    };
    assert_eq!(best(ROOM, &["udrRR", "r", "rRR"]).unwrap(), "rRR");
    assert_eq!(best(STARTS_SOLVED, &["", ROUND_TRIP]).unwrap(), ROUND_TRIP);
    assert_eq!(
        best(ROOM, &["l", "[rr]l"]),
        Err(Some(Rejection::Illegal { index: 0 }))
    );
    assert_eq!(best(ROOM, &["[rr]l"]), Err(None));
}

#[test]
fn a_solution_is_stored_if_it_is_shorter_or_newly_proved() {
    let (mut level, puzzle) = level(ROOM, &["r"]);
    let mut store =
        |moves, proof| puzzle.store(&mut level, &puzzle.read_solution(moves).unwrap(), proof);
    assert!(store("udrRR", None));
    assert!(!store("durRR", None));
    assert!(store("rRR", None));
    assert!(store("rRR", Some(Metric::Pushes)));
    assert!(!store("rRR", Some(Metric::Pushes)));
    let titles = Vec::from_iter(
        level
            .solutions
            .iter()
            .filter_map(|stored| stored.title.as_deref()),
    );
    assert_eq!(
        titles,
        [
            "Solution 5/2",
            "Solution 3/2",
            "Solution 3/2 (fewest pushes), check 81253b4b"
        ]
    );

    let serves = |optimal| {
        puzzle
            .stored_answer(&level, &options(optimal, false))
            .is_some()
    };
    assert!(serves(None) && serves(Some(Metric::Pushes)) && !serves(Some(Metric::Moves)));
}

#[test]
fn a_circular_proof_says_so_and_answers_no_other_question() {
    let (mut level, puzzle) = level(STARTS_SOLVED, &[]);
    let proof = Some(Metric::Moves);
    assert!(puzzle.store(
        &mut level,
        &puzzle.read_solution(ROUND_TRIP).unwrap(),
        proof
    ));
    let title = level.solutions[0].title.as_deref();
    assert_eq!(
        title,
        Some("Solution 7/2 (fewest moves), circular, check 7181c75b")
    );
    assert!(
        puzzle
            .stored_answer(&level, &options(proof, true))
            .is_some()
    );
    assert!(
        puzzle
            .stored_answer(&level, &options(proof, false))
            .is_none()
    );
}
