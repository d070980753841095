//! Without `-disassemble`: a program, assembled and printed again as llvm-mc does.

use crate::args::Args;
use crate::caret::point_at;
use crate::output::Output;
use crate::progress;
use crate::source::{Source, refusal};
use crate::status::{Failure, Status};
use crate::terminal::{self, escaped};
use gfxlens_decoder::Target;
use gfxlens_input::{
    Notice, Origin, Severity, TargetChoice, TranscriptEntry, TranscriptOptions, target_of_assembly,
    text_of, transcribe,
};
use std::io;

/// `chosen` is the target that the user's options give.
pub fn assemble(
    source: &Source,
    chosen: Option<Target>,
    args: &Args,
    output: &mut Output,
) -> Result<Status, Failure> {
    let name = &source.name;
    let text = text_of(&source.bytes).map_err(|error| refusal(name, error))?;
    let text =
        text.ok_or_else(|| refusal(name, "this is a binary file, and assembling needs text"))?;
    let mut options = TranscriptOptions::default();
    let target = if args.llvm_mc.has_triple() {
        options.is_true16_mode_chosen = args.options().chooses_true16_mode();
        chosen.map_or_else(|| args.target_for(args.llvm_mc.default_cpu()), Ok)?
    } else {
        let choice = target_of_text(source, &text, args)?;
        options.is_true16_mode_chosen = choice.is_true16_mode_chosen;
        choice.target
    };
    options.show_encoding = args.llvm_mc.show_encoding;
    options.each_line = args.each_line;
    options.include_path = args.options_for(source).include_path;
    options.target_id = args.llvm_mc.target_id(chosen, &args.attributes());

    let (skip, mut status) = (args.options().skip.unwrap_or(0) as u64, Status::Success);
    let visited = transcribe(&text, target, &options, |entry| match entry {
        TranscriptEntry::Lines { text: lines, offset, place } => {
            progress::set(place, text.len());
            if offset >= skip { write_lines(lines, output) } else { Ok(()) }
        }
        TranscriptEntry::Notice(notice) => {
            let is_error = notice.severity() == Severity::Error;
            if !is_error && args.llvm_mc.no_warn {
                return Ok(());
            }
            if is_error || args.strict {
                status = Status::Rejected;
            }
            output.flush().map(|()| report(name, &text, notice))
        }
    });
    output.flush()?;
    visited.map_err(|error| refusal(name, error))??;
    Ok(status)
}

/// llvm-mc never looks to the text for its target, but it is never run without a triple either.
fn target_of_text(source: &Source, text: &str, args: &Args) -> Result<TargetChoice, Failure> {
    let (name, choice) = (&source.name, target_of_assembly(text, &args.options_for(source))?);
    for warning in choice.warnings.iter().filter(|_| choice.origin != Origin::Chosen) {
        terminal::say(format_args!("{name}: warning: {warning}"));
    }
    if choice.origin != Origin::Chosen || choice.attributes_from.is_some() {
        let hint = if choice.origin.is_guess() { " Choose one with --mcpu." } else { "" };
        terminal::say(format_args!("{name}: note: {choice}{hint}"));
    }
    Ok(choice)
}

fn write_lines(lines: &[u8], output: &mut Output) -> io::Result<()> {
    // Without an early end, many bytes are tested at once.
    if lines.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\t' | b'\n')) {
        output.buffer.extend_from_slice(lines);
    } else {
        for piece in String::from_utf8_lossy(lines).split_inclusive(['\t', '\n']) {
            let words = piece.trim_end_matches(['\t', '\n']);
            output.buffer.extend(escaped(words).bytes().chain(piece[words.len()..].bytes()));
        }
    }
    output.drain()
}

fn report(name: &str, text: &str, notice: &Notice) {
    let label = if notice.severity() == Severity::Error { "error" } else { "warning" };
    let (line, column, message) = (notice.line(), notice.column(), notice.message());
    terminal::say(format_args!("{name}:{line}:{column}: {label}: {message}"));
    point_at(text.as_bytes(), notice.span().start);
}
