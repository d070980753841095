//! The package managers here are shell scripts in a temporary folder, which is the whole PATH.

use super::*;
use std::process::Command;
use tempfile::TempDir;

struct Machine(TempDir);

impl Machine {
    fn new() -> Machine {
        Machine(TempDir::new().unwrap())
    }

    /// A child writes the file: had this process held it open while another test forked, running
    /// it would fail with "text file busy".
    fn script(&self, name: &str, body: &str) -> &Machine {
        let write = r#"printf '#!/bin/sh\nPATH=/usr/bin:/bin\n%s\n' "$2" > "$1"; chmod +x "$1""#;
        let path = self.0.path().join(name);
        let status = Command::new("sh").args(["-c", write, "sh"]).arg(path).arg(body).status();
        assert!(status.unwrap().success());
        self
    }

    /// A package manager that puts `opt` of this version under its last argument.
    fn installer(&self, name: &str, version: u32) -> &Machine {
        let body = format!(
            r#"for prefix; do :; done; mkdir "$prefix" "$prefix/bin" || exit 1
            printf '#!/bin/sh\necho opt version {version}\n' > "$prefix/bin/opt"
            chmod +x "$prefix/bin/opt""#
        );
        self.script(name, &body)
    }

    /// The version of `opt` that tasks would run.
    fn provide(&self) -> Result<String> {
        let tool = Tool {
            program: "opt",
            version: Version::AtLeast("121"),
            sources: vec![Source::Conda("opt>=121".into()), Source::Npm("opt@132")],
        };
        let mut shell = Shell::with_path(self.0.path().into());
        tool.provide(&mut shell, &self.0.path().join("a cache"))?;
        Ok(shell.version_of(Path::new("opt")).unwrap())
    }
}

#[test]
fn a_good_version_on_path_is_used() {
    let machine = Machine::new();
    machine.script("opt", "echo opt version 125").installer("conda", 121);
    assert_eq!(machine.provide().unwrap(), "opt version 125");
}

#[test]
fn an_old_version_on_path_is_hidden_by_the_fastest_source() {
    let machine = Machine::new();
    machine.script("opt", "echo opt version 108").installer("conda", 121).installer("npm", 132);
    assert_eq!(machine.provide().unwrap(), "opt version 121");
}

#[test]
fn the_cache_saves_a_second_install() {
    let machine = Machine::new();
    machine.installer("npm", 132).provide().unwrap();
    assert_eq!(machine.installer("npm", 140).provide().unwrap(), "opt version 132");
}

#[test]
fn a_source_that_fails_or_is_too_old_gives_way_to_the_next() {
    let machine = Machine::new();
    machine.script("micromamba", "exit 1").installer("npm", 132);
    assert_eq!(machine.provide().unwrap(), "opt version 132");

    let machine = Machine::new();
    machine.installer("micromamba", 108).installer("npm", 132);
    assert_eq!(machine.provide().unwrap(), "opt version 132");
}

#[test]
fn with_no_source_the_error_names_the_tool_and_the_commands() {
    let error = Machine::new().provide().unwrap_err().to_string();
    assert!(error.contains("cannot install opt 121 or later"), "{error}");
    assert!(error.contains("npm install --global opt@132"), "{error}");
}

#[test]
fn versions_compare_as_numbers() {
    assert!(Version::AtLeast("0.21.14").matches("trunk 0.21.14"));
    assert!(!Version::AtLeast("0.21.14").matches("trunk 0.21.9"));
    assert!(Version::AtLeast("20").matches("v20.20.2"));
    assert!(!Version::AtLeast("20").matches("v18.20.4"));
    assert!(Version::AtLeast("121").matches("wasm-opt version 132 (version_132)"));
    assert!(Version::Exactly("0.2.130").matches("wasm-bindgen 0.2.130 (0a1b2c3)"));
    assert!(!Version::Exactly("0.2.130").matches("wasm-bindgen 0.2.131"));
    assert!(!Version::AtLeast("20").matches("usage: node"));
}
