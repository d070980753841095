//! The results as Markdown.

use crate::tasks::{Column, Listing, Timing};
use crate::workload::SCALE;

const MB: f64 = 1e6;
const MIB: f64 = (1 << 20) as f64;

pub fn markdown(columns: &[Column], llvm_version: &str, runs: u32) -> String {
    let row = |name: &str, cell: &dyn Fn(&Column) -> String| {
        let cells: Vec<String> = columns.iter().map(cell).collect();
        format!("| {name} | {} |\n", cells.join(" | "))
    };
    let mut text = row("", &|column| column.cpu.into());
    text += &format!("|---|{}\n", "--:|".repeat(columns.len()));
    text += &row("Workload, in code and instructions", &|column| {
        format!(
            "{:.1} MB, {:.2} M",
            column.code_bytes as f64 / MB,
            column.instructions as f64 / 1e6
        )
    });
    text += &row("Its slice", &|column| format!("{:.1} MB", column.slice_bytes as f64 / MB));
    for (index, timing) in columns.iter().take(1).flat_map(|first| &first.timings).enumerate() {
        text += &row(timing.task, &|column| speed(&column.timings[index]));
    }
    text += &row("Run a loop of vector instructions on 64 lanes", &|column| {
        format!("{:.0},000 a second", column.wave_rate / 1e3)
    });
    text += &row("`gfxlens FILE`: peak memory above the file's size", &|column| {
        extra_memory(&column.listings[0])
    });
    text += &row(&format!("With {SCALE} times the code: peak memory above it"), &|column| {
        extra_memory(&column.listings[1])
    });
    text += &row(&format!("With {SCALE} times the code: time"), &|column| {
        let [whole, scaled] = &column.listings;
        format!("{:.1}×", scaled.seconds / whole.seconds)
    });
    text + &format!(
        "\nSpeeds are in MB of machine code for each second, and are the median of {runs}. \
         In bold is how many\ntimes as long LLVM {llvm_version} takes for the same input. \
         `gfxlens FILE` and llvm-objdump read the whole workload,\nand all else reads its slice.\n"
    )
}

fn speed(timing: &Timing) -> String {
    let rate = format!("{} MB/s", rounded(timing.bytes as f64 / MB / timing.seconds));
    match timing.llvm_seconds {
        Some(llvm) => format!("{rate}, **{}×**", rounded(llvm / timing.seconds)),
        None => rate,
    }
}

fn extra_memory(listing: &Listing) -> String {
    format!("{} MiB", rounded((listing.peak_bytes as f64 - listing.file_bytes as f64) / MIB))
}

/// Two digits, or all that a larger number has before its point.
fn rounded(value: f64) -> String {
    let decimals = usize::from(value < 10.0) + usize::from(value < 1.0);
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::{Timing, speed};

    #[test]
    fn a_ratio_is_how_much_longer_llvm_takes() {
        let timing = Timing { task: "", bytes: 8_000_000, seconds: 0.25, llvm_seconds: Some(1.5) };
        assert_eq!(speed(&timing), "32 MB/s, **6.0×**");
    }
}
