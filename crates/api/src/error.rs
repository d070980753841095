//! Why a request is refused.

use gfxlens_decoder::UnknownCpu;
use std::fmt;

/// Why a request is refused as a whole. It displays as a message for the user.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The text or the file cannot be read, or lacks what was asked for.
    Input(gfxlens_input::Error),
    /// The options name a CPU that does not exist.
    UnknownCpu(UnknownCpu),
}

impl From<gfxlens_input::Error> for Error {
    fn from(error: gfxlens_input::Error) -> Error {
        Error::Input(error)
    }
}

impl From<UnknownCpu> for Error {
    fn from(error: UnknownCpu) -> Error {
        Error::UnknownCpu(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Input(error) => error.fmt(f),
            Error::UnknownCpu(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
