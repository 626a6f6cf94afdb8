//! Boxes that can never move.

use crate::sokoban::board::floor::{Content, Floor, Square};

/// The most squares that are visited to leave needless boxes out of a frozen block.
const MOST_WORK: usize = 1 << 24;

/// What is left once every box that the player can push is taken away, again and again.
pub struct Thawed {
    /// Its boxes can never move, except onto a dead square.
    pub floor: Floor,
    /// By square: whether the player may ever get there.
    pub open: Vec<bool>,
}

impl Thawed {
    pub fn new(mut floor: Floor) -> Self {
        let mut open = vec![false; floor.squares()];
        open[floor.start as usize] = true;
        floor.flood().run([floor.start], |square, direction, _| {
            let [before, beyond] =
                [direction.opposite(), direction].map(|way| floor.next(square, way));
            let takes_a_box = |to| floor.at(to) == Content::Free && floor.to_goal(to).is_some();
            if floor.at(square) == Content::Box
                && (takes_a_box(beyond) || open[beyond as usize] && takes_a_box(before))
            {
                floor.toggle(square);
            }
            open[square as usize] = floor.at(square) == Content::Free;
            open[square as usize]
        });
        Self { floor, open }
    }

    /// A frozen box that is off its goal, and then the boxes that hold it there.
    pub fn block_off_goal(&self) -> Option<Vec<Square>> {
        let is_astray = |&square: &Square| self.floor.to_goal(square) != Some(0);
        let stuck = self.floor.boxes().find(is_astray)?;
        let mut block = self.floor.clone();
        let mut others: Vec<Square> = block.boxes().filter(|&other| other != stuck).collect();
        others.sort_by_key(|&other| std::cmp::Reverse(block.span(stuck, other)));
        for &other in others.iter().take(MOST_WORK / block.squares()) {
            if block.at(other) == Content::Box {
                let mut without = block.clone();
                without.toggle(other);
                let left = Self::new(without).floor;
                if left.at(stuck) == Content::Box {
                    block = left;
                }
            }
        }
        let holders = block.boxes().filter(|&other| other != stuck);
        Some([stuck].into_iter().chain(holders).collect())
    }
}
