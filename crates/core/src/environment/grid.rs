//! Moves made in place, on the squares of an observation.
//!
//! A learner's actions are close to random, so a branch on what lies ahead would be mispredicted
//! at most steps. A push is therefore looked up in a table, which the tests hold against the rules.

use super::start::{CELLS, number};
use super::{ACTIONS, Shape};
use pushpack_format::Cell;

/// What a move needs to know besides the squares.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grid {
    /// The square of the player or of the blank.
    pub place: u32,
    /// The boxes or tiles that are not where they belong.
    pub astray: u32,
}

pub(super) trait Rule: Copy {
    /// Makes the move, if it is legal, and gives the square that it pushed a box onto.
    fn step(self, grid: &mut Grid, squares: &mut [u8], action: usize) -> Option<usize>;

    fn mask(self, grid: Grid, squares: &[u8]) -> [bool; 4];
}

/// What a move does to the player's square and the two that lie ahead.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Effect {
    squares: [u8; 3],
    moves: bool,
    pushes: bool,
    /// The boxes that it takes off goals, less those that it puts on them.
    strays: i8,
}

/// By [`index`].
static EFFECTS: [Effect; 128] = {
    const fn is_goal(cell: Cell) -> bool {
        matches!(cell, Cell::Goal | Cell::BoxOnGoal | Cell::PlayerOnGoal)
    }
    const fn is_free(cell: Cell) -> bool {
        matches!(cell, Cell::Floor | Cell::Goal)
    }
    const fn on(ground: Cell, off_goal: Cell, on_goal: Cell) -> u8 {
        number(if is_goal(ground) { on_goal } else { off_goal })
    }
    let idle = Effect {
        squares: [0; 3],
        moves: false,
        pushes: false,
        strays: 0,
    };
    let (mut effects, mut case) = ([idle; 128], 0);
    while case < 2 * 7 * 7 {
        let here = [Cell::Player, Cell::PlayerOnGoal][case % 2];
        let (next, beyond) = (CELLS[case / 2 % 7], CELLS[case / 14]);
        let before = [number(here), number(next), number(beyond)];
        let pushes = matches!(next, Cell::Box | Cell::BoxOnGoal) && is_free(beyond);
        let mut effect = Effect {
            squares: before,
            moves: pushes || is_free(next),
            pushes,
            strays: 0,
        };
        if effect.moves {
            effect.squares[0] = on(here, Cell::Floor, Cell::Goal);
            effect.squares[1] = on(next, Cell::Player, Cell::PlayerOnGoal);
        }
        if pushes {
            effect.squares[2] = on(beyond, Cell::Box, Cell::BoxOnGoal);
            effect.strays = is_goal(next) as i8 - is_goal(beyond) as i8;
        }
        effects[index(before)] = effect;
        case += 1;
    }
    effects
};

/// The player's two numbers differ in their lowest bit.
const fn index([here, next, beyond]: [u8; 3]) -> usize {
    ((here as usize & 1) << 6 | (next as usize) << 3 | beyond as usize) % 128
}

/// The rule of Sokoban.
#[derive(Clone, Copy)]
pub(super) struct Pushes {
    /// For each action, how far on the next square is.
    strides: [isize; 4],
}

impl Pushes {
    pub fn new(shape: Shape) -> Self {
        let stride = |(dx, dy)| dy * shape.width as isize + dx;
        Self {
            strides: ACTIONS.map(|direction| stride(direction.delta())),
        }
    }

    /// The player's square and the two ahead. Beyond an outer wall, any square will do.
    #[inline(always)]
    fn line(self, grid: Grid, squares: &[u8], action: usize) -> [usize; 3] {
        let ahead = |steps| (grid.place as usize).wrapping_add_signed(steps * self.strides[action]);
        [ahead(0), ahead(1), ahead(2).min(squares.len() - 1)]
    }
}

impl Rule for Pushes {
    #[inline(always)]
    fn step(self, grid: &mut Grid, squares: &mut [u8], action: usize) -> Option<usize> {
        let [here, next, beyond] = self.line(*grid, squares, action);
        let effect = &EFFECTS[index([squares[here], squares[next], squares[beyond]])];
        [squares[here], squares[next], squares[beyond]] = effect.squares;
        grid.place = std::hint::select_unpredictable(effect.moves, next, here) as u32;
        grid.astray = grid.astray.wrapping_add_signed(effect.strays.into());
        effect.pushes.then_some(beyond)
    }

    #[inline(always)]
    fn mask(self, grid: Grid, squares: &[u8]) -> [bool; 4] {
        let moves = |action| {
            let [_, next, beyond] = self.line(grid, squares, action);
            EFFECTS[index([0, squares[next], squares[beyond]])].moves
        };
        [moves(0), moves(1), moves(2), moves(3)]
    }
}

/// The rule of sliding tiles.
#[derive(Clone, Copy)]
pub(super) struct Slides<'a> {
    pub shape: Shape,
    pub goal: &'a [u8],
}

impl Rule for Slides<'_> {
    #[inline(always)]
    fn step(self, grid: &mut Grid, squares: &mut [u8], action: usize) -> Option<usize> {
        let blank = grid.place as usize;
        let is_legal = self.mask(*grid, squares)[action];
        let stride = Pushes::new(self.shape).strides[action] * isize::from(is_legal);
        let source = blank.wrapping_add_signed(-stride);
        let is_home = |square: usize| u32::from(self.goal[square] == squares[source]);
        grid.astray = grid.astray + is_home(source) - is_home(blank);
        grid.place = source as u32;
        squares.swap(blank, source);
        None
    }

    #[inline(always)]
    fn mask(self, grid: Grid, _: &[u8]) -> [bool; 4] {
        let (width, height) = (self.shape.width as u32, self.shape.height as u32);
        let (x, y) = (grid.place % width, grid.place / width);
        // A tile that goes up comes from below the blank.
        [y + 1 < height, y > 0, x + 1 < width, x > 0]
    }
}
