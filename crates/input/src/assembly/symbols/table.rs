//! A map from names to values that takes 9 bytes beside each value, however long the name.

use crate::assembly::syntax::plain_name;
use crate::model::labels::first_line;
use std::hash::{BuildHasher, RandomState};

/// Longer chains are slower to search, and shorter ones need more buckets.
const LONGEST_MEAN_CHAIN: usize = 4;
/// An index that no entry has.
const END: u32 = u32::MAX;

/// Names, each known by a number. Most are in the program's text, and are not copied.
pub(in crate::assembly) struct Names<'a> {
    text: &'a str,
    /// Those that the text does not spell plainly, a line each. Their numbers follow the text's.
    copies: String,
}

impl Names<'_> {
    pub fn get(&self, number: u32) -> &str {
        match (number as usize).checked_sub(self.text.len()) {
            None => plain_name(&self.text[number as usize..]),
            Some(at) => first_line(&self.copies[at..]),
        }
    }

    /// Most names differ early, so the end of one is only looked for if they do not.
    fn is(&self, number: u32, name: &str) -> bool {
        let rest = self.text.get(number as usize..).filter(|rest| !rest.is_empty());
        let rest = rest.unwrap_or_else(|| &self.copies[number as usize - self.text.len()..]);
        rest.starts_with(name) && self.get(number) == name
    }

    fn add(&mut self, name: &str, place: usize) -> u32 {
        if self.text.get(place..).is_some_and(|rest| !rest.is_empty() && plain_name(rest) == name) {
            return place as u32;
        }
        let number = self.text.len() + self.copies.len();
        self.copies.extend([name, "\n"]);
        number as u32
    }
}

/// A hash table with chains. Its entries stay in the order in which they were added.
pub(super) struct Table<'a, T> {
    names: Names<'a>,
    hasher: RandomState,
    /// The index of the first entry of each chain.
    buckets: Vec<u32>,
    /// The parts of the entries, apart so that none is padded.
    numbers: Vec<u32>,
    next: Vec<u32>,
    pub values: Vec<T>,
}

impl<'a, T: Default> Table<'a, T> {
    pub fn new(text: &'a str) -> Self {
        Table {
            names: Names { text, copies: String::new() },
            hasher: RandomState::new(),
            buckets: Vec::new(),
            numbers: Vec::new(),
            next: Vec::new(),
            values: Vec::new(),
        }
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        Some(&self.values[self.index_of(name)?])
    }

    /// The value of `name`, which is added if it is new. The text may have it at `place`.
    pub fn entry(&mut self, name: &str, place: usize) -> &mut T {
        let index = self.index_of(name).unwrap_or_else(|| self.add(name, place));
        &mut self.values[index]
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.numbers.iter().map(|&number| self.names.get(number))
    }

    /// The names, and each value with the number of its name.
    pub fn into_entries(self) -> (Names<'a>, impl Iterator<Item = (T, u32)> + use<T>) {
        (self.names, self.values.into_iter().zip(self.numbers))
    }

    fn bucket_of(&self, name: &str) -> Option<usize> {
        let count = self.buckets.len();
        (count > 0).then(|| self.hasher.hash_one(name) as usize % count)
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let mut index = self.buckets[self.bucket_of(name)?] as usize;
        while !self.names.is(*self.numbers.get(index)?, name) {
            index = self.next[index] as usize;
        }
        Some(index)
    }

    fn add(&mut self, name: &str, place: usize) -> usize {
        let index = self.values.len();
        self.numbers.push(self.names.add(name, place));
        self.next.push(END);
        self.values.push(T::default());
        let is_full = index == LONGEST_MEAN_CHAIN * self.buckets.len();
        if is_full {
            let count = (2 * self.buckets.len()).max(1);
            self.buckets.clear();
            self.buckets.resize(count, END);
        }
        for index in if is_full { 0 } else { index }..=index {
            let bucket = self.bucket_of(self.names.get(self.numbers[index])).unwrap_or_default();
            self.next[index] = std::mem::replace(&mut self.buckets[bucket], index as u32);
        }
        index
    }
}

#[cfg(test)]
mod tests {
    use super::Table;

    #[test]
    fn names_are_found_whether_or_not_the_text_has_them() {
        let names: Vec<String> = (0..1000).map(|n| format!("n{n}{}", ["", " x"][n % 2])).collect();
        let text = names.join(":");
        let (mut table, mut place) = (Table::new(&text), 0);
        for (index, name) in names.iter().enumerate() {
            assert_eq!(table.get(name), None);
            *table.entry(name, if index % 3 == 0 { 0 } else { place }) = index;
            place += name.len() + 1;
        }
        assert!(names.iter().enumerate().all(|(index, name)| *table.entry(name, 0) == index));
        assert_eq!([table.get("n"), table.get("n1"), table.get("")], [None; 3]);
        let (kept, entries) = table.into_entries();
        assert!(entries.map(|(_, number)| kept.get(number)).eq(&names));
    }
}
