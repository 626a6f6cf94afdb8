//! Takes over the terminal, runs the event loop, and hands the terminal back.
//!
//! The game is drawn on standard error, which leaves standard output for the solutions.

use std::io::{self, BufWriter};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute, style};

use super::app::App;
use super::keys::{self, Action};
use super::view;

/// The time between two automatic moves.
const TICK: Duration = Duration::from_millis(80);

/// A key's action, or `None` for an event that only calls for drawing again.
type Input = io::Result<Option<Action>>;

/// Plays until the player quits or the process is told to end.
pub fn run(app: &mut App) -> anyhow::Result<()> {
    let (sender, inputs) = mpsc::channel();
    let on_signal = sender.clone();
    ctrlc::set_handler(move || _ = on_signal.send(Ok(Some(Action::Quit))))?;
    let _screen = Screen::enter()?;
    // Reading never returns once the terminal has hung up, so the main thread must not read.
    thread::spawn(move || while sender.send(read_input()).is_ok() {});
    Ok(event_loop(app, &inputs)?)
}

fn read_input() -> Input {
    Ok(match event::read()? {
        Event::Key(key) if !key.is_release() => keys::action(key),
        _ => None,
    })
}

fn event_loop(app: &mut App, inputs: &Receiver<Input>) -> io::Result<()> {
    let mut terminal = Terminal::new(CrosstermBackend::new(BufWriter::new(io::stderr())))?;
    loop {
        terminal.draw(|frame| view::draw(app, frame))?;
        let wait = if app.is_busy() { TICK } else { Duration::MAX };
        let first = match inputs.recv_timeout(wait) {
            Ok(input) => input,
            Err(RecvTimeoutError::Timeout) => {
                app.tick(Duration::ZERO);
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        // Keys that piled up behind a slow terminal cost one frame together.
        for input in [first].into_iter().chain(inputs.try_iter()) {
            match input? {
                Some(Action::Quit) => return Ok(()),
                Some(action) => app.act(action),
                None => {}
            }
        }
    }
}

/// Raw mode and the alternate screen, until it is dropped or a thread panics.
struct Screen;

impl Screen {
    fn enter() -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // First, or the message would vanish with the alternate screen.
            Self::leave();
            report(info);
        }));
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(io::stderr(), EnterAlternateScreen)?;
        Ok(screen)
    }

    /// Errors are dropped: they mean that there is no terminal left to restore.
    fn leave() {
        if terminal::is_raw_mode_enabled().unwrap_or(true) {
            _ = terminal::disable_raw_mode();
            _ = execute!(
                io::stderr(),
                style::ResetColor,
                LeaveAlternateScreen,
                cursor::Show
            );
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        Self::leave();
    }
}
