//! Finds the registers that some code reads before it writes them, and gives them telling values.

use crate::binding::{Operand, Place, Port};
use crate::language::{Cell, Compiler, Frame};
use crate::number::{Float, Format, Mode, Type, Value};
use crate::plan::{Pass, Plan};
use crate::quantity::Quantity;
use crate::run::Run;
use crate::wave::{BadSetting, Register, Wave};
use gfxlens_decoder::facts::{Access, Flow, Unit};
use rustc_hash::FxHashSet;

/// A wave in which the inputs of some code have values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Start {
    /// As it is before the first instruction.
    pub wave: Wave,
    /// In the order in which the code first reads them.
    pub inputs: Vec<Quantity>,
}

impl Start {
    /// Runs the code for at most `limit` steps, to see what it reads. Whatever the
    /// [`settings`](Wave::set) leave open gets a value that suits its use, such as the lane's number.
    ///
    /// # Errors
    ///
    /// If a setting is bad.
    pub fn telling(mut run: Run, settings: &[String], limit: u64) -> Result<Start, BadSetting> {
        let apply_settings =
            |wave: &mut Wave| settings.iter().try_for_each(|setting| wave.set(setting));
        let mut settled: FxHashSet<Register> = run.wave.registers().collect();
        apply_settings(&mut run.wave)?;
        let mut start = Start { wave: run.wave.clone(), inputs: Vec::new() };
        while run.stop_within(limit).is_none() {
            let Ok(plan) = run.next_plan() else { break };
            for (pass, operand) in operands_read(&plan) {
                let fresh: Vec<Register> =
                    operand.registers().filter(|&each| settled.insert(each)).collect();
                if fresh.is_empty() {
                    continue;
                }
                let ordinal = start
                    .inputs
                    .iter()
                    .filter(|each| each.is_vector() == fresh[0].is_vector())
                    .count();
                start.inputs.extend(
                    Quantity::all_of(&operand)
                        .filter(|each| each.registers().any(|own| fresh.contains(&own))),
                );
                fill(&mut start.wave, pass, &operand, &fresh, ordinal);
                apply_settings(&mut start.wave)?;
                for (register, lane) in fresh
                    .iter()
                    .flat_map(|&each| (0..start.wave.lanes()).map(move |lane| (each, lane)))
                {
                    run.wave.set_word(register, lane, start.wave.word(register, lane));
                }
            }
            run.step();
            settled.extend(run.written().into_iter().flat_map(Quantity::registers));
        }
        Ok(start)
    }

    /// A sentence for each setting whose numbers are not of the float type that the code first reads them as.
    pub fn doubts(&self, settings: &[String]) -> Vec<String> {
        let mut wave = Wave::new(self.wave.target());
        let doubt = |setting: &String| {
            let (registers, given) = wave.apply(&setting.to_ascii_lowercase()).ok()?;
            let mut inputs = self
                .inputs
                .iter()
                .filter(|input| input.registers().any(|own| registers.contains(&own)));
            let input = inputs.find(|input| input.element.is_float() && input.element != given)?;
            let (name, wanted) = (input.name(), input.element);
            let given = match given {
                Type::Bits(_) => return None,
                _ if given.is_float() => given.to_string(),
                _ => "integers".into(),
            };
            Some(format!(
                "The code reads {name} as {wanted}, but {setting} gives it {given}. Write the type, as in 2{wanted}, or the bits in hex."
            ))
        };
        settings.iter().filter_map(doubt).collect()
    }
}

/// The sources, and then the results that may keep some of what they hold.
fn operands_read(plan: &Plan) -> Vec<(&Pass, Operand)> {
    let mut all = Vec::new();
    // A return address is better left unknown.
    for pass in plan.passes.iter().filter(|_| plan.has_target || plan.flow != Flow::Jump) {
        let kept = pass
            .results()
            .filter(|each| matches!(each.access, Access::PartialWrite | Access::ConditionalWrite));
        let (accumulators, sources): (Vec<_>, Vec<_>) =
            pass.sources().partition(|each| each.name == "D");
        all.extend(
            sources
                .into_iter()
                .chain(accumulators)
                .chain(kept)
                .map(|operand| (pass, operand.clone())),
        );
        if plan.unit == Unit::DataShare && plan.instruction.target().cpu().is_among("@gfx6..gfx8") {
            all.push((
                pass,
                Operand::whole(
                    "LIMIT",
                    Type::Bits(32),
                    Place::Registers(Register::M0),
                    Access::Read,
                ),
            ));
        }
    }
    all
}

/// Gives a value to every element that the `fresh` registers have room for.
pub(crate) fn fill(
    wave: &mut Wave,
    pass: &Pass,
    operand: &Operand,
    fresh: &[Register],
    ordinal: usize,
) {
    let element = operand.shape.element;
    let (is_vector, is_mask) = (fresh[0].is_vector(), element == Type::Mask);
    let lanes = if is_vector || is_mask { wave.lanes() } else { 1 };
    let count = if is_mask || fresh[0] == Register::SCC {
        1
    } else {
        32 * operand.dwords / element.width()
    };

    let mut compiler = Compiler::default();
    let slots = compiler.operand(operand.name, (0..count).map(|_| element));
    let lane_slot = compiler.input("LANE");
    compiler.constant("LANES", wave.lanes() as i128);
    compiler.constant("VADDR_BITS", i128::from(element.width()));
    compiler.compile(
        pass.examples
            .iter()
            .map(String::as_str)
            .filter(|line| line.split(' ').next() == Some(operand.name)),
    );
    let program = compiler.finish();
    let mut frame = Frame::new(&program, Mode::PLAIN);

    for lane in 0..lanes {
        fresh
            .iter()
            .filter(|_| lane == 0 || is_vector)
            .for_each(|&register| wave.set_word(register, lane, 0.into()));
        for (index, slot) in slots.clone().enumerate() {
            frame.set(
                slot,
                Cell::of(telling(
                    operand,
                    if is_vector || is_mask { lane } else { 2 + ordinal },
                    index,
                    ordinal * usize::from(is_vector),
                )),
            );
        }
        frame.set(lane_slot, Cell::of(lane as i128));
        frame.run_alone(&program);
        for (index, slot) in (0..).zip(slots.clone()) {
            let patches = Port::new(operand.place, element, index * element.width()).store(
                frame.get(slot),
                lane,
                Mode::PLAIN,
            );
            patches
                .filter(|(register, _)| fresh.contains(register))
                .for_each(|(register, patch)| wave.patch(register, lane, patch));
        }
    }
}

/// A value from which a person can tell the lane, the element and the register.
fn telling(operand: &Operand, lane: usize, index: usize, ordinal: usize) -> Value {
    let float = |value: f64| Float::of_f64(value, Format::F64, Mode::PLAIN).into();
    match (operand.name, operand.shape.element) {
        ("M0", _) => 1.into(),
        ("LIMIT", _) => (-1).into(),
        (_, Type::Mask | Type::Bits(1)) => lane.is_multiple_of(2).into(),
        (_, Type::Small(_)) => float([1.0, 2.0, 0.5, 4.0][(lane + index) % 4]),
        // RDNA 3 needs the same factors in every 16 lanes.
        ("A" | "B", Type::Float(_)) => float(((lane % 16 + index) % 4) as f64),
        ("A" | "B", _) => (((lane % 16 + index) % 4) as i128).into(),
        ("C", _) => 0.into(),
        (_, Type::Float(_)) => float(
            lane as f64 * [1.0, -0.25, 0.5][ordinal % 3]
                + [0.5, 4.0, 10.0][ordinal % 3]
                + index as f64 / 4.0,
        ),
        (_, element) if element.width() < 32 => ((lane + 64 * index + 16 * ordinal) as i128).into(),
        _ => ((lane + 100 * ordinal + 1000 * index) as i128).into(),
    }
}
