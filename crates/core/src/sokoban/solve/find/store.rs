//! Every position that the searches of one way have visited, and how it was first reached.

use super::moves::{Move, Position};
use crate::sokoban::board::index::NodeIndex;

pub type NodeId = u32;

/// Positions are compared in full, so a hash collision can never fake a proof.
pub struct Store<const N: usize> {
    nodes: Vec<Node<N>>,
    index: NodeIndex,
}

pub struct Node<const N: usize> {
    pub position: Position<N>,
    /// A root is its own parent.
    pub parent: NodeId,
    pub shift: Move,
    pub dead: bool,
}

impl<const N: usize> Store<N> {
    pub fn new(roots: &[Position<N>]) -> Self {
        let mut store = Self {
            nodes: Vec::new(),
            index: NodeIndex::default(),
        };
        for (id, root) in roots.iter().enumerate() {
            store.insert(*root, id as NodeId, Move::default());
        }
        store
    }

    pub fn is_root(&self, id: NodeId) -> bool {
        self.nodes
            .get(id as usize)
            .is_some_and(|node| node.parent == id)
    }

    #[inline]
    pub fn find(&self, position: &Position<N>) -> Option<NodeId> {
        self.index
            .find(position.digest(), |id| self[id].position == *position)
    }

    /// Adds a position that is not yet here.
    pub fn insert(&mut self, position: Position<N>, parent: NodeId, shift: Move) -> NodeId {
        let id = self.nodes.len() as NodeId;
        self.nodes.push(Node {
            position,
            parent,
            shift,
            dead: false,
        });
        self.index.insert(position.digest(), id);
        id
    }

    /// The node that `shift` leads to from `parent`, which is added if it is new.
    pub fn child(&mut self, parent: NodeId, shift: Move) -> NodeId {
        let position = self[parent].position.after(shift);
        self.find(&position)
            .unwrap_or_else(|| self.insert(position, parent, shift))
    }

    /// The root that the trail of `id` sets out from.
    pub fn root_of(&self, mut id: NodeId) -> NodeId {
        while !self.is_root(id) {
            id = self[id].parent;
        }
        id
    }

    /// The node that is `moves` before `id` on its trail.
    pub fn ancestor(&self, id: NodeId, moves: usize) -> NodeId {
        (0..moves).fold(id, |id, _| self[id].parent)
    }

    /// The moves that led to `id`, in order.
    pub fn moves_to(&self, id: NodeId) -> Vec<Move> {
        let mut moves: Vec<Move> = self.trail(id).map(|(_, shift)| shift).collect();
        moves.reverse();
        moves
    }

    pub fn mark_dead(&mut self, id: NodeId) {
        self.nodes[id as usize].dead = true;
    }

    /// The nodes that moves led to on the way to `id`, last first.
    pub fn path(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| Some(self[id].parent))
            .take_while(|&id| !self.is_root(id))
    }

    /// The moves that led to `id`, last first, each with the position before it.
    pub fn trail(&self, id: NodeId) -> impl Iterator<Item = (Position<N>, Move)> {
        (self.path(id)).map(|id| (self[self[id].parent].position, self[id].shift))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + self.index.bytes_while_growing()
    }
}

impl<const N: usize> std::ops::Index<NodeId> for Store<N> {
    type Output = Node<N>;

    #[inline]
    fn index(&self, id: NodeId) -> &Node<N> {
        &self.nodes[id as usize]
    }
}
