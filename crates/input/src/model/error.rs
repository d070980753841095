//! Why an input is refused as a whole.

use std::fmt;

/// The longest text that is read, in bytes. A later release may raise it.
pub const MAX_TEXT_BYTES: usize = 64 << 20;

/// The largest file that is read, in bytes. A later release may raise it.
pub const MAX_FILE_BYTES: usize = 2 << 30;

/// The most that the compressed parts of one file may unpack to, in bytes. A later release may raise it.
///
/// It is less in wasm, since a browser's tab may not survive the attempt.
pub const MAX_UNPACKED_BYTES: usize = if cfg!(target_family = "wasm") { 1 << 30 } else { 2 << 30 };

/// The most that the repeats in one text may expand to, in bytes. A later release may raise it.
pub const MAX_REPEATED_BYTES: usize = 64 << 20;

/// An input of which nothing was read. It displays as a message for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text is longer than [`MAX_TEXT_BYTES`].
    TextTooLong,
    /// The text's repeats come to more than [`MAX_REPEATED_BYTES`].
    #[non_exhaustive]
    TooManyRepeats {
        /// The line, from 1, whose repeat passes the limit.
        line: usize,
    },
    /// The file is larger than [`MAX_FILE_BYTES`].
    FileTooLarge,
    /// The file is of a known kind that is neither text nor raw code.
    #[non_exhaustive]
    UnsupportedFile {
        /// What it is, such as `an ELF file`.
        kind: &'static str,
        /// How to get at its code.
        advice: &'static str,
    },
    /// The file would unpack to more than [`MAX_UNPACKED_BYTES`].
    UnpackedTooLarge,
    /// There is not enough memory to unpack the file.
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the part that did not fit, once unpacked.
        bytes: usize,
    },
    /// The file is cut off or contradicts itself. It holds the message.
    DamagedFile(String),
    /// The file is sound, but has no machine code that gfxlens decodes. It holds the message.
    NoMachineCode(String),
    /// The code object or symbol that was asked for is not there. It holds the message.
    NotFound(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::TextTooLong => {
                write!(f, "the text is longer than the limit of {} MiB", MAX_TEXT_BYTES >> 20)
            }
            Error::TooManyRepeats { line } => {
                let limit = MAX_REPEATED_BYTES >> 20;
                write!(f, "the repeat on line {line} expands to more than the limit of {limit} MiB")
            }
            Error::FileTooLarge => {
                write!(f, "the file is larger than the limit of {} GiB", MAX_FILE_BYTES >> 30)
            }
            Error::UnsupportedFile { kind, advice } => {
                write!(f, "this is {kind}, which gfxlens does not open; {advice}")
            }
            Error::UnpackedTooLarge => {
                let limit = MAX_UNPACKED_BYTES >> 30;
                write!(f, "the file would unpack to more than the limit of {limit} GiB")
            }
            Error::OutOfMemory { bytes } => {
                let size = bytes.div_ceil(1 << 20);
                write!(f, "there is not enough memory to unpack a bundle of {size} MiB in the file")
            }
            Error::DamagedFile(message)
            | Error::NoMachineCode(message)
            | Error::NotFound(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}
