//! The `share` command.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use percent_encoding::{AsciiSet, utf8_percent_encode};
use pushpack_core::jobs::Status;
use pushpack_core::jobs::share::{self, BaseUrl, With};
use pushpack_files::{Diagnostic, Output};
use pushpack_format::Format;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::args::{ManyInputArgs, format_parser};
use crate::diagnostic::Emit;
use crate::input::Items;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The kind of code: compact is the shortest; the others open in existing web players
    #[arg(long, value_name = "FORMAT", default_value = "compact")]
    #[arg(value_parser = format_parser(share::FORMATS), ignore_case = true)]
    to: Format,
    /// Also put these into a compact code: any of title,author,solution
    #[arg(long, value_name = "LIST")]
    with: Option<With>,
    /// Make links that begin like this, such as https://example.org/play/#
    #[arg(long, value_name = "URL")]
    base_url: Option<BaseUrl>,
    /// Also draw each code or link as a QR code
    #[arg(long)]
    qr: bool,
    #[command(flatten)]
    input: ManyInputArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut options = share::Options::default();
    (options.to, options.with) = (args.to, args.with.unwrap_or_default());
    options.base_url = args.base_url.unwrap_or_default();
    let mut items = Items::from(args.input.open(None));
    let mut out = Output::stdout();
    let mut status = Status::Done;
    for item in &mut items {
        let mut fail = |error| status = item.about(error).emit();
        let text = match share::run(&item.level, item.collection(), &options) {
            Ok(shared) => {
                for warning in shared.warnings {
                    item.about(Diagnostic::warning(warning)).emit();
                }
                shared.text
            }
            Err(refusal) => {
                fail(Diagnostic::error(refusal));
                continue;
            }
        };
        if args.qr {
            // Scanners guess the encoding of anything but ASCII.
            let text = utf8_percent_encode(&text, &AsciiSet::EMPTY).to_string();
            // A screen is never torn or smudged, so the least error correction will do.
            match QrCode::with_error_correction_level(&text, EcLevel::L) {
                Ok(code) => print_qr(&code, &mut out)?,
                Err(_) => fail(Diagnostic::error(format!(
                    "{} characters are too many for a QR code",
                    text.len()
                ))),
            }
        }
        writeln!(out, "{text}")?;
    }
    out.flush()?;
    Ok(status.max(items.status))
}

/// Blocks stand for the light modules, which suits a dark terminal even without colour.
fn print_qr(code: &QrCode, out: &mut Output) -> io::Result<()> {
    let style = match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => Style::new(),
        _ => Ansi256Color(231).on(Ansi256Color(16)),
    };
    let mut renderer = code.render();
    let picture = renderer
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build();
    picture
        .lines()
        .try_for_each(|line| writeln!(out, "{style}{line}{style:#}"))
}
