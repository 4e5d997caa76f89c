//! Claims that a statement about varieties holds for all packet puzzles.
//!
//! The Venn diagram proves most true statements, and a sample of sets refutes most false ones.
//! Where the boards can be listed, a SAT solver decides the rest. Elsewhere the rest is unknown.

mod law;
mod listed;
mod sample;
mod venn;

use super::kind::Kind;
use crate::budget::{Budget, Unknown};
use crate::claim::fields::Fields;
use crate::claim::finding::{Evidence, Finding, Witness};
use crate::claim::formula::{OPERATORS, RELATIONS};
use crate::claim::names::Syntax;
use crate::conjecture::Domain;
use crate::error::Result;
use crate::packet::{Geometry, PacketSet};
use crate::prose::{counted, listed};
use law::{Goal, Law};
use sample::{Case, Sample};

pub(super) const KINDS: &[Kind] = &[Kind {
    name: "for-all",
    description: "For all \"puzzles\" or \"sets\", if the first statement is true then so is the second.\n\
        # Write ∪ ∩ ∖ Δ ⊆ ⊇ ≠, or | & - ^ <= >= != instead.",
    fields: &["over", "given", "then"],
    sample: "over = \"puzzles\"\ngiven = \"P ⊆ Q\"\nthen = \"V(Q) ⊆ V(P)\"",
    statement,
    check: for_all,
}];

fn statement(fields: &Fields) -> String {
    let over = fields.shown_choice("over").unwrap_or("puzzles".to_owned());
    let then = fields.shown("then", Syntax::Formula);
    if fields.has("given") {
        let given = fields.shown("given", Syntax::Formula);
        return format!("For all packet {over}, if {given} then {then}.");
    }
    format!("For all packet {over}, {then}.")
}

/// Searches the claim's own grid for cases.
struct CaseSearch<'a> {
    geometry: &'a Geometry,
    has_boards: bool,
    /// Those that have been needed so far.
    samples: Vec<Sample>,
}

enum Outcome {
    Found(Case, Evidence),
    /// The Venn diagram shows that there is none.
    RuledOut,
    /// The SAT solver shows that there is none, among so many boards.
    Unsatisfiable(usize),
    /// There is none among so many sampled cases.
    NotFound(usize),
}

impl CaseSearch<'_> {
    fn find(&mut self, goal: &Goal, budget: &mut Budget) -> Result<Outcome, Unknown> {
        if venn::rules_out(goal, self.has_boards, budget)? {
            return Ok(Outcome::RuledOut);
        }
        let mut tried = 0;
        for (number, pair) in sample::constraint_pairs(self.geometry).into_iter().enumerate() {
            if number == self.samples.len() {
                self.samples.push(Sample::new(self.geometry, pair, budget)?);
            }
            if let Some(case) = self.samples[number].find(goal, budget)? {
                return Ok(Outcome::Found(case, Evidence::Certificate));
            }
            tried += self.samples[number].cases(goal);
        }
        let Some(boards) = listed::all_boards(self.geometry, budget)? else {
            return Ok(Outcome::NotFound(tried));
        };
        Ok(match listed::find(goal, self.geometry, &boards, budget)? {
            Some(case) => Outcome::Found(case, Evidence::Computed),
            None => Outcome::Unsatisfiable(boards.len()),
        })
    }

    /// Whether the Venn diagram proves a law, and some case meets its condition.
    fn proves(&mut self, law: &Law, budget: &mut Budget) -> Result<bool, Unknown> {
        Ok(venn::rules_out(&law.counterexample(), self.has_boards, budget)?
            && matches!(self.find(&law.case(), budget)?, Outcome::Found(..)))
    }

    fn scope(&self) -> &'static str {
        if self.has_boards { "every grid that has a board" } else { "every grid with no board" }
    }
}

fn for_all(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let domains = [("puzzles", Domain::Puzzles), ("sets", Domain::Sets)];
    let domain = fields.optional("over", |fields, name| fields.choice(name, &domains))?;
    let domain = domain.unwrap_or(Domain::Puzzles);
    let then = fields.text("then", Syntax::Formula)?;
    Law::parse(None, &then, domain).map_err(|error| fields.locate("then", error))?;
    let given = fields.optional("given", |fields, name| fields.text(name, Syntax::Formula))?;
    let law = Law::parse(given.as_deref(), &then, domain);
    let law = law.map_err(|error| fields.locate("given", error))?;

    let geometry = &fields.geometry;
    let has_boards = PacketSet::empty(geometry).count(1, budget)? > 0;
    let mut search = CaseSearch { geometry, has_boards, samples: Vec::new() };
    let finding = match search.find(&law.counterexample(), budget)? {
        Outcome::Found(case, evidence) => {
            let finding = refutation(&law, case, evidence);
            return Ok(correct(finding, given.as_deref(), &then, domain, &mut search, budget));
        }
        Outcome::NotFound(tried) => {
            return Ok(Finding::undecided(format!(
                "the Venn diagram of {} does not prove it, and {} of this grid gave no \
                 counterexample. The grid has too many boards to try all sets",
                listed(&law.variables),
                counted(tried, "sampled case")
            )));
        }
        Outcome::RuledOut => Finding::holds(
            Evidence::Exhaustive,
            format!(
                "It holds in every case of the Venn diagram of {}, and so on {}.",
                listed(&law.variables),
                search.scope()
            ),
        ),
        Outcome::Unsatisfiable(boards) => Finding::holds(
            Evidence::Computed,
            format!(
                "With this grid's {} listed, a SAT solver showed that no sets break it.",
                counted(boards, "board")
            ),
        ),
    };
    if law.then == Law::parse(None, "V(P ∪ Q) = V(P) ∩ V(Q)", domain)?.then {
        return Ok(finding.proved_by("union_intersection"));
    }
    // A condition that nothing meets makes any conclusion true, which would mislead.
    if venn::rules_out(&law.unconditional().counterexample(), has_boards, budget)? {
        return Ok(finding);
    }
    Ok(match search.find(&law.case(), budget)? {
        Outcome::Found(..) => finding,
        Outcome::NotFound(tried) => Finding::undecided(format!(
            "it has no counterexample, but none of {} of this grid meets the condition either, so \
             it may say nothing",
            counted(tried, "sampled case")
        )),
        Outcome::RuledOut | Outcome::Unsatisfiable(_) => Finding::undecided(
            "no case on this grid meets the condition, so the conclusion was never put to the test",
        ),
    })
}

fn refutation(law: &Law, case: Case, evidence: Evidence) -> Finding {
    let mut witness = Witness::new("It fails for these sets.");
    for (&name, set) in law.variables.iter().zip(case.sets) {
        witness = witness.set(name, set);
    }
    if let Some(board) = case.board {
        witness = witness.board("a board on one side only", &board);
    }
    Finding::fails(evidence, "There is a counterexample.", witness)
}

/// Looks for one sign to change, first in the condition, so that the law can be proved.
fn correct(
    finding: Finding,
    given: Option<&str>,
    then: &str,
    domain: Domain,
    search: &mut CaseSearch,
    budget: &mut Budget,
) -> Finding {
    let scope = search.scope();
    let mut is_proved = |given: Option<&str>, then: &str| {
        Law::parse(given, then, domain).is_ok_and(|law| search.proves(&law, budget) == Ok(true))
    };
    let text = |part, edit: &str| format!("The {part} should be {edit}. That holds on {scope}.");
    if let Some(edit) = given.into_iter().flat_map(edits).find(|edit| is_proved(Some(edit), then)) {
        return finding.correct(text("condition", &edit)).with_field("given", edit);
    }
    match edits(then).into_iter().find(|edit| is_proved(given, edit)) {
        Some(edit) => finding.correct(text("conclusion", &edit)).with_field("then", edit),
        None => finding,
    }
}

/// The statement with one sign exchanged for another of its sort. Some of these do not parse.
fn edits(statement: &str) -> Vec<String> {
    let relations = RELATIONS.map(|(_, spellings)| spellings);
    let operators = OPERATORS.map(|(_, spellings)| spellings);
    let mut edits = Vec::new();
    for signs in [relations, operators] {
        let spellings = signs.iter().copied().flatten();
        for (at, old) in spellings.flat_map(|spelling| statement.match_indices(spelling)) {
            let before = &statement[..at];
            let after = &statement[at + old.len()..];
            edits.extend(signs.map(|new| format!("{before}{}{after}", new[0])));
        }
    }
    edits
}
