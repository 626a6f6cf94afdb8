//! Where boards and captions go in a picture: one board alone, or a contact sheet of many.

use std::num::NonZero;
use std::ops::RangeInclusive;

use pushpack_core::tiles::Goal;
use pushpack_format::{Collection, Level};
use unicode_width::UnicodeWidthChar;

use crate::terminal::printable;
use crate::{Error, Scene};

/// The side of a square, unless the board would outgrow its space.
const SOKOBAN_SQUARE: u32 = 48;
const TILE_SQUARE: u32 = 96;

/// The space for one board, in pixels a side: alone, and on a contact sheet.
const LONE_SPACE: u32 = 4096;
const CARD_SPACE: u32 = 288;
/// Sheets of more levels than this have cards of half the size.
const LARGE_CARDS: usize = 200;

const MARGIN: u32 = 24;
const LINE_HEIGHT: u32 = 20;
/// A lone board leaves at least this much width for its caption.
const CAPTION_WIDTH: u32 = 288;
/// In characters.
const MAX_CAPTION: usize = 200;

/// A scene with its caption.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Figure {
    /// The board.
    pub scene: Scene,
    /// The first line under it.
    pub title: Option<String>,
    /// The second line.
    pub author: Option<String>,
    /// What a contact sheet puts before the title. By default it is the figure's place, from 1.
    pub number: Option<usize>,
    variant: Option<&'static str>,
}

impl Figure {
    /// A level as it starts, credited to its own author or else to its collection's. A `goal`
    /// for tiles takes the place of the level's own.
    pub fn new(level: &Level, collection: &Collection, goal: Option<&Goal>) -> Self {
        Self {
            scene: Scene::new(&level.board, goal.unwrap_or(&Goal::of(level))),
            title: level.title.clone(),
            author: level.author.clone().or_else(|| collection.author.clone()),
            number: None,
            variant: level.variant(collection),
        }
    }

    /// Asks whether it can be drawn, as a sheet does.
    ///
    /// # Errors
    ///
    /// If the level is for a variant, which a picture would pass off as Sokoban.
    pub fn check(&self) -> Result<(), Error> {
        self.variant.map(Error::Variant).map_or(Ok(()), Err)
    }

    /// Puts the number in the title, unless that ends in it already.
    fn put_number_in_title(&mut self, place: usize) {
        let number = self.number.unwrap_or(place).to_string();
        self.title = Some(match self.title.take() {
            Some(title) if title.rsplit(' ').next() == Some(&number) => title,
            Some(title) => format!("{number}. {title}"),
            None => number,
        });
    }

    fn lines(&self) -> impl Iterator<Item = (Line, &str)> {
        let lines = [(Line::Title, &self.title), (Line::Credit, &self.author)];
        (lines.into_iter()).filter_map(|(line, text)| Some((line, text.as_deref()?)))
    }
}

/// How a [`Sheet`] is laid out. What is left out is chosen to suit the boards.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SheetOptions {
    /// The side of a square, in pixels.
    pub square: Option<u32>,
    /// How many figures a row has.
    pub columns: Option<NonZero<u32>>,
}

/// A board in its place.
#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub scene: Scene,
    pub left: u32,
    pub top: u32,
    /// The side of a square.
    pub square: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Line {
    Title,
    Credit,
}

impl Line {
    pub fn font_size(self) -> u32 {
        match self {
            Self::Title => 16,
            Self::Credit => 13,
        }
    }
}

/// One centred line of text.
#[derive(Clone, Debug)]
pub(crate) struct Caption {
    pub text: String,
    pub line: Line,
    pub centre: u32,
    pub baseline: u32,
}

/// A picture of one figure, or a numbered contact sheet of several.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) cards: Vec<Card>,
    pub(crate) captions: Vec<Caption>,
}

impl Sheet {
    /// The most figures on a sheet. This and the other limits bound a picture's memory.
    pub const MAX_LEVELS: usize = 1000;
    /// The most squares on a sheet.
    pub const MAX_SQUARES: usize = 4_000_000;
    /// The most pixels in a picture.
    pub const MAX_PIXELS: u64 = 40_000_000;
    /// The most pixels along one side of a picture.
    pub const MAX_SIDE: u32 = u16::MAX as u32;
    /// The sides that a square may have, in pixels.
    pub const SQUARE_SIDES: RangeInclusive<u32> = 1..=512;

    /// Lays out the figures.
    ///
    /// # Errors
    ///
    /// If there are none, or a limit is passed.
    pub fn new(figures: Vec<Figure>, options: SheetOptions) -> Result<Self, Error> {
        let space = match figures.len() {
            1 => LONE_SPACE,
            ..=LARGE_CARDS => CARD_SPACE,
            _ => CARD_SPACE / 2,
        };
        Self::within(space, figures, options)
    }

    /// Gives each board `space` pixels a side, unless the side of a square is set.
    pub(crate) fn within(
        space: u32,
        mut figures: Vec<Figure>,
        options: SheetOptions,
    ) -> Result<Self, Error> {
        check(&figures, options)?;
        figures.iter().try_for_each(Figure::check)?;
        if figures.len() > 1 {
            for (place, figure) in (1..).zip(&mut figures) {
                figure.put_number_in_title(place);
            }
        }
        let square = |scene: &Scene| (options.square).unwrap_or(fitting_square(scene, space));
        let width = |figure: &Figure| figure.scene.width() as u32 * square(&figure.scene);
        let height = |figure: &Figure| figure.scene.height() as u32 * square(&figure.scene);
        let width_with_caption = |figure: &Figure| match figure.lines().next() {
            Some(_) => width(figure).max(CAPTION_WIDTH.min(space)),
            None => width(figure),
        };
        let card_width = figures.iter().map(width_with_caption).max().unwrap_or(0);
        let count = figures.len() as u32;
        let squarest = (count - 1).isqrt() + 1;
        let columns = options.columns.map_or(squarest, u32::from).min(count);

        let mut sheet = Self {
            width: columns * (card_width + MARGIN) + MARGIN,
            height: MARGIN,
            cards: Vec::new(),
            captions: Vec::new(),
        };
        let mut figures = figures.into_iter().peekable();
        while figures.peek().is_some() {
            let row = Vec::from_iter(figures.by_ref().take(columns as usize));
            let foot = sheet.height + row.iter().map(height).max().unwrap_or(0);
            let lines = row.iter().map(|figure| figure.lines().count() as u32);
            sheet.height = foot + lines.max().unwrap_or(0) * LINE_HEIGHT + MARGIN;
            for (column, figure) in (0..).zip(row) {
                let centre = MARGIN + column * (card_width + MARGIN) + card_width / 2;
                for (number, (line, text)) in (1..).zip(figure.lines()) {
                    sheet.captions.push(Caption {
                        text: fitted(text, card_width, line),
                        line,
                        centre,
                        baseline: foot + number * LINE_HEIGHT + MARGIN / 3,
                    });
                }
                sheet.cards.push(Card {
                    left: centre - width(&figure) / 2,
                    top: foot - height(&figure),
                    square: square(&figure.scene),
                    scene: figure.scene,
                });
            }
        }
        let Self { width, height, .. } = sheet;
        let pixels = u64::from(width) * u64::from(height);
        if width.max(height) > Self::MAX_SIDE || pixels > Self::MAX_PIXELS {
            return Err(Error::TooLarge { width, height });
        }
        Ok(sheet)
    }
}

fn check(figures: &[Figure], options: SheetOptions) -> Result<(), Error> {
    let squares: usize = figures.iter().map(|figure| figure.scene.area()).sum();
    let allowed = |side| Sheet::SQUARE_SIDES.contains(&side);
    if figures.is_empty() {
        Err(Error::Empty)
    } else if figures.len() > Sheet::MAX_LEVELS || squares > Sheet::MAX_SQUARES {
        Err(Error::TooManyLevels)
    } else if !options.square.is_none_or(allowed) {
        Err(Error::SquareSide)
    } else {
        Ok(())
    }
}

fn fitting_square(scene: &Scene, space: u32) -> u32 {
    let usual = match scene.has_tiles() {
        true => TILE_SQUARE,
        false => SOKOBAN_SQUARE,
    };
    (space / scene.width().max(scene.height()) as u32).clamp(1, usual)
}

/// `text` without control characters, and cut to about `width` pixels.
fn fitted(text: &str, width: u32, line: Line) -> String {
    // XML has no place for these two, even escaped.
    let letters = text.chars().filter(|c| !"\u{fffe}\u{ffff}".contains(*c));
    let text = String::from_iter(letters.take(MAX_CAPTION));
    // Letters average under two thirds of the font's size.
    let mut columns = (width * 3 / (line.font_size() * 2)) as usize;
    let mut kept = String::new();
    for letter in printable(&text).chars() {
        match columns.checked_sub(letter.width().unwrap_or(1).max(1)) {
            Some(left) => columns = left,
            None => return kept + "…",
        }
        kept.push(letter);
    }
    kept
}
