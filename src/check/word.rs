//! Works out what a word does to a packet set, from its letters as they are written.
//!
//! The engine moves every symmetry to the front of a word, cancels steps and reduces powers. None
//! of that is used here, so a fault in it shows as a different image.

use std::convert::Infallible;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::packet::PacketSet;

/// A map on packet sets.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Word {
    /// Moves cells and digits. Each list has the image of each point, from 0.
    Permute {
        cells: Vec<u16>,
        digits: Vec<u16>,
    },
    /// Toggles `implied` in every set that contains `trigger`.
    Toggle {
        trigger: PacketSet,
        implied: PacketSet,
    },
    /// The last factor acts first.
    Product(Vec<Word>),
    Power(Box<Word>, BigInt),
}

impl Word {
    pub fn permute(
        cells: impl Iterator<Item = usize>,
        digits: impl Iterator<Item = usize>,
    ) -> Self {
        Self::Permute {
            cells: cells.map(|cell| cell as u16).collect(),
            digits: digits.map(|digit| digit as u16).collect(),
        }
    }

    /// Does `right` first. Two permutations become one.
    pub fn times(self, right: Self) -> Self {
        match (self, right) {
            (Self::Permute { cells, digits }, Self::Permute { cells: first, digits: relabel }) => {
                Self::Permute { cells: compose(&cells, &first), digits: compose(&digits, &relabel) }
            }
            (Self::Product(mut factors), right) => {
                factors.push(right);
                Self::Product(factors)
            }
            (left, right) => Self::Product(vec![left, right]),
        }
    }

    pub fn pow(self, exponent: &BigInt) -> Self {
        match self {
            Self::Permute { cells, digits } => {
                Self::Permute { cells: power(&cells, exponent), digits: power(&digits, exponent) }
            }
            word => Self::Power(Box::new(word), exponent.clone()),
        }
    }

    /// Whether it only moves cells and digits. Two such words are one map exactly if they are `==`.
    pub fn is_permutation(&self) -> bool {
        matches!(self, Self::Permute { .. })
    }

    /// The image of a set.
    pub fn image(&self, set: &PacketSet) -> PacketSet {
        let Ok(image) = self.image_within(set, &mut |_| Ok::<(), Infallible>(()));
        image
    }

    /// As [`Self::image`]. It reports its steps to `spend`, which may stop it.
    pub fn image_within<E>(
        &self,
        set: &PacketSet,
        spend: &mut impl FnMut(u64) -> Result<(), E>,
    ) -> Result<PacketSet, E> {
        let geometry = set.geometry();
        let mut present: Vec<_> = (0..geometry.packet_count()).map(|at| set.has(at)).collect();
        self.apply(&mut present, false, spend)?;
        Ok(PacketSet::from_indices(geometry, (0..present.len()).filter(|&index| present[index])))
    }

    fn apply<E>(
        &self,
        present: &mut Vec<bool>,
        inverted: bool,
        spend: &mut impl FnMut(u64) -> Result<(), E>,
    ) -> Result<(), E> {
        spend(1 + present.len() as u64 / 256)?;
        match self {
            Self::Permute { cells, digits } => permute(present, cells, digits, inverted),
            Self::Toggle { trigger, implied } => {
                if trigger.indices().all(|index| present[index]) {
                    implied.indices().for_each(|index| present[index] ^= true);
                }
            }
            Self::Product(factors) if inverted => {
                for factor in factors {
                    factor.apply(present, true, spend)?;
                }
            }
            Self::Product(factors) => {
                for factor in factors.iter().rev() {
                    factor.apply(present, false, spend)?;
                }
            }
            Self::Power(base, exponent) => {
                let inverted = inverted != (exponent.sign() == Sign::Minus);
                let start = present.clone();
                let mut left = exponent.magnitude().to_u64().unwrap_or(u64::MAX);
                let mut done = 0u64;
                while left > 0 {
                    base.apply(present, inverted, spend)?;
                    left -= 1;
                    done += 1;
                    // Once the set is back where it began, whole rounds can be skipped.
                    if *present == start {
                        left = (exponent.magnitude() % done).to_u64().expect("it is below a u64");
                    }
                }
            }
        }
        Ok(())
    }
}

fn permute(present: &mut [bool], cells: &[u16], digits: &[u16], inverted: bool) {
    let before = present.to_vec();
    for (cell, &new_cell) in cells.iter().enumerate() {
        for (digit, &new_digit) in digits.iter().enumerate() {
            let from = cell * digits.len() + digit;
            let to = usize::from(new_cell) * digits.len() + usize::from(new_digit);
            if inverted {
                present[from] = before[to];
            } else {
                present[to] = before[from];
            }
        }
    }
}

fn compose(last: &[u16], first: &[u16]) -> Vec<u16> {
    first.iter().map(|&point| last[usize::from(point)]).collect()
}

/// Moves each point along its cycle.
fn power(images: &[u16], exponent: &BigInt) -> Vec<u16> {
    let mut result = vec![None; images.len()];
    for start in 0..images.len() as u16 {
        if result[usize::from(start)].is_some() {
            continue;
        }
        let next = |&point: &u16| Some(images[usize::from(point)]).filter(|&next| next != start);
        let cycle: Vec<_> = std::iter::successors(Some(start), next).collect();
        let shift = exponent.mod_floor(&cycle.len().into()).to_usize().expect("it is a remainder");
        for (place, &point) in cycle.iter().enumerate() {
            result[usize::from(point)] = Some(cycle[(place + shift) % cycle.len()]);
        }
    }
    result.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(text: &str) -> PacketSet {
        PacketSet::parse(text, Some(&"4x4".parse().unwrap())).unwrap()
    }

    /// The relabelling (1234), followed by a toggle.
    fn word() -> Word {
        let toggle = Word::Toggle { trigger: set("r1c1!=2"), implied: set("r2c2!=12") };
        toggle.times(Word::permute(0..16, [1, 2, 3, 0].into_iter()))
    }

    #[test]
    fn the_last_factor_acts_first() {
        assert_eq!(word().image(&set("r1c1!=1 r2c2!=1")), set("r1c1!=2 r2c2!=1"));
        assert_eq!(word().image(&set("r1c1!=2")), set("r1c1!=3"));
    }

    #[test]
    fn a_power_repeats_the_word_or_its_inverse() {
        let start = set("r1c1!=1 r3c3!=4");
        let mut reached = start.clone();
        for count in 0..20 {
            assert_eq!(word().pow(&count.into()).image(&start), reached);
            assert_eq!(word().pow(&(-count).into()).image(&reached), start);
            let huge = BigInt::from(10).pow(40) + count;
            assert_eq!(word().pow(&huge).image(&start), reached);
            reached = word().image(&reached);
        }
    }
}
