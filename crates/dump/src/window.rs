//! umr prints the dwords around a PC, and may begin within an instruction. This leaves out those of
//! which that cannot be told.

use crate::read::{Dump, DumpedWave};
use gfxlens_decoder::facts::RegisterFile;
use gfxlens_decoder::{Context, Instruction, Target};
use gfxlens_exec::Register;
use gfxlens_input::{Input, Region};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// So many bytes come before the PC, unless the shader starts later.
const LEAD: u64 = 32;
/// Every shader starts at a multiple of this.
pub(crate) const SHADER_ALIGNMENT: u64 = 256;
/// How many bytes may be left of an instruction that is cut: first of the usual ones, then of the longest.
const TAILS: [&[usize]; 2] = [&[0, 4, 8], &[12, 16]];

/// Code that came from a file is given back as it is.
pub(crate) fn without_doubtful_starts<'a>(
    dump: &Dump,
    code: &'a Input,
    target: Target,
) -> Cow<'a, Input> {
    let waves: BTreeMap<u64, &DumpedWave> =
        dump.waves.iter().filter_map(|wave| Some((wave.pc()?, wave))).collect();
    let start_of = |region: &Region| {
        let (&pc, &wave) = waves.range(region.address()..).next()?;
        let lead = region.offset_of(pc).filter(|_| region.line_of(0).is_some())?;
        let is_umr = dump.lines_of(wave).any(|line| line.contains("pgm["));
        is_umr
            .then(|| first_sure_offset(region, lead, last_vgpr(dump, wave), region.target(target)))
    };
    let starts: Vec<usize> =
        code.regions().iter().map(|each| start_of(each).unwrap_or(0)).collect();
    if starts.iter().all(|&start| start == 0) {
        return Cow::Borrowed(code);
    }
    let regions = code.regions().iter().zip(starts);
    Cow::Owned(Input::from_regions(
        regions.map(|(region, start)| region.slice(start..region.bytes().len())),
    ))
}

/// umr lists all that the wave has, or none.
fn last_vgpr(dump: &Dump, wave: &DumpedWave) -> Option<Register> {
    let registers = dump.registers_of(wave);
    registers.general.keys().copied().filter(|register| register.is_vector()).max()
}

/// The first offset at which every reading that may be right has an instruction. The PC is at `lead`.
fn first_sure_offset(
    region: &Region,
    lead: usize,
    last_vgpr: Option<Register>,
    target: Target,
) -> usize {
    let reading = |start: usize| {
        let mut offsets = vec![start];
        for (_, instruction) in
            target.instructions(region.bytes().get(start..lead)?, Context::at(0))
        {
            if !is_possible(&instruction, last_vgpr) {
                return None;
            }
            offsets.push(offsets[offsets.len() - 1] + instruction.bytes().len());
        }
        Some(offsets)
    };
    let starts_shader = region.address().is_multiple_of(SHADER_ALIGNMENT) && lead as u64 != LEAD;
    if starts_shader && reading(0).is_some() {
        return 0;
    }
    let shared = |tails: &[usize]| {
        let readings: Vec<Vec<usize>> = tails.iter().filter_map(|&tail| reading(tail)).collect();
        let mut offsets = readings.first()?.iter().copied();
        offsets.find(|offset| readings.iter().all(|reading| reading.contains(offset)))
    };
    TAILS.into_iter().find_map(shared).unwrap_or(lead)
}

fn is_possible(instruction: &Instruction, last_vgpr: Option<Register>) -> bool {
    instruction.facts(Context::at(0)).is_some_and(|facts| {
        let vgprs =
            facts.reads().chain(facts.writes()).filter(|each| each.file == RegisterFile::Vector);
        vgprs.flat_map(Register::all_of).all(|vgpr| last_vgpr.is_none_or(|last| vgpr <= last))
    })
}
