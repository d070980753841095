//! Runs a program. Each part of an expression is worked out for all of a frame's lanes before the next.

use super::cell::{Cell, Taint};
use super::compiler::Program;
use super::expression::{Expression, Far, Target};
use super::lane_set::LaneSet;
use crate::number::{Mode, Value};

const MOST_ARGUMENTS: usize = 4;

/// Gives what is not among a lane's own operands.
pub(crate) trait Outside {
    fn read(&mut self, lane: usize, far: Far, place: Value) -> Cell;
    fn write(&mut self, lane: usize, far: Far, place: Value, cell: Cell);
}

/// For programs that have only their slots.
pub(crate) struct Nowhere;

/// The values of a program's slots, in `N` lanes.
pub(crate) struct Frame<const N: usize = 1> {
    /// By slot, and then by lane.
    pub columns: Vec<[Cell; N]>,
    pub mode: Mode,
}

/// The values of an expression, by lane.
enum Column<'a, const N: usize> {
    Same(Cell),
    Each(&'a [Cell; N]),
}

impl<const N: usize> Column<'_, N> {
    fn at(&self, lane: usize) -> &Cell {
        match self {
            Column::Same(cell) => cell,
            Column::Each(cells) => &cells[lane],
        }
    }
}

impl Outside for Nowhere {
    fn read(&mut self, _: usize, _: Far, _: Value) -> Cell {
        Cell::UNKNOWN
    }

    fn write(&mut self, _: usize, _: Far, _: Value, _: Cell) {}
}

impl Frame {
    pub fn get(&self, slot: usize) -> Cell {
        self.columns[slot][0]
    }

    pub fn set(&mut self, slot: usize, cell: Cell) {
        self.columns[slot] = [cell];
    }

    /// For a program that has only its slots.
    pub fn run_alone(&mut self, program: &Program) {
        self.run(program, LaneSet::FIRST, &mut Nowhere);
    }

    pub(super) fn value_of(&self, expression: &Expression) -> Value {
        let mut cells = [Cell::UNKNOWN];
        self.evaluate(expression, LaneSet::FIRST, &mut Nowhere, &mut cells);
        cells[0].value
    }
}

impl<const N: usize> Frame<N> {
    pub fn new(program: &Program, mode: Mode) -> Frame<N> {
        Frame { columns: vec![[Cell::UNKNOWN; N]; program.slots.len()], mode }
    }

    pub fn run(&mut self, program: &Program, lanes: LaneSet, outside: &mut dyn Outside) {
        let mut cells = [Cell::UNKNOWN; N];
        for statement in &program.statements {
            self.evaluate(&statement.value, lanes, outside, &mut cells);
            match &statement.target {
                Target::Slot(slot) => {
                    if let Some(format) = program.slots[*slot].format {
                        for lane in lanes {
                            let value = &mut cells[lane].value;
                            if !matches!(value, Value::Float(float) if float.format == format) {
                                let float = value.as_float(format, self.mode);
                                *value = float.map_or(Value::UNKNOWN, Value::Float);
                            }
                        }
                    }
                    self.columns[*slot] = cells;
                }
                Target::Far(far, place) => {
                    let mut room = None;
                    let places = self.column(place, lanes, outside, &mut room);
                    for lane in lanes {
                        let place = places.at(lane);
                        outside.write(lane, *far, place.value, cells[lane].tainted(place.taint));
                    }
                }
            }
        }
    }

    /// The value in one lane of a name that the program has given a value.
    pub fn result(&self, name: &Expression, lane: usize) -> Cell {
        match name {
            Expression::Constant(value) => Cell::of(*value),
            Expression::Slot(slot) => self.columns[*slot][lane],
            _ => panic!("a name stands for a constant or a slot"),
        }
    }

    /// Constants and slots are at hand. Anything else is worked out in `room`.
    fn column<'a>(
        &'a self,
        expression: &Expression,
        lanes: LaneSet,
        outside: &mut dyn Outside,
        room: &'a mut Option<[Cell; N]>,
    ) -> Column<'a, N> {
        match expression {
            Expression::Constant(value) => Column::Same(Cell::of(*value)),
            Expression::Slot(slot) => Column::Each(&self.columns[*slot]),
            _ => {
                let cells = room.insert([Cell::UNKNOWN; N]);
                self.evaluate(expression, lanes, outside, cells);
                Column::Each(cells)
            }
        }
    }

    /// The cells of the other lanes stay as they are.
    fn evaluate(
        &self,
        expression: &Expression,
        lanes: LaneSet,
        outside: &mut dyn Outside,
        cells: &mut [Cell; N],
    ) {
        let mode = self.mode;
        match expression {
            _ if lanes.is_empty() => {}
            Expression::Constant(value) => lanes.for_each(|lane| cells[lane] = Cell::of(*value)),
            Expression::Slot(slot) => {
                lanes.for_each(|lane| cells[lane] = self.columns[*slot][lane])
            }
            Expression::Table(slot, entries) => {
                for lane in lanes {
                    let index = self.columns[*slot][lane].number();
                    cells[lane] = index.map_or(Cell::UNKNOWN, |at| Cell::of(entries[at as usize]));
                }
            }
            Expression::Binary(operator, both) => {
                self.evaluate(&both[0], lanes, outside, cells);
                let mut room = None;
                let others = self.column(&both[1], lanes, outside, &mut room);
                for lane in lanes {
                    let (a, b) = (&mut cells[lane], others.at(lane));
                    a.taint |= b.taint;
                    a.taint |= Taint::approximate_if(operator.is_in_doubt(&a.value, &b.value));
                    operator.apply(&mut a.value, &b.value, mode);
                }
            }
            Expression::Choice(parts) => {
                let [condition, yes, no] = &**parts;
                let index = |value: Value| value.bits().is_true().map(|holds| (!holds).into());
                self.choose(condition, index, [yes, no].into_iter(), lanes, outside, cells);
            }
            Expression::Element(elements, index) => {
                let known = |value: Value| value.bits().known().map(|index| index as usize);
                self.choose(index, known, elements.iter(), lanes, outside, cells);
            }
            Expression::Call(function, arguments) => {
                self.call(arguments, lanes, outside, cells, |values| function.apply(values, mode));
            }
            Expression::Convert(conversion, arguments) => {
                let convert = |values: &[Value]| (conversion.apply(values, mode), false);
                self.call(arguments, lanes, outside, cells, convert);
            }
            Expression::Far(far, place) => {
                self.evaluate(place, lanes, outside, cells);
                for lane in lanes {
                    let place = cells[lane];
                    cells[lane] = outside.read(lane, *far, place.value).tainted(place.taint);
                }
            }
        }
    }

    /// Each option is worked out only in the lanes that choose it, or whose choice is not known.
    fn choose<'e>(
        &self,
        selector: &Expression,
        index: impl Fn(Value) -> Option<usize>,
        options: impl Iterator<Item = &'e Expression>,
        lanes: LaneSet,
        outside: &mut dyn Outside,
        cells: &mut [Cell; N],
    ) {
        let (mut choices, mut taints) = ([None; N], [Taint::NONE; N]);
        self.evaluate(selector, lanes, outside, cells);
        for lane in lanes {
            (choices[lane], taints[lane]) = (index(cells[lane].value), cells[lane].taint);
            cells[lane] = Cell::UNKNOWN;
        }
        let undecided = lanes.those(|lane| choices[lane].is_none());
        for (number, option) in options.enumerate() {
            self.evaluate(
                option,
                lanes.those(|lane| choices[lane] == Some(number)),
                outside,
                cells,
            );
            if !undecided.is_empty() {
                let mut room = None;
                let values = self.column(option, undecided, outside, &mut room);
                for lane in undecided {
                    let cell = *values.at(lane);
                    cells[lane] = if number == 0 { cell } else { cells[lane].or(cell) };
                }
            }
        }
        lanes.for_each(|lane| cells[lane].taint |= taints[lane]);
    }

    /// `apply` gives the result, and whether it is only approximate.
    fn call(
        &self,
        arguments: &[Expression],
        lanes: LaneSet,
        outside: &mut dyn Outside,
        cells: &mut [Cell; N],
        apply: impl Fn(&[Value]) -> (Value, bool),
    ) {
        let mut rooms = [const { None }; MOST_ARGUMENTS];
        let mut columns = [const { Column::Same(Cell::UNKNOWN) }; MOST_ARGUMENTS];
        for ((column, room), argument) in columns.iter_mut().zip(&mut rooms).zip(arguments) {
            *column = self.column(argument, lanes, outside, room);
        }
        let mut values = [Value::UNKNOWN; MOST_ARGUMENTS];
        for lane in lanes {
            let mut taint = Taint::NONE;
            for (value, column) in values.iter_mut().zip(&columns[..arguments.len()]) {
                *value = column.at(lane).value;
                taint |= column.at(lane).taint;
            }
            let (value, is_approximate) = apply(&values[..arguments.len()]);
            cells[lane] = Cell { value, taint: taint | Taint::approximate_if(is_approximate) };
        }
    }
}
