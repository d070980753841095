//! Code whose bytes, addresses and PC are known.

use gfxlens_decoder::assemble::Assembler;
use gfxlens_decoder::{Instruction, Target};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::sync::LazyLock;

/// Each `#` stands for a register's number or a small constant. A CPU takes the lines that it has.
const LINES: &[&str] = &[
    "s_load_dwordx2 s[2:3], s[0:1], 0x#0",
    "s_waitcnt lgkmcnt(0)",
    "s_waitcnt vmcnt(0)",
    "s_mov_b32 s#, 0x40490fdb",
    "s_add_u32 s#, s#, #",
    "s_lshl_b32 s#, s#, 2",
    "s_cmp_lt_i32 s#, #",
    "s_cbranch_scc1 #",
    "s_and_saveexec_b64 s[4:5], vcc",
    "s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_2)",
    "v_mov_b32 v#, s#",
    "v_mov_b32 v#, 0x4111a000",
    "v_add_f32 v#, v#, v#",
    "v_mul_f32 v#, 0x3e99999a, v#",
    "v_lshlrev_b32 v#, 2, v#",
    "v_fma_f32 v#, v#, -v#, s#",
    "v_lshlrev_b64 v[2:3], 2, v[4:5]",
    "v_cvt_f32_u32 v#, v#",
    "v_mov_b32 v#, v# quad_perm:[1,0,3,2]",
    "ds_write_b32 v#, v# offset:#",
    "global_load_dword v#, v[2:3], off offset:#",
    "global_store_dword v[0:1], v#, off",
];

static ASSEMBLERS: LazyLock<Vec<(Target, Assembler)>> = LazyLock::new(|| {
    let targets = ["gfx803", "gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1201"];
    let targets = targets.map(|cpu| Target::parse(cpu, "").unwrap().0);
    targets.into_iter().map(|target| (target, Assembler::new(target))).collect()
});

#[derive(Clone)]
pub struct Program {
    pub target: Target,
    pub address: u64,
    instructions: Vec<Instruction>,
    /// The index of the instruction at the PC.
    pc: usize,
}

/// One instruction of a listing.
pub struct Row {
    pub address: u64,
    pub offset: u64,
    pub bytes: Vec<u8>,
    pub text: String,
    pub is_pc: bool,
}

impl Program {
    pub fn any() -> impl Strategy<Value = Program> {
        let lines = vec((select(LINES), any::<u32>()), 10..40);
        let address = select(&[0x1000, 0x1e2c, 0x7ffe_21a0_3400, 0x8000_0034_0100][..]);
        (0..ASSEMBLERS.len(), lines, address, any::<Index>()).prop_map(
            |(cpu, lines, address, pc)| Program::new(cpu, &lines, address, |count| pc.index(count)),
        )
    }

    pub fn example(cpu: &str) -> Program {
        let cpu = ASSEMBLERS.iter().position(|(target, _)| target.cpu().name() == cpu).unwrap();
        let lines: Vec<_> =
            LINES.iter().zip(1..).map(|(&line, seed)| (line, seed * 7919)).collect();
        Program::new(cpu, &lines, 0x7ffe_21a0_3400, |count| count / 2)
    }

    fn new(
        cpu: usize,
        lines: &[(&str, u32)],
        address: u64,
        pc: impl Fn(usize) -> usize,
    ) -> Program {
        let (target, assembler) = &ASSEMBLERS[cpu];
        let assemble = |&(line, mut seed): &(&str, u32)| {
            let mut text = line.to_owned();
            while text.contains('#') {
                text = text.replacen('#', &(seed % 24).to_string(), 1);
                seed /= 24;
            }
            Some(assembler.instruction(&text, 0, &|_| None).ok()?.instruction)
        };
        let instructions: Vec<_> =
            lines.iter().chain(&[("s_endpgm", 0)]).filter_map(assemble).collect();
        Program { target: *target, address, pc: pc(instructions.len()), instructions }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.instructions.iter().flat_map(|instruction| instruction.bytes().to_vec()).collect()
    }

    pub fn pc_offset(&self) -> u64 {
        self.rows()[self.pc].offset
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut end = 0;
        let row = |(index, instruction): (usize, &Instruction)| {
            let (bytes, text) = (instruction.bytes().to_vec(), instruction.text());
            let offset = end;
            end = offset + bytes.len() as u64;
            Row { address: self.address + offset, offset, bytes, text, is_pc: index == self.pc }
        };
        self.instructions.iter().enumerate().map(row).collect()
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} instructions", self.instructions.len())
    }
}
