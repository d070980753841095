//! One call of a language package: a source and options in, records and warnings out.
//!
//! The packages for JavaScript, Python and C add only what their language needs to this.
//!
//! ```
//! use gfxlens_api::request::{Mode, Request, Source};
//!
//! let source = Source::Text("v_mov_b32 v0, 7\ns_endpgm".into());
//! let answer = Request::from_json(r#"{"mcpu": "gfx1100"}"#)?.answer(Mode::Stats, source)?;
//! assert!(answer.warnings.is_empty());
//! assert_eq!(serde_json::json!(answer.records)[0]["vgprs"], 1);
//! # Ok::<(), gfxlens_api::request::Refusal>(())
//! ```

mod analyses;
mod listing;
mod options;
mod refusal;
#[cfg(feature = "schema")]
mod schema;
mod source;
mod warnings;

pub use listing::{Listing, Position, Row};
pub use options::Request;
pub use refusal::Refusal;
#[cfg(feature = "schema")]
pub use schema::schema;
pub use source::Source;

use crate::{Detail, FindingRecord, Illustrator, LanesRecord, Program, RunRecord, StatsRecord};
use serde::{Deserialize, Serialize, Serializer};
use std::str::FromStr;

/// What is asked for. Each is the command's mode of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// A record for each instruction.
    Decode,
    /// The same, with explanations.
    Explain,
    /// A record for each instruction of a text that is taken as assembly.
    Assemble,
    /// Missing waits and hazards.
    Check,
    /// The figures of each function.
    Stats,
    /// A record for each instruction, with its lane maps and matrix layouts.
    Lanes,
    /// A wave after it has run.
    Run,
}

impl FromStr for Mode {
    type Err = Refusal;

    fn from_str(name: &str) -> Result<Mode, Refusal> {
        serde_json::from_value(name.into()).map_err(|error| Refusal::new(format!("mode: {error}")))
    }
}

/// The outcome of a request that was not refused.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// What was asked for.
    pub records: Records,
    /// Sentences that the user must see, such as that the GPU is a guess.
    pub warnings: Vec<String>,
}

/// It serializes as a list of the command's JSON records, or for a run as its one record.
#[derive(Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Records {
    /// Of [`Mode::Decode`], [`Mode::Explain`] and [`Mode::Assemble`].
    Listing(Listing),
    /// Of [`Mode::Check`].
    Findings(Vec<FindingRecord>),
    /// Of [`Mode::Stats`].
    Stats(Vec<StatsRecord>),
    /// Of [`Mode::Lanes`].
    Lanes(Box<Lanes>),
    /// Of [`Mode::Run`].
    Run(Box<RunRecord>),
}

/// It serializes as a list of [`LanesRecord`]s.
#[derive(Debug)]
pub struct Lanes {
    program: Program,
    illustrator: Illustrator,
}

impl Serialize for Lanes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let choice = self.program.choice();
        let input = self.program.input().split_into_functions(choice.target);
        serializer.collect_seq(LanesRecord::all(&input, choice, self.illustrator.clone()))
    }
}

impl Request {
    /// Does the work, but for the records of instructions, which are made as they are used.
    ///
    /// # Errors
    ///
    /// If the source or an option is bad. Text that is not understood is a warning and a record
    /// in [`Mode::Decode`] and [`Mode::Explain`]. In the other modes it is an error, because the
    /// answer would be another program's.
    pub fn answer(&self, mode: Mode, source: Source) -> Result<Answer, Refusal> {
        self.refuse_unused_options(mode)?;
        let mut warnings = Vec::new();
        let opened = source.open(self, mode, &mut warnings)?;
        let mut programs = opened.programs(mode)?;
        for program in &programs {
            warnings.extend(warnings::about(program, programs.len() == 1 && self.object.is_none()));
        }
        let records = match mode {
            Mode::Decode | Mode::Assemble => {
                Records::Listing(Listing::new(programs, Detail::Plain))
            }
            Mode::Explain => Records::Listing(Listing::new(programs, Detail::Explained)),
            Mode::Check => Records::Findings(analyses::check(&programs[0], &mut warnings)?),
            Mode::Stats => Records::Stats(analyses::stats(&programs[0])),
            Mode::Lanes => Records::Lanes(analyses::lanes(programs.remove(0), self)?.into()),
            Mode::Run => {
                Records::Run(analyses::run(&programs[0], &opened, self, &mut warnings)?.into())
            }
        };
        Ok(Answer { records, warnings })
    }
}
