//! The text of the instruction on a line, wherever on the line it stands.

use super::line::Line;
use super::token::{Kind, Token};
use super::vocabulary;
use std::ops::Range;

/// An instruction as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Statement {
    pub mnemonic: Range<usize>,
    /// With its operands.
    pub span: Range<usize>,
}

impl Line<'_> {
    pub fn statement(&self) -> Option<Statement> {
        let bytes = &self.text.bytes[..];
        // A function or a register may have a name that starts as a mnemonic does.
        let stands_alone = |token: &Token<'_>| {
            let before = bytes[..token.start].last();
            before.is_none_or(|byte| b" \t\"'`,|:>([;#/+-".contains(byte))
                && bytes.get(token.end()).is_none_or(|byte| b" \t\"'`,|)];/{".contains(byte))
                && !bytes[token.end()..].trim_ascii_start().starts_with(b"=")
        };
        let mut tokens = self.tokens(self.mnemonic.clone()?.start..bytes.len());
        let mnemonic =
            tokens.find(|token| vocabulary::is_mnemonic(token.text) && stands_alone(token))?;
        Some(self.statement_from(mnemonic.span()))
    }

    /// The directive that gives data in place of an instruction.
    pub fn data_statement(&self) -> Option<Statement> {
        let is_data = |token: &Token<'_>| {
            token.kind == Kind::Word && vocabulary::directive_size(token.text).is_some()
        };
        let directive = self.tokens(self.trimmed_span()).find(is_data)?;
        Some(self.statement_from(directive.span()))
    }

    fn statement_from(&self, mnemonic: Range<usize>) -> Statement {
        let end = end_of_operands(&self.text.bytes, mnemonic.clone());
        Statement { span: mnemonic.start..end, mnemonic }
    }
}

impl Statement {
    /// Its characters, with a space for each that only a table needs.
    pub fn characters<'a>(&self, line: &'a Line<'_>) -> impl Iterator<Item = char> + use<'a> {
        let (text, joint) = (&line.text.bytes[self.span.clone()], self.mnemonic.len());
        text.iter().enumerate().map(move |(at, &byte)| match byte {
            b'"' | b'\\' => ' ',
            b',' if at == joint => ' ',
            _ if byte.is_ascii() => char::from(byte),
            _ => '?',
        })
    }
}

/// Where a comment, a remark or the next cell of a table starts.
fn end_of_operands(line: &[u8], mnemonic: Range<usize>) -> usize {
    /// Some tools pad mnemonics to line up the operands, but by no more than this.
    const WIDEST_PADDING: usize = 16;
    // A table may have one cell for the mnemonic and one for the operands.
    let has_own_cell = line[mnemonic.end..].starts_with(b",\"");
    let is_bare_cell = line[..mnemonic.start].ends_with(b",") && !has_own_cell;
    let (mut at, mut end, mut depth) =
        (mnemonic.end + 2 * usize::from(has_own_cell), mnemonic.end, 0);
    while let Some(&byte) = line.get(at) {
        if byte.is_ascii_whitespace() {
            at += 1;
            continue;
        }
        let (gap, last, rest) = (&line[end..at], line[end - 1], &line[at..]);
        let tabs = gap.iter().filter(|&&byte| byte == b'\t').count();
        let is_spaced = tabs > 0 || gap.len() > 1;
        let is_far = || match end == mnemonic.end {
            true if tabs > 1 || gap.len() > WIDEST_PADDING => true,
            // It would take the next column for the operand that it may have.
            true => is_spaced && vocabulary::needs_no_operand(&line[mnemonic.clone()]),
            false => is_spaced && last != b',',
        };
        let is_end = match rest {
            [b';' | b'#' | b'"' | b'\'' | b'`', ..]
            | [b'/', b'/' | b'*', ..]
            | [b'*', b'/', ..] => true,
            [b'-' | b'=', b'>', ..] | [b'<', b'<', b'<', ..] => true,
            [b'<', next, ..] => *next != b'<' && last != b'<',
            [b'\\', next, ..] => *next != b'|',
            [b'|', after @ ..]
                if !gap.is_empty() && after.first().is_none_or(u8::is_ascii_whitespace) =>
            {
                // Outside a table with bars, what follows may be a call that was cut.
                let after = after.trim_ascii_start();
                let may_be_cut = !line[..mnemonic.start].contains(&b'|')
                    && after.first().is_none_or(u8::is_ascii_lowercase);
                !(last == b')' && (starts_with_call(after) || may_be_cut))
            }
            [b',', after @ ..] => is_bare_cell && depth == 0 && !after.starts_with(b" "),
            [b'(', ..] if !gap.is_empty() => {
                let is_name =
                    rest.iter().take_while(|&&byte| byte != b')').any(|&byte| byte == b':');
                is_far() || is_name || end != mnemonic.end && last.is_ascii_alphanumeric()
            }
            [b']' | b')' | b'}', ..] => depth == 0,
            _ => (byte.is_ascii_digit() || byte.is_ascii_uppercase() || byte == b'[') && is_far(),
        };
        if is_end {
            break;
        }
        depth += i32::from(b"[({".contains(&byte)) - i32::from(b"])}".contains(&byte));
        // Nothing within a word ends the operands.
        let word = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        at += word.max(1);
        end = at;
    }
    end
}

/// `instskip(NEXT)`, which `|` joins to the operand before it.
fn starts_with_call(text: &[u8]) -> bool {
    let name =
        text.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    name > 0 && text[name..].starts_with(b"(")
}

#[cfg(test)]
mod tests {
    use crate::lines::{clean::CleanLines, scanner::Scanner};

    fn text_on(line: &str) -> Option<String> {
        let mut scanner = Scanner::new(CleanLines::of(line));
        let line = scanner.next_line()?;
        Some(line.statement()?.characters(line).collect())
    }

    #[test]
    fn the_text_ends_where_its_operands_do() {
        for text in [
            "s_endpgm",
            "v_fma_f32 v0, -|v1|, |v2|, 1.0 clamp",
            "s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_2)",
            "v_mov_b32_dpp v0, v1 quad_perm:[0,1,2,3]",
            "image_sample  v[0:3], [v3, v9], s[8:15], s[16:19] dmask:0xf",
            "s_mov_b32     s0,  1 << 4",
        ] {
            for line in [
                format!("{text} ; 060a0501"),
                format!("=> 0x10 <v_kernel+4>:\t{text}  # 0x20 <f+8>"),
                format!("| 12 | {text} | 4 |"),
                format!("1,6400,\"{text}\",0"),
                format!("[\"{text}\", 1]"),
                format!("{text}   <-- why?"),
                format!("{text} (pc: 0x10)"),
                format!("{text}\t\t4\tVALU"),
            ] {
                assert_eq!(text_on(&line).as_deref(), Some(text), "{line}");
            }
        }
        assert_eq!(text_on("0x10,s_nop 0,BF800000,,").unwrap(), "s_nop 0");
        assert_eq!(text_on("0x10,s_mov_b32,\"s0, s1\",4").unwrap(), "s_mov_b32  s0, s1");
    }

    #[test]
    fn a_name_is_no_instruction() {
        for line in
            ["define void @v_mul_f32(float %a) {", "flat_scratch: 0x10", "s_size = 4", "v_a:"]
        {
            assert_eq!(text_on(line), None, "{line}");
        }
    }
}
