//! A shortcut for text without links. Most instructions are a mnemonic and a few plain operands,
//! and these are written with one check for room and no [`Printer`](crate::print::Printer).

use alloc::vec::Vec;

use crate::code::Code;
use crate::operand::Operand;
use crate::tables::Name;

const ROOM: usize = 96;
/// `, 0x` and eight digits.
const LONGEST_OPERAND: usize = 12;

/// Appends a mnemonic and the operands up to the first that is not plain, and gives their count.
/// It appends nothing if the mnemonic is very long.
#[inline]
pub(crate) fn write_opening(
    [mnemonic, suffix]: [Name; 2],
    operands: impl Iterator<Item = &'static Operand>,
    code: &Code,
    out: &mut Vec<u8>,
) -> Option<usize> {
    let (mnemonic, suffix) = (mnemonic.padded::<32>()?, suffix.padded::<8>()?);
    let start = out.len();
    out.extend_from_slice(&[b' '; ROOM]);
    let mut text = Text { room: out.last_chunk_mut()?, len: 0 };
    text.push(mnemonic.0, mnemonic.1);
    text.push(suffix.0, suffix.1);
    let (mut count, mut separator) = (0, (*b"  ", 1));
    for operand in operands {
        let Operand::Value(value) = operand else { break };
        if text.len > ROOM - LONGEST_OPERAND {
            break;
        }
        if let Some(name) = value.plain_name(code) {
            text.push(&separator.0, separator.1);
            text.push(&name.padded, name.len());
        } else if let Some(digits) = value.plain_literal(code) {
            text.push(&separator.0, separator.1);
            text.push(b"0x", 2);
            text.push(&digits.padded, digits.len());
        } else {
            break;
        }
        (count, separator) = (count + 1, (*b", ", 2));
    }
    let end = start + text.len;
    out.truncate(end);
    Some(count)
}

struct Text<'a> {
    room: &'a mut [u8; ROOM],
    len: usize,
}

impl Text<'_> {
    /// Keeps the first `len` bytes. A copy of a fixed size is one or two moves, where any other is a call.
    #[inline]
    fn push<const N: usize>(&mut self, padded: &[u8; N], len: usize) {
        self.room[self.len..self.len + N].copy_from_slice(padded);
        self.len += len;
    }
}
