//! The targets that a text names.

use super::clean::CleanLines;
use super::line::Line;
use super::scanner::Scanner;
use crate::model::named_target::NamedTarget;
use crate::target::has_both_wave_sizes;
use gfxlens_decoder::Cpu;
use std::ops::Range;

/// A test with more RUN lines than this has its target among the first.
const MOST_MENTIONS: usize = 64;
/// Of attributes and check prefixes together. They are consulted again for each line of the text.
const MOST_LISTED_BYTES: usize = 4096;

/// One line's choice of target.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mention {
    cpu: Option<Cpu>,
    attributes: Option<String>,
    weight: Weight,
    /// The names of the check lines that the run applies.
    pub check_prefixes: Vec<String>,
    line: usize,
    /// Where the CPU and the attributes are in the text.
    pub spans: Vec<Range<usize>>,
}

/// How firmly a line names its CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// In a title or an identifier.
    #[default]
    Passing,
    /// By the triple of a module of IR, whose functions may name a CPU of their own.
    ModuleTriple,
    /// By an option such as `-triple`, which `-mcpu` on the same line overrules.
    Triple,
    /// By an option or a directive for the CPU.
    Explicit,
}

#[derive(Debug, Default)]
pub(crate) struct Mentions {
    /// Those that name a CPU or attributes.
    lines: Vec<Mention>,
    /// The attribute for each wave size that some directive gives.
    wave_sizes: Vec<&'static str>,
}

impl Mentions {
    pub fn of(lines: CleanLines<'_>) -> Mentions {
        let (mut mentions, mut scanner) = (Mentions::default(), Scanner::new(lines));
        while let Some(line) = scanner.next_line() {
            mentions.read(line);
        }
        mentions
    }

    pub fn read(&mut self, line: &Line<'_>) {
        if line.has_assembly() && !line.is_comment || self.lines.len() == MOST_MENTIONS {
            return;
        }
        let text = &line.text.bytes[..];
        let is_joint = |byte: &u8| b" \t=\"'`()".contains(byte);
        let mut words = text.split(is_joint).filter(|word| !word.is_empty()).peekable();
        let mut mention = Mention { line: line.text.number, ..Mention::default() };
        let span = |word: &[u8]| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            line.text.span(start..start + word.len())
        };
        let mut listed = 0;
        while let Some(word) = words.next() {
            let value = words.peek().copied().unwrap_or_default();
            let string = || String::from_utf8_lossy(value).into_owned();
            let dashes = word.iter().take_while(|&&byte| byte == b'-').count();
            if matches!(&word[dashes..], b"mattr" | b"check-prefix" | b"check-prefixes") {
                listed += value.len();
                if listed > MOST_LISTED_BYTES {
                    return;
                }
            }
            match &word[dashes..] {
                b"mcpu" | b"offload-arch" | b"target-cpu" | b".amdgcn_target" | b".gpu" => {
                    mention.name(cpu_of_target_id(&string()), Weight::Explicit, || span(value));
                }
                b"triple" | b"mtriple" | b"target" if value.starts_with(b"amdgpu") => {
                    let weight = if dashes == 0 { Weight::ModuleTriple } else { Weight::Triple };
                    mention.name(cpu_of_target_id(&string()), weight, || span(value));
                }
                b"mattr" if matches!(value, [b'+' | b'-', ..]) => {
                    let earlier = mention.attributes.take().map(|earlier| earlier + ",");
                    mention.attributes = Some(earlier.unwrap_or_default() + &string());
                    mention.spans.push(span(value));
                }
                b"check-prefix" | b"check-prefixes" => {
                    mention.check_prefixes.extend(string().split(',').map(str::to_owned));
                }
                b".amdhsa_wavefront_size32" | b".wavefront_size:" | b"wave_size" => match value {
                    b"1" | b"32" => self.add_wave_size("+wavefrontsize32"),
                    b"0" | b"64" => self.add_wave_size("+wavefrontsize64"),
                    _ => {}
                },
                _ if mention.cpu.is_none() => {
                    if let Some((cpu, part)) = cpu_in_passing(word) {
                        mention.name(Some(cpu), Weight::Passing, || span(part));
                    }
                }
                _ => {}
            }
        }
        mention.spans.truncate(MOST_MENTIONS);
        let is_repeat =
            |other: &Mention| mention.weight == Weight::Passing && other.cpu == mention.cpu;
        if (mention.cpu.is_some() || mention.attributes.is_some())
            && !self.lines.iter().any(is_repeat)
        {
            self.lines.push(mention);
        }
    }

    fn add_wave_size(&mut self, attribute: &'static str) {
        if !self.wave_sizes.contains(&attribute) {
            self.wave_sizes.push(attribute);
        }
    }

    /// The first explicit mention of the user's CPU, else of any, else a module's triple.
    /// A passing one counts if it is alone.
    pub fn choose(&self, users_cpu: Option<&str>) -> Mention {
        let users_cpu = users_cpu.and_then(cpu_of_target_id);
        let explicit = || self.lines.iter().filter(|mention| mention.weight >= Weight::Triple);
        let chosen = (explicit().find(|mention| mention.cpu == users_cpu).or(explicit().next()))
            .or_else(|| self.lines.iter().find(|mention| mention.weight == Weight::ModuleTriple));
        let mut chosen = match (chosen, &self.lines[..]) {
            (Some(mention), _) | (None, [mention]) => mention.clone(),
            _ => Mention::default(),
        };
        // Another CPU's check lines are no guide to the user's.
        if users_cpu.is_some() && chosen.cpu != users_cpu {
            chosen.check_prefixes.clear();
        }
        if let [size] = self.wave_sizes[..]
            && users_cpu.or(chosen.cpu).is_none_or(has_both_wave_sizes)
        {
            chosen.attributes.get_or_insert_with(|| size.into());
        }
        chosen
    }
}

impl Mention {
    fn name(&mut self, cpu: Option<Cpu>, weight: Weight, span: impl FnOnce() -> Range<usize>) {
        if cpu.is_some() && weight >= self.weight {
            (self.cpu, self.weight) = (cpu, weight);
            self.spans.push(span());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cpu.is_none() && self.attributes.is_none()
    }

    /// Whether it is an option or a directive, which holds for all of a text.
    pub fn is_firm(&self) -> bool {
        self.weight > Weight::Passing
    }

    pub fn named_target(&self) -> NamedTarget {
        NamedTarget {
            mcpu: self.cpu.map(|cpu| cpu.name().into()),
            mattr: self.attributes.clone(),
            place: if self.line == 0 { "the text".into() } else { format!("line {}", self.line) },
        }
    }
}

fn cpu_of_target_id(id: &str) -> Option<Cpu> {
    Cpu::from_target_id(id).ok()
}

/// The CPU that a word is or holds, and the part that names it. Only a triple or a name that starts
/// with `gfx` counts, since aliases and products such as `iceland` and `phoenix` are ordinary words.
fn cpu_in_passing(word: &[u8]) -> Option<(Cpu, &[u8])> {
    // A bare `amdgpu9` may be a device.
    if word.starts_with(b"amdgpu")
        && word.iter().any(|byte| b".-".contains(byte))
        && let Some(cpu) = str::from_utf8(word).ok().and_then(cpu_of_target_id)
    {
        return Some((cpu, word));
    }
    word.split(|byte| !byte.is_ascii_alphanumeric()).find_map(|part| {
        part.get(..3).filter(|start| start.eq_ignore_ascii_case(b"gfx"))?;
        let rest = &word[part.as_ptr().addr() - word.as_ptr().addr()..];
        let starts_rest = |cpu: &Cpu| rest.starts_with(cpu.name().as_bytes());
        // A generic CPU's name goes on past the part.
        let generic = || Cpu::all().filter(|cpu| cpu.is_generic()).find(starts_rest);
        let cpu = Cpu::from_name(str::from_utf8(part).ok()?).or_else(generic)?;
        Some((cpu, &rest[..cpu.name().len()]))
    })
}
