//! Reads the files that people bring, however their editor saved them.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Error, Result};

/// The bytes of the file at `path`, which as a `kind` of file may hold at most `limit`.
pub(crate) fn read(path: &Path, kind: &str, limit: u64) -> Result<Vec<u8>> {
    let unreadable = |cause: io::Error| Error::Read { path: path.to_owned(), cause };
    let too_large =
        || Error::Limit(format!("{} is too large: a {kind} can be at most {} MiB", path.display(), limit >> 20));
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    if size > limit {
        return Err(too_large());
    }
    // A pipe or a device reports no size, so the limit also applies while reading.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// The text in UTF-8 or UTF-16 `bytes`, less any byte-order mark; or why there is none.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let (text, malformed) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
    if !malformed {
        return Ok(text);
    }
    // Guessing among the legacy code pages would silently change names.
    let line = 1 + text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
    Err(format!("line {line} is not {} text; save the file as UTF-8", encoding.name()))
}
