//! Moves without their Markdown, LaTeX and remarks.

use super::prose::Words;
use super::tags::Tag;
use super::{Answer, Doubt, Search, Unreadable};
use crate::moves::words::{self, Dialect, Runs};
use crate::moves::{is_empty_list, plan, split_remark};

/// What LaTeX's commands come to. Any other is a word that is not a move.
const COMMANDS: [(&[&str], &str); 7] = [
    (&["rightarrow", "Rightarrow", "longrightarrow", "to"], "→"),
    (&["leftarrow", "Leftarrow"], "←"),
    (&["uparrow", "Uparrow"], "↑"),
    (&["downarrow", "Downarrow"], "↓"),
    (&["times"], "×"),
    (&["quad", "qquad", "n"], " "),
    (
        &[
            "text",
            "textbf",
            "textit",
            "texttt",
            "textrm",
            "textsf",
            "mathrm",
            "mathbf",
            "mathtt",
            "mathsf",
            "mathit",
            "left",
            "right",
            "displaystyle",
        ],
        "",
    ),
];

/// Tags that say nothing: markup, and the tokens that end a turn.
#[rustfmt::skip]
const IDLE_TAGS: [&str; 25] = [
    "answer", "move", "action", "step", "br", "p", "b", "strong", "em", "code", "pre", "li", "ol",
    "ul", "s", "eos", "end", "return", "im_end", "eot_id", "eot", "endoftext", "end_of_turn",
    "text", "pad",
];

/// What is cut from the ends of the text that is shown as extracted.
const TRIMMED: &str = "*_`$.:!#“”。";

pub fn trimmed(text: &str) -> &str {
    let text = text.trim_matches(|c: char| c.is_whitespace() || TRIMMED.contains(c));
    let unquoted = text.trim_matches(['"', '\'']);
    if unquoted.contains(['"', '\'']) {
        text
    } else {
        unquoted
    }
}

pub fn is_blank(text: &str) -> bool {
    !undecorated(text)
        .contains(|c: char| c.is_alphanumeric() || words::is_arrow(c) || "<^>".contains(c))
}

/// The value in `moves = ["R", "U"]`.
pub fn assigned(code: &str) -> &str {
    let is_name = |name: &str| Words::of(name).names_moves() && !name.trim().contains(' ');
    code.split_once('=')
        .filter(|(name, _)| is_name(name))
        .map_or(code, |(_, value)| value)
}

/// `text` in the punctuation that moves are spelled with.
pub fn undecorated(text: &str) -> String {
    let (mut plain, mut offset) = (String::with_capacity(text.len()), 0);
    while let Some(character) = text[offset..].chars().next() {
        let rest = &text[offset + character.len_utf8()..];
        let own = &text[offset..text.len() - rest.len()];
        let is_power = rest
            .strip_prefix('{')
            .unwrap_or(rest)
            .starts_with(|c: char| c.is_ascii_digit())
            && plain.ends_with(|c: char| c.is_alphabetic() || c == '}');
        let (length, replacement) = match character {
            '\\' => command(rest),
            '<' if let Some(tag) = Tag::at(text, offset).filter(|tag| tag.is(&IDLE_TAGS)) => {
                (tag.span.len(), ",")
            }
            '~' if rest.starts_with("~~") => (3, ""),
            '.' if rest.starts_with("..") => (3, "…"),
            '^' | 'x' | '*' if is_power => (1, "×"),
            '=' if rest.starts_with('>') => (1, ""),
            '>' if plain.is_empty()
                && rest.starts_with(' ')
                && rest.contains(char::is_alphanumeric) =>
            {
                (1, "")
            }
            '$' | '!' | '\u{feff}' | '\u{200b}' | '✅' | '✓' | '✔' | '🎉' => (own.len(), ""),
            '#' if plain.ends_with('\n') || plain.is_empty() => (1, ""),
            '，' | '、' | '；' | '⟶' => (own.len(), ","),
            '。' => (own.len(), "."),
            '：' => (own.len(), ":"),
            '–' | '—' => (own.len(), "-"),
            _ => (own.len(), own),
        };
        plain.push_str(replacement);
        offset += length;
    }
    plain
}

/// The length of the LaTeX command that `rest` follows the backslash of, and what it comes to.
fn command(rest: &str) -> (usize, &'static str) {
    let name = &rest[..rest.bytes().take_while(u8::is_ascii_alphabetic).count()];
    match COMMANDS.iter().find(|(names, _)| names.contains(&name)) {
        Some((_, meaning)) => (1 + name.len(), meaning),
        None if rest.starts_with(['(', ')', '[', ']', ',', ';', '!', '\\']) => (2, " "),
        None => (1, if name.is_empty() { "" } else { "\\" }),
    }
}

/// The number of a line such as `2. up` or `Step 2: up`, and the rest of it.
pub fn numbered(line: &str) -> Option<(usize, &str)> {
    let is_decoration = |c: char| c.is_whitespace() || "*#-".contains(c);
    let line = line.trim_start_matches(is_decoration);
    let is_step = |word: &&str| {
        ["step", "move"]
            .iter()
            .any(|step| step.eq_ignore_ascii_case(word))
    };
    let line = line
        .get(..4)
        .filter(is_step)
        .map_or(line, |_| line[4..].trim_start());
    let (digits, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let rest = rest.trim_start_matches('*').strip_prefix(['.', ':', ')'])?;
    Some((digits.parse().ok()?, rest)).filter(|_| rest.starts_with([' ', '*']))
}

/// Moves, and what was said beside them.
#[derive(Default)]
pub struct Annotated {
    pub moves: String,
    /// The moves with their glosses in place.
    glossed: String,
    /// What was in brackets and is moves, as in `RU (right, up)`.
    glosses: String,
}

impl Search<'_> {
    /// Reads `text`, which is nothing but moves and remarks on them.
    pub(super) fn moves(self, text: &str) -> Result<Answer, Unreadable> {
        let runs = self.runs(text).map_err(|doubt| doubt.about(text))?;
        Ok(Answer {
            text: trimmed(text).into(),
            runs,
        })
    }

    fn runs(self, text: &str) -> Result<Runs, Doubt> {
        if is_empty_list(trimmed(text)) {
            return Ok(Runs::default());
        } else if self.is_plan(text) {
            return Ok(plan::parse(text)?.into_iter().collect());
        }
        let parse = |text: &str| words::parse(text, Dialect::reply(self.notation));
        let text = undecorated(text);
        let runs = match total(&text) {
            Some((before, total)) => match self.glossed(before)? {
                // A word of letters cannot have a count, so the model only counted wrong.
                runs if runs.count() == total
                    || (runs.count() > 1 && Words::of(before).count() == 1) =>
                {
                    runs
                }
                runs if runs.count() == 1 => parse(&text)?,
                _ => return Err(Doubt::Aside),
            },
            None => self.glossed(&text)?,
        };
        if runs.count() == 0 || is_tile_board(&text, &runs) {
            return Err(Doubt::NotMoves);
        }
        Ok(runs)
    }

    pub(super) fn is_plan(self, text: &str) -> bool {
        !self.notation.is_tiles() && plan::is_bare(text)
    }

    /// The moves of `text`, if its glosses say the same.
    fn glossed(self, text: &str) -> Result<Runs, Doubt> {
        let parse = |text: &str| words::parse(text, Dialect::reply(self.notation));
        let annotated = self.annotated(text);
        let runs = parse(&annotated.moves)?;
        if annotated.glosses.is_empty() {
            return Ok(runs);
        }
        let glosses = parse(&annotated.glosses)?;
        if glosses == runs {
            Ok(runs)
        } else if !glosses.agrees_with(&runs) {
            Err(Doubt::Aside)
        } else {
            // Tiles and their ways, as in `4 (left), 5 (up)` or `4, 5 (LU)`.
            Ok(parse(&annotated.glossed).unwrap_or(runs))
        }
    }

    /// Takes the remarks out of `text`: comments, what follows a move in brackets, and what follows
    /// it after a dash or a colon in a numbered list. One that may amend the move is left in.
    pub(super) fn annotated(self, text: &str) -> Annotated {
        let mut annotated = Annotated::default();
        for line in text.lines() {
            let mut rest = self.without_remark(split_remark(line).0);
            while let Some((before, aside, after)) = bracket(rest) {
                let is_aside = before.trim_end().ends_with(|c: char| !",;|)[".contains(c))
                    && Words::of(before).count() > 0
                    && !before.trim_end().ends_with(" to");
                let kept = match self.spelling(aside) {
                    _ if !is_aside || is_count(aside) || Words::of(aside).amends() => {
                        &rest[..rest.len() - after.len()]
                    }
                    Some(_) if !is_pair(aside) && !Words::of(aside).is_command() => {
                        annotated.glosses.extend([aside, ","]);
                        annotated.moves.push_str(before);
                        annotated.glossed.extend([before, " ", aside]);
                        rest = after;
                        continue;
                    }
                    _ => before,
                };
                annotated.push(kept);
                rest = after;
            }
            annotated.push(rest);
            annotated.push("\n");
        }
        annotated
    }

    fn without_remark(self, line: &str) -> &str {
        let item = numbered(line).map_or(line.len(), |(_, rest)| line.len() - rest.len());
        let signs = [" - ", ": ", ":* ", ":** ", " -> ", " → "].iter();
        let dash = signs.filter_map(|sign| Some(item + line[item..].find(sign)?));
        match dash.chain(line.find(" # ")).min() {
            Some(at)
                if self.spelling(&line[at..]).is_none() && !Words::of(&line[at..]).amends() =>
            {
                &line[..at]
            }
            _ => line,
        }
    }
}

impl Annotated {
    fn push(&mut self, text: &str) {
        self.moves.push_str(text);
        self.glossed.push_str(text);
    }
}

/// What is before, in and after the first pair of round brackets.
fn bracket(text: &str) -> Option<(&str, &str, &str)> {
    let open = text.find('(')?;
    let close = super::marks::partner(text, open, b'(', b')')?;
    Some((&text[..open], &text[open + 1..close], &text[close + 1..]))
}

/// As `2`, `x2` and `2 times` are.
fn is_count(aside: &str) -> bool {
    let rest = aside.trim_matches(|c: char| " x×".contains(c));
    let unit = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    unit.len() < rest.len()
        && (unit.is_empty() || unit.starts_with(" ") && unit.contains(char::is_alphabetic))
}

/// As the square `(2, 3)` is.
fn is_pair(aside: &str) -> bool {
    aside.split_once(',').is_some_and(|(row, column)| {
        [row, column]
            .iter()
            .all(|number| number.trim().parse::<u16>().is_ok())
    })
}

/// The moves and their number, if `text` ends in a remark such as `(5 moves)` and has no other.
fn total(text: &str) -> Option<(&str, usize)> {
    let (before, aside) = trimmed(text).strip_suffix(')')?.rsplit_once('(')?;
    let (number, unit) = aside.split_once(' ')?;
    let is_unit = ["move", "step", "slide"]
        .iter()
        .any(|known| unit.starts_with(known));
    let is_only = !before
        .match_indices('(')
        .any(|(at, _)| before[at + 1..].starts_with(char::is_numeric));
    Some((before, number.parse().ok()?)).filter(|_| is_unit && is_only)
}

/// Whether these tiles are each tile once, in rows.
fn is_tile_board(text: &str, runs: &Runs) -> bool {
    let rows = text
        .split(['\n', '/'])
        .filter(|line| numbered(line).is_none() && Words::of(line).count() > 1);
    rows.count() > 1
        && runs.tiles().is_some_and(|mut tiles| {
            tiles.sort_unstable();
            (1..)
                .zip(tiles)
                .all(|(place, tile)| place == usize::from(tile))
        })
}
