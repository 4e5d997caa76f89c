//! A statement about all packet sets or all puzzles, with its condition.

use crate::claim::formula::Formula;
use crate::conjecture::{Domain, Mask};
use crate::error::Result;

#[derive(Clone)]
pub(super) struct Law {
    pub variables: Vec<char>,
    pub given: Option<Formula>,
    pub then: Formula,
    pub domain: Domain,
}

/// A search for values of the variables: each formula must have its truth value.
pub(super) struct Goal<'a> {
    pub variables: usize,
    pub domain: Domain,
    pub formulas: Vec<(&'a Formula, bool)>,
}

impl Law {
    pub fn parse(given: Option<&str>, then: &str, domain: Domain) -> Result<Self> {
        let mut variables = Vec::new();
        let then = Formula::parse(then, &mut variables)?;
        let given = given.map(|given| Formula::parse(given, &mut variables)).transpose()?;
        Ok(Self { variables, given, then, domain })
    }

    /// A case that meets the condition.
    pub fn case(&self) -> Goal<'_> {
        let formulas = self.given.iter().map(|given| (given, true)).collect();
        Goal { variables: self.variables.len(), domain: self.domain, formulas }
    }

    /// A case that meets the condition, and in which the conclusion is false.
    pub fn counterexample(&self) -> Goal<'_> {
        let mut goal = self.case();
        goal.formulas.push((&self.then, false));
        goal
    }

    /// The conclusion alone, for all sets.
    pub fn unconditional(&self) -> Self {
        Self { given: None, domain: Domain::Sets, ..self.clone() }
    }
}

impl Goal<'_> {
    /// Packet sets and varieties are both bit masks; `variety` takes the one to the other.
    pub fn is_met(&self, values: &[Mask], variety: &impl Fn(Mask) -> u64) -> bool {
        let in_domain = |&value: &Mask| self.domain == Domain::Sets || variety(value) != 0;
        values.iter().all(in_domain)
            && self.formulas.iter().all(|(formula, truth)| formula.holds(values, variety) == *truth)
    }
}
