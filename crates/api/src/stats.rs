//! The records of `--stats`. They own their data, and no field is left out, so any format carries them.

use gfxlens_analysis::{Entry, Function, Limit, Mix, PerFile, Step};
use gfxlens_decoder::facts::Flow;
use gfxlens_input::{TargetChoice, demangle};
use serde::{Deserialize, Serialize};

/// A function at a glance. What its input does not tell is `None`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct StatsRecord {
    /// The symbol, as the input has it.
    pub function: Option<String>,
    /// The same for people, if it is mangled.
    pub demangled: Option<String>,
    /// `kernel`, `function` or `fragment`.
    pub kind: String,
    /// Of its first instruction, in hex.
    pub address: String,
    /// The CPU that the figures are for.
    pub mcpu: String,
    /// 32 or 64.
    pub wave_size: u32,
    /// How many it has, with any words that do not decode.
    pub instructions: u32,
    /// Their size.
    pub bytes: usize,
    /// How many basic blocks they make.
    pub blocks: usize,
    /// The highest number of a VGPR in the code, plus one.
    pub vgprs: u32,
    /// The same for AGPRs.
    pub agprs: u32,
    /// The same for SGPRs.
    pub sgprs: u32,
    /// What a kernel's descriptor asks for.
    pub allocated: PerFile<Option<u32>>,
    /// The most that are live at once, if any are.
    pub live: PerFile<Option<PeakRecord>>,
    /// The LDS of a workgroup, without any that is asked for at launch.
    pub lds_bytes: Option<u32>,
    /// The scratch memory of a work-item.
    pub scratch_bytes: Option<u32>,
    /// How many VGPRs the compiler says that it spilled.
    pub vgpr_spills: Option<u32>,
    /// The same for SGPRs.
    pub sgpr_spills: Option<u32>,
    /// Waves for each SIMD, as clang counts them.
    pub occupancy: Option<u32>,
    /// How many a SIMD could hold.
    pub max_occupancy: Option<u32>,
    /// What each resource allows.
    pub limits: Vec<Limit>,
    /// Its instructions by unit.
    pub mix: Mix,
    /// In order of address, each followed by those inside it.
    pub loops: Vec<LoopRecord>,
    /// Sentences on what the figures take for granted.
    pub assumptions: Vec<String>,
}

/// A loop, with those inside it. Addresses are in hex.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LoopRecord {
    /// The address by which it is entered.
    pub header: String,
    /// The line there, if the input was text.
    pub line: Option<usize>,
    /// 1 if it is in no other loop.
    pub depth: u32,
    /// The address of its lowest instruction.
    pub first: String,
    /// That of its highest.
    pub last: String,
    /// How many basic blocks it has.
    pub blocks: usize,
    /// How many instructions.
    pub instructions: u32,
    /// Those by unit.
    pub mix: Mix,
}

/// The most registers of one file that are live at once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PeakRecord {
    /// How many.
    pub count: u32,
    /// Of the first instruction that has so many, in hex.
    pub address: String,
    /// Its line, if the input was text.
    pub line: Option<usize>,
}

impl StatsRecord {
    /// Measures a function, which was decoded for `choice`.
    pub fn new(function: &Function, choice: &TargetChoice) -> StatsRecord {
        let demangled = function.name().and_then(demangle);
        StatsRecord { demangled, ..StatsRecord::lean(function, choice) }
    }

    /// The same without [`demangled`](Self::demangled), so that no demangler is linked in.
    pub fn lean(function: &Function, choice: &TargetChoice) -> StatsRecord {
        let (steps, resources) = (function.steps(), function.resources());
        let address = |step: usize| format!("{:#x}", steps[step].address());
        let (mcpu, mix) = (function.target().cpu().name(), function.mix(0..steps.len()));
        let guess = choice.origin.is_guess().then(|| {
            format!("The GPU is only a guess, and the figures may differ on another than {mcpu}.")
        });
        // Elsewhere such a jump is most likely the return.
        let is_computed = |step: &Step| step.flow == Flow::Jump && step.target.is_none();
        let jump = (function.entry() == Entry::Kernel && steps.iter().any(is_computed)).then_some(
            "It jumps to a computed address, so loops and live registers may be missed.",
        );
        let loops = function.loops().into_iter().map(|each| LoopRecord {
            header: address(each.header),
            line: function.line_of(each.header),
            depth: each.depth,
            first: address(each.span.start),
            last: address(each.span.end - 1),
            blocks: each.block_count,
            instructions: each.mix.instructions(),
            mix: each.mix,
        });
        let live = function.liveness().peaks.map(|peak| {
            peak.map(|peak| PeakRecord {
                count: peak.count,
                address: address(peak.step),
                line: function.line_of(peak.step),
            })
        });
        let kind = match function.entry() {
            Entry::Kernel => "kernel",
            Entry::Callable => "function",
            Entry::Fragment => "fragment",
        };
        let assumptions = resources.assumptions.into_iter().chain(jump).map(String::from);
        StatsRecord {
            function: function.name().map(Into::into),
            demangled: None,
            kind: kind.into(),
            address: format!("{:#x}", function.regions()[0].address()),
            mcpu: mcpu.into(),
            wave_size: function.target().wave_size(),
            instructions: mix.instructions(),
            bytes: steps.iter().map(|step| step.instruction.bytes().len()).sum(),
            blocks: function.graph().blocks().len(),
            vgprs: resources.used.vgprs,
            agprs: resources.used.agprs,
            sgprs: resources.used.sgprs,
            allocated: resources.allocated,
            live,
            lds_bytes: resources.lds_bytes,
            scratch_bytes: resources.scratch_bytes,
            vgpr_spills: resources.vgpr_spills,
            sgpr_spills: resources.sgpr_spills,
            occupancy: resources.occupancy.as_ref().map(|occupancy| occupancy.waves),
            max_occupancy: resources.occupancy.as_ref().map(|occupancy| occupancy.most_waves),
            limits: resources.occupancy.map(|occupancy| occupancy.limits).unwrap_or_default(),
            mix,
            loops: loops.collect(),
            assumptions: guess.into_iter().chain(assumptions).collect(),
        }
    }

    /// What would make room for another wave, as a sentence, if less of anything would.
    pub fn advice(&self) -> Option<String> {
        let limiting = self.limits.iter().filter(|limit| limit.is_limiting);
        let savings = limiting.map(|limit| {
            let (excess, unit) = (limit.excess?, limit.resource.unit());
            Some(format!("at most {} {unit} ({excess} fewer)", limit.amount - excess))
        });
        let savings = savings.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())?;
        Some(format!("Another wave would fit with {}.", savings.join(" and ")))
    }
}
