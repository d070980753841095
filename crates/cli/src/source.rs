//! The file or standard input, read within the limits.

use crate::status::Failure;
use crate::terminal;
use bytes::Bytes;
use gfxlens_input::{Error, MAX_FILE_BYTES, MAX_TEXT_BYTES, text_of};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

pub struct Source {
    /// What messages call it.
    pub name: String,
    pub bytes: Bytes,
}

impl Source {
    /// Reads the file at `path`, or standard input if that is `None` or `-`.
    pub fn read(path: Option<&Path>) -> Result<Source, Failure> {
        let path = path.filter(|&path| path != Path::new("-"));
        let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
        match path.map_or_else(read_stdin, read_path) {
            Ok(bytes) => Ok(Source { name, bytes }),
            Err(error) => Err(refusal(&name, error)),
        }
    }
}

/// The failure for an input called `name` that cannot be read.
pub fn refusal(name: &str, cause: impl Display) -> Failure {
    Failure::Refused(format!("{name}: {cause}"))
}

fn read_stdin() -> io::Result<Bytes> {
    if io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        terminal::say(format_args!("gfxlens: paste the code, then press {key} on an empty line"));
    }
    read_within_limits(io::stdin().lock(), 0)
}

fn read_path(path: &Path) -> io::Result<Bytes> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MAX_FILE_BYTES as u64 {
        return Err(io::Error::other(Error::FileTooLarge));
    }
    #[cfg(target_os = "linux")]
    if let Some(bytes) = read_into_huge_pages(&file, size as usize) {
        return Ok(bytes);
    }
    read_within_limits(file, size as usize)
}

/// Faulting in small pages takes three quarters of the time to read a large file.
/// If this gives nothing, the file is still at its start.
#[cfg(target_os = "linux")]
fn read_into_huge_pages(file: &File, size: usize) -> Option<Bytes> {
    use std::os::unix::fs::FileExt;
    const HUGE_PAGE: usize = 2 << 20;
    // What is longer may be a text, to be refused before it is all read.
    (HUGE_PAGE..=MAX_TEXT_BYTES).contains(&size).then_some(())?;
    let mut memory = memmap2::MmapMut::map_anon(size.next_multiple_of(HUGE_PAGE)).ok()?;
    // A huge page for the rest would count in full against the bound on memory.
    memory.advise_range(memmap2::Advice::HugePage, 0, size - size % HUGE_PAGE).ok()?;
    file.read_exact_at(&mut memory[..size], 0).ok()?;
    let is_all = file.read_at(&mut [0], size as u64).ok()? == 0;
    is_all.then(|| Bytes::from_owner(memory).slice(..size))
}

/// Stops just past the limit that applies, so that an endless pipe is refused too.
fn read_within_limits(mut reader: impl Read, expected_size: usize) -> io::Result<Bytes> {
    let mut bytes = Vec::new();
    // With room for one byte more, finding the end does not move the buffer.
    bytes.try_reserve_exact(expected_size.min(MAX_TEXT_BYTES + 1) + 1)?;
    reader.by_ref().take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_TEXT_BYTES {
        text_of(&bytes).map_err(io::Error::other)?;
        bytes.try_reserve_exact((expected_size + 1).saturating_sub(bytes.len()))?;
        reader.take((MAX_FILE_BYTES - MAX_TEXT_BYTES) as u64).read_to_end(&mut bytes)?;
    }
    if bytes.len() > MAX_FILE_BYTES {
        return Err(io::Error::other(Error::FileTooLarge));
    }
    Ok(bytes.into())
}
