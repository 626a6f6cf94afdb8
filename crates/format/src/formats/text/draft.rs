//! Filing lines of text as titles, authors and notes.

use super::gap::{Above, is_quoted, is_remark, named};
use super::property::{Key, exact, key_of, property};
use crate::formats::spec::Found;
use crate::tree::names;
use crate::{Board, Collection, Level, Source, StoredSolution, TileBoard};

/// A line of a gap, by what it says.
enum Statement<'a> {
    Property(Key, &'a str),
    Exact(Key, String),
    Text,
}

/// The lines of `text` with their meanings. A comment block hides the plain keys within it.
fn statements(text: &str) -> impl Iterator<Item = (&str, Statement<'_>)> {
    let mut lines = text.lines();
    let mut in_comment = false;
    std::iter::from_fn(move || {
        let line = lines.next()?.trim_end();
        let statement = match property(line) {
            Some((Key::Comment, _)) => {
                let mut keys = lines.clone().filter_map(key_of);
                let next_mark = keys.find(|key| matches!(key, Key::Comment | Key::CommentEnd));
                in_comment = next_mark == Some(Key::CommentEnd);
                Statement::Text
            }
            Some((Key::CommentEnd, _)) => {
                in_comment = false;
                Statement::Text
            }
            Some((key @ (Key::ExactTitle | Key::ExactAuthor | Key::ExactNote), value)) => {
                exact(value).map_or(Statement::Text, |text| Statement::Exact(key, text))
            }
            Some((key, value)) if !in_comment => Statement::Property(key, value),
            _ => Statement::Text,
        };
        Some((line, statement))
    })
}

/// Adds the notes of one gap, with the blank lines between them but not those around them.
#[derive(Default)]
struct Notes {
    /// `None` before the first note.
    blanks: Option<usize>,
}

impl Notes {
    fn add_line(&mut self, line: &str, notes: &mut impl Extend<String>) {
        match &mut self.blanks {
            Some(blanks) if line.is_empty() => *blanks += 1,
            None if line.is_empty() => {}
            _ => self.add(line.to_owned(), notes),
        }
    }

    fn add(&mut self, note: String, notes: &mut impl Extend<String>) {
        let blanks = self.blanks.replace(0).unwrap_or(0);
        notes.extend(std::iter::repeat_n(String::new(), blanks).chain([note]));
    }
}

/// Files the text before the first board.
pub(super) fn read_header(text: &str, collection: &mut Collection) {
    let named = statements(text).any(|(_, s)| matches!(s, Statement::Property(Key::Collection, _)));
    let title_key = if named { Key::Collection } else { Key::Title };
    // We end a header with a blank line, and its notes stay notes.
    let is_foreign = !named && !text.ends_with("\n\n");
    let mut notes = Notes::default();
    for (line, statement) in statements(text) {
        match statement {
            Statement::Property(key, value) if key == title_key && collection.title.is_none() => {
                collection.title = filled(value);
            }
            Statement::Property(Key::Author, value) if collection.author.is_none() => {
                collection.author = filled(value);
            }
            Statement::Text
                if collection.title.is_none()
                    && is_foreign
                    && let Some((key, value)) = line.split_once([':', '='])
                    && names::is_set_title(key) =>
            {
                collection.title = filled(value.trim());
            }
            Statement::Exact(Key::ExactTitle, title) => collection.title = Some(title),
            Statement::Exact(Key::ExactAuthor, author) => collection.author = Some(author),
            Statement::Exact(_, note) => notes.add(note, &mut collection.notes),
            _ => notes.add_line(line, &mut collection.notes),
        }
    }
}

fn filled(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}

/// The title that a line of a heading gives.
pub(crate) fn title_in(line: &str) -> Option<String> {
    let line = line.trim();
    let remark = line.strip_prefix(';').or_else(|| line.strip_prefix("# "));
    filled(remark.map_or(line, str::trim_start))
}

/// Where a level's title came from, which says what may replace it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    /// From a title line, if from anywhere.
    Line,
    /// From a `Title:` over the first board, which may turn out to name the collection.
    FirstKey,
    Key,
}

/// How moves are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moves {
    /// On lines of their own. The keys that follow are theirs.
    Block,
    /// As `Solution: rrU`, which is one among the keys of the level.
    Property,
}

/// A level whose notes and solutions are still being read.
pub(super) struct Draft {
    level: Level,
    source: Source,
    naming: Naming,
    /// Whether its last moves might just as well be the next level's title, as `Dull` might.
    doubtful_moves: bool,
    /// Whether a block of moves has been read, after which no key is the level's.
    past_moves: bool,
}

impl Draft {
    pub fn new(board: Board, source: Source) -> Self {
        Self {
            level: Level::new(board),
            source,
            naming: Naming::Line,
            doubtful_moves: false,
            past_moves: false,
        }
    }

    pub fn finish(self) -> Found {
        Found::Level(self.level, self.source)
    }

    pub fn as_above(&self) -> Above {
        match self.level.title {
            Some(_) => Above::Titled,
            None => Above::Untitled,
        }
    }

    /// Files the lines over the board. The first that is no property or rule is the title.
    pub fn read_heading(&mut self, text: &str, first_level: bool, collection: &mut Collection) {
        let last_touches = !text.ends_with("\n\n");
        let text = text.trim_end();
        // Most headings are a number or a name, which has neither a key nor XSok's `AUTHOR`.
        if !text
            .bytes()
            .any(|byte| matches!(byte, b':' | b'=' | b'\n' | b'A'))
        {
            self.level.title = title_in(text);
            return;
        }
        let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
        if let Some(title) = named(first).filter(|_| last_touches) {
            self.level.title = filled(title);
            return self.file(rest, collection);
        }
        if !text.contains('\n') && key_of(text).is_none() {
            self.level.title = title_in(text);
            return;
        }
        let mut lines: Vec<&str> = text.lines().collect();
        let is_title = |line: &&str| key_of(line).is_none() && line.contains(char::is_alphanumeric);
        if let Some(index) = lines.iter().position(is_title) {
            self.level.title = title_in(lines.remove(index));
            let name = lines.get(index).and_then(|line| title_in(line));
            if let (Some(title), Some(name)) = (&mut self.level.title, name)
                && is_quoted(&name)
            {
                title.extend([" ", &name]);
                lines.remove(index);
            }
        }
        self.file(&lines.join("\n"), collection);
        if first_level && self.naming == Naming::Key {
            self.naming = Naming::FirstKey;
        }
    }

    /// Files the lines under the board, or under its last moves.
    pub fn read_notes(&mut self, mut text: &str, collection: &mut Collection) {
        if text.trim_start().is_empty() {
            return;
        }
        self.doubtful_moves = false;
        let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
        let bare = self.level.title.is_none() && self.level.solutions.is_empty();
        if bare && is_remark(first) && key_of(first).is_none() {
            self.level.title = title_in(first);
            text = rest;
        }
        self.file(text, collection);
    }

    fn file(&mut self, text: &str, collection: &mut Collection) {
        let mut notes = Notes::default();
        for (line, statement) in statements(text) {
            match statement {
                Statement::Property(Key::Goal, goal) if self.takes_goal() => {
                    self.level.goal = goal.parse().ok();
                }
                Statement::Property(..) if self.past_moves => notes.add_line(line, self.notes()),
                Statement::Property(Key::Title, title) if self.takes_title() => {
                    self.rename(filled(title), collection);
                }
                Statement::Property(Key::Author, author) if self.level.author.is_none() => {
                    self.level.author = filled(author);
                }
                Statement::Exact(Key::ExactTitle, title) => match self.level.solutions.last_mut() {
                    Some(solution) => solution.title = Some(title),
                    None => self.rename(Some(title), collection),
                },
                Statement::Exact(Key::ExactAuthor, author) => self.level.author = Some(author),
                Statement::Exact(_, note) => notes.add(note, self.notes()),
                _ => notes.add_line(line, self.notes()),
            }
        }
    }

    /// Makes `goal` the level's, if that is of tiles, has its size and has none yet.
    pub fn take_goal(&mut self, goal: &TileBoard) -> bool {
        let board = &self.level.board;
        let fits =
            self.takes_goal() && (board.width(), board.height()) == (goal.width(), goal.height());
        if fits {
            self.level.goal = Some(goal.clone());
        }
        fits
    }

    fn takes_goal(&self) -> bool {
        self.level.goal.is_none() && matches!(self.level.board, Board::Tiles(_))
    }

    fn takes_title(&self) -> bool {
        self.level.title.is_none()
            || (self.naming != Naming::Key && self.level.solutions.is_empty())
    }

    /// Gives the level the title of a `Title:` line. The one that it had is not lost.
    fn rename(&mut self, title: Option<String>, collection: &mut Collection) {
        let Some(title) = title else { return };
        let old = self.level.title.take().filter(|old| *old != title);
        if self.naming == Naming::FirstKey && collection.title.is_none() {
            collection.title = old;
            collection.author = collection.author.take().or(self.level.author.take());
        } else if self.naming == Naming::Key {
            self.level.notes.extend(old);
        } else {
            self.level.notes.splice(..0, old);
        }
        (self.level.title, self.naming) = (Some(title), Naming::Key);
    }

    fn notes(&mut self) -> &mut Vec<String> {
        match self.level.solutions.last_mut() {
            Some(solution) => &mut solution.notes,
            None => &mut self.level.notes,
        }
    }

    /// Adds moves. Those that stand `alone`, with no heading and after a blank line, may be a word.
    pub fn add_moves(&mut self, solution: StoredSolution, form: Moves, alone: bool) {
        const LONGEST_WORD: usize = 6;
        let word = solution
            .moves
            .trim_end_matches(|c: char| c.is_ascii_digit());
        self.doubtful_moves = alone && word.len() <= LONGEST_WORD;
        self.past_moves |= form == Moves::Block;
        self.level.solutions.push(solution);
    }

    /// Gives up the last moves as the title of the next board: if they are doubtful, and either
    /// touch that board or follow a level that has a title line too.
    pub fn yield_title(&mut self, touching: bool) -> Option<String> {
        let habit = self.naming == Naming::Line && self.level.title.is_some();
        let solution = self
            .level
            .solutions
            .pop_if(|_| self.doubtful_moves && (touching || habit));
        solution.map(|solution| solution.moves)
    }
}
