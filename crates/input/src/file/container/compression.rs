//! Compressed offload bundles: `CCOB`, a version, a method, sizes, a hash, and the packed bundle.

use super::bundle::cut_off;
use super::number;
use crate::Error;
use md5::{Digest, Md5};
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};

const WHAT: &str = "a compressed clang offload bundle";
/// The hash is the start of the unpacked bundle's MD5 digest.
const HASH_BYTES: usize = 8;
/// Room for the unpackers to write past the end, so that they never grow the buffer.
const SLACK_BYTES: usize = 256;

struct Method {
    name: &'static str,
    /// The most bytes that the format lets one packed byte stand for.
    greatest_ratio: usize,
    /// Unpacks the stream at the start of some bytes into a buffer that has room for the given
    /// size, and gives the stream's length.
    unpack: fn(&[u8], &mut Vec<u8>, usize) -> Option<usize>,
}

/// By their numbers in the header.
const METHODS: [Method; 2] = [
    Method { name: "zlib", greatest_ratio: 1032, unpack: unpack_zlib },
    Method { name: "zstd", greatest_ratio: 32 << 10, unpack: unpack_zstd },
];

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
    let (total, declared, hash_start) = match field(4, 2)? {
        1 => (None, field(8, 4)?, 12),
        2 => (Some(field(8, 4)?), field(12, 4)?, 16),
        3 => (Some(field(8, 8)?), field(16, 8)?, 24),
        version => return Err(unknown("version", version)),
    };
    let method = field(6, 2)?;
    let method =
        METHODS.get(method as usize).ok_or_else(|| unknown("compression method", method))?;
    if declared > room as u64 {
        return Err(Error::UnpackedTooLarge);
    }
    let end = usize::try_from(total.unwrap_or(bytes.len() as u64)).unwrap_or(usize::MAX);
    let rest = bytes.get(hash_start..end).and_then(|rest| rest.split_at_checked(HASH_BYTES));
    let (hash, packed) = rest.ok_or_else(|| cut_off(WHAT, bytes, "its compressed data"))?;

    let (unpacked, after_stream) = method.unpack_exactly(packed, declared as usize)?;
    if !Md5::digest(&unpacked).starts_with(hash) {
        return Err(damaged("what it unpacks to does not match the hash in its header"));
    }
    // A size that is too large would hide the bundles that follow.
    if total.is_some() && after_stream.iter().any(|&byte| byte != 0) {
        return Err(damaged("its data ends before the size in its header says"));
    }
    Ok((unpacked, end - after_stream.len()))
}

impl Method {
    /// The `size` bytes that the stream at the start of `packed` holds, and what follows it.
    fn unpack_exactly<'a>(
        &self,
        packed: &'a [u8],
        size: usize,
    ) -> Result<(Vec<u8>, &'a [u8]), Error> {
        let mismatch = || {
            let name = self.name;
            damaged(&format!(
                "its {name} data does not unpack to the {size} bytes that it declares"
            ))
        };
        if size > packed.len().saturating_mul(self.greatest_ratio) {
            return Err(mismatch());
        }
        // An unpacker that ran out of memory would abort, so all of it is asked for here.
        let mut unpacked = Vec::new();
        unpacked
            .try_reserve_exact(size + SLACK_BYTES)
            .map_err(|_| Error::OutOfMemory { bytes: size })?;
        match (self.unpack)(packed, &mut unpacked, size) {
            Some(length) if unpacked.len() == size => Ok((unpacked, &packed[length..])),
            _ => Err(mismatch()),
        }
    }
}

fn unpack_zlib(packed: &[u8], unpacked: &mut Vec<u8>, size: usize) -> Option<usize> {
    unpacked.resize(size + SLACK_BYTES, 0);
    let mut state = InflateState::new_boxed(DataFormat::Zlib);
    let outcome = inflate(&mut state, packed, unpacked, MZFlush::Finish);
    unpacked.truncate(outcome.bytes_written);
    (outcome.status == Ok(MZStatus::StreamEnd)).then_some(outcome.bytes_consumed)
}

/// In one go, because a streaming decoder keeps a copy of its window, and clang's window is the
/// whole bundle.
fn unpack_zstd(packed: &[u8], unpacked: &mut Vec<u8>, size: usize) -> Option<usize> {
    Some(zrip::decompress_frame_into(packed, unpacked, size).ok()?.consumed)
}

fn damaged(fault: &str) -> Error {
    Error::DamagedFile(format!("this is {WHAT} that is cut off or damaged: {fault}"))
}
