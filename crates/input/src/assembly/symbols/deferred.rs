//! Assignments that use names which are defined later.
//!
//! Each waits for its missing names, and is worked out when the last arrives. So a chain of any
//! length takes one pass, and a name that is set again meanwhile keeps the value that it had.

use super::value::Value;
use gfxlens_decoder::Cpu;
use gfxlens_decoder::assemble::evaluate_on;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A value, or a clause that says why there is none.
pub(super) type Outcome = Result<Value, Rc<str>>;

/// What an expression has for one mention of a name: its value, or else the name to wait for.
pub(super) type Input = Result<Value, String>;

/// An assignment, and the index of one of its inputs.
type Slot = (u32, u32);

struct Assignment {
    expression: Box<str>,
    /// In the order in which the expression mentions them.
    inputs: Box<[Value]>,
    missing: usize,
    /// What waits for this one.
    waiting: Vec<Slot>,
}

pub(super) struct Deferred {
    cpu: Cpu,
    assignments: Vec<Assignment>,
    outcomes: Vec<Option<Outcome>>,
    /// Those of the pass before, which made the same assignments in the same order.
    earlier: Vec<Option<Outcome>>,
    /// What waits for each name that has no definition yet.
    waiting: BTreeMap<String, Vec<Slot>>,
}

impl Deferred {
    pub fn new(cpu: Cpu) -> Deferred {
        let (assignments, outcomes, earlier, waiting) = Default::default();
        Deferred { cpu, assignments, outcomes, earlier, waiting }
    }

    pub fn count(&self) -> usize {
        self.assignments.len()
    }

    /// Gives the value that stands for the result.
    pub fn add(&mut self, expression: &str, inputs: Vec<Input>) -> Value {
        let number = self.assignments.len() as u32;
        self.outcomes.push(None);
        self.assignments.push(Assignment {
            expression: expression.into(),
            inputs: vec![Value::External; inputs.len()].into(),
            missing: inputs.len(),
            waiting: Vec::new(),
        });
        for (slot, input) in (0..).map(|index| (number, index)).zip(inputs) {
            match input {
                Ok(value) => self.deliver(vec![slot], Ok(value)),
                Err(name) => self.waiting.entry(name).or_default().push(slot),
            }
        }
        Value::Deferred(number.to_le_bytes())
    }

    /// Tells of the first definition of a name.
    pub fn define(&mut self, name: &str, value: Value) {
        if let Some(slots) = self.waiting.remove(name) {
            self.deliver(slots, Ok(value));
        }
    }

    /// `value`, or the result that it stands for if there is one by now.
    pub fn resolve(&self, value: Value) -> Value {
        let outcome = value.deferred().and_then(|number| self.outcomes[number].clone());
        outcome.and_then(Result::ok).unwrap_or(value)
    }

    /// `value`, or what became of it in the pass before.
    pub fn earlier(&self, value: Value) -> Outcome {
        let Some(number) = value.deferred() else { return Ok(value) };
        let outcome = self.earlier.get(number).cloned().flatten();
        outcome.unwrap_or_else(|| Err("its definition goes round in a circle".into()))
    }

    /// Ends the waiting, with what `undefined` says of each name that never came. Gives whether
    /// all turned out as in the pass before.
    pub fn settle(&mut self, undefined: &dyn Fn(&str) -> Outcome) -> bool {
        for (name, slots) in std::mem::take(&mut self.waiting) {
            self.deliver(slots, undefined(&name));
        }
        self.outcomes == self.earlier
    }

    pub fn start_again(&mut self) {
        self.earlier = std::mem::take(&mut self.outcomes);
        self.assignments.clear();
    }

    fn deliver(&mut self, slots: Vec<Slot>, outcome: Outcome) {
        let mut news = vec![(slots, outcome)];
        while let Some((slots, mut outcome)) = news.pop() {
            if let Some(source) = outcome.as_ref().ok().and_then(|value| value.deferred()) {
                let Some(known) = &self.outcomes[source] else {
                    self.assignments[source].waiting.extend(slots);
                    continue;
                };
                outcome = known.clone();
            }
            for (number, index) in slots {
                if let Some(result) = self.fill(number as usize, index as usize, &outcome) {
                    self.outcomes[number as usize] = Some(result.clone());
                    news.push((
                        std::mem::take(&mut self.assignments[number as usize].waiting),
                        result,
                    ));
                }
            }
        }
    }

    /// Gives the assignment's outcome, if this input decides it.
    fn fill(&mut self, number: usize, index: usize, input: &Outcome) -> Option<Outcome> {
        self.outcomes[number].is_none().then_some(())?;
        let assignment = &mut self.assignments[number];
        let Ok(value) = input else { return Some(input.clone()) };
        assignment.inputs[index] = *value;
        assignment.missing -= 1;
        (assignment.missing == 0).then_some(())?;
        let next = Cell::new(0);
        let lookup = |_: &str| assignment.inputs.get(next.replace(next.get() + 1))?.seen_from(None);
        match evaluate_on(Some(self.cpu), &assignment.expression, &lookup) {
            Ok(symbol) => symbol.map(Value::of).map(Ok),
            Err(mistake) => Some(Err(format!("in its definition, {mistake}").into())),
        }
    }
}
