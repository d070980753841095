//! What an operand sees while it assembles: the text after the mnemonic, and the words so far.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::isa::{Bits, Code, Words};
use crate::syntax::lexer::{Lexeme, Token, nesting};
use crate::syntax::{Cause, Cursor, Mistake, Nearness, RegisterCounts, Symbols};
use crate::target::Target;

pub(crate) struct Encoder<'a> {
    pub code: Code,
    pub address: u64,
    /// Whether the text leaves out a `vcc` that has no bits.
    pub omits_vcc: bool,
    /// Whether the form always has a 64-bit literal, which a source's literal then has to be.
    pub has_literal64: bool,
    /// Whether the first token is a register's name, whatever modifier has that name too.
    pub starts_with_register: bool,
    /// Reads the operands. Call [`start_operand`](Self::start_operand) before each.
    pub operands: Cursor<'a>,
    pub warnings: Vec<(Range<usize>, String)>,
    /// Which text gave which bits.
    pub sources: Vec<(Bits, Range<usize>)>,
    /// The operands that wait for a symbol.
    pub unresolved: Vec<Range<usize>>,
    /// Those of them that wait for a definition, each with the name that has none.
    pub undefined: Vec<(Range<usize>, String)>,
    /// The one of them that waits for a linker.
    pub relocation: Option<Range<usize>>,
    pub registers: RegisterCounts,
    /// A field that was written as a negative number, which llvm-mc then prints as one.
    pub negative: Option<(Bits, i64)>,
    /// The bits that the form requires, or that the text has given.
    settled: Words,
    tokens: &'a [Token<'a>],
    /// The index among those of the first that `operands` has.
    first_operand_token: usize,
    /// The tokens that each modifier took.
    taken: Vec<Range<usize>>,
    /// If they are wanted, the modifiers that were looked for, each with whether it has a value.
    pub sought: Option<Vec<(String, bool)>>,
    symbols: Symbols<'a>,
    end: usize,
    operand_count: usize,
}

impl<'a> Encoder<'a> {
    pub fn new(target: Target, address: u64, symbols: Symbols<'a>) -> Encoder<'a> {
        let (warnings, unresolved, settled) = Default::default();
        Encoder {
            code: Code { words: Words::default(), target, fixed_size: 0, literal_size: 0 },
            address,
            omits_vcc: false,
            has_literal64: false,
            starts_with_register: false,
            operands: Cursor::new(&[], 0, symbols, None),
            warnings,
            sources: Vec::with_capacity(12),
            unresolved,
            undefined: Vec::new(),
            relocation: None,
            registers: RegisterCounts::default(),
            negative: None,
            settled,
            tokens: &[],
            first_operand_token: 0,
            taken: Vec::new(),
            sought: None,
            symbols,
            end: 0,
            operand_count: 0,
        }
    }

    /// Starts one operation, with the bits that are `settled` and the tokens after its mnemonic, which ends at `start`.
    pub fn start_operation(&mut self, settled: u128, tokens: &'a [Token<'a>], start: usize) {
        self.settled.set_head(self.settled.head() | settled);
        self.end = tokens.last().map_or(start, |last| last.span().end);
        (self.tokens, self.operand_count) = (tokens, 0);
        self.taken.clear();
        (self.operands, self.first_operand_token) = (self.cursor(0..tokens.len()), 0);
    }

    /// The mistake of any text that is left after the last operand.
    pub fn surplus(&mut self) -> Option<Mistake> {
        self.skip_taken();
        let (rest, token) = (self.operands, self.operands.peek()?);
        let is_modifier =
            token.lexeme == Lexeme::Name && (rest.ahead(1) == ":" || !self.follows_comma());
        let message = match is_modifier {
            true => format!("this form of the instruction has no modifier {}", token.text),
            false => "there are no more operands".into(),
        };
        Some(Mistake::new(token.span(), message).caused_by(Cause::Surplus))
    }

    fn cursor(&self, range: Range<usize>) -> Cursor<'a> {
        let end = range.end.checked_sub(1).map_or(self.end, |last| self.tokens[last].span().end);
        Cursor::new(&self.tokens[range], end, self.symbols, Some(self.code.target.cpu()))
    }

    fn position(&self) -> usize {
        self.first_operand_token + self.operands.position()
    }

    fn is_taken(&self, at: usize) -> bool {
        self.taken.iter().any(|range| range.contains(&at))
    }

    fn follows_comma(&self) -> bool {
        self.tokens[..self.position()].last().is_some_and(|token| token.text == ",")
    }

    /// Moves past commas and modifiers, and stops the cursor at the next modifier.
    fn skip_taken(&mut self) {
        let is_passed = |&at: &usize| self.is_taken(at) || self.tokens[at].text == ",";
        let start = (self.position()..self.tokens.len()).find(|at| !is_passed(at));
        let start = start.unwrap_or(self.tokens.len());
        let next = self.taken.iter().map(|range| range.start).filter(|&next| next > start).min();
        self.operands = self.cursor(start..next.unwrap_or(self.tokens.len()));
        self.first_operand_token = start;
    }

    /// Moves to the next operand, and gives whether there is one.
    pub fn has_operand(&mut self) -> bool {
        self.skip_taken();
        !self.operands.is_empty() && self.operands.ahead(1) != ":"
    }

    /// Moves to the next operand, which a mistake calls `what`, and gives a bookmark.
    pub fn start_operand(&mut self, what: &str) -> Result<Cursor<'a>, Mistake> {
        self.operand_count += 1;
        if self.has_operand() {
            return Ok(self.operands);
        }
        let message = format!("operand {} is missing: {what}", self.operand_count);
        Err(Mistake::new(self.operands.here(), message))
    }

    /// The first place outside brackets where this modifier stands, and is not yet taken.
    fn find(&mut self, name: &str, has_value: bool) -> Option<usize> {
        if let Some(sought) = &mut self.sought
            && !sought.iter().any(|(old, _)| old == name)
        {
            sought.push((name.into(), has_value));
        }
        // Most of the modifiers that are looked for are not there.
        self.tokens.iter().find(|token| token.text == name)?;
        let mut depth = 0;
        (0..self.tokens.len()).find(|&at| {
            depth += nesting(&self.tokens[at]);
            depth == 0
                && self.tokens[at].text == name
                && has_value == self.tokens.get(at + 1).is_some_and(|next| next.text == ":")
                && !self.is_taken(at)
                && !self.is_in_operand(at)
        })
    }

    /// Whether a word is a register, such as `a16`, or a symbol, although a modifier has its name.
    fn is_in_operand(&self, at: usize) -> bool {
        match self.tokens[..at].last() {
            Some(last) => {
                last.lexeme == Lexeme::Sign && !matches!(last.text, "," | "]" | ")" | "|")
            }
            None => self.starts_with_register,
        }
    }

    /// Whether the text has these tokens in a row, for a modifier that depends on a later one.
    pub fn has_tokens(&self, texts: &[&str]) -> bool {
        let is_same = |row: &[Token<'_>]| row.iter().map(|token| &token.text).eq(texts);
        self.tokens.windows(texts.len()).any(is_same)
    }

    /// Takes a modifier that is one word, and gives its span.
    pub fn flag(&mut self, name: &str) -> Option<Range<usize>> {
        let at = self.find(name, false)?;
        self.taken.push(at..at + 1);
        Some(self.tokens[at].span())
    }

    /// Takes `name:value`, and has `read` read all of the value. Gives that, and the span of the whole.
    pub fn modifier<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&mut Cursor<'a>) -> Result<T, Mistake>,
    ) -> Result<Option<(T, Range<usize>)>, Mistake> {
        let Some((mut value, span)) = self.take_modifier(name) else { return Ok(None) };
        let result = read(&mut value).map_err(Mistake::about_value)?;
        match value.peek() {
            Some(token) => Err(Mistake::new(token.span(), format!("this is no part of {name}"))),
            None => Ok(Some((result, span))),
        }
    }

    fn take_modifier(&mut self, name: &str) -> Option<(Cursor<'a>, Range<usize>)> {
        let at = self.find(name, true)?;
        // The value goes on until a comma, or two terms with no operator between them.
        let (mut depth, mut after_term) = (0, false);
        let length = self.tokens[at + 2..].iter().take_while(|token| {
            let is_term = token.lexeme != Lexeme::Sign;
            let ends =
                depth == 0 && (token.text == "," || after_term && (is_term || token.text == "["));
            depth += nesting(token);
            after_term = is_term || nesting(token) < 0;
            !ends
        });
        let end = at + 2 + length.count();
        self.taken.push(at..end);
        Some((self.cursor(at + 2..end), self.tokens[at].start..self.tokens[end - 1].span().end))
    }

    /// The mistake of leaving out a modifier that this form must have.
    pub fn missing(&self, what: &str) -> Mistake {
        Mistake::new(self.end..self.end, format!("{what} is missing"))
    }

    /// The mistake of leaving out a modifier that has no default, and has these `spellings`.
    pub fn missing_choice(&self, name: &str, spellings: &[&str]) -> Mistake {
        let message = format!("{name} is missing; write one of {}", spellings.join(", "));
        Mistake::new(self.end..self.end, message).caused_by(Cause::NoDefault)
    }

    /// Writes what `span` says. It is a mistake if the form or other text says otherwise, or if it does not fit.
    pub fn set(&mut self, bits: Bits, value: u32, span: Range<usize>) -> Result<(), Mistake> {
        let clash = (self.code.get(bits) ^ value) & self.settled.get(bits);
        if value > bits.max() || clash != 0 {
            let is_from_text = self.sources.iter().any(|(other, _)| other.overlaps(bits));
            let message = match clash != 0 && is_from_text {
                true => "this contradicts another part of the instruction",
                false => "this form of the instruction cannot encode this",
            };
            let nearness =
                if clash != 0 && !is_from_text { Nearness::OtherForm } else { Nearness::Shape };
            return Err(Mistake { nearness, ..Mistake::new(span, message) });
        }
        self.code.words.set(bits, value);
        self.settled.set(bits, u32::MAX);
        self.sources.push((bits, span));
        Ok(())
    }

    /// Writes a value over several runs, of which the first is the most significant.
    pub fn set_all(
        &mut self,
        runs: &[Bits],
        mut value: u32,
        span: Range<usize>,
    ) -> Result<(), Mistake> {
        for &run in runs.iter().rev() {
            self.set(run, value & run.max(), span.clone())?;
            value = value.checked_shr(run.width.into()).unwrap_or(0);
        }
        Ok(())
    }

    /// Writes what holds where the text says nothing. The form's own bits stay.
    pub fn set_default(&mut self, bits: Bits, value: u32) {
        let settled = self.settled.get(bits);
        self.code.words.set(bits, self.code.get(bits) & settled | value & !settled);
    }

    /// All operands share one literal.
    pub fn set_literal(&mut self, value: u64, size: u8, span: Range<usize>) -> Result<(), Mistake> {
        let value = if size == 4 { value & 0xffff_ffff } else { value };
        self.code.offer_literal(value, size);
        if self.code.literal() != value || self.code.literal_size < size {
            let message = format!(
                "an instruction has room for one literal, which is already {:#x}; put this in a register",
                self.code.literal()
            );
            return Err(Mistake::new(span, message).about_value());
        }
        let bits = self.code.literal_bits()[0];
        if self.relocation.is_some() && self.sources.iter().any(|(other, _)| *other == bits) {
            let message = "an instruction has room for one literal; put this in a register";
            return Err(Mistake::new(span, message).about_value());
        }
        self.sources.push((bits, span));
        Ok(())
    }

    pub fn warn(&mut self, span: Range<usize>, message: String) {
        self.warnings.push((span, message));
    }

    /// Leaves an operand 0, since `name` is not defined.
    pub fn leave_undefined(&mut self, name: &str, span: Range<usize>) {
        self.unresolved.push(span.clone());
        self.undefined.push((span.clone(), name.trim_matches('"').into()));
        self.warn(span, format!("{name} is not defined here, so its bits were left 0"));
    }

    pub fn leave_to_linker(&mut self, span: Range<usize>) {
        self.unresolved.push(span.clone());
        self.relocation = Some(span);
    }
}
