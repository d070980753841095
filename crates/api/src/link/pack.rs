//! The value of `z`: more of the fragment, as zlib in URL-safe base64.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::{
    TINFL_FLAG_PARSE_ZLIB_HEADER, TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF,
};
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};

/// The most that `z` may unpack to. A later release may raise it.
pub const MAX_UNPACKED: usize = 8_000_000;
/// Higher levels gain a few percent, and take long enough to be felt while typing.
const LEVEL: u8 = 6;
/// More than this is felt at that level too.
const MAX_THOROUGH_LENGTH: usize = 500_000;
const FASTEST_LEVEL: u8 = 1;
/// Nearly every link unpacks to less.
const USUAL_ROOM: usize = 500_000;

/// What is wrong with a value of `z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Its end is missing.
    CutShort,
    /// It is not as it was written.
    Changed,
    /// It unpacks to more than [`MAX_UNPACKED`].
    TooLong,
}

/// The value of `z` that stands for some pairs.
pub fn pack(pairs: &str) -> String {
    let level = if pairs.len() <= MAX_THOROUGH_LENGTH { LEVEL } else { FASTEST_LEVEL };
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(pairs.as_bytes(), level))
}

/// What is sound of the pairs. After a change anywhere, nothing is known to be.
///
/// A change can look like a cut, and only the `length` that was written tells them apart.
pub fn unpack(packed: &str, length: Option<usize>) -> (String, Option<Fault>) {
    let whole_groups = &packed.as_bytes()[..packed.len() / 4 * 4];
    let Ok(zlib) = URL_SAFE_NO_PAD.decode(packed).or_else(|_| URL_SAFE_NO_PAD.decode(whole_groups))
    else {
        return (String::new(), Some(Fault::Changed));
    };
    // Starting again takes less memory than a buffer that doubles, which can hold thrice the limit.
    let (bytes, status) = match inflate(&zlib, USUAL_ROOM) {
        (_, TINFLStatus::HasMoreOutput) => inflate(&zlib, MAX_UNPACKED),
        fitted => fitted,
    };
    let may_be_cut = length.is_none_or(|length| packed.len() < length);
    let fault = match status {
        TINFLStatus::Done => None,
        TINFLStatus::FailedCannotMakeProgress if may_be_cut => Some(Fault::CutShort),
        TINFLStatus::HasMoreOutput => return (String::new(), Some(Fault::TooLong)),
        _ => return (String::new(), Some(Fault::Changed)),
    };
    (String::from_utf8_lossy(&bytes).into(), fault)
}

/// At most `room` bytes of a zlib stream, and why they end.
fn inflate(zlib: &[u8], room: usize) -> (Vec<u8>, TINFLStatus) {
    let flags = TINFL_FLAG_PARSE_ZLIB_HEADER | TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
    let mut bytes = vec![0; room];
    let (status, _, written) =
        decompress(&mut Box::<DecompressorOxide>::default(), zlib, &mut bytes, 0, flags);
    bytes.truncate(written);
    (bytes, status)
}
