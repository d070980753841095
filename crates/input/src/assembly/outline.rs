//! The statements of a program, as its readers see them once macros and conditions are dealt with.

use super::expand::Text;
use super::guess::first_choice;
use super::line::Line;
use super::survey::{QUICK_LOOK, survey};
use super::symbols::Symbols;
use super::syntax::Piece;
use crate::text::{CleanLine, CleanLines, is_among};

/// No dump has these, so they show a program as surely as a macro does.
const ONLY_IN_PROGRAMS: &str = ".set .equ .equiv .amdhsa_kernel .amd_kernel_code_t";

#[derive(Clone, Copy, Debug)]
pub(super) enum Statement<'a> {
    Label(Piece<'a>),
    /// A label in a section that is not code.
    DataLabel(Piece<'a>),
    /// A name and an expression.
    Assignment(Piece<'a>, Piece<'a>),
    Instruction(Piece<'a>),
    /// Its name and its arguments.
    Directive(Piece<'a>, Piece<'a>),
    /// What starts a macro, a call of one, a repeat, a conditional or an inclusion.
    Macro(Piece<'a>),
    /// A line that gives nothing where it stands: in a body, or under a condition that fails.
    Skipped,
    /// A later line of a block that describes a kernel.
    Described(Piece<'a>),
    /// A block or a comment is still open at the end. This is what would close it.
    Unclosed(&'static str),
    /// What could not be expanded: the bounds of the fault in the line, and the message.
    Mistake(usize, usize, &'a str),
}

/// What statements are given to. It keeps the symbols, on which the next statements may depend.
pub(super) trait Reader {
    fn symbols(&self) -> &Symbols<'_>;

    /// Gives whether to go on.
    fn take(&mut self, line: &Line<'_>, statement: Statement<'_>) -> bool;
}

/// Gives `visit` the statements of the lines, for as long as that returns true. Nothing is
/// assembled. Of an expansion it gives only the instructions, each with the line of the call.
/// It gives a [`Macro`](Statement::Macro) for whatever else shows that the text is a program.
pub(super) fn walk(
    lines: CleanLines<'_>,
    visit: &mut dyn FnMut(&CleanLine<'_>, Statement<'_>) -> bool,
) {
    let text = Text::new("", lines, &[]);
    // A listing of a compiler's output has many such directives too, so only one counts.
    let mut is_first = true;
    survey(&text, first_choice(), QUICK_LOOK, &mut |line, statement, _| {
        let sign_of_program = match statement {
            Statement::Mistake(..) => return true,
            Statement::Instruction(_) => None,
            _ if line.call.is_some() => return true,
            Statement::Macro(name) => Some(name),
            Statement::Directive(..) | Statement::Assignment(..) => Some(line.code.split_name().0)
                .filter(|word| is_among(word.text.as_bytes(), ONLY_IN_PROGRAMS))
                .filter(|_| std::mem::take(&mut is_first)),
            _ => None,
        };
        // The numbers on the line of a macro are arguments, like those of a directive.
        let rest = if let Statement::Macro(_) = statement { Statement::Skipped } else { statement };
        sign_of_program.is_none_or(|name| visit(line.outer, Statement::Macro(name)))
            && visit(line.outer, rest)
    });
}
