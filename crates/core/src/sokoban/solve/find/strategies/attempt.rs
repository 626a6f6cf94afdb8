//! The options and the patience of a strategy's attempts.
//!
//! Solving times are heavy-tailed, and every option solves some levels that the others do not.
//! So many varied attempts beat one long one.

use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::dials::Dial;
use crate::sokoban::solve::find::guide::{Guide, Tariff};

#[derive(Clone, Copy)]
pub struct Attempt {
    /// Differs from level to level, so that no dial is fitted to one run of draws.
    salt: u64,
    number: u64,
    threads: u64,
    picks: u64,
}

impl Attempt {
    /// Threads take the attempts in rotation, so together they make the same ones as one alone.
    pub fn first<const N: usize>(maze: &Maze<N>, thread: usize, threads: usize) -> Self {
        Self {
            salt: maze.starts.digest(0) >> 32,
            number: thread as u64,
            threads: threads as u64,
            picks: 0,
        }
    }

    pub fn next(self) -> Self {
        Self {
            number: self.number + self.threads,
            picks: 0,
            ..self
        }
    }

    pub fn seed(self) -> u64 {
        self.salt + self.number
    }

    /// A number below `bound` at random, or none in the very first attempt.
    fn draw(&mut self, bound: u32) -> Option<u32> {
        self.picks += 1;
        let chance = Bits::<1>::EMPTY.digest(self.seed() << 8 | self.picks) >> 32;
        (self.number > 0).then_some(chance as u32 % bound)
    }

    /// One of `options`, each as often as its dial says. The very first attempt takes the likeliest.
    pub fn pick<T: Copy, const K: usize>(&mut self, options: [(T, Dial); K]) -> T {
        options[self.index(&options.map(|(_, odds)| odds.get()))].0
    }

    /// True as often against 100 as the dial says.
    pub fn takes(&mut self, odds: Dial) -> bool {
        self.index(&[100, odds.get()]) == 1
    }

    fn index(&mut self, odds: &[u32]) -> usize {
        let Some(mut left) = self.draw(odds.iter().sum()) else {
            return (0..odds.len()).max_by_key(|&it| odds[it]).unwrap_or(0);
        };
        let passes = |&&odds: &&u32| left.checked_sub(odds).map(|rest| left = rest).is_some();
        odds.iter().take_while(passes).count()
    }

    /// The dial's value, raised or lowered a little at random.
    pub fn vary(&mut self, dial: Dial) -> u32 {
        let chance = self.draw(2 * (Dial::Spread.get() + 1)).unwrap_or(0);
        let percent = 100 + chance / 2;
        let (times, over) = if chance.is_multiple_of(2) {
            (percent, 100)
        } else {
            (100, percent)
        };
        (dial.get() * times + over / 2) / over
    }

    /// A guide with no features yet, whose tariff is these dials, varied.
    pub fn guide<const N: usize>(&mut self, tariff: [Dial; 3]) -> Guide<N> {
        Guide::new(Tariff::new(tariff.map(|dial| self.vary(dial))))
    }

    /// The work that a search may go without progress: `unit` times Luby's sequence 1, 1, 2, 1,
    /// 1, 2, 4, which spends as much on short attempts as on long ones.
    pub fn patience(self, unit: Dial) -> u64 {
        let mut index = self.number + 1;
        while !(index + 1).is_power_of_two() {
            index -= (1 << index.ilog2()) - 1;
        }
        u64::from(unit.get()) * index.div_ceil(2)
    }
}

#[cfg(test)]
mod tests {
    use std::iter::successors;

    use super::*;
    use crate::sokoban::testing::puzzle;

    fn attempts(thread: usize, threads: usize) -> impl Iterator<Item = Attempt> {
        let maze = Maze::<2>::new(&puzzle("#####|#@$.#|#####"));
        successors(Some(Attempt::first(&maze, thread, threads)), |it| {
            Some(it.next())
        })
    }

    #[test]
    fn threads_share_lubys_sequence() {
        let unit = Dial::AimedPatience;
        let patiences = |thread, threads| {
            attempts(thread, threads).map(move |it| it.patience(unit) / u64::from(unit.get()))
        };
        assert!(patiences(0, 1).take(8).eq([1, 1, 2, 1, 1, 2, 4, 1]));
        assert!(patiences(0, 2).take(4).eq([1, 2, 1, 4]));
        assert!(patiences(1, 2).take(4).eq([1, 1, 2, 1]));
    }

    #[test]
    fn the_first_attempt_takes_the_likeliest_option_and_the_others_follow_the_odds() {
        let mut picks = attempts(0, 1).map(|mut it| it.index(&[1, 6, 0, 3]));
        assert_eq!(picks.next(), Some(1));
        let mut counts = [0_u32; 4];
        picks.take(10_000).for_each(|index| counts[index] += 1);
        assert_eq!(counts.map(|count| (count + 250) / 500), [2, 12, 0, 6]);
    }
}
