//! The levels of all the inputs, one at a time.

use std::collections::VecDeque;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use pushpack_format::{Entry, ReadError};

use super::origin::Stream;
use super::source::{Role, Source, unfold};
use crate::ledger::{Ending, UNDECODABLE};
use crate::{Diagnostic, Input, Item, Ledger, Origin, ReadOptions, Shard, Solutions};

/// What the inputs have next.
#[derive(Debug)]
pub enum Slot {
    /// A level that is wanted.
    Selected(Item),
    /// A level that is only to be [written back](Levels::keep_unselected).
    Skipped(Item),
    /// A wanted level that cannot be read, in this input. The error has its number.
    Unreadable(Arc<Input>, Diagnostic),
    /// Something else to be said, perhaps that a whole input failed.
    Said(Diagnostic),
}

impl Slot {
    /// The size of its board, for a [`Runner`](pushpack_core::runner::Runner) to weigh.
    pub fn squares(&self) -> usize {
        match self {
            Self::Selected(item) | Self::Skipped(item) => {
                item.level.board.width() * item.level.board.height()
            }
            Self::Unreadable(..) | Self::Said(_) => 0,
        }
    }
}

/// An iterator over the levels of some inputs, and over what there is to say of those, in order.
/// It goes on past whatever cannot be read.
pub struct Levels {
    /// A folder comes after its files.
    pending: VecDeque<Source>,
    ledgers: Vec<Arc<Ledger>>,
    options: Arc<ReadOptions>,
    are_many: bool,
    keeps_unselected: bool,
    /// The selected levels of the current input, if they wait to be put in the selection's order.
    held: Option<Vec<Item>>,
    /// With whether the levels of the other shards are kept.
    shard: Option<(Shard, bool)>,
    current: Option<Current>,
    ready: VecDeque<Slot>,
    /// The levels so far, readable or not, through all the inputs.
    position: usize,
    /// The readable ones since the last input that the user named.
    found: usize,
}

/// The input that is being read.
struct Current {
    reader: Stream,
    name: String,
    /// It gets its collection with the first level.
    input: Option<Arc<Input>>,
    is_named: bool,
    ledger: Arc<Ledger>,
    count: usize,
    has_warned: bool,
    has_told_of_bytes: bool,
}

impl Levels {
    /// Reads `origins` in turn. What the run writes, to `output` or to standard output, is no input
    /// of a folder that it lies in.
    pub fn new(origins: Vec<Origin>, options: ReadOptions, output: Option<&Path>) -> Self {
        let are_many = origins.len() > 1 || origins.iter().any(|it| it.folder().is_some());
        let options = Arc::new(options);
        let sources = Vec::from_iter(
            origins
                .into_iter()
                .flat_map(|it| unfold(it, &options, output)),
        );
        Self {
            ledgers: Vec::from_iter(sources.iter().map(|it| Arc::clone(&it.ledger))),
            pending: sources
                .into_iter()
                .filter(|it| it.role != Role::Output)
                .collect(),
            options,
            are_many,
            keeps_unselected: false,
            held: None,
            shard: None,
            current: None,
            ready: VecDeque::new(),
            position: 0,
            found: 0,
        }
    }

    /// Gives the levels outside the selection too, for a caller that writes the collection back.
    pub fn keep_unselected(&mut self) {
        self.keeps_unselected = true;
    }

    /// Gives the levels of each input in the order in which the selection names them.
    pub fn follow_selection(&mut self) {
        let selection = self.options.selection.as_ref();
        self.held = selection.filter(|it| !it.is_rising()).map(|_| Vec::new());
    }

    /// Selects only the levels of `shard`, counted through all the inputs. The others are left out,
    /// unless they are to be written back to an input, which is the file `output`.
    pub fn deal(&mut self, shard: Shard, output: Option<&Path>) {
        self.shard = Some((shard, output.is_some_and(|path| self.reads(path))));
    }

    /// Reads the solutions in `origins`, which become inputs of the run too. The files that have
    /// some and no level are then passed over in the folders of levels. Ask before reading.
    pub fn read_solutions(
        &mut self,
        origins: Vec<Origin>,
        output: Option<&Path>,
        said: &mut Vec<Diagnostic>,
    ) -> Solutions {
        let options = Arc::new(ReadOptions {
            encoding: self.options.encoding,
            ..ReadOptions::default()
        });
        let sources = origins
            .into_iter()
            .flat_map(|it| unfold(it, &options, output));
        let sources = Vec::from_iter(sources);
        (self.ledgers).extend(sources.iter().map(|it| Arc::clone(&it.ledger)));
        let solutions = Solutions::read(&sources, &options, said);
        let is_bare = |path: &Path| solutions.bare_files.contains(path);
        (self.pending)
            .retain(|it| it.role == Role::Named || !it.ledger.path().is_some_and(is_bare));
        solutions
    }

    /// The ledger of each input. They fill as the inputs are read.
    pub fn ledgers(&self) -> Vec<Arc<Ledger>> {
        self.ledgers.clone()
    }

    /// Whether the file at `path` is one of the inputs that are still to come.
    pub fn reads(&self, path: &Path) -> bool {
        self.pending.iter().any(|source| source.ledger.is_of(path))
    }

    /// Whether all inputs say the same of their levels as a whole, so that this can head a file of
    /// them. To tell, it looks at the first level of each. Ask before reading.
    pub fn share_a_header(&self) -> bool {
        if self.pending.len() == 1 {
            return true;
        }
        let mut headers = (self.pending.iter()).filter_map(|source| source.header(&self.options));
        let first = headers.next().flatten();
        first.is_some() && headers.all(|other| other == first)
    }

    /// Opens the first input now, and not when its first level is asked for.
    ///
    /// # Errors
    ///
    /// If the system will not give it.
    pub fn open_first(&mut self) -> Result<(), Diagnostic> {
        self.pending
            .pop_front()
            .map_or(Ok(()), |source| self.open(source))
    }

    fn open(&mut self, source: Source) -> Result<(), Diagnostic> {
        let (name, ledger) = (source.origin.name(), source.ledger);
        if source.role == Role::Named && source.origin.folder().is_some() {
            if std::mem::take(&mut self.found) == 0 {
                ledger.end(Ending::Failed);
                self.say(Diagnostic::error("no level found").input(&name));
            }
            return Ok(());
        }
        let reader = source.origin.open(&self.options).map_err(|error| {
            ledger.end(Ending::Failed);
            Diagnostic::cannot("read", &name, error)
        })?;
        self.current = Some(Current {
            reader,
            name,
            input: None,
            is_named: source.role == Role::Named,
            ledger,
            count: 0,
            has_warned: false,
            has_told_of_bytes: false,
        });
        Ok(())
    }

    fn say(&mut self, diagnostic: Diagnostic) {
        self.ready.push_back(Slot::Said(diagnostic));
    }

    /// Reads one level. The warnings that come with it are made ready.
    fn advance(&mut self) -> Option<Slot> {
        let current = self.current.as_mut()?;
        let selection = self.options.selection.as_ref();
        let is_done = !self.keeps_unselected && selection.is_some_and(|s| s.ends_by(current.count));
        let read = (!is_done).then(|| current.reader.next()).flatten();
        let is_selected = |number| selection.is_none_or(|it| it.contains(number));
        for warning in current.reader.take_warnings() {
            current.has_warned = true;
            if warning.level.is_none_or(is_selected) {
                let warning = Diagnostic::of_warning(warning, &current.name);
                self.ready.push_back(Slot::Said(warning));
            }
        }
        let read = match read {
            Some(Err(error)) if error.level().is_none() => return self.close(Some(error)),
            None => return self.close(None),
            Some(read) => read,
        };
        self.ready.extend(current.undecodable().map(Slot::Said));
        current.count += 1;
        self.position += 1;
        self.found += usize::from(read.is_ok());
        let (is_ours, keeps_others) = match self.shard {
            Some((shard, keeps_others)) => (shard.contains(self.position), keeps_others),
            None => (true, false),
        };
        let is_selected = is_selected(current.count);
        match read {
            Ok(entry) if is_selected && is_ours => {
                let item = current.item(entry, self.are_many);
                let Some(held) = &mut self.held else {
                    return Some(Slot::Selected(item));
                };
                held.push(item);
                None
            }
            Ok(entry) if self.keeps_unselected && (is_ours || keeps_others) => {
                Some(Slot::Skipped(current.item(entry, self.are_many)))
            }
            Ok(_) => None,
            Err(error) => {
                let error = Diagnostic::of_error(&error, &current.name);
                match is_selected && is_ours {
                    true => Some(Slot::Unreadable(current.named(self.are_many).into(), error)),
                    false => (is_selected || self.keeps_unselected).then_some(Slot::Said(error)),
                }
            }
        }
    }

    /// Ends the current input, at a `failure` of the whole if there is one.
    fn close(&mut self, failure: Option<ReadError>) -> Option<Slot> {
        let mut current = self.current.take()?;
        if let (Some(held), Some(selection)) = (&mut self.held, &self.options.selection) {
            held.sort_by_key(|item| selection.rank(item.number));
            self.ready.extend(held.drain(..).map(Slot::Selected));
        }
        let is_binary = failure.as_ref().is_some_and(ReadError::is_binary);
        let undecodable = current.undecodable().filter(|_| !is_binary);
        let (name, count) = (&current.name, current.count);
        let holds_none = count == 0 && !current.has_warned;
        if holds_none && !current.is_named && (failure.is_none() || is_binary) {
            current.ledger.end(Ending::Read(Default::default()));
            return Some(Slot::Said(Diagnostic::note(format!(
                "{name} holds no level, and is skipped"
            ))));
        }
        let is_mistaken = current.is_named && std::mem::take(&mut self.found) == 0;
        if is_mistaken || failure.as_ref().is_some_and(ReadError::is_io) {
            current.ledger.end(Ending::Failed);
        }
        self.ready.extend(undecodable.map(Slot::Said));
        let missing = self
            .options
            .selection
            .as_ref()
            .and_then(|it| it.missing(count));
        let error = match (failure, missing) {
            (Some(failure), _) => return Some(Slot::Said(Diagnostic::of_error(&failure, name))),
            _ if count == 0 => Diagnostic::error("no level found").help(
                "a board looks like 5#|#@$.#|5# or 1 2/3 0; --from and --encoding say how to read",
            ),
            (_, Some(number)) => {
                Diagnostic::error(format!("there is no level {number}; the last is {count}"))
            }
            (_, None) => return None,
        };
        Some(Slot::Said(error.input(name)))
    }
}

impl Iterator for Levels {
    type Item = Slot;

    fn next(&mut self) -> Option<Slot> {
        loop {
            if let Some(slot) = self.ready.pop_front() {
                return Some(slot);
            }
            if self.current.is_none() {
                let source = self.pending.pop_front()?;
                if let Err(error) = self.open(source) {
                    self.say(error);
                }
            } else if let Some(slot) = self.advance() {
                if self.ready.is_empty() {
                    return Some(slot);
                }
                self.ready.push_back(slot);
            }
        }
    }
}

impl fmt::Debug for Levels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Levels").finish_non_exhaustive()
    }
}

impl Current {
    /// The warning, once, if some bytes so far do not fit the encoding.
    fn undecodable(&mut self) -> Option<Diagnostic> {
        let help = "name the right one with --encoding, such as latin1, or in the XML declaration";
        let is_news =
            self.reader.met_undecodable() && !std::mem::replace(&mut self.has_told_of_bytes, true);
        is_news.then(|| {
            Diagnostic::warning(UNDECODABLE)
                .input(&self.name)
                .help(help)
        })
    }

    fn named(&self, is_one_of_many: bool) -> Input {
        Input {
            name: Some(self.name.clone()),
            collection: self.reader.collection().clone(),
            is_one_of_many,
            ledger: Some(Arc::clone(&self.ledger)),
        }
    }

    fn item(&mut self, entry: Entry, are_many: bool) -> Item {
        let input = (self.input.clone())
            .unwrap_or_else(|| Arc::clone(self.input.insert(self.named(are_many).into())));
        Item {
            number: entry.number,
            level: entry.level,
            input,
            source: Some(entry.source),
        }
    }
}

/// However early reading stops, the ledger learns what was skipped so far.
impl Drop for Current {
    fn drop(&mut self) {
        self.ledger.end(Ending::Read(self.reader.losses().clone()));
    }
}
