//! Whole boards to and from a legend's symbols.

use super::error::Fault;
use super::split::OVERLONG;
use super::squares::{enclose, exterior, inside, is_edge};
use super::{Legend, LegendError, Role, Token, number};
use crate::error::Cause;
use crate::syntax::source::{Anchor, SourceMap};
use crate::{Cell, Map, ParseError, Point, SizeError};

/// The most characters of an unknown symbol that a message quotes.
const MAX_QUOTED: usize = 24;

impl Legend {
    /// The map in rows of `width` numbers laid end to end. Margins of floor are cut off, and the
    /// edge is a wall.
    ///
    /// # Errors
    ///
    /// If a number is not in the legend, or the squares make no board.
    pub fn map(&self, width: usize, numbers: &[i64]) -> Result<Map, LegendError> {
        let known = self
            .entries
            .iter()
            .filter_map(|(_, symbol)| Some((number(symbol)?, self.cell(symbol)?)));
        let known: Vec<(i64, Cell)> = known.collect();
        let cell = |(index, &number): (usize, &i64)| {
            let found = known.iter().find(|&&(known, _)| known == number);
            found
                .map(|&(_, cell)| cell)
                .ok_or_else(|| Fault::StrangeNumber {
                    number,
                    row: index / width.max(1) + 1,
                    column: index % width.max(1) + 1,
                    legend: self.to_string(),
                })
        };
        let cells: Vec<Cell> = numbers
            .iter()
            .enumerate()
            .map(cell)
            .collect::<Result<_, _>>()?;
        Ok(self.map_of_cells(width, cells).map_err(Fault::Size)?)
    }

    /// The map in rows of `width` cells that were each read in this legend, as [`map`](Self::map)
    /// makes it.
    ///
    /// # Errors
    ///
    /// If the squares make no board.
    pub fn map_of_cells(&self, width: usize, cells: Vec<Cell>) -> Result<Map, SizeError> {
        SizeError::rows_of(cells.len(), width)?;
        Ok(self.bound(width, cells)?.0)
    }

    /// The map of `cells`, and its margin as if they began in the second row and column. Where floor
    /// is spelt out, their edge is a wall.
    fn bound(
        &self,
        width: usize,
        mut cells: Vec<Cell>,
    ) -> Result<(Map, (usize, usize)), SizeError> {
        self.uncover_goal(&mut cells);
        let mut edge = (0..cells.len()).filter(|&at| is_edge(width, cells.len(), at));
        if self.spells_floor() && edge.any(|at| cells[at] != Cell::Wall) {
            return enclose(width, &cells);
        }
        Map::cropped(width, cells).map(|(map, (left, top))| (map, (left + 1, top + 1)))
    }

    fn spells_floor(&self) -> bool {
        let floor = self.first(Role::Cell(Cell::Floor));
        floor.is_some_and(|symbol| !symbol.trim().is_empty())
    }

    /// The squares of `map` as numbers, in reading order and each row at full width.
    ///
    /// # Errors
    ///
    /// If the legend has no number for one of them.
    pub fn numbers(&self, map: &Map) -> Result<Vec<i64>, LegendError> {
        self.translate(map, |role, symbol| {
            number(symbol).ok_or(Fault::NotNumber(role.name()))
        })
    }

    /// The squares of `map` as symbols, in reading order and each row at full width.
    ///
    /// # Errors
    ///
    /// If the legend has no symbol for one of them.
    pub fn symbols(&self, map: &Map) -> Result<Vec<&str>, LegendError> {
        self.translate(map, |_, symbol| Ok(symbol))
    }

    /// The squares of `map`, each as `spell` writes the symbol of its role.
    fn translate<'a, T: Copy>(
        &'a self,
        map: &Map,
        spell: impl Fn(Role, &'a str) -> Result<T, Fault>,
    ) -> Result<Vec<T>, LegendError> {
        let spelled = Cell::ALL.map(|cell| {
            let role = Role::Cell(cell);
            spell(role, self.symbol(cell).ok_or(Fault::Missing(role.name()))?)
        });
        let outside = self.first(Role::Outside).map(|symbol| {
            (
                spell(Role::Outside, symbol),
                inside(map.width(), map.cells()),
            )
        });
        let square = |(index, &cell): (usize, &Cell)| match &outside {
            Some((outside, inside)) if cell == Cell::Floor && !inside[index] => outside.clone(),
            _ => spelled[cell as usize].clone(),
        };
        Ok(map
            .cells()
            .iter()
            .enumerate()
            .map(square)
            .collect::<Result<_, _>>()?)
    }

    /// The rows of `map` as text. Symbols of unequal lengths are set apart.
    pub(crate) fn rows(&self, map: &Map) -> Result<Vec<String>, LegendError> {
        let symbols = self.symbols(map)?;
        let has_space = || symbols.iter().any(|symbol| symbol.trim().is_empty());
        let separator = match self.length {
            Some(1) => "",
            _ if has_space() => ",",
            _ => " ",
        };
        let row = |row: &[&str]| row.join(separator).trim_end_matches(' ').to_owned();
        Ok(symbols.chunks(map.width()).map(row).collect())
    }

    /// The board that has these squares. Short rows end in floor.
    pub(crate) fn read_squares(
        &self,
        rows: &[Vec<Token<'_>>],
    ) -> Result<(Map, SourceMap), ParseError> {
        let start = rows.iter().flatten().next().map_or(0, |token| token.offset);
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        if width.max(rows.len()) >= OVERLONG {
            return Err(Cause::from(SizeError::MapSide).at(start));
        }
        let mut cells = vec![Cell::Floor; width * rows.len()];
        let mut anchors = Vec::with_capacity(cells.len());
        for (y, row) in rows.iter().enumerate() {
            for (x, token) in row.iter().enumerate() {
                cells[y * width + x] =
                    self.cell(token.text).ok_or_else(|| self.stranger(*token))?;
                anchors.push(Anchor::new(Point::new(x + 1, y + 1), token.offset));
            }
        }
        if self.spells_floor() {
            self.close_voids(rows, width, &mut cells);
        }
        let bound = self.bound(width, cells);
        let (map, margin) = bound.map_err(|size| Cause::from(size).at(start))?;
        Ok((map, SourceMap::new(anchors, margin)))
    }

    /// Where no wall stands before the outside, or before the blank squares at the edge of a board
    /// whose floor is spelt out, those stop the player too.
    fn close_voids(&self, rows: &[Vec<Token<'_>>], width: usize, cells: &mut [Cell]) {
        let outside = self.first(Role::Outside);
        let outside = outside.filter(|&outside| self.symbol(Cell::Floor) != Some(outside));
        let symbol = |at: usize| {
            rows[at / width]
                .get(at % width)
                .map_or("", |t| t.text.trim())
        };
        let is_void = |at: usize| symbol(at).is_empty() || Some(symbol(at)) == outside;
        if !(0..cells.len()).any(is_void) || !cells.iter().any(|cell| cell.has_player()) {
            return;
        }
        let (voids, inside) = (exterior(width, cells.len(), is_void), inside(width, cells));
        for at in (0..cells.len()).filter(|&at| inside[at]) {
            if voids[at] || Some(symbol(at)) == outside {
                cells[at] = Cell::Wall;
            }
        }
    }

    pub(crate) fn stranger(&self, token: Token<'_>) -> ParseError {
        let fault = Fault::Stranger {
            symbol: token.text.chars().take(MAX_QUOTED).collect(),
            legend: self.to_string(),
        };
        Cause::Legend(fault.into()).at(token.offset)
    }

    /// Puts a goal under the player if the legend cannot show one there, and one is missing.
    pub(crate) fn uncover_goal(&self, cells: &mut [Cell]) {
        let on_goal = self.symbol(Cell::PlayerOnGoal);
        if on_goal.and_then(|symbol| self.cell(symbol)) != Some(Cell::Player) {
            return;
        }
        let count = |wanted: Cell| cells.iter().filter(|&&cell| cell == wanted).count();
        if count(Cell::Box) == count(Cell::Goal) + 1
            && let Some(player) = cells.iter_mut().find(|cell| **cell == Cell::Player)
        {
            *player = Cell::PlayerOnGoal;
        }
    }
}
