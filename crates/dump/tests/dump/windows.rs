//! umr's code, which may start within an instruction.

use crate::examine;
use gfxlens_dump::{Diagnosis, Dump};
use gfxlens_input::{Options, read_text};

const LOAD_V3: [u32; 2] = [0xdc308000, 0x03000000];
const NOP: u32 = 0x7e000000;
const WAIT: u32 = 0xbf8c3f70;

/// The dwords start at `start`, and are followed by a wait, at which the wave is.
fn diagnose(start: u64, before: &[u32]) -> Diagnosis {
    let pc = start + 4 * before.len() as u64;
    let mut text = format!(
        "se0.sa0.wgp0.simd0.wave0\nixSQ_WAVE_PC_LO: {pc:08x} | ixSQ_WAVE_PC_HI: 00000000 | ixSQ_WAVE_EXEC_LO: 00000001 |\n"
    );
    for (index, dword) in before.iter().chain([&WAIT]).enumerate() {
        let mark = if index == before.len() { '*' } else { ' ' };
        text += &format!(" {mark}  pgm[3@{start:#x} + {:#x} ] = {dword:#010x}\n", 4 * index);
    }
    let mut options = Options::default();
    options.mcpu = Some("gfx1030".into());
    examine("gfx1030", &read_text(&Dump::read(&text).code(), &options).unwrap(), &text).1
}

fn accesses(diagnosis: &Diagnosis) -> Vec<&str> {
    diagnosis.accesses.iter().map(|access| access.line.text.as_str()).collect()
}

#[test]
fn what_two_readings_disagree_on_is_left_out() {
    // A literal, which with the load's first dword reads as a load of v220.
    let before = [LOAD_V3[0], LOAD_V3[0], LOAD_V3[1], NOP, NOP, NOP, NOP, NOP];
    // Where a shader could start, the code may still be cut.
    for (start, length) in [(0x7004, 8), (0x7000, 8), (0x7000, 6)] {
        let diagnosis = diagnose(start, &before[..length]);
        assert_eq!(accesses(&diagnosis), [""; 0]);
        assert_eq!(diagnosis.code[0].address.0, start + 16);
    }
}

#[test]
fn the_addresses_of_a_long_image_instruction_are_no_load() {
    let image = [0xf0ec0f16, 0x00820404, 0x08070605, 0xdc308000, 0x00020001];
    for cut in 1..image.len() {
        let diagnosis = diagnose(0x7004, &[&image[cut..], &[NOP; 4]].concat());
        assert_eq!(accesses(&diagnosis), [""; 0]);
    }
}

#[test]
fn a_later_access_is_found_whatever_came_first() {
    let diagnosis =
        diagnose(0x7004, &[0x3f800000, NOP, NOP, NOP, NOP, NOP, LOAD_V3[0], LOAD_V3[1]]);
    assert_eq!(accesses(&diagnosis), ["global_load_dword v3, v0, s[0:1]"]);
    assert_eq!(diagnosis.code[0].text, "v_nop");
}
