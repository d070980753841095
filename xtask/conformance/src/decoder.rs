//! What the decoder says of probes.

use crate::case::{Probe, Reading, hex};
use crate::configuration;
use anyhow::{Result, anyhow};
use gfxlens_decoder::Target;
use rayon::prelude::*;
use std::panic;

/// A panic is an error that names the bytes.
pub fn read(target: Target, probe: Probe) -> Result<Option<Reading>> {
    let reading = panic::catch_unwind(|| {
        let instruction = target.decode(&probe.bytes());
        instruction.is_valid().then(|| Reading {
            text: instruction.text(),
            length: instruction.bytes().len(),
            encoding: instruction.encoding().map(|bytes| bytes.to_vec()).unwrap_or_default(),
        })
    });
    reading.map_err(|_| {
        let (bytes, name) = (hex(&probe.bytes()), configuration::name(target));
        anyhow!("the decoder panicked on {bytes} for {name}")
    })
}

pub fn read_all(target: Target, probes: &[Probe]) -> Result<Vec<Option<Reading>>> {
    probes.par_iter().map(|&probe| read(target, probe)).collect()
}
