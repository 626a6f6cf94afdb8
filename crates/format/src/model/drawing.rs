//! The tools with which a [`Canvas`] is drawn.

use crate::{Canvas, Cell, Direction, Point, SizeError};

/// What a stroke puts on a square. A box or the player shares a square with a goal, and anything
/// else takes the place of what is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    /// A wall.
    Wall,
    /// Bare floor: the eraser.
    Floor,
    /// A goal.
    Goal,
    /// A box.
    Box,
    /// The player. There is one, so painting it moves it.
    Player,
}

impl Brush {
    fn painted(self, cell: Cell) -> Cell {
        match (self, cell) {
            (Self::Wall, _) => Cell::Wall,
            (Self::Floor, _) => Cell::Floor,
            (Self::Goal, _) if cell.has_box() => Cell::BoxOnGoal,
            (Self::Goal, _) if cell.has_player() => Cell::PlayerOnGoal,
            (Self::Goal, _) => Cell::Goal,
            (Self::Box, _) if cell.is_goal() => Cell::BoxOnGoal,
            (Self::Box, _) => Cell::Box,
            (Self::Player, _) if cell.is_goal() => Cell::PlayerOnGoal,
            (Self::Player, _) => Cell::Player,
        }
    }

    fn removed(self, cell: Cell) -> Cell {
        match (self, cell) {
            (Self::Goal, Cell::BoxOnGoal) => Cell::Box,
            (Self::Goal, Cell::PlayerOnGoal) => Cell::Player,
            (Self::Box, Cell::BoxOnGoal) | (Self::Player, Cell::PlayerOnGoal) => Cell::Goal,
            _ if self.painted(cell) == cell => Cell::Floor,
            _ => cell,
        }
    }
}

/// Squares that are off the canvas are passed over.
impl Canvas {
    /// Paints the squares. The player goes to the last of them.
    pub fn paint(&mut self, brush: Brush, squares: impl IntoIterator<Item = Point>) {
        let mut squares = Vec::from_iter(squares);
        squares.retain(|&square| self.get(square).is_some());
        if brush == Brush::Player
            && let Some(&last) = squares.last()
        {
            self.lift_player();
            squares = vec![last];
        }
        for square in squares {
            self.change(square, |cell| brush.painted(cell));
        }
    }

    /// Takes away from a square only what the brush paints.
    pub fn remove(&mut self, brush: Brush, square: Point) {
        self.change(square, |cell| brush.removed(cell));
    }

    /// The squares that hold the same as `start` and are joined to it by their sides, with `start`
    /// last.
    pub fn region(&self, start: Point) -> Vec<Point> {
        let Some(cell) = self.get(start) else {
            return Vec::new();
        };
        let (mut unseen, mut region) = (self.clone(), Vec::new());
        let other = match cell {
            Cell::Wall => Cell::Floor,
            _ => Cell::Wall,
        };
        let mut waiting = vec![start];
        while let Some(square) = waiting.pop() {
            if unseen.get(square) == Some(cell) {
                unseen.set(square, other);
                region.push(square);
                waiting.extend(Direction::ALL.iter().filter_map(|&side| square.step(side)));
            }
        }
        region.reverse();
        region
    }

    /// Lays `piece` over the canvas, which grows to the right and downwards to hold it. If the
    /// piece has a player, that is the only one.
    ///
    /// # Errors
    ///
    /// If a side would be over [`Map::MAX_SIDE`](crate::Map::MAX_SIDE).
    pub fn paste(&mut self, piece: &Self, corner: Point) -> Result<(), SizeError> {
        let width = self.width().max(corner.x.saturating_add(piece.width()));
        let height = self.height().max(corner.y.saturating_add(piece.height()));
        *self = self.resized(width, height, (0, 0))?;
        if piece.cells().iter().any(|cell| cell.has_player()) {
            self.lift_player();
        }
        for (y, row) in piece.rows().enumerate() {
            for (x, &cell) in row.iter().enumerate() {
                self.set(Point::new(corner.x + x, corner.y + y), cell);
            }
        }
        Ok(())
    }

    /// Adds a row before row `y`. Walls that cross the cut go on through it, so that a closed room
    /// stays closed.
    ///
    /// # Errors
    ///
    /// If there would be more than [`Map::MAX_SIDE`](crate::Map::MAX_SIDE) rows.
    pub fn insert_row(&mut self, y: usize) -> Result<(), SizeError> {
        let (width, y) = (self.width(), y.min(self.height()));
        let is_wall = |x, y| self.get(Point::new(x, y)) == Some(Cell::Wall);
        let row = (0..width).map(|x| match y > 0 && is_wall(x, y - 1) && is_wall(x, y) {
            true => Cell::Wall,
            false => Cell::Floor,
        });
        let (above, below) = self.cells().split_at(y * width);
        let cells = [above, &Vec::from_iter(row)[..], below].concat();
        *self = Self::from_cells(width, cells)?;
        Ok(())
    }

    /// Takes out row `y`.
    ///
    /// # Errors
    ///
    /// If it is the only one.
    pub fn delete_row(&mut self, y: usize) -> Result<(), SizeError> {
        let kept = self.rows().enumerate().filter(|&(index, _)| index != y);
        let cells = kept.flat_map(|(_, row)| row.iter().copied()).collect();
        *self = Self::from_cells(self.width(), cells)?;
        Ok(())
    }

    /// As [`insert_row`](Self::insert_row), for a column.
    ///
    /// # Errors
    ///
    /// If there would be more than [`Map::MAX_SIDE`](crate::Map::MAX_SIDE) columns.
    pub fn insert_column(&mut self, x: usize) -> Result<(), SizeError> {
        self.transposed(|canvas| canvas.insert_row(x))
    }

    /// Takes out column `x`.
    ///
    /// # Errors
    ///
    /// If it is the only one.
    pub fn delete_column(&mut self, x: usize) -> Result<(), SizeError> {
        self.transposed(|canvas| canvas.delete_row(x))
    }

    /// Makes a change of rows to the columns.
    fn transposed(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<(), SizeError>,
    ) -> Result<(), SizeError> {
        let transpose = |canvas: &Self| {
            let columns = (0..canvas.width()).flat_map(|x| canvas.rows().map(move |row| row[x]));
            Self::from_cells(canvas.height(), columns.collect())
        };
        let mut transposed = transpose(self)?;
        change(&mut transposed)?;
        *self = transpose(&transposed)?;
        Ok(())
    }

    fn change(&mut self, square: Point, change: impl FnOnce(Cell) -> Cell) {
        if let Some(cell) = self.get(square) {
            self.set(square, change(cell));
        }
    }

    fn lift_player(&mut self) {
        for y in 0..self.height() {
            for x in 0..self.width() {
                self.remove(Brush::Player, Point::new(x, y));
            }
        }
    }
}
