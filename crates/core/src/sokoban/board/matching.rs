//! The cheapest way to give each box a target of its own.

use super::distances::Distances;

const NONE: usize = usize::MAX;
/// What a target comes from if the new box takes it directly.
const ARRIVAL: u32 = u32::MAX;
const SETTLED: i32 = 1 << 30;

/// A minimum-cost assignment by shortest augmenting paths, repaired from one call to the next.
#[derive(Default)]
pub(in crate::sokoban) struct Matching {
    /// The stance of the box that each target has.
    holders: Vec<usize>,
    /// Each target's dual value. A box's dual is its distance to its target less that price.
    prices: Vec<i32>,
    /// Each target's distance from its box.
    lengths: Vec<i16>,
    cost: i32,
    arrivals: Vec<usize>,
    slack: Vec<i32>,
    came_from: Vec<u32>,
    /// What is added to twice a target's slack when the nearest is sought: 1 if it has a box, so
    /// that a tie ends the path, and [`SETTLED`] once it is on the tree.
    bias: Vec<i32>,
}

impl Matching {
    /// The least total distance for boxes on `stances`, which are sorted and as many as the
    /// targets. Only the boxes that differ from the last call cost any work.
    pub fn solve(&mut self, distances: &Distances, stances: &[usize]) -> i32 {
        let count = distances.targets();
        self.holders.resize(count, NONE);
        self.prices.resize(count, 0);
        self.arrivals.clear();
        self.arrivals.extend_from_slice(stances);
        for holder in &mut self.holders {
            match stances.binary_search(holder) {
                Ok(index) => self.arrivals[index] = NONE,
                Err(_) => *holder = NONE,
            }
        }
        for index in 0..count {
            if self.arrivals[index] != NONE {
                self.augment(distances, self.arrivals[index]);
            }
        }
        // Only differences matter, and prices would otherwise sink for ever.
        let top = self.prices.iter().copied().max().unwrap_or(0);
        self.prices.iter_mut().for_each(|price| *price -= top);
        self.lengths.clear();
        self.lengths
            .extend((0..count).map(|target| distances.at(self.holders[target], target)));
        self.cost = self.lengths.iter().copied().map(i32::from).sum();
        self.cost
    }

    /// The stance of the box that each target has.
    pub fn holders(&self) -> &[usize] {
        &self.holders
    }

    /// A price for each target, under which no box prefers another target to its own. Of all such
    /// prices these lie near the middle, so that few boxes like another target as well.
    pub fn central_prices(&self, distances: &Distances) -> Vec<i32> {
        /// The furthest that two prices are moved against each other.
        const MOST_LEEWAY: i32 = 8;
        let count = self.holders.len();
        // `leeway[a][b]` is how far the price of `b` may rise against that of `a`.
        let mut leeway: Vec<Vec<i32>> = Vec::new();
        for own in 0..count {
            let (row, dual) = (distances.row(self.holders[own]), self.dual(distances, own));
            let loss = |(&d, &price): (&i16, &i32)| (i32::from(d) - price - dual).min(MOST_LEEWAY);
            leeway.push(row.iter().zip(&self.prices).map(loss).collect());
        }
        for via in 0..count {
            let onward = leeway[via].clone();
            for row in &mut leeway {
                let there = row[via];
                (row.iter_mut().zip(&onward)).for_each(|(it, on)| *it = (*it).min(there + on));
            }
        }
        let shift = |b: usize| (0..count).map(|a| leeway[a][b] - leeway[b][a]).sum::<i32>();
        let centre = |b| self.prices[b] + shift(b).div_euclid(2 * count as i32);
        (0..count).map(centre).collect()
    }

    fn dual(&self, distances: &Distances, target: usize) -> i32 {
        i32::from(distances.at(self.holders[target], target)) - self.prices[target]
    }

    fn augment(&mut self, distances: &Distances, stance: usize) {
        let count = self.holders.len();
        self.slack.clear();
        self.slack.extend(
            distances
                .row(stance)
                .iter()
                .zip(&self.prices)
                .map(|(&d, price)| i32::from(d) - price),
        );
        self.came_from.clear();
        self.came_from.resize(count, ARRIVAL);
        self.bias.clear();
        (self.bias).extend(self.holders.iter().map(|&holder| i32::from(holder != NONE)));
        // The loops over targets have no branches, so that they take several targets at a time.
        let mut target = loop {
            let keys = || (self.slack.iter().zip(&self.bias)).map(|(slack, bias)| 2 * slack + bias);
            let least = keys().fold(i32::MAX, i32::min);
            let nearest = keys()
                .position(|key| key == least)
                .expect("a box without a target leaves a target without a box");
            if self.holders[nearest] == NONE {
                break nearest;
            }
            self.bias[nearest] = SETTLED;
            let base = self.slack[nearest] - self.dual(distances, nearest);
            let offers = distances
                .row(self.holders[nearest])
                .iter()
                .zip(&self.prices);
            let known = self.slack.iter_mut().zip(&mut self.came_from);
            for ((&distance, price), (slack, from)) in offers.zip(known) {
                let offer = base + i32::from(distance) - price;
                *from = if offer < *slack {
                    nearest as u32
                } else {
                    *from
                };
                *slack = offer.min(*slack);
            }
        };
        for settled in (0..count).filter(|&target| self.bias[target] == SETTLED) {
            self.prices[settled] += self.slack[settled] - self.slack[target];
        }
        while self.came_from[target] != ARRIVAL {
            let from = self.came_from[target] as usize;
            self.holders[target] = self.holders[from];
            target = from;
        }
        self.holders[target] = stance;
    }

    /// Takes the box on `stance` off the board, to price any place for it in one pass.
    pub fn lift(&self, distances: &Distances, stance: usize, lifted: &mut Lifted) {
        let own = self.holders.iter().position(|&holder| holder == stance);
        let own = own.expect("the box was matched");
        let loss = |(&holder, &length): (&usize, &i16)| distances.at(holder, own) - length;
        lifted.base = self.cost - i32::from(self.lengths[own]);
        lifted.losses.clear();
        lifted
            .losses
            .extend(self.holders.iter().zip(&self.lengths).map(loss));
    }
}

/// The matching of all boxes but one.
#[derive(Default)]
pub(in crate::sokoban) struct Lifted {
    base: i32,
    /// By target: what its box loses by swapping targets with the lifted one.
    losses: Vec<i16>,
}

impl Lifted {
    /// The cost of the matching with the box put down on `stance`, if it may swap targets with one
    /// other. That can be above the least cost, but longer chains of swaps take cubic time to find.
    #[inline]
    pub fn cost(&self, distances: &Distances, stance: usize) -> i32 {
        let totals = distances
            .row(stance)
            .iter()
            .zip(&self.losses)
            .map(|(d, &loss)| d.saturating_add(loss));
        self.base + i32::from(totals.fold(i16::MAX, i16::min))
    }
}
