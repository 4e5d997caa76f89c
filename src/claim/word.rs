//! A word of a claim, read twice: by the engine, and letter by letter for the checker.

use std::ops::Range;

use super::confirm::{confirm, confirmed_closure};
use super::finding::Evidence;
use crate::budget::{Budget, Unknown};
use crate::check::word::Word as Letters;
use crate::error::Result;
use crate::packet::{Geometry, PacketSet};
use crate::solving::{PacketMap, ensure_word_fits};
use crate::symmetry::syntax::{self, Atom, Factor};

/// A longer word is not kept a second time for the checker.
const MAX_CHECKED_BYTES: usize = 500_000;
/// The most steps for one job of the checker. It also gets only half of those that are left, so
/// that it never costs the verdict.
const MAX_CHECKER_STEPS: u64 = 20_000_000;

pub(super) struct Word {
    pub map: PacketMap,
    /// `None` if it is too much work for the checker.
    letters: Option<Letters>,
}

impl Word {
    pub fn parse(text: &str, geometry: &Geometry, budget: &mut Budget) -> Result<Self> {
        let map = PacketMap::parse(text, geometry, budget)?;
        if text.len() > MAX_CHECKED_BYTES {
            return Ok(Self { map, letters: None });
        }
        let factors = syntax::parse(text, geometry)?;
        let letters = attempt(budget, |budget| letters(text, &factors, geometry, budget))?;
        Ok(Self { map, letters })
    }

    /// Does `right` first.
    pub fn times(&self, right: &Self) -> Result<Self, Unknown> {
        ensure_word_fits(self.map.length() + right.map.length(), self.map.geometry())?;
        let both = self.letters.clone().zip(right.letters.clone());
        let letters = both.map(|(left, right)| left.times(right));
        Ok(Self { map: &self.map * &right.map, letters })
    }

    /// The image of a set, and whether the checker confirmed it.
    pub fn image(
        &self,
        set: &PacketSet,
        budget: &mut Budget,
    ) -> Result<(PacketSet, Evidence), Unknown> {
        let image = self.map.apply(set);
        let Some(letters) = &self.letters else { return Ok((image, Evidence::Computed)) };
        let check =
            |budget: &mut Budget| letters.image_within(set, &mut |steps| budget.spend(steps));
        let Some(checked) = attempt(budget, check)? else { return Ok((image, Evidence::Computed)) };
        confirm(checked == image)?;
        Ok((image, Evidence::Certificate))
    }

    /// The evidence for the engine's answer that two words are one map. The checker can confirm
    /// that for symmetries of the grid only.
    pub fn confirm_equal(&self, other: &Self) -> Result<Evidence, Unknown> {
        match (&self.letters, &other.letters) {
            (Some(left), Some(right)) if left.is_permutation() && right.is_permutation() => {
                confirm(left == right)?;
                Ok(Evidence::Certificate)
            }
            _ => Ok(Evidence::Computed),
        }
    }
}

fn attempt<T>(
    budget: &mut Budget,
    work: impl FnOnce(&mut Budget) -> Result<T, Unknown>,
) -> Result<Option<T>, Unknown> {
    budget.attempt(MAX_CHECKER_STEPS.min(budget.left() / 2), work)
}

/// The engine has read this word already, so a fault in it now is a disagreement.
fn letters(
    text: &str,
    factors: &[Factor],
    geometry: &Geometry,
    budget: &mut Budget,
) -> Result<Letters, Unknown> {
    let packets = |span: &Range<usize>| {
        PacketSet::parse(&text[span.clone()], Some(geometry)).map_err(|_| Unknown::Unconfirmed)
    };
    let mut product = Letters::permute(0..geometry.cell_count(), 0..geometry.size());
    for factor in factors {
        let base = match &factor.atom {
            Atom::Symmetry(letter) => {
                Letters::permute(letter.cells().images(), letter.digits().images())
            }
            Atom::Bracket(inner) => letters(text, inner, geometry, budget)?,
            Atom::Simple { trigger, implied } => {
                let trigger = packets(trigger)?;
                let implied = match implied {
                    Some(implied) => packets(implied)?,
                    None => &confirmed_closure(&trigger, budget)? - &trigger,
                };
                Letters::Toggle { trigger, implied }
            }
        };
        product = product.times(match &factor.exponent {
            Some(exponent) => base.pow(exponent),
            None => base,
        });
    }
    Ok(product)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Word {
        Word::parse(text, &Geometry::standard(), &mut Budget::unlimited()).unwrap()
    }

    #[test]
    fn the_checker_notices_a_word_that_the_engine_composed_wrongly() {
        let set = "r1c1=1".parse().unwrap();
        let budget = &mut Budget::unlimited();
        let right = read("(r * swoop(r1c1=1))^-3");
        assert_eq!(right.image(&set, budget).unwrap().1, Evidence::Certificate);
        let wrong = Word { map: read("(swoop(r1c1=1) * r)^-3").map, ..right };
        assert_eq!(wrong.image(&set, budget), Err(Unknown::Unconfirmed));

        let wrong = Word { map: read("r * B12").map, ..read("B12 * r") };
        assert_eq!(wrong.confirm_equal(&read("r * B12")), Err(Unknown::Unconfirmed));
    }
}
