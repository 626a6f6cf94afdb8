//! Files that an input names, as a Tiled map names its tile sets.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path};

/// As much as a reader holds of one element.
const MAX_LENGTH: u64 = 64 << 20;

/// The bytes of the file that `input` calls `name`. An input may be anyone's, so it must be a regular
/// file that is named by a relative path.
pub(super) fn read(input: &Path, name: &str) -> io::Result<Vec<u8>> {
    let is_rooted = |part| matches!(part, Component::Prefix(_) | Component::RootDir);
    if Path::new(name).components().any(is_rooted) {
        return Err(io::Error::other("its path is not relative"));
    }
    let path = input.parent().unwrap_or(input).join(name);
    if !fs::metadata(&path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    match File::open(path)?
        .take(MAX_LENGTH + 1)
        .read_to_end(&mut bytes)? as u64
    {
        ..=MAX_LENGTH => Ok(bytes),
        _ => Err(io::Error::other("it is over 64 MiB")),
    }
}
