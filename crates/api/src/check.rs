//! The records of `--check`.

use gfxlens_analysis::{Finding, Fix, Function};
use gfxlens_input::TargetChoice;

/// A fault in the code, or a note on it. Addresses are in hex.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FindingRecord {
    /// `missing-wait`, `hazard`, `idle-wait`, `strict-wait` or `assumption`.
    pub kind: &'static str,
    /// `error` or `note`.
    pub severity: &'static str,
    /// The symbol, as the input has it.
    pub function: Option<String>,
    /// Of the instruction that it is about.
    pub address: String,
    /// That instruction's line, if the input was text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The address of the earlier instruction that leads to it.
    pub cause: Option<String>,
    /// Those of the branches that are taken on one way from there.
    pub path: Vec<String>,
    /// A sentence.
    pub message: String,
    /// The assembly that cures it.
    pub fix: Option<String>,
    /// Whether that takes the instruction's place, rather than going before it.
    pub replaces: bool,
    /// Whether that breaks the code around it unless more is changed, as the message says.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fix_is_partial: bool,
    /// Where the rule comes from.
    pub source: Option<&'static str>,
    /// The CPU, if it is only a guess. The finding may not hold on another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guessed_mcpu: Option<&'static str>,
}

impl FindingRecord {
    /// Checks a function, which was decoded for `choice`.
    pub fn all(function: &Function, choice: &TargetChoice) -> Vec<FindingRecord> {
        let address = |step: usize| format!("{:#x}", function.steps()[step].address());
        let record = |finding: Finding| FindingRecord {
            kind: finding.kind.name(),
            severity: finding.severity.name(),
            function: function.name().map(Into::into),
            address: address(finding.step),
            line: function.line_of(finding.step),
            cause: finding.cause.map(address),
            path: finding.path.into_iter().map(address).collect(),
            message: finding.message,
            replaces: matches!(finding.fix, Some(Fix::Replace(_))),
            fix: finding.fix.map(|(Fix::Insert(lines) | Fix::Replace(lines))| lines),
            fix_is_partial: finding.is_fix_partial,
            source: finding.source,
            guessed_mcpu: choice.origin.is_guess().then(|| choice.target.cpu().name()),
        };
        function.check().into_iter().map(record).collect()
    }
}
