//! For each family of maps and each property: the theorem, argument or example that settles the
//! kinds `all` and `none` on any grid.

use super::examples::Examples;
use super::maps::{Family, Property};
use super::small::Ground;
use crate::budget::{Budget, Unknown};
use crate::claim::finding::Evidence::Computed;
use crate::claim::finding::Verdict::Holds;
use crate::claim::finding::Witness;

/// Why all maps of a family have a property on the claim's grid, or a map that lacks it.
pub(super) fn ground_for_all(
    family: Family,
    property: Property,
    has_boards: bool,
    examples: &Examples,
    budget: &mut Budget,
) -> Result<Ground, Unknown> {
    use Property::*;
    Ok(match (family, property) {
        (Family::Identity, Primitive) => Ground::Counterexample(
            Witness::new("The identity moves no set, and a primitive moves its own trigger."),
            Computed,
        ),
        (Family::Identity, _) => Ground::Argument(IDENTITY),
        (Family::Primitive, Solving) => Ground::Theorem("theorem_3_2", Holds),
        (Family::Primitive, Primitive) | (Family::Primitive | Family::Simple, Simple) => {
            Ground::Argument("On any grid, that is so by definition.")
        }
        (Family::Primitive | Family::Simple | Family::Toggles, Involution) => Ground::Argument(
            "On any grid, toggling S keeps T present or absent, so a second toggle undoes the first.",
        ),
        (Family::Simple | Family::TwoPrimitives, Solving) => Ground::Argument(
            "On any grid, each is a product of primitives, and those are solving symmetries, which \
             form a group.",
        ),
        (Family::Simple | Family::Toggles, Primitive) => examples.two_packets(budget)?,
        (Family::TwoPrimitives, _) => examples.not_commuting(budget)?,
        (Family::Toggles, Simple | Solving) if has_boards => examples.unsound_toggle(budget)?,
        (Family::Toggles, Simple | Solving) => {
            Ground::Argument("This grid has no board, so every set triggers every other.")
        }
    })
}

/// Why no map of a family has a property on the claim's grid, or a map that has it.
pub(super) fn ground_for_none(
    family: Family,
    property: Property,
    examples: &Examples,
    budget: &mut Budget,
) -> Result<Ground, Unknown> {
    Ok(match (family, property) {
        (Family::Identity, Property::Primitive) => Ground::Theorem("identity_not_primitive", Holds),
        (Family::Identity, _) => Ground::Counterexample(Witness::new(IDENTITY), Computed),
        (Family::TwoPrimitives, Property::Primitive) => {
            Ground::Theorem("primitives_not_closed", Holds)
        }
        (Family::TwoPrimitives, _) => examples.product_with_one_trigger(budget)?,
        (Family::Primitive | Family::Simple | Family::Toggles, _) => examples.primitive(budget)?,
    })
}

const IDENTITY: &str =
    "On any grid, the identity is F(T; ∅), keeps every variety and is its own inverse.";
