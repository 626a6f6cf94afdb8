//! Sets of boxes that cannot all reach targets without waste, whatever else is on the board.

use std::cmp::Reverse;

use crate::sokoban::board::bits::Bits;

const NONE: u32 = u32::MAX;

/// Alone on the board with the player in `region`, `boxes` waste at least `waste`.
#[derive(Clone, Copy)]
pub struct Penalty<const N: usize> {
    pub boxes: Bits<N>,
    pub region: Bits<N>,
    pub waste: u32,
}

/// The penalties whose boxes begin with the same squares.
struct Branch<const N: usize> {
    /// The squares that can come next, and the branch for each.
    squares: Bits<N>,
    branches: Vec<u32>,
    /// The last penalty added that has no more boxes.
    penalty: u32,
}

impl<const N: usize> Branch<N> {
    const BARE: Self = Self {
        squares: Bits::EMPTY,
        branches: Vec::new(),
        penalty: NONE,
    };

    #[inline]
    fn place(&self, square: usize) -> usize {
        (self.squares & Bits::below(square)).len()
    }
}

/// A trie of penalties by their squares in rising order.
pub struct Penalties<const N: usize> {
    /// Each with the one before it that has the same boxes.
    all: Vec<(Penalty<N>, u32)>,
    trie: Vec<Branch<N>>,
    pending: Vec<(u32, u32)>,
    /// The waste, size and number of each penalty that the last position has.
    found: Vec<(u32, u32, u32)>,
}

impl<const N: usize> Penalties<N> {
    pub fn new() -> Self {
        Self {
            all: Vec::new(),
            trie: vec![Branch::BARE],
            pending: Vec::new(),
            found: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn bytes(&self) -> usize {
        /// The least that a list of branches takes from the allocator.
        const LIST: usize = 32;
        size_of_val(&self.all[..]) + self.trie.len() * (size_of::<Branch<N>>() + LIST)
    }

    pub fn add(&mut self, penalty: Penalty<N>) {
        let mut at = 0;
        for square in penalty.boxes.iter() {
            let (new, branch) = (self.trie.len(), &mut self.trie[at]);
            let place = branch.place(square);
            if branch.squares.contains(square) {
                at = branch.branches[place] as usize;
            } else {
                branch.squares.insert(square);
                branch.branches.insert(place, new as u32);
                self.trie.push(Branch::BARE);
                at = new;
            }
        }
        let before = std::mem::replace(&mut self.trie[at].penalty, self.all.len() as u32);
        self.all.push((penalty, before));
    }

    /// Waste that `boxes` cannot avoid, and those of them that are in some penalty.
    ///
    /// It is the sum of penalties that share no box. That is sound because the moves that a solution
    /// makes with some boxes are also a solution for those alone, and each move is of one box.
    pub fn least_waste(&mut self, boxes: Bits<N>, player: usize, work: &mut u64) -> (u32, Bits<N>) {
        let (mut involved, mut visits) = (Bits::EMPTY, 0);
        self.found.clear();
        self.pending.push((0, 0));
        while let Some((at, size)) = self.pending.pop() {
            visits += 1;
            let branch = &self.trie[at as usize];
            let mut number = branch.penalty;
            while let Some((penalty, before)) = self.all.get(number as usize) {
                if penalty.region.contains(player) {
                    self.found.push((penalty.waste, size, number));
                    involved |= penalty.boxes;
                }
                number = *before;
            }
            for square in (branch.squares & boxes).iter() {
                self.pending
                    .push((branch.branches[branch.place(square)], size + 1));
            }
        }
        *work += 1 + (visits + 2 * self.found.len() as u64) / 8;
        // The best choice is hard to find, so this takes the better of two greedy ones.
        (self.found).sort_unstable_by_key(|&(waste, size, number)| (Reverse(waste), size, number));
        let by_waste = self.disjoint_sum();
        if self.found.len() <= 2 {
            return (by_waste, involved);
        }
        (self.found).sort_by(|a, b| (b.0 * a.1).cmp(&(a.0 * b.1)));
        (by_waste.max(self.disjoint_sum()), involved)
    }

    fn disjoint_sum(&self) -> u32 {
        let (mut used, mut sum) = (Bits::EMPTY, 0);
        for &(waste, _, number) in &self.found {
            let boxes = self.all[number as usize].0.boxes;
            if !used.intersects(boxes) {
                used |= boxes;
                sum += waste;
            }
        }
        sum.min(super::prices::LOST)
    }
}
