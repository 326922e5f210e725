//! A checksum at the end of each file that hexsynth writes.
//!
//! It tells an untouched output, which can be made again and so may be replaced, from a file that holds someone's work.

use std::io::{self, Read, Write};

/// What a seal starts with. Eight hex digits follow.
const MARK: &str = "hexsynth-crc32:";
/// The same for a file that holds a world which was changed by hand. The two are equally long.
const HAND_EDITED_MARK: &str = "hexsynth-edits:";
pub(crate) const LENGTH: usize = MARK.len() + 8;
/// A seal lies within this many bytes of the end of its file.
const TAIL: usize = 64;
/// How much of a file is read at a time.
const CHUNK_BYTES: u64 = 1 << 20;

/// Passes bytes on, and sums them with CRC-32.
pub struct Sealer<W> {
    inner: W,
    sum: crc32fast::Hasher,
    mark: &'static str,
}

impl<W: Write> Sealer<W> {
    /// Starts a sum of what is written to `inner`.
    pub fn new(inner: W) -> Self {
        Self { inner, sum: crc32fast::Hasher::new(), mark: MARK }
    }

    /// The same for a file from which a world can be read back.
    pub(crate) fn for_world(inner: W, is_hand_edited: bool) -> Self {
        Self { mark: if is_hand_edited { HAND_EDITED_MARK } else { MARK }, ..Self::new(inner) }
    }

    /// Gives back the writer and the sum, for a file that has no room for a seal.
    pub fn finish(self) -> (W, u32) {
        (self.inner, self.sum.finalize())
    }

    /// Ends the file with its seal, and then with what `closing` makes of that seal.
    pub(crate) fn seal(mut self, closing: impl Fn(&str) -> Vec<u8>) -> io::Result<()> {
        let seal = seal_for(self.mark, self.sum, closing("").len());
        self.inner.write_all(&[seal.as_bytes(), &closing(&seal)].concat())?;
        self.inner.flush()
    }
}

/// The length of what follows counts too, so that an addition at the very end breaks the seal.
fn seal_for(mark: &str, mut sum: crc32fast::Hasher, bytes_after: usize) -> String {
    sum.update(&[bytes_after as u8]);
    format!("{mark}{:08x}", sum.finalize())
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

/// Writes a small JSON `object`, with a seal as its last field.
#[cfg(feature = "render")]
pub(crate) fn write_sealed_json(object: &serde_json::Value, out: impl Write) -> io::Result<()> {
    let mut out = Sealer::new(out);
    let text = format!("{object:#}");
    write!(out, "{},\n  \"checksum\": \"", text.strip_suffix("\n}").expect("it is an object"))?;
    out.seal(|_| b"\"\n}\n".to_vec())
}

/// What a sealed file holds to vouch for one beside it that has no room for a seal, and whose CRC-32 is `sum`.
pub fn voucher(sum: u32) -> String {
    format!("hexsynth-companion:{sum:08x}")
}

/// What the end of a file says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seal {
    /// It is as hexsynth wrote it, and can be made again.
    Remakeable,
    /// It is as hexsynth wrote it, from a world that was changed by hand.
    HandEdited,
    /// It has been changed, or it is not ours.
    Broken,
}

impl Seal {
    /// Reads all of `file`.
    pub fn of(mut file: impl Read) -> io::Result<Self> {
        let mut sum = crc32fast::Hasher::new();
        let mut tail = Vec::new();
        while file.by_ref().take(CHUNK_BYTES).read_to_end(&mut tail)? > 0 {
            let settled = tail.len().saturating_sub(TAIL);
            sum.update(tail.drain(..settled).as_slice());
        }
        for (mark, seal) in [(MARK, Self::Remakeable), (HAND_EDITED_MARK, Self::HandEdited)] {
            if let Some(start) = tail.windows(mark.len()).position(|window| window == mark.as_bytes()) {
                sum.update(&tail[..start]);
                let due = seal_for(mark, sum, tail.len().saturating_sub(start + LENGTH));
                return Ok(if tail[start..].starts_with(due.as_bytes()) { seal } else { Self::Broken });
            }
        }
        Ok(Self::Broken)
    }

    pub(crate) fn of_text(text: &str) -> Self {
        Self::of(text.as_bytes()).unwrap_or(Self::Broken)
    }
}

/// Whether `file` is exactly as hexsynth wrote it, and can be made again, so that replacing it loses no work.
pub fn is_untouched_output(file: impl Read) -> io::Result<bool> {
    Ok(Seal::of(file)? == Seal::Remakeable)
}
