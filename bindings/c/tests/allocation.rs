//! Once a decoder is made, decoding, text and operands allocate nothing.

use gfxlens_c::*;
use gfxlens_decoder::Cpu;
use std::ffi::CString;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The same each time. It has instructions of every format, words that are none, and an odd end.
fn noise() -> Vec<u8> {
    let hash = |seed: u32| {
        let mut hasher = DefaultHasher::new();
        seed.hash(&mut hasher);
        hasher.finish().to_le_bytes()
    };
    (0..20_000).flat_map(hash).chain([1, 2, 3]).collect()
}

#[test]
fn a_walk_with_text_and_operands_allocates_nothing() {
    let code = noise();
    for cpu in Cpu::representatives() {
        let (mcpu, mut decoder) = (CString::new(cpu.name()).unwrap(), std::ptr::null_mut());
        let (mut instruction, mut count) = (Instruction::default(), 0);
        let (mut bytes, mut operands) = (0, 0);
        // SAFETY: Every pointer is to a live value, and the decoder is freed last.
        let allocations = unsafe {
            assert_eq!(
                gfxlens_decoder_new(mcpu.as_ptr(), std::ptr::null(), &mut decoder),
                Status::Ok
            );
            let allocations = allocation_counter::measure(|| {
                gfxlens_decoder_start(decoder.as_mut(), code.as_ptr(), code.len(), 0);
                while gfxlens_decoder_next(decoder.as_mut(), &mut instruction) == Status::Ok {
                    assert_eq!(*gfxlens_decoder_text(decoder.as_mut()) != 0, instruction.valid);
                    assert!(!gfxlens_decoder_operands(decoder.as_mut(), &mut count).is_null());
                    (bytes, operands) = (bytes + instruction.size, operands + count);
                }
            });
            gfxlens_decoder_free(decoder);
            allocations
        };
        assert_eq!((allocations.count_total, bytes), (0, code.len()), "{}", cpu.name());
        assert!(operands > 10_000, "{}", cpu.name());
    }
}
