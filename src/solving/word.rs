//! Words of simple solving symmetries: the elements of the paper's group S³.

use std::fmt;
use std::ops::Mul;

use itertools::Itertools;

use super::simple::Simple;
use crate::packet::{Geometry, PacketSet};
use crate::symmetry::Symmetry;

/// A product of simple solving symmetries.
///
/// Two words can be one map, so there is no `==`; see [`PacketMap::difference`].
///
/// [`PacketMap::difference`]: super::PacketMap::difference
///
/// ```
/// use dejaku::{Budget, PacketSet, Simple, SolvingSymmetry};
///
/// let clue: PacketSet = "r1c1=1".parse()?;
/// let sigma = SolvingSymmetry::from(Simple::swoop(clue.clone(), &mut Budget::unlimited())?);
/// assert_eq!(sigma.apply(&clue).len(), 8 + 20);
/// assert_eq!((&sigma.inverse() * &sigma).apply(&clue), clue);
/// # Ok::<(), dejaku::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SolvingSymmetry {
    geometry: Geometry,
    /// In the order in which they act, so the word's last factor is first.
    steps: Vec<Simple>,
}

impl SolvingSymmetry {
    /// The empty word.
    pub fn identity(geometry: &Geometry) -> Self {
        Self::from_steps(geometry, [])
    }

    /// The word that takes these steps in this order.
    pub(crate) fn from_steps(geometry: &Geometry, steps: impl IntoIterator<Item = Simple>) -> Self {
        Self { geometry: geometry.clone(), steps: steps.into_iter().collect() }
    }

    /// The geometry that it acts on.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The factors in the order in which they act, which is right to left in the written word.
    pub fn steps(&self) -> &[Simple] {
        &self.steps
    }

    /// The image of a packet set of the same geometry.
    pub fn apply(&self, set: &PacketSet) -> PacketSet {
        self.steps.iter().fold(set.clone(), |set, step| step.apply(&set))
    }

    /// The same factors in the opposite order, since each is its own inverse.
    pub fn inverse(&self) -> Self {
        Self::from_steps(&self.geometry, self.steps.iter().rev().cloned())
    }

    /// πσπ⁻¹: what σ does for a puzzle, this does for the puzzle's image under π.
    pub fn conjugate(&self, pi: &Symmetry) -> Self {
        Self::from_steps(&self.geometry, self.steps.iter().map(|step| step.conjugate(pi)))
    }

    /// Adds steps to be taken last. A step cancels an equal one just before it.
    pub(super) fn extend(&mut self, steps: impl IntoIterator<Item = Simple>) {
        for step in steps {
            if self.steps.pop_if(|last| *last == step).is_none() {
                self.steps.push(step);
            }
        }
    }
}

impl From<Simple> for SolvingSymmetry {
    fn from(step: Simple) -> Self {
        Self { geometry: step.trigger().geometry().clone(), steps: vec![step] }
    }
}

impl Mul for &SolvingSymmetry {
    type Output = SolvingSymmetry;

    /// Does `right` first. Panics if the geometries differ.
    fn mul(self, right: Self) -> SolvingSymmetry {
        assert!(self.geometry == right.geometry, "solving symmetries of two different geometries");
        let mut product = right.clone();
        product.extend(self.steps.iter().cloned());
        product
    }
}

impl fmt::Display for SolvingSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.steps[..] {
            [] => f.write_str("e"),
            _ => write!(f, "{}", self.steps.iter().rev().format(" * ")),
        }
    }
}
