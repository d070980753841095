//! Known code in many layouts, damaged as people damage it. No wrong answer may come without a notice.

mod damages;
mod layouts;
mod program;

use damages::Damage;
use gfxlens_input::{Input, Options, read_text};
use layouts::{LAYOUTS, Layout};
use program::Program;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

/// The environment may ask for more cases, or for others, as it does of any property test.
fn runner() -> TestRunner {
    let default = ProptestConfig::default();
    let is_asked = |name| std::env::var_os(name).is_some();
    TestRunner::new(ProptestConfig {
        cases: if is_asked("PROPTEST_CASES") { default.cases } else { 1000 },
        rng_seed: if is_asked("PROPTEST_RNG_SEED") { default.rng_seed } else { RngSeed::Fixed(1) },
        ..default
    })
}

fn read(text: &str, program: &Program) -> Input {
    let mut options = Options::default();
    options.mcpu = Some(program.target.cpu().name().into());
    read_text(text, &options).unwrap()
}

/// What is wrong with `input`, which may lack code at its ends if it `was_cut`.
fn fault(input: &Input, program: &Program, layout: &Layout, was_cut: bool) -> Option<String> {
    let [region] = input.regions() else {
        return Some(format!("{} regions", input.regions().len()));
    };
    let (code, bytes) = (program.bytes(), region.bytes());
    // A cut may take all the addresses with it. One between two values then leaves no trace.
    let has_addresses = layout.has_addresses && !(was_cut && region.address() == 0);
    let offset = match has_addresses || !was_cut {
        true => {
            region.address().wrapping_sub(if has_addresses { program.address } else { 0 }) as usize
        }
        false if code.starts_with(bytes) => 0,
        false => code.len().saturating_sub(bytes.len()),
    };
    if !code.get(offset..).is_some_and(|rest| rest.starts_with(bytes)) || !was_cut && bytes != code
    {
        let same = code.iter().skip(offset).zip(bytes).take_while(|(a, b)| a == b).count();
        return Some(format!(
            "{} bytes of {} at {:#x}, of which {same} are right",
            bytes.len(),
            code.len(),
            region.address()
        ));
    }
    let pc = (region.address() + program.pc_offset()).wrapping_sub(offset as u64);
    let is_right = match input.pcs() {
        [] => !layout.has_pc || was_cut,
        pcs => layout.has_pc && pcs == [pc],
    };
    (!is_right).then(|| format!("PCs {:x?}", input.pcs()))
}

#[test]
fn nothing_is_wrong_without_a_notice() {
    let (mut runner, mut wrong) = (runner(), Vec::new());
    let cases = (Program::any(), select(LAYOUTS), Damage::any());
    for _ in 0..runner.config().cases {
        let (program, layout, damage) = cases.new_tree(&mut runner).unwrap().current();
        let text = damage.apply(&(layout.write)(&program));
        let input = read(&text, &program);
        let fault = fault(&input, &program, &layout, damage.cuts_an_end());
        if let Some(fault) = fault.filter(|_| input.notices().is_empty()) {
            let cpu = program.target.cpu().name();
            wrong.push(format!("=== {} after {damage:?} on {cpu}: {fault}\n{text}", layout.name));
        }
    }
    assert!(wrong.is_empty(), "{} cases:\n{}", wrong.len(), wrong.join("\n"));
}

#[test]
fn what_has_one_right_reading_gets_it() {
    let mut wrong = Vec::new();
    for cpu in ["gfx900", "gfx1100"] {
        let program = Program::example(cpu);
        for layout in LAYOUTS {
            for damage in Damage::LOSSLESS {
                let text = damage.apply(&(layout.write)(&program));
                let input = read(&text, &program);
                let notice = input.notices().first().map(ToString::to_string);
                if let Some(fault) = fault(&input, &program, layout, false).or(notice) {
                    wrong.push(format!("{} after {damage:?} on {cpu}: {fault:.150}", layout.name));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{} such as {wrong:#?}", wrong.len());
}
