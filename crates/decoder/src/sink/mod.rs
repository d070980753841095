//! What operand kinds write to, one for each direction. The code that drives them is in later layers.
//!
//! | Sink | Receives | Driven by |
//! |---|---|---|
//! | [`FactSheet`] | operands and their access | `facts` |
//! | [`Printer`] | text | `print` |
//! | [`Notebook`] | meanings | `explain` |
//! | [`Objections`] | reasons not to assemble it | `explain`, `assemble` |
//! | [`Encoder`] | bits, from text | `assemble` |
//! | [`Costs`] | how rare the fields' values are | `fit` |

mod costs;
mod encoder;
mod fact_sheet;
mod high_vgprs;
mod notebook;
mod objections;
mod place;
mod printer;

pub(crate) use costs::{Costs, REFUSED};
pub(crate) use encoder::Encoder;
pub(crate) use fact_sheet::FactSheet;
pub(crate) use high_vgprs::HighVgprs;
pub(crate) use notebook::{Addition, HardwareBits, Notebook, Remark, RemarkKind};
pub(crate) use objections::Objections;
pub(crate) use place::Place;
pub(crate) use printer::{Printer, Sink};
