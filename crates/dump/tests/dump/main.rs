//! Dumps and their code. All the dumps are model-written, in the tools' layouts.

mod accesses;
mod reading;
mod windows;

use gfxlens_dump::{Diagnosis, Dump, Group, Inquest};
use gfxlens_input::{Input, Options, assemble};

const LOADED: u64 = 0x7000;

/// `;` separates lines. The code starts at [`LOADED`].
fn code(cpu: &str, text: &str) -> Input {
    let mut options = Options::default();
    (options.mcpu, options.address) = (Some(cpu.into()), Some(LOADED));
    let input = assemble(&text.replace(';', "\n"), &options).unwrap();
    assert!(input.first_error().is_none(), "{:?}", input.first_error());
    input
}

/// The groups, and the wave that is most worth a look.
fn examine(cpu: &str, code: &Input, dump: &str) -> (Vec<Group>, Diagnosis) {
    let (dump, target) = (Dump::read(dump), gfxlens_decoder::Target::parse(cpu, "").unwrap().0);
    let inquest = Inquest::new(&dump, code, target);
    let diagnosis = inquest.diagnose(inquest.first_wave().unwrap()).unwrap();
    (inquest.groups, diagnosis)
}
