//! Run-length encoding as boards and LURD share it: a count before a symbol or a `(group)`.

use nom::character::complete::{anychar, digit0};
use nom::combinator::opt;
use nom::{IResult, Parser};

use crate::error::Cause;
use crate::{MAX_DEPTH, ParseError};

/// A count, which may be empty, and what it repeats, which may be missing.
fn item(text: &str) -> IResult<&str, (&str, Option<char>), ()> {
    (digit0, opt(anychar)).parse(text)
}

/// The number that `digits` spell, where none mean 1 and too many mean a number past any limit.
pub(crate) fn count(digits: &str) -> usize {
    if digits.is_empty() {
        return 1;
    }
    digits.parse().unwrap_or(usize::MAX)
}

/// Appends the expansion of `text` to `out`, which may not grow past `limit`.
///
/// `symbol` reads one character, given with its offset; `None` stands for nothing. Sizes are
/// checked before anything is repeated, so no text costs more than the limit allows.
pub(crate) fn expand<T: Copy>(
    text: &str,
    (limit, too_long): (usize, Cause),
    out: &mut Vec<T>,
    mut symbol: impl FnMut(char, usize) -> Result<Option<T>, Cause>,
) -> Result<(), ParseError> {
    let mut groups = Vec::new();
    let mut rest = text;
    while let Ok((after, (digits, next))) = item(rest) {
        let offset = text.len() - rest.len();
        rest = after;
        let (start, times) = match (next, count(digits)) {
            (None, _) if digits.is_empty() => break,
            (None | Some(')'), _) if !digits.is_empty() => {
                return Err(Cause::DanglingCount.at(offset));
            }
            (_, 0) => return Err(Cause::ZeroCount.at(offset)),
            (Some('('), _) if groups.len() == MAX_DEPTH => {
                return Err(Cause::Depth("run-length groups").at(offset));
            }
            (Some('('), times) => {
                groups.push((out.len(), times, offset));
                continue;
            }
            (None | Some(')'), _) => match groups.pop() {
                None => return Err(Cause::Bracket.at(offset)),
                Some((start, _, opening)) if start == out.len() => {
                    return Err(Cause::EmptyGroup.at(opening));
                }
                Some((start, times, _)) => (start, times),
            },
            (Some(character), times) => {
                let at = offset + digits.len();
                match symbol(character, at).map_err(|cause| cause.at(at))? {
                    Some(value) => out.push(value),
                    None if digits.is_empty() => continue,
                    None => return Err(Cause::DanglingCount.at(offset)),
                }
                (out.len() - 1, times)
            }
        };
        let length = (out.len() - start).saturating_mul(times);
        if length > limit.saturating_sub(start) {
            return Err(too_long.at(offset));
        }
        while out.len() < start + length {
            let missing = start + length - out.len();
            out.extend_from_within(start..out.len().min(start + missing));
        }
    }
    match groups.pop() {
        Some((_, _, opening)) => Err(Cause::Bracket.at(opening)),
        None => Ok(()),
    }
}

/// Replaces each run in `out[start..]` by its length and its byte.
pub(crate) fn compress(out: &mut Vec<u8>, start: usize) {
    let text = &mut out[start..];
    let (mut written, mut run) = (0, 0_usize);
    for index in 0..text.len() {
        let byte = text[index];
        run += 1;
        let ends = text.get(index + 1) != Some(&byte);
        if run >= 10 {
            if ends {
                let digits = run.to_string();
                text[written..][..digits.len()].copy_from_slice(digits.as_bytes());
                text[written + digits.len()] = byte;
                (written, run) = (written + digits.len() + 1, 0);
            }
            continue;
        }
        // Where runs end is unpredictable, so the run so far is stored every time, over text
        // that was read already, and kept by arithmetic and not by a branch.
        let counted = usize::from(run > 1);
        text[written] = b'0' + run as u8;
        text[written + counted] = byte;
        written += usize::from(ends) * (counted + 1);
        run *= usize::from(!ends);
    }
    out.truncate(start + written);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(text: &str) -> Result<String, (Cause, usize)> {
        let mut out = Vec::new();
        let symbol = |character, _| Ok(Some(character));
        match expand(text, (100, Cause::TooLong), &mut out, symbol) {
            Ok(()) => Ok(out.into_iter().collect()),
            Err(error) => Err((error.cause.clone(), error.offset())),
        }
    }

    #[test]
    fn groups_nest() {
        assert_eq!(expanded("2(3(ab)c)d").unwrap(), "abababcabababcd");
        assert_eq!(expanded("100a").unwrap().len(), 100);
    }

    #[test]
    fn faults_have_their_place() {
        assert_eq!(expanded("ab12"), Err((Cause::DanglingCount, 2)));
        assert_eq!(expanded("(a3)"), Err((Cause::DanglingCount, 2)));
        assert_eq!(expanded("a0b"), Err((Cause::ZeroCount, 1)));
        assert_eq!(expanded("a2(b"), Err((Cause::Bracket, 1)));
        assert_eq!(expanded("ab)"), Err((Cause::Bracket, 2)));
        assert_eq!(expanded("a9()"), Err((Cause::EmptyGroup, 1)));
        assert_eq!(expanded("a100b"), Err((Cause::TooLong, 1)));
    }

    #[test]
    fn runs_of_any_length_compress_in_place() {
        let mut text = format!("xxabb{}c{}dd", "e".repeat(10), "f".repeat(123)).into_bytes();
        compress(&mut text, 2);
        assert_eq!(text, b"xxa2b10ec123f2d");
    }
}
