//! Splits the arguments of a macro as llvm-mc does: at commas, and at spaces beside no operator.

use crate::assembly::symbols::Symbols;
use crate::assembly::syntax::{Fault, Piece, plain_name, quoted_length};

pub(super) struct Arguments<'a> {
    pub rest: Piece<'a>,
    /// With `.altmacro`, what a `%expression` may use.
    symbols: Option<&'a Symbols<'a>>,
}

impl<'a> Arguments<'a> {
    pub fn new(rest: Piece<'a>, symbols: Option<&'a Symbols<'a>>) -> Arguments<'a> {
        Arguments { rest, symbols }
    }

    /// Takes `name=`, if that is next.
    pub fn next_keyword(&mut self) -> Option<Piece<'a>> {
        let (name, after) = self.rest.split_name();
        let is_name = name.text.starts_with(|c: char| !c.is_ascii_digit() && c != '"');
        (is_name && after.text.starts_with('=') && !after.text.starts_with("==")).then_some(())?;
        self.rest = after.after(1);
        Some(name)
    }

    pub fn all_the_rest(&mut self) -> Option<String> {
        let text = self.rest.text;
        self.rest = self.rest.after(text.len());
        (!text.is_empty()).then(|| text.into())
    }

    /// Takes one argument and the comma after it. It is `None` if it is left out, unlike `""`.
    pub fn next_value(&mut self) -> Result<Option<String>, Fault> {
        let start = self.rest;
        let (value, length) = match self.symbols {
            Some(symbols) if start.text.starts_with('%') => {
                let expression = start.after(1);
                let (_, length) = scan(expression, true)?;
                let value = symbols.number(expression.part(0..length))?;
                (value.to_string(), expression.start - start.start + length)
            }
            Some(_) if start.text.starts_with('<') => {
                in_angle_brackets(start.text).ok_or_else(|| never_closed(start))?
            }
            _ => scan(start, false)?,
        };
        self.rest = start.after(length).after_comma();
        Ok((length > 0).then_some(value))
    }
}

/// The first argument, without quotes or the spaces round its operators, and its length as written.
fn scan(arguments: Piece<'_>, has_remainders: bool) -> Result<(String, usize), Fault> {
    let is_operator = |text: &str| {
        text.starts_with(['+', '-', '~', '/', '*', '=', '|', '^', '&', '!', '<', '>'])
            || has_remainders && text.starts_with('%')
            || plain_name(text) == "."
    };
    let (mut value, mut rest, mut depth) = (String::new(), arguments.text, 0_usize);
    while !rest.is_empty() {
        if depth == 0 && is_operator(rest.trim_start()) {
            let (operator, after) = rest.trim_start().split_at(1);
            value.push_str(operator);
            rest = after.trim_start();
            continue;
        }
        if depth == 0 && rest.starts_with([' ', ',']) {
            break;
        }
        let length = quoted_length(rest).unwrap_or_else(|| plain_name(rest).len().max(1));
        if length == 1 && rest.starts_with('"') {
            return Err(never_closed(arguments));
        }
        let (token, after) = rest.split_at(length);
        depth = (depth + usize::from(token == "(")).saturating_sub(usize::from(token == ")"));
        let string = token.strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
        value.push_str(string.unwrap_or(token));
        rest = after;
    }
    if depth > 0 {
        return Err(never_closed(arguments));
    }
    Ok((value, arguments.text.len() - rest.len()))
}

fn never_closed(arguments: Piece<'_>) -> Fault {
    (arguments.span(), "a bracket or a quote in this argument is never closed".into())
}

/// What `<…>` holds, in which `!` makes the next character plain, and the length as written.
fn in_angle_brackets(text: &str) -> Option<(String, usize)> {
    let (mut value, mut rest) = (String::new(), text.strip_prefix('<')?.chars());
    loop {
        match rest.next()? {
            '>' => return Some((value, text.len() - rest.as_str().len())),
            '!' => value.push(rest.next()?),
            other => value.push(other),
        }
    }
}
