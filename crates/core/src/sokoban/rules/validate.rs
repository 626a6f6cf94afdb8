//! What makes a map unplayable.

use pushpack_format::{Cell, Map, Point};

use crate::Faults;
use crate::sokoban::flood::{Flood, Square};

/// One reason why a map cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The map has no player.
    #[error("there is no player")]
    NoPlayer,
    /// A player after the first.
    #[error("there is more than one player")]
    ExtraPlayer(Point),
    /// The map has neither boxes nor goals.
    #[error("there are no boxes")]
    NoBoxes,
    /// Boxes and goals differ in number.
    #[error("boxes and goals differ in number: {boxes} against {goals}")]
    Unbalanced {
        /// The number of boxes.
        boxes: usize,
        /// The number of goals.
        goals: usize,
    },
    /// The player can leave the board by way of this square.
    #[error("the wall is open, so the player can walk off the board")]
    OpenWall(Point),
    /// A box off its goal is walled off from the player.
    #[error("a box is walled off from the player")]
    UnreachableBox(Point),
    /// An empty goal is walled off from the player.
    #[error("a goal is walled off from the player")]
    UnreachableGoal(Point),
}

impl Fault {
    /// The square at fault, where it is one square.
    pub fn point(&self) -> Option<Point> {
        match *self {
            Self::NoPlayer | Self::NoBoxes | Self::Unbalanced { .. } => None,
            Self::ExtraPlayer(point)
            | Self::OpenWall(point)
            | Self::UnreachableBox(point)
            | Self::UnreachableGoal(point) => Some(point),
        }
    }
}

/// For a playable map, the player's square and which squares lie within the walls.
pub(in crate::sokoban) fn validate(map: &Map) -> Result<(usize, Vec<bool>), Faults<Fault>> {
    let cells = map.cells();
    let point = |square| Point::new(square % map.width(), square / map.width());
    let squares =
        |test: fn(Cell) -> bool| (0..cells.len()).filter(move |&square| test(cells[square]));

    let mut faults = Vec::new();
    let players: Vec<usize> = squares(Cell::has_player).collect();
    if players.is_empty() {
        faults.push(Fault::NoPlayer);
    }
    faults.extend(
        players
            .iter()
            .skip(1)
            .map(|&square| Fault::ExtraPlayer(point(square))),
    );
    match (
        squares(Cell::has_box).count(),
        squares(Cell::is_goal).count(),
    ) {
        (0, 0) => faults.push(Fault::NoBoxes),
        (boxes, goals) if boxes != goals => faults.push(Fault::Unbalanced { boxes, goals }),
        _ => {}
    }

    let (inside, edges) = roam(map, &players, |point| on_edge(map, point));
    if !edges.is_empty() {
        faults.extend(gaps(map, &players).into_iter().map(Fault::OpenWall));
    }
    if !players.is_empty() {
        let outside = (0..cells.len()).filter(|&square| !inside[square]);
        faults.extend(outside.filter_map(|square| match cells[square] {
            Cell::Box => Some(Fault::UnreachableBox(point(square))),
            Cell::Goal => Some(Fault::UnreachableGoal(point(square))),
            _ => None,
        }));
    }
    Faults::check(faults).map(|()| (players[0], inside))
}

/// The squares that players reach if boxes give way, and those among them where they stop.
fn roam(map: &Map, players: &[usize], stops: impl Fn(Point) -> bool) -> (Vec<bool>, Vec<Point>) {
    let (cells, width) = (map.cells(), map.width());
    let mut reached = vec![false; cells.len()];
    let mut ends = Vec::new();
    let mut enters = |square: Square| {
        let square = square as usize;
        if cells[square] == Cell::Wall || std::mem::replace(&mut reached[square], true) {
            return false;
        }
        let point = Point::new(square % width, square / width);
        let is_end = stops(point);
        ends.extend(is_end.then_some(point));
        !is_end
    };
    let starts = players.iter().map(|&square| square as Square);
    let starts: Vec<Square> = starts.filter(|&square| enters(square)).collect();
    Flood::new(width, cells.len()).run(starts, |square, _, _| enters(square));
    (reached, ends)
}

/// The first square of each gap in the wall: where a player gets past the outer walls, which may be
/// well before the edge of the map.
fn gaps(map: &Map, players: &[usize]) -> Vec<Point> {
    // The leftmost and the rightmost wall of all the rows so far.
    let widen = |span: &mut (usize, usize), row: &[Cell]| {
        let is_wall = |cell: &Cell| *cell == Cell::Wall;
        span.0 = span
            .0
            .min(row.iter().position(is_wall).unwrap_or(usize::MAX));
        span.1 = span.1.max(row.iter().rposition(is_wall).unwrap_or(0));
        Some(span.0..=span.1)
    };
    let rows = || map.cells().chunks_exact(map.width());
    let above: Vec<_> = rows().scan((usize::MAX, 0), widen).collect();
    let below: Vec<_> = rows().rev().scan((usize::MAX, 0), widen).collect();
    let outside = |point @ Point { x, y }| {
        on_edge(map, point) || !above[y].contains(&x) || !below[map.height() - 1 - y].contains(&x)
    };
    let (_, mut gaps) = roam(map, players, outside);
    gaps.sort_unstable();
    let follows_another = |&Point { x, y }: &Point| {
        let earlier = [
            Point::new(x.wrapping_sub(1), y),
            Point::new(x, y.wrapping_sub(1)),
        ];
        earlier
            .iter()
            .any(|point| gaps.binary_search(point).is_ok())
    };
    gaps.iter()
        .copied()
        .filter(|gap| !follows_another(gap))
        .collect()
}

fn on_edge(map: &Map, point: Point) -> bool {
    point.x == 0 || point.y == 0 || point.x == map.width() - 1 || point.y == map.height() - 1
}

#[cfg(test)]
mod tests {
    use super::Fault::*;
    use super::*;

    fn faults(text: &str) -> Vec<Fault> {
        validate(&text.parse().unwrap()).map_or_else(|faults| faults.to_vec(), |_| Vec::new())
    }

    #[test]
    fn decoration_is_no_fault() {
        assert_eq!(faults("  *|#####|#@$.#*|#####"), []);
    }

    #[test]
    fn every_fault_is_listed() {
        assert_eq!(
            faults("########|#@$@#$.#|########"),
            [
                ExtraPlayer(Point::new(3, 1)),
                Unbalanced { boxes: 2, goals: 1 },
                UnreachableBox(Point::new(5, 1)),
                UnreachableGoal(Point::new(6, 1)),
            ]
        );
        assert_eq!(faults("###|# #|###"), [NoPlayer, NoBoxes]);
    }

    #[test]
    fn each_gap_is_one_fault() {
        let gaps = [OpenWall(Point::new(2, 0)), OpenWall(Point::new(5, 1))];
        assert_eq!(faults("##  ##|#@$.|######"), gaps);
    }

    #[test]
    fn a_gap_is_found_at_the_wall_and_not_at_the_edge() {
        let level = "####|#  #|#@$#|# .|#  #|#  #####|########";
        assert_eq!(faults(level), [OpenWall(Point::new(4, 3))]);
    }
}
