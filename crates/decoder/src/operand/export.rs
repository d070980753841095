//! The operands of an export: where the data goes, and the four channels.

use alloc::format;

use super::Kind;
use super::packed::{self, Names};
use super::register::{Bank, Register};
use crate::FieldRole;
use crate::isa::Bits;
use crate::isa::Code;
use crate::model::OperandValue;
use crate::model::Port;
use crate::sink::Encoder;
use crate::sink::FactSheet;
use crate::sink::Notebook;
use crate::sink::{Objections, Place};
use crate::sink::{Printer, Sink};
use crate::syntax::Mistake;
use crate::target::Generation::{self, Gfx10, Gfx11, Gfx13};

#[derive(Debug)]
pub(crate) struct ExportTarget(Bits);

#[derive(Debug)]
pub(crate) struct ExportSource {
    register: Bits,
    enable: Bits,
    /// A compressed export packs two channels in each of its first two registers.
    compressed: Bits,
    register_if_compressed: Bits,
}

pub(super) mod vocabulary {
    use super::*;

    pub const fn export_target(field: Bits) -> ExportTarget {
        ExportTarget(field)
    }

    pub const fn export_source(register: Bits, enable: Bits) -> ExportSource {
        ExportSource {
            register,
            enable,
            compressed: Bits::NONE,
            register_if_compressed: Bits::NONE,
        }
    }
}

/// The name of a target, and its index among those of that name.
fn target_name(value: u32, generation: Generation) -> Option<(&'static str, Option<u32>)> {
    Some(match value {
        0..=7 => ("mrt", Some(value)),
        8 => ("mrtz", None),
        9 if generation < Gfx11 => ("null", None),
        12..=15 => ("pos", Some(value - 12)),
        16 if generation >= Gfx10 => ("pos", Some(4)),
        20 if generation >= Gfx10 => ("prim", None),
        21 | 22 if generation >= Gfx11 => ("dual_src_blend", Some(value - 21)),
        32.. if generation < Gfx11 || generation >= Gfx13 => ("param", Some(value - 32)),
        _ => return None,
    })
}

impl Kind for ExportTarget {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        sheet.add_value(OperandValue::Control(code.get(self.0)), self.0);
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        packed::assemble(encoder, self.0, "an export target such as mrt0", &|cursor, code| {
            let names = (0..=self.0.max()).filter_map(|value| {
                let (name, index) = target_name(value, code.generation())?;
                Some((index.map_or(name.into(), |index| format!("{name}{index}")), value))
            });
            let value = names.collect::<Names>().read(cursor, "an export target of this GPU")?;
            code.words.set(self.0, value);
            Ok(())
        })
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let value = code.get(self.0);
        let (name, index) =
            target_name(value, code.generation()).unwrap_or(("invalid_target_", Some(value)));
        let start = out.start_operand();
        out.word(name);
        index.into_iter().for_each(|index| out.count(index));
        out.link(self.0, FieldRole::Destination, start);
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        let value = code.get(self.0);
        if target_name(value, code.generation()).is_none() {
            objections.add(format!("TARGET = {value} names no export target here"));
        }
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let value = code.get(self.0);
        let meaning = match target_name(value, code.generation()) {
            Some(("mrt", Some(index))) => format!("the colour of render target {index}"),
            Some(("pos", Some(index))) => format!("position {index} of the vertex"),
            Some(("param", Some(index))) => format!("parameter {index} of the vertex"),
            Some((_, Some(index))) => format!("colour {index} for dual-source blending"),
            Some(("mrtz", _)) => "the pixel's depth, stencil and sample mask".into(),
            Some(("prim", _)) => "the primitive's connectivity".into(),
            Some(_) => "nowhere: the export carries no data".into(),
            None => "a reserved value".into(),
        };
        notebook.say(self.0, meaning);
    }
}

impl ExportSource {
    pub const fn compressed(self, compressed: Bits) -> ExportSource {
        ExportSource { compressed, ..self }
    }

    pub const fn if_compressed(self, register_if_compressed: Bits) -> ExportSource {
        ExportSource { register_if_compressed, ..self }
    }

    fn register_field(&self, code: &Code) -> Bits {
        if code.is_set(self.compressed) { self.register_if_compressed } else { self.register }
    }

    /// For the second channel of a compressed pair, the first, which in LLVM decides for both.
    fn pair_is_enabled(&self, code: &Code) -> Option<bool> {
        let is_second = code.is_set(self.compressed) && self.enable.low % 2 == 1;
        is_second.then(|| code.is_set(Bits::new(self.enable.low - 1, 1)))
    }
}

impl ExportSource {
    fn channel(&self, places: &[Place]) -> &'static str {
        ["X", "Y", "Z", "W"][usize::from(Place::offset_of(places, self.enable))]
    }
}

impl Kind for ExportSource {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        if code.is_set(self.enable) {
            let field = self.register_field(code);
            sheet.add(Register::vector(code.get(field), 1).operand(
                field,
                Port::Read,
                code,
                sheet.high_vgprs,
            ));
        }
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        const WANTED: &str = "one VGPR, or off";
        let start = encoder.start_operand(WANTED)?;
        let index = match Register::parse(&mut encoder.operands)? {
            None if encoder.operands.take("off") => None,
            Some(register @ Register { bank: Bank::Vector, index: index @ ..256, dwords: 1 }) => {
                register.count_in(&mut encoder.registers);
                Some(index.into())
            }
            _ => {
                return Err(Mistake::new(
                    encoder.operands.since(start),
                    format!("expected {WANTED}"),
                )
                .about_value());
            }
        };
        let (span, code) = (encoder.operands.since(start), encoder.code);
        let field = self.register_field(&code);
        if let Some(is_enabled) = self.pair_is_enabled(&code) {
            if index != is_enabled.then(|| code.get(field)) {
                encoder.warn(
                    span.clone(),
                    "with compr this operand is ignored, and the one before it counts for both"
                        .into(),
                );
            }
            return encoder.set(self.enable, is_enabled.into(), span);
        }
        encoder.set(self.enable, index.is_some().into(), span.clone())?;
        encoder.set(field, index.unwrap_or(0), span)
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let start = out.start_operand();
        if code.is_set(self.enable) {
            let field = self.register_field(code);
            Register::vector(code.get(field), 1).print(out);
            out.link(field, FieldRole::Source, start);
        } else {
            out.word("off");
        }
        out.link(self.enable, FieldRole::Modifier, start);
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        if self.pair_is_enabled(code) == Some(!code.is_set(self.enable)) {
            let channel = self.channel(objections.places);
            objections.add(format!(
                "with compr, it exports {channel} just when it exports the channel before"
            ));
        }
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let channel = self.channel(&notebook.places);
        let is_enabled = code.is_set(self.enable);
        notebook.part(
            channel,
            self.enable,
            if is_enabled { "exported" } else { "left out" }.into(),
            is_enabled,
        );
        if is_enabled {
            let field = self.register_field(code);
            Register::vector(code.get(field), 1).describe(field, code, notebook);
        }
    }
}
