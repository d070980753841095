//! Terms, which the build script makes from `isa/terms_*.isa`: how a modifier is spelled, and what its values mean.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::isa::Code;
use crate::isa::{Bits, sign_extend};
use crate::model::Modifier;
use crate::sink::{Addition, Notebook, Objections};
use crate::target::{Features, Target};

#[derive(Debug)]
pub(crate) struct Term {
    /// As in the tables.
    pub name: &'static str,
    /// The whole modifier, or what comes before its value.
    pub text: &'static str,
    /// Its name as a sub-field.
    pub label: &'static str,
    /// The first that matches is the one.
    pub cases: &'static [Case],
    pub parts: &'static [Part],
}

#[derive(Debug)]
pub(crate) struct Case {
    pub first: i32,
    pub last: i32,
    /// One bit for each generation.
    pub generations: u16,
    /// The bits of the features that the target must have.
    pub features: u64,
    /// What stands for the value in the text.
    pub spelling: Option<&'static str>,
    /// Whether LLVM's assembler refuses the value.
    pub refused: bool,
    pub meaning: &'static str,
    pub adds: Adds,
}

/// What a value puts after the instruction's own dwords.
#[derive(Debug)]
pub(crate) enum Adds {
    Nothing,
    /// In words, as a meaning has them.
    Dwords(&'static str),
    Literal,
}

#[derive(Debug)]
pub(crate) struct Part {
    pub name: &'static str,
    pub offset: u8,
    pub width: u8,
    pub is_signed: bool,
    pub generations: u16,
    pub term: &'static Term,
}

impl Term {
    pub(super) fn modifier(&self, value: i32) -> Modifier {
        let spelled = self.text.split(':').next().filter(|name| !name.is_empty());
        // The spelling of omod is all in its cases.
        Modifier::new(spelled.unwrap_or("omod"), self.name, value)
    }

    #[inline]
    pub(super) fn case(&self, value: i32, target: Target) -> Option<&'static Case> {
        self.cases.iter().find(|case| {
            (case.first..=case.last).contains(&value)
                && case.generations >> target.generation() as u16 & 1 == 1
                && target.features().contains(Features::from_bits(case.features))
        })
    }

    pub(super) fn meaning(&self, value: i32, target: Target) -> String {
        match self.case(value, target) {
            Some(case) => filled(case.meaning, value),
            None => format!("{value}, a reserved value"),
        }
    }

    pub(super) fn parts_on(&self, target: Target) -> impl Iterator<Item = &'static Part> {
        self.parts
            .iter()
            .filter(move |part| part.generations >> target.generation() as u16 & 1 == 1)
    }

    /// Objects to `value`, which starts in these `bits`, if LLVM refuses it.
    pub(super) fn object(
        &self,
        bits: Bits,
        value: i32,
        code: &Code,
        objections: &mut Objections<'_>,
    ) {
        if self.parts.is_empty() && self.case(value, code.target).is_some_and(|case| case.refused) {
            let meaning = self.meaning(value, code.target);
            objections.add(format!("in {}, {meaning}", objections.name_of(bits)));
        }
    }

    /// Says what `value` means, which the `runs` hold between them.
    pub(super) fn describe(&self, runs: &[Bits], value: i32, code: &Code, notebook: &mut Notebook) {
        let target = code.target;
        for part in self.parts_on(target) {
            let bits = runs[0].part(part.offset, part.width);
            let held = code.get(bits);
            let held = if part.is_signed { sign_extend(held, part.width) } else { held as i32 };
            notebook.part(part.name, bits, part.term.meaning(held, target), true);
            if part.is_signed {
                notebook.say_signed(bits);
            }
        }
        if self.case(value, target).is_some_and(|case| case.meaning.contains("{signed}")) {
            notebook.say_signed(runs[0]);
        }
        if self.parts.is_empty() {
            let meaning = self.meaning(value, target);
            runs.iter()
                .for_each(|&bits| notebook.say_as(self.label, bits, meaning.clone(), value != 0));
            match self.case(value, target).map(|case| &case.adds) {
                Some(Adds::Dwords(what)) => {
                    notebook.lengthens(Addition::Dwords(filled(what, value)))
                }
                Some(Adds::Literal) => notebook.lengthens(Addition::Literal),
                Some(Adds::Nothing) | None => {}
            }
        } else if self.case(value, target).is_some() {
            notebook.sum_up(runs[0], self.meaning(value, target));
        }
    }
}

/// A meaning, with `value` in the places that it has for it.
fn filled(template: &str, value: i32) -> String {
    let set_bits = || {
        (0..32)
            .filter(|bit| value >> bit & 1 == 1)
            .map(|bit| bit.to_string())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let mut meaning = String::new();
    for (index, piece) in template.split(['{', '}']).enumerate() {
        meaning += &match piece {
            _ if index % 2 == 0 => piece.into(),
            "hex" => format!("{value:#x}"),
            "signed" => (value as i16).to_string(),
            "next" => (i64::from(value) + 1).to_string(),
            "bytes" => (4 * u64::from(value as u32)).to_string(),
            "bits" => set_bits(),
            _ => value.to_string(),
        };
    }
    meaning
}
