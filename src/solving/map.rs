//! Words that mix solving symmetries with symmetries of the grid.
//!
//! Since σπ = π(π⁻¹σπ), every such word is one solving symmetry followed by one grid symmetry.

use std::fmt;
use std::ops::Mul;

use super::circuit::Circuit;
use super::{Simple, SolvingSymmetry};
use crate::budget::Budget;
use crate::check::witness::{self, Move};
use crate::error::{Error, Result};
use crate::packet::{Geometry, PacketSet};
use crate::symmetry::Symmetry;

/// An invertible map on packet sets, written as a word: an element of the paper's group F.
///
/// ```
/// use dejaku::{Budget, Geometry, PacketMap};
///
/// let (grid, budget) = (Geometry::standard(), &mut Budget::unlimited());
/// let turned = PacketMap::parse("r * F(r1c1=1; r1c2!=1) * r^-1", &grid, budget)?;
/// let direct = PacketMap::parse("F(r1c9=1; r2c9!=1)", &grid, budget)?;
/// assert_eq!(turned.difference(&direct, budget)?, None);
/// # Ok::<(), dejaku::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PacketMap {
    /// Acts second.
    symmetry: Symmetry,
    solving: SolvingSymmetry,
}

impl PacketMap {
    /// Reads a word. The budget is for confirming each `F(…; …)` in it.
    pub fn parse(word: &str, geometry: &Geometry, budget: &mut Budget) -> Result<Self> {
        super::parse::parse(word, geometry, budget)
    }

    /// The geometry that it acts on.
    pub fn geometry(&self) -> &Geometry {
        self.symmetry.geometry()
    }

    /// The map as π and σ, where it is π * σ.
    pub fn parts(&self) -> (&Symmetry, &SolvingSymmetry) {
        (&self.symmetry, &self.solving)
    }

    /// The image of a packet set of the same geometry.
    pub fn apply(&self, set: &PacketSet) -> PacketSet {
        self.symmetry.apply(&self.solving.apply(set))
    }

    /// The map that undoes this one.
    pub fn inverse(&self) -> Self {
        Self {
            symmetry: self.symmetry.inverse(),
            solving: self.solving.inverse().conjugate(&self.symmetry),
        }
    }

    /// A packet set on which the two maps differ, or `None` if they agree on every set there is.
    ///
    /// The maps agree on the set less any one of its packets.
    pub fn difference(&self, other: &Self, budget: &mut Budget) -> Result<Option<PacketSet>> {
        self.geometry().ensure_same(other.geometry())?;
        let mut circuit = Circuit::new(self.geometry());
        let outputs = [circuit.run(self, budget)?, circuit.run(other, budget)?];
        let Some(mut set) = circuit.tell_apart(outputs, &[], budget)? else { return Ok(None) };
        while let Some(smaller) = self.shrink(other, &set) {
            set = smaller;
        }
        Ok(Some(set))
    }

    /// The one deduction that this word is.
    pub fn into_simple(self) -> Result<Simple> {
        match (self.symmetry.is_identity(), self.solving.steps()) {
            (true, [only]) => Ok(only.clone()),
            _ => Err(Error::input("the word is not one deduction, nor a conjugate of one")
                .example("F(r1c1=1; r1c2!=1)")),
        }
    }

    /// Whether it moves any set besides the given ones.
    pub(crate) fn moves_another(&self, sets: &[&PacketSet], budget: &mut Budget) -> Result<bool> {
        let (mut circuit, identity) =
            (Circuit::new(self.geometry()), Symmetry::identity(self.geometry()));
        let outputs = [circuit.run(self, budget)?, circuit.run(&identity.into(), budget)?];
        Ok(circuit.tell_apart(outputs, sets, budget)?.is_some())
    }

    /// A proper subset on which the maps still differ, from one pass over the packets.
    fn shrink(&self, other: &Self, set: &PacketSet) -> Option<PacketSet> {
        let rest = set.indices().fold(set.clone(), |rest, index| match rest.without(index) {
            smaller if self.apply(&smaller) != other.apply(&smaller) => smaller,
            _ => rest,
        });
        (rest != *set).then_some(rest)
    }

    /// The image of a set as the checker works it out.
    pub(crate) fn checked_image(&self, set: &PacketSet) -> PacketSet {
        let toggles =
            self.solving.steps().iter().map(|step| Move::Toggle(step.trigger(), step.implied()));
        let last = Move::Permute(self.symmetry.on_packets().images().collect());
        witness::image(&toggles.chain([last]).collect::<Vec<_>>(), set)
    }

    /// Follows this map with `later`.
    pub(super) fn then(&mut self, later: &Self) {
        let back = self.symmetry.inverse();
        self.solving.extend(later.solving.steps().iter().map(|step| step.conjugate(&back)));
        self.symmetry = &later.symmetry * &self.symmetry;
    }
}

impl From<Symmetry> for PacketMap {
    fn from(symmetry: Symmetry) -> Self {
        Self { solving: SolvingSymmetry::identity(symmetry.geometry()), symmetry }
    }
}

impl From<SolvingSymmetry> for PacketMap {
    fn from(solving: SolvingSymmetry) -> Self {
        Self { symmetry: Symmetry::identity(solving.geometry()), solving }
    }
}

impl From<Simple> for PacketMap {
    fn from(step: Simple) -> Self {
        SolvingSymmetry::from(step).into()
    }
}

impl Mul for &PacketMap {
    type Output = PacketMap;

    /// Does `right` first. Panics if the geometries differ.
    fn mul(self, right: Self) -> PacketMap {
        let mut product = right.clone();
        product.then(self);
        product
    }
}

impl fmt::Display for PacketMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.symmetry.is_identity(), self.solving.steps().is_empty()) {
            (_, true) => write!(f, "{}", self.symmetry),
            (true, _) => write!(f, "{}", self.solving),
            _ => write!(f, "{} * {}", self.symmetry, self.solving),
        }
    }
}
