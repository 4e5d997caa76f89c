//! The answers of the `conjecture` commands.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::text;
use crate::budget::Budget;
use crate::conjecture::{Domain, Factorisation, Family, Generated, Sizes, Universe};
use crate::error::Result;
use crate::packet::{Geometry, Packet, PacketSet};

#[derive(Serialize)]
pub(crate) struct Fibres {
    fibres: usize,
    sizes: BTreeMap<u128, usize>,
    /// Of S, if it is short enough to write.
    order: Option<String>,
    log10_order: f64,
}

impl Fibres {
    pub fn of(geometry: &Geometry, budget: &mut Budget) -> Result<Self> {
        let sizes = Sizes::of_fibres(geometry, budget)?;
        let order = sizes.order().map(|order| order.to_string());
        Ok(Self { fibres: sizes.count(), order, log10_order: sizes.log10_order(), sizes: sizes.0 })
    }
}

fn table(f: &mut fmt::Formatter<'_>, noun: &str, sizes: &BTreeMap<u128, usize>) -> fmt::Result {
    writeln!(f, "\n{:>12} {noun:>8}", "size")?;
    sizes.iter().try_for_each(|(size, count)| writeln!(f, "{size:12} {count:8}"))
}

impl fmt::Display for Fibres {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "fibres     {}\nlog10 |S|  {:.2}", self.fibres, self.log10_order)?;
        table(f, "fibres", &self.sizes)
    }
}

#[derive(Serialize)]
pub(crate) struct Group {
    #[serde(serialize_with = "text")]
    order: BigUint,
    whole: bool,
    primitives: usize,
    /// Whether every one of them is an even permutation.
    even: bool,
    #[serde(serialize_with = "text")]
    orbits: usize,
    sizes: BTreeMap<u128, usize>,
}

impl Group {
    pub fn of(
        geometry: &Geometry,
        family: &Family,
        domain: Domain,
        budget: &mut Budget,
    ) -> Result<Self> {
        let universe = Universe::whole(geometry)?;
        let primitives = family.primitives(&universe, budget)?;
        budget.spend((primitives.len() * universe.sets().len()) as u64)?;
        let generated = Generated::by_toggles(&universe, domain, &primitives);
        Ok(Self {
            whole: generated.is_whole(),
            primitives: primitives.len(),
            even: generated.even,
            orbits: generated.orbits.len(),
            sizes: generated.orbits.iter().counts_by(|&size| size as u128).into_iter().collect(),
            order: generated.order,
        })
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parity = if self.even { ", all even" } else { "" };
        let whole = if self.whole { "yes" } else { "no" };
        writeln!(
            f,
            "primitives  {}{parity}\norder       {}\nall of S    {whole}\norbits      {}",
            self.primitives, self.order, self.orbits
        )?;
        table(f, "orbits", &self.sizes)
    }
}

#[derive(Serialize)]
pub(crate) struct Orbits {
    #[serde(serialize_with = "text")]
    orbits: usize,
    fibres: usize,
    sizes: BTreeMap<u128, usize>,
}

impl Orbits {
    pub fn of(
        geometry: &Geometry,
        family: &Family,
        domain: Domain,
        budget: &mut Budget,
    ) -> Result<Self> {
        let [orbits, fibres] = family.orbits(geometry, domain, budget)?;
        Ok(Self { orbits: orbits.count(), fibres: fibres.count(), sizes: orbits.0 })
    }
}

impl fmt::Display for Orbits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "orbits  {}\nfibres  {}", self.orbits, self.fibres)?;
        table(f, "orbits", &self.sizes)
    }
}

#[derive(Serialize)]
pub(crate) struct Factors {
    #[serde(serialize_with = "text")]
    length: BigUint,
    #[serde(serialize_with = "factors")]
    factors: Factorisation,
    /// They are too many to list.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unknown: bool,
}

impl Factors {
    pub fn of(first: &PacketSet, second: &PacketSet, budget: &mut Budget) -> Result<Self> {
        let factors = Factorisation::of_swap(first, second, budget)?;
        Ok(Self { length: factors.length().clone(), unknown: factors.word().is_none(), factors })
    }
}

fn factors<S: Serializer>(product: &Factorisation, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Primitive<'a> {
        #[serde(serialize_with = "list")]
        trigger: &'a PacketSet,
        packet: Packet,
    }
    fn list<S: Serializer>(set: &PacketSet, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(set.iter())
    }
    let Some(word) = product.word() else { return serializer.serialize_none() };
    let steps = word.steps().iter().rev();
    serializer.collect_seq(steps.flat_map(|step| {
        step.implied().iter().map(|packet| Primitive { trigger: step.trigger(), packet })
    }))
}

/// A word that `apply` reads, with one line for each trigger.
impl fmt::Display for Factors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(word) = self.factors.word() else {
            return write!(
                f,
                "unknown: the product has too many primitives to list: {}",
                self.length
            );
        };
        writeln!(f, "# {} primitives, one for each packet after a semicolon.", self.length)?;
        writeln!(f, "# Checked: their product swaps the two sets, and moves no other.")?;
        f.write_str(&word.to_string().replace(" * ", " *\n"))
    }
}
