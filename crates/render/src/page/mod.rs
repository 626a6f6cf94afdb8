//! A set as one web page that plays, and prints as a worksheet.
//!
//! The script knows how pieces move and nothing else. Whether a level is playable, its par and the
//! look of each square are worked out here.

mod drawings;

use pushpack_core::play::{Length, Metric, Puzzle};
use pushpack_format::{Collection, Level, PageMaker, Play};
use quick_xml::escape::escape;
use serde::Serialize;

use self::drawings::Drawings;
use crate::art::{Drawing, TRAY};
use crate::scene::Piece;
use crate::terminal::printable;
use crate::{Figure, Sprite};

const BODY: &str = include_str!("body.html");
const STYLES: [&str; 2] = [include_str!("screen.css"), include_str!("print.css")];
/// Each comes after those that it imports, and all share one scope.
const MODULES: [&str; 8] = [
    include_str!("rules.mjs"),
    include_str!("set.mjs"),
    include_str!("progress.mjs"),
    include_str!("board.mjs"),
    include_str!("input.mjs"),
    include_str!("worksheet.mjs"),
    include_str!("screen.mjs"),
    include_str!("main.mjs"),
];

/// In characters. The levels come after the title, and must be near the start to be recognised.
const MAX_TITLE: usize = 200;

/// Makes the pages of [`Format::Html`](pushpack_format::Format::Html).
///
/// ```
/// use pushpack_format::{Format, Reader, Writer};
/// use pushpack_render::Page;
///
/// let level = Reader::from_text("Hall\n5#|#@$.#|5#").next().unwrap()?.level;
/// let mut writer = Writer::new(Vec::new(), Format::Html).with_page(Page::new(false));
/// writer.write(&level)?;
/// let page = writer.finish()?;
/// assert_eq!(Reader::new(&page[..]).next().unwrap()?.level, level);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Page {
    has_solutions: bool,
    drawings: Drawings,
}

/// What the script is told of a level. `set.mjs` has the other side.
#[derive(Default, Serialize)]
struct Facts {
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ground: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Vec<u16>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<Length>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Answer>,
}

#[derive(Serialize)]
struct Answer {
    directions: String,
    text: String,
}

impl Page {
    /// A page that shows each level's par, and holds its solutions only if `with_solutions`.
    pub fn new(with_solutions: bool) -> Self {
        Self {
            has_solutions: with_solutions,
            drawings: Drawings::default(),
        }
    }

    fn facts(&mut self, puzzle: &Puzzle, level: &Level, collection: &Collection) -> Facts {
        let best = puzzle.best_stored(level, Metric::Moves).ok();
        let best = best.map(|best| best.solution);
        let scene = Figure::new(level, collection, None).scene;
        Facts {
            fault: None,
            ground: Some(self.drawings.add(&scene)),
            goal: match puzzle {
                Puzzle::Tiles(tiles) => Some(tiles.goal().to_vec()),
                Puzzle::Sokoban(_) => None,
            },
            par: best.as_ref().map(|best| best.length()),
            solution: best.filter(|_| self.has_solutions).map(|best| Answer {
                directions: best.moves().directions().map(|it| it.letter()).collect(),
                text: best.to_string(),
            }),
        }
    }
}

impl PageMaker for Page {
    fn has_solutions(&self) -> bool {
        self.has_solutions
    }

    fn start(&self, collection: &Collection) -> String {
        let title = collection.title.as_deref().map(str::trim);
        let title = title.filter(|it| !it.is_empty()).unwrap_or("Puzzles");
        let title = String::from_iter(title.chars().take(MAX_TITLE));
        let (piece, home) = (Piece::Box, true);
        let icon = Sprite(Drawing::Piece { piece, home }).to_svg();
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="generator" content="pushpack">
<title>{}</title>
<link rel="icon" href="data:image/svg+xml,{}">
"#,
            escape(printable(&title)),
            escape(icon.replace('#', "%23")),
        )
    }

    fn add(&mut self, level: &Level, collection: &Collection) -> Play {
        let puzzle = Puzzle::from_level(level, collection, None);
        let facts = match &puzzle {
            Ok(puzzle) => self.facts(puzzle, level, collection),
            Err(faults) => Facts {
                fault: faults.first().map(|fault| fault.located()),
                ..Facts::default()
            },
        };
        Play {
            json: serde_json::to_string(&facts).expect("it is plain data"),
            fault: facts.fault,
            wins: Box::new(move |moves| {
                (puzzle.as_ref()).is_ok_and(|puzzle| puzzle.read_solution(moves).is_ok())
            }),
        }
    }

    fn end(&self) -> String {
        let (style, script, drawings) = (bare(&STYLES), bare(&MODULES), &self.drawings);
        format!(
            r#"<style>
:root {{ --tray: {TRAY}; }}
{style}</style>
</head>
<body>
{BODY}{drawings}<script type="module">
{script}</script>
</body>
</html>
"#
        )
    }
}

/// The lines of `sources` without indents, imports and comments. A line that opens with an import
/// holds all of it, and one that opens with a comment holds no code.
fn bare(sources: &[&str]) -> String {
    let lines = sources.iter().flat_map(|it| it.lines()).map(str::trim);
    let mut is_in_comment = false;
    let code = lines.filter(|line| {
        if is_in_comment || line.starts_with("/*") {
            is_in_comment = !line.ends_with("*/");
            return false;
        }
        !(line.is_empty() || line.starts_with("//") || line.starts_with("import "))
    });
    code.flat_map(|line| [line, "\n"]).collect()
}

#[cfg(test)]
mod tests;
