//! Percent-encoding, in which `+` stands for itself.

/// Appends `text`, escaping all but letters, digits and the characters in `kept`.
pub fn push_escaped(out: &mut String, text: &str, kept: &str) {
    for (index, byte) in text.bytes().enumerate() {
        // Chat tools take punctuation at the end of a link for part of the sentence.
        let is_last = index + 1 == text.len();
        if byte.is_ascii_alphanumeric() || (kept.as_bytes().contains(&byte) && !is_last) {
            out.push(char::from(byte));
        } else {
            out.push('%');
            out.extend([byte >> 4, byte & 15].map(|n| char::from(b"0123456789ABCDEF"[n as usize])));
        }
    }
}

/// Undoes escapes. A `%` that starts none stays, and bytes that are not UTF-8 become U+FFFD.
pub fn unescape(text: &str) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text.as_bytes();
    while let [first, after @ ..] = rest {
        rest = after;
        if let (b'%', [high, low, after @ ..]) = (first, after)
            && let Some(byte) = byte_of(*high, *low)
        {
            bytes.push(byte);
            rest = after;
        } else {
            bytes.push(*first);
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The byte that two hex digits spell.
pub fn byte_of(high: u8, low: u8) -> Option<u8> {
    Some((char::from(high).to_digit(16)? << 4 | char::from(low).to_digit(16)?) as u8)
}
