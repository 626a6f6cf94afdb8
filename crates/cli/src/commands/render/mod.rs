//! The `render` command.

mod figure;

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use anyhow::ensure;
use clap::value_parser;
use pushpack_core::jobs::Status;
use pushpack_core::tiles::Goal;
use pushpack_files::{Diagnostic, Output};
use pushpack_format::Board;
use pushpack_render::terminal::{self, printable};
use pushpack_render::{Animation, Captions, Error, Picture, Sheet, SheetOptions};

use self::figure::FigureArgs;
use crate::args::InputArgs;
use crate::diagnostic::Emit;
use crate::input::Items;
use crate::terminal::counted;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Write a .svg or .png picture, a contact sheet if there are several levels, or a .gif of a
    /// solution [default: draw in the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Moves a second in a GIF [default: 8, or as many as finish in a minute]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..), requires = "output")]
    speed: Option<u16>,
    /// The side of a square in a picture [default: to suit the board]
    #[arg(long, value_name = "PIXELS", requires = "output")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(*Sheet::SQUARE_SIDES.end())))]
    square: Option<u32>,
    /// How many levels a contact sheet has in a row [default: to suit their number]
    #[arg(long, value_name = "N", requires = "output")]
    #[arg(value_parser = value_parser!(u32).range(1..=Sheet::MAX_LEVELS as i64))]
    columns: Option<u32>,
    #[command(flatten)]
    figure: FigureArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut levels = Items::from(args.input.open(None));
    let status = match &args.output {
        None => args.print(&mut levels)?,
        Some(path) => {
            let picture = Picture::of_file(path)?;
            ensure!(
                picture == Picture::Gif || args.speed.is_none(),
                "--speed is only for a GIF"
            );
            ensure!(
                !levels.levels.reads(path),
                "the picture would replace the input"
            );
            let out = Output::create(Some(path))?;
            match picture {
                Picture::Gif => args.animate(&mut levels, out)?,
                still => args.draw(&mut levels, still, out)?,
            }
        }
    };
    Ok(status.max(levels.status))
}

impl Args {
    fn print(&self, levels: &mut Items) -> anyhow::Result<Status> {
        let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let (heading, remark) = match colour {
            true => (Style::new().bold(), ""),
            false => (Style::new(), "; "),
        };
        let mut out = Output::stdout();
        let (mut status, mut gap) = (Status::Done, "");
        for item in levels {
            let Some(figure) = self.figure.still(&item, &mut status)? else {
                continue;
            };
            write!(out, "{}", std::mem::replace(&mut gap, "\n"))?;
            if let Some(title) = &figure.title {
                writeln!(out, "{heading}{remark}{}{heading:#}", printable(title))?;
            }
            terminal::write(&figure.scene, colour, &mut out)?;
            // So that what is piped reads back as the same puzzle.
            let goal = self
                .figure
                .goal
                .given()
                .cloned()
                .unwrap_or(Goal::of(&item.level));
            if !colour && goal != Goal::BlankLast && matches!(item.level.board, Board::Tiles(_)) {
                writeln!(out, "Goal: {goal}")?;
            }
        }
        out.flush()?;
        Ok(status)
    }

    fn draw(
        &self,
        levels: &mut Items,
        picture: Picture,
        mut out: Output,
    ) -> anyhow::Result<Status> {
        let (mut figures, mut squares, mut status) = (Vec::new(), 0, Status::Done);
        for item in levels {
            let Some(figure) = self.figure.still(&item, &mut status)? else {
                continue;
            };
            // The sheet would refuse too, but only once all of a vast input was in memory.
            squares += figure.scene.area();
            if figures.len() == Sheet::MAX_LEVELS || squares > Sheet::MAX_SQUARES {
                let last = item.number - 1;
                let help = format!("draw it in parts, the first with --level 1-{last}");
                let error = Diagnostic::error(Error::TooManyLevels).help(help);
                return Err(item.about(error).into());
            }
            figures.push(figure);
        }
        if figures.is_empty() {
            return Ok(status);
        }
        let sheet = Sheet::new(figures, self.sheet_options()).map_err(too_large)?;
        match picture {
            Picture::Svg => sheet.write_svg(&mut out)?,
            _ => warn_of(sheet.write_png(&mut out)?),
        }
        out.commit()?.emit();
        Ok(status)
    }

    fn animate(&self, levels: &mut Items, mut out: Output) -> anyhow::Result<Status> {
        let Some(item) = levels.next() else {
            return Ok(Status::Error);
        };
        if levels.next().is_some() {
            let error = Diagnostic::error("a GIF shows one level, and the input has more");
            return Err(error.help("choose one with --level").into());
        }
        let animation = |figure| Animation::new(figure, self.sheet_options()).map_err(too_large);
        // A picture that is too large is refused before any search.
        animation(self.figure.start(&item))?;
        let mut status = Status::Done;
        let Some((figure, puzzle, film)) = self.figure.film(&item, &mut status)? else {
            return Ok(status);
        };
        let animation = animation(figure)?.speed(self.speed.and_then(NonZero::new));
        warn_of(animation.write_gif(&puzzle, &film.moves, &mut out)?);
        out.commit()?.emit();
        if film.solution.is_some() {
            return Ok(status);
        }
        let moves = counted(film.moves.len(), "move");
        let warning = Diagnostic::warning(format!("the GIF ends unsolved, after {moves}"));
        item.about(warning).emit();
        Ok(status.max(Status::No))
    }

    fn sheet_options(&self) -> SheetOptions {
        let mut options = SheetOptions::default();
        options.square = self.square;
        options.columns = self.columns.and_then(NonZero::new);
        options
    }
}

fn too_large(error: Error) -> Diagnostic {
    Diagnostic::error(error).help("use a smaller --square, or choose fewer levels with --level")
}

fn warn_of(captions: Captions) {
    if captions == Captions::NoFont {
        Diagnostic::warning("found no font to suit, so captions are left out").emit();
    }
}
