//! A fairly short word for any member of a group of any size (Minkwitz, "An algorithm for solving
//! the factorization problem in permutation groups", 1998).
//!
//! A second chain on the same base keeps a word with each of its factors. Products of what it
//! holds are sifted into it, under a limit on their length that slowly rises, and a shorter word
//! replaces a longer one. Once every place is filled, sifting a member spells it.

use num_traits::ToPrimitive;

use super::chain::Chain;
use super::{Perm, PermGroup};
use crate::{Budget, Unknown};

/// A generator's index and its exponent, which may be negative.
pub(crate) type Power = (usize, i64);

/// A member, and powers whose product it is.
#[derive(Clone, Debug)]
struct ElementWithWord {
    perm: Perm,
    word: Vec<Power>,
}

/// What it takes to spell members of one group quickly. Build it once.
#[derive(Debug)]
pub(crate) struct Words {
    chain: Chain,
    orders: Vec<i64>,
    /// For each level and place, a member that takes that point back to the base point.
    inverses: Vec<Vec<Option<ElementWithWord>>>,
}

impl ElementWithWord {
    fn inverse(&self) -> Self {
        let word = self.word.iter().rev().map(|&(generator, exponent)| (generator, -exponent));
        Self { perm: self.perm.inverse(), word: word.collect() }
    }

    /// The product, with neighbouring powers of one generator merged.
    fn times(&self, right: &Self, orders: &[i64]) -> Self {
        let mut word = self.word.clone();
        for &(generator, exponent) in &right.word {
            let before = word.pop_if(|last| last.0 == generator).map_or(0, |last| last.1);
            word.push((generator, before + exponent));
            word.pop_if(|last| last.1 % orders[generator] == 0);
        }
        Self { perm: &self.perm * &right.perm, word }
    }
}

impl Words {
    pub(crate) fn new(group: &PermGroup) -> Self {
        Self::within(group, &mut Budget::unlimited()).expect("there is no limit")
    }

    /// The same, for a group whose words may be too long.
    pub(crate) fn within(group: &PermGroup, budget: &mut Budget) -> Result<Self, Unknown> {
        let sifting = group.degree() * group.chain.levels.len() / 256;
        let orders = group.generators.iter().map(|g| g.order().to_i64().unwrap_or(i64::MAX));
        let identity = ElementWithWord { perm: Perm::identity(group.degree()), word: Vec::new() };
        let places = |len: usize| (0..len).map(|i| (i == 0).then(|| identity.clone())).collect();
        let inverses = group.chain.levels.iter().map(|level| places(level.len())).collect();
        let mut words = Self { chain: group.chain.clone(), orders: orders.collect(), inverses };

        let letters = group.generators.iter().enumerate();
        let letters =
            letters.map(|(index, g)| ElementWithWord { perm: g.clone(), word: vec![(index, 1)] });
        let letters: Vec<_> = letters.chain([identity]).collect();
        let mut limit = 1;
        while words.inverses.iter().flatten().any(Option::is_none) {
            let held = words.inverses.iter().flat_map(|level| level[1..].iter().flatten());
            let known: Vec<_> = held.chain(&letters).cloned().collect();
            for (left, right) in itertools::iproduct!(&known, &known) {
                budget.spend(1)?;
                if left.word.len() + right.word.len() <= limit {
                    budget.spend((sifting + limit / 4) as u64)?;
                    let product = left.times(right, &words.orders);
                    words.offer(product.inverse(), limit);
                    words.offer(product, limit);
                }
            }
            limit += 1 + limit / 4;
        }
        Ok(words)
    }

    fn offer(&mut self, mut member: ElementWithWord, limit: usize) {
        for (level, inverses) in self.chain.levels.iter().zip(&mut self.inverses) {
            let place = level.place(member.perm.image(level.base)).expect("it is a member");
            match &mut inverses[place] {
                _ if place == 0 => {}
                _ if member.word.len() > limit => return,
                Some(held) => {
                    let rest = held.times(&member, &self.orders);
                    if member.word.len() < held.word.len() {
                        *held = member.inverse();
                    }
                    member = rest;
                }
                empty => {
                    *empty = Some(member.inverse());
                    return;
                }
            }
        }
    }

    /// Powers of the generators whose product is `member`, the last acting first; `None` outside
    /// the group. Each exponent is as near to 0 as it can be.
    pub(crate) fn word(&self, member: &Perm) -> Option<Vec<Power>> {
        // Dividing the inverse down to 1 multiplies it, on the left, by the member.
        let mut rest = ElementWithWord { perm: member.inverse(), word: Vec::new() };
        for (level, inverses) in self.chain.levels.iter().zip(&self.inverses) {
            let held = inverses[level.place(rest.perm.image(level.base))?].as_ref()?;
            rest = held.times(&rest, &self.orders);
        }
        let nearest = |(generator, exponent): Power| {
            let order = self.orders[generator];
            let exponent = exponent.rem_euclid(order);
            (generator, if exponent > order / 2 { exponent - order } else { exponent })
        };
        rest.perm.is_identity().then(|| rest.word.into_iter().map(nearest).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::group::chain::seeded_rng;
    use crate::group::examples::*;

    #[test]
    fn words_multiply_out_to_their_members() {
        let mut rng = seeded_rng();
        for group in small_groups().into_iter().chain([lines(3, true), mathieu_24()]) {
            let words = Words::new(&group);
            for _ in 0..20 {
                let member = group.chain.random(&mut rng);
                let word = words.word(&member).unwrap();
                let powers = word.iter().map(|&(i, power)| group.generators[i].pow(&power.into()));
                let product = powers.fold(Perm::identity(group.degree()), |a, b| &a * &b);
                assert_eq!(product, member);
                assert!(word.len() < 400, "{} powers", word.len());
            }
        }
        assert_eq!(Words::new(&alternating(5)).word(&cycles(5, &[&[0, 1]])), None);
    }
}
