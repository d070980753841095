//! Holds the decoder to what llvm-mc 22 said, as `cargo xtask golden` recorded it in `golden/`.

mod vectors;

use gfxlens_decoder::{Attribute, Cpu, Target};
use std::collections::HashSet;
use vectors::{LINES, Line};

/// LLVM read every case with this many bytes in all, the rest being 0xff.
const FILLED_LENGTH: usize = 20;

#[derive(Clone, Debug, PartialEq)]
struct Reading {
    text: String,
    length: usize,
    encoding: String,
}

struct Vector {
    place: &'static str,
    targets: &'static [Target],
    bytes: Vec<u8>,
    /// LLVM does not assemble the text back to the bytes.
    is_odd: bool,
    /// `None` where LLVM refuses the bytes.
    expected: Option<Reading>,
}

fn vectors() -> Vec<Vector> {
    LINES.iter().map(vector).collect()
}

fn vector(Line { place, targets, bytes, text: line }: &'static Line) -> Vector {
    let (text, is_odd, encoding) = match line.split('\t').collect::<Vec<_>>()[..] {
        [code, text] => (text, false, code),
        [code, text, "odd"] => (text, true, code),
        [_, text, encoding] => (text, false, encoding),
        [_, text, "odd", encoding] => (text, true, encoding),
        _ => panic!("{place}: no answer on this line; run `cargo xtask golden`"),
    };
    let bytes = bytes.clone();
    let reading = Reading { text: text.into(), length: bytes.len(), encoding: encoding.into() };
    Vector { place, targets, bytes, is_odd, expected: (text != "invalid").then_some(reading) }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn read(target: Target, bytes: &[u8]) -> Option<Reading> {
    let instruction = target.decode(bytes);
    instruction.is_valid().then(|| Reading {
        text: instruction.text(),
        length: instruction.bytes().len(),
        encoding: hex(&instruction.encoding().expect("a valid instruction has an encoding")),
    })
}

/// How the decoder first differs from the vector, if it does.
fn difference(vector: &Vector) -> Option<String> {
    let mut filled = vector.bytes.clone();
    filled.resize(FILLED_LENGTH, 0xff);
    // An instruction reads the same at the very end of the input.
    let inputs = [Some(&filled), vector.expected.as_ref().map(|_| &vector.bytes)];
    let mut trials = (vector.targets.iter())
        .flat_map(|&target| inputs.into_iter().flatten().map(move |input| (target, input)));
    trials.find_map(|(target, input)| {
        let ours = read(target, input);
        (ours != vector.expected).then(|| {
            let (cpu, attributes) = (target.cpu().name(), target.mattr());
            let (input, llvm) = (hex(input), &vector.expected);
            format!("{input} on {cpu} {attributes}\n  llvm {llvm:?}\n  ours {ours:?}")
        })
    })
}

/// The hex of each case on which the decoder does not copy one of LLVM's bugs.
fn known_differences() -> HashSet<&'static str> {
    let lines = include_str!("golden/known-differences.txt").lines();
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect()
}

impl Vector {
    /// No legal instruction is ever excused.
    fn is_excused_by(&self, known_differences: &HashSet<&str>) -> bool {
        (self.is_odd || self.expected.is_none()) && known_differences.contains(&*hex(&self.bytes))
    }
}

#[test]
fn the_decoder_says_what_llvm_said() {
    let (vectors, known_differences) = (vectors(), known_differences());
    let misses: Vec<String> = (vectors.iter())
        .filter(|vector| !vector.is_excused_by(&known_differences))
        .filter_map(|vector| Some(format!("{}: {}", vector.place, difference(vector)?)))
        .collect();
    // Neighbouring lines tend to share a fault, so the examples are spread out.
    let examples: Vec<&str> = misses.iter().step_by(misses.len() / 40 + 1).map(|m| &**m).collect();
    let (missed, total) = (misses.len(), vectors.len());
    assert!(misses.is_empty(), "{missed} of {total} vectors differ:\n{}", examples.join("\n"));
}

#[test]
fn every_known_difference_is_still_one() {
    let (vectors, known_differences) = (vectors(), known_differences());
    let excused = vectors.iter().filter(|vector| vector.is_excused_by(&known_differences));
    let differing: HashSet<String> =
        excused.filter(|vector| difference(vector).is_some()).map(|v| hex(&v.bytes)).collect();
    for code in known_differences {
        assert!(differing.contains(code), "{code} needs no excuse, or may not have one");
    }
}

#[test]
fn every_cpu_has_vectors_in_each_of_its_modes() {
    let covered: HashSet<Target> =
        LINES.iter().flat_map(|line| line.targets.iter().copied()).collect();
    for cpu in Cpu::all() {
        let modes = [Attribute::WAVE32, Attribute::WAVE64, Attribute::REAL_TRUE16];
        let defaults = Target::new(cpu);
        let switched = (cpu.attributes().filter(|attribute| modes.contains(attribute)))
            .map(|attribute| defaults.with(attribute, !defaults.has(attribute)));
        for target in switched.chain([defaults]) {
            let name = format!("{} {}", cpu.name(), target.mattr());
            assert!(covered.contains(&target), "{name} has no vectors; run `cargo xtask golden`");
        }
    }
}
