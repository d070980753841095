//! Random bits, biased toward the values at which AMD's encodings change meaning.
//!
//! The biases are habits that all generations share. A wrong one costs probes, not correctness.

use crate::case::{FILLER, Probe};
use fastrand::Rng;
use std::iter;

/// Where register and constant fields tend to start.
const OPERAND_STARTS: [usize; 8] = [0, 8, 9, 16, 17, 32, 41, 50];

/// A 32-bit and a 64-bit literal.
const LITERALS: &[u32] = &[0xff, 0xfe];
/// DPP16, and DPP8 without and with fetch-inactive.
const DPP: &[u32] = &[0xfa, 0xe9, 0xea];
const SDWA: &[u32] = &[0xf9];
/// No register.
const OFF: &[u32] = &[0x7c, 0x7d, 0x7f];

/// The operand values that make another form of an instruction: the low bit and width of their
/// field, the values, and a plain dword to follow.
const FORM_CHANGERS: [(usize, usize, &[u32], u32); 12] = [
    (0, 9, LITERALS, 0x1234_5678),
    (0, 8, LITERALS, 0x1234_5678),
    (8, 8, LITERALS, 0x1234_5678),
    (32, 9, LITERALS, 0x1234_5678),
    (41, 9, LITERALS, 0x1234_5678),
    (50, 9, LITERALS, 0x1234_5678),
    (0, 9, DPP, 0),
    (32, 9, DPP, 0),
    (0, 9, SDWA, 0),
    (0, 9, SDWA, 0x0006_0600),
    (0, 7, OFF, 0),
    (48, 7, OFF, 0),
];

/// Literals that equal an inline constant of some type, or nearly do.
const NOTABLE_LITERALS: [u32; 16] = [
    0x3f00_0000, // 0.5
    0xbf80_0000, // -1.0
    0x4080_0000, // 4.0
    0x3e22_f983, // 1/2π
    0x3ff0_0000, // the high half of 1.0 as f64
    0x3fc4_5f30, // the high half of 1/2π as f64
    0x0000_3c00, // 1.0 as f16
    0x3c00_3c00,
    0x0000_c400, // -4.0 as f16
    0x0000_3118, // 1/2π as f16
    0x0000_3f80, // 1.0 as bf16
    0x0000_3e22, // 1/2π as bf16
    0x0000_fff0, // -16 as i16
    0x0001_0001,
    0x8000_0000,
    0x7fff_ffff,
];

/// A dword in one of several textures, because a uniform one nearly always sets a reserved bit.
pub fn dword(rng: &mut Rng) -> u32 {
    match rng.u8(..6) {
        0 => 0,
        1 => rng.u32(..) & rng.u32(..) & rng.u32(..),
        2 => rng.u32(..) & rng.u32(..),
        3 => rng.u32(..),
        // A register field that is switched off holds one of 0x7c to 0x7f.
        _ => u32::from_le_bytes(std::array::from_fn(|_| match rng.u8(..4) {
            0 => rng.u8(0x7c..=0x7f),
            1 => rng.u8(..),
            _ => 0,
        })),
    }
}

pub fn noise(rng: &mut Rng) -> Probe {
    Probe([rng.u32(..), dword(rng), dword(rng), dword(rng), dword(rng)])
}

/// Keeps `length` bytes, and redraws what follows.
fn with_new_tail(mut probe: Probe, length: usize, rng: &mut Rng) -> Probe {
    let end = length / 4 + rng.usize(1..=3);
    for (index, slot) in probe.0.iter_mut().enumerate().skip(length / 4) {
        *slot = if index < end { dword(rng) } else { FILLER };
    }
    probe
}

/// Every probe that differs from an instruction by one bit of its first two dwords, or by one
/// operand that changes its form or has a name.
pub fn neighbours(instruction: Probe, length: usize) -> impl Iterator<Item = Probe> {
    let followed_by = move |next: u32| {
        let mut probe = instruction.cut(length);
        iter::zip(&mut probe.0[length / 4..], [next, 0]).for_each(|(slot, dword)| *slot = dword);
        probe
    };
    let bits = (8 * length).min(64);
    let changers = FORM_CHANGERS.into_iter().filter(move |&(low, ..)| low < bits);
    let other_forms = changers.flat_map(move |(low, width, values, next)| {
        values.iter().map(move |&value| followed_by(next).with_bits(low, width, value))
    });
    let flips = (0..bits).map(move |bit| followed_by(0x100).flipped(bit));
    // Messages and hardware registers have names at a few values of a scalar word's low byte.
    let is_scalar_word = length == 4 && instruction.bit(31);
    let low_bytes = if is_scalar_word { 0..0x100 } else { 0..0 };
    let immediates = low_bytes.map(move |value| followed_by(0x100).with_bits(0, 8, value));
    other_forms.chain(flips).chain(immediates)
}

/// A relative of the instruction in the first `length` bytes of `parent`.
pub fn mutant(parent: Probe, length: usize, rng: &mut Rng) -> Probe {
    let mut probe = with_new_tail(parent, length, rng);
    for _ in 0..rng.usize(1..=3) {
        probe = changed(probe, length, rng);
    }
    probe
}

fn changed(mut probe: Probe, length: usize, rng: &mut Rng) -> Probe {
    let any_bit = rng.usize(..8 * length);
    let any_byte = any_bit & !7;
    let starts = OPERAND_STARTS.into_iter().filter(|&low| low < 8 * length);
    let operand_start = rng.choice(starts.collect::<Vec<_>>()).unwrap_or(0);
    match rng.u8(..17) {
        0..=2 => probe.flipped(any_bit),
        3 => {
            let (low, width, values, _) = FORM_CHANGERS[rng.usize(..FORM_CHANGERS.len())];
            probe.with_bits(low, width, values[rng.usize(..values.len())])
        }
        4..=6 => probe.with_bits(any_bit, rng.usize(2..=9), rng.u32(..)),
        7..=8 => probe.with_bits(any_byte, 8, rng.u32(..)),
        9 => probe.with_bits(any_byte, 8, operand(rng)),
        10..=12 => probe.with_bits(operand_start, rng.usize(8..=9), operand(rng)),
        13 => probe.with_bits(0, 16, dword(rng)),
        // The named controls of a DPP dword.
        14 => probe.with_bits(8 * length - 24, 9, rng.u32(0x100..0x170)),
        _ => {
            // The last dword is where a literal is; a lone first dword may yet gain one.
            probe.0[(length / 4 - 1).max(1)] = literal(rng);
            probe
        }
    }
}

fn operand(rng: &mut Rng) -> u32 {
    match rng.u8(..8) {
        0 => rng.u32(..0x68),
        1..=2 => rng.u32(0x66..=0x81),
        3 => rng.u32(0x80..=0xd1),
        4..=5 => rng.u32(0xe0..=0xff),
        6 => rng.u32(0x1f0..=0x1ff),
        _ => rng.u32(0x100..=0x1ff),
    }
}

fn literal(rng: &mut Rng) -> u32 {
    match rng.u8(..4) {
        0 => rng.i32(-18..=66).cast_unsigned(),
        1 => NOTABLE_LITERALS[rng.usize(..NOTABLE_LITERALS.len())],
        2 => rng.u32(..=0xffff),
        _ => rng.u32(..),
    }
}
