//! Solutions that stand without their levels, as in a `.sol` file or a post.

use super::draft::title_in;
use super::line::{is_hidden, unquote};
use super::property::{is_keyed, key_of};
use super::solution::{is_heading, is_letterless, is_moves};
use crate::moves::is_spelled;
use crate::syntax::source::offset_in;
use crate::{Place, StoredSolution};

/// The keys under which programs and mails name who found a solution.
const FINDERS: [&str; 6] = ["Player", "Solver", "Author", "By", "From", "Found by"];
/// After a label that is no heading, fewer letters than this are a word, such as `dull`.
const LEAST_LABELLED: usize = 6;

/// Moves that were found in a text. Only a replay tells which level they are for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LooseSolution {
    /// Where the moves start in the text.
    pub place: Place,
    /// The moves, with the heading over them and the lines that go with them.
    pub stored: StoredSolution,
    /// If the moves take several lines, each of these by itself. They may be a solution a line.
    pub lines: Vec<LooseSolution>,
}

enum Line<'a> {
    Blank,
    Text(&'a str),
    Moves {
        place: Place,
        label: Option<&'a str>,
        moves: &'a str,
    },
}

impl LooseSolution {
    /// All that `text` has, in order. A finder who is named before the first is that of all which
    /// name none.
    ///
    /// ```
    /// use pushpack_format::LooseSolution;
    ///
    /// let found = LooseSolution::find_all("Player: Ann\n\nPorch\nrrU\nLL\n\n2: dlU\n");
    /// assert_eq!(found[0].stored.moves, "rrULL");
    /// assert_eq!(found[1].stored.title.as_deref(), Some("2"));
    /// assert_eq!(found[1].stored.notes, ["Player: Ann"]);
    /// ```
    pub fn find_all(text: &str) -> Vec<Self> {
        let (mut found, mut gap, mut finders) = (Vec::<Self>::new(), Vec::new(), Vec::new());
        for line in lines(text) {
            let Line::Moves {
                place,
                label,
                moves,
            } = line
            else {
                gap.push(line);
                continue;
            };
            let mut next = Self::new(place, moves);
            match found.last_mut() {
                Some(last) if gap.is_empty() && label.is_none() => {
                    last.wrap(next);
                    continue;
                }
                Some(last) => last.stored.notes.extend(take_notes(&mut gap)),
                None => finders = take_finders(&mut gap),
            }
            let mut heading = last_paragraph(&gap).into_iter();
            let title = label.or_else(|| heading.next());
            next.stored.title = title.and_then(title_in);
            next.stored.notes.extend(heading.map(String::from));
            found.push(next);
            gap.clear();
        }
        if let Some(last) = found.last_mut() {
            gap.push(Line::Blank);
            last.stored.notes.extend(take_notes(&mut gap));
        }
        for solution in &mut found {
            solution.credit(&finders);
        }
        found
    }

    fn new(place: Place, moves: &str) -> Self {
        Self {
            place,
            stored: StoredSolution::new(moves),
            lines: Vec::new(),
        }
    }

    fn wrap(&mut self, line: Self) {
        if self.lines.is_empty() {
            self.lines
                .push(Self::new(self.place.clone(), &self.stored.moves));
        }
        self.stored.moves += &line.stored.moves;
        self.lines.push(line);
    }

    fn credit(&mut self, finders: &[String]) {
        if !self.stored.notes.iter().any(|note| names_finder(note)) {
            self.stored.notes.extend_from_slice(finders);
        }
        for line in &mut self.lines {
            line.stored.title.clone_from(&self.stored.title);
            line.stored.notes.clone_from(&self.stored.notes);
        }
    }
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut is_under_moves = false;
    (1..).zip(text.lines()).map(move |(number, written)| {
        let line = unquote(written.trim()).trim();
        let (label, moves) = match labelled(line) {
            _ if line.is_empty() || is_hidden(line) => (None, None),
            Some((label, moves)) => (Some(label), Some(moves)),
            None if is_moves(line, true) || is_under_moves && is_letterless(line) => {
                (None, Some(line))
            }
            None => (None, None),
        };
        is_under_moves = moves.is_some();
        match moves {
            Some(moves) => Line::Moves {
                place: Place {
                    line: number,
                    ..Place::new(written, offset_in(written, moves))
                },
                label,
                moves,
            },
            None if line.is_empty() || is_hidden(line) => Line::Blank,
            None => Line::Text(line),
        }
    })
}

/// The two parts of a line such as `Solution: rrU`, `12. rrU` or `Porch,rrUllD`.
fn labelled(line: &str) -> Option<(&str, &str)> {
    let is_number = |label: &str| {
        let digits = label.trim_start_matches('#').trim_end_matches(['.', ')']);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let numbered = line.split_once(' ').filter(|(label, _)| is_number(label));
    let splits = [line.rsplit_once([':', '\t', '=']), line.rsplit_once(',')];
    let holds_moves = |&(label, moves): &(&str, &str)| match is_heading(label) || is_number(label) {
        true => is_moves(moves, true) || is_spelled(moves),
        false => is_moves(moves, true) && moves.len() >= LEAST_LABELLED,
    };
    (splits.into_iter().chain([numbered]).flatten())
        .map(|(label, moves)| (label.trim(), moves.trim()))
        .find(holds_moves)
        .filter(|_| !names_finder(line) && key_of(line).is_none())
}

fn names_finder(line: &str) -> bool {
    let key = line.split_once(':').map_or("", |(key, _)| key.trim());
    FINDERS.iter().any(|known| known.eq_ignore_ascii_case(key))
}

impl<'a> Line<'a> {
    fn text(&self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// Takes the lines that hang under the moves above `gap`. Of those that touch the next moves too,
/// only properties do.
fn take_notes(gap: &mut Vec<Line<'_>>) -> Vec<String> {
    let touching = gap.iter().map_while(Line::text);
    let is_parted = touching.clone().count() < gap.len();
    let notes = touching.take_while(|line| !is_heading(line) && (is_parted || is_keyed(line)));
    let notes = Vec::from_iter(notes.map(String::from));
    gap.drain(..notes.len());
    notes
}

/// Takes the lines that name a finder, but for those among a heading that touches its moves.
fn take_finders(gap: &mut Vec<Line<'_>>) -> Vec<String> {
    let touching = gap.iter().rev().map_while(Line::text);
    let has_own = touching.clone().any(|line| !names_finder(line));
    let end = gap.len() - if has_own { touching.count() } else { 0 };
    let finders = gap.extract_if(..end, |line| line.text().is_some_and(names_finder));
    finders
        .filter_map(|line| line.text().map(String::from))
        .collect()
}

/// The lines that touch the moves below `gap`, or else a line that stands alone over them. The
/// title is the first.
fn last_paragraph<'a>(gap: &[Line<'a>]) -> Vec<&'a str> {
    let blanks = gap.iter().rev().take_while(|line| line.text().is_none());
    let blanks = blanks.count();
    let mut lines = Vec::from_iter(gap.iter().rev().skip(blanks).map_while(Line::text));
    lines.retain(|line| line.contains(char::is_alphanumeric));
    lines.reverse();
    lines.sort_by_key(|line| names_finder(line));
    if blanks > 0 && lines.len() > 1 {
        lines.retain(|line| is_heading(line) || names_finder(line));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each as `title | moves | notes`.
    fn found(text: &str) -> Vec<String> {
        let show = |LooseSolution { stored, .. }| {
            let title = stored.title.unwrap_or_default();
            format!("{title} | {} | {}", stored.moves, stored.notes.join("; "))
        };
        LooseSolution::find_all(text)
            .into_iter()
            .map(show)
            .collect()
    }

    #[test]
    fn headings_and_finders_stay_with_their_moves() {
        let post = "From: Bo\nSubject: two more\n\nLevel 3\nPlayer: Lulu\nrrU\nLL\n\n\
            > Level 4\n> 3dR\n> Time: 0:12\n\nThanks for reading,\nand good night.\n";
        assert_eq!(
            found(post),
            [
                "Level 3 | rrULL | Player: Lulu",
                "Level 4 | 3dR | Time: 0:12; From: Bo"
            ]
        );
        assert_eq!(
            found("Solution 1\nrR\nPlayer: Ann\nSolution 2\nlL\nPlayer: Bo"),
            [
                "Solution 1 | rR | Player: Ann",
                "Solution 2 | lL | Player: Bo"
            ]
        );
    }

    #[test]
    fn a_label_may_share_the_line() {
        let list = "1: rR\n2. lL\n3 dD\nPorch\trrUllD\nYard,uuDDll\nSolution: [4, 7]\nMood: dull\n";
        let moves = [
            "1 | rR",
            "2. | lL",
            "3 | dD",
            "Porch | rrUllD",
            "Yard | uuDDll",
        ];
        assert_eq!(found(list)[..5], moves.map(|it| format!("{it} | ")));
        assert_eq!(found(list)[5..], ["Solution | [4, 7] | Mood: dull"]);
    }

    #[test]
    fn lines_that_touch_are_offered_apart_too() {
        let found = LooseSolution::find_all("rR\nlL\n");
        let lines = found[0].lines.iter();
        assert!((lines.map(|it| (it.place.line, &*it.stored.moves))).eq([(1, "rR"), (2, "lL")]));
    }
}
