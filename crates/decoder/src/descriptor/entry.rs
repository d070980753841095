//! What the registers hold when a kernel starts.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::KernelDescriptor;
use super::layout::{at, value_at};
use crate::Target;
use crate::model::RegisterFile::{self, Scalar, TrapTemporary, Vector};
use crate::model::Registers;
use crate::target::Generation::{Gfx11, Gfx12, Gfx90a, Gfx942, Gfx1250};

/// Some registers that have a value when a kernel starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct EntryRegister {
    /// Which they are. They serialize as their name.
    #[cfg_attr(feature = "serde", serde(serialize_with = "by_name"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub registers: Registers,
    /// What they hold, as a phrase.
    pub meaning: String,
    /// If this is a dword of the arguments that was loaded beforehand, its offset among them.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub argument_offset: Option<u32>,
}

#[cfg(feature = "serde")]
fn by_name<S: serde::Serializer>(registers: &Registers, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(registers)
}

/// The user SGPRs that each have a switch, in order, with their sizes in dwords.
const USER_SGPRS: [(u8, &str); 7] = [
    (4, "the buffer descriptor of scratch memory"),
    (2, "the address of the dispatch packet"),
    (2, "the address of the queue"),
    (2, "the address of the arguments"),
    (2, "the dispatch id"),
    (2, "the base for flat scratch"),
    (1, "the scratch size of a work-item"),
];
const ARGUMENT_POINTER: usize = 3;

const AXES: [&str; 3] = ["X", "Y", "Z"];

impl Target {
    /// The pair of SGPRs that has the address of the arguments when this kernel starts.
    pub fn argument_pointer(self, descriptor: &[u8]) -> Option<Registers> {
        let [first, end] =
            [0, 1].map(|n| user_sgprs_before(self, descriptor, ARGUMENT_POINTER + n));
        let is_loaded = first < end && end <= value_at(self, descriptor, at::USER_SGPR_COUNT);
        is_loaded.then_some(Registers { file: Scalar, first: first as u16, count: 2, half: None })
    }

    /// Whether the hardware sets up flat scratch itself, so that no SGPR is needed for that.
    pub(super) fn has_architected_scratch(self) -> bool {
        self.generation() == Gfx942 || self.generation() >= Gfx11
    }
}

/// How many user SGPRs the first `kinds` of [`USER_SGPRS`] take.
fn user_sgprs_before(target: Target, bytes: &[u8], kinds: usize) -> u32 {
    let sizes = (at::USER_SGPRS..).zip(&USER_SGPRS[..kinds]);
    sizes.map(|(switch, kind)| value_at(target, bytes, switch) * u32::from(kind.0)).sum()
}

/// How many user SGPRs the other fields of a 64-byte descriptor call for.
pub(super) fn user_sgprs_needed(target: Target, bytes: &[u8]) -> u32 {
    user_sgprs_before(target, bytes, USER_SGPRS.len()) + value_at(target, bytes, at::PRELOAD_LENGTH)
}

pub(super) fn registers(target: Target, bytes: &[u8]) -> Vec<EntryRegister> {
    let mut list = List { target, bytes, entries: Vec::new(), next_sgpr: 0 };
    list.add_user_sgprs();
    list.add_system_sgprs();
    list.add_workitem_ids();
    list.entries
}

struct List<'a> {
    target: Target,
    bytes: &'a [u8],
    entries: Vec<EntryRegister>,
    next_sgpr: u16,
}

impl List<'_> {
    fn value(&self, bit: u16) -> u32 {
        value_at(self.target, self.bytes, bit)
    }

    fn add(&mut self, file: RegisterFile, first: u16, count: u8, meaning: String) {
        let registers = Registers { file, first, count, half: None };
        self.entries.push(EntryRegister { registers, meaning, argument_offset: None });
    }

    fn add_sgprs(&mut self, count: u8, meaning: String) {
        self.add(Scalar, self.next_sgpr, count, meaning);
        self.next_sgpr += u16::from(count);
    }

    fn add_user_sgprs(&mut self) {
        for (switch, (count, meaning)) in (at::USER_SGPRS..).zip(USER_SGPRS) {
            if self.value(switch) == 1 {
                self.add_sgprs(count, meaning.into());
            }
        }
        for (bit, axis) in AXES.iter().enumerate() {
            if self.value(at::GRID_COUNTS) >> bit & 1 == 1 {
                self.add_sgprs(1, format!("the count of workgroups in {axis}"));
            }
        }
        // An `amd_kernel_code_t` has other fields in these bits.
        if self.bytes.len() == KernelDescriptor::SIZE {
            for index in 0..self.value(at::PRELOAD_LENGTH) {
                let offset = 4 * (self.value(at::PRELOAD_OFFSET) + index);
                self.add_sgprs(1, format!("the arguments' dword at offset {offset}"));
                self.entries.last_mut().expect("one was added").argument_offset = Some(offset);
            }
        }
        // The hardware goes by the count, whatever the switches ask for.
        let count = self.value(at::USER_SGPR_COUNT) as u16;
        self.entries.retain(|entry| entry.registers.end() <= count);
        self.next_sgpr = count;
    }

    fn add_system_sgprs(&mut self) {
        let has_id = [0, 1, 2].map(|axis| self.value(at::WORKGROUP_ID_X + axis) == 1);
        let are_ids_architected = self.target.generation() >= Gfx12;
        for (axis, has_id) in AXES.iter().zip(has_id) {
            if has_id && !are_ids_architected {
                self.add_sgprs(1, format!("workgroup id {axis}"));
            }
        }
        if self.value(at::WORKGROUP_INFO) == 1 {
            self.add_sgprs(1, "the workgroup's info, with its size in waves".into());
        }
        if self.value(at::PRIVATE_SEGMENT) == 1 && !self.target.has_architected_scratch() {
            self.add_sgprs(1, "the wave's offset in scratch memory".into());
        }
        if are_ids_architected {
            self.add_architected_ids(has_id);
        }
    }

    fn add_architected_ids(&mut self, [x, y, z]: [bool; 3]) {
        let has_clusters = self.target.generation() >= Gfx1250;
        let aside = if has_clusters { " (in a cluster, the cluster's)" } else { "" };
        let y_and_z = match (y, z) {
            (true, true) => "workgroup id Y in bits 15:0, Z in 31:16",
            (true, false) => "workgroup id Y",
            (false, _) => "workgroup id Z in bits 31:16",
        };
        for (is_set, number, meaning, aside) in [
            (has_clusters, 6, "the workgroup's place in its cluster, if it is in one", ""),
            (y || z, 7, y_and_z, aside),
            (true, 8, "the wave's number in its workgroup, in bits 29:25", ""),
            (x, 9, "workgroup id X", aside),
        ] {
            if is_set {
                self.add(TrapTemporary, number, 1, format!("{meaning}{aside}"));
            }
        }
    }

    fn add_workitem_ids(&mut self) {
        const PACKED: [&str; 3] = [
            "work-item id X",
            "work-item id X in bits 9:0, Y in 19:10",
            "work-item id X in bits 9:0, Y in 19:10, Z in 29:20",
        ];
        let (generation, last) = (self.target.generation(), self.value(at::WORKITEM_IDS).min(2));
        if matches!(generation, Gfx90a | Gfx942) || generation >= Gfx11 {
            return self.add(Vector, 0, 1, PACKED[last as usize].into());
        }
        for (number, axis) in (0..=last as u16).zip(AXES) {
            self.add(Vector, number, 1, format!("work-item id {axis}"));
        }
    }
}
