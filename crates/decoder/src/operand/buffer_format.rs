//! The format of a typed buffer access: a data layout and a number type.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Kind;
use super::packed::Names;
use crate::FieldRole;
use crate::isa::Bits;
use crate::isa::Code;
use crate::sink::Encoder;
use crate::sink::Notebook;
use crate::sink::{Printer, Sink};
use crate::syntax::{Cursor, Mistake};
use crate::target::Generation::{self, Gfx8, Gfx10, Gfx11};

/// Before gfx10 the low four bits are the layout and the rest the number type. From then on the
/// field counts through the combinations that exist.
#[derive(Debug)]
pub(crate) struct BufferFormat(Bits);

pub(super) mod vocabulary {
    use super::*;

    pub const fn buffer_format(field: Bits) -> BufferFormat {
        BufferFormat(field)
    }
}

/// 8-bit UNORM in both schemes, which the text leaves out.
const DEFAULT: u32 = 1;

const NORMALISED: u8 = 0b0000_0011;
const SCALED: u8 = 0b0000_1100;
const INTEGER: u8 = 0b0011_0000;
const FLOAT: u8 = 0b1000_0000;
const FIXED_POINT: u8 = NORMALISED | SCALED | INTEGER;

/// Each layout, with the number types that it has on gfx10 and from gfx11, as bits of their index.
const LAYOUTS: [(&str, u8, u8); 16] = [
    ("INVALID", 0, 0),
    ("8", FIXED_POINT, FIXED_POINT),
    ("16", FIXED_POINT | FLOAT, FIXED_POINT | FLOAT),
    ("8_8", FIXED_POINT, FIXED_POINT),
    ("32", INTEGER | FLOAT, INTEGER | FLOAT),
    ("16_16", FIXED_POINT | FLOAT, FIXED_POINT | FLOAT),
    ("10_11_11", FIXED_POINT | FLOAT, FLOAT),
    ("11_11_10", FIXED_POINT | FLOAT, FLOAT),
    ("10_10_10_2", FIXED_POINT, NORMALISED | INTEGER),
    ("2_10_10_10", FIXED_POINT, FIXED_POINT),
    ("8_8_8_8", FIXED_POINT, FIXED_POINT),
    ("32_32", INTEGER | FLOAT, INTEGER | FLOAT),
    ("16_16_16_16", FIXED_POINT | FLOAT, FIXED_POINT | FLOAT),
    ("32_32_32", INTEGER | FLOAT, INTEGER | FLOAT),
    ("32_32_32_32", INTEGER | FLOAT, INTEGER | FLOAT),
    ("RESERVED_15", 0, 0),
];

fn number_type_name(index: usize, generation: Generation) -> &'static str {
    let sixth = if generation < Gfx8 { "SNORM_OGL" } else { "RESERVED_6" };
    ["UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", sixth, "FLOAT"][index]
}

/// The layout and number type of each unified format, from number 1 on.
fn unified_formats(generation: Generation) -> impl Iterator<Item = (usize, usize)> {
    LAYOUTS.iter().enumerate().flat_map(move |(layout, &(_, gfx10, gfx11))| {
        let types = if generation >= Gfx11 { gfx11 } else { gfx10 };
        (0..8).filter(move |index| types >> index & 1 == 1).map(move |index| (layout, index))
    })
}

fn layout_meaning(layout: usize) -> String {
    match LAYOUTS[layout].0 {
        "INVALID" => "no valid layout".into(),
        "RESERVED_15" => "a reserved layout".into(),
        widths if widths.contains('_') => {
            format!("channels of {} bits, from the high end", widths.replace('_', ", "))
        }
        width => format!("one channel of {width} bits"),
    }
}

fn number_type_meaning(index: usize, generation: Generation) -> &'static str {
    [
        "unsigned, scaled to run from 0 to 1",
        "signed, scaled to run from -1 to 1",
        "unsigned, converted to floats",
        "signed, converted to floats",
        "unsigned integers",
        "signed integers",
        if generation < Gfx8 {
            "signed, scaled to run from -1 to 1 with no exact zero"
        } else {
            "a reserved number type"
        },
        "floats",
    ][index]
}

/// The rest of `[BUF_FMT_…]`, or of a list with a layout, a number type or both.
fn read_names(cursor: &mut Cursor<'_>, generation: Generation) -> Result<u32, Mistake> {
    const WHAT: &str = "a format of this GPU";
    let type_name = |index| number_type_name(index, generation);
    if generation >= Gfx10 && cursor.ahead(0).starts_with("BUF_FMT") {
        let valid = unified_formats(generation)
            .map(|(layout, index)| ["BUF_FMT_", LAYOUTS[layout].0, "_", type_name(index)].concat());
        let names: Names = ["BUF_FMT_INVALID".into()].into_iter().chain(valid).zip(0..).collect();
        let value = names.read(cursor, WHAT)?;
        return cursor.expect("]").map(|()| value);
    }

    let layouts = LAYOUTS.iter().map(|layout| ["BUF_DATA_FORMAT_", layout.0].concat());
    let types = (0..8).map(|index| ["BUF_NUM_FORMAT_", type_name(index)].concat());
    let names: Names = layouts.chain(types).zip(0..).collect();
    let (first, mut parts) = (*cursor, [None; 2]);
    loop {
        let start = *cursor;
        let index = names.read(cursor, WHAT)? as usize;
        if parts[index / LAYOUTS.len()].replace(index % LAYOUTS.len()).is_some() {
            return Err(Mistake::new(
                start.here(),
                "a format has one BUF_DATA_FORMAT and one BUF_NUM_FORMAT at most",
            ));
        }
        if !cursor.take(",") {
            break;
        }
    }
    let span = cursor.since(first);
    cursor.expect("]")?;
    let (layout, number_type) = (parts[0].unwrap_or(DEFAULT as usize), parts[1].unwrap_or(0));
    if generation < Gfx10 || (layout, number_type) == (0, 0) {
        return Ok((layout + 16 * number_type) as u32);
    }
    let found =
        unified_formats(generation).zip(1..).find(|&(each, _)| each == (layout, number_type));
    found.map(|(_, value)| value).ok_or_else(|| {
        let types = unified_formats(generation).filter(|each| each.0 == layout);
        let types: Vec<&str> = types.map(|(_, index)| type_name(index)).collect();
        let message = match types.is_empty() {
            true => "this GPU has no format with this layout".into(),
            false => format!("on this GPU this layout goes only with {}", types.join(", ")),
        };
        Mistake::new(span, message)
    })
}

impl BufferFormat {
    /// The layout and the number type, where one number stands for both.
    fn unified(&self, code: &Code) -> Option<(usize, usize)> {
        let index = code.get(self.0).checked_sub(1).filter(|_| code.generation() >= Gfx10)?;
        unified_formats(code.generation()).nth(index as usize)
    }

    pub fn has_name(&self, code: &Code) -> bool {
        code.generation() < Gfx10 || !code.is_set(self.0) || self.unified(code).is_some()
    }

    /// A unified format as the GPUs before gfx10 spell it.
    pub fn text_in_parts(&self, code: &Code) -> Option<String> {
        let (layout, number_type) = self.unified(code)?;
        let (layout, number_type) =
            (LAYOUTS[layout].0, number_type_name(number_type, code.generation()));
        Some(format!("format:[BUF_DATA_FORMAT_{layout},BUF_NUM_FORMAT_{number_type}]"))
    }
}

impl Kind for BufferFormat {
    fn assemble_modifier(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        let generation = encoder.code.generation();
        let whole = encoder.modifier("format", |cursor| match cursor.take("[") {
            true => read_names(cursor, generation),
            false => Ok(cursor.integer("format", 0..=self.0.max().into())? as u32),
        })?;
        encoder.set_default(self.0, DEFAULT);
        for (name, bits) in [("dfmt", self.0.part(0, 4)), ("nfmt", self.0.part(4, 3))] {
            let part =
                encoder.modifier(name, |cursor| cursor.integer(name, 0..=bits.max().into()))?;
            let Some((value, span)) = part else { continue };
            let message = match whole {
                _ if generation >= Gfx10 => format!(
                    "{name} is gone from gfx10 on; write format:[BUF_FMT_32_FLOAT] or the like"
                ),
                Some(_) => format!("the format is given twice; leave out {name} or format"),
                None => {
                    encoder.set(bits, value as u32, span)?;
                    continue;
                }
            };
            return Err(Mistake::new(span, message).about_value());
        }
        whole.map_or(Ok(()), |(value, span)| encoder.set(self.0, value, span))
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let (value, generation) = (code.get(self.0), code.generation());
        if value == DEFAULT {
            return out.link_silent(self.0, FieldRole::Modifier);
        }
        let start = out.start_modifier("format:");
        let mut print_all = |pieces: &[&str]| pieces.iter().for_each(|piece| out.word(piece));
        if generation < Gfx10 {
            let (layout, number_type) =
                (LAYOUTS[value as usize % 16].0, number_type_name(value as usize / 16, generation));
            match (value % 16 == DEFAULT, value / 16 == 0) {
                (true, _) => print_all(&["[BUF_NUM_FORMAT_", number_type, "]"]),
                (_, true) => print_all(&["[BUF_DATA_FORMAT_", layout, "]"]),
                _ => {
                    print_all(&["[BUF_DATA_FORMAT_", layout, ",BUF_NUM_FORMAT_", number_type, "]"])
                }
            }
        } else if value == 0 {
            print_all(&["[BUF_FMT_INVALID]"]);
        } else if let Some((layout, number_type)) = self.unified(code) {
            print_all(&[
                "[BUF_FMT_",
                LAYOUTS[layout].0,
                "_",
                number_type_name(number_type, generation),
                "]",
            ]);
        } else {
            out.count(value);
        }
        out.link(self.0, FieldRole::Modifier, start);
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let (value, generation) = (code.get(self.0) as usize, code.generation());
        let format = if generation < Gfx10 {
            notebook.part("DFMT", self.0.part(0, 4), layout_meaning(value % 16), true);
            notebook.part(
                "NFMT",
                self.0.part(4, 3),
                number_type_meaning(value / 16, generation).into(),
                true,
            );
            Some((value % 16, value / 16))
        } else {
            self.unified(code)
        };
        let meaning = format.map_or("no valid format".into(), |(layout, number_type)| {
            format!("{}: {}", layout_meaning(layout), number_type_meaning(number_type, generation))
        });
        notebook.say(self.0, meaning);
    }
}
