//! Takes moves back from the middle of a trail, and keeps those after them that can still be made.

use crate::random::Random;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::lanes::Way;
use crate::sokoban::solve::find::context::Context;
use crate::sokoban::solve::find::moves::{Move, Position};
use crate::sokoban::solve::find::store::NodeId;

/// Where the trail of `end` leads without the moves that are known to lead to a deadlock.
pub fn without_dead_moves<const N: usize>(
    context: &mut Context<N>,
    way: Way,
    end: NodeId,
) -> NodeId {
    let store = &context.stores[way as usize];
    let (root, moves) = (store.root_of(end), store.moves_to(end));
    replay(context, way, root, moves)
}

/// Where the trail of `end` leads without its moves in `zone`: all, or those from some point on.
pub fn without_moves_in<const N: usize>(
    context: &mut Context<N>,
    way: Way,
    end: NodeId,
    zone: Bits<N>,
    random: &mut Random,
) -> NodeId {
    let store = &context.stores[way as usize];
    let moves = store.moves_to(end);
    let is_inside =
        |shift: &Move| zone.contains(shift.from.into()) || zone.contains(shift.to.into());
    let inside: Vec<_> = (0..moves.len())
        .filter(|&index| is_inside(&moves[index]))
        .collect();
    if inside.is_empty() {
        return end;
    }
    let first = match random.below(2) {
        0 => 0,
        _ => random.choose(&inside).min(random.choose(&inside)),
    };
    let start = store.ancestor(end, moves.len() - first);
    let kept = moves[first..]
        .iter()
        .copied()
        .filter(|shift| !is_inside(shift));
    replay(context, way, start, kept)
}

/// Makes each of `moves` that is possible and not found dead.
fn replay<const N: usize>(
    context: &mut Context<N>,
    way: Way,
    start: NodeId,
    moves: impl IntoIterator<Item = Move>,
) -> NodeId {
    moves.into_iter().fold(start, |id, shift| {
        let position = context.stores[way as usize][id].position;
        let Some(shift) = nearest_move(context, way, &position, shift) else {
            return id;
        };
        let child = context.stores[way as usize].child(id, shift);
        let is_dead = context.is_known_dead(way, child) || {
            let position = position.after(shift);
            let reach = position.reach(context.maze);
            let deadlocks = &mut context.deadlocks[way as usize];
            deadlocks.has_dead_corral(&position, reach, shift.to.into(), &mut context.work)
        };
        if is_dead { id } else { child }
    })
}

/// A move between the same squares as `shift`. The player ends in the same region, or the largest.
fn nearest_move<const N: usize>(
    context: &mut Context<N>,
    way: Way,
    position: &Position<N>,
    shift: Move,
) -> Option<Move> {
    let (maze, from, to) = (context.maze, shift.from.into(), shift.to.into());
    if !position.boxes.contains(from) || position.boxes.without(from).contains(to) {
        return None;
    }
    let (generator, mover) = (&mut context.generator, Bits::single(from));
    let patterns = context.deadlocks[way as usize].patterns();
    let scene = generator.survey(maze, position);
    // Most moves are short, and are found without a search of the whole floor.
    let near = maze.grid.grow_square(mover.with(to));
    [near, maze.floor].iter().find_map(|zone| {
        generator.children.clear();
        generator.generate_within(maze, way, &scene, mover, zone, patterns);
        context.work += 4 + generator.children.len() as u64;
        let arrivals = generator.children.iter().filter(|child| child.to() == to);
        let best = arrivals.max_by_key(|child| (child.shift == shift, child.scene.reach.len()))?;
        Some(best.shift)
    })
}
