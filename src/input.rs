//! Reads the files that people bring, however their editor saved them.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Error, Result, limits};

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
    let (encoding, mark_length) = encoding_of(bytes);
    let (text, is_malformed) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
    if !is_malformed {
        return Ok(text);
    }
    if let Some(kind) = foreign_kind(bytes) {
        return Err(format!("this is {kind}, not text"));
    }
    // Guessing among the legacy code pages would silently change names.
    let line = 1 + text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
    Err(format!("line {line} is not {} text; save the file as UTF-8", encoding.name()))
}

/// The same, for a file that should be a scenario.
pub(crate) fn decode_scenario(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    match foreign_kind(bytes) {
        Some(kind) => {
            Err(format!("this is {kind}, which carries no world; give the PNG or the scenario that hexsynth wrote"))
        }
        None => decode(bytes),
    }
}

/// The encoding of `bytes`, and the length of their byte-order mark.
fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    // Without a mark, UTF-16 shows by the zero byte that an ASCII character has in it.
    Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// What `bytes` are, such as "a JPEG", if they start as a well-known kind of file that is not text.
fn foreign_kind(bytes: &[u8]) -> Option<String> {
    let kind = infer::get(bytes).filter(|kind| kind.matcher_type() != infer::MatcherType::Text)?;
    Some(match kind.extension() {
        "jpg" => "a JPEG".to_owned(),
        extension => format!("a file in {} format", extension.to_uppercase()),
    })
}

/// A file of the user's text, which can be written back in the form in which their editor saved it.
pub struct TextFile {
    /// Its lines end in `\n`.
    pub text: String,
    /// Changes whenever the bytes do.
    pub checksum: u32,
    encoding: &'static Encoding,
    has_mark: bool,
    has_crlf: bool,
}

impl TextFile {
    /// Reads a file of UTF-8 or UTF-16.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = read(path, "text file", limits::TEXT_FILE_BYTES)?;
        let text = decode(&bytes).map_err(|why| Error::Invalid(format!("{}: {why}", path.display())))?;
        if text.contains('\0') {
            return Err(Error::Invalid(format!("{} is not UTF-8 text; save it as UTF-8", path.display())));
        }
        let (encoding, mark_length) = encoding_of(&bytes);
        Ok(Self {
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            checksum: crc32fast::hash(&bytes),
            encoding,
            has_mark: mark_length > 0,
            has_crlf: text.contains("\r\n"),
        })
    }

    /// The bytes of `text` with this file's encoding and line ends.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        let line_end = if self.has_crlf { "\r\n" } else { "\n" };
        let text = format!("{mark}{}", text.replace('\n', line_end));
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }
}
