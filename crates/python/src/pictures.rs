//! `render`.

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;

use pushpack_core::jobs::film::{self, Film};
use pushpack_core::play::Puzzle;
use pushpack_core::tiles::Goal;
use pushpack_core::{Cancel, jobs::Limits};
use pushpack_files::{Diagnostic, Output};
use pushpack_render::{Animation, Captions, Error, Figure, Picture, Sheet, SheetOptions};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arguments::{Levels, Named, given};
use crate::errors::{file_error, read_error, value_error, warn};
use crate::level::Level;
use crate::reading::ledger_of;
use crate::work::{TILE_SOLVER, gather};

/// A level as a notebook shows it.
pub fn svg(level: &Level) -> PyResult<String> {
    let figure = Figure::new(&level.level, &level.input.collection, None);
    let mut bytes = Vec::new();
    Sheet::new(vec![figure], SheetOptions::default())
        .map_err(value_error)?
        .write_svg(&mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}

/// The start of a level, and the moves to play from there.
fn film(
    py: Python<'_>,
    level: &Level,
    goal: Option<&Goal>,
    given: Option<&str>,
) -> PyResult<(Puzzle, Film)> {
    let (puzzle, cancel) = (level.playable(goal)?, Cancel::default());
    let (start, level, moves) = (puzzle.clone(), level.level.clone(), given.map(String::from));
    let budget = Limits::default().budget().cancelled_by(&cancel);
    let search = move || film::run(&start, &level, moves.as_deref(), &TILE_SOLVER, &budget);
    match (
        gather(py, std::iter::once_with(search), &cancel)?.remove(0),
        given,
    ) {
        (Ok(film), _) => Ok((puzzle, film)),
        (Err(film::Error::Unreadable(error)), Some(text)) => Err(read_error(
            &Diagnostic::in_text("solution", text, &error),
            None,
        )),
        (Err(error), _) => Err(value_error(error)),
    }
}

/// Draws a level, or several as a contact sheet, to the file `output`; or else returns SVG text or
/// the bytes of a PNG or a GIF.
///
/// The kind of picture is `to`, or else the file's extension, or else `"svg"`. A GIF plays
/// `solution`, or else a stored one, or else a new one. A still shows the position after `solution`.
#[pyfunction]
#[pyo3(signature = (levels, output = None, *, to = None, solution = None, square = None, columns = None, speed = None, goal = None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn render<'py>(
    py: Python<'py>,
    levels: Levels,
    output: Option<PathBuf>,
    to: Option<Named<Picture>>,
    solution: Option<&Bound<'py, PyAny>>,
    square: Option<u32>,
    columns: Option<NonZero<u32>>,
    speed: Option<NonZero<u16>>,
    goal: Option<Named<Goal>>,
) -> PyResult<Bound<'py, PyAny>> {
    let named = || output.as_deref().map_or(Ok(Picture::Svg), Picture::of_file);
    let picture = given(to).map_or_else(named, Ok).map_err(value_error)?;
    if output.as_deref().and_then(ledger_of).is_some() {
        return Err(value_error(
            "the picture would replace a file of levels that was read",
        ));
    }
    let (goal, moves) = (given(goal), levels.moves(solution)?);
    let figure = |level: &Level| Figure::new(&level.level, &level.input.collection, goal.as_ref());
    let mut options = SheetOptions::default();
    (options.square, options.columns) = (square, columns);

    let mut bytes = Vec::new();
    let captions = if picture == Picture::Gif {
        let (Some(level), [moves]) = (levels.iter().next(), &moves[..]) else {
            return Err(value_error("a GIF shows one level"));
        };
        let (puzzle, film) = film(py, level, goal.as_ref(), moves.as_deref())?;
        let animation = Animation::new(figure(level), options)
            .map_err(value_error)?
            .speed(speed);
        py.detach(|| animation.write_gif(&puzzle, &film.moves, &mut bytes))
    } else {
        let still = |(level, moves): (&Level, &Option<String>)| {
            let mut figure = figure(level);
            if moves.is_some() {
                let (puzzle, film) = film(py, level, goal.as_ref(), moves.as_deref())?;
                figure
                    .scene
                    .play(&puzzle, &film.moves)
                    .map_err(value_error)?;
            }
            Ok(figure)
        };
        let figures = levels
            .iter()
            .zip(&moves)
            .map(still)
            .collect::<PyResult<_>>()?;
        let sheet = Sheet::new(figures, options).map_err(value_error)?;
        let drawn = py.detach(|| match picture {
            Picture::Svg => sheet.write_svg(&mut bytes).map(|()| Captions::Drawn),
            _ => sheet.write_png(&mut bytes),
        });
        drawn.map_err(Error::from)
    };
    if captions.map_err(value_error)? != Captions::Drawn {
        warn(
            py,
            "captions are left out, as no font of this system suits them",
        )?;
    }
    match output {
        Some(path) => {
            let save = || {
                let mut file = Output::create(Some(&path))?;
                file.write_all(&bytes)?;
                file.commit()
            };
            let note = save().map_err(|error| file_error(&error))?;
            note.into_iter().try_for_each(|note| warn(py, note))?;
            Ok(py.None().into_bound(py))
        }
        None if picture == Picture::Svg => String::from_utf8(bytes)?.into_bound_py_any(py),
        None => bytes.into_bound_py_any(py),
    }
}
