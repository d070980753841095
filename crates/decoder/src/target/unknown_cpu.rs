//! What to tell the user of a name that is no CPU.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt;

use super::target_id::version_of;
use super::{Cpu, Product, edit_distance};

/// The error for a name that is no CPU, or could be several. It displays with what may be meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownCpu(String);

impl UnknownCpu {
    pub(super) fn new(name: &str) -> UnknownCpu {
        UnknownCpu(name.chars().take(40).collect())
    }

    /// One product of each CPU that the name could be the start of.
    fn candidates(&self) -> Vec<Product> {
        let is_telling = self.0.bytes().filter(u8::is_ascii_alphanumeric).count() > 2;
        let mut products: Vec<Product> = Vec::new();
        for product in Product::search(&self.0).filter(|_| is_telling) {
            if products.iter().all(|other| other.cpu != product.cpu) {
                products.push(product);
            }
        }
        products
    }

    /// A name that is far from all has none, since it would lead to the wrong architecture.
    fn nearest_name(&self) -> Option<&'static str> {
        // Among equally near names, a shared start means a shared family.
        let distance = |known: &&str| {
            let pairs = self.0.bytes().zip(known.bytes());
            let shared = pairs.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
            (edit_distance(&self.0, known), Reverse(shared))
        };
        let nearest = Cpu::all().flat_map(Cpu::names).min_by_key(distance)?;
        (2 * edit_distance(&self.0, nearest) < nearest.len()).then_some(nearest)
    }
}

impl fmt::Display for UnknownCpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_CANDIDATES: usize = 8;
        let name = &self.0;
        if name.split('-').next().and_then(version_of).is_some() {
            return write!(
                f,
                "unknown CPU {name:?}; a triple names one by its version, as amdgpu9.0a and \
                 amdgpu11.00 do"
            );
        }
        let candidates = self.candidates();
        let each = |product: &Product| format!("{} ({})", product.name, product.cpu.name());
        let list: Vec<String> = candidates.iter().take(MOST_CANDIDATES).map(each).collect();
        let more = if candidates.len() > list.len() { ", and others" } else { "" };
        match (&list[..], self.nearest_name()) {
            ([others @ .., last], _) if !others.is_empty() => {
                let others = others.join(", ");
                write!(f, "ambiguous CPU {name:?}; it could be {others} or {last}{more}")
            }
            ([only], _) => write!(f, "unknown CPU {name:?}; the nearest name is {only}"),
            (_, Some(nearest)) => write!(f, "unknown CPU {name:?}; the nearest name is {nearest}"),
            (_, None) => write!(
                f,
                "unknown CPU {name:?}; give LLVM's name, such as gfx1100, or a product, such as MI300X"
            ),
        }
    }
}

impl core::error::Error for UnknownCpu {}
