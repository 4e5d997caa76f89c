//! Claims about whole families of maps: the paper's theorems in section 3.

use itertools::{Itertools, iproduct};

use super::examples::Examples;
use super::kind::Kind;
use super::small::{Ground, SmallGrid};
use crate::budget::{Budget, Unknown};
use crate::claim::fields::Fields;
use crate::claim::finding::Evidence::{Computed, Exhaustive};
use crate::claim::finding::Verdict::Holds;
use crate::claim::finding::{Finding, Witness};
use crate::conjecture::{Domain, Generated, Mask, Toggle, Universe};
use crate::error::Result;
use crate::prose::{counted, grouped, rounded};

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "all",
        description: "All maps of a family (\"identity\", \"primitive\", \"simple\", \"two primitives\", \"toggles\")\n\
            # are \"primitive\", \"simple\", \"solving\" or \"involutions\".",
        fields: &["maps", "are"],
        sample: "maps = \"simple\"\nare = \"involutions\"",
        statement: |fields| membership_statement(fields, "Every"),
        check: |fields, budget| membership(fields, true, budget),
    },
    Kind {
        name: "none",
        description: "No map of such a family has such a property.",
        fields: &["maps", "are"],
        sample: "maps = \"identity\"\nare = \"primitive\"",
        statement: |fields| membership_statement(fields, "No"),
        check: |fields, budget| membership(fields, false, budget),
    },
    Kind {
        name: "group",
        description: "The \"solving\", \"primitive\" or \"simple\" symmetries, or the \"compositions\" of simple ones, form a group.",
        fields: &["maps"],
        sample: "maps = \"solving\"",
        statement: |fields| match fields.shown_choice("maps").unwrap_or_default().as_str() {
            "compositions" => "The compositions of simple symmetries form a group.".to_owned(),
            maps => format!("The {maps} symmetries form a group."),
        },
        check: group,
    },
    Kind {
        name: "all-commute",
        description: "Two simple symmetries commute whenever their triggers are the \"same\", or for \"any\" triggers.",
        fields: &["triggers"],
        sample: "triggers = \"same\"",
        statement: |fields| match fields.shown_choice("triggers").as_deref() {
            Some("same") => "Any two simple symmetries with the same trigger commute.".to_owned(),
            _ => "Any two simple symmetries commute.".to_owned(),
        },
        check: all_commute,
    },
    Kind {
        name: "solves",
        description: "One \"simple\" or \"primitive\" symmetry takes any proper puzzle to its board.",
        fields: &["maps"],
        sample: "maps = \"simple\"",
        statement: |fields| {
            let maps = fields.shown_choice("maps").unwrap_or_default();
            format!("For every unsolved proper puzzle, one {maps} symmetry takes it to its board.")
        },
        check: solves,
    },
];

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Identity,
    Primitive,
    Simple,
    TwoPrimitives,
    /// Every F(T, S), whether or not T triggers S.
    Toggles,
}

#[derive(Clone, Copy, PartialEq)]
enum Property {
    Primitive,
    Simple,
    Solving,
    Involution,
}

/// A product of two toggles, the second of which acts first.
type Product = [Toggle; 2];

fn apply([last, first]: Product, set: Mask) -> Mask {
    last.apply(first.apply(set))
}

fn name(universe: &Universe, product: Product) -> String {
    let factors = product
        .iter()
        .filter(|&&toggle| toggle != Toggle::IDENTITY)
        .map(|&toggle| universe.name(toggle));
    Some(factors.collect_vec().join(" * "))
        .filter(|word| !word.is_empty())
        .unwrap_or("e".to_owned())
}

impl Family {
    fn members(self, universe: &Universe) -> impl Iterator<Item = Product> + use<> {
        let toggles = match self {
            Self::Identity => vec![Toggle::IDENTITY],
            Self::Primitive | Self::TwoPrimitives => universe.primitives().collect(),
            Self::Simple => universe.simple().collect(),
            Self::Toggles => universe.toggles().collect(),
        };
        let others =
            if self == Self::TwoPrimitives { toggles.clone() } else { vec![Toggle::IDENTITY] };
        iproduct!(toggles, others).map(|(last, first)| [last, first])
    }
}

impl Property {
    /// Decided from the map's values alone, and not from how it is written.
    fn of(self, universe: &Universe, map: impl Fn(Mask) -> Mask) -> bool {
        let full = universe.full();
        match self {
            Self::Involution => universe.sets().all(|set| map(map(set)) == set),
            Self::Solving => {
                let mut images = vec![false; full + 1];
                universe.puzzles().all(|set| universe.variety(map(set)) == universe.variety(set))
                    && universe.sets().all(|set| !std::mem::replace(&mut images[map(set)], true))
            }
            Self::Primitive | Self::Simple => {
                // If it is some F(T, S), the full set shows S, and the sets that lack one packet show T.
                let implied = map(full) ^ full;
                let trigger = || {
                    universe
                        .singles()
                        .filter(|one| implied != 0 && map(full ^ one) == full ^ one)
                        .sum()
                };
                (self == Self::Simple || implied.is_power_of_two()) && {
                    let toggle = Toggle { trigger: trigger(), implied };
                    toggle.trigger & implied == 0
                        && universe.triggers(toggle.trigger, implied)
                        && universe.sets().rev().all(|set| map(set) == toggle.apply(set))
                }
            }
        }
    }
}

fn membership_statement(fields: &Fields, quantifier: &str) -> String {
    let property = match fields.shown_choice("are").unwrap_or_default().as_str() {
        "involutions" => "its own inverse".to_owned(),
        property => format!("a {property} symmetry"),
    };
    let member = match fields.shown_choice("maps").unwrap_or_default().as_str() {
        "identity" if quantifier == "No" => return format!("The identity is not {property}."),
        "identity" => return format!("The identity is {property}."),
        "two primitives" => "product of two primitives".to_owned(),
        "toggles" => "F(T; S) with S outside T and not empty, triggered or not,".to_owned(),
        "simple" => "simple symmetry but the identity".to_owned(),
        family => format!("{family} symmetry"),
    };
    format!("{quantifier} {member} is {property}.")
}

/// Why all maps of a family have a property on the claim's grid, or a map that lacks it.
fn ground_for_all(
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
fn ground_for_none(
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

fn membership(fields: &Fields, wanted: bool, budget: &mut Budget) -> Result<Finding> {
    let families = [
        ("identity", Family::Identity),
        ("primitive", Family::Primitive),
        ("simple", Family::Simple),
        ("two primitives", Family::TwoPrimitives),
        ("toggles", Family::Toggles),
    ];
    let properties = [
        ("primitive", Property::Primitive),
        ("simple", Property::Simple),
        ("solving", Property::Solving),
        ("involutions", Property::Involution),
    ];
    let (family, property) =
        (fields.choice("maps", &families)?, fields.choice("are", &properties)?);
    let small = SmallGrid::like(&fields.geometry, budget)?;
    let SmallGrid { universe, place, .. } = &small;
    let (mut total, mut having, mut exception) = (0, 0, None);
    for product in family.members(universe) {
        budget.spend(1)?;
        let has = property.of(universe, |set| apply(product, set));
        (total, having) = (total + 1, having + usize::from(has));
        exception = exception.or((has != wanted).then_some(product));
    }
    let tally = format!(
        "{place}, {} of the {} of this family have the property.",
        grouped(having),
        counted(total, "map")
    );
    let finding = match exception {
        None => Finding::holds(Exhaustive, tally),
        Some(product) => {
            let witness =
                Witness::new(format!("{place}, {} is an exception.", name(universe, product)));
            Finding::fails(Exhaustive, "There is an exception.", witness).correct(tally)
        }
    };
    let examples = Examples::on(&fields.geometry);
    let ground = if wanted {
        ground_for_all(family, property, small.has_boards, &examples, budget)?
    } else {
        ground_for_none(family, property, &examples, budget)?
    };
    Ok(small.settle(finding, ground)?)
}

fn group(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    #[derive(Clone, Copy)]
    enum Maps {
        Solving,
        Compositions,
        Listed(Family, Property),
    }
    let choices = [
        ("solving", Maps::Solving),
        ("compositions", Maps::Compositions),
        ("primitive", Maps::Listed(Family::Primitive, Property::Primitive)),
        ("simple", Maps::Listed(Family::Simple, Property::Simple)),
    ];
    let maps = fields.choice("maps", &choices)?;
    let small = SmallGrid::like(&fields.geometry, budget)?;
    let SmallGrid { universe, place, .. } = &small;
    budget.spend(universe.sets().len().pow(2) as u64)?;
    let (reason, fault, ground) = match maps {
        Maps::Solving => {
            // A set of permutations is a group if some of its members generate a group of its size.
            let swap =
                |[a, b]: [Mask; 2]| move |set| if set == a || set == b { set ^ a ^ b } else { set };
            let is_solving = |&pair: &[Mask; 2]| Property::Solving.of(universe, swap(pair));
            let swaps = universe
                .sets()
                .filter_map(|set| (0..set).map(|other| [other, set]).find(is_solving));
            let generated = Generated::by(universe, Domain::Sets, swaps.map(swap));
            let reason = format!(
                "the solving symmetries are the group that their transpositions generate, of order {}",
                rounded(&generated.order)
            );
            (
                reason,
                (!generated.is_whole())
                    .then(|| "their transpositions generate a group of another size".to_owned()),
                Ground::Theorem("theorem_3_1", Holds),
            )
        }
        Maps::Compositions => {
            let odd_one = universe
                .simple()
                .find(|toggle| !Property::Involution.of(universe, |set| toggle.apply(set)));
            let reason =
                "each simple symmetry is its own inverse, so a word read backwards is its inverse"
                    .to_owned();
            (
                reason,
                odd_one.map(|toggle| format!("{} is no involution", universe.name(toggle))),
                Ground::Theorem("theorem_3_3", Holds),
            )
        }
        Maps::Listed(family, property) => {
            let toggles = family.members(universe).map(|[toggle, _]| toggle).collect_vec();
            let mut products = iproduct!(&toggles, &toggles).map(|(&last, &first)| [last, first]);
            let outside =
                products.find(|&product| !property.of(universe, |set| apply(product, set)));
            let fault = outside.map(|product| {
                format!("the product {} is not one of them", name(universe, product))
            });
            let ground = Examples::on(&fields.geometry).not_commuting(budget)?;
            ("every product of two of them is one of them".to_owned(), fault, ground)
        }
    };
    let finding = match fault {
        None => Finding::holds(Exhaustive, format!("{place}, {reason}.")),
        Some(fault) => Finding::fails(
            Exhaustive,
            "They form no group.",
            Witness::new(format!("{place}, {fault}.")),
        )
        .correct("Their compositions form a group.")
        .with_field("maps", "compositions"),
    };
    Ok(small.settle(finding, ground)?)
}

fn all_commute(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let same = fields.choice("triggers", &[("same", true), ("any", false)])?;
    let small = SmallGrid::like(&fields.geometry, budget)?;
    let SmallGrid { universe, place, .. } = &small;
    let ground = if same {
        Ground::Theorem("same_trigger_commute", Holds)
    } else {
        Examples::on(&fields.geometry).not_commuting(budget)?
    };
    let groups = universe.simple().chunk_by(|toggle| same.then_some(toggle.trigger));
    let mut pairs = 0;
    for toggles in groups.into_iter().map(|(_, toggles)| toggles.collect_vec()) {
        for [a, b] in toggles.iter().copied().array_combinations() {
            budget.spend(1)?;
            pairs += 1;
            if let Some(set) = universe.sets().find(|&set| apply([a, b], set) != apply([b, a], set))
            {
                let text = format!(
                    "{place}, {} and its reverse differ on this set.",
                    name(universe, [a, b])
                );
                let witness = Witness::new(text).set("set", universe.packets(set));
                let finding =
                    Finding::fails(Exhaustive, "Two simple symmetries do not commute.", witness);
                let finding = finding.correct("They commute if their triggers are the same.");
                return Ok(small.settle(finding.with_field("triggers", "same"), ground)?);
            }
        }
    }
    let finding = Finding::holds(
        Exhaustive,
        format!("{place}, all {} commute.", counted(pairs, "such pair")),
    );
    Ok(small.settle(finding, ground)?)
}

fn solves(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let family =
        fields.choice("maps", &[("simple", Family::Simple), ("primitive", Family::Primitive)])?;
    let small = SmallGrid::like(&fields.geometry, budget)?;
    let SmallGrid { universe, place, .. } = &small;
    let maps = family.members(universe).collect_vec();
    let boards = universe.boards().iter().map(|board| universe.mask(&board.packets()));
    let proper = iproduct!(universe.puzzles(), boards)
        .filter(|&(set, board)| set != board && universe.variety(set) == universe.variety(board));
    let proper = proper.collect_vec();
    budget.spend((proper.len() * maps.len()) as u64)?;
    let finding = match proper
        .iter()
        .find(|&&(set, board)| maps.iter().all(|&map| apply(map, set) != board))
    {
        None => Finding::holds(
            Exhaustive,
            format!(
                "{place}, one such map solves each of the {}.",
                counted(proper.len(), "unsolved proper puzzle")
            ),
        ),
        Some(&(set, _)) => {
            let witness = Witness::new(format!("{place}, none solves this proper puzzle."))
                .set("puzzle", universe.packets(set));
            let finding = Finding::fails(Exhaustive, "One such map is not always enough.", witness);
            finding.correct("One simple symmetry is.").with_field("maps", "simple")
        }
    };
    let ground = if family == Family::Simple {
        Ground::Theorem("one_fell_swoop", Holds)
    } else if small.has_boards {
        Examples::on(&fields.geometry).two_packets_short(budget)?
    } else {
        Ground::Vacuous("This grid has no board, so it has no proper puzzle.")
    };
    Ok(small.settle(finding, ground)?.vacuous_if(!small.has_boards))
}
