//! The `render` command.

mod figure;

use std::cell::Cell;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ValueHint, value_parser};
use pushpack_core::jobs::Status;
use pushpack_core::tiles::Goal;
use pushpack_files::{Diagnostic, FolderOutput, Item, Output};
use pushpack_format::{Board, FileNames};
use pushpack_render::terminal::{self, printable};
use pushpack_render::{Animation, Captions, Error, Figure, Picture, Sheet, SheetOptions};

use self::figure::FigureArgs;
use crate::args::InputArgs;
use crate::diagnostic::Emit;
use crate::input::Items;
use crate::terminal::counted;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Write a .svg or .png picture, a contact sheet if there are several levels, or a .gif of a
    /// solution; or a picture a level into this folder/ [default: draw in the terminal]
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    output: Option<PathBuf>,
    /// The kind of picture [default: by the extension of --output, or png in a folder]
    #[arg(long, value_name = "KIND", requires = "output")]
    #[arg(value_parser = picture_parser(), ignore_case = true)]
    to: Option<Picture>,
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
    #[arg(skip)]
    has_warned_of_fonts: Cell<bool>,
}

fn picture_parser() -> impl TypedValueParser<Value = Picture> {
    PossibleValuesParser::new(Picture::ALL.iter().map(|kind| kind.extension()))
        .try_map(|name| name.parse::<Picture>())
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut levels = Items::from(args.input.open(None));
    let status = match &args.output {
        None => args.print(&mut levels)?,
        Some(path) if FolderOutput::is_named_by(path) => args.fill(&mut levels, path)?,
        Some(path) => {
            let picture = args.picture(|| Picture::of_file(path))?;
            ensure!(
                !levels.levels.reads(path),
                "the picture would replace the input"
            );
            let out = Output::create(Some(path))?;
            let written = match picture {
                Picture::Gif => args.animate(&mut levels, out),
                still => args.draw(&mut levels, still, out),
            };
            written.map_err(|error| refusal(error).map_or_else(|other| other, Into::into))?
        }
    };
    Ok(status.max(levels.status))
}

impl Args {
    fn picture(&self, usual: impl FnOnce() -> Result<Picture, Error>) -> anyhow::Result<Picture> {
        let picture = self.to.map_or_else(usual, Ok)?;
        ensure!(
            picture == Picture::Gif || self.speed.is_none(),
            "--speed is only for a GIF"
        );
        Ok(picture)
    }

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
        self.write_sheet(figures, picture, &mut out)?;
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
        let mut status = Status::Done;
        if self.write_film(&item, &mut out, &mut status)? {
            out.commit()?.emit();
        }
        Ok(status)
    }

    /// Writes a picture of each level into the folder at `path`.
    fn fill(&self, levels: &mut Items, path: &Path) -> anyhow::Result<Status> {
        let picture = self.picture(|| Ok(Picture::Png))?;
        ensure!(
            self.columns.is_none(),
            "--columns is only for a contact sheet"
        );
        let mut folder = FolderOutput::create(path)?;
        let mut names = FileNames::with_extension(picture.extension());
        let (ledgers, mut status) = (levels.levels.ledgers(), Status::Done);
        for item in levels {
            let mut bytes = Vec::new();
            let written = if picture == Picture::Gif {
                self.write_film(&item, &mut bytes, &mut status)
            } else if let Some(figure) = self.figure.still(&item, &mut status)? {
                (self.write_sheet(vec![figure], picture, &mut bytes)).map(|()| true)
            } else {
                Ok(false)
            };
            match written.map_err(refusal) {
                Ok(true) => folder.save(names.numbered(item.number, &item.level), &bytes)?,
                Ok(false) => {}
                Err(refusal) => status = item.about(refusal?).emit(),
            }
        }
        let mut said = Vec::new();
        let committed = folder.commit(&ledgers, &mut said);
        said.emit();
        committed?;
        Ok(status)
    }

    fn write_sheet(
        &self,
        figures: Vec<Figure>,
        picture: Picture,
        out: &mut dyn Write,
    ) -> anyhow::Result<()> {
        let sheet = Sheet::new(figures, self.sheet_options())?;
        match picture {
            Picture::Svg => sheet.write_svg(out)?,
            _ => self.warn_of(sheet.write_png(out)?),
        }
        Ok(())
    }

    /// Says whether there were moves to show.
    fn write_film(
        &self,
        item: &Item,
        out: &mut dyn Write,
        status: &mut Status,
    ) -> anyhow::Result<bool> {
        // A picture that is too large is refused before any search.
        Animation::new(self.figure.start(item), self.sheet_options())?;
        let Some((figure, puzzle, film)) = self.figure.film(item, status)? else {
            return Ok(false);
        };
        let animation = Animation::new(figure, self.sheet_options())?;
        let animation = animation.speed(self.speed.and_then(NonZero::new));
        self.warn_of(animation.write_gif(&puzzle, &film.moves, out)?);
        if film.solution.is_none() {
            let moves = counted(film.moves.len(), "move");
            let warning = Diagnostic::warning(format!("the GIF ends unsolved, after {moves}"));
            item.about(warning).emit();
            *status = Status::No.max(*status);
        }
        Ok(true)
    }

    fn warn_of(&self, captions: Captions) {
        if captions == Captions::NoFont && !self.has_warned_of_fonts.replace(true) {
            Diagnostic::warning("found no font to suit, so captions are left out").emit();
        }
    }

    fn sheet_options(&self) -> SheetOptions {
        let mut options = SheetOptions::default();
        options.square = self.square;
        options.columns = self.columns.and_then(NonZero::new);
        options
    }
}

/// Why a picture was refused, unless `error` is of another kind.
fn refusal(error: anyhow::Error) -> anyhow::Result<Diagnostic> {
    Ok(match error.downcast::<Error>()? {
        error @ Error::TooLarge { .. } => Diagnostic::error(error)
            .help("use a smaller --square, or choose fewer levels with --level"),
        error => Diagnostic::error(error),
    })
}
