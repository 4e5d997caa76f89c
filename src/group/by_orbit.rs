//! A group with many orbits, as one short chain for each orbit.
//!
//! The members that fix the first few orbits form a normal subgroup. So a chain need not carry the
//! generators of the later chains through its own levels: it is enough that each generator's
//! conjugates are members too. Then, from the last orbit back, the products of one factor from each
//! remaining chain form a normal subgroup, and at the first orbit that is the whole group.

use std::ops::Range;

use num_bigint::BigUint;

use super::Perm;
use super::chain::{Chain, Kernel, Limits};
use crate::{Budget, Unknown};

pub(super) struct ByOrbit {
    /// Each orbit, and the chain for the action there of the members that fix the earlier ones.
    chains: Vec<(Range<usize>, Chain)>,
}

impl ByOrbit {
    /// The generators must keep each of the `orbits`, which cover the points in order.
    pub(super) fn new(
        orbits: Vec<Range<usize>>,
        generators: &[Perm],
        budget: &mut Budget,
    ) -> Result<Self, Unknown> {
        let degree = orbits.last().map_or(0, |orbit| orbit.end);
        let chains = orbits.into_iter().map(|orbit| (orbit, Chain::new(degree, &[], &[])));
        let mut group = Self { chains: chains.collect() };
        let limits = &mut Limits::new(budget);
        let mut pending = generators.to_vec();
        let mut levels = 0;
        let mut most_pending = 0;
        while let Some(element) = pending.pop() {
            limits.sift(levels, degree)?;
            let Some((index, rest)) = group.sift(element) else { continue };
            let (orbit, chain) = &mut group.chains[index];
            levels -= chain.levels.len();
            pending.extend(generators.iter().map(|by| rest.conjugated(by)));
            let mut kernel = Kernel { start: orbit.end, members: Vec::new() };
            chain.insert_at(0, &rest, &mut kernel, limits)?;
            levels += chain.levels.len();
            limits.free(kernel.members.len(), degree);
            pending.extend(kernel.members);
            limits.store(pending.len().saturating_sub(most_pending), degree)?;
            most_pending = most_pending.max(pending.len());
        }
        Ok(group)
    }

    /// Divides by a factor from each chain. Gives the first orbit that is still moved, and what is
    /// left there; `None` for a member.
    fn sift(&self, mut element: Perm) -> Option<(usize, Perm)> {
        for (index, (orbit, chain)) in self.chains.iter().enumerate() {
            element = chain.sift(0, element).1;
            if orbit.clone().any(|point| element.image(point) != point) {
                return Some((index, element));
            }
        }
        None
    }

    pub(super) fn order(&self) -> BigUint {
        self.chains.iter().map(|(_, chain)| chain.order()).product()
    }

    pub(super) fn contains(&self, element: Perm) -> bool {
        self.sift(element).is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::group::chain::seeded_rng;
    use crate::group::examples::*;

    #[test]
    fn subgroups_of_a_product_agree_with_one_chain() {
        let left = product(&dihedral(8), &symmetric(4));
        let right = product(&dihedral(4), &product(&symmetric(4), &symmetric(5)));
        let whole = product(&left, &right);
        let mut rng = seeded_rng();
        for group in random_subgroups(&whole, 200) {
            let orbits = vec![0..8, 8..12, 12..16, 16..20, 20..25];
            let found = ByOrbit::new(orbits, group.generators(), &mut Budget::unlimited()).unwrap();
            assert_eq!(found.order(), group.order());
            for element in [whole.random(&mut rng), group.random(&mut rng)] {
                assert_eq!(group.contains(&element), found.contains(element));
            }
        }
    }
}
