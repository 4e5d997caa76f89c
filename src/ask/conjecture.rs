//! The `conjecture` commands: is every solving symmetry a product of simple ones?

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::argument::arguments;
use super::context::Context;
use super::request::{Request, request};
use crate::budget::Budget;
pub use crate::conjecture::Triggers;
use crate::conjecture::{Domain, Factorisation, Family, Generated, Sizes, Universe};
use crate::error::{Error, Result};
use crate::packet::{Geometry, Packet, PacketSet};
use crate::solving::Simple;
use crate::typed;

request! {
    /// Sorts all packet sets by their variety, which gives the order of S.
    Fibres(geometry: &Geometry)
}

impl Request for Fibres<'_> {
    type Answer = FibreSizes;

    fn run_within(&self, budget: &mut Budget, _: &Context) -> Result<FibreSizes> {
        let sizes = Sizes::of_fibres(self.geometry, budget)?;
        let order = sizes.order().map(|order| order.to_string());
        Ok(FibreSizes {
            fibres: sizes.count(),
            order,
            log10_order: sizes.log10_order(),
            sizes: sizes.0,
        })
    }
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FibreSizes {
    pub fibres: usize,
    #[serde(serialize_with = "typed::tally")]
    pub sizes: BTreeMap<u128, usize>,
    /// Of S, if it is short enough to write.
    #[serde(serialize_with = "typed::digits")]
    pub order: Option<String>,
    pub log10_order: f64,
}

fn table(f: &mut fmt::Formatter<'_>, noun: &str, sizes: &BTreeMap<u128, usize>) -> fmt::Result {
    writeln!(f, "\n{:>12} {noun:>8}", "size")?;
    sizes.iter().try_for_each(|(size, count)| writeln!(f, "{size:12} {count:8}"))
}

impl fmt::Display for FibreSizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "fibres     {}\nlog10 |S|  {:.2}", self.fibres, self.log10_order)?;
        table(f, "fibres", &self.sizes)
    }
}

request! {
    /// The group that a family of primitives generates. The family is that of some `triggers`, of
    /// `strategies` or of `deductions`, and by default has all triggers.
    Group(geometry: &Geometry) {
        /// Which sets may trigger.
        triggers: Option<Triggers> = None,
        /// Only triggers of at most so many packets.
        max_size: Option<usize> = None,
        /// The names of strategies whose patterns trigger, beside the clue steps.
        strategies: Option<Vec<String>> = None,
        /// Deductions of your own.
        deductions: Option<Vec<Simple>> = None,
        /// Add the conjugates of the deductions.
        conjugates: bool = false,
        /// Act on packet puzzles only, and not on all packet sets.
        puzzles: bool = false,
        /// Find only the orbits, which is possible on larger grids.
        orbits: bool = false,
    }
}

impl Request for Group<'_> {
    type Answer = FamilyAction;

    fn run_within(&self, budget: &mut Budget, _: &Context) -> Result<FamilyAction> {
        let family = self.family()?;
        let domain = if self.puzzles { Domain::Puzzles } else { Domain::Sets };
        if self.orbits {
            let [orbits, fibres] = family.orbits(self.geometry, domain, budget)?;
            let answer =
                FamilyOrbits { orbits: orbits.count(), fibres: fibres.count(), sizes: orbits.0 };
            return Ok(FamilyAction::Orbits(answer));
        }
        let universe = Universe::whole(self.geometry)?;
        let primitives = family.primitives(&universe, budget)?;
        budget.spend((primitives.len() * universe.sets().len()) as u64)?;
        let generated = Generated::by_toggles(&universe, domain, &primitives);
        Ok(FamilyAction::Group(FamilyGroup {
            whole: generated.is_whole(),
            primitives: primitives.len(),
            even: generated.even,
            orbits: generated.orbits.len(),
            sizes: generated.orbits.iter().counts_by(|&size| size as u128).into_iter().collect(),
            order: generated.order,
        }))
    }
}

arguments! {
    Triggers: |given| given.choice(&[
        ("all", Triggers::All),
        ("consistent", Triggers::Consistent),
        ("minimal", Triggers::Minimal),
    ]);
}

impl Group<'_> {
    fn family(&self) -> Result<Family> {
        let is_by_size = self.triggers.is_some() || self.max_size.is_some();
        match (is_by_size, &self.strategies, &self.deductions) {
            (_, _, None) if self.conjugates => Err(Error::input("conjugates needs deductions")),
            (_, None, None) => {
                Ok(Family::Triggers(self.triggers.unwrap_or(Triggers::All), self.max_size))
            }
            (false, Some(names), None) => Family::of_strategies(names),
            (false, None, Some(listed)) => {
                listed
                    .iter()
                    .try_for_each(|one| self.geometry.ensure_same(one.trigger().geometry()))?;
                if self.conjugates {
                    Family::with_conjugates(self.geometry, listed.clone())
                } else {
                    Ok(Family::Listed(listed.clone()))
                }
            }
            _ => Err(Error::input("give triggers, strategies or deductions, and only one of them")),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum FamilyAction {
    Group(FamilyGroup),
    Orbits(FamilyOrbits),
}

impl fmt::Display for FamilyAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Group(group) => group.fmt(f),
            Self::Orbits(orbits) => orbits.fmt(f),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FamilyGroup {
    #[serde(serialize_with = "typed::integer")]
    pub order: BigUint,
    pub whole: bool,
    pub primitives: usize,
    /// Whether every one of them is an even permutation.
    pub even: bool,
    #[serde(serialize_with = "typed::integer")]
    pub orbits: usize,
    #[serde(serialize_with = "typed::tally")]
    pub sizes: BTreeMap<u128, usize>,
}

impl fmt::Display for FamilyGroup {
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

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FamilyOrbits {
    #[serde(serialize_with = "typed::integer")]
    pub orbits: usize,
    pub fibres: usize,
    #[serde(serialize_with = "typed::tally")]
    pub sizes: BTreeMap<u128, usize>,
}

impl fmt::Display for FamilyOrbits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "orbits  {}\nfibres  {}", self.orbits, self.fibres)?;
        table(f, "orbits", &self.sizes)
    }
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Factors {
    #[serde(serialize_with = "typed::integer")]
    pub length: BigUint,
    #[serde(serialize_with = "factors")]
    pub factors: Factorisation,
    /// They are too many to list.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unknown: bool,
}

request! {
    /// Primitives whose product swaps two sets with one variety, and moves no other.
    Factor(first: &PacketSet, second: &PacketSet)
}

impl Request for Factor<'_> {
    type Answer = Factors;

    fn run_within(&self, budget: &mut Budget, _: &Context) -> Result<Factors> {
        let factors = Factorisation::of_swap(self.first, self.second, budget)?;
        Ok(Factors { length: factors.length().clone(), unknown: factors.word().is_none(), factors })
    }
}

fn factors<S: Serializer>(product: &Factorisation, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Primitive<'a> {
        #[serde(serialize_with = "super::variety::list")]
        trigger: &'a PacketSet,
        packet: Packet,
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
