//! Finding the levels in a tree of values. It reads no input and keeps no state between trees.

use super::boards::{FLAT_TILES, Parsed, Scales};
use super::grids::{self, Shape, line, shape, side};
use super::lines::{boards_in, dedent};
use super::pieces::Pieces;
use super::{Find, Kind, Value, names, record};
use crate::formats::array;
use crate::syntax::legend::Token;
use crate::syntax::source::offset_in;
use crate::{Collection, Legend, Losses, Part, TileBoard};

/// What a tree is known to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    /// Lists with no code around them. Each that is under no key is meant as a board.
    Bare,
    /// Statements, whose variables may have to do with anything.
    Code,
    /// Keys and their values.
    Data,
    /// A row of a table. Its column `board`, if that is in our own notation, is meant as a board.
    Row,
}

pub(super) struct Findings {
    pub finds: Vec<Find>,
    pub collection: Collection,
    pub losses: Losses,
    /// The one goal that a list of tile boards was given.
    pub shared_goal: Option<TileBoard>,
}

/// The levels in `tree`, in their order.
pub(super) fn levels_in(tree: &Value, legend: Option<&Legend>, standing: Standing) -> Findings {
    let mut finder = Finder::default();
    let scales = Scales {
        legend,
        is_declared: standing == Standing::Bare,
    };
    let mut finds = finder.group(tree.items(), scales, None, Some(standing));
    // Programs have many small tables, so what may be no board counts only if nothing else does.
    if !finds.iter().all(Find::is_doubtful) {
        let count = finds.len();
        finds.retain(|find| !find.is_doubtful());
        finder.losses.add(Part::OtherText, count - finds.len());
    }
    finds.retain(|find| !find.is_bare_goal());
    finds.sort_by_key(|find| find.range.start);
    if finds.is_empty() {
        finder.skip(tree.items().iter());
    }
    let (mut collection, size) = finder.set;
    if size < finds.len() {
        let title = std::mem::take(&mut collection).title;
        finder.losses.add(Part::JsonKey, title.iter().len());
    }
    Findings {
        finds,
        collection,
        losses: finder.losses,
        shared_goal: finder.shared_goal,
    }
}

/// Whether `value` has a level in it, good or bad, where it is not declared to be one.
pub(crate) fn has_level(value: &Value, legend: Option<&Legend>) -> bool {
    let mut finder = Finder::default();
    let scales = Scales {
        legend,
        is_declared: false,
    };
    !finder.visit(value, scales, None).is_empty()
}

#[derive(Default)]
struct Finder {
    losses: Losses,
    /// The name of the largest set of levels so far, and its size.
    set: (Collection, usize),
    shared_goal: Option<TileBoard>,
}

impl Finder {
    /// `width` is what the record around `value` gives as the length of a row.
    fn visit(&mut self, value: &Value, scales: Scales<'_>, width: Option<usize>) -> Vec<Find> {
        let range = value.range.clone();
        let whole = |parsed: Parsed| vec![Find::new(range.clone(), parsed)];
        let items = match &value.kind {
            Kind::Word(_) => return Vec::new(),
            Kind::Fault(cause) => return vec![Find::fault((**cause).clone(), range.start)],
            Kind::Text(text) => return self.text(value, text, scales.strictly(), width),
            Kind::Group(items) => items,
        };
        if shape(value, scales.symbols()) == Shape::Row {
            return grids::flat(items, range.start, scales, width).map_or_else(Vec::new, whole);
        }
        match grids::planes(items, range.start, scales) {
            Some(parsed) => whole(parsed),
            None => self.group(items, scales, width, None),
        }
    }

    /// The levels among `items`, which are the top of a tree if its `standing` is given.
    fn group(
        &mut self,
        items: &[Value],
        scales: Scales<'_>,
        width: Option<usize>,
        standing: Option<Standing>,
    ) -> Vec<Find> {
        let mut is_used = vec![false; items.len()];
        let own = (standing == Some(Standing::Row)).then(|| grids::declared_cell(items, scales));
        let mut finds = match own.flatten() {
            Some((index, find)) => {
                is_used[index] = true;
                vec![find]
            }
            None => {
                let width = side(items, names::is_width).or(width);
                let mut finds = self.items(items, &mut is_used, scales, width, standing);
                place_pieces(&mut finds, items, &mut is_used, scales);
                finds
            }
        };
        if finds.is_empty() {
            return finds;
        }
        if finds[0].item.is_some()
            && !finds.iter().any(Find::is_sound)
            && let Some((layers, find)) = grids::layers(items, scales)
        {
            layers.into_iter().for_each(|index| is_used[index] = true);
            finds = vec![find];
        }
        settle(&mut finds, items, &mut is_used);
        let goal = record::pair_goals(&mut finds);
        if finds.len() > 1 {
            self.shared_goal = goal.or(self.shared_goal.take());
        }
        let fields = items.iter().zip(is_used).filter(|(_, is_used)| !is_used);
        let mut fields = Vec::from_iter(fields.map(|(field, _)| field));
        match finds.as_mut_slice() {
            [
                Find {
                    parsed: Ok((level, _)),
                    ..
                },
            ] => {
                // A program's `name` and `title` are hardly its level's.
                let is_foreign = |field: &Value| names::ours(field.name()).is_none();
                let code =
                    fields.extract_if(.., |f| standing == Some(Standing::Code) && is_foreign(f));
                self.skip(code);
                record::describe(level, &mut fields);
            }
            [_] => {}
            _ if standing == Some(Standing::Code) => {}
            _ => self.name_set(&mut finds, items, &mut fields),
        }
        self.skip(fields.into_iter());
        finds
    }

    /// The levels that are in one of `items` each, or are made of several that follow each other.
    fn items(
        &mut self,
        items: &[Value],
        is_used: &mut [bool],
        scales: Scales<'_>,
        width: Option<usize>,
        standing: Option<Standing>,
    ) -> Vec<Find> {
        let shapes = Vec::from_iter(items.iter().map(|item| shape(item, scales.symbols())));
        if standing.is_none()
            && let Some(broken) = grids::broken_grid(items, &shapes, scales)
        {
            is_used.fill(true);
            return vec![broken];
        }
        let indices = Vec::from_iter(0..items.len());
        let are_one_run = |&a: &usize, &b: &usize| {
            shapes[a] == shapes[b]
                && shapes[a] != Shape::Other
                && grids::are_alike(&items[a], &items[b], scales.symbols())
        };
        let mut finds = Vec::new();
        for indices in indices.chunk_by(are_one_run) {
            let first = indices[0];
            let run = &items[first..first + indices.len()];
            let is_all = run.len() == items.len() || standing.is_some();
            let scales = Scales {
                is_declared: scales.is_declared && run[0].key.is_none(),
                ..scales
            };
            let as_run = if is_all { scales } else { scales.strictly() };
            // A bare list of one row is a board too.
            let may_be_board = run.len() > 1 || (as_run.is_declared && standing.is_none());
            let together = match shapes[first] {
                Shape::Row if may_be_board => {
                    let find = grids::rows(run, as_run);
                    Vec::from_iter(find.filter(|find| run.len() > 1 || find.parsed.is_ok()))
                }
                Shape::Line if may_be_board => {
                    let lines = Vec::from_iter(run.iter().filter_map(line));
                    boards_in(&lines, as_run, true, &mut self.losses)
                }
                _ => Vec::new(),
            };
            if !together.is_empty() {
                is_used[first..first + run.len()].fill(true);
                finds.extend(together);
                continue;
            }
            for (index, item) in (first..).zip(run) {
                let found = match grids::goal(item, scales, width) {
                    Some(find) => vec![find],
                    None => self.visit(item, scales, width),
                };
                is_used[index] = !found.is_empty();
                let item = Some(index);
                finds.extend(found.into_iter().map(|find| Find { item, ..find }));
            }
        }
        finds
    }

    fn text(
        &mut self,
        value: &Value,
        text: &str,
        scales: Scales<'_>,
        width: Option<usize>,
    ) -> Vec<Find> {
        // A table's cell or a data set's field may hold a literal as a string.
        if let Some(tree) = array::tree_in_string(text, &value.range) {
            let finds = self.group(tree.items(), scales, width, None);
            if !finds.is_empty() {
                return finds;
            }
        }
        if let Some(line) = line(value) {
            let parsed = scales.line(line.rebased(value.range.start), width);
            return Vec::from_iter(parsed.map(|parsed| Find::new(value.range.clone(), parsed)));
        }
        let line = |line| Token {
            text: line,
            offset: value.range.start + offset_in(text, line),
        };
        let mut lines = Vec::from_iter(text.trim_end().lines().map(line));
        dedent(&mut lines);
        boards_in(&lines, scales, false, &mut self.losses)
    }

    /// Names several levels: each by its own key, and all by the title and the author beside them.
    fn name_set(&mut self, finds: &mut [Find], items: &[Value], fields: &mut Vec<&Value>) {
        let mut set = Collection::default();
        let rank = |name: &str| names::title_rank(name).or(names::is_set_title(name).then_some(0));
        set.title = record::take_text(fields, rank);
        set.author = record::take_text(fields, names::author_rank);
        for group in finds.chunk_by_mut(|a, b| a.item == b.item) {
            let item = group[0].item.map(|index| &items[index]);
            let key = item.filter(|item| item.is_data() && group.len() == 1);
            for level in group.iter_mut().filter_map(Find::level) {
                level.title = level.title.take().or(key.map(|item| item.name().into()));
                level.author = level.author.take().or_else(|| set.author.clone());
            }
        }
        if set != Collection::default() {
            let (inner, _) = std::mem::replace(&mut self.set, (set, finds.len()));
            self.losses.add(Part::JsonKey, inner.title.iter().len());
        }
    }

    /// Counts values that are in no level as lost.
    fn skip<'a>(&mut self, values: impl Iterator<Item = &'a Value>) {
        for value in values {
            match value.is_data() {
                true => self.losses.add(Part::JsonKey, 1),
                false if value.is_null() || (value.is_word() && !value.starts_line) => {}
                false => self.losses.add(Part::OtherText, 1),
            }
        }
    }
}

/// Drops the boards of a record that are no levels of their own: the steps of its solution, and its
/// level as a prompt repeats it.
fn settle(finds: &mut Vec<Find>, items: &[Value], is_used: &mut [bool]) {
    let name = |find: &Find| find.item.map_or("", |index| items[index].name());
    let is_step = |find: &Find| names::ours(name(find)).is_some();
    let Some(main) = finds.iter().find(|f| !is_step(f) && !f.is_in_prose) else {
        return;
    };
    let (board, main) = (main.board().cloned(), main.item);
    let is_echo = |find: &Find| {
        find.is_in_prose
            && find.item != main
            && !name(find).is_empty()
            && find.board() == board.as_ref()
    };
    for dropped in finds.extract_if(.., |find| is_step(find) || is_echo(find)) {
        dropped.item.inspect(|&index| is_used[index] = false);
    }
}

/// Puts the level that the coordinates among `items` make in the place of what was found without them.
/// Beside other levels it must be sound, since a program has a `player` too.
fn place_pieces(finds: &mut Vec<Find>, items: &[Value], is_used: &mut [bool], scales: Scales<'_>) {
    let Some(pieces) = Pieces::gather(items) else {
        return;
    };
    let Some((grid, placed)) = placed_on(&pieces, items, scales) else {
        return;
    };
    let is_part = |index: usize| grid == Some(index) || pieces.fields.binary_search(&index).is_ok();
    let is_own = |find: &Find| find.item.is_some_and(is_part);
    let is_whole = finds
        .iter()
        .any(|find| find.item == grid && find.is_sound());
    if !is_whole && (placed.is_sound() || finds.iter().all(is_own)) {
        finds.retain(|find| !is_own(find));
        finds.push(placed);
        (0..items.len()).for_each(|index| is_used[index] |= is_part(index));
    }
}

/// The level that `pieces` make with the one grid among `items`, and its index, or with no grid.
fn placed_on(
    pieces: &Pieces,
    items: &[Value],
    scales: Scales<'_>,
) -> Option<(Option<usize>, Find)> {
    let width = side(items, names::is_width);
    let others = (0..items.len()).filter(|index| pieces.fields.binary_search(index).is_err());
    let mut grids = others.clone().filter_map(|index| {
        let item = &items[index];
        Some((
            index,
            grids::grid_in(item, scales.symbols(), width, item.range.start)?,
        ))
    });
    match (grids.next(), grids.next()) {
        (Some((index, rows)), None) => {
            let parsed = pieces.on_grid(&rows, scales)?;
            Some((Some(index), Find::new(items[index].range.clone(), parsed)))
        }
        (None, _) => {
            let parsed = pieces.alone(width.zip(side(items, names::is_height)))?;
            // A larger value beside them may be the grid, in a shape that is not known.
            let has_other = { others }.any(|index| items[index].size() > FLAT_TILES);
            let first = &items[*pieces.fields.first()?];
            (!has_other).then(|| (None, Find::new(first.range.clone(), parsed)))
        }
        _ => None,
    }
}
