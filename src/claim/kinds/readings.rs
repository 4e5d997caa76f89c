//! The readings of Conjecture 3.1: which primitives generate all solving symmetries?

use itertools::{Itertools, iproduct};

use super::Kind;
use super::boards::certify;
use super::small::{Small, proved};
use crate::budget::Budget;
use crate::claim::Verdict::{Fails, Holds};
use crate::claim::fields::Fields;
use crate::claim::finding::{Finding, Witness};
use crate::conjecture::{Domain, Generated, Triggers};
use crate::error::Result;
use crate::packet::PacketSet;
use crate::prose::{counted, listed, rounded};

pub(super) const KINDS: &[Kind] = &[Kind {
    name: "generates",
    says: "Primitives with \"all\", \"consistent\" or \"minimal\" triggers generate every solving symmetry,\n\
            # as maps on all \"sets\" or on \"puzzles\" only.",
    fields: &["triggers", "on"],
    sample: "triggers = \"all\"\non = \"sets\"",
    check: generates,
}];

fn generates(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let families = [
        ("all", Triggers::All),
        ("consistent", Triggers::Consistent),
        ("minimal", Triggers::Minimal),
    ];
    let domains = [("sets", Domain::Sets), ("puzzles", Domain::Puzzles)];
    let triggers = fields.choice("triggers", &families)?;
    let domain = fields
        .optional("on", |fields, name| fields.choice(name, &domains))?
        .unwrap_or(Domain::Sets);
    let Small { universe, evidence, place } = Small::standing_for(&fields.geometry, budget)?;
    budget.spend(universe.sets().len().pow(2) as u64)?;
    let generate = |triggers: Triggers, domain| {
        Generated::by_toggles(&universe, domain, &triggers.primitives(&universe))
    };
    let (generated, count) =
        (generate(triggers, domain), counted(triggers.primitives(&universe).len(), "primitive"));
    let (order, whole) = (rounded(&generated.order), rounded(&generated.whole_order));
    let theorem = match (triggers, domain) {
        (Triggers::All, Domain::Sets) => Some(("conjecture_3_1", Holds)),
        (Triggers::Consistent, Domain::Sets) => Some(("conjecture_3_1_consistent_false", Fails)),
        (Triggers::Consistent, Domain::Puzzles) => Some(("conjecture_3_1_puzzles", Holds)),
        _ => None,
    };
    if generated.is_whole() {
        let reason =
            format!("{place}, the {count} generate all solving symmetries, {whole} of them.");
        return Ok(proved(Finding::holds(evidence, reason), theorem)?);
    }
    let reason =
        format!("{place}, the {count} generate {order} of the {whole} solving symmetries.");
    let witness = match theorem {
        Some(_) if generated.even => odd_swap(fields, budget)?,
        _ => Witness::new(format!("{place}, the two groups have different orders.")),
    };
    let readings = iproduct!(families, domains)
        .filter(|&((_, triggers), (_, domain))| generate(triggers, domain).is_whole());
    let readings = readings
        .map(|((triggers, _), (domain, _))| format!("{triggers} triggers on {domain}"))
        .collect_vec();
    let finding = Finding::fails(evidence, reason, witness)
        .correct(format!("{place}, it holds for {}.", listed(readings)));
    Ok(proved(finding, theorem)?)
}

/// Two sets with one variety. That they exist is the theorem's condition.
fn odd_swap(fields: &Fields, budget: &mut Budget) -> Result<Witness> {
    let geometry = &fields.geometry;
    let clue = PacketSet::empty(geometry).with_clue(0);
    let more = clue.with(geometry.index(geometry.peers(0)[0], 1));
    certify(&clue, &more, budget)?;
    let text = "These two sets have one variety, so swapping them alone is a solving symmetry. It is an odd \
        permutation, while every primitive with a consistent trigger is even.";
    Ok(Witness::new(text).set("first", clue).set("second", more))
}
