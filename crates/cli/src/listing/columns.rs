//! The columns before an instruction's text: its address and its code, in hex.

/// Room for three dwords and the space after each. Longer instructions push their text right.
const CODE_COLUMNS: usize = 3 * 9;
/// Eight digits, a colon and two spaces.
const ADDRESS_COLUMNS: usize = 11;
const ROW_COLUMNS: usize = ADDRESS_COLUMNS + CODE_COLUMNS + 1;

/// Writes whole dwords as numbers, and any bytes after them one by one.
#[inline(always)]
pub fn write_columns(address: u64, is_wide: bool, code: &[u8], out: &mut Vec<u8>) {
    if is_wide {
        out.extend_from_slice(&hex((address >> 32) as u32));
    }
    let start = out.len();
    out.extend_from_slice(&[b' '; ROW_COLUMNS]);
    let Some(row) = out.last_chunk_mut::<ROW_COLUMNS>() else { return };
    write_hex(&(address as u32).to_le_bytes(), row);
    row[8] = b':';
    let places = row[ADDRESS_COLUMNS..].as_chunks_mut::<9>().0;
    // Nearly all instructions have one or two dwords. Writing one twice costs less than a wrong guess.
    match code.as_chunks() {
        (dwords, []) if (1..=2).contains(&dwords.len()) => {
            write_hex(&dwords[0], &mut places[0]);
            write_hex(&dwords[dwords.len() - 1], &mut places[dwords.len() - 1]);
        }
        _ => write_any_code(start + ADDRESS_COLUMNS, code, out),
    }
}

/// Writes over the blank columns from `start` on, and past them if it has to.
#[inline(never)]
fn write_any_code(start: usize, code: &[u8], out: &mut Vec<u8>) {
    let (dwords, rest) = code.as_chunks();
    out.resize(start + CODE_COLUMNS.max(9 * dwords.len() + 3 * rest.len()) + 1, b' ');
    let (wide, narrow) = out[start..].split_at_mut(9 * dwords.len());
    for (place, dword) in wide.as_chunks_mut::<9>().0.iter_mut().zip(dwords) {
        write_hex(dword, place);
    }
    for (place, &byte) in narrow.as_chunks_mut::<3>().0.iter_mut().zip(rest) {
        place[..2].copy_from_slice(&hex(byte.into())[6..]);
    }
}

#[inline]
pub fn hex(value: u32) -> [u8; 8] {
    *const_hex::const_encode::<4, false>(&value.to_be_bytes()).as_byte_array()
}

#[inline]
fn write_hex(dword: &[u8; 4], place: &mut [u8]) {
    place[..8].copy_from_slice(&hex(u32::from_le_bytes(*dword)));
}
