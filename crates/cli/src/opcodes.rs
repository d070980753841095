//! `--opcodes`: all that a target has.

use crate::args::Args;
use crate::output::Output;
use crate::status::{Failure, Status};
use crate::terminal::{self, BOLD, FAINT, paint};
use gfxlens_api::{FormatRecord, OpcodeRecord, TableRecord, opcode_table};
use gfxlens_decoder::Target;
use std::io::{self, Write};

pub fn opcodes(target: Target, args: &Args, output: &mut Output) -> Result<Status, Failure> {
    let colour = terminal::wants_colour();
    for (index, record) in opcode_table(target).enumerate() {
        match &record {
            _ if args.json => output.json(&record)?,
            TableRecord::Format(format) => {
                output.buffer.extend((index > 0).then_some(b'\n'));
                write_format(format, colour, &mut output.buffer)?;
            }
            TableRecord::Opcode(opcode) => write_opcode(opcode, colour, &mut output.buffer)?,
        }
        output.drain()?;
    }
    Ok(Status::Success)
}

fn write_format(record: &FormatRecord, colour: bool, out: &mut Vec<u8>) -> io::Result<()> {
    paint(BOLD, colour, out, |out| out.extend(record.format.bytes()));
    for (index, field) in record.layouts[0].fields.iter().rev().enumerate() {
        let run = |&(high, low): &(u8, u8)| match high == low {
            true => low.to_string(),
            false => format!("{high}:{low}"),
        };
        let runs: Vec<String> = field.bits.iter().map(run).collect();
        write!(out, "{}{}[{}]", if index == 0 { ": " } else { " " }, field.name, runs.join(","))?;
        field.value.map_or(Ok(()), |value| write!(out, "={value:#x}"))?;
    }
    writeln!(out)
}

fn write_opcode(record: &OpcodeRecord, colour: bool, out: &mut Vec<u8>) -> io::Result<()> {
    let text = record.example.as_deref().unwrap_or(record.mnemonic);
    write!(out, "{:5}  {text:48}", record.opcode)?;
    paint(FAINT, colour, out, |out| out.extend(["  ; ", record.summary].concat().bytes()));
    writeln!(out)
}
