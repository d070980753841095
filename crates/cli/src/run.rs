//! `--run`: the registers after one wave has run a function.

use crate::args::Args;
use crate::output::Output;
use crate::reader::for_each_program;
use crate::source::Source;
use crate::status::{Failure, Status};
use crate::terminal::{self, BOLD, FAINT, paint};
use gfxlens_api::{DEFAULT_STEP_LIMIT, RunRecord, doubts_about, function_like, function_to_run};
use gfxlens_exec::{LaneAddress, Ledger, Notation, Run, Stop};
use gfxlens_input::read_file;
use std::io::{self, Write};

const COLUMNS: usize = 100;
const NAME_COLUMNS: usize = 10;

pub fn run(source: Source, args: &Args, output: &mut Output) -> Result<Status, Failure> {
    let file = args.options().symbol.map(|_| source.bytes.clone());
    let mut options = args.options_for(&source);
    for_each_program(source, args, output, |input, choice, output| {
        // The reader reports both. Without the lines that are missing, a run would be another program's.
        if input.regions().is_empty() || input.first_error().is_some() {
            return Ok(());
        }
        let regions = function_to_run(input).map_err(|count| {
            Failure::Refused(format!(
                "there are {count} functions; choose the one to run with --symbol"
            ))
        })?;
        // --symbol left out the functions that this one may call.
        (options.symbol, options.object) = (None, input.object());
        let whole = file.as_ref().and_then(|file| read_file(&file[..], &options).ok());
        let whole = whole.as_ref().map(|whole| whole.split_into_functions(choice.target));
        let own = &input.regions()[regions.start];
        let in_whole = whole.as_deref().and_then(|whole| Some((whole, function_like(own, whole)?)));
        let (input, regions) = in_whole.unwrap_or((input, regions));
        finish(|| Run::of_function(input, regions.clone(), choice.target), args, output)
    })
}

/// Sets the registers of a run, takes it to its end, and reports on it.
pub fn finish<'a>(
    start: impl Fn() -> Run<'a>,
    args: &Args,
    output: &mut Output,
) -> Result<(), Failure> {
    let (mut run, limit) = (start(), args.max_steps.unwrap_or(DEFAULT_STEP_LIMIT));
    for doubt in doubts_about(&args.set, start(), limit)? {
        terminal::say(format_args!("gfxlens: warning: {doubt}"));
    }
    args.set.iter().try_for_each(|setting| run.wave_mut().set(setting))?;
    if args.json {
        let stop = run.finish(limit);
        return Ok(output.json(&RunRecord::new(&run, stop))?);
    }
    let mut ledger = Ledger::default();
    let stop = loop {
        if let Some(stop) = run.stop_within(limit) {
            break stop;
        }
        run.step();
        ledger.extend(run.written());
    };
    Ok(write_report(&run, &stop, &ledger, &mut output.buffer)?)
}

fn write_report(run: &Run, stop: &Stop, ledger: &Ledger, out: &mut Vec<u8>) -> io::Result<()> {
    let (wave, colour, steps) = (run.wave(), terminal::wants_colour(), run.steps());
    let plural = if steps == 1 { "" } else { "s" };
    writeln!(out, "After {steps} step{plural}, at {:#x}: {}", stop.address, stop.message)?;
    run.assumptions().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    let start = out.len();
    let mut write = |name: &str, values: Vec<String>| write_values(name, &values, colour, out);
    for quantity in ledger.quantities(wave).into_iter().filter(|&each| ledger.has(each)) {
        write(&quantity.name(), quantity.show_lanes(wave, Notation::Typed));
    }
    let lds: Vec<_> = wave.lds().collect();
    for stretch in lds.chunk_by(|(a, _), (b, _)| a + 4 == *b) {
        let words = stretch.iter().map(|(_, word)| word.marked());
        write(&format!("lds[{:#x}]", stretch[0].0), words.collect());
    }
    for (address, lanes) in run.accesses() {
        write(
            &format!("Addresses of the access at {address:#x}"),
            lanes.iter().map(LaneAddress::to_string).collect(),
        );
    }
    for (mark, meaning) in
        [(b'?', "is not known"), (b'~', "marks a value that may differ on a GPU")]
    {
        if out[start..].contains(&mark) {
            writeln!(out, "{} {meaning}.", char::from(mark))?;
        }
    }
    Ok(())
}

/// One line if all are the same, or else lines that each start with the number of their first value.
fn write_values(name: &str, values: &[String], colour: bool, out: &mut Vec<u8>) {
    let is_uniform = values.iter().all(|value| *value == values[0]);
    let name = if is_uniform { format!("{name:NAME_COLUMNS$} ") } else { format!("{name}\n") };
    paint(BOLD, colour, out, |out| out.extend(name.as_bytes()));
    if is_uniform {
        let count = if values.len() > 1 { format!(" × {}", values.len()) } else { String::new() };
        return out.extend(format!("{}{count}\n", values[0]).as_bytes());
    }
    let width = values.iter().map(|value| value.chars().count() + 2).max().unwrap_or(1);
    let per_line = 1 << (COLUMNS / width).clamp(1, 16).ilog2();
    for (line, values) in values.chunks(per_line).enumerate() {
        paint(FAINT, colour, out, |out| out.extend(format!("{:>6}:", line * per_line).as_bytes()));
        out.extend(values.iter().flat_map(|value| format!("{value:>width$}").into_bytes()));
        out.push(b'\n');
    }
}
