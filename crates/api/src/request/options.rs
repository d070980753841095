//! The packages' options, which are the command's as one JSON object.

use super::{Mode, Refusal};
use crate::Options;
use gfxlens_input::ByteOrder;
use indexmap::IndexMap;
use serde::Deserialize;
use std::fmt;

/// The options of a request. An unknown key is an error, so that a misspelt one is not passed over.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object of options")]
pub struct Request {
    mcpu: Option<String>,
    mattr: Option<String>,
    address: Option<Scalar>,
    byte_order: Option<String>,
    pub(super) object: Option<Scalar>,
    symbol: Option<String>,
    set: Option<Settings>,
    pub(super) max_steps: Option<u64>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a number or a string")]
pub(super) enum Scalar {
    Number(serde_json::Number),
    Text(String),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a list of `REGISTER=VALUE`, or a map from registers to numbers, strings or lists of those"
)]
enum Settings {
    Spelled(Vec<String>),
    ByRegister(IndexMap<String, Values>),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
enum Values {
    One(Scalar),
    Each(Vec<Scalar>),
}

impl Request {
    /// Reads an object with any of the keys `mcpu`, `mattr`, `address`, `byte_order`, `object`,
    /// `symbol`, `set` and `max_steps`.
    pub fn from_json(json: &str) -> Result<Request, Refusal> {
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(
            |error| {
                // The caller never saw the JSON that the line and the column are in.
                let message = error.to_string();
                let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                Refusal::new(format!("in the options: {cause}"))
            },
        )
    }

    pub(super) fn refuse_unused_options(&self, mode: Mode) -> Result<(), Refusal> {
        if self.set.is_some() && !matches!(mode, Mode::Lanes | Mode::Run) {
            return Err(Refusal::new("the option set is only for lanes and run"));
        }
        if self.max_steps.is_some() && mode != Mode::Run {
            return Err(Refusal::new("the option max_steps is only for run"));
        }
        Ok(())
    }

    /// The reader's options, but for `object`, which only a file can give a meaning.
    pub(super) fn options(&self) -> Result<Options, Refusal> {
        let mut options = Options::default();
        options.mcpu = self.mcpu.clone().filter(|name| !name.is_empty());
        (options.mattr, options.symbol) = (self.mattr.clone(), self.symbol.clone());
        options.address = self.address.as_ref().map(address).transpose()?;
        options.byte_order = self.byte_order.as_deref().map(byte_order).transpose()?;
        Ok(options)
    }

    /// Each as `--set` takes it.
    pub(super) fn settings(&self) -> Vec<String> {
        let spell = |(register, values): (&String, &Values)| match values {
            Values::One(value) => format!("{register}={value}"),
            Values::Each(values) => {
                let values: Vec<_> = values.iter().map(Scalar::to_string).collect();
                format!("{register}={}", values.join(","))
            }
        };
        match &self.set {
            None => Vec::new(),
            Some(Settings::Spelled(settings)) => settings.clone(),
            Some(Settings::ByRegister(values)) => values.iter().map(spell).collect(),
        }
    }
}

fn address(given: &Scalar) -> Result<u64, Refusal> {
    let address = match given {
        Scalar::Number(number) => number.as_u64(),
        Scalar::Text(hex) => u64::from_str_radix(hex.strip_prefix("0x").unwrap_or(hex), 16).ok(),
    };
    address.ok_or_else(|| {
        Refusal::new(format!("the address {given} is no unsigned 64-bit integer, nor one in hex"))
    })
}

fn byte_order(name: &str) -> Result<ByteOrder, Refusal> {
    ByteOrder::from_name(name).ok_or_else(|| {
        Refusal::new(format!("byte_order is memory, halfwords, dwords or qwords, and not {name:?}"))
    })
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Scalar::Number(number) => number.fmt(f),
            Scalar::Text(text) => f.write_str(text),
        }
    }
}
