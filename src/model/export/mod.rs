//! The selection as text for other tools, and the bit diagram as a picture.

mod markdown;
mod svg;

pub use svg::diagram_svg;

use super::hex;
use super::listing::{Listing, Row};
use gfxlens_decoder::{Instruction, Target};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Assembly,
    Bytes,
    Dwords,
    CArray,
    LlvmTest,
    Markdown,
}

impl Format {
    pub const ALL: [Format; 6] = {
        use Format::*;
        [Assembly, Bytes, Dwords, CArray, LlvmTest, Markdown]
    };

    pub fn name(self) -> &'static str {
        ["Assembly", "llvm-mc bytes", "Dwords", "C array", "LLVM test", "Markdown table"]
            [self as usize]
    }

    /// How its text looks.
    pub fn sample(self) -> &'static str {
        [
            "s_endpgm",
            "0x00,0x00,…",
            "bfb00000",
            "{ 0xbfb00000 }",
            "# RUN: llvm-mc",
            "| Field | Bits |",
        ][self as usize]
    }

    /// The most instructions that it is written for.
    pub fn limit(self) -> usize {
        if self == Format::Markdown { 100 } else { 200_000 }
    }

    /// The instructions that start at `offsets`. `None` if they are past the limit.
    #[inline(never)]
    pub fn write(
        self,
        listing: &Listing,
        target: Target,
        offsets: RangeInclusive<usize>,
    ) -> Option<String> {
        let rows =
            listing.rows_from(*offsets.start()).take_while(|row| offsets.contains(&row.offset));
        let rows: Vec<Row> = rows.take(self.limit() + 1).collect();
        let first = rows.first().filter(|_| rows.len() <= self.limit())?;
        let target = listing.code().regions()[first.region].target(target);
        let each = |write: &dyn Fn(&Instruction) -> String| -> String {
            rows.iter().map(|row| write(&row.instruction) + "\n").collect()
        };
        Some(match self {
            Format::Assembly => each(&assembly),
            Format::Bytes => each(&|instruction| llvm_bytes(instruction.bytes())),
            Format::Dwords => each(&|instruction| match instruction.bytes().as_chunks::<4>() {
                (_, []) => hex::dwords(instruction.bytes()),
                _ => hex::byte_list(instruction.bytes(), "", " "),
            }),
            Format::CArray => {
                let is_whole =
                    rows.iter().all(|row| row.instruction.bytes().len().is_multiple_of(4));
                let body = each(&|instruction| {
                    let values = c_values(instruction.bytes(), is_whole) + ",";
                    let text =
                        if instruction.is_valid() { instruction.text() } else { "invalid".into() };
                    format!("    {values:35} // {text}")
                });
                let (bits, target) = (if is_whole { 32 } else { 8 }, options(target));
                format!("// {target}\nstatic const uint{bits}_t code[] = {{\n{body}}};\n")
            }
            Format::LlvmTest => {
                let disassembles = target.cpu().has_llvm_disassembler();
                let (comment, mode) =
                    if disassembles { ("#", " -disassemble") } else { ("//", "") };
                let cases = each(&|instruction| test_case(instruction, comment, disassembles));
                format!(
                    "{comment} RUN: llvm-mc -triple=amdgcn {}{mode} -show-encoding < %s | FileCheck %s\n{cases}",
                    options(target)
                )
            }
            Format::Markdown => {
                let tables: Vec<_> = rows.iter().map(|row| markdown::table(row, target)).collect();
                tables.join("\n")
            }
        })
    }
}

fn options(target: Target) -> String {
    let (cpu, mattr) = (target.cpu().name(), target.mattr());
    if mattr.is_empty() { format!("-mcpu={cpu}") } else { format!("-mcpu={cpu} -mattr={mattr}") }
}

fn llvm_bytes(bytes: &[u8]) -> String {
    hex::byte_list(bytes, "0x", ",")
}

fn c_values(bytes: &[u8], as_dwords: bool) -> String {
    match as_dwords {
        true => format!("0x{}", hex::dwords(bytes).replace(' ', ", 0x")),
        false => hex::byte_list(bytes, "0x", ", "),
    }
}

/// Text that would not assemble to the same bytes says so, unless only a filler would differ.
fn assembly(instruction: &Instruction) -> String {
    let (bytes, is_whole) = (instruction.bytes(), instruction.bytes().len().is_multiple_of(4));
    match instruction.encoding() {
        Some(_) if instruction.is_canonical() => instruction.text(),
        Some(_) => format!("{} ; loses bits of {}", instruction.text(), hex::dwords(bytes)),
        None => {
            format!("{} {}", if is_whole { ".long" } else { ".byte" }, c_values(bytes, is_whole))
        }
    }
}

fn test_case(instruction: &Instruction, comment: &str, disassembles: bool) -> String {
    let bytes = llvm_bytes(instruction.bytes());
    let Some(encoding) = instruction.encoding() else {
        // llvm-mc would go on decoding from inside it, or crash if it is cut off.
        return format!("\n{comment} Not an instruction: {bytes}");
    };
    let text = instruction.text();
    let input = if disassembles { &bytes } else { &text };
    format!("\n{input}\n{comment} CHECK: {text} ; encoding: [{}]", llvm_bytes(&encoding))
}

/// `15:14, 3:0`
fn bit_ranges(bits: &[(u8, u8)]) -> String {
    let range = |&(high, low): &(u8, u8)| super::diagram::bit_range(high.into(), low.into());
    bits.iter().map(range).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::code::Code;
    use gfxlens_input::{Options, Region, read_text};
    use std::sync::Arc;

    const CODE: [u8; 14] = [1, 5, 10, 6, 0xff, 0xff, 0xff, 0xff, 0, 0, 0xb0, 0xbf, 1, 2];

    fn written(format: Format, cpu: &str, code: &[u8]) -> String {
        let code = Code::new(vec![Region::new(0, code.into())], Vec::new());
        let target = Target::parse(cpu, "").unwrap().0;
        format.write(&Listing::new(Arc::new(code), target), target, 0..=usize::MAX).unwrap()
    }

    #[test]
    fn words_that_are_no_instruction_keep_their_bytes() {
        assert_eq!(
            written(Format::Assembly, "gfx1200", &CODE),
            "v_add_f32_e32 v5, v1, v2\n.long 0xffffffff\ns_endpgm\n.byte 0x01, 0x02\n"
        );
    }

    #[test]
    fn only_stray_bits_count_as_lost_and_neither_filler_does() {
        for (top, remark) in [(0, ""), (2, ""), (1, " ; loses bits of d5030005 01020501")] {
            assert_eq!(
                written(Format::Assembly, "gfx1200", &[5, 0, 3, 0xd5, 1, 5, 2, top]),
                format!("v_add_f32_e64 v5, v1, v2{remark}\n")
            );
        }
    }

    #[test]
    fn exported_bytes_paste_back() {
        let cases = [
            (Format::Bytes, 14),
            (Format::CArray, 14),
            (Format::CArray, 12),
            (Format::Dwords, 12),
            (Format::LlvmTest, 4),
        ];
        for (format, size) in cases {
            let text = written(format, "gfx1200", &CODE[..size]);
            let input = read_text(&text, &Options::default()).unwrap();
            assert_eq!(
                (input.regions()[0].bytes(), input.notices()),
                (&CODE[..size], &[][..]),
                "{text}"
            );
        }
    }

    #[test]
    fn a_test_for_the_oldest_cpus_assembles() {
        assert_eq!(
            written(Format::LlvmTest, "gfx600", &[0, 0, 0x81, 0xbf]),
            "// RUN: llvm-mc -triple=amdgcn -mcpu=gfx600 -show-encoding < %s | FileCheck %s\n\n\
             s_endpgm\n// CHECK: s_endpgm ; encoding: [0x00,0x00,0x81,0xbf]\n"
        );
    }
}
