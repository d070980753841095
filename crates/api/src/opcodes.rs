//! The records of `--opcodes`.

use gfxlens_decoder::catalogue::{FormatLayout, Opcode, OpcodeForm, OpcodeMap};
use gfxlens_decoder::facts::{Access, Operand, OperandValue};
use gfxlens_decoder::{Context, Instruction, Target};
use serde::Serialize;

/// A line of a target's table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TableRecord {
    /// It comes before its opcodes.
    Format(FormatRecord),
    /// One instruction in one format.
    Opcode(OpcodeRecord),
}

/// An encoding with a space of opcodes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FormatRecord {
    /// AMD's name, with `-X` or `-Y` for half of a dual one.
    pub format: String,
    /// Its own fields first, and then each other arrangement that some of its opcodes have.
    pub layouts: Vec<FormatLayout>,
}

/// An instruction at one number of a format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OpcodeRecord {
    /// As in its [`FormatRecord`].
    pub format: String,
    /// What its opcode field holds.
    pub opcode: u32,
    /// Without a suffix such as `_e32`.
    pub mnemonic: &'static str,
    /// What it does, in a model-written line.
    pub summary: &'static str,
    /// The kind of work that it does.
    pub topic: &'static str,
    /// Of these, the first that matches is the one.
    pub forms: Vec<FormRecord>,
    /// The text of a plain instance.
    pub example: Option<String>,
    /// The bytes of that, in hex.
    pub bytes: Option<String>,
    /// The operands of that, and then the implicit ones.
    pub operands: Vec<OperandPlace>,
}

/// One way in which an opcode is encoded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FormRecord {
    /// What follows the mnemonic, such as `_e32`.
    pub suffix: &'static str,
    /// Its index among its format's layouts.
    pub layout: usize,
    /// In hex, the bits that choose the format, the opcode and the form.
    pub mask: String,
    /// What those hold.
    pub value: String,
}

/// Where an operand is, and how it is used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OperandPlace {
    /// The field that names it, if any does.
    pub field: Option<&'static str>,
    /// Whether it is read or written.
    pub access: Access,
    /// The registers that the example has there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub registers: Option<String>,
    /// How many those are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dwords: Option<u8>,
    /// Whether it is a dword that follows the instruction's fields.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub literal: bool,
    /// Whether the text leaves it out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub implicit: bool,
}

/// Each format in which a target has instructions, followed by those.
pub fn opcode_table(target: Target) -> impl Iterator<Item = TableRecord> {
    let all = target.opcodes();
    target.opcode_maps().into_iter().flat_map(move |map| {
        let own: Vec<Opcode> = all.iter().copied().filter(|each| each.map() == map).collect();
        let format = FormatRecord::new(map, &own);
        let opcodes: Vec<_> = own.iter().map(|&each| OpcodeRecord::new(each, &format)).collect();
        let format = (!own.is_empty()).then_some(TableRecord::Format(format));
        format.into_iter().chain(opcodes.into_iter().map(TableRecord::Opcode))
    })
}

impl FormatRecord {
    fn new(map: OpcodeMap, opcodes: &[Opcode]) -> FormatRecord {
        let mut layouts = vec![map.layout()];
        for OpcodeForm { layout, .. } in opcodes.iter().flat_map(|opcode| opcode.forms()) {
            if !layouts.contains(&layout) {
                layouts.push(layout);
            }
        }
        FormatRecord { format: map.name(), layouts }
    }
}

impl OpcodeRecord {
    fn new(opcode: Opcode, format: &FormatRecord) -> OpcodeRecord {
        let example = opcode.example();
        let form = |form: OpcodeForm| FormRecord {
            suffix: form.suffix,
            layout: format.layouts.iter().take_while(|&other| *other != form.layout).count(),
            mask: format!("{:#x}", form.mask),
            value: format!("{:#x}", form.value),
        };
        OpcodeRecord {
            format: format.format.clone(),
            opcode: opcode.number(),
            mnemonic: opcode.mnemonic(),
            summary: opcode.summary(),
            topic: opcode.topic().name(),
            forms: opcode.forms().map(form).collect(),
            example: example.map(|example| example.text()),
            bytes: example.map(|example| const_hex::encode(example.bytes())),
            operands: example.map_or(Vec::new(), |example| OperandPlace::all(opcode, &example)),
        }
    }
}

impl OperandPlace {
    /// Half of a dual instruction has a partner in its example, whose operands are left out.
    fn all(opcode: Opcode, example: &Instruction) -> Vec<OperandPlace> {
        let half = example.opcodes().iter().position(|each| each.map() == opcode.map());
        let is_own = |each: &&Operand| each.is_implicit || Some(each.operation.into()) == half;
        let place = |operand: &Operand| {
            let registers = match operand.value {
                OperandValue::Registers(registers) => Some(registers),
                _ => None,
            };
            OperandPlace {
                field: example.field_of(operand),
                access: operand.access,
                registers: registers.map(|registers| registers.to_string()),
                dwords: registers.map(|registers| registers.count),
                literal: matches!(operand.value, OperandValue::Literal(_)),
                implicit: operand.is_implicit,
            }
        };
        let facts = example.facts(Context::default());
        facts.iter().flat_map(|facts| facts.operands()).filter(is_own).map(place).collect()
    }
}
