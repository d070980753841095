use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Shortcut, TEMPLATES};
use crate::Target;
use crate::isa::Code;
use crate::isa::Words;
use crate::operand::Kind;
use crate::sink::Printer;
use crate::tables::{Entry, Form};

/// One place for each list of operands that has a template.
fn distinct_places() -> impl Iterator<Item = usize> {
    let mut seen = BTreeSet::new();
    (0..Form::PLACES).filter(move |&place| {
        let operands = Form::at(place).operands_to_read(false).map(core::ptr::from_ref);
        TEMPLATES[place].size != 0 && seen.insert(operands.collect::<Vec<_>>())
    })
}

/// Whether the template wrote the text.
fn assert_reads_as_by_the_full_rules(place: usize, mut code: Code) -> bool {
    let Some((shortcut, has_literal)) = Shortcut::of(place, &code) else { return false };
    if has_literal && !code.has_room_for_literal() {
        return false;
    }
    code.literal_size = 4 * u8::from(has_literal);
    let (form, mnemonic) = (Form::at(place), Entry::all()[0].mnemonic);
    let sizes = form.operands().map(|operand| operand.check(&code).expect("a valid operand"));
    assert_eq!(sizes.max().unwrap_or(0), code.literal_size, "{form:?} in {code:?}");

    let mut text = Vec::new();
    if shortcut.write(mnemonic, &code, &mut text).is_none() {
        assert!(text.is_empty());
        return false;
    }
    let mut in_full = [mnemonic.as_bytes(), form.suffix.as_bytes()].concat();
    let mut printer = Printer::new(&mut in_full);
    form.operands().for_each(|operand| operand.print(&code, &mut printer));
    assert!(!printer.owes_space());
    assert_eq!(String::from_utf8(text), String::from_utf8(in_full), "{form:?} in {code:?}");
    true
}

#[test]
fn what_fits_a_template_reads_as_it_does_by_the_full_rules() {
    let cpus = ["gfx600", "gfx803", "gfx942", "gfx1100", "gfx1250"].map(|cpu| (cpu, ""));
    let targets = cpus.into_iter().chain([("gfx1100", "+wavefrontsize64")]);
    let mut state = 1_u64;
    let mut random = move || {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (state ^ state >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
    };
    for target in targets.map(|(cpu, attributes)| Target::parse(cpu, attributes).unwrap().0) {
        let mut written = 0;
        for place in distinct_places() {
            let template = &TEMPLATES[place];
            for turn in 0..3000 {
                // Most options would only show that the template declines.
                let cleared =
                    [template.operands.options, template.operands.qualifiers, 0][turn % 3];
                let head = random() & !(template.mask | cleared) | template.value;
                let tail = random() >> (random() % 64);
                let words = Words::of_head(u128::from(tail) << 64 | u128::from(head));
                let code = Code { words, target, fixed_size: template.size, literal_size: 0 };
                written += usize::from(assert_reads_as_by_the_full_rules(place, code));
            }
        }
        assert!(written > 100_000, "{written} on {target:?}");
    }
}
