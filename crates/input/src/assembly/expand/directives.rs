//! The directives that define, call, repeat and include lines.

use super::arguments::Arguments;
use super::macros::{self, Bindings, Macro};
use super::source::{Body, Source};
use super::{Expander, Flow, Stop};
use crate::assembly::line::Line;
use crate::assembly::outline::Statement;
use crate::assembly::symbols::Symbols;
use crate::assembly::syntax::{Fault, Piece};
use crate::lines::clean::CleanLines;
use crate::lines::vocabulary::is_among;
use crate::model::notice::Quoted;
use std::rc::Rc;

/// The directives that start a kind of body, and those that end it.
struct Brackets {
    starts: &'static str,
    ends: &'static str,
    usual_end: &'static str,
}

const MACRO: Brackets = Brackets { starts: ".macro", ends: ".endm .endmacro", usual_end: ".endm" };
const REPEAT: Brackets =
    Brackets { starts: ".rept .rep .irp .irpc", ends: ".endr", usual_end: ".endr" };

/// The rounds of a repeat.
enum Rounds<'a> {
    Count(usize),
    /// A name, and its value in each.
    Values(&'a str, Vec<String>),
    Characters(&'a str, &'a str),
}

impl Expander<'_> {
    /// Gives whether the statement, whose first `word` is in lower case, has been dealt with.
    pub(super) fn directive(
        &mut self,
        word: &str,
        line: &Line<'_>,
        whole: Piece<'_>,
        source: &mut Source<'_>,
    ) -> Flow<bool> {
        let (name, arguments) = whole.split_name();
        let fault = |message: &str| (name.span(), format!("{word} {message}"));
        match word {
            ".set" | ".equ" | ".equiv" => self.assign(word, line, arguments),
            ".macro" => self.define(line, arguments, source),
            ".rept" | ".rep" | ".irp" | ".irpc" => self.repeat(word, line, whole, source),
            ".include" => self.include(line, whole, source),
            ".purgem" if self.macros.remove(arguments.text).is_some() => Ok(()),
            ".purgem" => self.report(line, (arguments.span(), "there is no such macro".into())),
            ".altmacro" | ".noaltmacro" => {
                self.is_alternate = word == ".altmacro";
                Ok(())
            }
            ".exitm" if line.call.is_some() => Err(Stop::Exit),
            ".exitm" => self.report(line, fault("is outside any macro")),
            ".endm" | ".endmacro" => self.report(line, fault("has no .macro before it")),
            ".endr" => self.report(line, fault("has no .rept, .irp or .irpc before it")),
            ".end" => Err(Stop::End),
            _ => return Ok(false),
        }
        .map(|()| true)
    }

    fn assign(&mut self, word: &str, line: &Line<'_>, arguments: Piece<'_>) -> Flow {
        let (name, value) = arguments.split_name();
        if word == ".equiv" && self.reader.symbols().is_defined(name.text.trim_matches('"')) {
            let message = format!("{} is already defined", Quoted(name.text));
            return self.report(line, (name.span(), message));
        }
        self.give(line, Statement::Assignment(name, value.after_comma()))
    }

    /// Takes the lines up to the end of the body that `opening` starts, if it has one.
    fn body(
        &mut self,
        brackets: &Brackets,
        opening: &Line<'_>,
        source: &mut Source<'_>,
    ) -> Flow<Option<Body>> {
        let (mut body, mut code, mut depth) = (Body::in_file(source.file), String::new(), 1);
        while let Some(fetched) = self.fetch(source, &mut code, opening.call)? {
            let line = fetched.line(&code, opening.call);
            if line.code.text.starts_with('.') {
                let name = line.code.split_name().0.text.as_bytes();
                depth += usize::from(is_among(name, brackets.starts));
                depth -= usize::from(is_among(name, brackets.ends));
            }
            if depth == 0 {
                return Ok(Some(body));
            }
            if !line.code.text.is_empty() {
                body.push(&line);
            }
        }
        self.give(opening, Statement::Unclosed(brackets.usual_end)).map(|()| None)
    }

    fn define(&mut self, line: &Line<'_>, heading: Piece<'_>, source: &mut Source<'_>) -> Flow {
        let (name, list) = heading.split_name();
        let parameters = match name.text {
            "" => Err((heading.span(), "expected the name of the macro".into())),
            _ if self.macros.contains_key(name.text) => {
                let message = format!("the macro {} is already defined", Quoted(name.text));
                Err((name.span(), message + "; remove it with .purgem first"))
            }
            _ => macros::parameters(list.after_comma()),
        };
        let parameters = self.or_report(line, parameters)?;
        if let (Some(body), Some(parameters)) = (self.body(&MACRO, line, source)?, parameters) {
            // A definition takes as much memory as some lines do.
            self.spend(line, 1 + parameters.len(), 0)?;
            let defined = Macro { parameters, body, calls: 0.into() };
            self.macros.insert(name.text.into(), Rc::new(defined));
            self.reader.note_macro(name.text);
        }
        Ok(())
    }

    fn alternate_symbols(&self) -> Option<&Symbols<'_>> {
        self.is_alternate.then(|| self.reader.symbols())
    }

    pub(super) fn call(&mut self, called: &Macro, line: &Line<'_>, whole: Piece<'_>) -> Flow {
        let values = called.bind(whole, self.alternate_symbols());
        let Some(values) = self.or_report(line, values)? else { return Ok(()) };
        self.spend(line, 0, values.iter().map(|(_, value)| 1 + value.len()).sum())?;
        let count = called.calls.replace(called.calls.get() + 1);
        let bindings =
            Bindings { values, serial: Some(self.calls), count, is_alternate: self.is_alternate };
        self.calls += 1;
        until_exit(self.expand(Source::of_body(&called.body, &bindings), line, whole))
    }

    fn repeat(
        &mut self,
        word: &str,
        line: &Line<'_>,
        whole: Piece<'_>,
        source: &mut Source<'_>,
    ) -> Flow {
        let rounds = self.rounds(word, whole.split_name().1);
        let rounds = self.or_report(line, rounds)?;
        let body = self.body(&REPEAT, line, source)?.filter(|body| body.line_count() > 0);
        let (Some(body), Some(mut rounds)) = (body, rounds) else { return Ok(()) };
        let total = rounds.count();
        let [lines, bytes] =
            [body.line_count(), body.size()].map(|each| each.saturating_mul(total));
        self.check_room(line, lines, bytes)?;
        let serial = (!matches!(rounds, Rounds::Count(_))).then_some(self.calls);
        let is_alternate = self.is_alternate;
        until_exit((0..total).try_for_each(|count| {
            let values = rounds.take(count).into_iter().collect();
            let bindings = Bindings { values, serial, count, is_alternate };
            self.expand(Source::of_body(&body, &bindings), line, whole)
        }))
    }

    fn rounds<'a>(&self, word: &str, arguments: Piece<'a>) -> Result<Rounds<'a>, Fault> {
        if matches!(word, ".rept" | ".rep") {
            return match self.reader.symbols().number(arguments)? {
                count @ ..0 => {
                    Err((arguments.span(), format!("the count is {count}, which is negative")))
                }
                count => Ok(Rounds::Count(count.try_into().unwrap_or(usize::MAX))),
            };
        }
        let (name, list) = arguments.split_name();
        if name.text.is_empty() || !list.text.starts_with(',') {
            return Err((arguments.span(), "expected a name, a comma and its values".into()));
        }
        let list = list.after_comma();
        if word == ".irpc" {
            let is_word = !list.text.contains([' ', ',']);
            let characters = list.string().or(is_word.then_some(list.text));
            let fault = || (list.span(), "expected one word, or a string in quotes".into());
            return Ok(Rounds::Characters(name.text, characters.ok_or_else(fault)?));
        }
        let (mut list, mut values) = (Arguments::new(list, self.alternate_symbols()), Vec::new());
        // Values that are left out at the end do not count.
        let mut given = 0;
        while !list.rest.text.is_empty() && values.len() <= super::MOST_LINES {
            let value = list.next_value()?;
            given = if value.is_some() { values.len() + 1 } else { given };
            values.push(value.unwrap_or_default());
        }
        values.truncate(if list.rest.text.is_empty() { given } else { values.len() });
        Ok(Rounds::Values(name.text, values))
    }

    fn include(&mut self, line: &Line<'_>, whole: Piece<'_>, source: &Source<'_>) -> Flow {
        let (_, name) = whole.split_name();
        let file = match name.string() {
            Some(plain) => {
                let spelled =
                    line.spelled(name).strip_prefix('"').and_then(|s| s.strip_suffix('"'));
                self.text.files.open(spelled.unwrap_or(plain), source.file.map(Rc::as_ref))
            }
            None => Err("expected the name of a file in quotes".into()),
        };
        match self.or_report(line, file.map_err(|message| (name.span(), message)))? {
            Some(file) => {
                self.expand(Source::of_text(CleanLines::of(&file.text), Some(&file)), line, whole)
            }
            None => Ok(()),
        }
    }
}

impl<'a> Rounds<'a> {
    fn count(&self) -> usize {
        match self {
            Rounds::Count(count) => *count,
            Rounds::Values(_, values) => values.len(),
            Rounds::Characters(_, characters) => characters.len(),
        }
    }

    /// The name and its value in one round.
    fn take(&mut self, round: usize) -> Option<(&'a str, String)> {
        match self {
            Rounds::Count(_) => None,
            Rounds::Values(name, values) => Some((name, std::mem::take(&mut values[round]))),
            Rounds::Characters(name, characters) => Some((name, characters[round..=round].into())),
        }
    }
}

/// `.exitm` ends the innermost macro or repeat, and no more.
fn until_exit(flow: Flow) -> Flow {
    if matches!(flow, Err(Stop::Exit)) { Ok(()) } else { flow }
}
