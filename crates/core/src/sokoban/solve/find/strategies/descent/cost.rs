//! What the descent lowers: how cramped each end is, and how far the two are apart.

use super::Attempt;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::dials::Dial;
use crate::sokoban::solve::find::moves::Scene;

/// The weight of each part of the cost.
pub struct Cost {
    region: i32,
    /// Earned by each way round.
    way_round: i32,
    /// Earned by each box that the player can move at once.
    movable_box: i32,
    /// Earned by each box that the player can walk up to.
    touched_box: i32,
    /// For each push between a box and its partner at the other end.
    pub push: i32,
    /// For each box on a square that the other end has empty.
    stray_box: i32,
    /// For the two players being in regions that do not overlap.
    players_apart: i32,
    /// What a square's surcharge rises by.
    raise: i32,
    /// By square: what it costs besides if the ends differ there.
    surcharges: Vec<i32>,
}

impl Cost {
    pub fn new(squares: usize, attempt: &mut Attempt) -> Self {
        let mut weight = |dial| attempt.vary(dial) as i32;
        Self {
            region: weight(Dial::DescentRegion),
            way_round: weight(Dial::DescentWayRound),
            movable_box: weight(Dial::DescentMovableBox),
            touched_box: weight(Dial::DescentTouchedBox),
            push: weight(Dial::DescentPush),
            stray_box: weight(Dial::DescentStrayBox),
            players_apart: weight(Dial::DescentPlayersApart),
            raise: weight(Dial::DescentSurcharge),
            surcharges: vec![0; squares],
        }
    }

    /// How cramped an end is.
    #[inline]
    pub fn of_shape<const N: usize>(&self, maze: &Maze<N>, way: Way, scene: &Scene<N>) -> i32 {
        let movable = maze.ready(way, scene.boxes, scene.reach).squares();
        let touched = maze.grid.grow(scene.reach) & scene.boxes;
        self.region * i32::from(scene.regions)
            - self.way_round * i32::from(scene.loops)
            - self.movable_box * movable.len() as i32
            - self.touched_box * touched.len() as i32
    }

    /// How unlike two ends are, apart from the pushes between them.
    #[inline]
    pub fn of_difference<const N: usize>(&self, scene: &Scene<N>, other: &Scene<N>) -> i32 {
        self.stray_box * (scene.boxes - other.boxes).len() as i32
            + self.players_apart * i32::from(!scene.reach.intersects(other.reach))
    }

    /// What the surcharges rise by if a box comes to `square`, and the other end has `boxes`.
    #[inline]
    pub fn surcharge<const N: usize>(&self, square: usize, boxes: &Bits<N>) -> i32 {
        if boxes.contains(square) {
            -self.surcharges[square]
        } else {
            self.surcharges[square]
        }
    }

    /// The most that matching the other end's `boxes` with `movers` can save, apart from pushes.
    pub fn of_strays<const N: usize>(&self, movers: Bits<N>, boxes: Bits<N>) -> i32 {
        let stray = |square: usize| self.stray_box + 2 * self.surcharges[square];
        (movers - boxes).iter().map(stray).sum()
    }

    /// Makes it cost more that the ends differ on `squares`, as Morris's breakout method does.
    pub fn raise<const N: usize>(&mut self, squares: Bits<N>) {
        for square in squares.iter() {
            self.surcharges[square] += self.raise;
        }
    }

    pub fn halve_surcharges(&mut self) {
        self.surcharges.iter_mut().for_each(|charge| *charge /= 2);
    }
}
