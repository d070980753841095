//! Percent-encoding, in which `+` stands for itself.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

// What is escaped in each kind of value. Letters and digits never are.
pub const IN_BASE64: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
pub const IN_ATTRIBUTES: &AsciiSet = &IN_BASE64.remove(b'+').remove(b',');
pub const IN_NAME: &AsciiSet = &IN_BASE64.remove(b'.');
pub const IN_TEXT: &AsciiSet = &IN_NAME.remove(b',').remove(b':').remove(b';').remove(b'/');

pub fn push_escaped(out: &mut String, text: &str, escaped: &'static AsciiSet) {
    // Chat tools take punctuation at the end of a link for part of the sentence.
    let (start, last) = text.split_at(text.floor_char_boundary(text.len().saturating_sub(1)));
    out.extend(utf8_percent_encode(start, escaped));
    out.extend(utf8_percent_encode(last, NON_ALPHANUMERIC));
}

/// Undoes escapes. A `%` that starts none stays, and bytes that are not UTF-8 become U+FFFD.
pub fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_value_keeps_its_own_punctuation_except_at_its_end() {
        for (set, spelled) in [
            (IN_BASE64, "a-_%2E%2C%3A%3B%2F%2B%20%C3%A9%2D"),
            (IN_ATTRIBUTES, "a-_%2E,%3A%3B%2F+%20%C3%A9%2D"),
            (IN_NAME, "a-_.%2C%3A%3B%2F%2B%20%C3%A9%2D"),
            (IN_TEXT, "a-_.,:;/%2B%20%C3%A9%2D"),
        ] {
            let mut out = String::new();
            push_escaped(&mut out, "a-_.,:;/+ é-", set);
            assert_eq!(out, spelled);
            assert_eq!(unescape(spelled), "a-_.,:;/+ é-");
        }
    }

    #[test]
    fn a_damaged_escape_spoils_nothing_else() {
        assert_eq!(unescape("%zz%%41%ff%4"), "%zz%A\u{fffd}%4");
    }
}
