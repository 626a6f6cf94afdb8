//! Solutions that are kept apart from their levels, and giving them to those.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use pushpack_core::play::{Puzzle, SolutionIndex};
use pushpack_format::{Collection, LooseSolution, Reader, StoredSolution};

use super::source::{Role, Source};
use crate::ledger::{Ending, UNDECODABLE};
use crate::{Diagnostic, Item, ReadOptions};

/// The solutions in some files, folders or posts.
#[derive(Debug, Default)]
pub struct Solutions {
    found: Vec<Found>,
    /// The files that have solutions and no level.
    pub(super) bare_files: HashSet<PathBuf>,
}

#[derive(Debug)]
struct Found {
    stored: StoredSolution,
    /// What its file is [called](stem).
    stem: String,
    /// What to say if it wins no level.
    unplaced: Diagnostic,
    /// How many of those after it are its lines, to be tried if it wins nothing.
    lines: usize,
}

impl Solutions {
    /// Levels count only for the solutions that they store. What cannot be read is `said`, and stops
    /// nothing else.
    pub(super) fn read(
        sources: &[Source],
        options: &ReadOptions,
        said: &mut Vec<Diagnostic>,
    ) -> Self {
        let (mut all, mut before) = (Self::default(), 0);
        for source in sources {
            let is_file = source.role != Role::Output && source.origin.folder().is_none();
            let read = is_file.then(|| all.add(source, options, said));
            let is_empty = source.role == Role::Named
                && std::mem::replace(&mut before, all.found.len()) == all.found.len();
            let empty = || Diagnostic::error("no solution found").input(&source.origin.name());
            if let Some(error) = read.and_then(Result::err).or(is_empty.then(empty)) {
                source.ledger.end(Ending::Failed);
                said.push(error);
            }
        }
        all
    }

    fn add(
        &mut self,
        source: &Source,
        options: &ReadOptions,
        said: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let name = source.origin.name();
        let opened = source.origin.clone().open(options);
        let reader = opened.map_err(|error| Diagnostic::cannot("read", &name, error))?;
        let text = (reader.into_text()).map_err(|error| Diagnostic::of_error(&error, &name))?;
        let (before, stem) = (self.found.len(), stem(&name));
        let unplaced = || Diagnostic::warning("these moves win none of the levels").input(&name);
        let (mut reader, mut has_level) = (Reader::from_text(&text), false);
        for entry in reader.by_ref().flatten() {
            has_level |= !entry.level.solutions.is_empty()
                || Puzzle::from_level(&entry.level, &Collection::default(), None).is_ok();
            let unplaced = unplaced().level(Some(entry.number), entry.level.title);
            let found = entry.level.solutions.into_iter().map(|stored| Found {
                stored,
                stem: stem.clone(),
                unplaced: unplaced.clone(),
                lines: 0,
            });
            self.found.extend(found);
        }
        // With a level in it, a text has loose solutions only before that.
        let header = reader.collection().notes.join("\n");
        for mut loose in LooseSolution::find_all(if has_level { &header } else { &text }) {
            let lines = std::mem::take(&mut loose.lines);
            let mut count = lines.len();
            for loose in [loose].into_iter().chain(lines) {
                self.found.push(Found {
                    unplaced: unplaced().place((!has_level).then_some(loose.place)),
                    stored: loose.stored,
                    stem: stem.clone(),
                    lines: std::mem::take(&mut count),
                });
            }
        }
        if self.found.len() > before {
            if text.contains('\u{fffd}') {
                said.push(Diagnostic::warning(UNDECODABLE).input(&name));
            }
            let path = source.ledger.path().filter(|_| !has_level);
            self.bare_files.extend(path.map(Path::to_owned));
        }
        Ok(())
    }

    /// Gives each solution to the levels among `items` that it wins. If its file is named after some
    /// of those, it goes to them alone. The result names the solutions that win none.
    pub fn attach(self, items: &mut [Item]) -> Vec<Diagnostic> {
        let index = SolutionIndex::new(self.found.iter().map(|it| &*it.stored.moves).collect());
        let mut wins = vec![Vec::new(); self.found.len()];
        let mut puzzles = HashMap::new();
        for (at, item) in items.iter().enumerate() {
            if let Ok(puzzle) = Puzzle::from_level(&item.level, item.collection(), None) {
                for (found, solution) in index.winning(&puzzle) {
                    wins[found].push((at, solution));
                    puzzles
                        .entry(at)
                        .or_insert_with(|| (puzzle.clone(), Vec::new()));
                }
            }
        }
        let (mut unplaced, mut next) = (Vec::new(), 0);
        while let Some(whole) = self.found.get(next) {
            let lines = next + 1..next + 1 + whole.lines;
            let is_list =
                wins[next].is_empty() && wins[lines.clone()].iter().any(|it| !it.is_empty());
            for taken in if is_list {
                lines.clone()
            } else {
                next..next + 1
            } {
                let (found, mut won) = (&self.found[taken], std::mem::take(&mut wins[taken]));
                unplaced.extend(won.is_empty().then(|| found.unplaced.clone()));
                if won
                    .iter()
                    .any(|&(at, _)| is_called(&items[at], &found.stem))
                {
                    won.retain(|&(at, _)| is_called(&items[at], &found.stem));
                }
                for (at, solution) in won {
                    (puzzles.entry(at)).and_modify(|(_, own)| own.push((solution, &found.stored)));
                }
            }
            next = lines.end;
        }
        for (at, (puzzle, found)) in puzzles {
            puzzle.attach(&mut items[at].level, found);
        }
        unplaced
    }
}

/// A file's name without its folder, its extension, its case and its punctuation.
fn stem(name: &str) -> String {
    plain(
        &Path::new(name)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy(),
    )
}

fn plain(text: &str) -> String {
    let letters = text.chars().filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// Whether `name` is that of the level's file, its title or its number.
fn is_called(item: &Item, name: &str) -> bool {
    item.input
        .name
        .as_deref()
        .is_some_and(|it| stem(it) == name)
        || item
            .level
            .title
            .as_deref()
            .is_some_and(|it| plain(it) == name)
        || name.parse() == Ok(item.number)
}
