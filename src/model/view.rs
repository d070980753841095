//! What the page shows of the code, beyond the selected instruction.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    pub pane: Pane,
    /// The offset at which a selection of several instructions started.
    pub anchor: Option<usize>,
    /// What the instruction browser searches for.
    pub query: String,
    /// The format that the browser or the opcode map is narrowed to. Empty for none.
    pub format: String,
}

/// What stands beside the listing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pane {
    #[default]
    Encoding,
    Targets,
    Instructions,
    Opcodes,
}

impl Pane {
    pub const ALL: [Pane; 4] = [Pane::Encoding, Pane::Targets, Pane::Instructions, Pane::Opcodes];

    /// Its name in a link.
    pub fn name(self) -> &'static str {
        ["encoding", "targets", "instructions", "opcodes"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Pane> {
        Pane::ALL.into_iter().find(|pane| pane.name() == name)
    }
}
