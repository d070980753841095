//! The columns before an instruction's text: its address and its code, in hex.

/// Room for three dwords and the space after each. Longer instructions push their text right.
const CODE_COLUMNS: usize = 3 * 9;
/// Eight digits, a colon and two spaces.
const ADDRESS_COLUMNS: usize = 11;

static DIGITS: [[u8; 2]; 256] = {
    let (mut pairs, mut byte, digits) = ([[0; 2]; 256], 0, b"0123456789abcdef");
    while byte < 256 {
        pairs[byte] = [digits[byte / 16], digits[byte % 16]];
        byte += 1;
    }
    pairs
};

/// Writes whole dwords as numbers, and any bytes after them one by one.
#[inline]
pub fn write_columns(address: u64, is_wide: bool, code: &[u8], out: &mut Vec<u8>) {
    /// Room for the longest instruction, so that all the spaces are one copy of a fixed size.
    const BLANK: [u8; 64] = [b' '; 64];
    if is_wide {
        out.extend_from_slice(&hex((address >> 32) as u32));
    }
    let start = out.len();
    out.extend_from_slice(&BLANK);
    let row = &mut out[start..start + BLANK.len()];
    write_hex((address as u32).to_le_bytes(), row);
    row[8] = b':';
    let (dwords, rest) = code.as_chunks();
    for (place, &dword) in row[ADDRESS_COLUMNS..].as_chunks_mut::<9>().0.iter_mut().zip(dwords) {
        write_hex(dword, place);
    }
    let mut end = ADDRESS_COLUMNS + 9 * dwords.len();
    for &byte in rest {
        row[end..end + 2].copy_from_slice(&DIGITS[usize::from(byte)]);
        end += 3;
    }
    out.truncate(start + end.max(ADDRESS_COLUMNS + CODE_COLUMNS) + 1);
}

pub fn hex(value: u32) -> [u8; 8] {
    let mut digits = [0; 8];
    write_hex(value.to_le_bytes(), &mut digits);
    digits
}

#[inline]
fn write_hex(dword: [u8; 4], place: &mut [u8]) {
    for (pair, byte) in place.as_chunks_mut().0.iter_mut().zip(dword.into_iter().rev()) {
        *pair = DIGITS[usize::from(byte)];
    }
}
