//! The readings of Conjecture 3.1: which primitives generate all solving symmetries?

use itertools::iproduct;

use super::examples::Examples;
use super::kind::Kind;
use super::small::{Ground, SmallGrid};
use crate::budget::{Budget, Unknown};
use crate::claim::fields::Fields;
use crate::claim::finding::Verdict::{Fails, Holds};
use crate::claim::finding::{Evidence, Finding, Witness};
use crate::conjecture::{Domain, Generated, Triggers};
use crate::error::Result;
use crate::prose::{counted, listed, rounded};

pub(super) const KINDS: &[Kind] = &[Kind {
    name: "generates",
    description: "Primitives with \"all\", \"consistent\" or \"minimal\" triggers generate every solving symmetry,\n\
            # as maps on all \"sets\" or on \"puzzles\" only.",
    fields: &["triggers", "on"],
    sample: "triggers = \"all\"\non = \"sets\"",
    statement: |fields| {
        let triggers = fields.shown_choice("triggers").unwrap_or_default();
        let domain = fields.shown_choice("on").unwrap_or("sets".to_owned());
        format!(
            "The primitives with {triggers} triggers generate every solving symmetry, as maps on \
             packet {domain}."
        )
    },
    check: generates,
}];

const FAMILIES: [(&str, Triggers); 3] =
    [("all", Triggers::All), ("consistent", Triggers::Consistent), ("minimal", Triggers::Minimal)];
const DOMAINS: [(&str, Domain); 2] = [("sets", Domain::Sets), ("puzzles", Domain::Puzzles)];

fn generates(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let triggers = fields.choice("triggers", &FAMILIES)?;
    let domain = fields.optional("on", |fields, name| fields.choice(name, &DOMAINS))?;
    let domain = domain.unwrap_or(Domain::Sets);
    let small = SmallGrid::like(&fields.geometry, budget)?;
    let examples = Examples::on(&fields.geometry);
    let ground = ground(triggers, domain, small.has_boards, &examples, budget)?;

    let SmallGrid { universe, place, .. } = &small;
    budget.spend(universe.sets().len().pow(2) as u64)?;
    let generate = |triggers: Triggers, domain| {
        Generated::by_toggles(universe, domain, &triggers.primitives(universe))
    };
    let generated = generate(triggers, domain);
    let count = counted(triggers.primitives(universe).len(), "primitive");
    let whole = rounded(&generated.whole_order);
    if generated.is_whole() {
        let reason =
            format!("{place}, the {count} generate all solving symmetries, {whole} of them.");
        return Ok(small.settle(Finding::holds(Evidence::Exhaustive, reason), ground)?);
    }
    let order = rounded(&generated.order);
    let reason =
        format!("{place}, the {count} generate {order} of the {whole} solving symmetries.");
    // That two sets share a variety is the theorem's condition.
    let witness = if matches!(ground, Ground::Theorem(..)) && generated.even {
        examples.odd_swap("every primitive with a consistent trigger is even", budget)?
    } else {
        Witness::new(format!("{place}, the two groups have different orders."))
    };
    let true_readings = iproduct!(FAMILIES, DOMAINS)
        .filter(|&((_, triggers), (_, domain))| generate(triggers, domain).is_whole())
        .map(|((triggers, _), (domain, _))| format!("{triggers} triggers on {domain}"));
    let finding = Finding::fails(Evidence::Exhaustive, reason, witness)
        .correct(format!("{place}, it holds for {}.", listed(true_readings)));
    Ok(small.settle(finding, ground)?)
}

/// On the subsets of a set U that holds T and k, F(T, k) is 2^(|U| − |T| − 1) transpositions. So it
/// is even unless T is all of U but k. Where U is K or a board, such a T is not minimal, since the
/// packets of one other cell trigger k already.
fn ground(
    triggers: Triggers,
    domain: Domain,
    has_boards: bool,
    examples: &Examples,
    budget: &mut Budget,
) -> Result<Ground, Unknown> {
    Ok(match (triggers, domain) {
        (Triggers::All, Domain::Sets) => Ground::Theorem("conjecture_3_1", Holds),
        (Triggers::Consistent, Domain::Sets) => {
            Ground::Theorem("conjecture_3_1_consistent_false", Fails)
        }
        (Triggers::Consistent, Domain::Puzzles) => Ground::Theorem("conjecture_3_1_puzzles", Holds),
        (_, Domain::Puzzles) if !has_boards => {
            Ground::Vacuous("This grid has no board, so it has no puzzle to move.")
        }
        (Triggers::All, Domain::Puzzles) => Ground::Argument(
            "On any grid the consistent triggers are enough, by Coq's conjecture_3_1_puzzles.",
        ),
        (Triggers::Minimal, Domain::Sets) => {
            let why_even = "on this grid every primitive with a minimal trigger is even: only a \
                trigger that lacks just one packet gives an odd one, and that is not minimal";
            Ground::Counterexample(examples.odd_swap(why_even, budget)?, Evidence::Computed)
        }
        (Triggers::Minimal, Domain::Puzzles) => {
            let why_even = "on the subsets of a board that contains them, every primitive with a \
                minimal trigger is even: only the board less one packet gives an odd one, and that \
                is not minimal";
            let witness = examples.odd_swap_of_puzzles(why_even, budget)?;
            Ground::Counterexample(witness, Evidence::Computed)
        }
    })
}
