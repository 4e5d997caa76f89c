//! A subgroup as it acts on cells, digits and packets.

use itertools::Itertools;

use super::Group;
use crate::budget::{Budget, Unknown};
use crate::group::{Class, Constituent, Perm, PermGroup, orbits};
use crate::symmetry::Symmetry;

impl Symmetry {
    /// The action on the cells, followed by the digits.
    pub(crate) fn on_cells_and_digits(&self) -> Perm {
        let digits = self.digits().images().map(|digit| self.cells().degree() + digit);
        Perm::from_images(self.cells().images().chain(digits)).expect("both are permutations")
    }
}

impl Group {
    fn orbits_on(&self, action: impl Fn(&Symmetry) -> Perm) -> Vec<Vec<usize>> {
        let degree = action(&Symmetry::identity(&self.geometry)).degree();
        orbits(degree, &self.generators.iter().map(action).collect_vec())
    }

    pub(crate) fn cell_orbits(&self) -> Vec<Vec<usize>> {
        self.orbits_on(|symmetry| symmetry.cells().clone())
    }

    /// On digits from 0.
    pub(crate) fn digit_orbits(&self) -> Vec<Vec<usize>> {
        self.orbits_on(|symmetry| symmetry.digits().clone())
    }

    pub(crate) fn packet_orbits(&self) -> Vec<Vec<usize>> {
        self.orbits_on(Symmetry::on_packets)
    }

    /// The members that fix a cell, and a digit from 1 if there is one.
    pub(crate) fn stabiliser(&self, cell: usize, digit: Option<usize>) -> Self {
        let cells = self.geometry.cell_count();
        let perms = self.generators.iter().map(Symmetry::on_cells_and_digits).collect_vec();
        let points = std::iter::once(cell).chain(digit.map(|digit| cells + digit - 1));
        let fixing = PermGroup::new(cells + self.geometry.size(), &perms);
        let symmetry = |perm: &Perm| {
            let on_cells = Perm::from_images(perm.images().take(cells));
            let on_digits = Perm::from_images(perm.images().skip(cells).map(|point| point - cells));
            let (on_cells, on_digits) = on_cells.zip(on_digits).expect("no cell becomes a digit");
            Symmetry::new(&self.geometry, on_cells, on_digits)
        };
        let fixing = fixing.stabiliser(&points.collect_vec());
        Self::generated_by(&self.geometry, fixing.generators().iter().map(symmetry))
    }

    /// The irreducible constituents of the action on cells, and of that on packets.
    pub(crate) fn constituents(
        &self,
        budget: &mut Budget,
    ) -> Result<[Vec<Constituent>; 2], Unknown> {
        let classes: Vec<Class> = self.perms.conjugacy_classes(budget)?;
        let symmetry = |perm: &Perm| Symmetry::from_houses_and_digits(&self.geometry, perm);
        let (cells, packets) = (self.geometry.cell_count(), self.geometry.packet_count());
        Ok([
            self.perms.constituents(&classes, cells, |g| symmetry(g).cells().clone(), budget)?,
            self.perms.constituents(&classes, packets, |g| symmetry(g).on_packets(), budget)?,
        ])
    }
}
