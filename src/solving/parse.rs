//! Turns the syntax of a word into a map, confirming each `F(…; …)` on the way.

use std::ops::Range;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::{PacketMap, Simple};
use crate::budget::{Budget, Unknown};
use crate::error::Result;
use crate::packet::{Geometry, PacketSet};
use crate::symmetry::Symmetry;
use crate::symmetry::syntax::{self, Atom, Factor};

/// The simple solving symmetries that a word may hold once its powers are multiplied out.
const MAX_STEPS: usize = 200_000;
/// A power up to this is multiplied out at once. Beyond it, we first look this far for an order.
const SMALL_POWER: usize = 32;

pub(super) fn parse(word: &str, geometry: &Geometry, budget: &mut Budget) -> Result<PacketMap> {
    Reader { word, geometry, budget }.product(&syntax::parse(word, geometry)?)
}

struct Reader<'a> {
    word: &'a str,
    geometry: &'a Geometry,
    budget: &'a mut Budget,
}

impl Reader<'_> {
    /// It works from the left, so that the first fault is the one reported.
    fn product(&mut self, factors: &[Factor]) -> Result<PacketMap> {
        let (mut maps, mut steps) = (Vec::new(), 0);
        for factor in factors {
            let map = self.factor(factor)?;
            steps += length(&map);
            within_limit(steps)?;
            maps.push(map);
        }
        let mut product = self.identity();
        maps.iter().rev().for_each(|map| product.then(map));
        Ok(product)
    }

    fn factor(&mut self, factor: &Factor) -> Result<PacketMap> {
        let base = match &factor.atom {
            Atom::Symmetry(symmetry) => symmetry.clone().into(),
            Atom::Bracket(inner) => self.product(inner)?,
            Atom::Simple { trigger, implied: None } => {
                Simple::swoop(self.packets(trigger)?, self.budget)?.into()
            }
            Atom::Simple { trigger, implied: Some(implied) } => {
                let simple =
                    Simple::new(self.packets(trigger)?, self.packets(implied)?, self.budget);
                simple
                    .map_err(|error| {
                        error.at(self.word, factor.span.start).example(self.example())
                    })?
                    .into()
            }
        };
        match &factor.exponent {
            Some(exponent) => self.power(base, exponent),
            None => Ok(base),
        }
    }

    fn packets(&self, span: &Range<usize>) -> Result<PacketSet> {
        let set = PacketSet::parse(&self.word[span.clone()], Some(self.geometry));
        set.map_err(|error| error.inside(self.word, span.start))
    }

    fn power(&mut self, base: PacketMap, exponent: &BigInt) -> Result<PacketMap> {
        let (symmetry, solving) = base.parts();
        if solving.steps().is_empty() {
            return Ok(symmetry.pow(exponent.clone()).into());
        }
        let base = if exponent.sign() == Sign::Minus { base.inverse() } else { base };
        let mut count = exponent.magnitude().clone();
        if count > SMALL_POWER.into()
            && let Some(order) = self.small_order(&base, count.to_usize().unwrap_or(usize::MAX))?
        {
            count = count.mod_floor(&order.into());
        }
        self.repeat(&base, count.to_usize().unwrap_or(usize::MAX))
    }

    /// The order of a map, if it is at most `below` and a small multiple of its grid symmetry's.
    fn small_order(&mut self, map: &PacketMap, below: usize) -> Result<Option<usize>> {
        let period = map.parts().0.order().to_usize().unwrap_or(usize::MAX);
        let multiples = (1..=SMALL_POWER).map(|multiple| period.saturating_mul(multiple));
        for order in multiples.take_while(|&order| order <= below.min(MAX_STEPS / length(map))) {
            if self.repeat(map, order)?.difference(&self.identity(), self.budget)?.is_none() {
                return Ok(Some(order));
            }
        }
        Ok(None)
    }

    fn repeat(&self, map: &PacketMap, count: usize) -> Result<PacketMap> {
        within_limit(length(map).saturating_mul(count))?;
        let mut power = self.identity();
        (0..count).for_each(|_| power.then(map));
        Ok(power)
    }

    fn identity(&self) -> PacketMap {
        Symmetry::identity(self.geometry).into()
    }

    fn example(&self) -> &'static str {
        if *self.geometry == Geometry::standard() {
            "F(r3c123456!=7; r12c789!=7)"
        } else {
            "F(r1c1=1; r1c2!=1)"
        }
    }
}

fn length(map: &PacketMap) -> usize {
    map.parts().1.steps().len()
}

fn within_limit(steps: usize) -> Result<(), Unknown> {
    let cause = || {
        format!(
            "multiplied out, the word has more than the limit of {MAX_STEPS} solving symmetries"
        )
    };
    (steps <= MAX_STEPS).then_some(()).ok_or_else(|| Unknown::TooLarge(cause()))
}
