//! `.if` and its kin.

use super::source::Fetched;
use super::{Expander, Flow, refusal};
use crate::assembly::line::Line;
use crate::assembly::symbols::Symbols;
use crate::assembly::syntax::{Fault, Piece};

const MOST_OPEN: usize = 10_000;

/// The conditionals that are open in one text or one expansion.
#[derive(Default)]
pub(super) struct Conditions<'s>(Vec<Conditional<'s>>);

struct Conditional<'s> {
    opening: Fetched<'s>,
    state: State,
    has_else: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// No branch has been taken yet.
    Seeking,
    Taking,
    /// One has been taken, or none may be.
    Done,
}

/// What a directive asks of its arguments.
#[derive(Clone, Copy)]
enum Test {
    Number(fn(i64) -> bool),
    /// Each of these has the answer that it wants.
    Defined(bool),
    Blank(bool),
    SameText(bool),
    SameString(bool),
}

impl<'s> Conditions<'s> {
    /// Whether the lines here are assembled.
    pub fn hold(&self) -> bool {
        self.0.last().is_none_or(|innermost| innermost.state == State::Taking)
    }

    /// The line that starts the innermost one.
    pub fn into_open(mut self) -> Option<Fetched<'s>> {
        Some(self.0.pop()?.opening)
    }
}

impl Test {
    fn of(directive: &str) -> Option<Test> {
        Some(match directive.strip_prefix(".if")? {
            "" | "ne" => Test::Number(|value| value != 0),
            "eq" => Test::Number(|value| value == 0),
            "gt" => Test::Number(|value| value > 0),
            "ge" => Test::Number(|value| value >= 0),
            "lt" => Test::Number(|value| value < 0),
            "le" => Test::Number(|value| value <= 0),
            kind @ ("def" | "ndef" | "notdef") => Test::Defined(kind == "def"),
            kind @ ("b" | "nb") => Test::Blank(kind == "b"),
            kind @ ("c" | "nc") => Test::SameText(kind == "c"),
            kind @ ("eqs" | "nes") => Test::SameString(kind == "eqs"),
            _ => return None,
        })
    }

    fn holds(self, arguments: Piece<'_>, symbols: &Symbols<'_>) -> Result<bool, Fault> {
        let expected = |what: &str| (arguments.span(), format!("expected {what}"));
        match self {
            Test::Number(test) => symbols.number(arguments).map(test),
            Test::Defined(wanted) => match arguments.split_name() {
                (name, rest) if !name.text.is_empty() && rest.text.is_empty() => {
                    Ok(symbols.is_defined(name.text.trim_matches('"')) == wanted)
                }
                _ => Err(expected("the name of one symbol")),
            },
            Test::Blank(wanted) => Ok(arguments.text.is_empty() == wanted),
            Test::SameText(wanted) => {
                let (first, second) =
                    arguments.split_at_comma().ok_or_else(|| expected("two texts and a comma"))?;
                Ok((first.text == second.text) == wanted)
            }
            Test::SameString(wanted) => {
                let strings =
                    arguments.split_at_comma().and_then(|(a, b)| a.string().zip(b.string()));
                let (first, second) = strings.ok_or_else(|| expected("two strings in quotes"))?;
                Ok((first == second) == wanted)
            }
        }
    }
}

impl Expander<'_> {
    /// Gives whether the statement is a part of a conditional, which is then dealt with.
    pub(super) fn condition<'s>(
        &mut self,
        line: &Line<'_>,
        statement: Piece<'_>,
        fetched: &Fetched<'s>,
        conditions: &mut Conditions<'s>,
    ) -> Flow<bool> {
        if !matches!(statement.text.as_bytes(), [b'.', b'i' | b'I' | b'e' | b'E', ..]) {
            return Ok(false);
        }
        let (name, arguments) = statement.split_name();
        let word = name.lowercase();
        let test = Test::of(&word);
        if test.is_none() && !matches!(&*word, ".else" | ".elseif" | ".endif") {
            return Ok(false);
        }
        if let Some(test) = test {
            if conditions.0.len() == MOST_OPEN {
                return Err(refusal(
                    line,
                    format_args!("{MOST_OPEN} conditions within each other"),
                ));
            }
            let state =
                if conditions.hold() { self.test(line, test, arguments)? } else { State::Done };
            conditions.0.push(Conditional { opening: fetched.clone(), state, has_else: false });
            return Ok(true);
        }
        match (&*word, conditions.0.last_mut()) {
            (_, None) => {
                self.report(line, (name.span(), format!("{word} has no .if before it")))?
            }
            (".endif", _) => drop(conditions.0.pop()),
            (_, Some(open)) if open.has_else => {
                open.state = State::Done;
                self.report(line, (name.span(), format!("{word} cannot follow .else")))?;
            }
            (_, Some(open)) => {
                open.has_else = word == ".else";
                open.state = match open.state {
                    State::Seeking if open.has_else => State::Taking,
                    State::Seeking => self.test(line, Test::Number(|n| n != 0), arguments)?,
                    State::Taking | State::Done => State::Done,
                };
            }
        }
        // Otherwise `.else if …` would pass for a plain `.else`.
        if word != ".elseif" && !arguments.text.is_empty() {
            let message = format!("nothing follows {word}; a second condition is written .elseif");
            self.report(line, (arguments.span(), message))?;
        }
        Ok(true)
    }

    /// After a mistake, no branch is taken.
    fn test(&mut self, line: &Line<'_>, test: Test, arguments: Piece<'_>) -> Flow<State> {
        let outcome = test.holds(arguments, self.reader.symbols());
        Ok(match self.or_report(line, outcome)? {
            Some(true) => State::Taking,
            Some(false) => State::Seeking,
            None => State::Done,
        })
    }
}
