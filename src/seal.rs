//! A checksum at the end of each file that hexsynth writes.
//!
//! It tells an untouched output, which can be made again and so may be replaced, from a file that holds someone's work.

use std::io::{self, Read, Write};

/// What a seal starts with. Eight hex digits follow.
const MARK: &str = "hexsynth-crc32:";
pub(crate) const LENGTH: usize = MARK.len() + 8;
/// A seal lies within this many bytes of the end of its file.
const TAIL: usize = 64;

/// Passes bytes on, and sums them with CRC-32.
pub struct Sealer<W> {
    inner: W,
    sum: crc32fast::Hasher,
}

impl<W: Write> Sealer<W> {
    /// Starts a sum of what is written to `inner`.
    pub fn new(inner: W) -> Self {
        Self { inner, sum: crc32fast::Hasher::new() }
    }

    /// Gives back the writer and the sum, for a file that has no room for a seal.
    pub fn finish(self) -> (W, u32) {
        (self.inner, self.sum.finalize())
    }

    /// Ends the file with its seal, and then with what `closing` makes of that seal.
    pub(crate) fn seal(mut self, closing: impl Fn(&str) -> Vec<u8>) -> io::Result<()> {
        let seal = seal_for(self.sum, closing("").len());
        self.inner.write_all(&[seal.as_bytes(), &closing(&seal)].concat())?;
        self.inner.flush()
    }
}

/// The length of what follows counts too, so that an addition at the very end breaks the seal.
fn seal_for(mut sum: crc32fast::Hasher, bytes_after: usize) -> String {
    sum.update(&[bytes_after as u8]);
    format!("{MARK}{:08x}", sum.finalize())
}

impl<W: Write> Write for Sealer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.inner.write(bytes)?;
        self.sum.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

/// Whether `file` is exactly as hexsynth wrote it. Such a file can be made again, so replacing it loses no work.
pub fn is_untouched_output(mut file: impl Read) -> io::Result<bool> {
    let mut sum = crc32fast::Hasher::new();
    let mut tail = Vec::new();
    while file.by_ref().take(1 << 20).read_to_end(&mut tail)? > 0 {
        let settled = tail.len().saturating_sub(TAIL);
        sum.update(tail.drain(..settled).as_slice());
    }
    let Some(start) = tail.windows(MARK.len()).position(|window| window == MARK.as_bytes()) else { return Ok(false) };
    sum.update(&tail[..start]);
    Ok(tail[start..].starts_with(seal_for(sum, tail.len().saturating_sub(start + LENGTH)).as_bytes()))
}
