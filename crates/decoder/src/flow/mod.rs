//! How instructions depend on each other: the registers that they share, and what `s_delay_alu` means.
//!
//! ```
//! use gfxlens_decoder::{Context, Target};
//!
//! let (target, _warnings) = Target::parse("gfx1200", "")?;
//! let uses = target.decode(&[0x01, 0x05, 0x0a, 0x06]).register_uses(Context::at(0));
//! assert_eq!((uses[0].registers.to_string(), uses[0].writes), ("v5".into(), true));
//! # Ok::<(), gfxlens_decoder::UnknownCpu>(())
//! ```

mod registers;
mod waits;

pub use registers::{Half, RegisterFile, RegisterUse, Registers};
pub(crate) use waits::{Awaited, Dependency};
pub use waits::{Step, Wait, waits};
