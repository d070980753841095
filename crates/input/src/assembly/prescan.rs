//! A quick run through a program that expands it and keeps its constants, but assembles nothing.

use super::expand::{Text, read};
use super::line::Line;
use super::outline::{Reader, Statement};
use super::symbols::Symbols;
use crate::Error;
use gfxlens_decoder::Cpu;

/// So many expanded lines tell what a text is.
pub(super) const QUICK_LOOK: usize = 100_000;

type Visit<'v> = &'v mut dyn FnMut(&Line<'_>, Statement<'_>, &Symbols<'_>) -> bool;

/// What a prescan found beside the statements.
pub(super) struct Findings {
    /// Why expanding would be refused, if assembling is sure to take the same course.
    pub refusal: Option<Error>,
    /// Whether the program asks which CPU it is assembled for.
    pub asks_for_cpu: bool,
}

struct Prescanner<'a, 'v> {
    symbols: Symbols<'a>,
    visit: Visit<'v>,
}

/// Gives each statement to `visit`, until that returns false or `most_lines` have been expanded.
pub(super) fn prescan(text: &Text<'_>, cpu: Cpu, most_lines: usize, visit: Visit<'_>) -> Findings {
    let mut prescanner = Prescanner { symbols: Symbols::new(text.whole, cpu), visit };
    let refusal = read(text, Some(most_lines), &mut prescanner).err();
    let symbols = prescanner.symbols;
    Findings {
        refusal: refusal.filter(|_| !symbols.asked_for_code.get()),
        asks_for_cpu: symbols.asked_for_cpu.get(),
    }
}

impl Reader for Prescanner<'_, '_> {
    fn symbols(&self) -> &Symbols<'_> {
        &self.symbols
    }

    fn take(&mut self, line: &Line<'_>, statement: Statement<'_>) -> bool {
        // Its mistakes are for assembling to report.
        _ = match statement {
            Statement::Label(name) | Statement::DataLabel(name) => {
                self.symbols.define_label(line, name)
            }
            Statement::Assignment(name, value) => self.symbols.assign(line, name, value),
            Statement::Directive(name, arguments) => {
                self.symbols.note_system(name.text, arguments);
                self.symbols.choose_section(&name.lowercase(), arguments).map(drop)
            }
            _ => Ok(()),
        };
        self.symbols.excess().is_none() && (self.visit)(line, statement, &self.symbols)
    }
}
