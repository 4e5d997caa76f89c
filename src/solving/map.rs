//! Words that mix solving symmetries with symmetries of the grid.
//!
//! Since σπ = π(π⁻¹σπ), every such word is one solving symmetry followed by one grid symmetry.

use std::fmt;
use std::ops::Mul;

use num_bigint::{BigInt, Sign};
use num_traits::ToPrimitive;

use super::circuit::Circuit;
use super::simple::Simple;
use super::size::{ensure_product_fits, ensure_word_fits, max_steps};
use super::word::SolvingSymmetry;
use crate::budget::{Budget, Unknown};
use crate::check::word::Word;
use crate::error::{Error, Result};
use crate::packet::{Geometry, PacketSet};
use crate::symmetry::Symmetry;

/// A power up to this is multiplied out at once. For a larger one, so many multiples of the grid
/// symmetry's order are first tried as the order of the map.
const SMALL_POWER: usize = 32;

/// An invertible map on packet sets, written as a word: an element of the paper's group F.
///
/// ```
/// use dejaku::{Budget, Geometry, PacketMap};
///
/// let grid = Geometry::standard();
/// let budget = &mut Budget::unlimited();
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
    pub(super) fn identity(geometry: &Geometry) -> Self {
        Symmetry::identity(geometry).into()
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

    /// `self * right`. Unlike `*`, it gives an error if the geometries differ or the product would
    /// take too much memory.
    pub fn checked_mul(&self, right: &Self) -> Result<Self> {
        self.geometry().ensure_same(right.geometry())?;
        ensure_product_fits(self.length() + right.length(), self.geometry())?;
        Ok(self * right)
    }

    /// A power. It is unknown if the exponent is too large to multiply out, and the map's order
    /// is not small.
    pub fn pow(&self, exponent: impl Into<BigInt>, budget: &mut Budget) -> Result<Self> {
        let exponent = exponent.into();
        if self.length() == 0 {
            return Ok(self.symmetry.pow(exponent).into());
        }
        if exponent.sign() == Sign::Minus {
            return self.inverse().pow(-exponent, budget);
        }
        let mut count = exponent.to_usize().unwrap_or(usize::MAX);
        if count > SMALL_POWER
            && let Some(order) = self.small_order(count, budget)?
        {
            count = (exponent % order).to_usize().expect("it is a remainder");
        }
        Ok(self.repeat(count, budget)?)
    }

    /// The map's order, if it is at most `limit` and a small multiple of its grid symmetry's.
    fn small_order(&self, limit: usize, budget: &mut Budget) -> Result<Option<usize>> {
        let limit = limit.min(max_steps(self.geometry()) / self.length());
        let period = self.symmetry.order().to_usize().unwrap_or(usize::MAX);
        let multiples = (1..=SMALL_POWER).map(|multiple| period.saturating_mul(multiple));
        for order in multiples.take_while(|&order| order <= limit) {
            if !self.repeat(order, budget)?.moves_another(&[], budget)? {
                return Ok(Some(order));
            }
        }
        Ok(None)
    }

    fn repeat(&self, count: usize, budget: &mut Budget) -> Result<Self, Unknown> {
        ensure_word_fits(self.length().saturating_mul(count), self.geometry())?;
        let mut power = Self::identity(self.geometry());
        for _ in 0..count {
            budget.spend(self.length() as u64)?;
            power.then(self);
        }
        Ok(power)
    }

    /// The number of simple solving symmetries in it.
    pub(crate) fn length(&self) -> usize {
        self.solving.steps().len()
    }

    /// A packet set on which the two maps differ, or `None` if they agree on every set there is.
    ///
    /// The set is minimal: without any one of its packets, the maps agree on it.
    pub fn difference(&self, other: &Self, budget: &mut Budget) -> Result<Option<PacketSet>> {
        self.geometry().ensure_same(other.geometry())?;
        let Some(mut set) = self.any_difference(other, &[], budget)? else { return Ok(None) };
        while let Some(smaller) = self.shrink(other, &set, budget)? {
            set = smaller;
        }
        Ok(Some(set))
    }

    /// A set, other than those `excepted`, on which the two maps differ.
    fn any_difference(
        &self,
        other: &Self,
        excepted: &[&PacketSet],
        budget: &mut Budget,
    ) -> Result<Option<PacketSet>, Unknown> {
        let mut circuit = Circuit::new(self.geometry());
        let left = circuit.run(&self.symmetry, &self.solving, budget)?;
        let right = circuit.run(&other.symmetry, &other.solving, budget)?;
        circuit.tell_apart([left, right], excepted, budget)
    }

    /// The one deduction that this word is.
    pub fn into_simple(self) -> Result<Simple> {
        match self.solving.steps() {
            [only] if self.symmetry.is_identity() => Ok(only.clone()),
            _ => Err(Error::input("the word is not one deduction, nor a conjugate of one")
                .example("F(r1c1=1; r1c2!=1)")),
        }
    }

    /// Whether it moves any set besides the given ones.
    pub(crate) fn moves_another(&self, sets: &[&PacketSet], budget: &mut Budget) -> Result<bool> {
        let identity = Self::identity(self.geometry());
        Ok(self.any_difference(&identity, sets, budget)?.is_some())
    }

    /// A proper subset on which the maps still differ, from one pass over the packets.
    fn shrink(
        &self,
        other: &Self,
        set: &PacketSet,
        budget: &mut Budget,
    ) -> Result<Option<PacketSet>, Unknown> {
        /// Applying so many simple symmetries takes about one step.
        const APPLIED_PER_STEP: usize = 16;
        let mut rest = set.clone();
        for index in set.indices() {
            budget.spend(((self.length() + other.length()) / APPLIED_PER_STEP) as u64)?;
            let smaller = rest.without(index);
            if self.apply(&smaller) != other.apply(&smaller) {
                rest = smaller;
            }
        }
        Ok((rest != *set).then_some(rest))
    }

    /// The image of a set as the checker works it out from the parts of this map. That confirms
    /// nothing about the word from which the parts were composed.
    pub(crate) fn checked_image(&self, set: &PacketSet) -> PacketSet {
        let last = Word::permute(self.symmetry.cells().images(), self.symmetry.digits().images());
        let toggles = self.solving.steps().iter().rev().map(|step| Word::Toggle {
            trigger: step.trigger().clone(),
            implied: step.implied().clone(),
        });
        toggles.fold(last, Word::times).image(set)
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
        if self.length() == 0 {
            write!(f, "{}", self.symmetry)
        } else if self.symmetry.is_identity() {
            write!(f, "{}", self.solving)
        } else {
            write!(f, "{} * {}", self.symmetry, self.solving)
        }
    }
}
