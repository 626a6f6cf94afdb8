//! The solutions that are kept with a level: their headings, the best one, and what is added.

use pushpack_format::moves::is_reverse_game;
use pushpack_format::{Level, StoredSolution};

use super::{Metric, Options, Puzzle, Rejection, Solution};

/// A stored solution that wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stored {
    /// The moves, replayed.
    pub solution: Solution,
    /// The metric by which it was proved shortest, if its heading has the check of that proof.
    pub proof: Option<Metric>,
}

impl Stored {
    /// Whether it is proved shortest by `metric`.
    pub fn proves(&self, metric: Metric) -> bool {
        self.proof.is_some_and(|proof| proof.covers(metric))
    }
}

impl Puzzle {
    /// Replays a stored solution, and reads its heading.
    ///
    /// # Errors
    ///
    /// If the moves do not win.
    pub fn read_stored(&self, stored: &StoredSolution) -> Result<Stored, Rejection> {
        let solution = self.read_solution(&stored.moves)?;
        let title = stored.title.as_deref().unwrap_or_default();
        let proof = self.proof_in(title, &solution);
        Ok(Stored { solution, proof })
    }

    /// The shortest by `metric` of the solutions in `level` that win. If the level starts solved,
    /// a circular one comes before one that moves nothing.
    ///
    /// # Errors
    ///
    /// Why the last stored solution does not win; `None` if there is none but reverse games.
    pub fn best_stored(&self, level: &Level, metric: Metric) -> Result<Stored, Option<Rejection>> {
        let mut last_rejection = None;
        let forward = (level.solutions.iter()).filter(|stored| !is_reverse_game(&stored.moves));
        let winning = forward.filter_map(|stored| {
            let note = |rejection| last_rejection = Some(rejection);
            self.read_stored(stored).map_err(note).ok()
        });
        let best = winning.min_by_key(|stored| self.rank(stored, metric));
        best.ok_or(last_rejection)
    }

    /// The stored solution of fewest moves that is what `options` ask for. With one, the level
    /// need not be searched again.
    pub fn stored_answer(&self, level: &Level, options: &Options) -> Option<Stored> {
        let wants_circular = options.circular && self.can_be_circular();
        let serves = |stored: &Stored| {
            let is_circular = self.is_circular(&stored.solution);
            match options.optimal {
                Some(metric) => stored.proves(self.metric(metric)) && is_circular == wants_circular,
                None => is_circular || !wants_circular,
            }
        };
        let serving = self.winning(level).filter(serves);
        serving.min_by_key(|stored| {
            (
                stored.solution.length().moves,
                !stored.proves(Metric::Pushes),
            )
        })
    }

    /// Adds `solution` to `level` if it says something new: by one of its puzzle's counts it is shorter
    /// than every stored one that wins, or it brings a `proof`. Says whether it was added.
    ///
    /// Its heading records the proof, with a check that ties it to this board and these moves. The
    /// level also gets the puzzle's [goal](Self::store_goal), without which the solution would not win.
    pub fn store(&self, level: &mut Level, solution: &Solution, proof: Option<Metric>) -> bool {
        self.store_goal(level);
        let new = Stored {
            solution: solution.clone(),
            proof,
        };
        if solution.length().moves == 0 || !self.improves(level, &new) {
            return false;
        }
        level.solutions.push(self.to_stored(solution, proof));
        true
    }

    /// `solution` under its heading.
    pub(crate) fn to_stored(&self, solution: &Solution, proof: Option<Metric>) -> StoredSolution {
        let mut stored = StoredSolution::new(solution.to_string());
        stored.title = Some(self.heading(solution, proof));
        stored
    }

    /// Whether `new` ranks before every solution in `level` by some metric.
    pub(crate) fn improves(&self, level: &Level, new: &Stored) -> bool {
        let known: Vec<Stored> = self.winning(level).collect();
        self.metrics().into_iter().any(|metric| {
            let rank = self.rank(new, metric);
            known.iter().all(|old| rank < self.rank(old, metric))
        })
    }

    /// Lower is better: circular if it can be, then short, then proved.
    pub(crate) fn rank(&self, stored: &Stored, metric: Metric) -> (bool, (usize, usize), u8) {
        let doubt = match stored.proof {
            Some(proof) if proof.covers(metric) => 0,
            Some(proof) if metric.covers(proof) => 1,
            _ => 2,
        };
        (
            !self.is_circular(&stored.solution),
            stored.solution.length().cost(metric),
            doubt,
        )
    }

    pub(crate) fn winning(&self, level: &Level) -> impl Iterator<Item = Stored> {
        (level.solutions.iter()).filter_map(|stored| self.read_stored(stored).ok())
    }
}
