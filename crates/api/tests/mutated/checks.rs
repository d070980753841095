//! What must hold of the analysis and the run of any code, and of any dump. The fuzz targets assert it too.

#![allow(dead_code, reason = "each fuzz target uses a part")]

use gfxlens_analysis::{Comparison, DiffOptions, Function};
use gfxlens_api::{DiffRecord, DiffStatus, DumpRecord, FindingRecord, Illustrator, LanesRecord};
use gfxlens_api::{Options, RunRecord, StatsRecord, TestVectors, structures};
use gfxlens_decoder::{StructureKind, Target};
use gfxlens_dump::{Dump, Inquest};
use gfxlens_exec::{Rule, Run, Start, Wave, Word};
use gfxlens_input::{Input, Region, TargetChoice, read_text};
use serde::Serialize;

const STEPS: u64 = 64;

fn code(target: Target, address: u64, bytes: &[u8]) -> Input {
    let input = Input::from_regions([Region::new(address, bytes.to_vec())]);
    input.split_into_functions(target).into_owned()
}

fn choice(target: Target) -> TargetChoice {
    let mut options = Options::default();
    (options.mcpu, options.mattr) = (Some(target.cpu().name().into()), Some(target.mattr()));
    Input::default().target(&options).unwrap()
}

fn is_json(record: &impl Serialize) {
    serde_json::to_writer(std::io::sink(), record).unwrap();
}

/// A finding is about an instruction of its function, and code differs only from other code.
pub fn analysis(target: Target, address: u64, bytes: &[u8]) {
    let (input, choice) = (code(target, address, bytes), choice(target));
    for function in Function::all(&input, target) {
        let steps = function.steps();
        let is_step = |address: &String| {
            steps.iter().any(|step| format!("{:#x}", step.address()) == *address)
        };
        for finding in FindingRecord::all(&function, &choice) {
            assert!(is_step(&finding.address) && finding.cause.iter().all(is_step), "{finding:?}");
        }
        is_json(&StatsRecord::new(&function, &choice));
    }
    let statuses = |other: &Input| -> Vec<DiffStatus> {
        let all = Comparison::all((&input, target), (other, target), DiffOptions::default());
        all.into_iter().map(|each| DiffRecord::new(&each, &choice, &choice).status).collect()
    };
    assert!(statuses(&input).iter().all(|&status| status == DiffStatus::Same));
    statuses(&code(target, address, &bytes[bytes.len() / 8 * 4..]));
    for kind in StructureKind::all() {
        let start = &bytes[..bytes.len().min(kind.sizes()[0])];
        structures(kind, start, target).into_iter().flatten().for_each(drop);
    }
}

/// Knowing less at the start never changes a bit that is known at the end.
pub fn execution(target: Target, address: u64, bytes: &[u8]) {
    let input = code(target, address, bytes);
    let Some(regions) = input.bodies().next() else { return };
    let start = || Run::of_function(&input, regions.clone(), target);
    let Start { wave, inputs, .. } = Start::telling(start(), &[], STEPS).unwrap();
    let (mut full, mut partial) = (start(), start());
    (*full.wave_mut(), *partial.wave_mut()) = (wave.clone(), wave.clone());
    let registers = inputs.iter().flat_map(|input| input.registers());
    for (register, &noise) in registers.zip(bytes.iter().rev()) {
        let unknown = u32::from(noise) << (noise % 25);
        for lane in (0..wave.lanes()).step_by(1 + usize::from(noise % 3)) {
            let Word { bits, unknown: own, is_approximate } = wave.word(register, lane);
            let word = Word { bits: bits & !unknown, unknown: own | unknown, is_approximate };
            partial.wave_mut().set_word(register, lane, word);
        }
    }
    while partial.stop_within(STEPS).is_none() {
        let text = partial.instruction().map(|instruction| instruction.text());
        full.step();
        partial.step();
        if (full.steps(), full.context()) != (partial.steps(), partial.context()) {
            break;
        }
        for register in partial.written().into_iter().flat_map(|each| each.registers()) {
            for lane in 0..wave.lanes() {
                let (less, more) =
                    (partial.wave().word(register, lane), full.wave().word(register, lane));
                let differs = (less.bits ^ more.bits) & !less.unknown & !more.unknown;
                let is_approximate = less.is_approximate || more.is_approximate;
                assert!(
                    differs == 0 || is_approximate,
                    "{text:?}: {register}[{lane}] is {less} or {more}"
                );
            }
        }
    }
    let stop = full.finish(STEPS);
    is_json(&RunRecord::new(&full, stop));
}

/// The pictures, the rule and the edge cases of the first instruction.
pub fn explanation(target: Target, bytes: &[u8]) {
    let instruction = target.decode(bytes);
    let input = code(target, 0, instruction.bytes());
    let illustrator = Illustrator::new(&[], Wave::new(target)).unwrap();
    LanesRecord::all(&input, &choice(target), illustrator).for_each(|record| is_json(&record));
    if Rule::of(&instruction, Default::default()).is_ok() {
        let vectors = TestVectors::of(&instruction, Default::default(), &Wave::new(target));
        vectors.iter().for_each(is_json);
    }
}

/// Each wave is in one group, and its state can be set again. Without `code`, the dump's own is used.
pub fn dump(target: Target, text: &str, code: Option<&Input>) {
    let (dump, mut options) = (Dump::read(text), Options::default());
    options.mcpu = Some(target.cpu().name().into());
    let own = code.is_none().then(|| read_text(&dump.code(), &options).unwrap_or_default());
    let code = code.or(own.as_ref()).unwrap().split_into_functions(target);
    let inquest = Inquest::new(&dump, &code, target);
    let grouped: usize = inquest.groups.iter().map(|group| group.waves.len()).sum();
    assert_eq!(grouped, dump.waves.len());
    let Some(index) = inquest.first_wave() else { return };
    is_json(&DumpRecord::new(&inquest, inquest.group_of(index).unwrap(), inquest.diagnose(index)));
    if let Some(mut run) = inquest.resume(index) {
        inquest.settings(index).iter().for_each(|setting| run.wave().clone().set(setting).unwrap());
        run.finish(4);
    }
    Dump::read(&dump.excerpt(&dump.waves[index]));
}
