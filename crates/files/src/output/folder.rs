//! Levels on their way into a folder: a file for each, or for each group of them.

use std::collections::BTreeMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use pushpack_core::measure::Value;
use pushpack_format::{FileNames, Format, Losses};

use super::document::{Document, Style};
use crate::{Diagnostic, FolderOutput, Item, Output};

#[derive(Debug)]
pub(super) struct Folder {
    pub files: FolderOutput,
    style: Style,
    names: FileNames,
    groups: BTreeMap<Value, Group>,
    pub losses: Losses,
}

/// The levels that have one value of a key.
#[derive(Debug)]
struct Group {
    stem: String,
    /// Kept in memory, as there may be more groups than files can be open. A format that holds one
    /// level has none, and the group is a folder.
    document: Option<Document<Vec<u8>>>,
}

impl Folder {
    pub fn new(path: &Path, style: Style) -> Result<Self, Diagnostic> {
        Ok(Self {
            files: FolderOutput::create(path)?,
            names: FileNames::new(style.format),
            style,
            groups: BTreeMap::new(),
            losses: Losses::default(),
        })
    }

    /// Says whether the level was written.
    pub fn write(
        &mut self,
        item: &mut Item,
        group: Option<Value>,
        shares_header: bool,
        said: &mut Vec<Diagnostic>,
    ) -> Result<bool, Diagnostic> {
        let begin = |header| Document::new(Vec::new(), &self.style, header);
        let (mut folder, input) = (PathBuf::new(), item.input.clone());
        if let Some(value) = group {
            let group = self.groups.entry(value).or_insert_with_key(|value| Group {
                stem: self.names.stem(&value.to_string()),
                document: (!self.style.format.holds_one_level())
                    .then(|| begin(shares_header.then_some(&input.collection))),
            });
            match &mut group.document {
                Some(document) => return Ok(document.write(item, said)?),
                None => folder.push(&group.stem),
            }
        }
        let mut document = begin(Some(&input.collection));
        let is_written = document.write(item, said)?;
        let name = self.names.of_level(&item.level);
        self.save(&folder.join(name), document)?;
        Ok(is_written)
    }

    /// Saves the groups.
    pub fn finish(&mut self) -> Result<(), Diagnostic> {
        for group in std::mem::take(&mut self.groups).into_values() {
            if let Some(document) = group.document {
                let name = format!("{}.{}", group.stem, self.style.format.extension());
                self.save(Path::new(&name), document)?;
            }
        }
        Ok(())
    }

    fn save(&mut self, name: &Path, document: Document<Vec<u8>>) -> Result<(), Diagnostic> {
        let bytes = document.finish(&mut self.losses)?;
        bytes.map_or(Ok(()), |bytes| self.files.save(name, &bytes))
    }
}

/// Writes the files that other programs expect beside those of `format`, but replaces none.
pub(super) fn add_companions(
    folder: &Path,
    format: Format,
    said: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    for (name, content) in format.companions() {
        let path = folder.join(name);
        match fs::read(&path) {
            Ok(old) if old == *content => {}
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let mut output = Output::create(Some(&path))?;
                output.write_all(content)?;
                said.extend(output.commit()?);
            }
            _ => said.push(
                Diagnostic::warning(format!("{name} is there already, and was left as it is")).help(
                    "the levels are written for the one that pushpack makes; move it to get that",
                ),
            ),
        }
    }
    Ok(())
}
