//! The wave sizes of shaders, from the YAML of `.amdgpu_pal_metadata`.
//!
//! Only a few keys matter, and each has a line to itself, so the lines are read one by one.

/// Each hardware stage, with the register and the bit that are set if it runs in wave32.
const STAGES: [(&str, Option<(u32, u32)>); 7] = [
    ("cs", Some((0x2e00, 15))),
    ("ps", Some((0xa1b6, 15))),
    ("hs", Some((0xa2d5, 21))),
    ("gs", Some((0xa2d5, 22))),
    ("vs", Some((0xa2d5, 23))),
    ("ls", None),
    ("es", None),
];

#[derive(Default)]
struct Stage {
    is_listed: bool,
    symbol: Option<String>,
    wave_size: Option<u32>,
    has_wave32_bit: bool,
}

#[derive(Default)]
pub(super) struct PalMetadata {
    stages: [Stage; STAGES.len()],
    current: Option<usize>,
    /// Whether it lists registers, of which those that it leaves out are 0.
    has_registers: bool,
}

impl PalMetadata {
    pub fn read(&mut self, line: &str) {
        let Some((key, value)) = line.trim_start_matches(['-', ' ']).split_once(':') else {
            return;
        };
        let [key, value] = [key, value].map(|text| text.trim().trim_matches(['\'', '"']));
        // A register is written as `0x2e00 (COMPUTE_DISPATCH_INITIATOR)`.
        if let (Some(register), Some(bits)) =
            (key.split(' ').next().and_then(number), number(value))
        {
            self.has_registers = true;
            for (stage, (_, place)) in self.stages.iter_mut().zip(STAGES) {
                stage.has_wave32_bit |=
                    place.is_some_and(|(own, bit)| own == register && bits >> bit & 1 == 1);
            }
        } else if let Some(index) =
            STAGES.iter().position(|row| key.strip_prefix('.') == Some(row.0))
        {
            self.stages[index].is_listed = true;
            self.current = Some(index);
        } else if let Some(stage) = self.current.map(|index| &mut self.stages[index]) {
            match key {
                ".entry_point_symbol" => stage.symbol = Some(value.into()),
                ".entry_point" => _ = stage.symbol.get_or_insert_with(|| value.into()),
                ".wavefront_size" => stage.wave_size = number(value),
                ".shader_functions" | ".shaders" | ".registers" => self.current = None,
                _ => {}
            }
        }
    }

    /// The name of each shader whose size is stated, and whether that is wave32.
    pub fn into_shaders(self) -> impl Iterator<Item = (String, bool)> {
        let listed = self.stages.into_iter().zip(STAGES).filter(|(stage, _)| stage.is_listed);
        listed.filter_map(move |(stage, (name, place))| {
            let by_register =
                (self.has_registers && place.is_some()).then_some(stage.has_wave32_bit);
            let is_wave32 = stage.wave_size.map(|size| size == 32).or(by_register)?;
            Some((stage.symbol.unwrap_or_else(|| format!("_amdgpu_{name}_main")), is_wave32))
        })
    }
}

fn number(text: &str) -> Option<u32> {
    text.strip_prefix("0x").map_or_else(|| text.parse(), |hex| u32::from_str_radix(hex, 16)).ok()
}
