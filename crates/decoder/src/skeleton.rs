//! The public signatures, ahead of the tables. Every word is an unknown format for now.

use crate::{Explanation, Problem, ProblemKind, Token};
use alloc::{string::String, vec::Vec};
use core::{fmt, ops::Deref};

/// A GPU by LLVM's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cpu(u8);

impl Cpu {
    /// Every CPU, oldest family first, each family in one run. Aliases are not repeated.
    pub fn all() -> impl Iterator<Item = Cpu> {
        (0..2).map(Cpu)
    }
    /// Takes a name or an alias.
    pub fn from_name(name: &str) -> Option<Cpu> {
        Cpu::all().find(|cpu| cpu.name() == name)
    }
    /// `gfx1201`
    pub fn name(self) -> &'static str {
        ["gfx1200", "gfx1201"][usize::from(self.0)]
    }
    /// `RDNA 4`
    pub fn family(self) -> &'static str {
        "RDNA 4"
    }
    /// `Radeon RX 9070`; empty where no product is known.
    pub fn products(self) -> &'static str {
        ["Radeon RX 9060", "Radeon RX 9070"][usize::from(self.0)]
    }
    /// The attributes worth offering for this CPU. Both wave sizes are among them where it has both.
    pub fn attributes(self) -> impl Iterator<Item = Attribute> {
        (0..3).map(Attribute)
    }
}

/// A switch of `--mattr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attribute(u8);

impl Attribute {
    /// `wavefrontsize32`
    pub const WAVE32: Attribute = Attribute(0);
    /// `wavefrontsize64`
    pub const WAVE64: Attribute = Attribute(1);
    /// `real-true16`
    pub const REAL_TRUE16: Attribute = Attribute(2);
    /// LLVM's name.
    pub fn name(self) -> &'static str {
        ["wavefrontsize32", "wavefrontsize64", "real-true16"][usize::from(self.0)]
    }
    /// One line on what it changes.
    pub fn description(self) -> &'static str {
        self.name()
    }
}

/// The error for a name that is no CPU. It displays with the nearest name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownCpu(String);
impl fmt::Display for UnknownCpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown CPU {:?}", self.0)
    }
}
impl core::error::Error for UnknownCpu {}

/// Something in `--mattr` that had no effect, or that contradicts something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TargetWarning(String);
impl fmt::Display for TargetWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A CPU with its attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target(Cpu, u8);

impl Target {
    /// The CPU with LLVM's default attributes.
    pub fn new(cpu: Cpu) -> Target {
        Target(cpu, 1)
    }
    /// Reads `--mcpu` and `--mattr` as LLVM does.
    pub fn parse(mcpu: &str, mattr: &str) -> Result<(Target, Vec<TargetWarning>), UnknownCpu> {
        let cpu = Cpu::from_name(mcpu).ok_or_else(|| UnknownCpu(mcpu.into()))?;
        let named = cpu
            .attributes()
            .filter(|a| mattr.split(',').any(|item| item.strip_prefix('+') == Some(a.name())));
        Ok((named.fold(Target::new(cpu), |target, a| target.with(a, true)), Vec::new()))
    }
    /// The CPU.
    pub fn cpu(self) -> Cpu {
        self.0
    }
    /// Whether the attribute is on.
    pub fn has(self, attribute: Attribute) -> bool {
        self.1 >> attribute.0 & 1 == 1
    }
    /// Switches an attribute. Switching one wave size switches the other the opposite way.
    pub fn with(self, attribute: Attribute, on: bool) -> Target {
        let flip = if self.has(attribute) == on {
            0
        } else if attribute.0 < 2 {
            3
        } else {
            4
        };
        Target(self.0, self.1 ^ flip)
    }
    /// The shortest `--mattr` that gives this target; empty for the defaults.
    pub fn mattr(self) -> String {
        ["", "+wavefrontsize64", "+real-true16", "+wavefrontsize64,+real-true16"]
            [usize::from(self.1 >> 1)]
        .into()
    }
    /// Decodes the instruction at the start of `bytes`. It consumes at least one byte unless `bytes` is empty.
    pub fn decode(self, bytes: &[u8]) -> Instruction {
        let mut encoding = Encoding([0; 20], bytes.len().min(4));
        encoding.0[..encoding.1].copy_from_slice(&bytes[..encoding.1]);
        Instruction(encoding)
    }
    /// Decodes all of `bytes`, which start at `context`.
    pub fn instructions(self, bytes: &[u8], context: Context) -> Instructions<'_> {
        Instructions(self, bytes, context)
    }
}

/// What the bytes alone do not say: the address, and state that earlier instructions set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Context(u64);
impl Context {
    /// The context at the start of a region.
    pub fn at(address: u64) -> Context {
        Context(address)
    }
    /// The address of the instruction.
    pub fn address(self) -> u64 {
        self.0
    }
    /// The context of the instruction that follows this one.
    pub fn after(self, instruction: &Instruction) -> Context {
        Context(self.0.wrapping_add(instruction.bytes().len() as u64))
    }
}

/// The iterator of [`Target::instructions`].
#[derive(Clone, Debug)]
pub struct Instructions<'a>(Target, &'a [u8], Context);
impl Iterator for Instructions<'_> {
    type Item = (Context, Instruction);
    fn next(&mut self) -> Option<Self::Item> {
        self.1.first()?;
        let (context, instruction) = (self.2, self.0.decode(self.1));
        (self.1, self.2) = (&self.1[instruction.bytes().len()..], context.after(&instruction));
        Some((context, instruction))
    }
}

/// Up to 20 bytes, in memory order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding([u8; 20], usize);
impl Deref for Encoding {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.0[..self.1]
    }
}

/// An instruction, or a word that is not one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction(Encoding);
impl Instruction {
    /// The bytes consumed: one dword for a word that does not decode, and all that was left for truncated input.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
    /// Whether LLVM 22 decodes it.
    pub fn is_valid(&self) -> bool {
        false
    }
    /// Whether llvm-mc prints it but warns of a "potentially undefined instruction encoding".
    pub fn is_potentially_undefined(&self) -> bool {
        false
    }
    /// Why it does not decode.
    pub fn problem(&self) -> Option<Problem> {
        Some(Problem {
            kind: ProblemKind::UnknownFormat,
            message: "no format starts with these bits".into(),
        })
    }
    /// LLVM's text. Empty when not valid.
    pub fn text(&self) -> String {
        String::new()
    }
    /// Appends [`text`](Self::text), which is ASCII, without allocating.
    pub fn write_text(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.text().as_bytes());
    }
    /// Appends llvm-mc's whole output line: tab, text, padding, comments, and the newline.
    pub fn write_llvm_mc_line(&self, show_encoding: bool, out: &mut Vec<u8>) {
        out.extend_from_slice(if show_encoding { b"\t;\n" } else { b"\t\n" });
    }
    /// The text and its tokens, for colouring. Cheaper than [`explain`](Self::explain).
    pub fn tokens(&self) -> (String, Vec<Token>) {
        (self.text(), Vec::new())
    }
    /// The canonical bytes, as `llvm-mc -show-encoding` prints them.
    pub fn encoding(&self) -> Option<Encoding> {
        None
    }
    /// The text with every field.
    pub fn explain(&self, _context: Context) -> Explanation {
        Explanation::default()
    }
}
