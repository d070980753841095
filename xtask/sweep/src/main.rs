//! `cargo xtask sweep`: every first dword decodes without a panic.

use anyhow::{Result, anyhow};
use clap::Parser;
use gfxlens_decoder::Target;
use rayon::prelude::*;
use std::hint::black_box;
use std::io::{IsTerminal, stderr};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering};

/// For each generation of the decoder's tables, a CPU that has much of it.
const CPUS: &str = "gfx600,gfx700,gfx803,gfx908,gfx90a,gfx950,gfx1030,gfx1151,gfx1201,gfx1250";

/// A dword and its tail.
type Code = [u8; 20];

/// The words of a block have the same upper half.
const BLOCKS: u32 = 1 << 16;

/// Decode all 2^32 first dwords, each before fixed tails of 16 bytes
#[derive(Parser)]
#[command(bin_name = "cargo xtask sweep")]
struct Options {
    /// The CPUs, separated by commas
    #[arg(long, value_delimiter = ',', default_value = CPUS)]
    cpu: Vec<String>,
    /// Attributes for all of them, such as +wavefrontsize64
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    mattr: String,
    /// The byte that fills each tail, in hex. With 00 most later fields are legal, and with ff
    /// each is at its greatest
    #[arg(long, value_delimiter = ',', default_value = "00,ff", value_parser = |hex: &str| u8::from_str_radix(hex, 16))]
    tail: Vec<u8>,
    /// Also print each instruction and find its canonical encoding, which is several times slower
    #[arg(long)]
    print: bool,
    /// Take only every Nth block of 65,536 words, for a trial
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let targets = options.cpu.iter().map(|cpu| Target::parse(cpu, &options.mattr));
    for (target, warnings) in targets.collect::<Result<Vec<_>, _>>()? {
        warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        sweep(target, &options)?;
    }
    Ok(())
}

fn sweep(target: Target, options: &Options) -> Result<()> {
    let name = target.cpu().name();
    let (count, done) = (BLOCKS.div_ceil(options.every), AtomicU32::new(0));
    let blocks = (0..count).into_par_iter().map(|index| {
        let mut text = Vec::new();
        let valid = count_in_block(index * options.every, &options.tail, |code| {
            let instruction = target.decode(code);
            // Without this, the optimiser could drop whatever validity does not depend on.
            black_box(&instruction);
            if options.print {
                text.clear();
                instruction.write_text(&mut text);
                black_box((&text, instruction.encoding()));
            }
            instruction.is_valid()
        });
        show_progress(name, done.fetch_add(1, Ordering::Relaxed), count);
        valid
    });
    let valid = blocks.try_reduce(|| 0, |a, b| Ok(a + b)).map_err(|code| {
        let hex: String = code.iter().map(|byte| format!("{byte:02x}")).collect();
        anyhow!("{name} panics on the bytes {hex}")
    })?;
    let (words, tails) = (u64::from(count) << 16, &options.tail);
    println!(
        "{name}: no panic on {words} dwords with the tails {tails:02x?}; {valid} are instructions"
    );
    Ok(())
}

/// How many of a block's inputs are valid, or the first on which `is_valid` panics.
fn count_in_block(
    block: u32,
    tails: &[u8],
    mut is_valid: impl FnMut(&Code) -> bool,
) -> Result<u64, Code> {
    let mut code = Code::default();
    let count = catch_unwind(AssertUnwindSafe(|| {
        let mut count = 0;
        for &tail in tails {
            code.fill(tail);
            for word in (0..1 << 16).map(|low| block << 16 | low) {
                code[..4].copy_from_slice(&u32::to_le_bytes(word));
                count += u64::from(is_valid(black_box(&code)));
            }
        }
        count
    }));
    count.map_err(|_| code)
}

/// Every percent on a terminal, where each hides the last, and every tenth in a log.
fn show_progress(name: &str, done: u32, count: u32) {
    let (before, percent) = (100 * done / count, 100 * (done + 1) / count);
    if percent > before && stderr().is_terminal() {
        eprint!("{name}: {percent}%\r");
    } else if percent / 10 > before / 10 {
        eprintln!("{name}: {percent}%");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn a_block_has_each_of_its_words_with_each_tail() {
        let mut seen = BTreeSet::new();
        assert_eq!(count_in_block(BLOCKS - 1, &[0, 0xff], |code| seen.insert(*code)), Ok(2 << 16));
        assert!(seen.iter().all(|code| code[2..4] == [0xff, 0xff]));
    }

    #[test]
    fn a_panic_gives_the_bytes_that_caused_it() {
        let mut bad = [0xff; 20];
        bad[..4].copy_from_slice(&[0x01, 0x05, 0x0a, 0x06]);
        assert_eq!(
            count_in_block(0x060a, &[0, 0xff], |code| *code != bad || panic!("as it should")),
            Err(bad)
        );
    }
}
