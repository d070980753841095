//! A macro's parameters, the arguments of a call, and how those go into the body.

use super::arguments::Arguments;
use super::source::Body;
use crate::assembly::symbols::Symbols;
use crate::assembly::syntax::{Fault, Piece};
use crate::model::notice::Quoted;
use gfxlens_decoder::assemble::nearest_name;
use std::cell::Cell;
use std::fmt::Write;

/// Each name in a body is compared with all of them.
const MOST_PARAMETERS: usize = 256;

pub(super) struct Macro {
    pub parameters: Vec<Parameter>,
    pub body: Body,
    /// How often it has been called.
    pub calls: Cell<usize>,
}

pub(super) struct Parameter {
    name: String,
    default: String,
    is_required: bool,
    /// Whether it takes all the rest of a call, commas and all.
    is_vararg: bool,
}

/// What goes in place of the names in a body.
#[derive(Default)]
pub(super) struct Bindings<'a> {
    pub values: Vec<(&'a str, String)>,
    /// For `\@`: how many macros were called before.
    pub serial: Option<usize>,
    /// For `\+`: how often this body was expanded before.
    pub count: usize,
    /// Whether a name needs no backslash.
    pub is_alternate: bool,
}

/// Reads a list such as `a:req, b=1, rest:vararg`.
pub(super) fn parameters(mut list: Piece<'_>) -> Result<Vec<Parameter>, Fault> {
    let mut parameters: Vec<Parameter> = Vec::new();
    while !list.text.is_empty() {
        let (name, mut rest) = list.split_name();
        let fault = |message: &str| Err((name.span(), message.into()));
        if name.text.is_empty() {
            return Err((list.span(), "expected the name of a parameter".into()));
        } else if parameters.iter().any(|earlier| earlier.name == name.text) {
            return fault("the macro has a parameter of this name already");
        } else if parameters.last().is_some_and(|last| last.is_vararg) {
            return fault("no parameter can follow one that is :vararg");
        } else if parameters.len() == MOST_PARAMETERS {
            return fault(&format!("a macro has at most {MOST_PARAMETERS} parameters"));
        }
        let mut qualifier = "";
        if rest.text.starts_with(':') {
            let (word, after) = rest.after(1).split_name();
            if !matches!(word.text, "req" | "vararg") {
                return Err((word.span(), "expected req or vararg".into()));
            }
            (qualifier, rest) = (word.text, after);
        }
        let mut default = None;
        if rest.text.starts_with('=') {
            let mut arguments = Arguments::new(rest.after(1), None);
            default = arguments.next_value()?;
            list = arguments.rest;
        } else {
            list = rest.after_comma();
        }
        parameters.push(Parameter {
            name: name.text.into(),
            default: default.unwrap_or_default(),
            is_required: qualifier == "req",
            is_vararg: qualifier == "vararg",
        });
    }
    Ok(parameters)
}

impl Macro {
    /// The value of each parameter in a `call`. With `.altmacro`, an argument may use the `symbols`.
    pub fn bind(
        &self,
        call: Piece<'_>,
        symbols: Option<&Symbols<'_>>,
    ) -> Result<Vec<(&str, String)>, Fault> {
        let (name, list) = call.split_name();
        let (mut arguments, mut values) =
            (Arguments::new(list, symbols), vec![None; self.parameters.len()]);
        let (mut position, mut has_keywords) = (0, false);
        while !arguments.rest.text.is_empty() {
            let index = match arguments.next_keyword() {
                Some(keyword) => {
                    has_keywords = true;
                    self.index_of(keyword)?
                }
                None if has_keywords => {
                    let message = "after an argument with a name, each needs its name";
                    return Err((arguments.rest.span(), message.into()));
                }
                None if position == values.len() => {
                    let message =
                        format!("too many arguments: {} takes {position}", Quoted(name.text));
                    return Err((arguments.rest.span(), message));
                }
                None => position,
            };
            position += 1;
            let is_vararg = self.parameters[index].is_vararg;
            let value =
                if is_vararg { arguments.all_the_rest() } else { arguments.next_value()? };
            values[index] = value.or(values[index].take());
        }
        let bound = self.parameters.iter().zip(values).map(|(parameter, value)| match value {
            None if parameter.is_required => {
                Err((call.span(), format!("the argument {} is missing", Quoted(&parameter.name))))
            }
            _ => Ok((&parameter.name[..], value.unwrap_or_else(|| parameter.default.clone()))),
        });
        bound.collect()
    }

    fn index_of(&self, keyword: Piece<'_>) -> Result<usize, Fault> {
        let names = || self.parameters.iter().map(|parameter| &parameter.name[..]);
        names().position(|name| name == keyword.text).ok_or_else(|| {
            let mut message = format!("the macro has no parameter {}", Quoted(keyword.text));
            if let Some(nearest) = nearest_name(keyword.text, &mut names()) {
                _ = write!(message, "; the nearest is {nearest}");
            }
            (keyword.span(), message)
        })
    }
}

impl Bindings<'_> {
    /// Appends `line` with the values in place, but stops once `out` is longer than `room`.
    pub fn substitute(&self, mut line: &str, out: &mut String, room: usize) {
        let is_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$');
        let starts_something = |c: char| c == '\\' || self.is_alternate && is_name(c);
        while let Some(start) = line.find(starts_something).filter(|_| out.len() <= room) {
            out.push_str(&line[..start]);
            line = &line[start..];
            let escaped = line.strip_prefix('\\');
            let word = escaped.unwrap_or(line);
            let (name, after) = word.split_at(word.find(|c| !is_name(c)).unwrap_or(word.len()));
            let number = match escaped.and_then(|rest| rest.bytes().next()) {
                Some(b'@') => self.serial,
                Some(b'+') => Some(self.count),
                _ => None,
            };
            line = if let Some(number) = number {
                _ = write!(out, "{number}");
                &word[1..]
            } else if let Some(rest) = line.strip_prefix("\\()") {
                rest
            } else if let Some((_, value)) = self.values.iter().find(|each| each.0 == name) {
                out.push_str(value);
                after.strip_prefix('&').filter(|_| self.is_alternate).unwrap_or(after)
            } else {
                out.push_str(&line[..line.len() - after.len()]);
                after
            };
        }
        out.push_str(line);
    }
}
