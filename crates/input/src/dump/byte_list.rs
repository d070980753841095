//! A line that is nothing but hex bytes. It has one reading, so none has to be searched for, which
//! matters where each of many lines is its own input.

use crate::lines::clean::CleanLine;
use crate::lines::region_builder::RegionBuilder;
use crate::lines::token::digit_value;
use crate::model::reading::Style;
use crate::{ByteOrder, Input, Reading};

/// `None` if the line has anything else on it.
pub(crate) fn read(line: &CleanLine<'_>) -> Option<Input> {
    let words = line.bytes.split(|byte| b" \t,[]".contains(byte)).filter(|word| !word.is_empty());
    let is_prefixed = words.clone().next()?.starts_with(b"0x");
    let byte = |word: &[u8]| {
        let digits = if is_prefixed { word.strip_prefix(b"0x")? } else { word };
        let fits = digits.len() == 2 || is_prefixed && digits.len() == 1;
        (fits && digits.iter().all(u8::is_ascii_hexdigit))
            .then(|| digits.iter().fold(0, |byte, &digit| byte << 4 | digit_value(digit)))
    };
    let mut code = RegionBuilder::default();
    code.push(&words.map(byte).collect::<Option<Vec<u8>>>()?, ByteOrder::Memory, line.number);
    let reading = Reading::of_text(Style::Numbers { radix: 16, size: 1 }, ByteOrder::Memory);
    Some(Input { regions: code.finish(), reading, ..Input::default() })
}
