//! A package's README has an example, and what that prints in its first block of `text`.

use crate::shell;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;
use std::process::Command;

pub struct Readme(String);

impl Readme {
    /// That in this folder of the checkout.
    pub fn of(folder: &str) -> Result<Readme> {
        Ok(Readme(fs::read_to_string(shell::root().join(folder).join("README.md"))?))
    }

    /// Writes its first block of this language to a file.
    pub fn save(&self, language: &str, file: &Path) -> Result<()> {
        Ok(fs::write(file, self.block(language)?)?)
    }

    /// Runs the example, and fails unless it prints what the README says.
    pub fn expect_output(&self, example: &mut Command) -> Result<()> {
        let (printed, expected) = (shell::output(example)?, self.block("text")?.trim());
        ensure!(
            printed == expected,
            "the README's example printed\n{printed}\nand not\n{expected}"
        );
        Ok(())
    }

    fn block(&self, language: &str) -> Result<&str> {
        let rest = self.0.split_once(&format!("```{language}\n")).map(|(_, rest)| rest);
        let block = rest.and_then(|rest| rest.split_once("```")).map(|(block, _)| block);
        block.with_context(|| format!("the README has no block of {language}"))
    }
}
