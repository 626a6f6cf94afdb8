//! Levels on their way into a folder: a file for each, or for each group of them.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use pushpack_core::measure::Value;
use pushpack_format::{FileNames, Format, Losses};

use super::document::{Document, Notation};
use super::replacement::Replacement;
use super::stream::Output;
use crate::diagnostic::Diagnostic;
use crate::input::Item;

pub(super) struct Folder {
    path: PathBuf,
    notation: Notation,
    names: FileNames,
    groups: HashMap<Value, Group>,
    /// The folders that have got a file.
    filled: BTreeSet<PathBuf>,
    /// Files whose name is taken. They wait, since what they replace may be an input.
    waiting: Vec<Replacement>,
    losses: Losses,
}

/// The levels that have one value of a key.
struct Group {
    stem: String,
    /// Kept in memory, as there may be more groups than files can be open. A format that holds one
    /// level has none, and the group is a folder.
    document: Option<Document<Vec<u8>>>,
}

impl Folder {
    pub fn new(path: &Path, notation: Notation) -> anyhow::Result<Self> {
        anyhow::ensure!(
            path != "-" && (path.is_dir() || !path.exists()),
            "cannot write files into {}: it is not a folder",
            path.display()
        );
        Ok(Self {
            path: path.to_owned(),
            names: FileNames::new(notation.format),
            notation,
            groups: HashMap::new(),
            filled: BTreeSet::new(),
            waiting: Vec::new(),
            losses: Losses::default(),
        })
    }

    /// Says whether the level was written.
    pub fn write(&mut self, item: &mut Item, group: Option<Value>) -> anyhow::Result<bool> {
        let mut folder = self.path.clone();
        if let Some(value) = group {
            let group = self.groups.entry(value).or_insert_with_key(|value| Group {
                stem: self.names.stem(&value.to_string()),
                document: (!self.notation.format.holds_one_level())
                    .then(|| Document::new(Vec::new(), &self.notation, item.file.header())),
            });
            match &mut group.document {
                Some(document) => return Ok(document.write(item)?),
                None => folder.push(&group.stem),
            }
        }
        let mut document = Document::new(Vec::new(), &self.notation, Some(&item.file.collection));
        let is_written = document.write(item)?;
        let name = self.names.of_level(&item.level);
        self.save(folder, &name, document)?;
        Ok(is_written)
    }

    /// Gives the files that are still to be put in their place, and adds to `losses`.
    pub fn finish(mut self, losses: &mut Losses) -> anyhow::Result<Vec<Replacement>> {
        for group in std::mem::take(&mut self.groups).into_values() {
            if let Some(document) = group.document {
                let name = format!("{}.{}", group.stem, self.notation.format.extension());
                self.save(self.path.clone(), &name, document)?;
            }
        }
        for folder in &self.filled {
            add_companions(folder, self.notation.format)?;
        }
        *losses += &self.losses;
        Ok(self.waiting)
    }

    fn save(
        &mut self,
        folder: PathBuf,
        name: &str,
        document: Document<Vec<u8>>,
    ) -> anyhow::Result<()> {
        let Some(bytes) = document.finish(&mut self.losses)? else {
            return Ok(());
        };
        let path = folder.join(name);
        if !self.filled.contains(&folder) {
            fs::create_dir_all(&folder)
                .with_context(|| format!("cannot make {}", folder.display()))?;
            self.filled.insert(folder);
        }
        let mut output = Output::create(Some(&path))?;
        output.write_all(&bytes)?;
        if path.exists() {
            self.waiting.extend(output.close()?);
            return Ok(());
        }
        output.commit()
    }
}

/// Writes the files that other programs expect beside those of `format`, but replaces none.
pub(super) fn add_companions(folder: &Path, format: Format) -> anyhow::Result<()> {
    for (name, content) in format.companions() {
        let path = folder.join(name);
        match fs::read(&path) {
            Ok(old) if old == *content => {}
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let mut output = Output::create(Some(&path))?;
                output.write_all(content)?;
                output.commit()?;
            }
            _ => Diagnostic::warning(format!("{name} is there already, and was left as it is"))
                .help("the levels are written for the one that pushpack makes; move it to get that")
                .emit(),
        }
    }
    Ok(())
}
