//! The number typed for a field.

/// Reads decimal, `0x` hex or `0b` binary. The error is a sentence that names the range.
pub fn parse_value(typed: &str, name: &str, max: u32) -> Result<u32, String> {
    let plain = typed.trim().to_ascii_lowercase().replace('_', "");
    let (digits, radix) = match plain.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ => (plain.as_str(), 10),
    };
    let magnitude = digits.strip_prefix('-').unwrap_or(digits);
    let is_number = !magnitude.is_empty() && magnitude.chars().all(|digit| digit.is_digit(radix));
    u32::from_str_radix(digits, radix).ok().filter(|&value| value <= max).ok_or_else(|| {
        let fault = if is_number { "Out of range" } else { "Not a decimal, 0x or 0b number" };
        format!("{fault}: {name} takes 0 to {max} ({max:#x}).")
    })
}
