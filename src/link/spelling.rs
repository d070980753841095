//! The usual ways to write bare hex. Text in one of them costs a link a word instead of a copy.

use crate::model::{code::MachineCode, hex};
use gfxlens_decoder::Target;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// `0x01,0x05,0x0a,0x06`, an instruction a line
    #[default]
    Llvm,
    /// `01 05 0a 06`, an instruction a line
    Bytes,
    /// `060a0501`, an instruction a line
    Dwords,
    /// `01050a06`, a region a line
    Unbroken,
}

impl Spelling {
    const ALL: [Spelling; 4] =
        [Spelling::Llvm, Spelling::Bytes, Spelling::Dwords, Spelling::Unbroken];

    pub fn name(self) -> &'static str {
        match self {
            Spelling::Llvm => "llvm",
            Spelling::Bytes => "bytes",
            Spelling::Dwords => "dwords",
            Spelling::Unbroken => "unbroken",
        }
    }

    pub fn from_name(name: &str) -> Option<Spelling> {
        Spelling::ALL.into_iter().find(|spelling| spelling.name() == name)
    }

    /// The spelling that gives `text`, apart from white space at its end.
    pub fn of(text: &str, code: &MachineCode, target: Target) -> Option<Spelling> {
        let gives_text =
            |spelling: &Spelling| spelling.lines(code, target).eq(text.trim_end().lines());
        Spelling::ALL.into_iter().find(gives_text)
    }

    pub fn spell(self, code: &MachineCode, target: Target) -> String {
        self.lines(code, target).collect::<Vec<_>>().join("\n")
    }

    fn lines(self, code: &MachineCode, target: Target) -> impl Iterator<Item = String> {
        code.regions().iter().flat_map(move |region| -> Box<dyn Iterator<Item = String>> {
            if self == Spelling::Unbroken {
                return Box::new(std::iter::once(self.line(region.bytes())));
            }
            let instructions = region.instructions(target);
            Box::new(instructions.map(move |(_, instruction)| self.line(instruction.bytes())))
        })
    }

    fn line(self, bytes: &[u8]) -> String {
        match self {
            Spelling::Llvm => hex::byte_list(bytes, "0x", ","),
            Spelling::Bytes => hex::byte_list(bytes, "", " "),
            Spelling::Dwords => hex::dwords(bytes),
            Spelling::Unbroken => hex::byte_list(bytes, "", ""),
        }
    }
}
