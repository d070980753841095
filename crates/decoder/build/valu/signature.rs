//! The types in a vector ALU row: `f32(f32, f32)`, `i32+mask(i32, i32, mask)`, `v4(i64, i32, v4)`.

use crate::row::Row;
use crate::source::split_call;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type<'a> {
    /// A register or constant of a type that `src/operand/constant.rs` names.
    Number(&'a str),
    /// This many VGPRs, and never anything else.
    Vgprs(u32),
    /// One bit per lane, in VCC or in SGPRs.
    Mask,
    /// The destination of `v_cmpx_*`.
    Exec,
    /// A constant that is always in the literal.
    Literal,
    None,
}

impl Type<'_> {
    fn parse(word: &str) -> Type<'_> {
        match word {
            "mask" => Type::Mask,
            "exec" => Type::Exec,
            "k" => Type::Literal,
            "none" => Type::None,
            _ => word
                .strip_prefix('v')
                .and_then(|count| count.parse().ok())
                .map_or(Type::Number(word), Type::Vgprs),
        }
    }

    /// How many VGPRs it takes.
    pub fn dwords(self) -> u32 {
        match self {
            Type::Number("i64" | "f64" | "v2i32" | "v2f32") => 2,
            Type::Number("v2i64" | "v2f64") => 4,
            Type::Number(_) => 1,
            Type::Vgprs(count) => count,
            _ => 0,
        }
    }

    pub fn is_half(self) -> bool {
        matches!(self, Type::Number("i16" | "f16" | "bf16" | "i16_as_f16"))
    }

    pub fn is_float(self) -> bool {
        matches!(self, Type::Number(name) if name.trim_start_matches("v2").starts_with(['f', 'b']))
    }
}

pub struct Signature<'a> {
    pub destination: Type<'a>,
    /// Whether it also writes a lane mask, which makes its long form VOP3SD.
    pub carry_out: bool,
    pub sources: Vec<Type<'a>>,
}

impl<'a> Signature<'a> {
    pub fn parse(row: &Row<'a>) -> Signature<'a> {
        if !row.shape.ends_with(')') {
            row.line.fail(format!("{:?} is neither a shape nor a signature", row.shape));
        }
        let (results, sources) = split_call(row.shape);
        let destination = results.strip_suffix("+mask");
        Signature {
            destination: Type::parse(destination.unwrap_or(results)),
            carry_out: destination.is_some(),
            sources: sources.into_iter().map(Type::parse).collect(),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Type<'a>> {
        self.sources.iter().copied().chain([self.destination])
    }

    pub fn has_halves(&self) -> bool {
        self.all().any(Type::is_half)
    }
}
