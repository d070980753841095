//! What an instruction does beyond its operands, by the words that the tables use. The build script compiles this file too.

/// `<` reads and `>` writes; the rest are limits on operands. A word's place here is its bit.
/// `exec` and `vcc` have a bit for each lane, whereas `exec_lo` and `exec_pair` do not follow the wave size.
pub(crate) const TRAITS: &[&str] = &[
    "<memory",
    ">memory",
    ">pc",
    "<exec",
    ">exec",
    "<exec_lo",
    ">exec_lo",
    "<exec_pair",
    ">exec_pair",
    "<vcc",
    "<scc",
    ">scc",
    "<m0",
    ">m0",
    "<mode",
    ">mode",
    "<flat_scratch",
    "<tba",
    ">ttmp",
    "<branch_stack",
    ">branch_stack",
    "atomic",
    "one-scalar",
    "reversed",
    "addend-in-src1",
    "any-banks",
    "lone-word",
    "indexed",
    "sets-vgpr-bits",
    "ends-block",
    "low-vgprs",
    "salu",
    "valu",
    "trans32",
    "trans64",
    "half-result",
    "shorthand",
];

/// A set of [`TRAITS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Traits(pub u64);

impl Traits {
    pub const LOADS: Traits = Traits::of("<memory");
    pub const STORES: Traits = Traits::of(">memory");
    pub const BRANCHES: Traits = Traits::of(">pc");
    pub const WRITES_EXEC: Traits =
        Traits::of(">exec").with(Traits::of(">exec_lo")).with(Traits::of(">exec_pair"));
    pub const READS_VCC: Traits = Traits::of("<vcc");
    pub const READS_M0: Traits = Traits::of("<m0");
    /// Its cache policy says whether it returns the old value.
    pub const ATOMIC: Traits = Traits::of("atomic");
    /// It takes one scalar value even where others take two.
    pub const ONE_SCALAR: Traits = Traits::of("one-scalar");
    /// The hardware swaps its first two sources.
    pub const REVERSED: Traits = Traits::of("reversed");

    /// The literal is its second factor, so the field of the second source holds the third.
    pub const ADDEND_IN_SRC1: Traits = Traits::of("addend-in-src1");
    /// LLVM has no consistent rule for the VGPR banks of this half of a dual instruction.
    pub const ANY_BANKS: Traits = Traits::of("any-banks");

    /// It is one particular word, and does not claim the other words with its opcode.
    pub const LONE_WORD: Traits = Traits::of("lone-word");

    /// M0 is added to the number of some register that it names.
    pub const INDEXED: Traits = Traits::of("indexed");
    /// Its low byte gives the high bits of the VGPR numbers in later instructions.
    pub const SETS_VGPR_BITS: Traits = Traits::of("sets-vgpr-bits");
    /// Those high bits do not apply to it.
    pub const LOW_VGPRS: Traits = Traits::of("low-vgprs");
    /// The next instruction starts another basic block. A call does not count.
    pub const ENDS_BLOCK: Traits = Traits::of("ends-block");

    /// It runs on the scalar ALU, and is not mere program control.
    pub const SALU: Traits = Traits::of("salu");
    /// It runs on the vector ALU.
    pub const VALU: Traits = Traits::of("valu");
    /// `s_delay_alu` counts it among the transcendental instructions, and not the other vector ones.
    pub const TRANS32: Traits = Traits::of("trans32");
    /// A 64-bit transcendental. LLVM counts it as `trans32` only before version 23.
    pub const TRANS64: Traits = Traits::of("trans64");
    /// Its result is 16 bits of a VGPR.
    pub const HALF_RESULT: Traits = Traits::of("half-result");
    /// It names one setting of another row's modifiers. Whichever row wins is printed, and both assemble.
    pub const SHORTHAND: Traits = Traits::of("shorthand");
    /// What a conditional branch tests.
    pub const READS_CONDITION: Traits = Traits::of("<scc")
        .with(Traits::of("<exec"))
        .with(Traits::of("<exec_pair"))
        .with(Traits::READS_VCC);

    pub const fn named(word: &str) -> Option<Traits> {
        let mut index = 0;
        while index < TRAITS.len() {
            if TRAITS[index].eq_ignore_ascii_case(word) {
                return Some(Traits(1 << index));
            }
            index += 1;
        }
        None
    }

    /// For constants. A word that is no trait stops the build.
    pub const fn of(word: &str) -> Traits {
        Traits::named(word).expect("not a trait")
    }

    pub const fn with(self, other: Traits) -> Traits {
        Traits(self.0 | other.0)
    }

    pub const fn has(self, other: Traits) -> bool {
        self.0 & other.0 != 0
    }

    /// The registers that have this sign, `<` or `>`.
    pub fn registers(self, sign: char) -> impl Iterator<Item = &'static str> {
        let words = TRAITS.iter().enumerate().filter(move |&(bit, _)| self.0 >> bit & 1 == 1);
        words
            .filter_map(move |(_, word)| word.strip_prefix(sign))
            .filter(|&name| name != "memory" && name != "pc")
    }
}
