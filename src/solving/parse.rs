//! Turns the syntax of a word into a map, confirming each `F(…; …)` on the way.

use std::ops::Range;

use super::map::PacketMap;
use super::simple::Simple;
use super::size::ensure_word_fits;
use crate::budget::Budget;
use crate::error::Result;
use crate::packet::{Geometry, PacketSet};
use crate::symmetry::syntax::{self, Atom, Factor};

impl PacketMap {
    /// Reads a word. The budget is for confirming each `F(…; …)` in it, and for its powers.
    pub fn parse(word: &str, geometry: &Geometry, budget: &mut Budget) -> Result<Self> {
        let factors = syntax::parse(word, geometry)?;
        Reader { word, geometry, budget }.product(&factors, 0)
    }
}

struct Reader<'a> {
    word: &'a str,
    geometry: &'a Geometry,
    budget: &'a mut Budget,
}

impl Reader<'_> {
    /// Works from the left, so that the first fault is the one reported. `held` counts the steps
    /// that the enclosing brackets have in memory.
    fn product(&mut self, factors: &[Factor], mut held: usize) -> Result<PacketMap> {
        let mut maps: Vec<PacketMap> = Vec::new();
        for factor in factors {
            let mut map = self.factor(factor, held)?;
            held += map.length();
            ensure_word_fits(held, self.geometry)?;
            self.budget.spend(map.length() as u64)?;
            // A grid symmetry joins the next factor, so the list is no longer than the steps.
            if let Some(symmetry) = maps.pop_if(|last| last.length() == 0) {
                map.then(&symmetry);
            }
            maps.push(map);
        }
        let mut product = maps.pop().unwrap_or_else(|| PacketMap::identity(self.geometry));
        while let Some(map) = maps.pop() {
            product.then(&map);
        }
        Ok(product)
    }

    fn factor(&mut self, factor: &Factor, held: usize) -> Result<PacketMap> {
        let base = match &factor.atom {
            Atom::Symmetry(symmetry) => symmetry.clone().into(),
            Atom::Bracket(inner) => self.product(inner, held)?,
            Atom::Simple { trigger, implied: None } => {
                Simple::swoop(self.packets(trigger)?, self.budget)?.into()
            }
            Atom::Simple { trigger, implied: Some(implied) } => {
                let trigger = self.packets(trigger)?;
                let implied = self.packets(implied)?;
                let simple = Simple::new(trigger, implied, self.budget).map_err(|error| {
                    error.at(self.word, factor.span.start).example(self.example())
                })?;
                simple.into()
            }
        };
        match &factor.exponent {
            Some(exponent) => base.pow(exponent.clone(), self.budget),
            None => Ok(base),
        }
    }

    fn packets(&self, span: &Range<usize>) -> Result<PacketSet> {
        let set = PacketSet::parse(&self.word[span.clone()], Some(self.geometry));
        set.map_err(|error| error.inside(self.word, span.start))
    }

    fn example(&self) -> &'static str {
        if self.geometry.is_standard() {
            "F(r3c123456!=7; r12c789!=7)"
        } else {
            "F(r1c1=1; r1c2!=1)"
        }
    }
}
