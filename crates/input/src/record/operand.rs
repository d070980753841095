//! An entry of a record's `operands`.

use super::hex_number;
use gfxlens_decoder::facts::{Access, Half, Operand, OperandValue, Registers};
use std::ops::Not;

#[derive(serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Operand"))]
pub(super) struct OperandRecord {
    #[serde(flatten)]
    value: Value,
    access: Access,
    /// Only where fewer dwords change than it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    written_count: Option<u8>,
    #[serde(skip_serializing_if = "Not::not")]
    implicit: bool,
    #[serde(skip_serializing_if = "Not::not")]
    second_operation: bool,
    #[serde(skip_serializing_if = "Not::not")]
    neg: bool,
    #[serde(skip_serializing_if = "Not::not")]
    abs: bool,
    #[serde(skip_serializing_if = "Not::not")]
    sext: bool,
}

#[derive(serde::Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
enum Value {
    Registers {
        name: String,
        file: &'static str,
        first: u16,
        count: u8,
        #[serde(skip_serializing_if = "Option::is_none")]
        half: Option<Half>,
    },
    Null,
    Status {
        name: &'static str,
    },
    InlineConstant {
        bits: String,
    },
    Literal {
        bits: String,
    },
    Immediate {
        value: i64,
    },
    Target {
        address: String,
    },
    Control {
        value: u32,
    },
    /// A kind that a later decoder has added.
    Other,
}

impl OperandRecord {
    pub fn of(operand: &Operand) -> OperandRecord {
        let value = match operand.value {
            OperandValue::Registers(registers) => {
                let Registers { file, first, count, half, .. } = registers;
                Value::Registers {
                    name: registers.to_string(),
                    file: file.name(),
                    first,
                    count,
                    half,
                }
            }
            OperandValue::Null => Value::Null,
            OperandValue::Status(status, _) => Value::Status { name: status.name() },
            OperandValue::InlineConstant(bits) => Value::InlineConstant { bits: hex_number(bits) },
            OperandValue::Literal(bits) => Value::Literal { bits: hex_number(bits) },
            OperandValue::Immediate(value) => Value::Immediate { value },
            OperandValue::Target(address) => Value::Target { address: hex_number(address) },
            OperandValue::Control(value) => Value::Control { value },
            _ => Value::Other,
        };
        let written: u8 = operand.writes().map(|registers| registers.count).sum();
        let is_in_part =
            matches!(value, Value::Registers { count, .. } if (1..count).contains(&written));
        OperandRecord {
            value,
            access: operand.access,
            written_count: is_in_part.then_some(written),
            implicit: operand.is_implicit,
            second_operation: operand.operation == 1,
            neg: operand.modifiers.neg,
            abs: operand.modifiers.abs,
            sext: operand.modifiers.sext,
        }
    }
}
