//! The operand of `s_version`: a microcode version and three flags.

use alloc::format;

use super::Kind;
use super::packed::{self, Names};
use crate::isa::Bits;
use crate::isa::Code;
use crate::model::OperandValue;
use crate::sink::Encoder;
use crate::sink::FactSheet;
use crate::sink::Notebook;
use crate::sink::{Printer, Sink};
use crate::syntax::{Cursor, Mistake, Number};
use crate::{FieldRole, TokenKind};

#[derive(Debug)]
pub(crate) struct Version(Bits);

pub(super) mod vocabulary {
    use super::*;

    pub const fn version(field: Bits) -> Version {
        Version(field)
    }
}

const VERSIONS: [(u32, &str); 4] = [
    (0, "UC_VERSION_GFX7"),
    (4, "UC_VERSION_GFX10"),
    (6, "UC_VERSION_GFX11"),
    (9, "UC_VERSION_GFX12"),
];
const FLAGS: [(u8, &str); 3] =
    [(13, "UC_VERSION_W64_BIT"), (14, "UC_VERSION_W32_BIT"), (15, "UC_VERSION_MDP_BIT")];

fn constants() -> impl Iterator<Item = (&'static str, u32)> {
    let all = VERSIONS.into_iter().chain(FLAGS.map(|(bit, name)| (1 << bit, name)));
    all.map(|(value, name)| (name, value))
}

/// The value of a name such as `UC_VERSION_GFX11`.
pub(crate) fn version_constant(name: &str) -> Option<u32> {
    constants().find(|each| each.0 == name).map(|each| each.1)
}

impl Version {
    /// Whether its text names a version or a flag.
    pub fn has_name(&self, code: &Code) -> bool {
        let is_known = VERSIONS.iter().any(|&(known, _)| known == code.get(self.0.part(0, 8)));
        let has_flag = FLAGS.iter().any(|&(bit, _)| code.is_set(self.0.part(bit, 1)));
        !code.is_set(self.0.part(8, 5)) && (is_known || has_flag)
    }

    /// Names and numbers joined by `|`, with any brackets.
    fn read_names(&self, cursor: &mut Cursor<'_>) -> Result<u32, Mistake> {
        let names: Names = constants().collect();
        let (mut value, mut depth) = (0, 0);
        loop {
            while cursor.take("(") {
                depth += 1;
            }
            let start = *cursor;
            value |= match cursor.term()? {
                Number::Integer(number) if (0..=self.0.max().into()).contains(&number) => {
                    number as u32
                }
                _ => names.read(&mut { start }, "a version or a flag")?,
            };
            while depth > 0 && cursor.take(")") {
                depth -= 1;
            }
            if !cursor.take("|") {
                return if depth == 0 { Ok(value) } else { Err(cursor.expected("\"|\" or \")\"")) };
            }
        }
    }
}

impl Kind for Version {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        sheet.add_value(OperandValue::Control(code.get(self.0)), self.0);
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        const EXAMPLE: &str = "a version such as UC_VERSION_GFX11";
        packed::assemble(encoder, self.0, EXAMPLE, &|cursor, code| {
            let value = match { *cursor }.expression()? {
                Number::Unknown(_) => self.read_names(cursor)?,
                _ => packed::number(cursor, EXAMPLE, packed::EITHER_SIGN)?,
            };
            code.words.set(self.0, value);
            Ok(())
        })
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let start = out.start_operand();
        if code.is_set(self.0.part(8, 5)) {
            out.hex(TokenKind::Number, code.get(self.0).into());
        } else {
            // LLVM prints an expression tree, with brackets round each inner `|`.
            let flags = FLAGS.iter().filter(|&&(bit, _)| code.is_set(self.0.part(bit, 1)));
            flags.clone().skip(1).for_each(|_| out.word("("));
            let number = code.get(self.0.part(0, 8));
            match VERSIONS.iter().find(|&&(known, _)| known == number) {
                Some((_, name)) => out.word(name),
                None => out.count(number),
            }
            for (index, (_, name)) in flags.enumerate() {
                out.word(if index == 0 { "|" } else { ")|" });
                out.word(name);
            }
        }
        out.link(self.0, FieldRole::Immediate, start);
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let number = code.get(self.0.part(0, 8));
        let name = VERSIONS
            .iter()
            .find(|&&(known, _)| known == number)
            .map(|(_, name)| name.trim_start_matches("UC_VERSION_").to_ascii_lowercase());
        notebook.part(
            "VERSION",
            self.0.part(0, 8),
            name.map_or(format!("version {number}"), |name| format!("code for {name}")),
            true,
        );
        for ((bit, _), (name, meaning)) in FLAGS.into_iter().zip([
            ("W64", "the code is for wave64"),
            ("W32", "the code is for wave32"),
            ("MDP", "set"),
        ]) {
            let bits = self.0.part(bit, 1);
            notebook.part(
                name,
                bits,
                if code.is_set(bits) { meaning } else { "not set" }.into(),
                code.is_set(bits),
            );
        }
    }
}
