//! The target that a text or a file names for itself.

/// Spelled as for `--mcpu` and `--mattr`. Either may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct NamedTarget {
    /// Always a name that the decoder knows.
    pub mcpu: Option<String>,
    pub mattr: Option<String>,
    /// Where it stands, as a phrase that can follow "from": `line 1`, `the ELF flags`.
    pub place: String,
}
