use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// `None` if `path` is no file that can be read.
pub fn checksum(path: &Path) -> Option<u32> {
    let mut summing = Summing::new(io::sink());
    io::copy(&mut File::open(path.is_file().then_some(path)?).ok()?, &mut summing).ok()?;
    Some(summing.finish().1)
}

/// Passes bytes on, and sums them.
pub struct Summing<W>(W, crc32fast::Hasher);

impl<W> Summing<W> {
    pub fn new(inner: W) -> Self {
        Self(inner, crc32fast::Hasher::new())
    }

    pub fn finish(self) -> (W, u32) {
        (self.0, self.1.finalize())
    }
}

impl<W: Write> Write for Summing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
