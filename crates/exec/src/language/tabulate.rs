//! Works out once what follows from a lane's number alone, as most of a DPP pattern does.

use super::cell::Cell;
use super::compiler::Program;
use super::evaluate::Frame;
use super::expression::Expression;
use crate::number::{Mode, Value};

impl Program {
    /// `slot` will have a number below `count`.
    pub fn tabulate(&mut self, slot: usize, count: u32) {
        if self.slots[slot].is_loaded {
            let mut frame = Frame::new(self, Mode::PLAIN);
            for statement in &mut self.statements {
                statement.value.tabulate(slot, count, &mut frame);
            }
        }
    }
}

impl Expression {
    fn tabulate(&mut self, slot: usize, count: u32, frame: &mut Frame) {
        if self.parts().is_empty() || !self.follows_from(slot) {
            return self.parts().iter_mut().for_each(|part| part.tabulate(slot, count, frame));
        }
        let entry = |number: u32| {
            frame.set(slot, Cell::of(i128::from(number)));
            frame.value_of(self).bits()
        };
        *self = Expression::Table(slot, (0..count).map(entry).collect());
    }

    /// Floats are left out, since they also follow from MODE.
    fn follows_from(&mut self, slot: usize) -> bool {
        match self {
            Expression::Constant(value) => matches!(value, Value::Integer(_)),
            Expression::Slot(own) => *own == slot,
            Expression::Binary(..) | Expression::Choice(_) => {
                self.parts().iter_mut().all(|part| part.follows_from(slot))
            }
            _ => false,
        }
    }

    fn parts(&mut self) -> &mut [Expression] {
        match self {
            Expression::Binary(_, both) => &mut **both,
            Expression::Choice(parts) => &mut **parts,
            _ => &mut [],
        }
    }
}
