//! Claims that a statement about varieties holds for all packet puzzles.
//!
//! A counterexample is first looked for among some sets of the claim's own geometry, where it
//! settles the matter. Failing that, every case is tried on the smallest grid.

use itertools::Itertools;

use super::Kind;
use super::formula::{Formula, MAX_VARIABLES, OPERATORS, RELATIONS};
use super::small::{Small, proved};
use crate::budget::{Budget, Unknown};
use crate::check::witness;
use crate::claim::fields::Fields;
use crate::claim::finding::{Finding, Witness, confirm};
use crate::claim::{Evidence, Verdict};
use crate::conjecture::{Domain, Mask, Universe};
use crate::error::Result;
use crate::prose::counted;

pub(super) const KINDS: &[Kind] = &[Kind {
    name: "for-all",
    says: "For all \"puzzles\" or \"sets\", if the first statement is true then so is the second.\n\
        # Write ∪ ∩ ∖ Δ ⊆ ⊇ ≠, or | & - ^ <= >= != instead.",
    fields: &["over", "given", "then"],
    sample: "over = \"puzzles\"\ngiven = \"P ⊆ Q\"\nthen = \"V(Q) ⊆ V(P)\"",
    check: for_all,
}];

struct Law {
    variables: Vec<char>,
    given: Option<Formula>,
    then: Formula,
    domain: Domain,
}

enum Trial {
    /// In so many cases that meet the condition.
    Holds(u64),
    Fails(Vec<Mask>),
}

impl Law {
    fn new(given: Option<&str>, then: &str, domain: Domain) -> Result<Self> {
        let mut variables = Vec::new();
        let then = Formula::parse(then, &mut variables)?;
        let given = given.map(|given| Formula::parse(given, &mut variables)).transpose()?;
        Ok(Self { variables, given, then, domain })
    }

    /// Whether the condition is met, and if so whether the conclusion follows.
    fn case(&self, values: &[Mask], variety: &impl Fn(Mask) -> u64) -> Option<bool> {
        self.given
            .as_ref()
            .is_none_or(|given| given.holds(values, variety))
            .then(|| self.then.holds(values, variety))
    }

    fn try_on(&self, universe: &Universe, budget: &mut Budget) -> Result<Trial, Unknown> {
        let (sets, count) = (self.domain.sets(universe), self.variables.len());
        let (mut values, mut cases) = ([0; MAX_VARIABLES], 0);
        for number in 0..sets.len().pow(count as u32) {
            budget.spend(1)?;
            values[..count].iter_mut().fold(number, |rest, value| {
                *value = sets[rest % sets.len()];
                rest / sets.len()
            });
            match self.case(&values, &|set| universe.variety(set)) {
                Some(false) => return Ok(Trial::Fails(values[..count].to_vec())),
                outcome => cases += u64::from(outcome.is_some()),
            }
        }
        Ok(Trial::Holds(cases))
    }

    /// The counterexample, once the checker has worked out the varieties again.
    fn witness(
        &self,
        universe: &Universe,
        values: &[Mask],
        text: String,
    ) -> Result<Witness, Unknown> {
        let variety = |set: Mask| {
            let packets = universe.packets(set);
            universe
                .boards()
                .iter()
                .positions(|board| witness::completes(&packets, board))
                .map(|at| 1 << at)
                .sum()
        };
        confirm(self.case(values, &variety) == Some(false))?;
        let named = self.variables.iter().zip(values);
        let witness = named.fold(Witness::new(text), |witness, (name, &set)| {
            witness.set(*name, universe.packets(set))
        });
        Ok(
            match universe
                .boards()
                .get(self.then.boards_apart(values, &variety).trailing_zeros() as usize)
            {
                Some(board) => witness.board("a board on one side only", board),
                None => witness,
            },
        )
    }
}

fn for_all(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let domains = [("puzzles", Domain::Puzzles), ("sets", Domain::Sets)];
    let domain = fields
        .optional("over", |fields, name| fields.choice(name, &domains))?
        .unwrap_or(Domain::Puzzles);
    let then =
        fields.parsed("then", |then| Law::new(None, then, domain).map(|_| then.to_owned()))?;
    let given = fields.optional("given", |fields, name| {
        fields.parsed(name, |given| Law::new(Some(given), &then, domain).map(|_| given.to_owned()))
    })?;
    let law = Law::new(given.as_deref(), &then, domain)?;

    let (corner, small) = (
        Universe::corner(&fields.geometry, budget)?,
        Small::standing_for(&fields.geometry, budget)?,
    );
    let (evidence, witness) =
        match (law.try_on(&corner, budget)?, law.try_on(&small.universe, budget)?) {
            (Trial::Fails(values), _) => (
                Evidence::Certificate,
                law.witness(&corner, &values, "It fails for these sets.".to_owned())?,
            ),
            (_, Trial::Fails(values)) => (
                small.evidence,
                law.witness(
                    &small.universe,
                    &values,
                    format!("{}, it fails for these sets.", small.place),
                )?,
            ),
            (_, Trial::Holds(cases)) => {
                let finding = Finding::holds(
                    small.evidence,
                    format!("{}, it holds in all {}.", small.place, counted(cases, "case")),
                );
                let known = Law::new(None, "V(P ∪ Q) = V(P) ∩ V(Q)", domain)?;
                return Ok(proved(
                    finding,
                    (law.then == known.then).then_some(("union_intersection", Verdict::Holds)),
                )?);
            }
        };
    let finding = Finding::fails(evidence, "There is a counterexample.", witness);

    let mut survives = |given: Option<&str>, then: &str| {
        let holds = |law: &Law, universe, budget: &mut Budget| {
            matches!(law.try_on(universe, budget), Ok(Trial::Holds(1..)))
        };
        Law::new(given, then, domain)
            .is_ok_and(|law| holds(&law, &corner, budget) && holds(&law, &small.universe, budget))
    };
    let in_given = given
        .iter()
        .flat_map(|given| edits(given))
        .find(|edit| survives(Some(edit), &then))
        .map(|edit| ("given", edit));
    let mended = in_given.or_else(|| {
        edits(&then)
            .into_iter()
            .find(|edit| survives(given.as_deref(), edit))
            .map(|edit| ("then", edit))
    });
    Ok(match mended {
        Some((field, edit)) => {
            let part = if field == "given" { "condition" } else { "conclusion" };
            let text =
                format!("The {part} should be {edit}. {}, that holds in every case.", small.place);
            finding.correct(text).with_field(field, edit)
        }
        None => finding,
    })
}

/// The statement with one sign exchanged for another of its sort. Some of these do not parse.
fn edits(statement: &str) -> Vec<String> {
    let sorts =
        [RELATIONS.map(|(_, spellings)| spellings), OPERATORS.map(|(_, spellings)| spellings)];
    let mut edits = Vec::new();
    for signs in sorts {
        for (at, old) in
            signs.iter().copied().flatten().flat_map(|spelling| statement.match_indices(spelling))
        {
            edits.extend(signs.map(|new| {
                format!("{}{}{}", &statement[..at], new[0], &statement[at + old.len()..])
            }));
        }
    }
    edits
}
