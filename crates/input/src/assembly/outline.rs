//! The statements of a program, as its readers see them once macros and conditions are dealt with.

use super::line::Line;
use super::symbols::Symbols;
use super::syntax::Piece;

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
    /// A later line of a block that describes a kernel.
    Described(Piece<'a>),
    /// A block or a comment is still open at the end. This is what would close it.
    Unclosed(&'static str),
    /// What could not be expanded: the bounds of the fault in the line, and the message.
    Mistake(usize, usize, &'a str),
    /// A comment to llvm-mc, which shows that the text was written for the C preprocessor.
    PreprocessorEndif,
}

/// What statements are given to. It keeps the symbols, on which the next statements may depend.
pub(super) trait Reader {
    fn symbols(&self) -> &Symbols<'_>;

    /// Gives whether to go on.
    fn take(&mut self, line: &Line<'_>, statement: Statement<'_>) -> bool;

    /// Tells of a macro, which a misspelt name may be meant as.
    fn note_macro(&mut self, _name: &str) {}
}
