//! Decodes AMD GPU machine code to the text that LLVM 22 prints, and explains every bit.
//!
//! ```
//! use gfxlens_decoder::{Context, Target};
//!
//! let (target, _warnings) = Target::parse("gfx1200", "")?;
//! let instruction = target.decode(&[0x01, 0x05, 0x0a, 0x06]);
//! assert_eq!(instruction.text(), "v_add_f32_e32 v5, v1, v2");
//!
//! let explanation = instruction.explain(Context::at(0));
//! let source = &explanation.fields[0];
//! assert_eq!((source.name, &source.bits[..], source.value), ("SRC0", &[(8, 0)][..], 257));
//! assert_eq!(source.spans, [(18, 20)]);
//! # Ok::<(), gfxlens_decoder::UnknownCpu>(())
//! ```

#![no_std]
#![warn(missing_docs)]

extern crate alloc;

pub mod assemble;
mod bits;
pub mod catalogue;
mod code;
mod context;
mod decode;
mod descriptor;
mod edit;
mod explain;
mod explanation;
mod fit;
pub mod flow;
mod high_vgprs;
mod instruction;
mod operand;
pub mod port;
mod print;
mod tables;
mod target;
mod traits;

pub use context::{Context, Instructions};
pub use descriptor::{DescriptorField, KernelDescriptor};
pub use edit::{Choice, Draft};
pub use explanation::{
    Effects, Explanation, Field, FieldRole, Problem, ProblemKind, Token, TokenKind,
};
pub use fit::Fit;
pub use instruction::{Encoding, Instruction};
pub use target::{Attribute, Cpu, Target, TargetWarning, UnknownCpu};
