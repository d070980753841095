//! `--stats`: each function at a glance.

use crate::args::Args;
use crate::grid;
use crate::output::Output;
use crate::parallel::for_each_function;
use crate::reader::for_each_program;
use crate::source::Source;
use crate::status::{Failure, Status};
use crate::terminal::{self, BOLD, escaped, paint};
use gfxlens_analysis::{Function, Mix, PerFile};
use gfxlens_api::StatsRecord;
use std::io::{self, Write};

/// For the columns of [`Mix::counts`], whose own names would not fit on one line.
const UNITS: [&str; 10] =
    ["matrix", "VALU", "trans", "SALU", "VMEM", "SMEM", "LDS", "export", "control", "invalid"];
/// Loops that lie deeper are indented no further.
const DEEPEST_INDENT: u32 = 12;
const SENTENCE_WIDTH: usize = 100;

pub fn stats(source: Source, args: &Args, output: &mut Output) -> Result<Status, Failure> {
    let colour = terminal::wants_colour();
    for_each_program(source, args, output, |input, choice, output| {
        let write = |function: &Function, output: &mut Output| {
            let stats = StatsRecord::new(function, choice);
            if args.json {
                return output.json(&stats);
            }
            let is_first = std::ptr::eq(&function.regions()[0], &input.regions()[0]);
            output.buffer.extend((!is_first).then_some(b'\n'));
            write_report(&stats, colour, &mut output.buffer)?;
            output.drain()
        };
        Ok(for_each_function(input, choice.target, output, write, drop)?)
    })
}

/// What to call a function, safe for a terminal.
pub fn title(stats: &StatsRecord) -> String {
    let name = stats.demangled.as_ref().or(stats.function.as_ref());
    name.map_or_else(|| format!("code at {}", stats.address), |name| escaped(name))
}

fn write_report(stats: &StatsRecord, colour: bool, out: &mut Vec<u8>) -> io::Result<()> {
    paint(BOLD, colour, out, |out| out.extend(title(stats).as_bytes()));
    let StatsRecord { kind, mcpu, wave_size, bytes, blocks, .. } = stats;
    let plural = if *blocks == 1 { "" } else { "s" };
    writeln!(
        out,
        "\n  {kind} for {mcpu}, wave{wave_size}, {bytes} bytes in {blocks} block{plural}\n"
    )?;

    write_sentence("Occupancy", &occupancy(stats), out)?;
    if let Some(advice) = stats.advice() {
        write_sentence("", &advice, out)?;
    }
    if let Some((lds, scratch)) = stats.lds_bytes.zip(stats.scratch_bytes) {
        let memory = format!("{lds} bytes of LDS a workgroup, {scratch} of scratch a work-item");
        write_sentence("Memory", &memory, out)?;
    }
    if let Some((vgprs, sgprs)) = stats.vgpr_spills.zip(stats.sgpr_spills) {
        let counts = format!("{vgprs} of VGPRs, {sgprs} of SGPRs");
        write_sentence("Spills", if (vgprs, sgprs) == (0, 0) { "none" } else { &counts }, out)?;
    }
    for assumption in &stats.assumptions {
        write_sentence("Note", assumption, out)?;
    }
    for rows in [register_rows(stats), mix_rows(stats)] {
        out.push(b'\n');
        grid::write(&rows, colour, out);
    }
    Ok(())
}

fn write_sentence(label: &str, sentence: &str, out: &mut Vec<u8>) -> io::Result<()> {
    let (first, rest) = (format!("  {label:11}"), " ".repeat(13));
    let layout =
        textwrap::Options::new(SENTENCE_WIDTH).initial_indent(&first).subsequent_indent(&rest);
    writeln!(out, "{}", textwrap::fill(sentence, layout))
}

fn occupancy(stats: &StatsRecord) -> String {
    let Some((waves, most)) = stats.occupancy.zip(stats.max_occupancy) else {
        return "unknown".into();
    };
    let limiting = stats.limits.iter().filter(|limit| limit.is_limiting);
    let causes: Vec<_> =
        limiting.map(|limit| format!("{} {}", limit.amount, limit.resource.unit())).collect();
    let bound = if stats.lds_bytes.is_none() { "at most " } else { "" };
    let lead = if causes.is_empty() { "" } else { ", limited by " };
    format!("{bound}{waves} of {most} waves per SIMD{lead}{}", causes.join(" and by "))
}

fn register_rows(stats: &StatsRecord) -> Vec<Vec<String>> {
    let used = PerFile { vgprs: stats.vgprs, agprs: stats.agprs, sgprs: stats.sgprs };
    let mut rows =
        vec![["Registers", "used", "allocated", "most live", "at"].map(String::from).into()];
    let figures = stats.allocated.named().into_iter().zip(stats.live.as_ref().named());
    for ((name, used), ((_, allocated), (_, peak))) in used.named().into_iter().zip(figures) {
        if used > 0 || allocated.is_some_and(|count| count > 0) {
            rows.push(vec![
                name.into(),
                used.to_string(),
                allocated.map_or("-".into(), |count| count.to_string()),
                peak.as_ref().map_or(0, |peak| peak.count).to_string(),
                peak.as_ref().map(|peak| place(&peak.address, peak.line)).unwrap_or_default(),
            ]);
        }
    }
    rows
}

fn mix_rows(stats: &StatsRecord) -> Vec<Vec<String>> {
    let units = || (0..UNITS.len()).filter(|&unit| stats.mix.counts()[unit].1 > 0);
    let has_products = stats.mix.matrix > 0;
    let row = |name: String, mix: &Mix| {
        let mut row = vec![name, mix.instructions().to_string()];
        row.extend(units().map(|unit| mix.counts()[unit].1.to_string()));
        let cycles = mix.matrix_cycles.map_or("unknown".into(), |cycles| cycles.to_string());
        row.extend(has_products.then_some(cycles));
        row
    };
    let headings = ["Instructions", "all"].into_iter().chain(units().map(|unit| UNITS[unit]));
    let headings = headings.chain(has_products.then_some("matrix cycles")).map(String::from);
    let mut rows = vec![headings.collect(), row(format!("whole {}", stats.kind), &stats.mix)];
    rows.extend(stats.loops.iter().map(|each| {
        let indent = "  ".repeat(each.depth.min(DEEPEST_INDENT) as usize);
        row(format!("{indent}loop at {}", place(&each.header, each.line)), &each.mix)
    }));
    rows
}

fn place(address: &str, line: Option<usize>) -> String {
    line.map_or_else(|| address.into(), |line| format!("line {line}"))
}
