//! The record of `--run`.

use gfxlens_exec::{BadSetting, LaneAddress, Run, Start, Stop, Word};
use gfxlens_input::{Input, Region};
use serde::{Serialize, Serializer};
use std::ops::Range;

/// How many steps a run takes at most, unless the user says otherwise.
pub const DEFAULT_STEP_LIMIT: u64 = 100_000;

/// A wave after it has run. Addresses are in hex.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RunRecord {
    /// Why and where it ended.
    pub stop: StopRecord,
    /// How many instructions ran.
    pub steps: u64,
    /// Each dword that was set or written, by its name. `None` is a value that is not known whole.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(feature = "schema", schemars(with = "Object<PerLane<Option<u32>>>"))]
    pub registers: Vec<(String, PerLane<Option<u32>>)>,
    /// Those of which only some bits are known, in hex with `?` for each other digit.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(feature = "schema", schemars(with = "Object<PerLane<String>>"))]
    pub partly_known: Vec<(String, PerLane<String>)>,
    /// The registers and the addresses of LDS that hold something which the hardware only approximates.
    pub approximate: Vec<String>,
    /// The first branch that went by such a value.
    pub doubtful_branch: Option<String>,
    /// Sentences on what the results take for granted.
    pub assumptions: Vec<String>,
    /// The dwords of LDS that were set or written, by address.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(feature = "schema", schemars(with = "Object<Option<u32>>"))]
    pub lds: Vec<(String, Option<u32>)>,
    /// For each memory instruction, by its address: where each lane last went, or `inactive`.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(feature = "schema", schemars(with = "Object<Vec<Option<String>>>"))]
    pub accesses: Vec<(String, Vec<Option<String>>)>,
}

/// The end of a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct StopRecord {
    /// `end`, `return`, `limit` or `unsupported`.
    pub reason: &'static str,
    /// Of the instruction that ended it, or that was not run.
    pub address: String,
    /// A sentence.
    pub message: String,
}

/// Something about a register.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "PerLane_{T}"))]
pub enum PerLane<T> {
    /// A scalar register has it once.
    Scalar(T),
    /// A vector register has it for each lane.
    Vector(Vec<T>),
}

impl<T> PerLane<T> {
    fn of(words: &[Word], each: impl Fn(Word) -> T) -> PerLane<T> {
        match words {
            [only] => PerLane::Scalar(each(*only)),
            _ => PerLane::Vector(words.iter().copied().map(each).collect()),
        }
    }
}

impl RunRecord {
    /// Of a run that has come to this stop.
    pub fn new(run: &Run, stop: Stop) -> RunRecord {
        let (wave, hex) = (run.wave(), |address: u64| format!("{address:#x}"));
        let registers = || wave.registers().map(|each| (each.to_string(), wave.words(each)));
        let lds = || wave.lds().map(|(address, word)| (hex(address.into()), word));
        let is_partial = |word: &Word| word.unknown != 0 && word.unknown != u32::MAX;
        let approximate = registers()
            .filter(|(_, words)| words.iter().any(|word| word.is_approximate))
            .map(|(name, _)| name)
            .chain(lds().filter(|(_, word)| word.is_approximate).map(|(address, _)| address));
        let lane = |lane: &LaneAddress| match *lane {
            LaneAddress::At(address) => Some(hex(address)),
            LaneAddress::Inactive => Some("inactive".into()),
            LaneAddress::Unknown => None,
        };
        let accesses = run.accesses().iter();
        RunRecord {
            stop: StopRecord {
                reason: stop.reason.name(),
                address: hex(stop.address),
                message: stop.message,
            },
            steps: run.steps(),
            registers: registers()
                .map(|(name, words)| (name, PerLane::of(words, Word::known)))
                .collect(),
            partly_known: registers()
                .filter(|(_, words)| words.iter().any(is_partial))
                .map(|(name, words)| (name, PerLane::of(words, |word| format!("0x{word}"))))
                .collect(),
            approximate: approximate.collect(),
            doubtful_branch: run.doubtful_branch().map(hex),
            assumptions: run.assumptions().collect(),
            lds: lds().map(|(address, word)| (address, word.known())).collect(),
            accesses: accesses
                .map(|(&at, all)| (hex(at), all.iter().map(lane).collect()))
                .collect(),
        }
    }
}

/// What [`as_object`] makes of its pairs.
#[cfg(feature = "schema")]
type Object<T> = indexmap::IndexMap<String, T>;

fn as_object<S: Serializer, T: Serialize>(
    pairs: &[(String, T)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

/// The regions of the one function that it is plain to run: the only one, or else the only kernel.
/// The input has been [split](Input::split_into_functions). The error is how many it has.
pub fn function_to_run(input: &Input) -> Result<Range<usize>, usize> {
    let all: Vec<_> = input.bodies().collect();
    let is_kernel = |regions: &&Range<usize>| input.regions()[regions.start].descriptor().is_some();
    match (&all[..], &all.iter().filter(is_kernel).collect::<Vec<_>>()[..]) {
        ([only], _) | (_, &[only]) => Ok(only.clone()),
        _ => Err(all.len()),
    }
}

/// The regions of the function that starts as `first` does, which is of the same file read for one symbol.
/// That left out the functions which it may call.
pub fn function_like(first: &Region, whole: &Input) -> Option<Range<usize>> {
    let is_like = |other: &Region| {
        (other.address(), other.labels().first()) == (first.address(), first.labels().first())
    };
    whole.bodies().find(|regions| is_like(&whole.regions()[regions.start]))
}

/// A sentence for each setting that is not of the type as which a run, of at most `limit` steps, first reads it.
pub fn doubts_about(settings: &[String], run: Run, limit: u64) -> Result<Vec<String>, BadSetting> {
    /// A register that is read only later is not looked at.
    const MOST_STEPS: u64 = 500;
    Ok(Start::telling(run, settings, limit.min(MOST_STEPS))?.doubts(settings))
}
