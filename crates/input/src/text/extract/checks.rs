//! The instructions that a test's check lines expect of a compiler.

use crate::lines::annotation::check_prefix;
use crate::lines::clean::CleanLines;
use crate::lines::edited_text::{EditedText, Edits};
use crate::lines::line::Line;
use crate::lines::mentions::Mentions;
use crate::lines::notices::{Notices, notice};
use crate::lines::scanner::Scanner;
use crate::lines::statement::Statement;
use crate::{Options, Severity};
use gfxlens_decoder::Cpu;

const MOST_PREFIXES: usize = 64;

/// Makes code of the instructions and labels in the check lines of one run, and comments of all else.
pub(super) fn as_code<'a>(
    edited: &'a EditedText<'_>,
    options: &Options,
    notices: &mut Notices,
) -> Edits<'a> {
    let wanted = wanted_prefixes(edited, options, notices);
    let mut edits = Edits::of(edited.text());
    let mut scanner = Scanner::new(CleanLines::of(edited.text()));
    while let Some(line) = scanner.next_line() {
        let (text, span) = (&line.text, line.trimmed_span());
        let prefix = check_prefix(line).map(|name| name.strip_suffix(b"-LABEL").unwrap_or(name));
        let Some(code) = code_of(line)
            .filter(|_| prefix.is_some_and(|name| wanted.iter().any(|own| own == name)))
        else {
            if !line.is_comment && !span.is_empty() {
                edits.insert(text.offset(span.start), "# ");
            }
            if has_lost_its_prefix(line) {
                let message =
                    format_args!("this check line has lost its start, so it was not read");
                let own = edited.lines().next().unwrap_or_else(|| text.clone());
                notices.general.push(notice(Severity::Warning, &own, span, 0, message));
            }
            continue;
        };
        edits.replace(text.offset(0)..text.offset(code), "");
        if line.trimmed().ends_with(b"{{$}}") {
            edits.replace(text.offset(span.end - "{{$}}".len())..text.offset(span.end), "");
        }
    }
    edits
}

/// Whether the text starts with the end of a check prefix, and then an instruction.
fn has_lost_its_prefix(line: &Line<'_>) -> bool {
    let is_after_colon = |statement: Statement| {
        line.text.bytes[..statement.span.start].trim_ascii_end().ends_with(b":")
    };
    line.text.number == 1
        && check_prefix(line).is_none()
        && line.statement().is_some_and(is_after_colon)
}

/// Where the instruction or the label starts that a check line expects.
fn code_of(line: &Line<'_>) -> Option<usize> {
    let bytes = &line.text.bytes[..];
    let rest = bytes[line.body + line.trimmed().iter().position(|&byte| byte == b':')? + 1..]
        .trim_ascii_start();
    let rest = rest.strip_prefix(b"{{^}}").unwrap_or(rest);
    let start = bytes.len() - rest.len();
    let name = rest
        .iter()
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"_.$".contains(byte))
        .count();
    let is_label =
        name > 0 && matches!(rest[name..].trim_ascii_end(), b":" | [b':', b' ', b';', ..]);
    (is_label || line.statement().is_some_and(|statement| statement.span.start == start))
        .then_some(start)
}

/// Those of the RUN line for the target, or else the one that is named after it, or else the first.
fn wanted_prefixes(
    edited: &EditedText<'_>,
    options: &Options,
    notices: &mut Notices,
) -> Vec<Vec<u8>> {
    let mut used: Vec<(Vec<u8>, crate::Notice)> = Vec::new();
    let mut scanner = Scanner::new(edited.lines());
    while let Some(line) = scanner.next_line().filter(|_| used.len() < MOST_PREFIXES) {
        let prefix = check_prefix(line)
            .filter(|name| !name.ends_with(b"-NOT") && line.statement().is_some());
        if let Some(prefix) = prefix.filter(|prefix| used.iter().all(|known| known.0 != *prefix)) {
            let place =
                notice(Severity::Warning, &line.text, line.trimmed_span(), 0, format_args!(""));
            used.push((prefix.into(), place));
        }
    }
    let mention = Mentions::of(edited.lines()).choose(options.mcpu.as_deref());
    let of_run: Vec<Vec<u8>> = mention.check_prefixes.into_iter().map(String::into_bytes).collect();
    if used.iter().any(|(prefix, _)| of_run.contains(prefix)) {
        return of_run;
    }
    let cpu = options.mcpu.as_deref().and_then(|mcpu| Cpu::from_target_id(mcpu).ok());
    let is_named_after = |prefix: &[u8]| {
        let name = prefix.split(|byte| !byte.is_ascii_alphanumeric()).next().unwrap_or_default();
        cpu.is_some_and(|cpu| cpu.name().as_bytes().starts_with(&name.to_ascii_lowercase()))
    };
    let taken = used.iter().position(|(prefix, _)| is_named_after(prefix)).unwrap_or(0);
    let Some((prefix, _)) = (!used.is_empty()).then(|| used.remove(taken)) else {
        return Vec::new();
    };
    if let Some((_, place)) = used.into_iter().next() {
        let name = prefix.escape_ascii();
        let message = format!(
            "no RUN line says which check lines are for this target; only those of {name} were read"
        );
        notices.general.push(crate::Notice { message, ..place });
    }
    vec![prefix]
}
