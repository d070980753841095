//! Tells the statements that make code from the sections and blocks around them.

use super::syntax::{Piece, Uncommenter};
use crate::text::{CleanLine, CleanLines, is_among};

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
    /// The directive that starts a macro, a repeat, a conditional or an inclusion.
    Macro(Piece<'a>),
    /// A line that has no bearing on the code.
    Skipped(Piece<'a>),
    /// A later line of a block that describes a kernel, which has none either.
    Described(Piece<'a>),
    /// A block or a comment is still open at the end. This is what would close it.
    Unclosed(&'static str),
}

/// The blocks that describe a kernel, by how they start and end.
const BLOCKS: [(&str, &str); 5] = [
    (".amdhsa_kernel", ".end_amdhsa_kernel"),
    (".amdgpu_metadata", ".end_amdgpu_metadata"),
    (".amdgpu_pal_metadata", ".end_amdgpu_pal_metadata"),
    (".amd_kernel_code_t", ".end_amd_kernel_code_t"),
    (".amd_amdgpu_hsa_metadata", ".end_amd_amdgpu_hsa_metadata"),
];

#[derive(Default)]
struct Outline {
    block_end: Option<&'static str>,
    /// What ends the macro that is being passed over, and how many like it are open.
    macro_end: Option<(&'static str, usize)>,
    /// Whether the section holds something other than code, and the same for earlier ones.
    is_aside: bool,
    was_aside: bool,
    pushed: Vec<bool>,
}

/// Gives each statement to `visit`, for as long as that returns true.
pub(super) fn walk(
    lines: CleanLines<'_>,
    visit: &mut dyn FnMut(&CleanLine<'_>, Statement<'_>) -> bool,
) {
    let (mut outline, mut uncommenter) = (Outline::default(), Uncommenter::default());
    let mut opening = None;
    for line in lines {
        let was_closed = outline.block_end.is_none() && !uncommenter.is_in_comment;
        let mut rest = uncommenter.code_of(&line);
        let is_code = outline.block_end.is_none() && outline.macro_end.is_none();
        while let Some((label, after)) = rest.split_label().filter(|_| is_code) {
            let kind = if outline.is_aside { Statement::DataLabel } else { Statement::Label };
            if !visit(&line, kind(label)) {
                return;
            }
            rest = after;
        }
        if outline.classify(rest).is_some_and(|statement| !visit(&line, statement)) {
            return;
        }
        // Metadata is YAML, in which `/*` opens nothing.
        uncommenter.is_in_comment &= is_code || outline.block_end.is_none();
        if was_closed {
            opening = Some(line);
        }
    }
    let unclosed = outline.block_end.or(uncommenter.is_in_comment.then_some("*/"));
    if let (Some(end), Some(line)) = (unclosed, opening) {
        visit(&line, Statement::Unclosed(end));
    }
}

impl Outline {
    fn classify<'a>(&mut self, whole: Piece<'a>) -> Option<Statement<'a>> {
        if whole.text.is_empty() {
            return None;
        }
        let (name, rest) = whole.split_name();
        let is = |names: &str| is_among(name.text.as_bytes(), names);
        if let Some((end, depth)) = &mut self.macro_end {
            *depth += usize::from(macro_end(name.text) == Some(end));
            *depth -= usize::from(is(end));
            self.macro_end.take_if(|(_, depth)| *depth == 0);
            return None;
        }
        if self.block_end.is_some() {
            self.block_end.take_if(|end| is(end));
            return Some(Statement::Described(whole));
        }
        if rest.text.starts_with('=') && !name.text.is_empty() {
            return Some(Statement::Assignment(name, rest.after(1)));
        }
        if !name.text.starts_with('.') {
            let kind = if self.is_aside { Statement::Skipped } else { Statement::Instruction };
            return Some(kind(whole));
        }
        self.macro_end = macro_end(name.text).map(|end| (end, 1));
        self.block_end = BLOCKS.iter().find(|block| is(block.0)).map(|block| block.1);
        Some(if self.macro_end.is_some() || is(".include .incbin") {
            Statement::Macro(name)
        } else if is(".set .equ .equiv") {
            let (symbol, value) = rest.split_name();
            Statement::Assignment(symbol, value.after(usize::from(value.text.starts_with(','))))
        } else if self.switch_section(name.text, rest) || self.block_end.is_some() || self.is_aside
        {
            Statement::Skipped(whole)
        } else {
            Statement::Directive(name, rest)
        })
    }

    /// Gives whether the directive is one that chooses a section.
    fn switch_section(&mut self, directive: &str, arguments: Piece<'_>) -> bool {
        let is_aside = match directive {
            ".text" => false,
            ".data" | ".rodata" | ".bss" => true,
            ".previous" => self.was_aside,
            ".popsection" => self.pushed.pop().unwrap_or_default(),
            ".section" | ".pushsection" => {
                self.pushed.extend((directive == ".pushsection").then_some(self.is_aside));
                let mut parts = arguments.arguments().map(|part| part.text);
                let name = parts.next().unwrap_or_default().trim_matches('"');
                let executes = |flags: &str| {
                    flags == "#execinstr" || flags.starts_with('"') && flags.contains('x')
                };
                !name.starts_with(".text") && !parts.take(3).any(executes)
            }
            _ => return false,
        };
        self.was_aside = std::mem::replace(&mut self.is_aside, is_aside);
        true
    }
}

/// The directives that can end the block which `directive` starts.
fn macro_end(directive: &str) -> Option<&'static str> {
    match directive {
        ".macro" => Some(".endm .endmacro"),
        ".rept" | ".rep" | ".irp" | ".irpc" => Some(".endr"),
        _ => directive.starts_with(".if").then_some(".endif"),
    }
}
