//! The modes that work on whole functions.

use super::source::Opened;
use super::{Lanes, Refusal, Request};
use crate::{
    DEFAULT_STEP_LIMIT, FindingRecord, Illustrator, Program, RunRecord, StatsRecord, doubts_about,
    function_like, function_to_run,
};
use gfxlens_analysis::{Function, blind_spot};
use gfxlens_exec::{Run, Wave};

pub(super) fn check(
    program: &Program,
    warnings: &mut Vec<String>,
) -> Result<Vec<FindingRecord>, Refusal> {
    let target = program.choice().target;
    let mut words = program.input().regions().iter().flat_map(|each| each.instructions(target));
    // An empty list would say that the code is sound.
    if !words.any(|(_, instruction)| instruction.is_valid()) {
        return Err(Refusal::new("there is no valid instruction, so nothing was checked"));
    }
    warnings.extend(blind_spot(target.cpu()));
    Ok(program.findings().collect())
}

pub(super) fn stats(program: &Program) -> Vec<StatsRecord> {
    let choice = program.choice();
    let input = program.input().split_into_functions(choice.target);
    Function::all(&input, choice.target).map(|each| StatsRecord::new(&each, choice)).collect()
}

pub(super) fn lanes(program: Program, request: &Request) -> Result<Lanes, Refusal> {
    let target = program.choice().target;
    let own = program.input().regions().first().map_or(target, |first| first.target(target));
    Ok(Lanes { illustrator: Illustrator::new(&request.settings(), Wave::new(own))?, program })
}

pub(super) fn run(
    program: &Program,
    source: &Opened,
    request: &Request,
    warnings: &mut Vec<String>,
) -> Result<RunRecord, Refusal> {
    let target = program.choice().target;
    let input = program.input().split_into_functions(target);
    let regions = function_to_run(&input).map_err(|count| {
        Refusal::new(format!("there are {count} functions; choose one with the option symbol"))
    })?;
    // A chosen symbol left out the functions that this one may call.
    let whole = source.whole(&input)?;
    let whole = whole.as_ref().map(|whole| whole.split_into_functions(target));
    let own = &input.regions()[regions.start];
    let in_whole = whole.as_deref().and_then(|whole| Some((whole, function_like(own, whole)?)));
    let (input, regions) = in_whole.unwrap_or((&input, regions));

    let start = || Run::of_function(input, regions.clone(), target);
    let (settings, limit) = (request.settings(), request.max_steps.unwrap_or(DEFAULT_STEP_LIMIT));
    warnings.extend(doubts_about(&settings, start(), limit)?);
    let mut run = start();
    settings.iter().try_for_each(|setting| run.wave_mut().set(setting))?;
    let stop = run.finish(limit);
    Ok(RunRecord::new(&run, stop))
}
