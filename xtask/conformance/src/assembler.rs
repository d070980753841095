//! Scores the assembler against LLVM's, on the text of the cases and on text that is nearly that.

use crate::case::{Case, Tier, hex};
use crate::figure::Figure;
use crate::llvm_mc::Printed;
use crate::oracle::Oracle;
use anyhow::Result;
use fastrand::Rng;
use gfxlens_decoder::assemble::Assembler;
use gfxlens_decoder::catalogue::without_suffix;
use rayon::prelude::*;

/// What may take an operand's place: each sort of register, width, alignment, constant and sign.
const OPERANDS: &str = "v1 v200 v[2:3] v[3:4] v[4:7] v1.l v1.h a1 s1 s9 s[2:3] s[3:4] s[4:7] ttmp1 vcc \
    vcc_lo exec exec_lo m0 null scc 0 -7 64 1000 -1000 0x12345 0x87654321 0.5 1.5 -v1 |v1| sext(v1) off";

pub fn score(oracle: &Oracle, cases: &[Case], rng: &mut Rng) -> Result<[Figure; 4]> {
    let [mut printed, mut unsuffixed, mut accepted, mut refused] =
        [("assembled", 100.0), ("no suffix", 99.9), ("accepted", 98.0), ("refused", 98.0)]
            .map(|(name, floor)| Figure::new(name, floor));
    let texts = cases.iter().filter_map(|case| Some((case, case.reading.as_ref()?.text.as_str())));
    let mut lines: Vec<(&Case, Kind, String)> = Vec::new();
    for (case, text) in texts {
        if case.tier == Tier::Legal {
            let plain = with_no_suffix(text);
            lines.push((case, Kind::Changed, with_other_operand(&plain, rng)));
            lines.push((case, Kind::Unsuffixed, plain));
        }
        lines.push((
            case,
            if case.tier == Tier::Legal { Kind::Printed } else { Kind::Changed },
            text.into(),
        ));
    }

    let theirs = oracle.printed(lines.iter().map(|(_, _, text)| text.as_str()))?;
    let assembler = Assembler::in_chosen_mode(oracle.target);
    let assemble = |(_, _, text): &(&Case, Kind, String)| assembler.instruction(text, 0, &|_| None);
    let ours: Vec<_> = lines.par_iter().map(assemble).collect();
    for (((case, kind, text), theirs), ours) in lines.iter().zip(theirs).zip(ours) {
        // A warning owns up to a doubt, or to a symbol whose bits are left open.
        if ours.as_ref().is_ok_and(|ours| !ours.warnings.is_empty()) && *kind == Kind::Changed {
            continue;
        }
        // Where no `off` belongs, LLVM takes it for a symbol.
        if *kind == Kind::Changed
            && ours.as_ref().is_err_and(|why| &text[why.span.clone()] == "off")
        {
            continue;
        }
        // LLVM silently drops what has no room, such as a second literal. Refusing that is no miss.
        let drops_text =
            |theirs: &Printed| oracle.target.decode(&theirs.encoding).text() != theirs.text;
        if *kind == Kind::Changed && ours.is_err() && theirs.as_ref().is_some_and(drops_text) {
            continue;
        }
        let theirs = theirs.map(|theirs| theirs.encoding);
        let figure = match (kind, &theirs) {
            (Kind::Printed, _) => &mut printed,
            (Kind::Unsuffixed, _) => &mut unsuffixed,
            (Kind::Changed, Some(_)) => &mut accepted,
            (Kind::Changed, None) => &mut refused,
        };
        let [expected, got] =
            [theirs.as_deref(), ours.as_ref().ok().map(|ours| ours.instruction.bytes())]
                .map(|bytes| format!("{text}  {}", bytes.map_or("is refused".into(), hex)));
        figure.compare(case.probe, case.code().len(), &expected, &got);
    }
    Ok([printed, unsuffixed, accepted, refused])
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// The text of a legal case.
    Printed,
    Unsuffixed,
    /// The text of an odd case, or a legal one with another operand.
    Changed,
}

fn with_no_suffix(text: &str) -> String {
    let (mnemonic, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
    [without_suffix(mnemonic), rest].concat()
}

fn with_other_operand(text: &str, rng: &mut Rng) -> String {
    let mut words: Vec<&str> = text.split(' ').collect();
    let operands = 1..words.len().min(2 + text.matches(", ").count());
    let (Some(at), Some(operand)) =
        (rng.choice(operands), rng.choice(OPERANDS.split_whitespace().collect::<Vec<_>>()))
    else {
        return text.into();
    };
    let operand = [operand, if words[at].ends_with(',') { "," } else { "" }].concat();
    words[at] = &operand;
    words.join(" ")
}
