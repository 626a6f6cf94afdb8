//! How threads hand each other the deadlocks that they have proved.

use std::sync::Mutex;

use super::patterns::{Pattern, Patterns};

/// The patterns of one way that any thread has found, in the order that they came in.
#[derive(Default)]
pub struct Exchange<const N: usize> {
    patterns: Mutex<Vec<Pattern<N>>>,
}

/// How far one thread has come in an [`Exchange`].
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    /// The number of the thread's own patterns that the exchange has.
    given: usize,
    /// The number of the exchange's patterns that the thread has.
    taken: usize,
}

impl<const N: usize> Exchange<N> {
    /// Gives the thread's new patterns and takes those of the others, unless one of them is here.
    pub fn trade(&self, own: &mut Patterns<N>, cursor: &mut Cursor) {
        let Ok(mut shared) = self.patterns.try_lock() else {
            return;
        };
        let theirs = cursor.taken..shared.len();
        shared.extend_from_slice(&own.all()[cursor.given..]);
        for pattern in &shared[theirs] {
            own.add(pattern.boxes, pattern.region);
        }
        (cursor.given, cursor.taken) = (own.all().len(), shared.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::board::bits::Bits;

    #[test]
    fn each_thread_gets_each_pattern_once() {
        let exchange = Exchange::<1>::default();
        let mut threads = [0, 1].map(|_| (Patterns::new(), Cursor::default()));
        for (thread, square) in [(0, 10), (1, 11), (1, 12), (0, 13)] {
            let (patterns, cursor) = &mut threads[thread];
            patterns.add(Bits::single(square), Bits::single(0));
            exchange.trade(patterns, cursor);
        }
        let known = threads.map(|(mut patterns, mut cursor)| {
            exchange.trade(&mut patterns, &mut cursor);
            Vec::from_iter(patterns.all().iter().filter_map(|it| it.boxes.first()))
        });
        assert_eq!(known, [[10, 13, 11, 12], [11, 10, 12, 13]]);
    }
}
