//! Conjugacy classes, lifted through a normal series (Mecky and Neubüser, "Some remarks on the
//! computation of conjugacy classes of soluble groups", 1989).
//!
//! Let the perfect core be the last term of the derived series. The elements that fix all the
//! points that it moves form a solvable normal subgroup K. The classes modulo K come from
//! `sampling`; for a solvable group there is just one. Then K is crossed in layers M/N that are
//! vector spaces. The classes modulo N above a class of x modulo M are the orbits of x's
//! centraliser on the coset xM, and their centralisers are the stabilisers. The work grows with the
//! number of classes, not with the order.

use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;

use super::chain::{Chain, seeded_rng};
use super::layer::{Layer, Orbits, layers};
use super::sampling::classes_on;
use super::{Perm, PermGroup};
use crate::{Budget, Unknown};

/// The most classes that are listed.
const MAX_CLASSES: usize = 500_000;

/// The most points in all their representatives, which then take 300 MB.
const MAX_POINTS: usize = 150_000_000;

/// A conjugacy class.
#[derive(Clone, Debug)]
pub(crate) struct Class {
    /// One of its elements.
    pub(crate) representative: Perm,
    /// How many elements it has.
    pub(crate) size: BigUint,
    /// The order of each of them.
    pub(crate) order: BigUint,
}

/// The elements that commute with a representative modulo a normal subgroup.
struct Centraliser {
    chain: Chain,
    /// They generate it together with that subgroup.
    generators: Vec<Perm>,
}

struct Lifting<'a> {
    budget: &'a mut Budget,
    rng: ChaCha8Rng,
    classes: Vec<Class>,
}

impl Lifting<'_> {
    fn record(&mut self, representative: Perm, size: BigUint) -> Result<(), Unknown> {
        let limit = MAX_CLASSES.min(MAX_POINTS / representative.degree().max(1));
        if self.classes.len() == limit {
            return Err(Unknown::TooLarge(format!("there are over {limit} classes")));
        }
        self.budget.spend(4)?;
        self.classes.push(Class { order: representative.order(), representative, size });
        Ok(())
    }

    /// Records the classes above that of `x`, which has `size` elements modulo the first layer's top.
    fn lift(
        &mut self,
        layers: &[Layer],
        x: &Perm,
        size: &BigUint,
        centraliser: &Centraliser,
    ) -> Result<(), Unknown> {
        let (layer, below) = layers.split_first().expect("there is a layer to cross");
        let generators = [&centraliser.generators, layer.basis()].concat();
        self.budget.spend((generators.len() * (4 + layer.len() / 128)) as u64)?;
        let maps: Vec<_> = generators.iter().map(|by| layer.conjugation(x, by)).collect();
        let orbits = Orbits::new(layer.len(), &maps);
        let inverses: Vec<Perm> = generators.iter().map(Perm::inverse).collect();
        let x_inverse = x.inverse();
        for &(root, length) in &orbits.roots {
            let lifted = x * &layer.member(root);
            if below.is_empty() {
                self.record(lifted, size * length)?;
                continue;
            }
            self.budget.spend(x.degree() as u64 * 4)?;
            let mut chain = layer.bottom.clone();
            let generators = chain.fill(&(centraliser.chain.order() / length), || {
                let mut element = centraliser.chain.random(&mut self.rng);
                let image = layer.number_of(&(&x_inverse * &lifted.conjugated(&element)));
                orbits.return_to_root(image, &mut element, &inverses);
                element
            });
            self.lift(below, &lifted, &(size * length), &Centraliser { chain, generators })?;
        }
        Ok(())
    }

    /// Records the classes of a group whose perfect core moves just these `points`.
    fn lift_all(&mut self, group: &PermGroup, points: &[usize]) -> Result<(), Unknown> {
        let kernel = group.stabiliser(points).chain;
        let layers = layers(&kernel)?;
        for class in classes_on(group, points, self.budget)? {
            if layers.is_empty() {
                self.record(class.representative, class.size)?;
                continue;
            }
            let mut chain = kernel.clone();
            let mut generators = class.centraliser;
            generators.retain(|generator| chain.insert(generator));
            let centraliser = Centraliser { chain, generators };
            self.lift(&layers, &class.representative, &class.size, &centraliser)?;
        }
        Ok(())
    }
}

impl PermGroup {
    /// The members that move only `orbit`, and those that fix it, if both are proper subgroups and
    /// the group is their direct product.
    fn split_off(&self, orbit: &[usize]) -> Option<[Self; 2]> {
        let others: Vec<usize> =
            (0..self.degree()).filter(|point| !orbit.contains(point)).collect();
        let factors = [self.stabiliser(&others), self.stabiliser(orbit)];
        let [left, right] = factors.each_ref().map(Self::order);
        (&left * &right == self.order() && left.max(right) < self.order()).then_some(factors)
    }

    /// All conjugacy classes, by the order of their elements and then by size.
    pub(crate) fn conjugacy_classes(&self, budget: &mut Budget) -> Result<Vec<Class>, Unknown> {
        let core = self.chain.derived_series().pop().expect("a series starts with the group");
        let is_moved = |&point: &usize| core.generators().iter().any(|g| g.image(point) != point);
        let mut orbits = self.orbits();
        orbits.retain(|orbit| is_moved(&orbit[0]));

        let mut lifting = Lifting { budget, rng: seeded_rng(), classes: Vec::new() };
        // Sampling is slow on a product, whose classes are just the pairs of its factors' classes.
        if let Some([left, right]) = orbits.iter().find_map(|orbit| self.split_off(orbit)) {
            let left = left.conjugacy_classes(lifting.budget)?;
            for (a, b) in itertools::iproduct!(&right.conjugacy_classes(lifting.budget)?, &left) {
                lifting.record(&a.representative * &b.representative, &a.size * &b.size)?;
            }
        } else {
            lifting.lift_all(self, &orbits.concat())?;
        }
        let mut classes = lifting.classes;
        classes.sort_by(|a, b| {
            (&a.order, &a.size, &a.representative).cmp(&(&b.order, &b.size, &b.representative))
        });
        Ok(classes)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use itertools::Itertools;

    use super::*;
    use crate::group::examples::*;

    fn classes(group: &PermGroup) -> Vec<Class> {
        let classes = group.conjugacy_classes(&mut Budget::steps(100_000_000)).unwrap();
        assert_eq!(classes.iter().map(|class| &class.size).sum::<BigUint>(), group.order());
        classes
    }

    #[test]
    fn classes_agree_with_brute_force() {
        for group in small_groups() {
            let members = distances(&group).into_keys().collect_vec();
            let mut left: BTreeSet<_> = members.iter().cloned().collect();
            for Class { representative, size, .. } in classes(&group) {
                let conjugates = members.iter().map(|by| &(by * &representative) * &by.inverse());
                assert_eq!(size, conjugates.filter(|member| left.remove(member)).count().into());
            }
            assert!(left.is_empty());
        }
    }

    #[test]
    fn known_groups_have_their_class_numbers() {
        assert_eq!(classes(&symmetric(12)).len(), 77);
        assert_eq!(classes(&alternating(9)).len(), 18);
        assert_eq!(classes(&mathieu_24()).len(), 26);
        assert_eq!(classes(&product(&alternating(9), &alternating(7))).len(), 18 * 9);
        assert_eq!(classes(&lines(3, false)).len(), 275);
        assert_eq!(classes(&lines(3, true)).len(), 275 * 30);
    }

    #[test]
    fn a_subdirect_product_has_the_classes_that_parity_predicts() {
        // The pairs of equal parity in S4 × S9. A class of the product splits in two just if both
        // centralisers are even: the 3-cycles in S4, with the two kinds of distinct odd parts of 9.
        let tied = [
            cycles(13, &[&[0, 1], &[4, 5]]),
            cycles(13, &[&[0, 1, 2]]),
            cycles(13, &[&[1, 2, 3]]),
            cycles(13, &[&[4, 5, 6, 7, 8, 9, 10, 11, 12]]),
        ];
        assert_eq!(classes(&PermGroup::new(13, &tied)).len(), 3 * 16 + 2 * 14 + 2);
    }

    #[test]
    fn a_small_budget_gives_no_classes() {
        let classes = lines(3, false).conjugacy_classes(&mut Budget::steps(1000));
        assert_eq!(classes.unwrap_err(), Unknown::Budget);
    }
}
