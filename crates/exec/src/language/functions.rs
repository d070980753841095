//! The functions that rules may call. Each has the phrase that explains it to the user.

use super::conversions::Conversion;
use crate::number::{Float, Format, Integer, Mode, Value};
use rustc_apfloat::Round;
use std::f64::consts::TAU;

#[derive(Debug)]
pub(crate) struct Function {
    name: &'static str,
    /// Empty where the name says it all.
    about: &'static str,
    body: Body,
}

#[derive(Debug)]
enum Body {
    /// It takes values that may have unknown bits.
    Any(fn(&[Value]) -> Value),
    Known(fn(&[Value], Mode) -> Value),
    Integers(fn([i128; 3]) -> i128),
    Float(fn(Float, Mode) -> Value),
    /// The hardware only comes near to it.
    Approximate(fn(f64) -> f64),
    /// It gives its first argument, and tells whether that is approximate.
    Doubt(fn(&[Value]) -> bool),
}

const fn function(name: &'static str, about: &'static str, body: Body) -> Function {
    Function { name, about, body }
}

#[rustfmt::skip]
const ALL: &[Function] = &[
    function("negate", "", Body::Any(|x| match x[0] {
        Value::Float(float) => float.negated().into(),
        Value::Integer(integer) => (Integer::from(0) - integer).into(),
    })),
    function("bits", "the bits of a float", Body::Any(|x| x[0].bits().into())),
    function("signed", "so many low bits, of which the highest is the sign", Body::Any(|x| {
        x[1].bits().known().map_or(Value::UNKNOWN, |width| x[0].bits().signed(width as u32).into())
    })),
    function("roughly", "the hardware rounds in a way of its own, so the result is approximate", Body::Doubt(|_| true)),
    function("either", "sources disagree: the first, which is approximate if the second differs", Body::Doubt(|x| x[0] != x[1])),

    function("count_ones", "", Body::Integers(|[x, ..]| x.count_ones().into())),
    function("length", "how many bits there are up to the highest that is set", Body::Integers(|[x, ..]| (i128::BITS - x.leading_zeros()).into())),
    function("trailing_zeros", "", Body::Integers(|[x, ..]| x.trailing_zeros().into())),
    function("reverse", "so many low bits, in the opposite order", Body::Integers(|[x, width, _]| ((x as u128).reverse_bits() >> (128 - width)) as i128)),
    function("next_random", "so many times: shifts left by 1, and XORs in 197 if a 1 fell out of the 32 bits", Body::Integers(|[x, times, _]| {
        (0..times).fold(x, |x, _| ((x << 1) & 0xffff_ffff) ^ ((x >> 31) * 197))
    })),
    function("two_over_pi", "the 53 bits of 2/π that follow so many after the point", Body::Integers(|[skipped, ..]| two_over_pi(skipped))),

    function("abs", "", Body::Known(|x, _| match x[0] {
        Value::Float(float) => float.abs().into(),
        Value::Integer(integer) => integer.value.abs().into(),
    })),
    function("min", "of floats, -0 is below 0 and a number beats NaN, unless that is signaling and MODE.IEEE is set", Body::Known(|x, mode| extreme(x, true, ieee_nan, mode))),
    function("max", "of floats, 0 is above -0 and a number beats NaN, unless that is signaling and MODE.IEEE is set", Body::Known(|x, mode| extreme(x, false, ieee_nan, mode))),
    function("min_old", "-0 is below 0 and a number beats NaN, unless that is signaling and MODE.IEEE is set; of two other NaNs, the second", Body::Known(|x, mode| extreme(x, true, old_nan, mode))),
    function("max_old", "0 is above -0 and a number beats NaN, unless that is signaling and MODE.IEEE is set; of two other NaNs, the second", Body::Known(|x, mode| extreme(x, false, old_nan, mode))),
    function("min_num", "-0 is below 0, and a number beats any NaN", Body::Known(|x, mode| extreme(x, true, prefer_number, mode))),
    function("max_num", "0 is above -0, and a number beats any NaN", Body::Known(|x, mode| extreme(x, false, prefer_number, mode))),
    function("minimum", "-0 is below 0, and the first NaN wins", Body::Known(|x, mode| extreme(x, true, prefer_nan, mode))),
    function("maximum", "0 is above -0, and the first NaN wins", Body::Known(|x, mode| extreme(x, false, prefer_nan, mode))),

    function("fma", "a * b + c, times 2 to the power of any fourth argument, rounded once", Body::Known(fused)),
    function("wide_fma", "a * b + c, with so many bits that only the rounding which follows counts", Body::Known(wide_fused)),
    function("ldexp", "times 2 to the power of the second", Body::Known(|x, mode| float(x[0]).scaled(x[1].bits().value, mode).into())),
    function("with_sign", "the first, made negative if the second is true, and else positive", Body::Known(|x, _| float(x[0]).with_sign(x[1].bits().value != 0).into())),
    function("floor", "", Body::Float(|x, mode| x.whole(Round::TowardNegative, mode).into())),
    function("ceil", "", Body::Float(|x, mode| x.whole(Round::TowardPositive, mode).into())),
    function("trunc", "", Body::Float(|x, mode| x.whole(Round::TowardZero, mode).into())),
    function("nearest", "the nearest whole number, and of two the even one", Body::Float(|x, mode| x.whole(Round::NearestTiesToEven, mode).into())),
    function("round", "a whole number, by the rounding that MODE has", Body::Float(|x, mode| x.whole(mode.rounding(x.format), mode).into())),
    function("exponent", "the bits of the exponent, with their bias", Body::Float(|x, _| i128::from(x.exponent_field()).into())),
    function("binade", "the n for which it is 2^n times a number from 0.5 to below 1; 0 for 0, infinity and NaN", Body::Float(|x, _| i128::from(libm::frexp(x.to_f64()).1).into())),
    function("largest", "the largest finite number of its type, with its sign", Body::Float(|x, _| x.format.largest().with_sign(x.is_negative()).into())),
    function("flush", "a denormal becomes a zero of its sign", Body::Float(|x, _| x.flushed().into())),
    function("quiet", "a NaN is made quiet", Body::Float(|x, _| if x.is_nan() { x.quiet() } else { x }.into())),
    function("canonical", "a NaN is made quiet if MODE.IEEE is set, as it always is from gfx12", Body::Float(|x, mode| if x.is_nan() { x.passed_on(mode) } else { x }.into())),
    function("is_nan", "", Body::Float(|x, _| x.is_nan().into())),
    function("is_infinite", "", Body::Float(|x, _| x.is_infinite().into())),
    function("is_negative", "whether the sign bit is set", Body::Float(|x, _| x.is_negative().into())),
    function("keeps_denormals", "whether MODE keeps denormal results of its type", Body::Float(|x, mode| mode.keeps_denormal_results(x.format).into())),
    function("class", "0 to 9 for a signaling NaN, a quiet one, -infinity, a negative normal, a negative denormal, -0, 0, a denormal, a normal and infinity", Body::Float(|x, _| class(x).into())),

    function("rcp", "about 1 / x", Body::Approximate(|x| 1.0 / x)),
    function("sqrt", "about the square root", Body::Approximate(libm::sqrt)),
    function("rsq", "about 1 / the square root", Body::Approximate(|x| 1.0 / libm::sqrt(x))),
    function("exp", "about 2 to the power of x", Body::Approximate(libm::exp2)),
    function("log", "about the logarithm to base 2", Body::Approximate(libm::log2)),
    function("tanh", "about the hyperbolic tangent", Body::Approximate(libm::tanh)),
    function("sin", "about the sine of so many whole turns", Body::Approximate(|x| if x == 0.0 { x } else { sine(x - libm::rint(x)) })),
    function("cos", "about the cosine of so many whole turns", Body::Approximate(|x| sine(0.25 - (x - libm::rint(x)).abs()))),
];

/// The words that the parser knows by itself.
const FORMS: [(&str, &str); 9] = [
    ("sum", "adds up its argument over the elements, which J counts"),
    ("lane", "an operand as another lane has it"),
    ("last_lane", "the highest lane J for which this holds, or else ZERO"),
    ("after", "the register that is so many after an operand's"),
    ("I", "the number of the element; a line holds for each element in turn"),
    ("FROM", "the lane that this one reads"),
    ("ZERO", "no lane: it reads 0"),
    ("SKIP", "no lane: nothing is written"),
    ("MASKED", "no lane: nothing is written"),
];

/// What a word of the language means, unless it says that itself.
pub(crate) fn glossary(word: &str) -> Option<&'static str> {
    let form = || FORMS.iter().find(|(name, _)| *name == word).map(|&(_, about)| about);
    let function =
        Function::named(word).map(|function| function.about).filter(|about| !about.is_empty());
    function.or_else(form).or_else(|| Conversion::named(word)?.about())
}

impl Function {
    pub fn named(name: &str) -> Option<&'static Function> {
        ALL.iter().find(|function| function.name == name)
    }

    /// The result, and whether it is only approximate.
    pub fn apply(&self, arguments: &[Value], mode: Mode) -> (Value, bool) {
        let value = match self.body {
            Body::Any(body) => body(arguments),
            Body::Doubt(is_approximate) => return (arguments[0], is_approximate(arguments)),
            _ if !arguments.iter().all(|argument| argument.is_known()) => Value::UNKNOWN,
            Body::Known(body) => body(arguments, mode),
            Body::Integers(body) => body(std::array::from_fn(|at| {
                arguments.get(at).map_or(0, |each| each.bits().value)
            }))
            .into(),
            Body::Float(body) => body(float(arguments[0]), mode),
            Body::Approximate(body) => return approximate(float(arguments[0]), body, mode),
        };
        (value, false)
    }
}

fn float(value: Value) -> Float {
    let Value::Float(float) = value else { panic!("a rule has {value:?} in the place of a float") };
    float
}

/// The special values are exact on any GPU.
fn approximate(x: Float, function: fn(f64) -> f64, mode: Mode) -> (Value, bool) {
    if x.is_nan() {
        return (x.passed_on(mode).into(), false);
    }
    let result = Float::of_f64(function(x.to_f64()), x.format, Mode(mode.0 & !Mode::ROUNDING));
    // RDNA 3 and 4 count a pole as an overflow, though the manuals leave it infinite.
    if x.format == Format::F16 && mode.has(Mode::FP16_OVFL) && x.is_zero() && result.is_infinite() {
        return (x.format.largest().with_sign(result.is_negative()).into(), true);
    }
    (result.into(), !(x.is_zero() || x.is_infinite() || result.is_nan()))
}

/// Of at most half a turn, and exactly 0 at both ends.
fn sine(turns: f64) -> f64 {
    let turns = if turns.abs() > 0.25 { 0.5_f64.copysign(turns) - turns } else { turns };
    libm::sin(TAU * turns)
}

fn fused(arguments: &[Value], mode: Mode) -> Value {
    let formats = arguments
        .iter()
        .filter_map(|each| if let Value::Float(float) = each { Some(float.format) } else { None });
    let format = formats.max().unwrap_or(Format::F32);
    let source = |at: usize| arguments[at].as_float(format, Mode::PLAIN).expect("it is known");
    let scale = arguments.get(3).map_or(0, |scale| scale.bits().value as i32);
    source(0).multiply_add(source(1), source(2), scale, mode).into()
}

/// An f64 whose last bit tells whether any were lost.
fn wide_fused(arguments: &[Value], mode: Mode) -> Value {
    const UP: u32 = 0b0100;
    const DOWN: u32 = 0b1000;
    let [a, b, c] = [0, 1, 2].map(|at| float(arguments[at]).in_format(Format::F64, Mode::PLAIN));
    let rounded = |bits| a.multiply_add(b, c, 0, Mode(mode.0 & !Mode::ROUNDING | bits));
    let odd = [UP, DOWN].map(rounded).into_iter().find(|each| each.bits & 1 == 1);
    odd.unwrap_or_else(|| rounded(mode.0 & Mode::ROUNDING)).into()
}

fn extreme(
    x: &[Value],
    is_min: bool,
    with_nan: fn([Float; 2], Mode) -> Float,
    mode: Mode,
) -> Value {
    match x[0].as_floats(&x[1]) {
        None => x[usize::from((x[0].bits().value < x[1].bits().value) != is_min)],
        Some(both) if both.iter().any(|each| each.is_nan()) => with_nan(both, mode).into(),
        Some(both @ [a, b]) => {
            both[usize::from(a.to_f64().total_cmp(&b.to_f64()).is_lt() != is_min)].into()
        }
    }
}

fn ieee_nan(both: [Float; 2], mode: Mode) -> Float {
    let signaling = both.into_iter().find(|each| each.is_signaling() && mode.has(Mode::IEEE));
    signaling.map(Float::quiet).or(both.into_iter().find(|each| !each.is_nan())).unwrap_or(both[0])
}

fn old_nan(both @ [a, b]: [Float; 2], mode: Mode) -> Float {
    let signals = a.is_signaling() && mode.has(Mode::IEEE);
    ieee_nan(if signals { both } else { [b, a] }, mode)
}

fn prefer_number(both: [Float; 2], _: Mode) -> Float {
    both.into_iter().find(|each| !each.is_nan()).unwrap_or(both[0].quiet())
}

fn prefer_nan([a, b]: [Float; 2], _: Mode) -> Float {
    if a.is_nan() { a } else { b }.quiet()
}

fn class(x: Float) -> i128 {
    let size = [x.is_zero(), x.is_denormal(), !x.is_infinite(), true]
        .iter()
        .take_while(|&&is| !is)
        .count() as i128;
    match (x.is_nan(), x.is_negative()) {
        (true, _) => (!x.is_signaling()).into(),
        (false, true) => 5 - size,
        (false, false) => 6 + size,
    }
}

fn two_over_pi(skipped: i128) -> i128 {
    /// The manuals say that the hardware has so many.
    const KNOWN_BITS: i128 = 1201;
    #[rustfmt::skip]
    const BITS: [u64; 19] = [
        0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
        0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
        0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
        0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
    ];
    let bit = |at: i128| at < KNOWN_BITS && BITS[at as usize / 64] >> (63 - at % 64) & 1 == 1;
    (skipped..skipped + 53).fold(0, |bits, at| bits << 1 | i128::from(bit(at)))
}
