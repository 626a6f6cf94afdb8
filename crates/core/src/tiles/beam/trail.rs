//! The paths to a beam's positions, at a few bits for each position and layer.

use pushpack_format::Direction;

use crate::tiles::grid::Path;

/// The moves in one stretch.
pub const STRETCH: usize = 32;

/// The last moves of a path, two bits each, and the stretch that comes before them.
#[derive(Clone, Copy, Default)]
pub struct Trail {
    moves: u64,
    earlier: u32,
}

impl Trail {
    #[inline]
    pub fn then(self, direction: Direction) -> Self {
        Self {
            moves: self.moves << 2 | direction as u64,
            ..self
        }
    }
}

/// For every [`STRETCH`] layers, the trails that ended there.
#[derive(Default)]
pub struct Stretches(Vec<Vec<Trail>>);

impl Stretches {
    /// Files `trails`, which are full, and starts them anew. Of the stretches filed last time, only
    /// those that still lead somewhere are kept.
    pub fn file<'a>(&mut self, trails: impl Iterator<Item = &'a mut Trail>) {
        let restart = |(earlier, trail): (u32, &mut Trail)| {
            std::mem::replace(trail, Trail { moves: 0, earlier })
        };
        let mut full: Vec<Trail> = (0..).zip(trails).map(restart).collect();
        if let Some(last) = self.0.last_mut() {
            let mut new_indices = vec![None; last.len()];
            let mut kept = Vec::new();
            for trail in &mut full {
                let index = trail.earlier as usize;
                trail.earlier = *new_indices[index].get_or_insert_with(|| {
                    kept.push(last[index]);
                    kept.len() as u32 - 1
                });
            }
            *last = kept;
        }
        self.0.push(full);
    }

    /// The path of `length` moves that ends in `trail`, which was made since the last filing.
    pub fn path(&self, mut trail: Trail, length: usize) -> Path {
        let backwards = |moves: u64, count| {
            (0..count).map(move |index| Direction::ALL[(moves >> (2 * index) & 3) as usize])
        };
        let mut path: Path = backwards(trail.moves, length - STRETCH * self.0.len()).collect();
        for stretch in self.0.iter().rev() {
            trail = stretch[trail.earlier as usize];
            path.extend(backwards(trail.moves, STRETCH));
        }
        path.reverse();
        path
    }
}
