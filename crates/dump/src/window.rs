//! umr prints the dwords around a PC, and may begin within an instruction. This leaves out those of
//! which that cannot be told.

use crate::read::{Dump, DumpedWave};
use gfxlens_decoder::{Context, Target};
use gfxlens_input::{Input, Region};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Code that came from a file is given back as it is.
pub(crate) fn without_doubtful_starts<'a>(
    dump: &Dump,
    code: &'a Input,
    target: Target,
) -> Cow<'a, Input> {
    let waves: BTreeMap<u64, &DumpedWave> =
        dump.waves.iter().filter_map(|wave| Some((wave.pc()?, wave))).collect();
    let longest = target.longest_instruction().into();
    let start_of = |region: &Region| {
        let (&pc, &wave) = waves.range(region.address()..).next()?;
        let lead = region.offset_of(pc).filter(|_| region.line_of(0).is_some())?;
        let is_umr = dump.lines_of(wave).any(|line| line.contains("pgm["));
        is_umr.then(|| first_sure_offset(&region.bytes()[..lead], longest, region.target(target)))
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

/// The first offset at which every reading that may be right has an instruction. The code ends at a PC.
fn first_sure_offset(code: &[u8], longest: usize, target: Target) -> usize {
    let reading = |start: usize| -> Option<Vec<usize>> {
        let instructions = target.instructions(code.get(start..)?, Context::at(start as u64));
        let offsets =
            instructions.map(|(at, each)| each.is_valid().then_some(at.address() as usize));
        offsets.chain([Some(code.len())]).collect()
    };
    let readings: Vec<Vec<usize>> = (0..longest).step_by(4).filter_map(reading).collect();
    let is_shared = |offset: &usize| readings.iter().all(|each| each.binary_search(offset).is_ok());
    readings.iter().flatten().copied().find(is_shared).unwrap_or(code.len())
}
