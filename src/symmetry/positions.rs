//! A geometry's position symmetries, computed from its houses, and names for their generators.
//!
//! They are the automorphisms of the graph that joins each house to its cells. The paper's letters
//! serve as generators as far as they reach. Any more that are needed are called g1, g2, and so on.

use std::sync::Arc;

use super::element::on_houses;
use super::letter::Alphabet;
use crate::budget::{Budget, Unknown};
use crate::group::{Perm, PermGroup, automorphisms};
use crate::packet::Geometry;

/// The budget for finding a geometry's symmetries. No geometry that we know of comes near it.
const STEPS: u64 = 1_000_000_000;

pub(super) struct Positions {
    /// Each generator's name, and its action on the cells.
    pub generators: Vec<(String, Perm)>,
    /// The same generators, acting on the houses.
    pub group: PermGroup,
}

impl Positions {
    pub fn of(geometry: &Geometry) -> Result<Arc<Self>, Unknown> {
        let found = geometry.table(|| Self::compute(geometry).map(Arc::new));
        found.as_ref().clone().map_err(|_| {
            Unknown::TooLarge(format!("the symmetries of {geometry} are too hard to find"))
        })
    }

    fn compute(geometry: &Geometry) -> Result<Self, Unknown> {
        let cells = geometry.cell_count();
        let houses = geometry.houses();
        let to_houses = (0..cells)
            .map(|cell| geometry.houses_of(cell).iter().map(|house| cells + house).collect());
        let adjacency: Vec<Vec<usize>> =
            to_houses.chain(houses.iter().map(|house| house.cells.clone())).collect();
        let colours: Vec<_> =
            (0..adjacency.len()).map(|vertex| usize::from(vertex >= cells)).collect();
        let found = automorphisms(&adjacency, &colours, &mut Budget::steps(STEPS))?;

        let mut positions =
            Self { generators: Vec::new(), group: PermGroup::new(houses.len(), &[]) };
        for (letter, perm) in &Alphabet::of(geometry).0 {
            positions.adopt(geometry, letter.to_string(), perm.clone());
        }
        let letters = positions.generators.len();
        for perm in found.iter().filter_map(|perm| Perm::from_images(perm.images().take(cells))) {
            positions.adopt(
                geometry,
                format!("g{}", positions.generators.len() - letters + 1),
                perm,
            );
        }
        Ok(positions)
    }

    /// Adds a generator, unless the others give it already.
    fn adopt(&mut self, geometry: &Geometry, name: String, cells: Perm) {
        let houses = on_houses(geometry, &cells).expect("it is a position symmetry");
        if !self.group.contains(&houses) {
            self.group =
                PermGroup::new(houses.degree(), &[self.group.generators(), &[houses]].concat());
            self.generators.push((name, cells));
        }
    }
}
