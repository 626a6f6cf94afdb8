//! Features that read one scene at a time.

use super::Feature;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::maze::Maze;
use crate::sokoban::solve::find::moves::{Child, Scene};

struct PerScene<F> {
    ceiling: usize,
    /// The work for each scene, as [`Feature::work`] counts it.
    work: usize,
    value: F,
}

impl<const N: usize, F: Fn(&Maze<N>, &Scene<N>) -> usize> Feature<N> for PerScene<F> {
    fn ceiling(&self) -> usize {
        self.ceiling
    }

    fn measure(
        &mut self,
        maze: &Maze<N>,
        scene: &Scene<N>,
        children: &[Child<N>],
        values: &mut Vec<u32>,
    ) -> u32 {
        values.extend(
            children
                .iter()
                .map(|child| (self.value)(maze, &child.scene) as u32),
        );
        (self.value)(maze, scene) as u32
    }

    fn work(&self, children: usize) -> usize {
        self.work * children
    }
}

/// The number of regions that the boxes cut the floor into.
pub fn regions<const N: usize>() -> impl Feature<N> {
    PerScene {
        ceiling: 127,
        work: 0,
        value: |_: &Maze<N>, scene: &Scene<N>| scene.regions.into(),
    }
}

/// How little of the floor the player can walk on, as a logarithm. Unlike [`regions`], it tells a
/// large closed region from a small one.
pub fn confinement<const N: usize>(maze: &Maze<N>) -> impl Feature<N> + use<N> {
    const STEPS_PER_HALVING: f32 = 16.0;
    let floor = maze.floor.len();
    let steps = |reach| (STEPS_PER_HALVING * libm::log2f(floor as f32 / reach as f32)) as u8;
    let by_reach = Vec::from_iter((0..=floor).map(steps));
    PerScene {
        ceiling: u8::MAX.into(),
        work: 1,
        value: move |_: &Maze<N>, scene: &Scene<N>| by_reach[scene.reach.len()].into(),
    }
}

/// How few ways round are left. It sees a blocked corridor even where a detour exists.
pub fn broken_loops<const N: usize>() -> impl Feature<N> {
    const MOST: usize = 255;
    PerScene {
        ceiling: MOST,
        work: 0,
        value: |_: &Maze<N>, scene: &Scene<N>| MOST.saturating_sub(scene.loops.into()),
    }
}

/// The number of boxes that are not on `squares`.
pub fn boxes_off<const N: usize>(maze: &Maze<N>, squares: Bits<N>) -> impl Feature<N> + use<N> {
    PerScene {
        ceiling: maze.starts.len(),
        work: 1,
        value: move |_: &Maze<N>, scene: &Scene<N>| (scene.boxes - squares).len(),
    }
}

/// The number of boxes that the player cannot move at once.
pub fn stuck_boxes<const N: usize>(maze: &Maze<N>, way: Way) -> impl Feature<N> + use<N> {
    let value = move |maze: &Maze<N>, scene: &Scene<N>| {
        let ready = maze.ready(way, scene.boxes, scene.reach);
        (scene.boxes - ready.squares()).len()
    };
    PerScene {
        ceiling: maze.starts.len(),
        work: 5,
        value,
    }
}
