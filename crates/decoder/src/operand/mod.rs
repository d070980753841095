//! Operand kinds: each says what some fields mean, in one file.
//!
//! A slot in `isa/` is a call to one of the constructors in [`vocabulary`], followed by its options.

mod branch;
mod buffer_format;
mod cache;
pub(crate) mod constant;
mod constant_syntax;
mod counter_wait;
mod counters;
mod delay;
mod dpp;
mod event;
mod export;
mod hardware_register;
mod image;
mod immediate;
mod index_mode;
mod interpolation;
mod kept_bits;
mod message;
mod modifier;
mod packed;
mod reading;
pub(crate) mod register;
mod register_class;
mod register_facts;
mod register_meaning;
mod register_syntax;
mod swizzle;
mod syntax;
mod term;
pub(crate) mod value;
mod version;

use crate::isa::Bits;
use crate::isa::Code;
use crate::model::Modifier;
use crate::sink::Costs;
use crate::sink::Encoder;
use crate::sink::{FactSheet, Notebook, Objections};
use crate::sink::{Printer, Sink};
use crate::syntax::Mistake;

pub(crate) use delay::{AluDelay, Awaited, Dependency};
pub(crate) use modifier::Policy;
pub(crate) use register_syntax::{is_register, register_names_like};
pub(crate) use term::{Adds, Case, Part, Term};
pub(crate) use version::version_constant;

/// Every word that a slot in the tables may use.
pub(crate) mod vocabulary {
    pub(crate) use super::branch::vocabulary::*;
    pub(crate) use super::buffer_format::vocabulary::*;
    pub(crate) use super::cache::vocabulary::*;
    pub(crate) use super::constant::vocabulary::*;
    pub(crate) use super::counter_wait::vocabulary::*;
    pub(crate) use super::counters::vocabulary::*;
    pub(crate) use super::delay::vocabulary::*;
    pub(crate) use super::dpp::vocabulary::*;
    pub(crate) use super::event::vocabulary::*;
    pub(crate) use super::export::vocabulary::*;
    pub(crate) use super::hardware_register::vocabulary::*;
    pub(crate) use super::image::vocabulary::*;
    pub(crate) use super::immediate::vocabulary::*;
    pub(crate) use super::index_mode::vocabulary::*;
    pub(crate) use super::interpolation::vocabulary::*;
    pub(crate) use super::kept_bits::vocabulary::*;
    pub(crate) use super::message::vocabulary::*;
    pub(crate) use super::modifier::vocabulary::*;
    pub(crate) use super::register_class::vocabulary::*;
    pub(crate) use super::swizzle::vocabulary::*;
    pub(crate) use super::syntax::vocabulary::*;
    pub(crate) use super::value::vocabulary::*;
    pub(crate) use super::version::vocabulary::*;
}

/// A field that holds a value with no meaning there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub bits: Bits,
    pub reason: Reason,
}

impl Fault {
    /// Whether the field is one that should have been left clear.
    pub fn is_cured_by_zero(self) -> bool {
        self.reason == Reason::UnusedAddress
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    NoSuchOperand,
    /// A special register that is not as wide as the operand.
    WrongWidth,
    PastLastRegister,
    NoRoomForLiteral,
    MisplacedConstant,
    NoSuchChoice,
    UnusedAddress,
    AddressCount,
}

pub(crate) trait Kind {
    /// Says whether the fields are valid, and if so how many bytes of literal they call for.
    fn check(&self, _code: &Code) -> Result<u8, Fault> {
        Ok(0)
    }

    /// Says what it names, and what the hardware does with that. Only called on code that passed `check`.
    fn gather(&self, _code: &Code, _sheet: &mut FactSheet<'_>) {}

    /// Its setting, if it is a modifier. Only called on code that passed `check`.
    fn modifier(&self, _code: &Code) -> Option<Modifier> {
        None
    }

    /// Writes the text with its leading separator, and links each field to what it made.
    /// Only called on code that passed `check`.
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>);

    /// Says what each field means, and what the reader should doubt.
    /// Only called on code that passed `check`.
    fn describe(&self, code: &Code, notebook: &mut Notebook);

    /// Says why LLVM would not assemble its text. Only called on code that passed `check`.
    fn object(&self, _code: &Code, _objections: &mut Objections<'_>) {}

    /// Takes its modifiers from the text, and writes their fields or their defaults.
    fn assemble_modifier(&self, _encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        Ok(())
    }

    /// Reads the next operand, and writes its fields. The modifiers are in place by then.
    fn assemble(&self, _encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        Ok(())
    }

    /// Rewrites the fields that LLVM would encode differently, and offers the literal if it needs one.
    fn canonicalize(&self, _code: &Code, _canonical: &mut Code) {}

    /// Says how rare its fields' values are in real code, where the general rule would misjudge them.
    /// Only called on code that passed `check`.
    fn weigh(&self, _code: &Code, _costs: &mut Costs) {}
}

/// Static tables cannot hold generic trait objects, so an enum dispatches to the kinds.
macro_rules! operands {
    ($($module:ident::$kind:ident),* $(,)?) => {
        #[derive(Debug)]
        pub(crate) enum OperandSlot {
            $($kind($module::$kind)),*
        }

        $(impl $module::$kind {
            pub const fn into_operand(self) -> OperandSlot {
                OperandSlot::$kind(self).prepared()
            }
        })*

        impl Kind for OperandSlot {
            #[inline(never)]
            fn check(&self, code: &Code) -> Result<u8, Fault> {
                match self { $(OperandSlot::$kind(kind) => kind.check(code)),* }
            }

            #[inline(never)]
            fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
                match self { $(OperandSlot::$kind(kind) => kind.print(code, out)),* }
            }

            fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
                match self { $(OperandSlot::$kind(kind) => kind.gather(code, sheet)),* }
            }

            fn modifier(&self, code: &Code) -> Option<Modifier> {
                match self { $(OperandSlot::$kind(kind) => kind.modifier(code)),* }
            }

            fn describe(&self, code: &Code, notebook: &mut Notebook) {
                match self { $(OperandSlot::$kind(kind) => kind.describe(code, notebook)),* }
            }

            fn object(&self, code: &Code, objections: &mut Objections<'_>) {
                match self { $(OperandSlot::$kind(kind) => kind.object(code, objections)),* }
            }

            fn assemble_modifier(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
                match self { $(OperandSlot::$kind(kind) => kind.assemble_modifier(encoder)),* }
            }

            fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
                match self { $(OperandSlot::$kind(kind) => kind.assemble(encoder)),* }
            }

            fn canonicalize(&self, code: &Code, canonical: &mut Code) {
                match self { $(OperandSlot::$kind(kind) => kind.canonicalize(code, canonical)),* }
            }

            #[inline]
            fn weigh(&self, code: &Code, costs: &mut Costs) {
                match self { $(OperandSlot::$kind(kind) => kind.weigh(code, costs)),* }
            }
        }
    };
}

impl OperandSlot {
    /// For some common kinds, whether any bits pass [`check`](Kind::check) and call for no literal.
    #[inline]
    pub const fn is_always_valid(&self) -> bool {
        matches!(self, OperandSlot::AluDelay(_) | OperandSlot::WaitCounters(_))
    }

    /// With all that can be worked out before the bits are known.
    const fn prepared(self) -> OperandSlot {
        if let OperandSlot::Value(value) = self {
            OperandSlot::Value(value.prepared())
        } else {
            self
        }
    }

    /// Whether its text is a number whose meaning has no name, and so may be another elsewhere.
    pub fn is_bare_number(&self, code: &Code) -> bool {
        match self {
            OperandSlot::BufferFormat(kind) => !kind.has_name(code),
            OperandSlot::DependencyCounters(kind) => !kind.has_name(code),
            OperandSlot::HardwareRegister(kind) => kind.name(code).is_none(),
            OperandSlot::Message(kind) => !kind.has_name(code),
            OperandSlot::Version(kind) => !kind.has_name(code),
            _ => false,
        }
    }

    /// Its part in the cache policy.
    pub fn policy(&self, code: &Code) -> Option<Policy> {
        match self {
            OperandSlot::Flag(flag) => flag.policy,
            OperandSlot::NamedChoice(choice) => choice.policy,
            OperandSlot::TemporalHint(hint) => Some(hint.policy(code)),
            _ => None,
        }
    }

    pub fn is_off(&self) -> bool {
        matches!(self, OperandSlot::Syntax(syntax::Syntax::Off(..)))
    }
}

operands! {
    branch::Branch,
    buffer_format::BufferFormat,
    cache::TemporalHint,
    counter_wait::Waits,
    counters::DependencyCounters,
    counters::WaitCounters,
    delay::AluDelay,
    dpp::DppControl,
    dpp::LaneSelects,
    event::Event,
    export::ExportSource,
    export::ExportTarget,
    hardware_register::HardwareRegister,
    image::ImageRegisters,
    immediate::Immediate,
    immediate::Literal,
    index_mode::IndexMode,
    interpolation::Attribute,
    interpolation::ParameterSlot,
    kept_bits::KeptBits,
    message::Message,
    modifier::BitList,
    modifier::NamedChoice,
    modifier::Flag,
    modifier::NamedNumber,
    swizzle::Swizzle,
    syntax::Syntax,
    value::Value,
    version::Version,
}
