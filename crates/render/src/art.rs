//! The artwork: one small SVG drawing for each thing that a square can show.
//!
//! Colour never carries meaning alone. A piece in its place is dark and one astray is light, and
//! a box also trades its cross for a tick.

use std::fmt;

use pushpack_format::Direction;

use crate::Mark;
use crate::scene::Piece;

/// The side of a square in the drawings' own units.
pub const UNIT: u32 = 48;

#[derive(Clone, Copy, Debug)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

pub const PAPER: Colour = Colour::hex(0xfcfaf5);
pub const INK: Colour = Colour::hex(0x252c3f);
pub const FAINT_INK: Colour = Colour::hex(0x66708a);
pub const TRAY: Colour = Colour::hex(0x39425c);
const FLOOR: Colour = Colour::hex(0xf0e7d3);
const GROUT: Colour = Colour::hex(0xe2d6bb);
const SHADE: Colour = Colour::hex(0xd3c5a6);
const WALL: Colour = Colour::hex(0x7683a3);
const MORTAR: Colour = Colour::hex(0x687594);
const WALL_EDGE: Colour = Colour::hex(0x97a3bf);
const WALL_FRONT: Colour = Colour::hex(0x48526e);
const ASTRAY: Colour = Colour::hex(0xf8bd57);
const ASTRAY_PANEL: Colour = Colour::hex(0xdd9632);
const ASTRAY_EDGE: Colour = Colour::hex(0x9a5d14);
const HOME: Colour = Colour::hex(0x148482);
const HOME_PANEL: Colour = Colour::hex(0x0d6a6b);
const HOME_EDGE: Colour = Colour::hex(0x08474c);
const PLAYER: Colour = Colour::hex(0xe4572e);
const PLAYER_EDGE: Colour = Colour::hex(0x9e3216);
const GOAL_FROM_AFAR: Colour = Colour::hex(0x8cc0b4);
const DEAD: Colour = Colour::hex(0xc9907c);
const FAULT: Colour = Colour::hex(0xd81b3c);

/// The flat colours of boards and pieces, so that a GIF's palette holds them exactly.
#[cfg(feature = "raster")]
pub const COLOURS: [Colour; 19] = [
    PAPER,
    INK,
    FAINT_INK,
    TRAY,
    FLOOR,
    GROUT,
    SHADE,
    WALL,
    MORTAR,
    WALL_EDGE,
    WALL_FRONT,
    ASTRAY,
    ASTRAY_PANEL,
    ASTRAY_EDGE,
    HOME,
    HOME_PANEL,
    HOME_EDGE,
    PLAYER,
    PLAYER_EDGE,
];

/// Strokes for the digits in a box 10 wide and 16 high, so that tiles need no font.
pub const DIGITS: [&str; 10] = [
    "M5 0C1.5 0 .5 3.5 .5 8S1.5 16 5 16 9.5 12.5 9.5 8 8.5 0 5 0z",
    "M2 3L6 0V16",
    "M.8 3.8C1.2-1.3 9.2-1.3 9.2 4.2C9.2 8 3.5 11.5 .8 16H9.5",
    "M1 2.5C3-1.2 8.8-.6 8.8 3.8C8.8 6.3 6.8 7.6 4.3 7.6C7.5 7.6 9.4 9.2 9.4 11.7C9.4 16.7 2.3 17.3 .6 13.3",
    "M7.5 16V0L0 11.5H10",
    "M8.7 0H2L1.2 7.2C4.5 4.7 9.4 6.2 9.4 11C9.4 16.8 2.5 17.3 .7 13.6",
    "M8.3 1C4-1.7 .5 1.5 .5 9.5V11.2a4.5 4.8 0 1 0 9 0a4.5 4.8 0 1 0-9 0",
    "M.5 0H9.5L3.5 16",
    "M5 7.4a3.9 3.7 0 1 1 .01 0a4.5 4.3 0 1 1-.02 0",
    "M1.7 15C6 17.7 9.5 14.5 9.5 6.5V4.8a4.5 4.8 0 1 0-9 0a4.5 4.8 0 1 0 9 0",
];

pub const DIGIT_WEIGHT: f32 = 2.6;

/// The signs that tell pieces apart, also without colour.
pub const GOAL_CORNERS: &str = "M5 14V7h7M36 7h7v7M43 36v7h-7M12 43H5v-7";
pub const TICK: &str = "M16.5 23l5.5 5.5 10-12";
pub const CROSS: &str = "M11 11l26 23M37 11L11 34";

/// What a wall has next to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Beside {
    Wall,
    Floor,
    Nothing,
}

/// One drawing. It displays as SVG elements in a square of [`UNIT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Drawing {
    /// With its neighbours to the left, above, to the right and below.
    Wall([Beside; 4]),
    Floor {
        goal: bool,
        shaded: bool,
    },
    Slot,
    Piece {
        piece: Piece,
        home: bool,
    },
    Mark(Mark),
}

impl Drawing {
    pub fn colour(self) -> Colour {
        match self {
            Self::Wall(_) => WALL,
            Self::Floor { goal: true, .. } => GOAL_FROM_AFAR,
            Self::Floor { .. } => FLOOR,
            Self::Slot => INK,
            Self::Piece { piece, home } => match (piece, home) {
                (Piece::Player(_), _) => PLAYER,
                (_, true) => HOME,
                (_, false) => ASTRAY,
            },
            Self::Mark(Mark::Fault) => FAULT,
            Self::Mark(_) => DEAD,
        }
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Wall(sides) => wall(f, sides),
            Self::Floor { goal, shaded } => floor(f, goal, shaded),
            Self::Slot => {
                write!(f, r#"<path d="M0 0h50v50H0z" fill="{TRAY}"/>"#)?;
                rounded(f, [3, 3, 42, 42], 6, INK)
            }
            Self::Piece { piece, home } => match piece {
                Piece::Box => crate_box(f, home),
                Piece::Player(looking) => player(f, looking),
                Piece::Tile(number) => tile(f, number, home),
            },
            Self::Mark(kind) => mark(f, kind),
        }
    }
}

fn rounded(
    f: &mut fmt::Formatter<'_>,
    [x, y, width, height]: [i32; 4],
    radius: i32,
    fill: Colour,
) -> fmt::Result {
    write!(
        f,
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}"/>"#
    )
}

fn stroke(f: &mut fmt::Formatter<'_>, path: &str, width: f32, colour: Colour) -> fmt::Result {
    write!(
        f,
        r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"/>"#
    )
}

fn floor(f: &mut fmt::Formatter<'_>, goal: bool, shaded: bool) -> fmt::Result {
    write!(f, r#"<path d="M0 0h48.5v48.5H0z" fill="{GROUT}"/>"#)?;
    rounded(f, [1, 1, 46, 46], 3, FLOOR)?;
    if shaded {
        write!(f, r#"<path d="M0 0h48.5v4H0z" fill="{SHADE}"/>"#)?;
    }
    if goal {
        // The corner marks stay in sight around the player.
        stroke(f, GOAL_CORNERS, 2.5, HOME)?;
        write!(f, r#"<circle cx="24" cy="25" r="6" fill="{HOME}"/>"#)?;
    }
    Ok(())
}

/// Walls join their neighbours, and are rounded and given a front where they end.
fn wall(f: &mut fmt::Formatter<'_>, sides: [Beside; 4]) -> fmt::Result {
    const RADIUS: f32 = 7.0;
    let open = sides.map(|side| side != Beside::Wall);
    // Clockwise from the top left, each corner lies between a side and the next.
    let corners = [0, 1, 2, 3].map(|side| (side, (side + 1) % 4));
    let [a, b, c, d] = corners.map(|(one, other)| {
        if open[one] && open[other] {
            RADIUS
        } else {
            0.0
        }
    });
    for ((one, other), (x, y)) in corners
        .into_iter()
        .zip([(0, 0), (40, 0), (40, 40), (0, 40)])
    {
        if [sides[one], sides[other]] == [Beside::Floor; 2] {
            write!(f, r#"<path d="M{x} {y}h8v8h-8z" fill="{GROUT}"/>"#)?;
        }
    }
    let [_, open_above, open_right, open_below] = open;
    if !open_below {
        write!(f, r#"<path d="M0 44h48v8H0z" fill="{WALL}"/>"#)?;
    }
    let right = if open_right { 48.0 } else { 52.0 };
    let mut slab = |top: f32, bottom: f32, fill: Colour| {
        write!(
            f,
            r#"<path d="M0 {}q0-{a} {a}-{a}H{}q{b} 0 {b} {b}V{}q0 {c}-{c} {c}H{d}q-{d} 0-{d}-{d}z" fill="{fill}"/>"#,
            top + a,
            right - b,
            bottom - c,
        )
    };
    let bottom = if open_below { 39.0 } else { 48.0 };
    if open_below {
        slab(20.0, 48.0, WALL_FRONT)?;
    }
    if open_above {
        slab(0.0, 30.0, WALL_EDGE)?;
    }
    slab(if open_above { 2.0 } else { 0.0 }, bottom, WALL)?;
    stroke(f, "M9 14h17M22 27h17", 3.0, MORTAR)
}

fn crate_box(f: &mut fmt::Formatter<'_>, home: bool) -> fmt::Result {
    let [face, panel, edge] = match home {
        true => [HOME, HOME_PANEL, HOME_EDGE],
        false => [ASTRAY, ASTRAY_PANEL, ASTRAY_EDGE],
    };
    rounded(f, [3, 3, 42, 43], 6, edge)?;
    rounded(f, [5, 5, 38, 35], 4, face)?;
    rounded(f, [10, 10, 28, 25], 2, panel)?;
    match home {
        true => stroke(f, TICK, 4.0, PAPER),
        false => stroke(f, CROSS, 5.0, face),
    }
}

fn player(f: &mut fmt::Formatter<'_>, looking: Direction) -> fmt::Result {
    let (dx, dy) = looking.delta();
    let (x, y) = (3 * dx as i32, 2 * dy as i32);
    rounded(f, [13, 36, 9, 9], 4, INK)?;
    rounded(f, [26, 36, 9, 9], 4, INK)?;
    rounded(f, [8, 5, 32, 36], 15, PLAYER_EDGE)?;
    rounded(f, [9, 6, 30, 31], 14, PLAYER)?;
    rounded(f, [13 + x, 13 + y, 22, 13], 6, PAPER)?;
    rounded(f, [18 + x + x / 3, 16 + y, 4, 7], 2, INK)?;
    rounded(f, [26 + x + x / 3, 16 + y, 4, 7], 2, INK)
}

fn mark(f: &mut fmt::Formatter<'_>, mark: Mark) -> fmt::Result {
    match mark {
        Mark::Dead => stroke(f, "M18 19l12 12M30 19L18 31", 3.0, DEAD),
        Mark::Unneeded => {
            let hatching = "M5 18L16 7M5 31L29 7M6 43L42 7M19 43L43 19M32 43L43 32";
            stroke(f, hatching, 2.0, WALL_EDGE)
        }
        // A padlock.
        Mark::Unmoved => {
            rounded(f, [26, 24, 21, 23], 6, INK)?;
            stroke(f, "M33.5 35v-3a3 3 0 0 1 6 0v3", 2.0, PAPER)?;
            rounded(f, [31, 34, 11, 9], 2, PAPER)
        }
        Mark::Fault => {
            let frame = "M3 3H45V45H3z";
            stroke(f, frame, 6.0, PAPER)?;
            stroke(f, frame, 3.5, FAULT)?;
            rounded(f, [30, 1, 17, 19], 4, FAULT)?;
            stroke(f, "M38.5 5.5v5.5M38.5 15.5v.1", 3.0, PAPER)
        }
    }
}

fn tile(f: &mut fmt::Formatter<'_>, number: u16, home: bool) -> fmt::Result {
    write!(f, "{}", BareTile { home })?;
    for (digit, transform) in numeral(number) {
        write!(f, r#"<g transform="{transform}">"#)?;
        stroke(f, DIGITS[digit], DIGIT_WEIGHT, BareTile { home }.ink())?;
        f.write_str("</g>")?;
    }
    Ok(())
}

/// A tile without its number.
#[derive(Clone, Copy)]
pub struct BareTile {
    pub home: bool,
}

impl BareTile {
    pub fn ink(self) -> Colour {
        if self.home { PAPER } else { INK }
    }
}

impl fmt::Display for BareTile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [face, edge] = match self.home {
            true => [HOME, HOME_EDGE],
            false => [ASTRAY, ASTRAY_EDGE],
        };
        rounded(f, [1, 2, 46, 45], 6, edge)?;
        rounded(f, [1, 1, 46, 43], 6, face)
    }
}

/// The digits of `number`, each with the SVG transform that puts it on a tile.
pub fn numeral(number: u16) -> impl Iterator<Item = (usize, String)> {
    const ADVANCE: f32 = 14.0;
    let digits = number.to_string().into_bytes();
    let length = ADVANCE * digits.len() as f32;
    let scale = (38.0 / length).min(1.0);
    digits.into_iter().enumerate().map(move |(place, digit)| {
        let x = ADVANCE * place as f32 - length / 2.0 + 2.0;
        let transform = format!("translate(24 22.5)scale({scale:.2})translate({x} -8)");
        (usize::from(digit - b'0'), transform)
    })
}
