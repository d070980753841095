//! Finds where some code was loaded, so that a wave's PC can be found in it.

use crate::hex::{Hex, after, number};
use crate::read::{Dump, DumpedWave};
use gfxlens_decoder::{Context, Instruction, Target};
use gfxlens_input::{AnnotationKind, Input, Options, demangle, read_text};
use serde::{Deserialize, Serialize};

const PAGE: u64 = 4096;
/// Every shader starts at a multiple of this.
const SHADER_ALIGNMENT: u64 = 256;
/// With fewer bytes than this, a match could well be chance.
const CONVINCING_BYTES: usize = 16;

/// Where a PC is in the code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// The address that the code itself has there.
    pub address: Hex,
    /// What was added to the code's addresses when it was loaded.
    pub load_address: Hex,
    /// How that was found, as a phrase.
    pub evidence: String,
    /// The function's name for people.
    pub function: Option<String>,
    /// From the function's start.
    pub offset: Option<Hex>,
    /// As `kernel.hip:12`.
    pub source_line: Option<String>,
    /// The index of its region in the input.
    pub region: usize,
}

/// What was added to the code's addresses, and how that is known.
#[derive(Clone, Debug)]
pub(crate) struct Load {
    pub bias: u64,
    pub evidence: &'static str,
    pub is_confirmed: bool,
}

impl Place {
    /// Where the code was loaded, and how that is known.
    pub fn load_sentence(&self) -> String {
        match self.load_address {
            Hex(0) => "The code has the dump's own addresses.".into(),
            address => format!("The code was loaded at {address}, {}.", self.evidence),
        }
    }
}

impl Load {
    pub fn place(&self, pc: u64, code: &Input) -> Option<Place> {
        let address = pc.wrapping_sub(self.bias);
        let region =
            code.regions().iter().position(|region| region.offset_of(address).is_some())?;
        let function = code.functions().find(|function| function.regions.contains(&region));
        Some(Place {
            address: Hex(address),
            load_address: Hex(self.bias),
            evidence: self.evidence.into(),
            function: function.as_ref().map(|function| readable(function.name)),
            offset: function.map(|function| Hex(address.wrapping_sub(function.address))),
            source_line: source_line(code, region, address),
            region,
        })
    }
}

fn readable(name: &str) -> String {
    demangle(name).unwrap_or_else(|| name.into())
}

pub(crate) fn source_line(code: &Input, region: usize, address: u64) -> Option<String> {
    let region = &code.regions()[code.locate(region, address)?.0];
    let offset = region.offset_of(address)?;
    let mut earlier = region.stored_annotations().iter().filter(|each| each.offset <= offset);
    earlier.rfind(|each| each.kind == AnnotationKind::SourceLine).map(|each| each.text.clone())
}

/// The error is a sentence. `refuted` has the load addresses at which some wave's code differed, and may gain more.
pub(crate) fn find(
    dump: &Dump,
    wave: &DumpedWave,
    pc: u64,
    code: &Input,
    target: Target,
    refuted: &mut Vec<u64>,
) -> Result<Load, String> {
    let shown = Shown::of(dump, wave, pc, target);
    let mut mismatch = None;
    for (bias, evidence) in stated(dump, wave, pc, code) {
        match shown.compare(code, bias, pc) {
            Comparison::Outside => {}
            Comparison::Same => {
                let is_confirmed = shown.size() >= CONVINCING_BYTES;
                return Ok(Load {
                    bias,
                    evidence: evidence[usize::from(is_confirmed)],
                    is_confirmed,
                });
            }
            Comparison::Differs(address) => {
                mismatch.get_or_insert(address);
                refuted.push(bias);
            }
        }
    }
    let mut matches = shown.matches(code, pc);
    if matches.len() > 1 {
        matches.retain(|bias| bias.is_multiple_of(PAGE));
    }
    match (&matches[..], mismatch) {
        // Where the dump says what was loaded, a likeness elsewhere is that of another build.
        (_, Some(address)) => Err(format!("The dump and the code do not match: they have different instructions at {address:#x}.")),
        (&[bias], _) if shown.size() >= CONVINCING_BYTES => Ok(Load { bias, evidence: "going by the dump's code", is_confirmed: true }),
        (&[bias], _) => Ok(Load { bias, evidence: "going by only a few bytes, so this may be wrong", is_confirmed: false }),
        ([], _) if shown.size() == 0 => Err("The dump has no code at this PC, and does not say where this code was loaded.".into()),
        ([], _) => Err("The dump and the code do not match: the instructions at this PC are not in the code, or not in one place alone.".into()),
        _ => Err(format!("The dump's instructions at this PC are in {} places of the code.", matches.len())),
    }
}

/// The load addresses that the dump gives or implies, each with its phrases before and after code confirms it.
fn stated(dump: &Dump, wave: &DumpedWave, pc: u64, code: &Input) -> Vec<(u64, [&'static str; 2])> {
    const AS_THEY_ARE: [&str; 2] = ["as its own addresses say"; 2];
    const GIVEN: [&str; 2] = [
        "as the dump says, though it has no code to confirm that",
        "as the dump says, and its code matches",
    ];
    const BY_NAME: [&str; 2] = [
        "going by the function's name, with no code to confirm that",
        "going by the function's name, and its code matches",
    ];
    let mut all = vec![(0, AS_THEY_ARE)];
    for line in dump.lines_of(wave) {
        all.extend(after(line, "loaded at:").map(|bias| (bias, GIVEN)));
        let Some((address, name, offset)) =
            symbol_in(line).filter(|&(address, ..)| address.abs_diff(pc) < 1 << 24)
        else {
            continue;
        };
        let function = code
            .functions()
            .find(|function| function.name == name || readable(function.name) == name);
        all.extend(function.map(|function| {
            (address.wrapping_sub(offset).wrapping_sub(function.address), BY_NAME)
        }));
    }
    all
}

/// `0x7f0000001018 <name+24>`
fn symbol_in(line: &str) -> Option<(u64, &str, u64)> {
    let (before, rest) = line.split_once(" <")?;
    let address =
        number(before.rsplit([' ', '=', '\t']).next().filter(|word| word.starts_with("0x"))?)?;
    let inside = &rest[..rest.rfind('>')?];
    let with_offset =
        inside.rsplit_once('+').and_then(|(name, offset)| Some((name, offset.parse().ok()?)));
    let (name, offset) = with_offset.unwrap_or((inside, 0));
    (!name.is_empty()).then_some((address, name, offset))
}

/// The code that a dump has around a PC.
struct Shown {
    instructions: Vec<(Context, Instruction)>,
    /// The dword at the PC, which the wave itself may hold.
    first_dword: Option<[u8; 4]>,
    target: Target,
}

enum Comparison {
    /// The PC is not in the code.
    Outside,
    Same,
    /// At this address of the dump.
    Differs(u64),
}

impl Shown {
    /// Further from the PC, the dump may run on into data.
    const REACH: u64 = 256;

    fn of(dump: &Dump, wave: &DumpedWave, pc: u64, target: Target) -> Shown {
        let mut options = Options::default();
        (options.mcpu, options.mattr) = (Some(target.cpu().name().into()), Some(target.mattr()));
        let input = read_text(&dump.code_of(wave), &options).unwrap_or_default();
        let all = input.regions().iter().flat_map(|region| region.instructions(target));
        let near = all.filter(|(at, instruction)| {
            at.address().abs_diff(pc) <= Self::REACH && instruction.is_valid()
        });
        let instructions: Vec<_> = near.collect();
        let at_pc =
            instructions.iter().find(|(at, _)| at.address() == pc).map(|(_, each)| each.bytes());
        let held = wave
            .named
            .get("inst_dw0")
            .filter(|&word| word != 0)
            .map(|word| (word as u32).to_le_bytes());
        Shown {
            first_dword: at_pc.and_then(|bytes| bytes.first_chunk().copied()).or(held),
            instructions,
            target,
        }
    }

    fn size(&self) -> usize {
        let listed = self.instructions.iter().map(|(_, each)| each.bytes().len()).sum::<usize>();
        listed.max(self.first_dword.map_or(0, |dword| dword.len()))
    }

    fn compare(&self, code: &Input, bias: u64, pc: u64) -> Comparison {
        let home = code
            .regions()
            .iter()
            .position(|region| region.offset_of(pc.wrapping_sub(bias)).is_some());
        let Some(home) = home else { return Comparison::Outside };
        let at = |address: u64| {
            code.locate(home, address.wrapping_sub(bias))
                .map(|(region, offset)| (&code.regions()[region], offset))
        };
        let differs = |(context, shown): &&(Context, Instruction)| {
            at(context.address()).is_some_and(|(region, offset)| {
                let bytes = &region.bytes()[offset..];
                // Text does not say every bit, and a linker fills some in.
                let is_alike = || {
                    region.target(self.target).decode(bytes).text()
                        == region.target(self.target).decode(shown.bytes()).text()
                };
                !bytes.starts_with(shown.bytes())
                    && bytes.len() >= shown.bytes().len()
                    && code.relocation_in(region, offset).is_none()
                    && !is_alike()
            })
        };
        let holds_other = |dword: &[u8; 4]| {
            at(pc).is_some_and(|(region, offset)| !region.bytes()[offset..].starts_with(dword))
        };
        match self.instructions.iter().find(differs) {
            Some((context, _)) => Comparison::Differs(context.address()),
            None if self.instructions.is_empty()
                && self.first_dword.as_ref().is_some_and(holds_other) =>
            {
                Comparison::Differs(pc)
            }
            None => Comparison::Same,
        }
    }

    /// Each load address at which it is all in the code.
    fn matches(&self, code: &Input, pc: u64) -> Vec<u64> {
        let Some(dword) = &self.first_dword else { return Vec::new() };
        let addresses = code.regions().iter().flat_map(|region| {
            let offsets = memchr::memmem::find_iter(region.bytes(), dword);
            offsets.map(|offset| region.address().wrapping_add(offset as u64))
        });
        let alignment = if self.size() >= CONVINCING_BYTES { 4 } else { SHADER_ALIGNMENT };
        let biases = addresses
            .map(|address| pc.wrapping_sub(address))
            .filter(|bias| bias.is_multiple_of(alignment));
        biases.filter(|&bias| matches!(self.compare(code, bias, pc), Comparison::Same)).collect()
    }
}
