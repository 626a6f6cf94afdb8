//! The two positions that are to meet, and which box of one stands for which of the other.

use super::pushes::Pushes;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::board::matching::Matching;
use crate::sokoban::solve::find::context::Context;
use crate::sokoban::solve::find::moves::Scene;
use crate::sokoban::solve::find::store::NodeId;

/// All fields are by way.
pub struct Ends<const N: usize> {
    pub ids: [NodeId; 2],
    pub scenes: [Scene<N>; 2],
    /// The squares of each box and its partner.
    pub pairs: Vec<[usize; 2]>,
}

impl<const N: usize> Ends<N> {
    /// Ends whose boxes are yet to be paired.
    pub fn new(context: &Context<N>, ids: [NodeId; 2]) -> Self {
        Self {
            ids,
            scenes: Way::BOTH.map(|way| scene(context, way, ids[way as usize])),
            pairs: Vec::new(),
        }
    }

    /// The squares that hold a box at one end only.
    pub fn difference(&self) -> Bits<N> {
        self.scenes[0].boxes ^ self.scenes[1].boxes
    }

    /// Moves an end. The caller sees to the pairs.
    pub fn set(&mut self, context: &Context<N>, way: Way, id: NodeId) {
        self.ids[way as usize] = id;
        self.scenes[way as usize] = scene(context, way, id);
    }

    /// The pushes between the boxes and their partners.
    pub fn pushes(&self, context: &mut Context<N>, pushes: &mut Pushes) -> i32 {
        let apart = self.pairs.iter().filter(|[from, to]| from != to);
        apart
            .map(|&[from, to]| {
                let table =
                    pushes.table(context.maze, Way::Push, &[from], &[to], &mut context.work);
                i32::from(table.row(0)[0])
            })
            .sum()
    }

    /// Pairs the boxes afresh, and gives the pushes between them. One that both ends have stays
    /// its own partner, which costs no push and keeps the matching small.
    pub fn pair(&mut self, context: &mut Context<N>, pushes: &mut Pushes) -> i32 {
        let [pushed, pulled] = self.scenes.map(|scene| scene.boxes);
        let [sources, targets] =
            [pushed - pulled, pulled - pushed].map(|boxes| boxes.iter().collect::<Vec<_>>());
        let table = pushes.table(
            context.maze,
            Way::Push,
            &sources,
            &targets,
            &mut context.work,
        );
        let mut matching = Matching::default();
        let total = matching.solve(&table, &Vec::from_iter(0..sources.len()));
        context.work += (sources.len() * targets.len()) as u64 / 16;
        let matched = matching.holders().iter().zip(targets);
        self.pairs = matched
            .map(|(&row, target)| [sources[row], target])
            .chain((pushed & pulled).iter().map(|square| [square; 2]))
            .collect();
        total
    }
}

fn scene<const N: usize>(context: &Context<N>, way: Way, id: NodeId) -> Scene<N> {
    let position = context.stores[way as usize][id].position;
    Scene::new(context.maze, position.boxes, position.reach(context.maze))
}
