//! Orbits as graphs whose edges are labelled with generators, and a collection without isomorphic
//! copies. Isomorphic orbits have one kernel, so a group needs only one of them to act faithfully.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::perm::{Perm, Point};
use crate::{Budget, Unknown};

/// The most points that a permutation can have.
const MAX_DEGREE: usize = Point::MAX as usize;

/// The most edges of all the orbits in a collection, and of one orbit.
const MAX_EDGES: usize = 10_000_000;

const EDGES_PER_STEP: usize = 32;

/// An error if an action on so many points, by so many generators, cannot be stored.
pub(crate) fn ensure_action_fits(degree: usize, generators: usize) -> Result<(), Unknown> {
    let limit = MAX_DEGREE.min(MAX_EDGES / generators.max(1));
    if degree <= limit {
        return Ok(());
    }
    Err(Unknown::TooLarge(format!(
        "the group is too large: its action needs more than {limit} points"
    )))
}

/// One orbit. Its points are numbered breadth-first from a root, so two orbits are equal exactly
/// if an isomorphism takes one root to the other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Orbit {
    size: usize,
    /// The label and the action of each generator that moves a point. The labels ascend.
    moves: Vec<(usize, Perm)>,
}

impl Orbit {
    /// The orbit of `root`, and its points in their new order. `image(i, point)` is the action of
    /// the generator with the i-th of the `labels`, which must ascend.
    pub(crate) fn trace(
        root: usize,
        labels: &[usize],
        image: &dyn Fn(usize, usize) -> usize,
        budget: &mut Budget,
    ) -> Result<(Self, Vec<usize>), Unknown> {
        let mut points = vec![root];
        let mut numbers = FxHashMap::from_iter([(root, 0)]);
        let mut tables = vec![Vec::new(); labels.len()];
        let mut next = 0;
        while let Some(&point) = points.get(next) {
            next += 1;
            budget.spend(labels.len().div_ceil(EDGES_PER_STEP) as u64)?;
            for (generator, table) in tables.iter_mut().enumerate() {
                let image = image(generator, point);
                table.push(*numbers.entry(image).or_insert_with(|| {
                    points.push(image);
                    points.len() - 1
                }));
            }
            ensure_action_fits(points.len(), labels.len())?;
        }
        let perm = |table| Perm::from_images(table).expect("a generator permutes an orbit");
        let moves = labels.iter().copied().zip(tables.into_iter().map(perm));
        let moves = moves.filter(|(_, perm)| !perm.is_identity()).collect();
        Ok((Self { size: points.len(), moves }, points))
    }

    /// The number of its points.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// The number of generators that move a point.
    pub(crate) fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// The action of a generator, unless it fixes every point.
    pub(crate) fn action(&self, label: usize) -> Option<&Perm> {
        let place = self.moves.binary_search_by_key(&label, |(label, _)| *label).ok()?;
        Some(&self.moves[place].1)
    }

    /// The orbit with the same root, where each label i has become `labels[i]`. Also its points,
    /// in their new order.
    pub(crate) fn relabelled(
        &self,
        labels: &[usize],
        budget: &mut Budget,
    ) -> Result<(Self, Vec<usize>), Unknown> {
        let mut moves: Vec<_> = self.moves.iter().map(|(old, perm)| (labels[*old], perm)).collect();
        moves.sort_unstable();
        let labels: Vec<_> = moves.iter().map(|(label, _)| *label).collect();
        Self::trace(0, &labels, &|generator, point| moves[generator].1.image(point), budget)
    }

    /// For each point, a hash of its surroundings, which an isomorphism keeps.
    fn colours(&self) -> Vec<u64> {
        let mut colours = vec![0u64; self.size];
        for _ in 0..4 {
            let colour = |point: usize| {
                self.moves.iter().fold(colours[point], |hash, (label, perm)| {
                    let image = perm.image(point);
                    FxBuildHasher.hash_one((hash, label, image == point, colours[image]))
                })
            };
            colours = (0..self.size).map(colour).collect();
        }
        colours
    }

    /// The isomorphism that takes the root to a point of `other`, if there is one.
    fn isomorphism(&self, other: &Self, root: usize) -> Option<Vec<usize>> {
        let pairs = || self.moves.iter().zip(&other.moves);
        if (self.size, self.moves.len()) != (other.size, other.moves.len())
            || pairs().any(|(mine, theirs)| mine.0 != theirs.0)
        {
            return None;
        }
        // The numbering is breadth-first, so each point has its image before its turn comes.
        let mut images = vec![root];
        for point in 0..self.size {
            for ((_, mine), (_, theirs)) in pairs() {
                let image = theirs.image(images[point]);
                match images.get(mine.image(point)) {
                    None => images.push(image),
                    Some(&known) if known == image => {}
                    Some(_) => return None,
                }
            }
        }
        Some(images)
    }
}

/// Orbits of which no two are isomorphic.
#[derive(Default)]
pub(crate) struct DistinctOrbits {
    pub(crate) orbits: Vec<Orbit>,
    colours: Vec<Vec<u64>>,
    /// The orbits, by the sum of their colours.
    similar: FxHashMap<u64, Vec<usize>>,
    degree: usize,
    most_moves: usize,
}

impl DistinctOrbits {
    /// Adds an orbit unless it is a copy. Gives the index of the one that stands for it, and where
    /// its points lie in that one.
    pub(crate) fn insert(
        &mut self,
        orbit: Orbit,
        budget: &mut Budget,
    ) -> Result<(usize, Vec<usize>), Unknown> {
        let steps = (orbit.size * orbit.moves.len()).div_ceil(EDGES_PER_STEP) as u64;
        budget.spend(4 * steps)?;
        let colours = orbit.colours();
        let sum = colours.iter().fold(0u64, |sum, &colour| sum.wrapping_add(colour));
        let similar = self.similar.entry(sum).or_default();
        for &index in similar.iter() {
            let known = &self.colours[index];
            for root in (0..known.len()).filter(|&root| known[root] == colours[0]) {
                budget.spend(steps)?;
                if let Some(images) = orbit.isomorphism(&self.orbits[index], root) {
                    return Ok((index, images));
                }
            }
        }
        self.degree += orbit.size;
        self.most_moves = self.most_moves.max(orbit.moves.len());
        ensure_action_fits(self.degree, self.most_moves)?;
        similar.push(self.orbits.len());
        let images = (0..orbit.size).collect();
        self.orbits.push(orbit);
        self.colours.push(colours);
        Ok((self.orbits.len() - 1, images))
    }
}
