//! Boards that are drawn in strings, perhaps among captions and sentences.

use super::boards::{Scales, is_sound};
use super::{Find, names, record};
use crate::formats::text;
use crate::syntax::legend::squares::cell_named;
use crate::syntax::legend::{Fit, Token};
use crate::syntax::source::SourceMap;
use crate::syntax::tile_text;
use crate::{Legend, Losses, Part};

/// The boards that are drawn in `lines`, which are the strings of a list or the lines of one
/// string. Their offsets count from the start of the input.
pub(super) fn boards_in(
    lines: &[Token<'_>],
    scales: Scales<'_>,
    is_list: bool,
    losses: &mut Losses,
) -> Vec<Find> {
    let weigh = |lines: &[Token<'_>], scales: Scales<'_>| {
        let (first, last) = (lines.first()?, lines.last()?);
        let range = first.offset..last.offset + last.text.len();
        let lines = Vec::from_iter(lines.iter().map(|line| line.rebased(range.start)));
        let parsed = match lines.as_slice() {
            &[line] if !scales.is_declared => scales.line(line, None),
            lines => scales.lines(lines),
        };
        Some((range, parsed?))
    };
    let alone = |line: &Token<'_>| weigh(&[*line], scales.strictly());
    let is_break = |line: &Token<'_>| {
        let text = line.text.trim();
        text.is_empty() || is_caption(text, scales.symbols()) || alone(line).is_some()
    };
    let is_blank = |line: &&Token<'_>| line.text.trim().is_empty();
    let lines = &lines[lines.iter().take_while(is_blank).count()..];
    let lines = &lines[..lines.len() - lines.iter().rev().take_while(is_blank).count()];
    let is_plain = !lines.iter().any(is_break);
    match weigh(lines, if is_plain { scales } else { scales.strictly() }) {
        Some((range, parsed)) if is_plain || is_sound(&parsed) => {
            return vec![Find::new(range, parsed)];
        }
        None if is_plain => return Vec::new(),
        _ => {}
    }

    let (mut finds, mut caption, mut prose) = (Vec::<Find>::new(), None, 0);
    // Where the first board has no caption over it, captions stand under their boards.
    let mut captions_lead = None;
    for part in lines.chunk_by(|a, b| !is_break(a) && !is_break(b)) {
        // Under its caption, even a board that counts up is meant.
        let is_goal = caption.is_some_and(names::is_goal);
        let goal = || {
            let board = tile_text::loose(part.iter().map(|line| line.text), None)?;
            Some((
                part[0].offset..part[0].offset,
                Ok((board.into(), SourceMap::default())),
            ))
        };
        let Some((range, parsed)) =
            weigh(part, scales.strictly()).or_else(|| is_goal.then(goal)?)
        else {
            let words = Vec::from_iter(part.iter().filter(|line| !is_blank(line)));
            prose += words.len();
            caption = words.last().map(|line| line.text.trim()).or(caption);
            continue;
        };
        let mut find = Find::new(range, parsed);
        let leads = *captions_lead.get_or_insert(caption.is_some());
        let caption = caption.take();
        find.is_goal = is_goal;
        let is_title = |caption: &&str| leads && (is_list || text::is_heading(caption));
        if let (Some(level), Some(title)) = (find.level(), caption.filter(is_title)) {
            level.title = text::title_in(title);
            prose -= 1;
        }
        finds.push(find);
    }
    record::pair_goals(&mut finds);
    finds.iter_mut().for_each(|f| f.is_in_prose = prose > 0);
    losses.add(Part::OtherText, prose * finds.len().min(1));
    finds
}

/// Whether `line` is words that stand between boards, and no row, even in unknown symbols.
fn is_caption(line: &str, legend: &Legend) -> bool {
    let is_word = |word: &&str| {
        let letters = word.trim_matches(|c: char| c.is_ascii_punctuation());
        let mut pairs = letters.as_bytes().array_windows::<3>();
        letters.len() > 2
            && letters.chars().skip(1).all(char::is_lowercase)
            && letters.contains(['a', 'e', 'i', 'o', 'u', 'y'])
            && cell_named(letters).is_none()
            && !pairs.any(|[a, b, c]| a == b && b == c)
    };
    let words = line.split_whitespace().filter(is_word).take(2).count();
    let is_prose = words > 1 || (words == 1 && line.starts_with(char::is_uppercase));
    let is_marked = text::is_heading(line) || line.ends_with(':') || line.starts_with("```");
    (is_prose || is_marked) && legend.fit(line) != Fit::Row
}

/// Takes the indent of the code from the rows under one that is on the opening quote's line.
pub(super) fn dedent(rows: &mut [Token<'_>]) {
    let indent = |row: &Token<'_>| row.text.len() - row.text.trim_start_matches([' ', '\t']).len();
    let end = rows.iter().position(|row| row.text.trim().is_empty());
    let end = end.unwrap_or(rows.len());
    let [first, others @ ..] = &mut rows[..end] else {
        return;
    };
    // A wall may stand one square further left than any under it, but no more.
    let least = others.iter().map(indent).min();
    if let Some(least) = least.filter(|&least| least > indent(first) + 1) {
        for row in others {
            (row.text, row.offset) = (&row.text[least..], row.offset + least);
        }
    }
}
