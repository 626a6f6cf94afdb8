use super::{ROOM, STARTS_SOLVED, puzzle};
use crate::Direction::{Down, Left, Right, Up};
use crate::play::Session;
use crate::{Budget, Direction, Point, tiles};

fn start(rows: &str) -> Session {
    puzzle(rows).into()
}

fn play(session: &mut Session, moves: &[Direction]) {
    assert!(moves.iter().all(|&direction| session.step(direction)));
}

#[test]
fn a_plan_outlasts_walking_and_undoing_but_not_another_push() {
    let mut session = start(ROOM);
    assert!(session.follow(&[Right, Right, Right]));
    play(&mut session, &[Up, Right]);
    assert_eq!(session.hinted_moves(), [Down, Right]);

    play(&mut session, &[Down, Right]);
    assert_eq!(session.hint().unwrap().point, Point::new(4, 2));
    session.undo();
    assert_eq!(session.hint().unwrap().point, Point::new(3, 2));

    play(&mut session, &[Up, Right, Down]);
    assert_eq!(session.hint(), None);
}

#[test]
fn undoing_a_push_from_before_the_plan_ends_it() {
    let mut session = start(ROOM);
    play(&mut session, &[Right, Right]);
    assert!(session.follow(&[Right]));
    session.undo();
    assert_eq!(session.hint(), None);
}

#[test]
fn moves_that_do_not_win_are_no_plan() {
    let mut session = start(ROOM);
    assert!(!session.follow(&[Right, Right]));
    assert!(!session.follow(&[Left, Right, Right, Right]));
    assert_eq!(session.planned_move(), None);
}

#[test]
fn a_position_is_dead_until_the_fatal_push_is_undone() {
    let mut session = start(ROOM);
    play(&mut session, &[Up, Right, Right, Down]);
    assert!(session.is_dead());
    session.undo();
    assert!(!session.is_dead());
    session.redo();
    assert!(session.is_dead());
    session.restart();
    assert!(!session.is_dead());

    assert!(start("2 1/3 0").is_dead());
}

#[test]
fn a_won_game_takes_no_more_moves() {
    let mut session = start("1 2/0 3");
    play(&mut session, &[Left]);
    assert!(!session.step(Right));
    assert_eq!(session.transcript(), "[3]");
}

#[test]
fn clicks_walk_push_and_slide() {
    let mut session = start(ROOM);
    assert_eq!(session.route_to(Point::new(2, 2)), [Right]);
    for out_of_reach in [(3, 2), (0, 2), (99, 2)] {
        let (x, y) = out_of_reach;
        assert_eq!(session.route_to(Point::new(x, y)), []);
    }
    session.step(Right);
    assert_eq!(session.route_to(Point::new(3, 2)), [Right]);

    let session = start("0 1 2/4 5 3");
    assert_eq!(session.route_to(Point::new(2, 0)), [Left, Left]);
    assert_eq!(session.route_to(Point::new(0, 1)), [Up]);
    assert_eq!(session.route_to(Point::new(1, 1)), []);
    assert_eq!(session.route_to(Point::new(3, 0)), []);
}

#[test]
fn a_box_is_routed_no_further_than_the_win() {
    let mut session = start("#######|#@$ . #|#######");
    let [from, beyond] = [2, 5].map(|x| Point::new(x, 1));
    assert_eq!(session.destinations(from).last(), Some(beyond));
    assert_eq!(session.route_box(beyond, from), []);
    assert_eq!(session.route_box(from, beyond), [Right, Right]);
    play(&mut session, &[Right, Right]);
    assert_eq!(session.destinations(Point::new(4, 1)).count(), 0);
}

#[test]
fn undoing_a_push_takes_back_the_walk_after_it() {
    let mut session = start(ROOM);
    play(&mut session, &[Right, Right, Up, Left]);
    assert!(session.undo_push());
    assert_eq!(session.transcript(), "r");
    assert!(!session.undo_push());
    assert_eq!(session.moves(), 1);
}

#[test]
fn a_found_plan_plays_back_to_a_win() {
    let starts_solved = start(STARTS_SOLVED);
    for mut session in [start(ROOM), starts_solved, start("0 1 2/4 5 3")] {
        assert!(!session.is_won());
        let outcome = session.solve(&tiles::Solver::new(), &Budget::default());
        assert!(session.follow(outcome.solution().unwrap()));
        while let Some(direction) = session.planned_move() {
            assert!(session.step(direction));
        }
        assert!(session.is_won());
    }
}

#[test]
fn a_position_marked_lost_stays_so_until_its_push_is_undone() {
    let mut session = start(ROOM);
    play(&mut session, &[Right, Right, Up]);
    session.mark_lost();
    play(&mut session, &[Down, Right]);
    assert!(session.is_dead());
    for _ in 0..3 {
        assert!(session.undo() && session.is_dead());
    }
    assert!(session.undo() && !session.is_dead() && session.can_redo());
    play(&mut session, &[Right]);
    assert!(session.is_dead() && !session.can_redo());
}
