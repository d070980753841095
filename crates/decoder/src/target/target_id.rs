//! Triples and target ids, which are the other ways in which LLVM's tools spell a CPU.

use alloc::format;
use alloc::string::String;

use super::{Cpu, UnknownCpu, product};

impl Cpu {
    /// Takes whatever `--mcpu` does: a name, an alias, a product, a triple that names a CPU, a
    /// target id, or the id of an entry in an offload bundle. Settings after a colon are passed over.
    ///
    /// ```
    /// # use gfxlens_decoder::Cpu;
    /// for id in ["gfx942:xnack+", "MI300X", "amdgpu9.42", "amdgpu9.4-amd-amdhsa-unknown-gfx942"] {
    ///     assert_eq!(Cpu::from_target_id(id)?.name(), "gfx942");
    /// }
    /// # Ok::<(), gfxlens_decoder::UnknownCpu>(())
    /// ```
    pub fn from_target_id(id: &str) -> Result<Cpu, UnknownCpu> {
        let name = without_settings(id);
        let Some(triple) = triple_in(name) else {
            let name = name.split_once("--").map_or(name, |(_triple, cpu)| cpu);
            let cpu = Cpu::from_name(name).or_else(|| Some(product::named(name)?.cpu));
            return cpu.ok_or_else(|| UnknownCpu::new(name));
        };
        // As in llvm-mc, a CPU overrules the version in the triple.
        match cpu_after(triple) {
            Some(cpu) => Cpu::from_name(cpu).ok_or_else(|| UnknownCpu::new(cpu)),
            None => Cpu::from_triple(triple)?.ok_or_else(|| UnknownCpu::new(triple)),
        }
    }

    /// The CPU that a triple's architecture stands for, such as gfx1100 for `amdgpu11.00-amd-amdhsa`
    /// and gfx11-generic for `amdgpu11`. `amdgcn` and `amdgpu` name none. Any other is an error.
    pub fn from_triple(triple: &str) -> Result<Option<Cpu>, UnknownCpu> {
        let architecture = triple.split('-').next().unwrap_or_default();
        let unknown = || UnknownCpu::new(architecture);
        let version = match version_of(architecture).ok_or_else(unknown)? {
            "" => return Ok(None),
            // LLVM's second spellings.
            "9.5" => "9.4",
            "10" => "10.1",
            version => version,
        };
        // Before gfx9 there is no generic CPU, and a bare major version stands for the first.
        let is_first = |cpu: &Cpu| cpu.version().split('.').next() == Some(version);
        let cpu = Cpu::all().find(|cpu| cpu.version().eq_ignore_ascii_case(version));
        cpu.or_else(|| Cpu::all().find(is_first)).map(Some).ok_or_else(unknown)
    }

    /// As in a triple: `9.0a` for gfx90a, and `10.3` for gfx10-3-generic.
    fn version(self) -> String {
        let number = self.name().trim_start_matches("gfx");
        match number.strip_suffix("-generic") {
            Some(family) => family.replace('-', "."),
            None => {
                let (major, rest) = number.split_at(number.len() - 2);
                format!("{major}.{rest}")
            }
        }
    }
}

pub(super) fn without_settings(id: &str) -> &str {
    id.split(':').next().unwrap_or_default().trim()
}

/// What follows `amdgpu` in an AMD GPU's architecture. It may be empty.
pub(super) fn version_of(architecture: &str) -> Option<&str> {
    let (name, version) = architecture.split_at_checked("amdgpu".len())?;
    let is_amdgpu = name.eq_ignore_ascii_case("amdgpu");
    (is_amdgpu || architecture.eq_ignore_ascii_case("amdgcn")).then_some(version)
}

/// `id` from its architecture on. In a bundle, a kind such as `hipv4` comes before that.
fn triple_in(id: &str) -> Option<&str> {
    let is_triple = |text: &&str| text.split('-').next().and_then(version_of).is_some();
    Some(id).filter(is_triple).or_else(|| Some(id.split_once('-')?.1).filter(is_triple))
}

/// The CPU after the four parts of a triple. Older tools wrote fewer parts, and `+xnack` at the end.
fn cpu_after(triple: &str) -> Option<&str> {
    let by_name = triple.find("-gfx").map(|dash| &triple[dash + 1..]);
    let cpu = by_name.or_else(|| triple.splitn(5, '-').nth(4))?;
    cpu.split('+').next().filter(|cpu| !cpu.is_empty())
}
