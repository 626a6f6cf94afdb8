use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, mpsc};

use super::*;

fn on(threads: usize) -> Budget {
    Budget::default().threads(threads).memory(1200)
}

#[test]
fn results_keep_their_order_behind_a_slow_one() {
    let (release, wait) = mpsc::channel();
    let wait = Mutex::new(wait);
    let results = Runner::new(0..5000, &on(3)).map(move |number, _| {
        match number {
            0 => wait.lock().unwrap().recv().unwrap(),
            500 => release.send(()).unwrap(),
            _ => {}
        }
        number
    });
    assert!(results.eq(0..5000));
}

#[test]
fn few_items_are_read_ahead_and_fewer_if_they_are_large() {
    let runner = |read: &Arc<AtomicUsize>| {
        let read = Arc::clone(read);
        Runner::new(
            (0..).inspect(move |_| _ = read.fetch_add(1, SeqCst)),
            &on(2),
        )
    };
    let [few, large] = [Arc::default(), Arc::default()];
    let runners = [runner(&few).ahead(4), runner(&large).weighing(|_| 1 << 20)];
    for (runner, (read, window)) in runners.into_iter().zip([(few, 8), (large, 2)]) {
        // One window is under way, and the caller may hold another.
        for number in runner.map(|number: usize, _| number).take(200) {
            assert!(read.load(SeqCst) <= number + 2 * window);
        }
    }
}

#[test]
fn a_search_that_its_share_starves_is_tried_again_alone() {
    let running = AtomicUsize::new(0);
    let results = Runner::new([100, 900, 100, 2000].into_iter(), &on(3)).map(move |need, lane| {
        let search = |budget: Budget, first: Option<Vec<usize>>| {
            let others = running.fetch_add(1, SeqCst);
            assert!(first.is_none() || others == 0);
            running.fetch_sub(1, SeqCst);
            [first.unwrap_or_default(), vec![budget.memory]].concat()
        };
        lane.search(search, |given| given[0] < need)
    });
    let (share, alone) = (vec![400], vec![400, 1200]);
    assert!(results.eq([share.clone(), alone.clone(), share, alone]));
}

#[test]
fn fewer_items_than_threads_get_several_each() {
    let threads = |_, lane: &Lane| lane.search(|budget, _| budget.threads, |_| false);
    assert!(Runner::new(0..2, &on(6)).map(threads).eq([3, 3]));
}

#[test]
fn dropping_the_results_stops_the_work_but_raises_no_flag_of_the_caller() {
    let (cancel, (report, reports)) = (crate::Cancel::default(), mpsc::channel());
    let mut results = Runner::new(0.., &on(1).cancelled_by(&cancel)).map(move |_: u8, lane| {
        report.send("started").unwrap();
        while !lane.is_cancelled() {
            thread::yield_now();
        }
    });
    assert!(!results.wait(Duration::ZERO));
    reports.recv().unwrap();
    drop(results);
    assert_eq!((reports.iter().count(), cancel.is_cancelled()), (0, false));
}

#[test]
#[should_panic = "at 70"]
fn a_panic_is_not_taken_for_the_end() {
    let results = Runner::new(0..100, &on(3)).map(|number, _| assert!(number != 70, "at 70"));
    results.for_each(drop);
}
