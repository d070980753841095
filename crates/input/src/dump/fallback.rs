//! What is left to try, or to say, when a text has no column of numbers.

use super::code_scorer::CodeScorer;
use super::output::Output;
use crate::lines::annotation;
use crate::lines::clean::CleanLines;
use crate::lines::line::Line;
use crate::lines::notices::notice;
use crate::lines::scanner::Scanner;
use crate::model::notice::Quoted;
use crate::{ByteOrder, Input, MarkRole, Options, Severity};
use base64::{Engine, engine::general_purpose::STANDARD};

/// Whether a line with numbers in it is base64, where `+` and `/` set off letters that may be hex.
pub(crate) fn is_base64(line: &Line<'_>) -> bool {
    let text = line.trimmed();
    text.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte))
        && text.iter().filter(|byte| !byte.is_ascii_hexdigit()).count() > 2
}

/// Reads the lines that are base64, if they decode as code. Almost any word is base64.
pub(crate) fn base64(lines: CleanLines<'_>, scorer: CodeScorer, out: &mut Output) -> bool {
    const TRIAL_BYTES: usize = 1024;
    /// Any shorter, and it is more likely a word.
    const SHORTEST_CUT_LINE: usize = 12;
    let (mut scanner, mut trial) = (Scanner::new(lines), Output::default());
    trial.marks.clone_from(&out.marks);
    while let Some(line) = scanner.next_line() {
        let bytes = trial.code.pending();
        let start = bytes.len();
        if STANDARD.decode_vec(line.trimmed(), bytes).is_err() || bytes.len() < start + 4 {
            bytes.truncate(start);
            if line.trimmed().len() >= SHORTEST_CUT_LINE && is_base64(line) {
                let message = "this is not whole base64, as if it were cut; it was skipped";
                trial.warn_once(line, line.trimmed_span(), message);
            }
            continue;
        }
        trial.code.commit(ByteOrder::Memory, line.text.number);
        trial.mark(line, line.trimmed_span(), MarkRole::Code);
    }
    let bytes = &trial.code.bytes;
    let fit = scorer.best_fit(&bytes[..bytes.len().min(TRIAL_BYTES)]);
    let is_code =
        !bytes.is_empty() && bytes.len().is_multiple_of(4) && fit.score > 0 && fit.all_decode;
    if is_code {
        *out = trial;
    }
    is_code
}

/// Reports the first line that says anything. Text that is only comments and brackets is no fault.
pub(crate) fn report_no_code(lines: CleanLines<'_>, out: &mut Output) {
    let mut scanner = Scanner::new(lines);
    while let Some(line) = scanner.next_line() {
        let has_words = line.trimmed().iter().any(u8::is_ascii_alphanumeric);
        let is_comment = line.is_comment || line.trimmed().starts_with(b"/*");
        if !is_comment && (has_words || !annotation::is_markup(line)) {
            let quoted = Quoted(line.text.original(line.trimmed_span()));
            let message = format_args!("{quoted} is not hex, and no machine code was found");
            return out.report(Severity::Error, line, line.trimmed_span(), message);
        }
    }
}

/// Warns where bytes have gone missing and nothing else shows it. A few alone may be meant so.
pub(crate) fn check_whole_dwords(input: &mut Input, text: &str, options: &Options) {
    let [region] = &input.regions[..] else { return };
    let size = region.bytes.len() + options.skip.unwrap_or(0);
    if size < 8
        || size.is_multiple_of(4)
        || region.bytes.len().is_multiple_of(4)
        || !input.notices.is_empty()
    {
        return;
    }
    let number = region.line_of(region.bytes.len() - 1).unwrap_or(1);
    if let Some(line) = CleanLines::of(text).nth(number - 1) {
        let message = format_args!(
            "the code has {size} bytes, which are not whole dwords, so some are missing"
        );
        input.add_notice(notice(
            Severity::Warning,
            &line,
            0..line.bytes.len(),
            region.end(),
            message,
        ));
    }
}
