//! One symmetry: a permutation of the cells, and one of the digits.

use std::fmt;
use std::ops::Mul;
use std::str::FromStr;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::spell::spell;
use super::syntax::{self, Atom, Factor};
use crate::error::{Error, Result};
use crate::group::Perm;
use crate::packet::{Geometry, PacketSet};

/// An element of the Sudoku group: a position symmetry together with a relabelling.
///
/// It prints as a word that reads back as the same symmetry.
///
/// ```
/// use dejaku::{PacketSet, Symmetry};
///
/// let pi: Symmetry = "r * (159483726)".parse()?;
/// let clue: PacketSet = "r1c1=5".parse()?;
/// assert_eq!(pi.apply(&clue).notation(), "r1c9=9");
/// assert_eq!((&pi * &pi).to_string(), "r^2 * (198765432)");
/// # Ok::<(), dejaku::Error>(())
/// ```
///
/// # Panics
///
/// Applying a symmetry to a set of another geometry, or composing it with a symmetry of another
/// geometry, panics.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Symmetry {
    geometry: Geometry,
    cells: Perm,
    /// On digits from 0.
    digits: Perm,
}

impl Symmetry {
    /// The symmetry that moves nothing, written `e`.
    pub fn identity(geometry: &Geometry) -> Self {
        Self::position(geometry, Perm::identity(geometry.cell_count()))
    }

    /// Reads a word such as `r^-1 * B12 * r * (12)`.
    pub fn parse(word: &str, geometry: &Geometry) -> Result<Self> {
        product(word, &syntax::parse(word, geometry)?, geometry)
    }

    /// `cells` must map houses to houses. `digits` acts on digits from 0.
    pub(crate) fn new(geometry: &Geometry, cells: Perm, digits: Perm) -> Self {
        debug_assert!(on_houses(geometry, &cells).is_some() && digits.degree() == geometry.size());
        Self { geometry: geometry.clone(), cells, digits }
    }

    /// A position symmetry alone.
    pub(crate) fn position(geometry: &Geometry, cells: Perm) -> Self {
        Self::new(geometry, cells, Perm::identity(geometry.size()))
    }

    /// The geometry that it acts on.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The image of a packet set.
    pub fn apply(&self, set: &PacketSet) -> PacketSet {
        assert!(*set.geometry() == self.geometry, "a symmetry and a set of different geometries");
        PacketSet::from_indices(&self.geometry, set.indices().map(|index| self.image(index)))
    }

    /// The symmetry that undoes this one.
    pub fn inverse(&self) -> Self {
        self.map(Perm::inverse)
    }

    /// A power, in time that hardly depends on the exponent.
    pub fn pow(&self, exponent: impl Into<BigInt>) -> Self {
        let exponent = exponent.into();
        self.map(|perm| perm.pow(&exponent))
    }

    /// The least positive power that is the identity.
    pub fn order(&self) -> BigUint {
        self.cells.order().lcm(&self.digits.order())
    }

    /// Whether it moves nothing.
    pub fn is_identity(&self) -> bool {
        self.cells.is_identity() && self.digits.is_identity()
    }

    pub(crate) fn cells(&self) -> &Perm {
        &self.cells
    }

    /// The relabelling, on digits from 0.
    pub(crate) fn digits(&self) -> &Perm {
        &self.digits
    }

    /// Where the packet at `index` goes.
    #[inline]
    pub(crate) fn image(&self, index: usize) -> usize {
        let size = self.geometry.size();
        self.cells.image(index / size) * size + self.digits.image(index % size)
    }

    pub(crate) fn on_packets(&self) -> Perm {
        let images = (0..self.geometry.packet_count()).map(|index| self.image(index));
        Perm::from_images(images).expect("a symmetry permutes the packets")
    }

    /// The action on the houses, followed by the digits. It is small, and it is faithful, since a
    /// row and a column fix a cell.
    pub(crate) fn on_houses_and_digits(&self) -> Perm {
        self.on_houses_and_digits_of(&self.geometry)
    }

    /// The same, on an equal geometry, which may number its houses differently.
    pub(crate) fn on_houses_and_digits_of(&self, geometry: &Geometry) -> Perm {
        let houses = on_houses(geometry, &self.cells).expect("a symmetry permutes the houses");
        let digits = self.digits.images().map(|digit| houses.degree() + digit);
        Perm::from_images(houses.images().chain(digits)).expect("both parts are permutations")
    }

    /// The inverse of [`Self::on_houses_and_digits`].
    pub(crate) fn from_houses_and_digits(geometry: &Geometry, perm: &Perm) -> Self {
        let houses = geometry.houses();
        let image = |cell: usize| {
            let images = geometry.houses_of(cell).iter().map(|&house| perm.image(house));
            let in_all = |other: &&usize| {
                images.clone().all(|house| geometry.houses_of(**other).contains(&house))
            };
            houses[perm.image(geometry.houses_of(cell)[0])].cells.iter().find(in_all).copied()
        };
        let cells = Perm::from_images((0..geometry.cell_count()).filter_map(image));
        let digits =
            Perm::from_images(perm.images().skip(houses.len()).map(|point| point - houses.len()));
        let (cells, digits) = cells.zip(digits).expect("the permutation comes from a symmetry");
        Self::new(geometry, cells, digits)
    }

    fn map(&self, change: impl Fn(&Perm) -> Perm) -> Self {
        Self {
            geometry: self.geometry.clone(),
            cells: change(&self.cells),
            digits: change(&self.digits),
        }
    }
}

/// How a permutation of the cells moves the houses, if it is a position symmetry.
pub(super) fn on_houses(geometry: &Geometry, cells: &Perm) -> Option<Perm> {
    let image =
        |members: &[usize]| geometry.house_with(members.iter().map(|&cell| cells.image(cell)));
    let images: Option<Vec<_>> =
        geometry.houses().iter().map(|house| image(&house.cells)).collect();
    Perm::from_images(images?)
}

fn product(word: &str, factors: &[Factor], geometry: &Geometry) -> Result<Symmetry> {
    factors.iter().try_fold(Symmetry::identity(geometry), |left, factor| {
        let base = match &factor.atom {
            Atom::Symmetry(symmetry) => symmetry.clone(),
            Atom::Bracket(inner) => product(word, inner, geometry)?,
            Atom::Simple { .. } => {
                let cause = "this is a solving symmetry; here only symmetries of the grid will do";
                return Err(Error::input(cause)
                    .at(word, factor.span.start)
                    .example(syntax::example(geometry)));
            }
        };
        Ok(&left
            * &factor.exponent.clone().map_or_else(|| base.clone(), |exponent| base.pow(exponent)))
    })
}

impl Mul for &Symmetry {
    type Output = Symmetry;

    /// Does `right` first.
    fn mul(self, right: Self) -> Symmetry {
        assert!(self.geometry == right.geometry, "symmetries of two different geometries");
        let cells = &self.cells * &right.cells;
        let digits = &self.digits * &right.digits;
        Symmetry { geometry: self.geometry.clone(), cells, digits }
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    /// A symmetry of the 9×9 grid.
    fn from_str(word: &str) -> Result<Self> {
        Self::parse(word, &Geometry::standard())
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&spell(self))
    }
}

impl fmt::Debug for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Symmetry({}: {self})", self.geometry)
    }
}

impl serde::Serialize for Symmetry {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        crate::typed::symmetry(&format_args!("{self}"), serializer)
    }
}
