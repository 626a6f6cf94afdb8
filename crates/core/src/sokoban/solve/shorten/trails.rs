//! How each position of a sweep was reached.

use super::route::Route;
use crate::Direction;
use crate::sokoban::board::floor::{Content, Floor, Square};

#[derive(Clone, Copy)]
pub(super) enum Trail {
    Start,
    /// By this leg of the route.
    Route {
        parent: u32,
        leg: u32,
    },
    /// By a shortest walk, and a move of the box on `from`.
    Shove {
        parent: u32,
        from: Square,
        direction: Direction,
    },
}

#[derive(Default)]
pub(super) struct Trails(Vec<Trail>);

impl Trails {
    /// Keeps a trail, and gives the number by which others go on from it.
    pub fn keep(&mut self, trail: Trail) -> u32 {
        self.0.push(trail);
        self.0.len() as u32 - 1
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// The moves of `trail`, given the route's first floor.
    pub fn moves(&self, trail: Trail, route: &Route, mut floor: Floor) -> Vec<Direction> {
        let before = |trail: &Trail| match *trail {
            Trail::Start => None,
            Trail::Route { parent, .. } | Trail::Shove { parent, .. } => {
                Some(self.0[parent as usize])
            }
        };
        let trails: Vec<Trail> = std::iter::successors(Some(trail), before).collect();
        let (mut moves, mut flood, mut player) = (Vec::new(), floor.flood(), route.start);
        for &trail in trails.iter().rev() {
            let (from, to) = match trail {
                Trail::Start => continue,
                Trail::Route { leg, .. } => {
                    let leg = leg as usize;
                    moves.extend(route.moves_of(leg..leg + 1));
                    (route.legs[leg].from, route.legs[leg].to)
                }
                Trail::Shove {
                    from, direction, ..
                } => {
                    let stand = route.stands(from, floor.next(from, direction)).0;
                    let walk =
                        flood.walk(player, stand, |square| floor.at(square) == Content::Free);
                    moves.extend(walk.expect("the sweep walked there"));
                    moves.push(direction);
                    (from, floor.next(from, direction))
                }
            };
            floor.shift(from, to);
            player = route.stands(from, to).1;
        }
        moves
    }
}
