//! Undoes what a web page or a pager put into the text, and gives a pointer in a line a line of its own.

use crate::text::draft::Edits;

const ENTITIES: [(&str, &str); 6] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&amp;", "&"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&nbsp;", " "),
];
const LONGEST_PROMPT: usize = 100;

pub(super) fn remove(text: &str) -> Edits<'_> {
    let mut edits = Edits::of(text);
    for at in memchr::memchr3_iter(b'&', b'-', b'>', text.as_bytes()) {
        let (before, rest) = text.split_at(at);
        if let Some((entity, plain)) = ENTITIES.iter().find(|entity| rest.starts_with(entity.0)) {
            edits.replace(at..at + entity.len(), plain);
        } else if before.is_empty() || before.ends_with(['\n', '\r']) {
            prompt_length(rest).into_iter().for_each(|length| edits.replace(at..at + length, ""));
        } else if let Some(code) = before.strip_suffix(" PC").filter(|_| rest.starts_with("> "))
            && code.bytes().rev().take_while(u8::is_ascii_hexdigit).count() == 8
        {
            edits.replace(code.len()..code.len() + 1, "\n");
        }
    }
    edits
}

/// `--More--`, or a sentence about more between such dashes.
fn prompt_length(text: &str) -> Option<usize> {
    let rest = text.strip_prefix("--").filter(|rest| rest.starts_with(char::is_uppercase))?;
    let (prompt, _) = rest[..rest.floor_char_boundary(LONGEST_PROMPT)].split_once("--")?;
    let is_prompt = prompt.to_lowercase().contains("more") && !prompt.contains(['\n', '\r']);
    is_prompt.then_some(prompt.len() + 4)
}
