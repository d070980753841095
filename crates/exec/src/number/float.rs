//! Floats of 16 to 64 bits. rustc_apfloat does the arithmetic, and this adds the GPU's ways with NaN,
//! denormals and overflow.

use super::Mode;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float as Arithmetic, FloatConvert, Round, Status, StatusAnd};
use std::cmp::Ordering;

/// The narrowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Format {
    F16,
    Bf16,
    F32,
    F64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Float {
    pub format: Format,
    pub bits: u64,
}

/// Gives `$body` the type that computes in a format.
macro_rules! computing_in {
    ($format:expr, $name:ident => $body:expr) => {
        match $format {
            Format::F16 => {
                type $name = Half;
                $body
            }
            Format::Bf16 => {
                type $name = BFloat;
                $body
            }
            Format::F32 => {
                type $name = Single;
                $body
            }
            Format::F64 => {
                type $name = Double;
                $body
            }
        }
    };
}

#[derive(Clone, Copy)]
enum Operation {
    Add,
    Multiply,
    MultiplyAdd,
}

impl Operation {
    fn apply<F: Arithmetic>(self, source: impl Fn(usize) -> F, round: Round) -> StatusAnd<F> {
        match self {
            Operation::Add => source(0).add_r(source(1), round),
            Operation::Multiply => source(0).mul_r(source(1), round),
            Operation::MultiplyAdd => source(0).mul_add_r(source(1), source(2), round),
        }
    }

    /// The result with so many bits that rounding it again is like rounding it once: the last bit
    /// tells whether any were lost.
    fn nearly_exact(self, sources: [Float; 3], round: Round) -> Quad {
        let source = |index: usize| sources[index].to_quad();
        let result = self.apply(source, round);
        if !result.status.contains(Status::INEXACT) {
            return result.value;
        }
        Quad::from_bits(self.apply(source, Round::TowardZero).value.to_bits() | 1)
    }
}

impl Format {
    pub fn width(self) -> u32 {
        computing_in!(self, F => F::BITS as u32)
    }

    fn fraction_bits(self) -> u32 {
        computing_in!(self, F => F::PRECISION as u32 - 1)
    }

    fn bias(self) -> i32 {
        computing_in!(self, F => F::MAX_EXP)
    }

    fn sign_bit(self) -> u64 {
        1 << (self.width() - 1)
    }

    pub fn infinity(self) -> Float {
        Float { format: self, bits: self.sign_bit() - (1 << self.fraction_bits()) }
    }

    /// What an invalid operation gives. On a GPU its sign is set.
    pub fn default_nan(self) -> Float {
        self.infinity().quiet().negated()
    }

    pub fn largest(self) -> Float {
        Float { format: self, bits: self.infinity().bits - 1 }
    }

    pub fn smallest_normal(self) -> Float {
        Float { format: self, bits: 1 << self.fraction_bits() }
    }
}

impl Float {
    fn with_bits(self, bits: u64) -> Float {
        Float { bits, ..self }
    }

    pub fn is_negative(self) -> bool {
        self.bits & self.format.sign_bit() != 0
    }

    pub fn negated(self) -> Float {
        self.with_bits(self.bits ^ self.format.sign_bit())
    }

    pub fn abs(self) -> Float {
        self.with_bits(self.bits & !self.format.sign_bit())
    }

    pub fn with_sign(self, is_negative: bool) -> Float {
        if is_negative { self.abs().negated() } else { self.abs() }
    }

    /// The bits of the exponent, with their bias.
    pub fn exponent_field(self) -> u32 {
        (self.abs().bits >> self.format.fraction_bits()) as u32
    }

    fn fraction(self) -> u64 {
        self.bits & (self.format.smallest_normal().bits - 1)
    }

    pub fn is_zero(self) -> bool {
        self.abs().bits == 0
    }

    pub fn is_denormal(self) -> bool {
        self.exponent_field() == 0 && !self.is_zero()
    }

    pub fn is_infinite(self) -> bool {
        self.abs() == self.format.infinity()
    }

    pub fn is_nan(self) -> bool {
        self.abs().bits > self.format.infinity().bits
    }

    pub fn is_signaling(self) -> bool {
        self.is_nan() && self != self.quiet()
    }

    /// With the bit that makes a NaN quiet.
    pub fn quiet(self) -> Float {
        self.with_bits(self.bits | 1 << (self.format.fraction_bits() - 1))
    }

    /// What an operation makes of this NaN among its sources.
    pub fn passed_on(self, mode: Mode) -> Float {
        if mode.has(Mode::IEEE) { self.quiet() } else { self }
    }

    pub fn flushed(self) -> Float {
        if self.is_denormal() { self.with_bits(self.bits & self.format.sign_bit()) } else { self }
    }

    /// With one of its own format. `None` if either is NaN.
    pub fn compare(self, other: Float) -> Option<Ordering> {
        computing_in!(self.format, F => {
            F::from_bits(self.bits.into()).partial_cmp(&F::from_bits(other.bits.into()))
        })
    }

    /// Exact, but for a NaN's payload.
    pub fn to_f64(self) -> f64 {
        f64::from_bits(self.in_format(Format::F64, Mode::PLAIN).bits)
    }

    fn to_quad(self) -> Quad {
        computing_in!(self.format, F => F::from_bits(self.bits.into()).convert(&mut false).value)
    }

    pub fn of_f64(value: f64, format: Format, mode: Mode) -> Float {
        if value.is_nan() {
            return format.default_nan();
        }
        Float { format: Format::F64, bits: value.to_bits() }.in_format(format, mode)
    }

    pub fn of_integer(value: i128, format: Format, mode: Mode) -> Float {
        computing_in!(format, F => {
            let rounded = F::from_i128_r(value, mode.rounding(format));
            finished(rounded, || Quad::from_i128(value).value, format, mode)
        })
    }

    fn of_quad(value: Quad, format: Format, mode: Mode) -> Float {
        computing_in!(format, F => {
            let rounded: StatusAnd<F> = value.convert_r(mode.rounding(format), &mut false);
            finished(rounded, || value, format, mode)
        })
    }

    /// Rounded if it must be.
    pub fn in_format(self, format: Format, mode: Mode) -> Float {
        if format == self.format { self } else { self.converted(format, mode) }
    }

    fn converted(self, format: Format, mode: Mode) -> Float {
        let (own_bits, bits) = (self.format.fraction_bits(), format.fraction_bits());
        if self.is_nan() {
            let payload = (u128::from(self.fraction()) << bits >> own_bits) as u64;
            let nan = Float { format, bits: format.infinity().bits | payload };
            return if bits < own_bits { nan.quiet() } else { nan }.with_sign(self.is_negative());
        }
        // A normal number only has its fields moved, in a format that has room for all such.
        if format >= Format::F32
            && format > self.format
            && self.exponent_field() != 0
            && !self.is_infinite()
        {
            let exponent = self.exponent_field() as i32 - self.format.bias() + format.bias();
            let bits = (exponent as u64) << bits | self.fraction() << (bits - own_bits);
            return Float { format, bits }.with_sign(self.is_negative());
        }
        Float::of_quad(self.to_quad(), format, mode)
    }

    pub fn add(self, other: Float, mode: Mode) -> Float {
        Float::compute(Operation::Add, [self, other, other], mode)
    }

    pub fn multiply(self, other: Float, mode: Mode) -> Float {
        Float::compute(Operation::Multiply, [self, other, other], mode)
    }

    /// `(self * factor + addend) * 2^scale`, rounded once.
    pub fn multiply_add(self, factor: Float, addend: Float, scale: i32, mode: Mode) -> Float {
        let (sources, format) = ([self, factor, addend], self.format);
        if self.is_zero() && factor.is_infinite() || self.is_infinite() && factor.is_zero() {
            format.default_nan()
        } else if scale == 0 || sources.iter().any(|source| source.is_nan()) {
            Float::compute(Operation::MultiplyAdd, sources, mode)
        } else {
            let sum = Operation::MultiplyAdd.nearly_exact(sources, mode.rounding(format));
            Float::of_quad(sum.scalbn(scale), format, mode)
        }
    }

    /// The sources have one format.
    fn compute(operation: Operation, sources: [Float; 3], mode: Mode) -> Float {
        let format = sources[0].format;
        let round = mode.rounding(format);
        computing_in!(format, F => {
            let source = |index: usize| F::from_bits(sources[index].bits.into());
            let result = operation.apply(source, round);
            if result.value.is_nan()
                && let Some(nan) = sources.iter().find(|source| source.is_nan())
            {
                return nan.passed_on(mode);
            }
            finished(result, || operation.nearly_exact(sources, round), format, mode)
        })
    }

    /// Times 2 to the power of `count`.
    pub fn scaled(self, count: i128, mode: Mode) -> Float {
        /// This takes any f64 out of its range, and none out of that of the wide type.
        const FURTHEST: i128 = 4096;
        if self.is_nan() {
            return self.passed_on(mode);
        }
        let count = count.clamp(-FURTHEST, FURTHEST) as i32;
        Float::of_quad(self.to_quad().scalbn(count), self.format, mode)
    }

    /// A whole number, still as a float.
    pub fn whole(self, round: Round, mode: Mode) -> Float {
        if self.is_nan() {
            return self.passed_on(mode);
        }
        computing_in!(self.format, F => {
            let whole = F::from_bits(self.bits.into()).round_to_integral(round).value;
            self.with_bits(whole.to_bits() as u64)
        })
    }
}

/// Applies MODE to a result that has been rounded. `exact` gives it as it was before that.
fn finished<F>(result: StatusAnd<F>, exact: impl Fn() -> Quad, format: Format, mode: Mode) -> Float
where
    F: Arithmetic,
    Quad: FloatConvert<F>,
{
    let float = Float { format, bits: result.value.to_bits() as u64 };
    // The GPU rounds as if exponents had no floor, and flushes what is then below the normal numbers.
    let is_tiny = || {
        let doubled: F = exact().scalbn(1).convert_r(mode.rounding(format), &mut false).value;
        doubled.abs() < F::smallest_normalized().scalbn(1)
    };
    if float.is_nan() {
        format.default_nan()
    } else if format == Format::F16
        && mode.has(Mode::FP16_OVFL)
        && result.status.contains(Status::OVERFLOW)
    {
        format.largest().with_sign(float.is_negative())
    } else if mode.keeps_denormal_results(format) {
        float
    } else if float.abs() == format.smallest_normal() && is_tiny() {
        float.with_bits(0).with_sign(float.is_negative())
    } else {
        float.flushed()
    }
}
