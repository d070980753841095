//! What happens to a text between a tool and a paste.

use proptest::prelude::*;

#[derive(Clone, Copy, Debug)]
pub enum Damage {
    None,
    /// By a terminal, at this column.
    Wrap(usize),
    /// By a mail program.
    WrapWords(usize),
    WrapAndQuote(usize),
    /// From this number.
    Number(usize),
    NumberAndWrap(usize),
    InJson,
    /// Each line, at this column.
    Chop(usize),
    /// This many characters of the first line are lost.
    CutStart(usize),
    CutEnd(usize),
}

impl Damage {
    pub const LOSSLESS: [Damage; 10] = [
        Damage::None,
        Damage::Wrap(57),
        Damage::Wrap(80),
        Damage::Wrap(100),
        Damage::WrapWords(72),
        Damage::WrapAndQuote(78),
        Damage::Number(1),
        Damage::Number(995),
        Damage::NumberAndWrap(80),
        Damage::InJson,
    ];

    pub fn any() -> impl Strategy<Value = Damage> {
        prop_oneof![
            (40..132_usize).prop_map(Damage::Wrap),
            (40..132_usize).prop_map(Damage::WrapWords),
            (60..100_usize).prop_map(Damage::WrapAndQuote),
            (1..2000_usize).prop_map(Damage::Number),
            (60..132_usize).prop_map(Damage::NumberAndWrap),
            Just(Damage::InJson),
            (40..132_usize).prop_map(Damage::Chop),
            (1..60_usize).prop_map(Damage::CutStart),
            (2..60_usize).prop_map(Damage::CutEnd),
        ]
    }

    pub fn cuts_an_end(self) -> bool {
        matches!(self, Damage::CutStart(_) | Damage::CutEnd(_) | Damage::Chop(_))
    }

    pub fn apply(self, text: &str) -> String {
        let each = |change: &dyn Fn(String) -> String| {
            text.lines().map(|line| change(expand_tabs(line)) + "\n").collect()
        };
        match self {
            Damage::None => text.into(),
            Damage::Wrap(width) => each(&|line| wrap(&line, width, false)),
            Damage::WrapWords(width) => each(&|line| wrap(&line, width, true)),
            Damage::WrapAndQuote(width) => Damage::WrapWords(width)
                .apply(text)
                .lines()
                .map(|line| format!("> {line}\n"))
                .collect(),
            Damage::Number(first) => text
                .lines()
                .zip(first..)
                .map(|(line, number)| format!("{number:6}\t{line}\n"))
                .collect(),
            Damage::NumberAndWrap(width) => {
                Damage::Wrap(width).apply(&Damage::Number(1).apply(text))
            }
            Damage::InJson => format!("{{\"level\": \"error\", \"message\": {text:?}}}\n"),
            Damage::Chop(width) => each(&|line| line.chars().take(width).collect()),
            Damage::CutStart(count) => text[count.min(text.len() / 2)..].into(),
            Damage::CutEnd(count) => text[..text.len() - count.min(text.len() / 2)].into(),
        }
    }
}

fn expand_tabs(line: &str) -> String {
    line.chars().fold(String::new(), |mut out, c| {
        match c {
            '\t' => out.push_str(&" ".repeat(8 - out.len() % 8)),
            c => out.push(c),
        }
        out
    })
}

fn wrap(mut line: &str, width: usize, between_words: bool) -> String {
    let mut out = String::new();
    while line.len() > width {
        let space = line[..width].rfind(' ').filter(|_| between_words);
        let (head, rest) = line.split_at(space.map_or(width, |space| space + 1));
        (out, line) = (out + head + "\n", rest);
    }
    out + line
}
