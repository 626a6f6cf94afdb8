//! Keeping what a copy of a level knows.

use pushpack_format::{Board, Collection, Level, Losses, Part, StoredSolution, Transform};
use rustc_hash::FxHashSet;

use super::difference::differences;
use crate::play::{Puzzle, Solution, Stored, is_credit};
use crate::sokoban::analysis::normalize::Essence;
use crate::{Direction, sokoban, tiles};

/// Gives `first` what `copy`, a duplicate of it, knows besides: a title or an author if it has
/// none, other notes and JSON keys, and the best solutions by moves and by pushes, turned to fit.
/// Nothing is taken from `first`. Each finder of the same moves keeps a heading of their own.
///
/// The result counts what only `copy` has then: another title, author or value of a key, and
/// solutions that are no shorter or do not win.
pub fn merge(first: &mut Level, copy: &Level) -> Losses {
    merge_all(first, std::slice::from_ref(copy))
}

/// As [`merge`], for any number of copies, in linear time.
pub fn merge_all(first: &mut Level, copies: &[Level]) -> Losses {
    let mut losses = Losses::default();
    let own_notes = first.notes.clone();
    let mut known = FxHashSet::from_iter(&own_notes);
    for copy in copies {
        for (part, ours, theirs) in [
            (Part::Title, &mut first.title, &copy.title),
            (Part::Author, &mut first.author, &copy.author),
        ] {
            match ours {
                None => ours.clone_from(theirs),
                Some(_) => losses.add(part, usize::from(theirs.is_some() && ours != theirs)),
            }
        }
        // Notes that one copy repeats, such as blank lines and rules, stay repeated.
        let missing = copy.notes.iter().filter(|note| !known.contains(note));
        first.notes.extend(missing.cloned());
        known.extend(&copy.notes);
        for (key, value) in copy.extra.iter() {
            match first.extra.get(key) {
                None => _ = first.extra.insert(key, value),
                Some(ours) => losses.add(Part::JsonKey, usize::from(ours != value)),
            }
        }
    }
    if copies.iter().any(|copy| !copy.solutions.is_empty()) {
        losses.add(Part::Solution, merge_solutions(first, copies));
    }
    losses
}

fn playable(level: &Level) -> Option<Puzzle> {
    Puzzle::from_level(level, &Collection::default(), None).ok()
}

/// Says how many of the copies' solutions are not kept.
fn merge_solutions(first: &mut Level, copies: &[Level]) -> usize {
    let ours = playable(first);
    let (mut fitted, mut dropped) = (Vec::new(), 0);
    let held = FxHashSet::from_iter(&first.solutions);
    for copy in copies.iter().filter(|copy| !copy.solutions.is_empty()) {
        let is_same_board = (&first.board, &first.goal) == (&copy.board, &copy.goal);
        let is_new = |stored: &&StoredSolution| !(is_same_board && held.contains(stored));
        let fit = fitter(copy, first, ours.as_ref());
        for stored in copy.solutions.iter().filter(is_new) {
            match fit(stored) {
                Some(solution) => fitted.push(solution),
                None => dropped += 1,
            }
        }
    }
    let Some(ours) = ours else {
        return dropped;
    };
    for metric in ours.metrics() {
        let best = (0..fitted.len()).min_by_key(|&index| ours.rank(&fitted[index].0, metric));
        if let Some(index) = best.filter(|&index| ours.improves(first, &fitted[index].0)) {
            first.solutions.push(fitted.remove(index).1);
        }
    }
    let replayed = |stored: &StoredSolution| ours.read_solution(&stored.moves).ok();
    let (mut kept_moves, mut credits) = (FxHashSet::default(), FxHashSet::default());
    for (stored, moves) in (first.solutions.iter()).filter_map(|it| Some((it, replayed(it)?))) {
        kept_moves.insert(moves.to_string());
        credits.insert((
            moves.to_string(),
            stored.title.clone(),
            stored.notes.clone(),
        ));
    }
    for (_, spare) in fitted {
        let credit = (
            spare.moves.clone(),
            spare.title.clone(),
            spare.notes.clone(),
        );
        let has_credit = spare.title.as_deref().is_some_and(is_credit) || !spare.notes.is_empty();
        if !kept_moves.contains(&spare.moves) {
            dropped += 1;
        } else if has_credit && credits.insert(credit) {
            first.solutions.push(spare);
        }
    }
    dropped
}

/// What makes a stored solution of `copy` one of `first`, whose puzzle is `ours`, if it wins.
fn fitter<'a>(
    copy: &'a Level,
    first: &Level,
    ours: Option<&'a Puzzle>,
) -> impl Fn(&StoredSolution) -> Option<(Stored, StoredSolution)> + use<'a> {
    let (theirs, ways) = (playable(copy), differences(copy, first));
    move |stored| {
        let (ours, Stored { solution, proof }) =
            (ours?, theirs.as_ref()?.read_stored(stored).ok()?);
        let turned = ways.iter().filter_map(|way| {
            let transform = way.turned.unwrap_or_default();
            let solution = refit(&solution, &copy.board, transform, ours)?;
            // A proof counts the first walk, so it holds only from the same square.
            let proof = proof.filter(|_| !way.other_start);
            Some(Stored { solution, proof })
        });
        let best = turned.min_by_key(|it| (it.proof.is_none(), it.solution.length().moves))?;
        let mut kept = ours.to_stored(&best.solution, best.proof);
        kept.notes.clone_from(&stored.notes);
        // A heading may credit a solver, but its counts must not go stale.
        let is_unchanged = best.solution.length() == solution.length() && proof.is_none();
        match &stored.title {
            Some(title) if !is_unchanged && title.contains(|c: char| c.is_ascii_digit()) => {
                (kept.notes).extend(is_credit(title).then(|| format!("Adapted from: {title}")));
            }
            title => kept.title.clone_from(title),
        }
        Some((best, kept))
    }
}

/// A `solution` of `board` as one of `puzzle`, which is that board after `transform`.
fn refit(
    solution: &Solution,
    board: &Board,
    transform: Transform,
    puzzle: &Puzzle,
) -> Option<Solution> {
    let moves = (solution.moves().directions()).map(|direction| transform.direction(direction));
    match (puzzle, board) {
        (Puzzle::Tiles(puzzle), _) => tiles::Solution::new(puzzle, moves).ok().map(Solution::from),
        (Puzzle::Sokoban(puzzle), Board::Sokoban(map)) => {
            // Without their decoration, the two boards have the same squares in the same places.
            let theirs = sokoban::Puzzle::new(&transform.map(&Essence::of(map).start)).ok()?;
            let ours = sokoban::Puzzle::new(&Essence::of(&puzzle.to_map()).start).ok()?;
            let moves = from_other_start(theirs, moves.collect(), ours)?;
            sokoban::Solution::new(puzzle, moves)
                .ok()
                .map(Solution::from)
        }
        (Puzzle::Sokoban(_), Board::Tiles(_)) => None,
    }
}

/// `moves` that were made in `theirs`, with the walk to the first push made afresh in `ours`.
fn from_other_start(
    mut theirs: sokoban::Puzzle,
    moves: Vec<Direction>,
    ours: sokoban::Puzzle,
) -> Option<Vec<Direction>> {
    if ours == theirs {
        return Some(moves);
    }
    let (mut walked, mut place) = (0, theirs.player());
    while walked < moves.len() && !theirs.step(moves[walked])?.push {
        (walked, place) = (walked + 1, theirs.player());
    }
    let walk = sokoban::Game::new(ours).path_to(place)?;
    Some([&walk[..], &moves[walked..]].concat())
}
