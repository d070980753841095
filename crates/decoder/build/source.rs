//! Reads the table files as blocks of lines, and lines as words.

use std::fmt::Display;
use std::path::Path;
use std::{fs, io};

/// A line without its comment.
#[derive(Clone, Debug)]
pub struct Line {
    place: String,
    pub words: Vec<String>,
}

impl Line {
    /// The same place with other words, for what a line expands to.
    pub fn with_text(&self, text: &str) -> Line {
        Line { place: self.place.clone(), words: split_words(text) }
    }

    /// The words from this one on as a sentence, without any closing `@ranges`.
    pub fn prose_after(&self, skipped: usize) -> String {
        let words =
            self.words[skipped..].iter().map(String::as_str).filter(|word| !word.starts_with('@'));
        words.collect::<Vec<_>>().join(" ").replace(" ;", ";")
    }

    /// Stops the build with a message that points here.
    pub fn fail(&self, message: impl Display) -> ! {
        panic!("{}: {message}\n    {}", self.place, self.words.join(" "))
    }

    pub fn number(&self, word: &str) -> u32 {
        let parsed = match word.split_at_checked(2) {
            Some(("0x", digits)) => u32::from_str_radix(digits, 16),
            Some(("0b", digits)) => u32::from_str_radix(digits, 2),
            _ => word.parse(),
        };
        parsed.unwrap_or_else(|_| self.fail(format!("{word:?} is not a number")))
    }
}

/// An unindented line and the indented lines under it.
pub struct Block {
    pub head: Line,
    pub body: Vec<Line>,
}

/// The blocks of the files in `folder` that have this extension, in the order of their names.
pub fn read_folder(folder: &str, extension: &str) -> io::Result<Vec<Block>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();

    let mut blocks = Vec::new();
    for path in paths {
        blocks.extend(read_file(path)?);
    }
    Ok(blocks)
}

pub fn read_file(path: impl AsRef<Path>) -> io::Result<Vec<Block>> {
    Ok(parse_blocks(path.as_ref(), &fs::read_to_string(&path)?))
}

pub fn parse_blocks(path: &Path, file: &str) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for (index, text) in file.lines().enumerate() {
        let code = text.split('#').next().unwrap_or_default();
        let line =
            Line { place: format!("{}:{}", path.display(), index + 1), words: split_words(code) };
        match blocks.last_mut() {
            _ if line.words.is_empty() => {}
            Some(block) if text.starts_with(' ') => block.body.push(line),
            _ => blocks.push(Block { head: line, body: Vec::new() }),
        }
    }
    blocks
}

/// Splits at spaces outside parentheses. A semicolon is a word of its own.
fn split_words(text: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut depth = 0;
    for letter in text.chars() {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        match letter {
            ' ' if depth == 0 => words.push(String::new()),
            ';' => words.extend([";".into(), String::new()]),
            _ => words.last_mut().expect("never empty").push(letter),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Takes `name(a, b)` apart. A bare name has no arguments.
pub fn split_call(word: &str) -> (&str, Vec<&str>) {
    match word.strip_suffix(')').and_then(|call| call.split_once('(')) {
        // A sentence in quotes keeps its commas.
        Some((name, sentence)) if sentence.starts_with('"') => (name, vec![sentence]),
        Some((name, arguments)) => {
            (name, arguments.split(',').map(str::trim).filter(|a| !a.is_empty()).collect())
        }
        None => (word, Vec::new()),
    }
}

/// The pattern with each `{a,b}` spelled out.
pub fn alternatives(line: &Line, pattern: &str) -> Vec<String> {
    let Some((before, rest)) = pattern.split_once('{') else { return vec![pattern.into()] };
    let (choices, after) = rest.split_once('}').unwrap_or_else(|| line.fail("a `{` is not closed"));
    let spelled = choices.split(',').map(|choice| format!("{before}{choice}{after}"));
    spelled.flat_map(|pattern| alternatives(line, &pattern)).collect()
}
