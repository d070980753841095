//! Bytes as hex digits.

/// Appends two digits for each byte.
pub fn push_bytes(out: &mut String, bytes: impl IntoIterator<Item = u8>) {
    for byte in bytes {
        out.push_str(const_hex::const_encode::<1, false>(&[byte]).as_str());
    }
}

/// `01 05 0a 06`, with the given prefix on each byte and separator between them.
pub fn byte_list(bytes: &[u8], prefix: &str, separator: &str) -> String {
    let mut out = String::new();
    for &byte in bytes {
        if !out.is_empty() {
            out.push_str(separator);
        }
        out.push_str(prefix);
        push_bytes(&mut out, [byte]);
    }
    out
}

/// `7e0002ff 40490fdb`. Where the last dword is cut off, dots stand for its missing digits.
pub fn dwords(bytes: &[u8]) -> String {
    let mut out = String::new();
    for dword in bytes.chunks(4) {
        if !out.is_empty() {
            out.push(' ');
        }
        out.push_str(&"··".repeat(4 - dword.len()));
        push_bytes(&mut out, dword.iter().rev().copied());
    }
    out
}

/// `0x7e0002ff, 0x40490fdb`, or single bytes if not `as_dwords`.
pub fn values(bytes: &[u8], as_dwords: bool) -> String {
    match as_dwords {
        true => format!("0x{}", dwords(bytes).replace(' ', ", 0x")),
        false => byte_list(bytes, "0x", ", "),
    }
}

/// The `.long` that assembles to `bytes`, or the `.byte` if they are not whole dwords.
pub fn directive(bytes: &[u8]) -> String {
    let is_whole = bytes.len().is_multiple_of(4);
    format!("{} {}", if is_whole { ".long" } else { ".byte" }, values(bytes, is_whole))
}
