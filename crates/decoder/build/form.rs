//! Binds one variant of a shape to the bits of a format.

use crate::condition::Needs;
use crate::format::{Formats, Layout, Run, WhenUnused};
use crate::properties::Properties;
use crate::property_words;
use crate::source::{Line, split_call};

/// The kinds of operand that are valid and print nothing while their fields are 0, unless they have
/// one of the options that follow.
const SILENT_AT_ZERO: [&str; 6] = ["flag", "number", "offset", "choice", "bit_list", "refuse"];
const SHOWN_AT_ZERO: [&str; 2] = ["always", "ones_by_default"];

/// Everything that the decoder knows about one encoding of an instruction, but for its name and number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    pub layout: Layout,
    pub suffix: String,
    pub needs: Needs,
    /// The bits that must have a certain value, and that value.
    pub required: (u128, u128),
    /// The bits that the canonical encoding copies, and what it puts in the others.
    pub canonical: (u128, u128),
    /// The bits of unused fields that some compilers set and others leave clear.
    pub filler: u128,
    /// Rust expressions in the vocabulary of `src/operand`.
    pub operands: Vec<String>,
    /// How many of them are left without the modifiers at the end, which show only if a bit of
    /// `modifier_bits` is set.
    pub main_operands: usize,
    pub modifier_bits: u128,
    /// Whether an operand is the offset of a branch.
    pub branches: bool,
    pub expects_exec: bool,
    pub properties: Properties,
}

impl Form {
    /// `None` where the variant needs a field or an extension that this generation lacks.
    pub fn bind(formats: &Formats, layout: &Layout, items: &[Line]) -> Option<Form> {
        let mut binder = Binder {
            form: Form {
                layout: layout.clone(),
                suffix: String::new(),
                needs: Needs::default(),
                required: (0, 0),
                canonical: (0, 0),
                filler: 0,
                operands: Vec::new(),
                main_operands: 0,
                modifier_bits: 0,
                branches: false,
                expects_exec: false,
                properties: Properties::NONE,
            },
            used: 0,
            ignored: 0,
        };
        for item in items.iter().filter(|item| item.words[0] == "extend") {
            binder.form.layout.extend(formats.0.get(&item.words[1])?);
        }
        for item in items {
            binder.add(item)?;
        }
        Some(binder.finish())
    }

    /// Whether some bits match both forms on some target.
    pub fn overlaps(&self, other: &Form) -> bool {
        let ((mask, value), (other_mask, other_value)) = (self.required, other.required);
        (value ^ other_value) & mask & other_mask == 0 && !self.needs.excludes(other.needs)
    }
}

struct Binder {
    form: Form,
    used: u128,
    ignored: u128,
}

impl Binder {
    fn add(&mut self, item: &Line) -> Option<()> {
        let arguments = &item.words[1..];
        match item.words[0].as_str() {
            "extend" => {}
            "suffix" => self.form.suffix = arguments.concat(),
            "expects_exec" => self.form.expects_exec = true,
            "traits" => {
                for word in arguments {
                    let more = property_words::parse(word)
                        .unwrap_or_else(|| item.fail(format!("{word:?} is not a trait")));
                    self.form.properties = self.form.properties.with(more);
                }
            }
            "needs" => arguments.iter().for_each(|word| self.form.needs.add(item, word)),
            verb @ ("require" | "ignore" | "keep" | "tolerate") => {
                for argument in arguments {
                    self.constrain(item, verb, argument)?;
                }
            }
            _ => self.add_operand(item),
        }
        (!self.form.needs.excludes(self.form.needs)).then_some(())
    }

    fn constrain(&mut self, item: &Line, verb: &str, argument: &str) -> Option<()> {
        let (reference, value) = argument.split_once('=').unwrap_or((argument, "0"));
        let value = item.number(value);
        let Some(run) = self.form.layout.run(item, reference) else {
            // A missing field is as good as zero.
            return (verb != "require" || value == 0).then_some(());
        };
        let (mask, value) = (run.mask(), run.place(value));
        if value & !mask != 0 {
            item.fail(format!("the value does not fit in {reference}"));
        }
        match verb {
            "require" => {
                let (old_mask, old_value) = self.form.required;
                let (format_mask, format_value) = self.form.layout.pattern();
                if ((old_value | format_value) ^ value) & (old_mask | format_mask) & mask != 0 {
                    return None;
                }
                self.form.required = (old_mask | mask, old_value | value);
            }
            "ignore" => {
                self.ignored |= mask;
                self.form.canonical.1 |= value;
            }
            "tolerate" => self.form.filler |= value,
            _ => self.used |= mask,
        }
        Some(())
    }

    /// `kind(a) FIELD name=FIELD option(b)` becomes `kind(A, bits).name(bits).option(B)`.
    /// The slot is left out where its own fields are missing, and an option where its field is.
    fn add_operand(&mut self, item: &Line) {
        let is_field = |word: &&String| {
            word.starts_with(|first: char| first.is_ascii_uppercase() || first == '-')
        };
        if item
            .words
            .iter()
            .filter(is_field)
            .any(|word| word != "-" && self.form.layout.run(item, word).is_none())
        {
            return;
        }
        let used_before = std::mem::take(&mut self.used);
        let (kind, arguments) = split_call(&item.words[0]);
        let mut arguments: Vec<String> = arguments.into_iter().map(constant).collect();
        arguments.extend(
            item.words.iter().filter(is_field).filter_map(|word| self.use_field(item, word)),
        );
        let mut expression = format!("{kind}({})", arguments.join(", "));
        for word in item.words[1..].iter().filter(|word| !is_field(word)) {
            if let Some((option, reference)) = word.split_once('=') {
                expression.extend(
                    self.use_field(item, reference).map(|bits| format!(".{option}({bits})")),
                );
            } else {
                let (option, arguments) = split_call(word);
                expression += &format!(
                    ".{option}({})",
                    arguments.into_iter().map(constant).collect::<Vec<_>>().join(", ")
                );
            }
        }
        self.form.operands.push(expression);
        self.form.branches |= kind == "branch";
        let is_shown = item.words.iter().any(|word| SHOWN_AT_ZERO.contains(&word.as_str()));
        if SILENT_AT_ZERO.contains(&kind) && !is_shown {
            self.form.modifier_bits |= self.used;
        } else {
            (self.form.main_operands, self.form.modifier_bits) = (self.form.operands.len(), 0);
        }
        self.used |= used_before;
    }

    fn use_field(&mut self, item: &Line, reference: &str) -> Option<String> {
        if reference == "-" {
            return Some("Bits::NONE".into());
        }
        let run = self.form.layout.run(item, reference)?;
        self.form.layout.choose(reference.split('[').next().unwrap_or_default());
        self.used |= run.mask();
        Some(bits_expression(run))
    }

    fn finish(mut self) -> Form {
        let mut kept = self.used;
        for field in self.form.layout.shown() {
            let unclaimed = field.mask() & !(self.used | self.ignored | self.form.required.0);
            match field.when_unused {
                _ if field.fixed.is_some() || field.key == "OP" => kept |= field.mask(),
                WhenUnused::Zero => self.form.required.0 |= unclaimed,
                WhenUnused::Kept => kept |= unclaimed,
                WhenUnused::Filled(value)
                    if field.mask() & (self.used | self.form.required.0) == 0 =>
                {
                    let filler = field.runs[0].place(value);
                    self.form.filler |= filler;
                    self.form.canonical.1 |= filler & unclaimed;
                }
                WhenUnused::Filled(_) | WhenUnused::Ignored => {}
            }
        }
        kept |= self.form.required.0;
        kept &= !(self.ignored & self.form.required.0);
        self.form.canonical = (kept, self.form.canonical.1 & !kept);
        self.form
    }
}

pub fn bits_expression(run: Run) -> String {
    format!("Bits::new({}, {})", run.low, run.width)
}

/// Numbers and quoted strings stand as they are; any other word names a constant.
fn constant(word: &str) -> String {
    if word.starts_with(|first: char| first.is_ascii_digit() || first == '"') {
        word.into()
    } else {
        word.to_uppercase()
    }
}
