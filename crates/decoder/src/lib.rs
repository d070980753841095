//! Decodes AMD GPU machine code to the text that LLVM 22 prints, and explains every bit.

#![no_std]

extern crate alloc;

mod explanation;
mod skeleton;

pub use explanation::{Explanation, Field, FieldRole, Problem, ProblemKind, Token, TokenKind};
pub use skeleton::{
    Attribute, Context, Cpu, Encoding, Instruction, Instructions, Target, TargetWarning, UnknownCpu,
};
