//! A position that has passed validation, and the rule for moving in it.

use pushpack_format::{Cell, Direction, Map, Point, Step};

use super::validate::{Fault, validate};
use crate::Faults;
use crate::sokoban::flood::{Flood, Square};

/// A playable Sokoban position: one player, closed walls, and a goal for every box.
///
/// ```
/// use pushpack_core::{Point, sokoban::Puzzle};
///
/// let puzzle = Puzzle::new(&"#####|#@$.#|#####".parse()?)?;
/// assert_eq!(puzzle.player(), Point::new(1, 1));
/// assert!(puzzle.boxes().eq([Point::new(2, 1)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    width: usize,
    /// Squares are numbered in reading order. No inside square lies on the edge.
    pub(in crate::sokoban) cells: Vec<Cell>,
    pub(in crate::sokoban) inside: Vec<bool>,
    pub(in crate::sokoban) player: usize,
    boxes_off_goal: usize,
}

impl Clone for Puzzle {
    fn clone(&self) -> Self {
        Self {
            cells: self.cells.clone(),
            inside: self.inside.clone(),
            ..*self
        }
    }

    /// Reuses the buffers, so that starting a level again need not allocate.
    fn clone_from(&mut self, source: &Self) {
        self.cells.clone_from(&source.cells);
        self.inside.clone_from(&source.inside);
        (self.width, self.player) = (source.width, source.player);
        self.boxes_off_goal = source.boxes_off_goal;
    }
}

impl Puzzle {
    /// Validates `map`.
    ///
    /// # Errors
    ///
    /// Every fault that makes the map unplayable.
    pub fn new(map: &Map) -> Result<Self, Faults<Fault>> {
        let (player, inside) = validate(map)?;
        let cells = map.cells().to_vec();
        let boxes_off_goal = cells.iter().filter(|&&cell| cell == Cell::Box).count();
        Ok(Self {
            width: map.width(),
            cells,
            inside,
            player,
            boxes_off_goal,
        })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Where the player stands.
    pub fn player(&self) -> Point {
        self.point(self.player)
    }

    /// What is on the square at `point`, if the board reaches that far.
    #[inline]
    pub fn cell(&self, point: Point) -> Option<Cell> {
        self.square(point).map(|square| self.cells[square])
    }

    /// Every cell in reading order, each row at full width.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The walls, in reading order.
    pub fn walls(&self) -> impl Iterator<Item = Point> {
        self.points(|cell| cell == Cell::Wall)
    }

    /// The boxes, in reading order.
    pub fn boxes(&self) -> impl Iterator<Item = Point> {
        self.points(Cell::has_box)
    }

    /// The goals, in reading order.
    pub fn goals(&self) -> impl Iterator<Item = Point> {
        self.points(Cell::is_goal)
    }

    /// The squares within the walls, whatever stands on them, in reading order.
    pub fn floor(&self) -> impl Iterator<Item = Point> {
        self.inside_squares().map(|square| self.point(square))
    }

    /// How many boxes are not on a goal.
    pub fn boxes_off_goal(&self) -> usize {
        self.boxes_off_goal
    }

    /// Whether every box is on a goal.
    pub fn is_solved(&self) -> bool {
        self.boxes_off_goal == 0
    }

    /// The position as a map, to write or draw.
    pub fn to_map(&self) -> Map {
        Map::new(self.width, self.cells.clone()).expect("moves leave the outline of a map alone")
    }

    pub(in crate::sokoban) fn inside_squares(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&square| self.inside[square])
    }

    pub(in crate::sokoban) fn point(&self, square: usize) -> Point {
        Point::new(square % self.width, square / self.width)
    }

    pub(in crate::sokoban) fn square(&self, point: Point) -> Option<usize> {
        (point.x < self.width && point.y < self.height()).then(|| point.y * self.width + point.x)
    }

    /// The square next to an inside square.
    pub(in crate::sokoban) fn neighbour(&self, square: usize, direction: Direction) -> usize {
        let (dx, dy) = direction.delta();
        square.wrapping_add_signed(dy * self.width as isize + dx)
    }

    fn points(&self, test: fn(Cell) -> bool) -> impl Iterator<Item = Point> {
        let squares = (0..self.cells.len()).filter(move |&square| test(self.cells[square]));
        squares.map(|square| self.point(square))
    }

    /// The boxes within the walls.
    pub(in crate::sokoban) fn box_squares(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&square| self.has_box(square))
    }

    pub(in crate::sokoban) fn has_box(&self, square: usize) -> bool {
        self.inside[square] && self.cells[square].has_box()
    }

    pub(in crate::sokoban) fn is_free(&self, square: usize) -> bool {
        self.inside[square] && !self.cells[square].has_box()
    }

    /// Whether [`step`](Self::step) would move the player.
    #[inline]
    pub fn can_step(&self, direction: Direction) -> bool {
        let next = self.neighbour(self.player, direction);
        if self.cells[next].has_box() {
            self.is_free(self.neighbour(next, direction))
        } else {
            self.inside[next]
        }
    }

    /// Moves the player, and pushes any box in the way. An illegal move changes nothing.
    #[inline]
    pub fn step(&mut self, direction: Direction) -> Option<Step> {
        if !self.can_step(direction) {
            return None;
        }
        let next = self.neighbour(self.player, direction);
        let push = self.cells[next].has_box();
        if push {
            self.move_box(next, self.neighbour(next, direction));
        }
        self.move_player(next);
        Some(Step { direction, push })
    }

    /// Takes back `step`, which must be the last one made.
    pub(in crate::sokoban) fn take_back(&mut self, step: Step) {
        let here = self.player;
        self.move_player(self.neighbour(here, step.direction.opposite()));
        if step.push {
            self.move_box(self.neighbour(here, step.direction), here);
        }
    }

    /// Puts the box on `from` on `to`, and the player on `player`. Neither may hold another box.
    pub(in crate::sokoban) fn shift(&mut self, from: usize, to: usize, player: usize) {
        self.set(self.player, Cell::Floor, Cell::Goal);
        self.move_box(from, to);
        self.set(player, Cell::Player, Cell::PlayerOnGoal);
        self.player = player;
    }

    /// The position with only these boxes within the walls, and so with goals to spare.
    pub(in crate::sokoban) fn keeping(&self, boxes: &[usize]) -> Self {
        let mut fewer = self.clone();
        for square in self.box_squares().filter(|square| !boxes.contains(square)) {
            fewer.boxes_off_goal -= usize::from(!self.cells[square].is_goal());
            fewer.set(square, Cell::Floor, Cell::Goal);
        }
        fewer
    }

    /// The position with walls everywhere but on `floor`, and boxes and goals only on `used`.
    pub(in crate::sokoban) fn part(
        &self,
        floor: impl Iterator<Item = usize>,
        used: impl Iterator<Item = usize>,
        player: usize,
    ) -> Self {
        let mut part = Self {
            width: self.width,
            cells: vec![Cell::Wall; self.cells.len()],
            inside: vec![false; self.cells.len()],
            player,
            boxes_off_goal: 0,
        };
        for square in floor {
            (part.cells[square], part.inside[square]) = (Cell::Floor, true);
        }
        for square in used {
            part.cells[square] = self.cells[square];
            part.boxes_off_goal += usize::from(self.cells[square] == Cell::Box);
            if square == self.player {
                part.set(square, Cell::Floor, Cell::Goal);
            }
        }
        part.move_player(player);
        part
    }

    /// The position with the player on the first square that a walk leads to.
    pub(crate) fn at_first_reachable(&self) -> Self {
        let mut moved = self.clone();
        moved.move_player(self.first_reachable());
        moved
    }

    pub(in crate::sokoban) fn first_reachable(&self) -> usize {
        let first = self.reach().reached().iter().copied().min();
        first.map_or(self.player, |square| square as usize)
    }

    #[inline]
    fn move_player(&mut self, to: usize) {
        self.set(self.player, Cell::Floor, Cell::Goal);
        self.set(to, Cell::Player, Cell::PlayerOnGoal);
        self.player = to;
    }

    #[inline]
    fn move_box(&mut self, from: usize, to: usize) {
        self.boxes_off_goal += usize::from(self.cells[from].is_goal());
        self.boxes_off_goal -= usize::from(self.cells[to].is_goal());
        self.set(from, Cell::Floor, Cell::Goal);
        self.set(to, Cell::Box, Cell::BoxOnGoal);
    }

    fn set(&mut self, square: usize, off_goal: Cell, on_goal: Cell) {
        self.cells[square] = if self.cells[square].is_goal() {
            on_goal
        } else {
            off_goal
        };
    }

    pub(in crate::sokoban) fn flood(&self) -> Flood {
        Flood::new(self.width, self.cells.len())
    }

    /// Where the player can walk.
    pub(in crate::sokoban) fn reach(&self) -> Flood {
        let mut flood = self.flood();
        flood.run([self.player as Square], |square, _, _| {
            self.is_free(square as usize)
        });
        flood
    }

    /// A shortest walk to `target` that pushes nothing.
    pub(in crate::sokoban) fn walk(
        &self,
        target: usize,
        flood: &mut Flood,
    ) -> Option<Vec<Direction>> {
        let is_free = |square| self.is_free(square as usize);
        let target = Some(target as Square).filter(|&target| is_free(target))?;
        Some(
            flood
                .walk(self.player as Square, target, is_free)?
                .collect(),
        )
    }
}
