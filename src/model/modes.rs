//! The wave size and the true16 mode, which each function of a file or a program may have for itself.

use gfxlens_decoder::Attribute;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Wave64,
    True16,
}

impl Mode {
    const ALL: [Mode; 2] = [Mode::Wave64, Mode::True16];

    pub fn attribute(self) -> Attribute {
        match self {
            Mode::Wave64 => Attribute::WAVE64,
            Mode::True16 => Attribute::REAL_TRUE16,
        }
    }

    /// What one item of `--mattr` sets, and to what.
    fn set_by(item: &str) -> Option<(Mode, bool)> {
        let (name, is_on) = (item.trim_start_matches(['+', '-']), !item.starts_with('-'));
        if name == Attribute::WAVE32.name() {
            return Some((Mode::Wave64, !is_on));
        }
        Mode::ALL.into_iter().find(|mode| mode.attribute().name() == name).map(|mode| (mode, is_on))
    }

    /// The item of `--mattr` that sets it.
    fn item(self, is_on: bool) -> String {
        match (self, is_on) {
            (Mode::Wave64, false) => format!("+{}", Attribute::WAVE32.name()),
            (_, false) => format!("-{}", self.attribute().name()),
            (_, true) => format!("+{}", self.attribute().name()),
        }
    }
}

/// For each mode, whether it is on, where that is said.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modes([Option<bool>; 2]);

impl Modes {
    pub fn from_mattr(mattr: &str) -> Modes {
        let settings = mattr.split(',').filter_map(Mode::set_by);
        settings.fold(Modes::default(), |modes, (mode, is_on)| modes.with(mode, Some(is_on)))
    }

    pub fn mattr(self) -> String {
        let items = Mode::ALL.into_iter().filter_map(|mode| Some(mode.item(self.get(mode)?)));
        items.collect::<Vec<_>>().join(",")
    }

    pub fn get(self, mode: Mode) -> Option<bool> {
        self.0[mode as usize]
    }

    pub fn with(mut self, mode: Mode, is_on: Option<bool>) -> Modes {
        self.0[mode as usize] = is_on;
        self
    }

    /// `mattr` with these in the place of what it says of the same modes.
    pub fn overrule(self, mattr: &str) -> String {
        let overruled = |item: &str| {
            let (mode, _) = Mode::set_by(item)?;
            Some(mode.item(self.get(mode)?))
        };
        let items = mattr.split(',').map(|item| overruled(item).unwrap_or_else(|| item.into()));
        items.collect::<Vec<_>>().join(",")
    }
}
