//! Compressed offload bundles: `CCOB`, a version, a method, sizes, a hash, and the packed bundle.

use super::bundle::cut_off;
use super::number;
use crate::Error;
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};
use std::io::{self, Read};

const WHAT: &str = "a compressed clang offload bundle";
const HASH_BYTES: usize = 8;

/// The bundle at the start of `bytes`, if it unpacks to at most `room`, and its packed size.
pub(super) fn unpack(bytes: &[u8], room: usize) -> Result<(Vec<u8>, usize), Error> {
    let field =
        |at, size| number(bytes, at, size).ok_or_else(|| cut_off(WHAT, bytes, "its header"));
    let unknown = |what: &str, value: u64| {
        Error::NoMachineCode(format!(
            "this is {WHAT} of {what} {value}, which gfxlens does not know"
        ))
    };
    // Version 1 does not give its own size, which the end of the stream then tells.
    let (total, declared, sizes_end) = match field(4, 2)? {
        1 => (None, field(8, 4)?, 12),
        2 => (Some(field(8, 4)?), field(12, 4)?, 16),
        3 => (Some(field(8, 8)?), field(16, 8)?, 24),
        version => return Err(unknown("version", version)),
    };
    if declared > room as u64 {
        return Err(Error::UnpackedTooLarge);
    }
    let end = usize::try_from(total.unwrap_or(bytes.len() as u64)).unwrap_or(usize::MAX);
    let packed = bytes.get(sizes_end + HASH_BYTES..end);
    let mut packed = packed.ok_or_else(|| cut_off(WHAT, bytes, "its compressed data"))?;

    // The buffer is only written as data comes, so a header that lies costs nothing.
    let mut unpacked = Vec::new();
    let (method, outcome) = match field(6, 2)? {
        0 => {
            let state = InflateState::new_boxed(DataFormat::Zlib);
            let stream = Zlib { state, packed: &mut packed, is_finished: false };
            ("zlib", stream.take(declared + 1).read_to_end(&mut unpacked).ok().map(drop))
        }
        1 => {
            // In one go, because a streaming decoder keeps a copy of its window, and clang's
            // window is the whole bundle.
            let frame = zrip::decompress_frame_into(packed, &mut unpacked, declared as usize);
            ("zstd", frame.ok().map(|frame| packed = &packed[frame.consumed..]))
        }
        method => return Err(unknown("compression method", method)),
    };
    if outcome.is_none() || unpacked.len() != declared as usize {
        return Err(Error::DamagedFile(format!(
            "this is {WHAT} that is cut off or damaged: \
             its {method} data does not unpack to the {declared} bytes that it declares"
        )));
    }
    Ok((unpacked, if total.is_some() { end } else { end - packed.len() }))
}

/// Reads one zlib stream, and leaves in `packed` what follows it.
struct Zlib<'a, 'file> {
    state: Box<InflateState>,
    packed: &'a mut &'file [u8],
    is_finished: bool,
}

impl Read for Zlib<'_, '_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while !self.is_finished && !out.is_empty() {
            let step = inflate(&mut self.state, self.packed, out, MZFlush::None);
            *self.packed = &self.packed[step.bytes_consumed..];
            let status = step.status.map_err(|_| io::ErrorKind::InvalidData)?;
            self.is_finished = status == MZStatus::StreamEnd;
            if step.bytes_written > 0 {
                return Ok(step.bytes_written);
            }
            if step.bytes_consumed == 0 && !self.is_finished {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        Ok(0)
    }
}
