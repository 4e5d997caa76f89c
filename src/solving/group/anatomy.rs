//! A group of maps as an abstract group, with its members written in its generators.

use itertools::Itertools;
use num_bigint::BigUint;

use super::generated::MapGroup;
use crate::budget::{Budget, Unknown};
use crate::group::{Class, Perm, PermGroup, Words};

/// The searches for the centre and the classes keep many chains, so they need a small action.
const MAX_SEARCH_DEGREE: usize = 512;
/// They also need few levels in each chain.
const MAX_SEARCH_BITS: u64 = 256;
/// The most steps for writing members as words. A character of a word costs one.
const SPELLING_STEPS: u64 = 10_000_000;

/// An order, and generators unless their words are out of reach.
type Subgroup = (BigUint, Option<Vec<String>>);

pub(crate) struct Anatomy {
    /// It starts with the group.
    pub derived_series: Vec<Subgroup>,
    pub abelianisation: Vec<usize>,
    /// With the orders of its cyclic factors.
    pub centre: Result<(Subgroup, Vec<usize>), Unknown>,
    /// Each with a word for its representative, unless that is out of reach.
    pub classes: Result<Vec<(Class, Option<String>)>, Unknown>,
}

impl MapGroup {
    pub(crate) fn anatomy(&self, budget: &mut Budget) -> Result<Anatomy, Unknown> {
        let action = self.action(budget)?;
        let group = PermGroup::on_needed_orbits(action.degree(), action.generators(), budget)?;
        let series = group.derived_series_within(budget)?;
        let centre = ensure_searchable(&group).and_then(|()| group.centre(budget));
        let classes = ensure_searchable(&group).and_then(|()| group.conjugacy_classes(budget));

        // The words are an extra, so they have steps of their own.
        let steps = &mut budget.part(SPELLING_STEPS);
        let words = Words::within(&group, steps).ok();
        let mut spell = |member: &Perm| self.spell(words.as_ref()?, member, steps);
        let mut subgroup = |group: &PermGroup| {
            (group.order(), group.generators().iter().map(&mut spell).collect())
        };
        let mut derived_series = vec![(group.order(), Some(self.words().to_vec()))];
        derived_series.extend(series[1..].iter().map(&mut subgroup));
        drop(series);
        let centre = centre.map(|centre| (subgroup(&centre), centre.abelian_invariants()));
        let with_word = |class: Class| {
            let word = spell(&class.representative);
            (class, word)
        };
        let classes = classes.map(|classes| classes.into_iter().map(with_word).collect());
        Ok(Anatomy { derived_series, abelianisation: group.abelian_invariants(), centre, classes })
    }

    fn spell(&self, words: &Words, member: &Perm, budget: &mut Budget) -> Option<String> {
        budget.spend(1).ok()?;
        let powers = words.word(member)?;
        let length: usize = powers.iter().map(|&(letter, _)| self.names()[letter].len()).sum();
        budget.spend(length as u64).ok()?;
        let power = |&(letter, exponent): &(usize, i64)| match exponent {
            1 => self.names()[letter].clone(),
            _ => format!("{}^{exponent}", self.names()[letter]),
        };
        Some(if powers.is_empty() { "e".to_owned() } else { powers.iter().map(power).join(" * ") })
    }
}

fn ensure_searchable(group: &PermGroup) -> Result<(), Unknown> {
    if group.degree() <= MAX_SEARCH_DEGREE && group.order().bits() <= MAX_SEARCH_BITS {
        return Ok(());
    }
    Err(Unknown::TooLarge(format!(
        "the search needs an order below 2^{MAX_SEARCH_BITS}, and an action on at most \
         {MAX_SEARCH_DEGREE} points; this one has {}",
        group.degree()
    )))
}
