//! Explaining is printing with a sink that also records which fields made each token.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::bits::{Bits, SplitBits};
use crate::decode::Failure;
use crate::print::Sink;
use crate::tables::{Format, Layout, Owner};
use crate::{Context, Explanation, Field, FieldRole, Instruction, Token, TokenKind};

#[derive(Default)]
struct Recorder {
    text: String,
    tokens: Vec<Token>,
    links: Vec<Link>,
}

struct Link {
    bits: Bits,
    role: FieldRole,
    span: (usize, usize),
}

impl Sink for Recorder {
    fn token(&mut self, kind: TokenKind, text: &[u8]) {
        let start = self.text.len();
        self.text.extend(text.iter().copied().map(char::from));
        match self.tokens.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.kind == kind && kind != TokenKind::Punctuation => {
                last.span.end = self.text.len()
            }
            _ => self.tokens.push(Token { kind, span: start..self.text.len() }),
        }
    }

    fn position(&self) -> usize {
        self.text.len()
    }

    fn link(&mut self, bits: Bits, role: FieldRole, start: usize) {
        if bits.exists() {
            self.links.push(Link { bits, role, span: (start, self.text.len()) });
        }
    }
}

/// A field's place, before its value is read.
struct Place {
    name: &'static str,
    bits: SplitBits,
    owner: Owner,
}

impl Place {
    fn whole(name: &'static str, bits: Bits) -> Place {
        Place { name, bits: SplitBits::new(Bits::NONE, bits), owner: Owner::Operands }
    }
}

impl Instruction {
    /// The text and its tokens, for colouring. Cheaper than [`explain`](Self::explain).
    pub fn tokens(&self) -> (String, Vec<Token>) {
        let recorder = self.record();
        (recorder.text, recorder.tokens)
    }

    /// The text with every field.
    pub fn explain(&self, _context: Context) -> Explanation {
        let (recorder, layouts) = (self.record(), self.layouts());
        let format = layouts.first().map(|layout| layout.name.as_str());
        let fields = format.map(|format| {
            self.places(&layouts).iter().map(|place| self.field(place, format, &recorder)).collect()
        });
        Explanation {
            text: recorder.text,
            tokens: recorder.tokens,
            format,
            fields: fields.unwrap_or_default(),
        }
    }

    fn record(&self) -> Recorder {
        let mut recorder = Recorder::default();
        self.print(&mut recorder);
        recorder
    }

    /// The most exact layouts that decoding got as far as: two for a dual instruction.
    fn layouts(&self) -> Vec<&'static Layout> {
        let operation = match self.outcome {
            Ok(operations) => {
                return operations.iter().map(|operation| operation.form.layout()).collect();
            }
            Err(Failure::NoWord | Failure::UnknownFormat) => return Vec::new(),
            Err(Failure::BadOperand(operation, _)) => Some(operation),
            Err(Failure::Truncated(_, operation, _)) => operation,
            Err(Failure::NoForm(format)) => self.nearest_operation(format),
            Err(Failure::UnknownOpcode(_)) => None,
        };
        let first = Format::matching(self.code.generation(), self.code.words.head()).next();
        let formats = first.into_iter().chain(first.and_then(Format::second_half));
        let exact = |format: &Format| {
            operation
                .filter(|operation| operation.format == format)
                .map(|operation| operation.form.layout())
        };
        formats.map(|format| exact(format).unwrap_or(format.layout())).collect()
    }

    /// Places for every bit of `bytes()`, lowest first.
    fn places(&self, layouts: &[&'static Layout]) -> Vec<Place> {
        let end = 8 * self.size;
        let clip = |run: Bits| {
            if run.low < end {
                Bits::new(run.low, run.width.min(end - run.low))
            } else {
                Bits::NONE
            }
        };
        let named = layouts.iter().flat_map(|layout| layout.fields());
        let mut places: Vec<Place> = named
            .map(|field| Place { name: field.name.as_str(), bits: field.bits, owner: field.owner })
            .collect();
        let literal_start = 8 * layouts[0].size;
        let literal_names: &[&str] =
            if end > literal_start + 32 { &["LITERAL_LO", "LITERAL_HI"] } else { &["LITERAL"] };
        places.extend(
            literal_names
                .iter()
                .zip([0, 32])
                .map(|(name, offset)| Place::whole(name, Bits::new(literal_start + offset, 32))),
        );
        for place in &mut places {
            place.bits = SplitBits::new(clip(place.bits.high), clip(place.bits.low));
        }
        places.retain(|place| place.bits.runs().next().is_some());

        let mut runs: Vec<Bits> =
            places.iter().flat_map(|place| place.bits.runs()).chain([Bits::new(end, 0)]).collect();
        runs.sort_by_key(|run| run.low);
        let mut next = 0;
        for run in runs {
            while next < run.low {
                let gap = Bits::new(next, run.low.min((next / 32 + 1) * 32) - next);
                places.push(Place::whole("RESERVED", gap));
                next = gap.end();
            }
            next = run.end();
        }
        places.sort_by_key(|place| place.bits.runs().last().map(|run| run.low));
        places
    }

    fn field(&self, place: &Place, format: &str, recorder: &Recorder) -> Field {
        let links: Vec<&Link> = recorder
            .links
            .iter()
            .filter(|link| place.bits.runs().any(|run| run.overlaps(link.bits)))
            .collect();
        let mut spans: Vec<(usize, usize)> =
            links.iter().map(|link| link.span).filter(|(start, end)| start < end).collect();
        spans.sort_unstable_by_key(|&(start, end)| (start, usize::MAX - end));
        spans.dedup_by(|later, earlier| later.1 <= earlier.1);

        let value = self.code.words.get_split(place.bits);
        let role = match place.owner {
            Owner::Encoding => FieldRole::Encoding,
            Owner::Opcode => FieldRole::Opcode,
            Owner::Operands if !self.is_valid() && place.name != "RESERVED" => FieldRole::Modifier,
            Owner::Operands => links.first().map_or(FieldRole::Unused, |link| link.role),
        };
        let meaning = match role {
            FieldRole::Encoding => format.into(),
            FieldRole::Unused => "unused".into(),
            _ if !self.is_valid() => format!("{value:#x}"),
            _ if spans.is_empty() => "the default, which the text leaves out".into(),
            _ => spans
                .iter()
                .map(|&(start, end)| &recorder.text[start..end])
                .collect::<Vec<_>>()
                .join(" "),
        };
        Field {
            name: place.name,
            bits: place.bits.runs().map(|run| (run.end() - 1, run.low)).collect(),
            value,
            meaning,
            spans,
            role,
        }
    }
}
