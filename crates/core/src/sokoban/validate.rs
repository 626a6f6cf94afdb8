//! What makes a map unplayable.

use pushpack_format::{Cell, Map, Point};

use crate::Faults;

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
pub(super) fn validate(map: &Map) -> Result<(usize, Vec<bool>), Faults<Fault>> {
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

    let (inside, leaks) = flood(map, &players);
    faults.extend(leaks.into_iter().map(Fault::OpenWall));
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

/// The squares that players reach if boxes give way, and the first square of each gap in the wall.
fn flood(map: &Map, players: &[usize]) -> (Vec<bool>, Vec<Point>) {
    let (cells, width) = (map.cells(), map.width());
    let mut inside = vec![false; cells.len()];
    let mut gaps = Vec::new();
    let mut pending = players.to_vec();
    while let Some(square) = pending.pop() {
        if cells[square] == Cell::Wall || std::mem::replace(&mut inside[square], true) {
            continue;
        }
        let point = Point::new(square % width, square / width);
        if on_edge(map, point) {
            gaps.push(point);
        } else {
            pending.extend([square - 1, square - width, square + 1, square + width]);
        }
    }
    gaps.sort_unstable();
    let touches_earlier = |gap: &Point| {
        let earlier = [
            Point::new(gap.x.wrapping_sub(1), gap.y),
            Point::new(gap.x, gap.y.wrapping_sub(1)),
        ];
        earlier
            .iter()
            .any(|point| gaps.binary_search(point).is_ok())
    };
    (
        inside,
        gaps.iter()
            .copied()
            .filter(|gap| !touches_earlier(gap))
            .collect(),
    )
}

fn on_edge(map: &Map, point: Point) -> bool {
    point.x == 0 || point.y == 0 || point.x == map.width() - 1 || point.y == map.height() - 1
}
