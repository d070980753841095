//! The offset of `ds_swizzle_b32`, which is a lane pattern and no address.

use super::Kind;
use crate::FieldRole;
use crate::bits::Bits;
use crate::code::Code;
use crate::print::{Printer, Sink};
use crate::target::Generation::Gfx9;

#[derive(Debug)]
pub(crate) struct Swizzle(Bits);

pub(super) mod vocabulary {
    use super::*;

    pub const fn swizzle(field: Bits) -> Swizzle {
        Swizzle(field)
    }
}

/// Swap, reverse and broadcast are the bit-mask patterns that have a name.
#[derive(Clone, Copy)]
enum Pattern {
    Fft(u32),
    Rotate { rightwards: u32, lanes: u32 },
    QuadPermute([u32; 4]),
    Swap(u32),
    Reverse(u32),
    Broadcast { group: u32, lane: u32 },
    BitMask { and: u32, or: u32, xor: u32 },
    Unnamed,
}

impl Swizzle {
    fn pattern(&self, code: &Code) -> Pattern {
        let part = |low: u8, width: u8| code.get(self.0.part(low, width));
        let (and, or, xor) = (part(0, 5), part(5, 5), part(10, 5));
        let group = 32 - and;
        match code.get(self.0) {
            0xe000.. if code.generation() >= Gfx9 => Pattern::Fft(and),
            0xc000.. if code.generation() >= Gfx9 => {
                Pattern::Rotate { rightwards: part(10, 1), lanes: or }
            }
            0x8100.. => Pattern::Unnamed,
            0x8000.. => Pattern::QuadPermute([0, 2, 4, 6].map(|low| part(low, 2))),
            _ if (and, or) == (31, 0) && xor.is_power_of_two() => Pattern::Swap(xor),
            _ if (and, or) == (31, 0) && xor > 0 && (xor + 1).is_power_of_two() => {
                Pattern::Reverse(xor + 1)
            }
            _ if group > 1 && group.is_power_of_two() && or < group && xor == 0 => {
                Pattern::Broadcast { group, lane: or }
            }
            _ => Pattern::BitMask { and, or, xor },
        }
    }
}

impl Kind for Swizzle {
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        if !code.is_set(self.0) {
            return out.link_silent(self.0, FieldRole::Immediate);
        }
        let start = out.start_modifier("offset:");
        let mut print_call = |name: &str, arguments: &[u32]| {
            out.word("swizzle(");
            out.word(name);
            for &argument in arguments {
                out.word(",");
                out.count(argument);
            }
            out.word(")");
        };
        match self.pattern(code) {
            Pattern::Fft(mask) => print_call("FFT", &[mask]),
            Pattern::Rotate { rightwards, lanes } => print_call("ROTATE", &[rightwards, lanes]),
            Pattern::QuadPermute(lanes) => print_call("QUAD_PERM", &lanes),
            Pattern::Swap(group) => print_call("SWAP", &[group]),
            Pattern::Reverse(group) => print_call("REVERSE", &[group]),
            Pattern::Broadcast { group, lane } => print_call("BROADCAST", &[group, lane]),
            Pattern::BitMask { and, or, xor } => {
                out.word("swizzle(BITMASK_PERM,\"");
                // What each bit of the lane number becomes: 0, 1, preserved or inverted.
                let (from_zero, from_one) = (or ^ xor, (and | or) ^ xor);
                for bit in (0..5).rev() {
                    out.word(
                        ["0", "p", "i", "1"]
                            [((from_zero >> bit & 1) << 1 | from_one >> bit & 1) as usize],
                    );
                }
                out.word("\")");
            }
            Pattern::Unnamed => out.count(code.get(self.0)),
        }
        out.link(self.0, FieldRole::Immediate, start);
    }
}
