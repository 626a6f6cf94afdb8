//! All that touches a disk: inputs and folders, files that are replaced whole or not at all, and
//! the stored tile [`tables`].
//!
//! A file is replaced without a backup only if its user named it, and, if it was also an input,
//! only if the new file is shown to hold all of it.
//!
//! ```
//! use pushpack_files::{Destination, LevelOutput, Levels, Origin, ReadOptions, Slot};
//!
//! # let folder = tempfile::tempdir()?;
//! let file = folder.path().join("levels.sok");
//! std::fs::write(&file, "5#|#@$.#|5#\n6#|#@$_.#|6#\n")?;
//!
//! let mut destination = Destination::default();
//! destination.path = Some(file.clone());
//! let mut levels = Levels::new(vec![Origin::File(file)], ReadOptions::default(), None);
//! let (mut output, mut said) = (LevelOutput::create(&destination, true)?, Vec::new());
//! if let Some(Slot::Selected(mut first)) = levels.next() {
//!     output.write(&mut first, None, &mut said)?;
//! }
//! output.close(&levels.ledgers(), &mut said)?.commit(&mut said)?;
//! assert!(said[0].message.ends_with("it is kept as levels.sok.bak"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(clippy::print_stdout, clippy::print_stderr)]

mod backup;
mod diagnostic;
mod input;
mod ledger;
mod output;
mod stamp;
pub mod tables;

pub use diagnostic::{Details, Diagnostic, Severity};
pub use input::copies::{Copies, group_copies, merge_copies};
pub use input::item::{Input, Item};
pub use input::levels::{Levels, Slot};
pub use input::lists::{read_excluded, read_replies};
pub use input::moves::GivenMoves;
pub use input::origin::{Origin, ReadOptions};
pub use input::selection::{Selection, Shard};
pub use input::solutions::Solutions;
pub use ledger::Ledger;
pub use output::destination::Destination;
pub use output::files::FolderOutput;
pub use output::levels::{LevelOutput, Written};
pub use output::stream::Output;
