//! Sections and their subsections: which one is being filled, and where each lies.
//!
//! A subsection starts where the lower ones end, which only the pass before can tell.

use super::syntax::Piece;
use std::collections::BTreeMap;

/// A label has 16 bits for its subsection.
pub(super) const MOST_PARTS: usize = u16::MAX as usize;

struct Section {
    is_code: bool,
    alignment: u64,
    /// In the listing, where the code sections follow each other.
    address: u64,
}

/// A subsection. Most sections have one.
struct Part {
    section: u16,
    /// Within the section.
    start: u64,
    size: u64,
}

pub(super) struct Sections {
    sections: Vec<Section>,
    names: BTreeMap<String, u16>,
    /// In the order of their first mention, which is the same in each pass.
    parts: Vec<Part>,
    /// In the order of their places: by section, and then by the subsection's number.
    order: BTreeMap<(u16, i64), u16>,
    current: u16,
    previous: u16,
    pushed: Vec<(u16, u16)>,
}

impl Sections {
    pub fn new() -> Sections {
        let (sections, names, parts, order, pushed) = Default::default();
        let mut new = Sections { sections, names, parts, order, current: 0, previous: 0, pushed };
        new.enter(".text", true, 0);
        new
    }

    /// The subsection that is being filled.
    pub fn part(&self) -> u16 {
        self.current
    }

    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    pub fn section(&self) -> u16 {
        self.parts[usize::from(self.current)].section
    }

    pub fn is_code(&self) -> bool {
        self.sections[usize::from(self.section())].is_code
    }

    /// How many bytes the subsection has so far.
    pub fn size(&self) -> u64 {
        self.parts[usize::from(self.current)].size
    }

    /// The offset of the next byte in its section.
    pub fn here(&self) -> u64 {
        self.place(self.current, self.size()).1
    }

    /// The section of a place in a subsection, and its offset in that section.
    pub fn place(&self, part: u16, offset: u64) -> (u16, u64) {
        let part = &self.parts[usize::from(part)];
        (part.section, part.start.saturating_add(offset))
    }

    /// Where a place in a subsection is in the listing, if that is code.
    pub fn address(&self, part: u16, offset: u64) -> Option<u64> {
        let (section, offset) = self.place(part, offset);
        let section = &self.sections[usize::from(section)];
        section.is_code.then_some(section.address + offset)
    }

    /// The subsections that hold code, in order, each with its address.
    pub fn code(&self) -> impl Iterator<Item = (u16, u64)> {
        self.order.values().filter_map(|&part| Some((part, self.address(part, 0)?)))
    }

    /// The address after the last byte of code.
    pub fn end(&self) -> u64 {
        let size = |part: u16| self.parts[usize::from(part)].size;
        self.code().map(|(part, address)| address + size(part)).max().unwrap_or(0)
    }

    pub fn advance(&mut self, size: u64) {
        let part = &mut self.parts[usize::from(self.current)];
        part.size = part.size.saturating_add(size);
    }

    pub fn require_alignment(&mut self, boundary: u64) {
        let index = usize::from(self.section());
        self.sections[index].alignment = self.sections[index].alignment.max(boundary);
    }

    /// Goes to the section that the arguments of `.section` describe.
    pub fn enter_described(&mut self, name: &str, description: &[Piece<'_>], subsection: i64) {
        let flags = description.iter().find_map(|part| part.string()).unwrap_or_default();
        let has = |word: &str| description.iter().any(|part| part.text == word);
        let is_code = name.starts_with(".text") || flags.contains('x') || has("#execinstr");
        // Sections of one name are apart if their groups or their numbers differ.
        let is_apart = flags.contains('G') || has("unique");
        let marks =
            description.iter().skip(2).filter(|_| is_apart).flat_map(|part| [",", part.text]);
        self.enter(&[name].into_iter().chain(marks).collect::<String>(), is_code, subsection);
    }

    pub fn enter(&mut self, name: &str, is_code: bool, subsection: i64) {
        let section = self.names.get(name).copied().unwrap_or_else(|| {
            let section = self.sections.len() as u16;
            self.sections.push(Section { is_code, alignment: 4, address: 0 });
            self.names.insert(name.into(), section);
            section
        });
        self.enter_part(section, subsection);
    }

    pub fn enter_part(&mut self, section: u16, subsection: i64) {
        let part = *self.order.entry((section, subsection)).or_insert_with(|| {
            self.parts.push(Part { section, start: 0, size: 0 });
            (self.parts.len() - 1) as u16
        });
        self.previous = std::mem::replace(&mut self.current, part);
    }

    pub fn go_back(&mut self) {
        std::mem::swap(&mut self.current, &mut self.previous);
    }

    pub fn push(&mut self) {
        self.pushed.push((self.current, self.previous));
    }

    /// Gives false if nothing was pushed.
    pub fn pop(&mut self) -> bool {
        self.pushed.pop().map(|pair| (self.current, self.previous) = pair).is_some()
    }

    /// Places everything by the sizes of this pass, and gives whether that is where it was.
    pub fn settle(&mut self) -> bool {
        let (mut is_settled, mut end) = (true, 0_u64);
        for (index, section) in self.sections.iter_mut().enumerate() {
            let (index, mut size) = (index as u16, 0_u64);
            for (_, &part) in self.order.range((index, i64::MIN)..=(index, i64::MAX)) {
                let part = &mut self.parts[usize::from(part)];
                is_settled &= std::mem::replace(&mut part.start, size) == size;
                size = size.saturating_add(part.size);
            }
            if section.is_code {
                let address = if size > 0 { end.next_multiple_of(section.alignment) } else { end };
                is_settled &= std::mem::replace(&mut section.address, address) == address;
                end = address + size;
            }
        }
        is_settled
    }

    pub fn start_again(&mut self) {
        self.parts.iter_mut().for_each(|part| part.size = 0);
        (self.current, self.previous) = (0, 0);
        self.pushed.clear();
    }
}
