//! The operand of `s_version`: a microcode version and three flags.

use alloc::format;

use super::Kind;
use crate::bits::Bits;
use crate::code::Code;
use crate::explain::Notebook;

use crate::print::{Printer, Sink};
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

impl Kind for Version {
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
            .map(|(_, name)| name.trim_start_matches("UC_VERSION_").to_lowercase());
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
