//! The drawings that a page needs, each defined once, one unit a side: as `art-NAME` for the screen,
//! and in outline as `ink-NAME` for paper.

use std::collections::BTreeSet;
use std::fmt;

use pushpack_format::Direction;

use crate::art::{self, BareTile, Beside, Drawing, UNIT};
use crate::scene::Piece;
use crate::{Scene, Sprite};

/// The character for a square outside the walls. Each that follows it stands for one ground.
const OUTSIDE: u8 = b'#';

#[derive(Clone, Debug, Default)]
pub(super) struct Drawings {
    grounds: Vec<Sprite>,
    tiles: BTreeSet<u16>,
}

impl Drawings {
    /// Takes in what `scene` needs, and gives one character for the ground of each square. The
    /// name of a ground is that character's code.
    pub fn add(&mut self, scene: &Scene) -> String {
        if scene.has_tiles() {
            self.tiles.extend((1..=u16::MAX).take(scene.area() - 1));
        }
        let character = |point| {
            let Some(ground) = scene.ground(point) else {
                return char::from(OUTSIDE);
            };
            let known = self.grounds.iter().position(|&other| other == ground);
            char::from(code(known.unwrap_or_else(|| {
                self.grounds.push(ground);
                self.grounds.len() - 1
            })))
        };
        scene.points().map(character).collect()
    }

    fn write_tiles(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [astray, home] = [false, true].map(|home| BareTile { home });
        writeln!(
            f,
            r#"<g id="bare">{astray}</g><g id="bare-home">{home}</g>"#
        )?;
        for (digit, path) in art::DIGITS.iter().enumerate() {
            let weight = art::DIGIT_WEIGHT;
            writeln!(
                f,
                r#"<path id="digit-{digit}" d="{path}" fill="none" stroke-width="{weight}" stroke-linecap="round" stroke-linejoin="round"/>"#
            )?;
        }
        for &number in &self.tiles {
            write!(f, r#"<g id="numeral-{number}">"#)?;
            for (digit, transform) in art::numeral(number) {
                write!(
                    f,
                    r##"<use href="#digit-{digit}" transform="{transform}"/>"##
                )?;
            }
            writeln!(f, "</g>")?;
            for (tile, suffix) in [(astray, ""), (home, "-home")] {
                let ink = tile.ink();
                let drawing = format_args!(
                    r##"<use href="#bare{suffix}"/><use href="#numeral-{number}" stroke="{ink}"/>"##
                );
                define(f, format_args!("art-tile-{number}{suffix}"), drawing)?;
            }
            let numeral = format_args!(r##"<use href="#numeral-{number}"/>"##);
            define(f, format_args!("ink-tile-{number}"), numeral)?;
        }
        Ok(())
    }
}

fn code(index: usize) -> u8 {
    OUTSIDE + 1 + u8::try_from(index).expect("there are under a hundred grounds")
}

impl fmt::Display for Drawings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, r#"<svg id="drawings" aria-hidden="true"><defs>"#)?;
        for (index, &Sprite(ground)) in self.grounds.iter().enumerate() {
            define_both(f, code(index), ground)?;
        }
        let players = Direction::ALL.map(|looking| (Piece::Player(looking), false));
        let pieces = [(Piece::Box, false), (Piece::Box, true)].into_iter();
        let pieces = (pieces.chain(players)).map(|(piece, home)| Drawing::Piece { piece, home });
        // The worksheet's key shows these grounds by their names.
        let (goal, shaded) = (true, false);
        let key = [
            Drawing::Wall([Beside::Nothing; 4]),
            Drawing::Floor { goal, shaded },
        ];
        for drawing in pieces.chain(key) {
            define_both(f, Sprite(drawing), drawing)?;
        }
        if !self.tiles.is_empty() {
            self.write_tiles(f)?;
        }
        writeln!(f, "</defs></svg>")
    }
}

fn define_both(f: &mut fmt::Formatter<'_>, name: impl fmt::Display, it: Drawing) -> fmt::Result {
    define(f, format_args!("art-{name}"), it)?;
    define(f, format_args!("ink-{name}"), Outline(it))
}

fn define(
    f: &mut fmt::Formatter<'_>,
    id: impl fmt::Display,
    drawing: impl fmt::Display,
) -> fmt::Result {
    let scale = 1.0 / f64::from(UNIT);
    writeln!(
        f,
        r#"<g id="{id}" transform="scale({scale:.6})">{drawing}</g>"#
    )
}

/// A drawing in little ink. It takes its stroke from where it is used.
struct Outline(Drawing);

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SQUARE: &str = "M0 0h48v48H0z";
        match self.0 {
            Drawing::Wall(sides) => {
                let edges = ["M0 0v48", "M0 0h48", "M48 0v48", "M0 48h48"].into_iter();
                let open = edges.zip(sides).filter(|&(_, side)| side != Beside::Wall);
                let edges = String::from_iter(open.map(|(edge, _)| edge));
                write!(f, r##"<path d="{SQUARE}" fill="#e6e6e6" stroke="none"/>"##)?;
                write!(f, r#"<path d="{edges}"/>"#)
            }
            Drawing::Floor { goal, .. } => {
                write!(f, r#"<path d="{SQUARE}" stroke-width=".4"/>"#)?;
                if goal {
                    let corners = art::GOAL_CORNERS;
                    write!(f, r#"<path d="{corners}"/><circle cx="24" cy="25" r="6"/>"#)?;
                }
                Ok(())
            }
            Drawing::Slot => write!(f, r#"<path d="{SQUARE}"/>"#),
            Drawing::Piece { piece: Piece::Box, home } => {
                let (sign, weight) = if home { (art::TICK, 5) } else { (art::CROSS, 2) };
                write!(
                    f,
                    r##"<rect x="5" y="5" width="38" height="38" rx="4" fill="#fff"/><path d="{sign}" transform="translate(0 1.5)" stroke-width="{weight}"/>"##
                )
            }
            Drawing::Piece { piece: Piece::Player(_), .. } => f.write_str(
                r##"<rect x="10" y="7" width="28" height="31" rx="14" fill="#fff"/><path d="M20 18v4M28 18v4M19 38v4M29 38v4" stroke-width="4"/>"##,
            ),
            Drawing::Piece { .. } | Drawing::Mark(_) => Ok(()),
        }
    }
}
