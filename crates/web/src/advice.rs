//! The readers' messages, for callers that have no command line.

use pushpack_format::Legend;
use serde::Serialize;

/// A message that names no flag, and the legend that it suggests.
#[derive(Serialize)]
pub struct Advice {
    pub message: String,
    pub symbols: Option<String>,
}

impl From<String> for Advice {
    fn from(message: String) -> Self {
        let Some((before, after)) = message.split_once("--symbols ") else {
            let message = message.replace("give --encoding", "choose that encoding");
            let symbols = None;
            return Self { message, symbols };
        };
        let (legend, rest) = shell_word(after);
        Self {
            message: format!("{before}the legend {legend}{rest}"),
            symbols: legend.parse::<Legend>().is_ok().then_some(legend),
        }
    }
}

/// The first word as a shell reads it, and what follows.
fn shell_word(text: &str) -> (String, &str) {
    let (mut word, mut is_quoted, mut chars) = (String::new(), false, text.char_indices());
    while let Some((index, c)) = chars.next() {
        match c {
            '\'' => is_quoted = !is_quoted,
            '\\' if !is_quoted => word.extend(chars.next().map(|(_, escaped)| escaped)),
            ' ' if !is_quoted => return (word, &text[index..]),
            _ => word.push(c),
        }
    }
    (word, "")
}
