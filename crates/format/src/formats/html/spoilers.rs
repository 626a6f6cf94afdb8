//! Taking out of a level all that gives its moves away, wherever they are kept.
//!
//! A few moves are a hint, or an accident of spelling, unless they win. More are taken for a
//! solution or a part of one, also if they do not win or their legend is unknown.

use serde_json::value::RawValue;

use crate::formats::compact;
use crate::model::header::variant_in;
use crate::moves::{is_spelled, parse_lurd};
use crate::syntax::json::{Fields, Text, cast};
use crate::{Collection, Level, Losses, Part};

/// So many moves or numbers in a row are more than a hint.
const LONG_RUN: usize = 6;

/// How many other words may stand between two moves of a run, as in `up, and then push left`.
const MAX_GAP: usize = 3;

/// Words that only happen to be LURD.
const PLAIN_WORDS: [&str; 6] = ["dud", "dull", "lull", "lurd", "urdu", "url"];

/// Other symbols for moves, and the length from which a word of them is no date or English.
const ALPHABETS: [&str; 5] = ["wasd", "nesw", "^v<>", "0123", "1234"];
const LONG_WORD: usize = 9;

/// What a label or a key has in it if it announces a solution.
const ANSWER_NAMES: [&str; 4] = ["solution", "answer", "spoiler", "walkthrough"];

/// What else a key has in it if it may hold the steps of one, in any form.
const STEP_NAMES: [&str; 13] = [
    "move",
    "push",
    "action",
    "step",
    "plan",
    "path",
    "state",
    "trace",
    "trajector",
    "lurd",
    "reply",
    "response",
    "completion",
];

type Wins<'a> = &'a dyn Fn(&str) -> bool;

/// Removes the solutions, which the writer counts, and the notes and keys that hold moves.
pub(super) fn strip(level: &mut Level, wins: Wins<'_>, losses: &mut Losses) {
    level.solutions.clear();
    losses.add(Part::Note, strip_notes(&mut level.notes, wins));
    let spoiling = (level.extra.iter())
        .filter(|(key, json)| serde_json::from_str(json).is_ok_and(|it| key_spoils(key, it, wins)));
    let spoiling = Vec::from_iter(spoiling.map(|(key, _)| key.to_owned()));
    losses.add(Part::JsonKey, spoiling.len());
    // From the back, so that each removal shifts few keys.
    for key in spoiling.iter().rev() {
        level.extra.remove(key);
    }
}

pub(super) fn strip_header(collection: &mut Collection, losses: &mut Losses) {
    let mut notes = collection.notes.to_vec();
    losses.add(Part::CollectionNote, strip_notes(&mut notes, &|_| false));
    collection.notes = notes.into();
}

/// Says how many were removed.
fn strip_notes(notes: &mut Vec<String>, wins: Wins<'_>) -> usize {
    let before = notes.len();
    let moves_in = |note: &String| String::from_iter(words(note).filter_map(moves_of));
    let all_moves = String::from_iter(notes.iter().map(moves_in));
    let is_walkthrough = !all_moves.is_empty() && wins(&all_moves);
    notes.retain(|note| {
        let is_step = is_walkthrough && !moves_in(note).is_empty();
        variant_in(note).is_some() || !(is_step || spoils(note, wins))
    });
    before - notes.len()
}

fn key_spoils(key: &str, value: &RawValue, wins: Wins<'_>) -> bool {
    let json = value.get();
    if !json.starts_with(['"', '[', '{']) {
        // Such as `solution_length`; but a bare number may be the one tile that slides.
        return json != "null" && ANSWER_NAMES.iter().any(|it| key.eq_ignore_ascii_case(it));
    }
    if mentions(key, &ANSWER_NAMES) || mentions(key, &STEP_NAMES) {
        true
    } else if let Some(Text(text)) = cast(value) {
        spoils(&text, wins)
    } else if let Some(fields) = cast::<Fields<'_>>(value) {
        fields.iter().any(|(key, it)| key_spoils(key, it, wins))
    } else if let Some(items) = cast::<Vec<&RawValue>>(value) {
        let packed = String::from_iter(words(json));
        let is_keys = packed.len() == items.len() && items.len() >= LONG_RUN;
        is_keys || has_run(json, wins) || items.iter().any(|it| key_spoils("", it, wins))
    } else {
        // It cannot be looked into.
        true
    }
}

fn mentions(text: &str, names: &[&str]) -> bool {
    let text = text.to_ascii_lowercase();
    names.iter().any(|name| text.contains(name))
}

fn spoils(text: &str, wins: Wins<'_>) -> bool {
    let is_line_of_moves = |line: &str| {
        let letters = line.replace(|c: char| c.is_whitespace() || "()[]*".contains(c), "");
        is_lurd(&letters) && !is_plain_word(&letters) || is_spelled(line)
    };
    let is_foreign = |word: &str| {
        let is_in = |alphabet: &&str| word.chars().all(|c| alphabet.contains(c));
        word.len() >= LONG_WORD && ALPHABETS.iter().any(is_in)
    };
    (text.lines()).any(|line| is_line_of_moves(line) || is_announced(line))
        || has_run(text, wins)
        || words(&text.to_ascii_lowercase()).any(is_foreign)
        || has_solved_code(text)
}

/// Whether a label such as `My solution:` is followed by more than counts.
fn is_announced(line: &str) -> bool {
    let (label, rest) = line.split_once([':', '=']).unwrap_or_default();
    let is_last_word = words(label)
        .last()
        .is_some_and(|it| mentions(it, &ANSWER_NAMES));
    let mut counts = words(rest).filter(|word| !matches!(*word, "moves" | "pushes"));
    is_last_word && !(counts.by_ref().take(2).all(is_number) && counts.next().is_none())
}

/// Whether it has a share code that carries a solution, as in a link.
fn has_solved_code(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
    (words.filter(|word| compact::resembles(word)))
        .any(|code| compact::decode_level(code).is_ok_and(|level| !level.solutions.is_empty()))
}

fn has_run(text: &str, wins: Wins<'_>) -> bool {
    has_run_of_moves(text, wins) || has_run_of_numbers(text, wins)
}

fn has_run_of_moves(text: &str, wins: Wins<'_>) -> bool {
    let (mut run, mut length, mut gap) = (String::new(), 0, 0);
    words(text).any(|word| {
        let Some(moves) = moves_of(word) else {
            gap += 1;
            return false;
        };
        if std::mem::take(&mut gap) > MAX_GAP || is_plain_word(word) {
            (run, length) = (String::new(), 0);
        }
        run.push_str(&moves);
        if !is_plain_word(word) {
            length += moves.matches(char::is_alphabetic).count();
        }
        length >= LONG_RUN || wins(&moves) || wins(&run)
    })
}

/// Numbers may be tiles, actions or squares. Those of a date, a time or a score are one item.
fn has_run_of_numbers(text: &str, wins: Wins<'_>) -> bool {
    let items = text.split(|c: char| !c.is_alphanumeric() && !"-:./".contains(c));
    let items = Vec::from_iter(items.filter(|item| item.contains(char::is_alphanumeric)));
    let mut runs = items.split(|item| !words(item).all(is_number));
    runs.any(|run| {
        let numbers = Vec::from_iter(run.iter().flat_map(|item| words(item)));
        let is_long = run.len() >= LONG_RUN || numbers.len() >= 2 * LONG_RUN;
        is_long || !numbers.is_empty() && wins(&numbers.join(" "))
    })
}

/// Arrows are part of a word.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = |c: char| c.is_whitespace() || c.is_ascii_punctuation() && !"^<>".contains(c);
    let words = text.split(move |c| parts(c) || "‘’“”«»—–…".contains(c));
    words.filter(|word| !word.is_empty())
}

/// `word` in LURD, if it is that, a direction or arrows.
fn moves_of(word: &str) -> Option<String> {
    if is_lurd(word) {
        return Some(word.to_owned());
    }
    let moves = is_spelled(word).then(|| parse_lurd(word).ok())??;
    Some(moves.iter().map(|direction| direction.letter()).collect())
}

fn is_lurd(word: &str) -> bool {
    let is_part = |c: char| c.is_ascii_digit() || "lurdLURD".contains(c);
    word.chars().all(is_part) && !is_number(word)
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_plain_word(word: &str) -> bool {
    PLAIN_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word))
}
