//! The controls of DPP16 and DPP8, which say from which lane each lane takes its first source.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Kind;
use crate::FieldRole;
use crate::isa::Bits;
use crate::isa::Code;
use crate::model::{Access, Modifier};
use crate::sink::Encoder;
use crate::sink::FactSheet;
use crate::sink::Notebook;
use crate::sink::Objections;
use crate::sink::{Printer, Sink};
use crate::syntax::{Cursor, Mistake};
use crate::target::Features;
use crate::target::Generation::{self, Gfx9, Gfx10, Gfx12};

#[derive(Debug)]
pub(crate) struct DppControl {
    field: Bits,
    /// The 64-bit ALU can only read one lane of each row.
    double_rate: bool,
    /// The fields that decide with it whether every active lane is written.
    rows: Bits,
    banks: Bits,
    bound: Bits,
    inactive: Bits,
}

/// Eight fields of three bits, starting with this one.
#[derive(Debug)]
pub(crate) struct LaneSelects(Bits);

pub(super) mod vocabulary {
    use super::*;

    pub const fn dpp_control(field: Bits) -> DppControl {
        const NONE: Bits = Bits::NONE;
        DppControl {
            field,
            double_rate: false,
            rows: NONE,
            banks: NONE,
            bound: NONE,
            inactive: NONE,
        }
    }

    pub const fn lane_selects(first: Bits) -> LaneSelects {
        LaneSelects(first)
    }
}

/// The values below this are all permutations of four lanes.
const FIRST_NAMED: u32 = 0x100;

/// A value of DPP_CTRL, whether or not the target has it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Control {
    QuadPermute,
    RowShiftLeft(u32),
    RowShiftRight(u32),
    RowRotateRight(u32),
    /// By one lane. Lane i reads lane i + 1 if it goes left.
    WholeWave {
        goes_left: bool,
        wraps: bool,
    },
    RowMirror,
    RowHalfMirror,
    RowBroadcast(u32),
    RowShare(u32),
    RowXorMask(u32),
    Reserved,
}

impl Control {
    fn of(value: u32) -> Control {
        let count = value % 16;
        match value {
            0..=0xff => Control::QuadPermute,
            0x101..=0x10f => Control::RowShiftLeft(count),
            0x111..=0x11f => Control::RowShiftRight(count),
            0x121..=0x12f => Control::RowRotateRight(count),
            0x130 | 0x134 | 0x138 | 0x13c => {
                Control::WholeWave { goes_left: count < 8, wraps: count % 8 == 4 }
            }
            0x140 => Control::RowMirror,
            0x141 => Control::RowHalfMirror,
            0x142 => Control::RowBroadcast(15),
            0x143 => Control::RowBroadcast(31),
            0x150..=0x15f => Control::RowShare(count),
            0x160..=0x16f => Control::RowXorMask(count),
            _ => Control::Reserved,
        }
    }

    fn name_and_count(self, generation: Generation) -> (&'static str, Option<u32>) {
        match self {
            Control::QuadPermute => ("quad_perm", None),
            Control::RowShiftLeft(count) => ("row_shl", Some(count)),
            Control::RowShiftRight(count) => ("row_shr", Some(count)),
            Control::RowRotateRight(count) => ("row_ror", Some(count)),
            Control::WholeWave { goes_left, wraps } => {
                let names =
                    if goes_left { ["wave_shl", "wave_rol"] } else { ["wave_shr", "wave_ror"] };
                (names[usize::from(wraps)], Some(1))
            }
            Control::RowMirror => ("row_mirror", None),
            Control::RowHalfMirror => ("row_half_mirror", None),
            Control::RowBroadcast(lane) => ("row_bcast", Some(lane)),
            Control::RowShare(lane) => {
                (if generation < Gfx10 { "row_newbcast" } else { "row_share" }, Some(lane))
            }
            Control::RowXorMask(mask) => ("row_xmask", Some(mask)),
            Control::Reserved => ("", None),
        }
    }

    /// Whether some lane would read from past the end of its row or wave.
    fn has_edge(self) -> bool {
        use Control::*;
        matches!(self, RowShiftLeft(_) | RowShiftRight(_) | WholeWave { .. } | RowBroadcast(_))
    }

    fn meaning(self, value: u32) -> String {
        match self {
            Control::QuadPermute => {
                let [a, b, c, d] = [0, 2, 4, 6].map(|low| value >> low & 3);
                format!("in each group of 4, lanes 0 to 3 read lanes {a}, {b}, {c} and {d}")
            }
            Control::RowShiftLeft(count) => {
                format!("in each row of 16, lane i reads lane i + {count}, if there is one")
            }
            Control::RowShiftRight(count) => {
                format!("in each row of 16, lane i reads lane i - {count}, if there is one")
            }
            Control::RowRotateRight(count) => {
                format!("in each row of 16, lane i reads lane i - {count}, wrapping round")
            }
            Control::WholeWave { goes_left, wraps } => {
                let sign = if goes_left { '+' } else { '-' };
                let edge = if wraps { "wrapping round" } else { "if there is one" };
                format!("across the wave, lane i reads lane i {sign} 1, {edge}")
            }
            Control::RowMirror => "in each row of 16, lane i reads lane 15 - i".into(),
            Control::RowHalfMirror => "in each group of 8, lane i reads lane 7 - i".into(),
            Control::RowBroadcast(15) => {
                "each row of 16 reads the last lane of the row before it".into()
            }
            Control::RowBroadcast(_) => "lanes 32 to 63 read lane 31".into(),
            Control::RowShare(lane) => format!("in each row of 16, every lane reads lane {lane}"),
            Control::RowXorMask(mask) => {
                format!("in each row of 16, lane i reads lane i xor {mask}")
            }
            Control::Reserved => "a reserved value".into(),
        }
    }
}

impl DppControl {
    pub const fn double_rate(self) -> DppControl {
        DppControl { double_rate: true, ..self }
    }

    pub const fn rows(self, rows: Bits) -> DppControl {
        DppControl { rows, ..self }
    }

    pub const fn banks(self, banks: Bits) -> DppControl {
        DppControl { banks, ..self }
    }

    pub const fn bound(self, bound: Bits) -> DppControl {
        DppControl { bound, ..self }
    }

    pub const fn inactive(self, inactive: Bits) -> DppControl {
        DppControl { inactive, ..self }
    }

    /// Whether an active lane can go unwritten: it is masked off, or its source lane is missing or inactive.
    fn may_skip_lanes(&self, control: Control, code: &Code) -> bool {
        let all_rows = (1 << (2 * code.target.lane_mask_dwords())) - 1;
        let may_lack_source = control.has_edge() || !code.is_set(self.inactive);
        code.get(self.rows) & all_rows != all_rows
            || code.get(self.banks) != self.banks.max()
            || may_lack_source && !code.is_set(self.bound)
    }

    /// What LLVM prints, in pieces, in place of a control that the target or the instruction lacks.
    fn objection(&self, control: Control, code: &Code) -> Option<[&'static str; 3]> {
        let generation = code.generation();
        let shares_rows = matches!(control, Control::RowShare(_)) && generation > Gfx9;
        Some(match control {
            _ if self.double_rate
                && code.target.features().contains(Features::DPP_64BIT)
                && !shares_rows =>
            {
                [
                    " /* DP ALU dpp only supports ",
                    if generation >= Gfx12 { "row_share" } else { "row_newbcast" },
                    " */",
                ]
            }
            Control::WholeWave { .. } | Control::RowBroadcast(_) if generation >= Gfx10 => [
                "/* ",
                control.name_and_count(generation).0,
                " is not supported starting from GFX10 */",
            ],
            Control::RowShare(_) if !shares_rows => [
                " /* row_newbcast/row_share is not supported on ASICs earlier than ",
                "GFX90A/GFX10",
                " */",
            ],
            Control::RowXorMask(_) if generation < Gfx10 => {
                ["/* row_xmask is not supported on ASICs earlier than ", "GFX10", " */"]
            }
            Control::Reserved => ["/* Invalid dpp_ctrl value */", "", ""],
            _ => return None,
        })
    }

    /// What the control is, if this instruction cannot have it.
    fn lack(&self, code: &Code) -> Option<String> {
        let value = code.get(self.field);
        let control = Control::of(value);
        self.objection(control, code)?;
        Some(match control.name_and_count(code.generation()).0 {
            "" => control.meaning(value),
            name => format!("{name}, which this instruction lacks on this target"),
        })
    }
}

impl Kind for DppControl {
    fn modifier(&self, code: &Code) -> Option<Modifier> {
        let (bits, generation) = (code.get(self.field), code.generation());
        let control = Control::of(bits);
        let (name, count) = control.name_and_count(generation);
        Some(match self.objection(control, code) {
            Some(_) => Modifier::new("dpp_ctrl", "dpp_reserved", bits as i32),
            None => Modifier::new(name, name, count.unwrap_or(bits) as i32),
        })
    }

    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        if self.may_skip_lanes(Control::of(code.get(self.field)), code) {
            sheet.weaken_vgpr_writes(Access::ConditionalWrite);
        }
    }

    fn assemble_modifier(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        if let Some((lanes, span)) = encoder.modifier("quad_perm", |list| read_lanes(2, 4, list))? {
            return encoder.set(self.field, lanes, span);
        }
        let generation = encoder.code.generation();
        let spelled = |value: u32| (Control::of(value).name_and_count(generation), value);
        let controls = (FIRST_NAMED..=self.field.max()).map(spelled);
        let mut previous = "";
        for ((name, count), value) in controls.clone() {
            if name.is_empty() || name == core::mem::replace(&mut previous, name) {
                continue;
            }
            let counts = controls.clone().filter(|((other, _), _)| *other == name);
            let read = |text: &mut Cursor<'_>| {
                let (start, count) = (*text, text.integer(name, 0..=u32::MAX.into())? as u32);
                let found = counts.clone().find(|((_, own), _)| *own == Some(count));
                found.map(|(_, value)| value).ok_or_else(|| {
                    let all: Vec<u32> = counts.filter_map(|((_, count), _)| count).collect();
                    let allowed = match all[..] {
                        [first, second] => format!("{first} or {second}"),
                        [first, .., last] => format!("{first} to {last}"),
                        _ => "only 1".into(),
                    };
                    Mistake::new(text.since(start), format!("{name} takes {allowed}"))
                })
            };
            let given = match count {
                Some(_) => encoder.modifier(name, read)?,
                None => encoder.flag(name).map(|span| (value, span)),
            };
            if let Some((value, span)) = given {
                return encoder.set(self.field, value, span);
            }
        }
        Err(encoder.missing("a control such as quad_perm:[0,1,2,3] or row_shl:1"))
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let control = Control::of(code.get(self.field));
        let start = out.start_modifier("");
        if let Some(pieces) = self.objection(control, code) {
            pieces.iter().for_each(|piece| out.comment(piece));
        } else {
            let (name, count) = control.name_and_count(code.generation());
            out.word(name);
            if let Some(count) = count {
                out.word(":");
                out.count(count);
            } else if control == Control::QuadPermute {
                print_lanes(self.field.part(0, 2), 4, code, out);
            }
        }
        out.link(self.field, FieldRole::Modifier, start);
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        if let Some(meaning) = self.lack(code) {
            objections.add(format!("DPP_CTRL = {:#x} is {meaning}", code.get(self.field)));
        }
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let value = code.get(self.field);
        let control = Control::of(value);
        if let Some(meaning) = self.lack(code) {
            return notebook.say(self.field, meaning);
        }
        notebook.say(self.field, control.meaning(value));
        if control == Control::QuadPermute {
            for (lane, name) in (0..).zip(["LANE0", "LANE1", "LANE2", "LANE3"]) {
                let bits = self.field.part(2 * lane, 2);
                notebook.part(
                    name,
                    bits,
                    format!("lane {lane} of each 4 reads lane {}", code.get(bits)),
                    true,
                );
            }
        }
    }
}

impl Kind for LaneSelects {
    fn modifier(&self, code: &Code) -> Option<Modifier> {
        Some(Modifier::new("dpp8", "dpp8", code.get(self.0.part(0, 8 * self.0.width)) as i32))
    }

    fn assemble_modifier(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        // `fi:1` has a form of its own, and the other form has no bit in which to put `fi:0`.
        if encoder.has_tokens(&["fi", ":", "0"]) {
            encoder.modifier("fi", |value| value.integer("fi", 0..=0))?;
        }
        let given = encoder.modifier("dpp8", |list| read_lanes(self.0.width, 8, list))?;
        let (lanes, span) = given.ok_or_else(|| encoder.missing("dpp8:[…]"))?;
        encoder.set(self.0.part(0, 8 * self.0.width), lanes, span)
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        out.start_modifier("dpp8");
        print_lanes(self.0, 8, code, out);
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        for lane in 0..8 {
            let bits = self.0.part(lane * self.0.width, self.0.width);
            notebook.say(bits, format!("lane {lane} of each 8 reads lane {}", code.get(bits)));
        }
    }
}

fn print_lanes(first: Bits, count: u8, code: &Code, out: &mut Printer<impl Sink>) {
    for lane in 0..count {
        out.word(if lane == 0 { ":[" } else { "," });
        let (start, bits) = (out.position(), first.part(lane * first.width, first.width));
        out.count(code.get(bits));
        out.link(bits, FieldRole::Modifier, start);
    }
    out.word("]");
}

/// `count` lane numbers of `width` bits each, the first in the lowest bits.
fn read_lanes(width: u8, count: u8, list: &mut Cursor<'_>) -> Result<u32, Mistake> {
    let mut lanes = 0;
    for lane in 0..count {
        list.expect(if lane == 0 { "[" } else { "," })?;
        lanes |= (list.integer("a lane", 0..=(1 << width) - 1)? as u32) << (lane * width);
    }
    list.expect("]").map(|()| lanes)
}
