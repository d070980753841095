//! `-show-encoding` alone: an assembled program, as llvm-mc prints it.

use crate::output::Output;
use crate::terminal::escaped;
use gfxlens_decoder::Target;
use gfxlens_input::Input;
use std::io::{self, Write};

/// What is not an instruction of the text, padding too, is printed as data.
pub fn write_assembly(input: &Input, target: Target, output: &mut Output) -> io::Result<()> {
    for region in input.regions() {
        let (mut offset, mut labels) = (0, input.labels_from(region, 0).peekable());
        while let rest @ [_, ..] = &region.bytes()[offset..] {
            while let Some((at, name)) = labels.next_if(|label| label.0 <= offset) {
                if at == offset {
                    writeln!(output.buffer, "{}:", escaped(name))?;
                    output.drain()?;
                }
            }
            let (out, next_label) = (&mut output.buffer, labels.peek().map(|label| label.0));
            let is_instruction =
                |at: usize| input.statement_at(region.address().wrapping_add(at as u64)).is_some();
            let is_plain = |at: usize| !is_instruction(at) && next_label != Some(at);
            let size = if is_instruction(offset) {
                let instruction = target.decode(rest);
                instruction.write_assembled_line(out);
                instruction.bytes().len()
            } else if let Some(&dword) = rest.first_chunk()
                && (offset + 1..offset + 4).all(is_plain)
            {
                writeln!(out, "\t.long\t{:#010x}", u32::from_le_bytes(dword))?;
                4
            } else {
                writeln!(out, "\t.byte\t{:#04x}", rest[0])?;
                1
            };
            offset += size;
            output.code_done += size;
            output.drain()?;
        }
    }
    Ok(())
}
