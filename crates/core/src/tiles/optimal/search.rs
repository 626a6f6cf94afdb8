//! One round of IDA* on pattern tables: depth first, a batch at a time, across threads.

use std::cmp::Reverse;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::expand::{BATCH, Children, Expander, Node};
use super::heuristic::Heuristic;
use super::round::Round;
use crate::Limit;
use crate::meter::Meter;
use crate::threads::on_threads;
use crate::tiles::grid::{Grid, Path};

/// Nodes between two looks at the budget.
const CHECK_EVERY: usize = 1 << 13;
const MAX_PROBE_WIDTH: u64 = 1 << 16;
/// The memory that has to be allowed for each node of the probe's width, which takes a tenth of it.
const PROBE_BYTES_A_NODE: u64 = 10_000;
/// A round is shared out once it has this many subtrees for each thread, so that none waits long.
const SUBTREES_A_THREAD: usize = 1 << 10;

/// Looks for a solution of exactly `bound` moves. None may be shorter.
///
/// A beam of about `probe` nodes goes first. If there is a solution it mostly finds one, and that
/// saves the last round, which costs more than all the others together.
pub fn round(
    heuristic: &Heuristic,
    grid: &Grid,
    bound: usize,
    probe: u64,
    meter: &Meter,
) -> Result<Round, Limit> {
    let round = match (grid.shape.cells(), heuristic.views[0].tables.len()) {
        (..=16, ..=4) => Search::<16, 4>::round,
        (..=25, ..=4) => Search::<25, 4>::round,
        _ => Search::<36, 9>::round,
    };
    let width = (probe / (2 * bound as u64 + 1)).min(meter.memory() as u64 / PROBE_BYTES_A_NODE);
    round(
        &Expander::new(heuristic, grid.shape),
        grid,
        bound,
        width.min(MAX_PROBE_WIDTH) as usize,
        meter,
    )
}

struct Search<'a, const CELLS: usize, const GROUPS: usize> {
    expander: &'a Expander<'a>,
    bound: usize,
    meter: &'a Meter<'a>,
    /// The roots of the subtrees, and how many of them threads have taken.
    subtrees: Vec<Node<CELLS, GROUPS>>,
    taken: AtomicUsize,
    /// The opening of a solution, or why the search stopped.
    end: OnceLock<Result<Path, Limit>>,
}

impl<'a, const CELLS: usize, const GROUPS: usize> Search<'a, CELLS, GROUPS> {
    /// A node remembers only its opening. The rest is found again from there, which costs little.
    fn round(
        expander: &'a Expander<'a>,
        grid: &Grid,
        bound: usize,
        width: usize,
        meter: &'a Meter<'a>,
    ) -> Result<Round, Limit> {
        let mut grid = grid.clone();
        let mut path = Path::new();
        while path.len() < bound {
            let left = bound - path.len();
            let root = match expander.root(&grid, left) {
                Ok(root) => root,
                Err(needed) => return Ok(Round::AtLeast(needed)),
            };
            let search = Self {
                expander,
                bound: left,
                meter,
                subtrees: vec![root],
                taken: AtomicUsize::new(0),
                end: OnceLock::new(),
            };
            let Some(opening) = search.run(width).transpose()? else {
                return Ok(Round::AtLeast(bound + 2));
            };
            grid.walk(&opening);
            path.extend(opening);
        }
        Ok(Round::Found(path))
    }

    fn run(mut self, width: usize) -> Option<Result<Path, Limit>> {
        let root = self.subtrees.clone();
        while self.deepen() {
            if self.subtrees.len() > width {
                self.subtrees
                    .select_nth_unstable_by_key(width, |node| Reverse(node.promise()));
                self.subtrees.truncate(width);
            }
        }
        self.subtrees = root;
        let threads = self.meter.threads();
        while threads > 1 && self.subtrees.len() < threads * SUBTREES_A_THREAD && self.deepen() {}
        if self.end.get().is_none() && !self.subtrees.is_empty() {
            on_threads(threads, &|_| self.work());
        }
        self.end.into_inner()
    }

    /// Replaces the subtrees by their children, and says whether to go on.
    fn deepen(&mut self) -> bool {
        let mut children = Children::default();
        let parents = std::mem::take(&mut self.subtrees);
        for batches in parents.chunks(CHECK_EVERY) {
            let expand = |batch| {
                self.expander
                    .expand(batch, self.bound, &mut children, &mut self.subtrees)
            };
            let nodes = batches.chunks(BATCH).map(expand).sum();
            if !self.spend(nodes) {
                return false;
            }
        }
        !self.subtrees.is_empty() && !self.holds_solution(&self.subtrees[..1])
    }

    fn holds_solution(&self, nodes: &[Node<CELLS, GROUPS>]) -> bool {
        let home = nodes.iter().find(|node| node.moves_left == 0);
        home.inspect(|home| _ = self.end.set(Ok(home.opening(self.bound).collect())))
            .is_some()
    }

    fn work(&self) {
        let mut children = Children::default();
        let mut stack = Vec::new();
        let mut batch = Vec::new();
        let mut nodes = 0;
        loop {
            if stack.len() < BATCH / 2 {
                stack.extend(self.subtrees.get(self.taken.fetch_add(1, Relaxed)));
            }
            let rest = stack.len().saturating_sub(BATCH);
            batch.clear();
            batch.extend_from_slice(&stack[rest..]);
            stack.truncate(rest);
            if self.holds_solution(&batch) {
                batch.clear();
            }
            nodes += self
                .expander
                .expand(&batch, self.bound, &mut children, &mut stack);
            let due = batch.is_empty() || nodes >= CHECK_EVERY;
            if due && (!self.spend(std::mem::take(&mut nodes)) || batch.is_empty()) {
                return;
            }
        }
    }

    /// Books `nodes`, and says whether to go on.
    fn spend(&self, nodes: usize) -> bool {
        if let Err(limit) = self.meter.spend(nodes as u64) {
            self.end.get_or_init(|| Err(limit));
        }
        self.end.get().is_none()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::Budget;
    use crate::tiles::optimal::manhattan;
    use crate::tiles::pattern::{Builder, Pattern};
    use crate::tiles::tests::wandered;
    use crate::tiles::{Goal, Puzzle};

    fn deepen(mut bound: usize, round: impl Fn(usize) -> Result<Round, Limit>) -> Path {
        loop {
            match round(bound).unwrap() {
                Round::Found(path) => return path,
                Round::AtLeast(more) => bound = more,
            }
        }
    }

    #[test]
    fn tables_and_plain_search_agree_on_each_size_of_node() {
        let budget = Budget::default().threads(2);
        let meter = Meter::new(&budget);
        for (width, height, goal) in [
            (3, 5, Goal::Spiral),
            (2, 9, Goal::BlankFirst),
            (4, 7, Goal::BlankLast),
        ] {
            let solved = Puzzle::solved(width, height, &goal).unwrap();
            let (shape, home) = (solved.grid().shape, solved.grid().blank);
            let build = |pattern: Pattern| {
                let builder = Builder::new(shape, pattern.homes.len(), &|_| Ok(())).unwrap();
                Arc::new(builder.build(&pattern, &|_| Ok(())).unwrap())
            };
            let patterns = Heuristic::plan(shape, home, 3)
                .into_iter()
                .flat_map(|(_, patterns)| patterns);
            let heuristic =
                Heuristic::new(shape, home, 3, &patterns.map(build).collect::<Vec<_>>());
            for seed in 0..4 {
                let mut grid = wandered(solved.clone(), 40, seed).position().grid();
                let least = manhattan::lower_bound(&grid);
                let path = deepen(least, |bound| {
                    round(&heuristic, &grid, bound, 1000 * (seed % 2), &meter)
                });
                assert_eq!(
                    path.len(),
                    deepen(least, |bound| manhattan::round(&grid, bound, &meter)).len()
                );
                grid.walk(&path);
                assert_eq!(grid, solved.grid());
            }
        }
    }
}
