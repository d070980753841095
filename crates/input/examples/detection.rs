//! Measures detection on cuts from code objects, each of which names its own CPU.
//!
//! Usage: `detection FILE…`. It prints a row of the table in `docs/detection.md` for each length.

use gfxlens_decoder::{Cpu, Target};
use gfxlens_input::{Input, Options, Region, read_file};
use std::error::Error;

const LENGTHS: [usize; 5] = [4, 16, 64, 256, 2048];
const CUTS_PER_FILE: usize = 200;

/// gfx900, gfx90a and gfx942 count as three generations, and so do gfx1100, gfx1200 and gfx1250.
fn generation(cpu: Cpu) -> &'static str {
    match cpu.family() {
        "CDNA 1" => "GCN 5 (Vega)",
        "RDNA 2" => "RDNA 1",
        "RDNA 3.5" | "gfx11.7" => "RDNA 3",
        family => family,
    }
}

/// Whether the true CPU has rank 1; whether the guess is of its generation; whether all of rank 1
/// is; and whether another target is suggested in place of the true one.
fn outcomes(cut: &Input, truth: Target) -> [bool; 4] {
    let best: Vec<Cpu> =
        cut.detect().iter().filter(|each| each.rank == 1).map(|each| each.cpu).collect();
    let is_right = |&cpu: &Cpu| generation(cpu) == generation(truth.cpu());
    [
        best.contains(&truth.cpu()),
        is_right(&best[0]),
        best.iter().all(is_right),
        cut.better_target(truth).is_some(),
    ]
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut counts = [[0; 4]; LENGTHS.len()];
    let paths: Vec<String> = std::env::args().skip(1).collect();
    for path in &paths {
        let input = read_file(&std::fs::read(path)?, &Options::default())?;
        let target = input.target(&Options::default())?.target;
        let truth = input.regions().first().ok_or("no code")?.target(target);
        let (mut code, mut starts) = (Vec::new(), Vec::new());
        for (_, instruction) in input.regions().iter().flat_map(|each| each.instructions(target)) {
            // Padding repeats one word.
            if !code.ends_with(instruction.bytes()) {
                starts.push(code.len());
                code.extend_from_slice(instruction.bytes());
            }
        }
        for (length, counts) in LENGTHS.into_iter().zip(&mut counts) {
            let room = code.len().checked_sub(length).ok_or("too little code")?;
            for index in 0..CUTS_PER_FILE {
                let mut start = (room * index / CUTS_PER_FILE) & !3;
                let mut end = start + length;
                // People paste whole instructions where they paste few.
                if length <= 64 {
                    start = starts[starts.partition_point(|&each| each <= start) - 1];
                    let next = starts.iter().find(|&&each| each >= start + length);
                    end = next.copied().unwrap_or(code.len());
                }
                let cut = Input::from_regions([Region::new(0, code[start..end].to_vec())]);
                for (count, outcome) in counts.iter_mut().zip(outcomes(&cut, truth)) {
                    *count += usize::from(outcome);
                }
            }
        }
    }
    for (length, counts) in LENGTHS.into_iter().zip(counts) {
        let percent = |count: usize| {
            let tenths = 1000 * count / (paths.len() * CUTS_PER_FILE);
            if count > 0 && tenths == 0 {
                "under 0.1%".into()
            } else {
                format!("{}.{}%", tenths / 10, tenths % 10)
            }
        };
        println!("| {length} | {} |", counts.map(percent).join(" | "));
    }
    Ok(())
}
