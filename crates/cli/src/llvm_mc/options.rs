//! The options that come from llvm-mc.

use gfxlens_decoder::{Cpu, Target};
use std::path::{Path, PathBuf};

/// The settings of a target id, in the order in which it lists them.
const ID_SETTINGS: [&str; 2] = ["sramecc", "xnack"];

#[derive(Debug, clap::Args)]
#[command(
    next_help_heading = "Options of llvm-mc (with one dash or two, as are --mcpu and --mattr)"
)]
pub struct LlvmMcOptions {
    /// Read bytes and print instructions exactly as llvm-mc does
    #[arg(long)]
    pub disassemble: bool,

    /// With -disassemble, read pairs of hex digits without 0x
    #[arg(long)]
    pub hex: bool,

    /// Print each instruction's canonical bytes; without -disassemble, assemble
    #[arg(long)]
    pub show_encoding: bool,

    /// amdgcn, or one that names a CPU, such as amdgpu11.00-amd-amdhsa; without -disassemble, assemble
    #[arg(long, value_parser = triple)]
    triple: Option<String>,

    /// amdgcn or amdgpu, in place of the triple's first part; without -disassemble, assemble
    #[arg(long, value_parser = architecture)]
    arch: Option<String>,

    /// Write the output to this file; - is standard output
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// A folder in which .include looks, after the working directory and before the file's own
    #[arg(short = 'I', value_name = "DIR")]
    pub include: Vec<PathBuf>,

    /// asm prints the output, and null only the messages
    #[arg(long, value_name = "TYPE", value_parser = ["asm", "null"], hide_possible_values = true)]
    filetype: Option<String>,

    /// Leave out the assembler's warnings
    #[arg(long, short = 'W')]
    pub no_warn: bool,

    /// Accepted; it changes no instruction
    #[arg(long, value_name = "N")]
    amdhsa_code_object_version: Option<u32>,
}

impl LlvmMcOptions {
    /// Whether the command line is llvm-mc's own, which always has one of these.
    pub fn has_triple(&self) -> bool {
        self.triple.is_some() || self.arch.is_some()
    }

    /// The CPU that the triple names.
    pub fn cpu(&self) -> Option<Cpu> {
        Cpu::from_target_id(self.triple.as_ref().filter(|_| self.arch.is_none())?).ok()
    }

    /// What llvm-mc assembles for if nothing names a CPU.
    pub fn default_cpu(&self) -> &'static str {
        if self.hsa_triple().is_some() { "generic-hsa" } else { "generic" }
    }

    /// Whether an item of `-mattr` is part of the target id, and so no mistake beside a triple.
    pub fn is_id_setting(&self, attribute: &str) -> bool {
        self.has_triple() && ID_SETTINGS.contains(&attribute.trim_start_matches(['+', '-']))
    }

    /// What llvm-mc declares in `.amdgcn_target`, which it does for HSA alone.
    pub fn target_id(&self, target: Option<Target>, attributes: &[&str]) -> Option<String> {
        let mut id = self.hsa_triple()? + "-" + target.map_or("", |target| target.cpu().name());
        for setting in ID_SETTINGS {
            if let Some(sign) = attributes.iter().rev().find_map(|item| item.strip_suffix(setting))
            {
                id.extend([":", setting, if sign == "-" { "-" } else { "+" }]);
            }
        }
        Some(id)
    }

    /// The triple with all four of its parts, if its system is `amdhsa`.
    fn hsa_triple(&self) -> Option<String> {
        let parts: Vec<&str> = self.triple.as_ref()?.split('-').collect();
        let system = parts.iter().position(|&part| part == "amdhsa")?;
        let architecture = if self.arch.is_some() { "amdgpu" } else { parts[0] };
        let [vendor, environment] = [parts[1..system].first(), parts.get(system + 1)]
            .map(|part| part.copied().filter(|part| !part.is_empty()).unwrap_or("unknown"));
        Some(format!("{architecture}-{vendor}-amdhsa-{environment}"))
    }

    /// The file of `-o`, unless that is standard output.
    pub fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    pub fn discards_output(&self) -> bool {
        self.filetype.as_deref() == Some("null")
    }
}

fn triple(text: &str) -> Result<String, &'static str> {
    match Cpu::from_triple(text) {
        Ok(_) => Ok(text.into()),
        Err(_) => {
            Err("gfxlens decodes amdgcn only, or amdgpu with a CPU's version, as in amdgpu11.00")
        }
    }
}

fn architecture(text: &str) -> Result<String, &'static str> {
    match Cpu::from_triple(text) {
        Ok(None) => Ok(text.into()),
        _ => Err("gfxlens decodes amdgcn only, which is also called amdgpu"),
    }
}
