//! Whatever the user could have meant otherwise, in sentences.

use crate::{Program, name_objects};
use gfxlens_input::{ByteOrder, Form, Input, Origin};

/// `may_hide_others` says that no object was chosen, and that this is the only program in the answer.
pub(super) fn about(program: &Program, may_hide_others: bool) -> Vec<String> {
    let input = program.input();
    let mut warnings: Vec<_> = input.notices().iter().map(ToString::to_string).collect();
    if !input.regions().is_empty() {
        warnings.extend(other_byte_orders(input));
        warnings.extend(other_objects(program).filter(|_| may_hide_others));
        warnings.extend(program.warnings());
        warnings.extend(wrong_target(program));
    }
    warnings
}

/// Dwords are how the tools print code, so only another reading is worth a warning.
fn other_byte_orders(input: &Input) -> Option<String> {
    let reading = input.reading();
    let others = input.other_readings().iter().filter(|other| other.form() == Form::Bytes);
    let others: Vec<_> =
        others.map(|other| format!("{other} (byte_order {})", other.byte_order().name())).collect();
    let is_plain = input.is_assembly() || reading.byte_order() == ByteOrder::Dwords;
    (!is_plain && !others.is_empty())
        .then(|| format!("The text was read as {reading}, not as {}.", others.join(" or ")))
}

fn other_objects(program: &Program) -> Option<String> {
    let (input, choice) = (program.input(), program.choice());
    let open = input.object().filter(|_| input.objects().len() > 1)?;
    let fits = |&index: &usize| input.objects()[index].runs_on(choice.target.cpu());
    if choice.origin == Origin::Chosen && (0..input.objects().len()).filter(fits).eq([open]) {
        return None;
    }
    let (number, all) = (open + 1, name_objects(input.objects(), None));
    Some(format!("This is code object {number} of these: {all}. The option object chooses one."))
}

fn wrong_target(program: &Program) -> Option<String> {
    let (input, choice) = (program.input(), program.choice());
    let cpu = choice.target.cpu();
    let object = input.object().map(|index| &input.objects()[index]);
    let own = object.filter(|object| !object.runs_on(cpu)).and_then(|object| {
        let unknown = object.problem().map(|_| "a GPU that gfxlens does not know");
        Some(object.target_id()).filter(|id| !id.is_empty()).or(unknown)
    });
    match own {
        Some(own) => Some(format!("The code is for {own}, but is decoded as {}.", cpu.name())),
        None if choice.origin.is_guess() => None,
        None => input.better_target(choice.target).map(|better| better.to_string()),
    }
}
