//! A file of the user's text, which can be written back in the form in which their editor saved it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::failure::{Failure, Outcome};

const LARGEST: u64 = 256 << 20;

pub struct TextFile {
    /// Its lines end in `\n`.
    pub text: String,
    /// Changes whenever the bytes do.
    pub checksum: u32,
    /// The encoding that its byte-order mark names.
    marked: Option<&'static Encoding>,
    has_crlf: bool,
}

impl TextFile {
    pub fn read(path: &Path) -> Outcome<Self> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes));
        if read.map_err(|cause| hexsynth::Error::Read { path: path.to_owned(), cause })? as u64 > LARGEST {
            return Err(Failure::Usage(format!("{} is beyond the limit of {} MiB", path.display(), LARGEST >> 20)));
        }
        let (text, _, is_malformed) = UTF_8.decode(&bytes);
        if is_malformed || text.contains('\0') {
            return Err(Failure::Usage(format!("{} is not UTF-8 text; save it as UTF-8", path.display())));
        }
        Ok(Self {
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            checksum: crc32fast::hash(&bytes),
            marked: Encoding::for_bom(&bytes).map(|(encoding, _)| encoding),
            has_crlf: text.contains("\r\n"),
        })
    }

    /// The bytes of `text` with this file's encoding and line ends.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mark = if self.marked.is_some() { "\u{feff}" } else { "" };
        let text = format!("{mark}{}", text.replace('\n', if self.has_crlf { "\r\n" } else { "\n" }));
        match self.marked {
            Some(encoding) if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }
}
