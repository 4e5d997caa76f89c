//! An action without its fixed points, and with one copy of each isomorphic orbit.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::orbit::{DistinctOrbits, Orbit};
use super::perm::{Perm, orbits};
use crate::{Budget, Unknown};

/// The group that some permutations generate, acting faithfully on fewer points.
pub(crate) struct Condensed {
    pub(super) generators: Vec<Perm>,
    /// The orbits, of which no two are isomorphic. The largest is first.
    pub(super) orbits: Vec<Range<usize>>,
    /// For each of the original points that moves: its original orbit, and its new number.
    places: Vec<Option<(usize, usize)>>,
}

impl Condensed {
    pub(crate) fn new(
        degree: usize,
        generators: &[Perm],
        budget: &mut Budget,
    ) -> Result<Self, Unknown> {
        let labels = (0..generators.len()).collect_vec();
        let image = |generator: usize, point: usize| generators[generator].image(point);
        let moved = orbits(degree, generators).into_iter().filter(|orbit| orbit.len() > 1);
        let mut roots = moved.map(|orbit| (Reverse(orbit.len()), orbit[0])).collect_vec();
        roots.sort_unstable();

        let mut distinct = DistinctOrbits::default();
        let mut condensed =
            Self { generators: Vec::new(), orbits: Vec::new(), places: vec![None; degree] };
        for (_, root) in roots {
            let (orbit, points) = Orbit::trace(root, &labels, &image, budget)?;
            let (index, images) = distinct.insert(orbit, budget)?;
            if index == condensed.orbits.len() {
                let start = condensed.degree();
                condensed.orbits.push(start..start + points.len());
            }
            for (point, image) in points.into_iter().zip(images) {
                condensed.places[point] = Some((root, condensed.orbits[index].start + image));
            }
        }
        let perms = generators.iter().map(|generator| condensed.image(generator));
        condensed.generators = perms.collect::<Option<_>>().expect("they keep their own orbits");
        Ok(condensed)
    }

    /// The number of points that are left.
    pub(crate) fn degree(&self) -> usize {
        self.orbits.last().map_or(0, |orbit| orbit.end)
    }

    /// The generators on those points.
    pub(crate) fn generators(&self) -> &[Perm] {
        &self.generators
    }

    /// A permutation of the original points on the new ones. It is `None` for one that leaves an
    /// orbit or treats two copies differently, which no member does. Otherwise it is a member
    /// exactly if the original is.
    pub(crate) fn image(&self, perm: &Perm) -> Option<Perm> {
        let mut images = vec![None; self.degree()];
        for (point, image) in perm.images().enumerate() {
            match (self.places[point], self.places[image]) {
                (None, _) if point == image => {}
                (Some((orbit, from)), Some((other, to))) if orbit == other => {
                    if *images[from].get_or_insert(to) != to {
                        return None;
                    }
                }
                _ => return None,
            }
        }
        Perm::from_images(images.into_iter().flatten())
    }
}
