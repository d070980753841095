//! The input syntax of `llvm-mc -disassemble`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Byte(u8),
    Open,
    Close,
    /// A token that is not a byte. The rest of its line goes with it.
    Invalid,
    /// With `-hex`, a character that has no second.
    LoneDigit,
    /// With `-hex`, two characters that are not both hex digits, or one that ends the text.
    InvalidPair,
}

/// Iterates over the items of a text, each with its offset.
pub struct Items<'a> {
    text: &'a [u8],
    at: usize,
    /// Whether a byte is any two hex digits, as with `-hex`.
    is_bare_hex: bool,
}

impl<'a> Items<'a> {
    pub fn new(text: &'a [u8], start: usize, is_bare_hex: bool) -> Items<'a> {
        Items { text, at: start, is_bare_hex }
    }

    fn any_item(&mut self) -> Option<(usize, Item)> {
        self.skip_until(|byte| !is_separator(byte));
        while self.text.get(self.at) == Some(&b'#') {
            self.skip_until(|byte| byte == b'\n');
            self.skip_until(|byte| !is_separator(byte));
        }
        let start = self.at;
        let first = *self.text.get(start)?;
        if first == b'[' || first == b']' {
            self.at += 1;
            return Some((start, if first == b'[' { Item::Open } else { Item::Close }));
        }
        if self.is_bare_hex {
            return Some((start, self.hex_pair()));
        }
        self.skip_until(ends_token);
        let Some(byte) = parse_byte(&self.text[start..self.at]) else {
            self.skip_until(|byte| byte == b'\n');
            return Some((start, Item::Invalid));
        };
        Some((start, Item::Byte(byte)))
    }

    fn hex_pair(&mut self) -> Item {
        let (item, length) = match self.text[self.at..] {
            [_, second, ..] if ends_token(second) => (Item::LoneDigit, 1),
            [high, low, ..] => (hex_byte(high, low).map_or(Item::InvalidPair, Item::Byte), 2),
            _ => (Item::InvalidPair, 1),
        };
        self.at += length;
        item
    }

    fn skip_until(&mut self, is_end: impl Fn(u8) -> bool) {
        self.at += self.text[self.at..].iter().take_while(|&&byte| !is_end(byte)).count();
    }
}

impl Iterator for Items<'_> {
    type Item = (usize, Item);

    #[inline]
    fn next(&mut self) -> Option<(usize, Item)> {
        // llvm-mc's own spelling of a byte, with what follows it.
        if let [b'0', b'x', high, low, after, ..] = self.text[self.at..]
            && let Some(byte) =
                hex_byte(high, low).filter(|_| is_separator(after) && !self.is_bare_hex)
        {
            self.at += "0x00,".len();
            return Some((self.at - "0x00,".len(), Item::Byte(byte)));
        }
        self.any_item()
    }
}

fn hex_byte(high: u8, low: u8) -> Option<u8> {
    const_hex::const_decode_to_array::<1>(&[high, low]).ok().map(|[byte]| byte)
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b',')
}

fn ends_token(byte: u8) -> bool {
    is_separator(byte) || matches!(byte, b'#' | b'[' | b']')
}

fn parse_byte(token: &[u8]) -> Option<u8> {
    let (radix, digits): (u8, &[u8]) = match token {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        [b'0', b'o', digits @ ..] => (8, digits),
        [b'0', ..] => (8, token),
        _ => (10, token),
    };
    digits.first()?;
    digits.iter().try_fold(0u8, |value, &digit| {
        value.checked_mul(radix)?.checked_add(char::from(digit).to_digit(radix.into())? as u8)
    })
}
