//! Kernel descriptors, with the words that llc 23 writes for a kernel of 100 VGPRs.

use gfxlens_decoder::{KernelDescriptor, Target};

const WAVE32: u32 = 0x41e;
const WAVE64: u32 = 0x1e;

fn descriptor(cpu: &str, rsrc1: u32, properties: u32) -> KernelDescriptor {
    let words = [0x10, rsrc1, 0x1390, properties, 0].map(u32::to_le_bytes);
    let bytes = [&[0; 44], words.as_flattened()].concat();
    Target::parse(cpu, "").unwrap().0.kernel_descriptor(&bytes).unwrap()
}

fn has(descriptor: &KernelDescriptor, name: &str) -> bool {
    descriptor.fields.iter().any(|field| field.name == name)
}

#[test]
fn the_wave_size_and_the_granule_of_vgprs_follow_the_cpu() {
    for (cpu, rsrc1, properties, start) in [
        ("gfx1170", 0xe00f_000c, WAVE32, "wave32, 104 VGPRs"),
        ("gfx1170", 0xe00f_0018, WAVE64, "wave64, 100 VGPRs"),
        ("gfx1250", 0xc00f_0006, WAVE32, "wave32, 112 VGPRs"),
        ("gfx1310", 0xc00f_000c, WAVE32, "wave32, 104 VGPRs"),
        ("gfx1310", 0xc00f_0018, WAVE64, "wave64, 100 VGPRs"),
    ] {
        let descriptor = descriptor(cpu, rsrc1, properties);
        assert!(descriptor.summary.starts_with(start), "{cpu}: {}", descriptor.summary);
        assert!(!has(&descriptor, "RESERVED"), "{cpu}");
    }
}

#[test]
fn gfx11_7_has_no_ieee_or_dx10_mode() {
    for (cpu, has_modes) in [("gfx1151", true), ("gfx1170", false)] {
        let descriptor = descriptor(cpu, 0xe0af_000c, WAVE32);
        let found =
            ["ENABLE_IEEE_MODE", "ENABLE_DX10_CLAMP", "RESERVED"].map(|n| has(&descriptor, n));
        assert_eq!(found, [has_modes, has_modes, !has_modes], "{cpu}");
    }
}
