//! Which of the values on one line are read, and in which notation.

mod fault;
mod read;

use super::layout::Layout;
use crate::ByteOrder;
use crate::lines::line::{ColumnValues, Line, Place};
use crate::lines::notation::Notation;
use crate::lines::token::{Kind, Prefix, Token};
use std::ops::Range;

/// The values of a line that are to be read, and how.
#[derive(Clone, Debug)]
pub(crate) struct Values {
    /// From the first to the last.
    pub span: Range<usize>,
    /// The text's layout, with this line's notation and byte order.
    layout: Layout,
    /// The bytes in those that can be read.
    pub size: usize,
    /// Whether all can be read.
    pub is_clean: bool,
    /// Whether the notation is unlike that of the other lines.
    is_mixed: bool,
    /// What follows them in their run, and is no value.
    pub tail: Option<Range<usize>>,
    /// A value at either end that is not read, as it has lost some digits.
    pub cut: Option<Range<usize>>,
}

/// What a value stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    /// This many bytes, in the line's notation.
    Number(usize),
    /// A dump's last group, which is short as the bytes ran out.
    ShortGroup(usize),
    String,
    /// `<repeats 4 times>`
    Repeat,
    Placeholder,
    /// A bare `0` in a list of a program, which is the same in any radix.
    Zero(usize),
    Misfit,
}

impl Meaning {
    #[inline]
    fn of(value: &Token<'_>, line: &Line<'_>, layout: &Layout) -> Meaning {
        if let Some(size) = layout.notation.size_of(value) {
            return Meaning::Number(size);
        }
        let may_end_dump = layout.addressing.is_some()
            && (layout.notation, layout.order) == (Notation::DWORDS, ByteOrder::Memory)
            && value.width < 8;
        match value.kind {
            Kind::Escaped => Meaning::String,
            Kind::Angle => Meaning::Repeat,
            _ if let (b"0", Notation::Hex(size), true) =
                (value.text, layout.notation, layout.is_plain() && is_in_list(value, line)) =>
            {
                Meaning::Zero(size.into())
            }
            _ if may_end_dump => {
                Notation::Unbroken.size_of(value).map_or(Meaning::Misfit, Meaning::ShortGroup)
            }
            _ if is_placeholder(value, layout.notation, layout) => Meaning::Placeholder,
            _ => Meaning::Misfit,
        }
    }

    /// Strings and repeats count as a dword, as it only matters whether a line has whole ones.
    fn size(self) -> usize {
        match self {
            Meaning::Number(size) | Meaning::ShortGroup(size) | Meaning::Zero(size) => size,
            Meaning::String | Meaning::Repeat => 4,
            Meaning::Placeholder => 1,
            Meaning::Misfit => 0,
        }
    }
}

impl Values {
    /// `None` if the line has no code. `chosen` is the user's byte order.
    pub fn of(line: &Line<'_>, layout: &Layout, chosen: Option<ByteOrder>) -> Option<Values> {
        let in_other = |notation: Notation| {
            let is_bytes = notation.value_size() == Some(1);
            let order = chosen.filter(|_| !is_bytes).unwrap_or(notation.usual_order());
            Values::in_layout(line, Layout { notation, order, ..*layout })
        };
        let declared = layout.notation_of(line);
        if declared != layout.notation {
            return in_other(declared);
        }
        let values = Values::in_layout(line, *layout);
        // Among dwords, only the whole line tells whether `0x01` is a byte.
        let is_small = |value: Token<'_>| value.width == 2 && value.prefix == Prefix::Hex;
        let may_be_bytes = || declared == Notation::DWORDS && layout.values(line).all(is_small);
        let fits = || values.as_ref().is_some_and(|values| values.is_clean) && !may_be_bytes();
        if !layout.is_plain() || fits() {
            return values;
        }
        let own = Notation::hex_of(&mut layout.values(line));
        match in_other(own) {
            Some(mixed) if own != declared && mixed.is_whole() => {
                Some(Values { is_mixed: true, ..mixed })
            }
            _ => values,
        }
    }

    fn in_layout(line: &Line<'_>, layout: Layout) -> Option<Values> {
        let (mut span, mut size, mut is_clean) = (None::<Range<usize>>, 0, true);
        // Among words, a number that does not fit is just another word, unless code follows it.
        let mut doubtful: Option<Range<usize>> = None;
        let mut tokens = layout.values(line);
        while let Some(value) = tokens.next() {
            let meaning = Meaning::of(&value, line, &layout);
            if meaning == Meaning::Misfit && !layout.is_plain() && !value.is_damaged_number() {
                extend(&mut doubtful, value.span());
                continue;
            }
            // Before the first value, only a dump has no words.
            let has_started = span.is_some() || layout.column.place == Place::Data;
            if let Some(doubtful) = doubtful.take().filter(|_| has_started) {
                extend(&mut span, doubtful);
                is_clean = false;
            }
            let stretch = tokens.take_stretch(&value, layout.notation);
            extend(&mut span, stretch.map_or(value.span(), |stretch| stretch.span.clone()));
            size += meaning.size() * stretch.map_or(1, |stretch| stretch.count);
            is_clean &= meaning != Meaning::Misfit;
        }
        let mut values = Values {
            span: span?,
            layout,
            size,
            is_clean,
            is_mixed: false,
            tail: doubtful,
            cut: None,
        };
        if let Some(doubtful) = values.tail.take_if(|_| !size.is_multiple_of(4)) {
            (values.span.end, values.is_clean) = (doubtful.end, false);
        }
        // A word before the numbers may happen to be hex: `should be 01 05 0a 06`.
        if layout.column.place == Place::Prose && size % 4 == 1 {
            (values.span.start, values.size) = (values.tokens(line).nth(1)?.start, size - 1);
        }
        Some(values)
    }

    /// Takes out the value at `cut`, which is the first or the last.
    pub fn leave_out(&mut self, line: &Line<'_>, cut: Range<usize>) {
        let mut others = self.tokens(line).filter(|value| value.start != cut.start);
        let first = others.next().map_or(cut.start..cut.start, |first| first.span());
        self.span = first.start..others.last().map_or(first.end, |last| last.end());
        self.size -= self.size.min(self.layout.notation.value_size().unwrap_or(0));
        self.cut = Some(cut);
    }

    /// Whether all can be read, and they make whole dwords.
    pub fn is_whole(&self) -> bool {
        self.is_clean && self.size.is_multiple_of(4)
    }

    fn tokens<'a>(&self, line: &'a Line<'_>) -> ColumnValues<'a> {
        self.layout.tokens(line).within(self.span.clone())
    }

    /// The bytes of the values that fit the notation.
    pub fn bytes(&self, line: &Line<'_>) -> Vec<u8> {
        let (Layout { notation, order, .. }, mut bytes) = (self.layout, Vec::new());
        for value in self.tokens(line) {
            if notation.size_of(&value).is_some() {
                notation.append(&value, &mut bytes);
            }
        }
        order.apply(&mut bytes);
        bytes
    }
}

/// Whether a comma or a bracket ends `value`, on a line whose other numbers have `0x`.
fn is_in_list(value: &Token<'_>, line: &Line<'_>) -> bool {
    let (before, after) = (&line.text.bytes[..value.start], &line.text.bytes[value.end()..]);
    let near = |text: &[u8]| memchr::memmem::find(text, b"0x").is_some();
    matches!(after.trim_ascii_start(), [b',' | b'}' | b']', ..]) && (near(before) || near(after))
}

/// Makes `span` reach to the end of `next`.
#[inline]
fn extend(span: &mut Option<Range<usize>>, next: Range<usize>) {
    *span = Some(span.as_ref().map_or(next.start, |span| span.start)..next.end);
}

/// llvm-mc puts a capital letter where the linker has yet to fill in a byte or a bit.
pub(crate) fn is_placeholder(value: &Token<'_>, notation: Notation, layout: &Layout) -> bool {
    notation == Notation::BYTES
        && layout.column.place != Place::Data
        && match value.text {
            [b'A'..=b'Z'] | [b'0', b'b', _, _, _, _, _, _, _, _] => true,
            [b'a'..=b'f'] => value.spaces == 0 && layout.column.place != Place::Prose,
            _ => false,
        }
}
