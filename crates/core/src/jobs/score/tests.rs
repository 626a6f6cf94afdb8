use pushpack_format::Reader;

use super::*;
use crate::Budget;

const ROOM: &str = "9#|#@6-#|#--$---.#|#7-#|9#";

fn scored(level: &str, reply: &str, options: &Options) -> Record {
    let level = Reader::from_text(level).next().unwrap().unwrap().level;
    let lane = Budget::default().into();
    run(
        &level,
        &Collection::default(),
        1,
        Some(reply),
        options,
        &Solver::new(),
        &lane,
    )
}

#[test]
fn play_stops_at_the_first_win() {
    let record = scored("7#|#@$-.-#|7#", "RLRRRR", &Options::default());
    let Ending::Replayed { replay, .. } = &record.ending else {
        panic!("{record:?}");
    };
    assert_eq!(
        (replay.moves().to_string(), record.shortest),
        ("RlrR".into(), Some(2))
    );
    assert_eq!((record.ending.name(), record.lost_at), ("solved", None));
}

#[test]
fn the_push_that_loses_is_found() {
    for (level, reply, lost_at) in [
        (ROOM, "DRR", None),
        (ROOM, "RRD", Some(3)),
        (ROOM, "DRR UR D LDRR", Some(6)),
        (ROOM, "RRDD", Some(3)),
        ("6#|#$@-.#|6#", "R", Some(0)),
        ("2 1/3 0", "3", Some(0)),
        ("1 2/0 3", "1", None),
    ] {
        assert_eq!(
            scored(level, reply, &Options::default()).lost_at,
            lost_at,
            "{level} {reply}"
        );
    }
}

#[test]
fn what_a_move_claims_is_checked() {
    let mut options = Options::default();
    options.replay.actions = Some("gym-sokoban".parse().unwrap());
    let status = |level, reply, options| scored(level, reply, options).ending.name();
    assert_eq!(status("6#|#@-$.#|6#", "[8, 0, 4]", &options), "solved");
    assert_eq!(status("6#|#@-$.#|6#", "[8, 8]", &options), "illegal");
    let usual = &Options::default();
    assert_eq!(status("1 2/0 3", "3 left", usual), "solved");
    assert_eq!(status("1 2/0 3", "1 left", usual), "illegal");
    assert_eq!(status("1 2/0 3", "3 right", usual), "illegal");
}

#[test]
fn levels_are_grouped_by_their_own_keys_or_by_measures() {
    let record = r#"{"tiles": [[1, 2], [0, 3]], "split": "dev", "seed": 7}"#;
    for (key, group) in [
        ("split", Value::Text("dev".into())),
        ("seed", Value::Count(7)),
        ("moves", Value::Count(1)),
        ("tiles", Value::Count(3)),
        ("colour", Value::Missing),
    ] {
        let options = Options {
            group_by: Some(key.into()),
            no_search: true,
            ..Options::default()
        };
        let record = scored(record, "R", &options);
        assert_eq!(
            (record.group, record.shortest),
            (Some(group), None),
            "{key}"
        );
    }
}

#[test]
fn the_interval_is_wilsons() {
    let [won, lost] = ["R", "L"].map(|reply| scored("5#|#@$.#|5#", reply, &Options::default()));
    for (solved, levels, wanted) in [
        (81, 263, "0.2553 0.3662"),
        (0, 20, "0.0000 0.1611"),
        (1, 29, "0.0061 0.1718"),
    ] {
        let records = (0..levels).map(|level| if level < solved { &won } else { &lost });
        let (low, high) = Summary::from_iter(records).all.interval();
        assert_eq!(format!("{low:.4} {high:.4}"), wanted);
    }
}
