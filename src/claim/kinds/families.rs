//! Claims about whole families of maps: the paper's theorems in section 3.

use itertools::{Itertools, iproduct};

use super::examples::Examples;
use super::grounds::{ground_for_all, ground_for_none};
use super::kind::Kind;
use super::maps::{Family, Property, apply, name};
use super::small::{Ground, SmallGrid};
use crate::budget::Budget;
use crate::claim::fields::Fields;
use crate::claim::finding::Evidence::Exhaustive;
use crate::claim::finding::Verdict::Holds;
use crate::claim::finding::{Finding, Witness};
use crate::conjecture::{Domain, Generated, Mask, Universe};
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

/// `wanted` is true for the kind `all`, and false for `none`.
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
    let family = fields.choice("maps", &families)?;
    let property = fields.choice("are", &properties)?;
    let small = SmallGrid::like(&fields.geometry, budget)?;
    let SmallGrid { universe, place, .. } = &small;
    let mut total = 0;
    let mut having = 0;
    let mut exception = None;
    for product in family.members(universe) {
        budget.spend(1)?;
        let has = property.holds_for(universe, |set| apply(product, set));
        total += 1;
        having += usize::from(has);
        if has != wanted {
            exception.get_or_insert(product);
        }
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
    let (answer, ground) = match maps {
        Maps::Solving => (solving_group(universe), Ground::Theorem("theorem_3_1", Holds)),
        Maps::Compositions => (compositions_group(universe), Ground::Theorem("theorem_3_3", Holds)),
        Maps::Listed(family, property) => {
            let ground = Examples::on(&fields.geometry).not_commuting(budget)?;
            (listed_group(universe, family, property), ground)
        }
    };
    let finding = match answer {
        IsGroup::Yes(reason) => Finding::holds(Exhaustive, format!("{place}, {reason}.")),
        IsGroup::No(reason) => {
            let witness = Witness::new(format!("{place}, {reason}."));
            Finding::fails(Exhaustive, "They form no group.", witness)
                .correct("Their compositions form a group.")
                .with_field("maps", "compositions")
        }
    };
    Ok(small.settle(finding, ground)?)
}

/// Each answer has its reason.
enum IsGroup {
    Yes(String),
    No(String),
}

/// A set of permutations is a group if some of its members generate a group of its size.
fn solving_group(universe: &Universe) -> IsGroup {
    let swap = |[a, b]: [Mask; 2]| move |set| if set == a || set == b { set ^ a ^ b } else { set };
    let is_solving = |&pair: &[Mask; 2]| Property::Solving.holds_for(universe, swap(pair));
    let swap_with_earlier = |set| (0..set).map(|earlier| [earlier, set]).find(is_solving);
    let swaps = universe.sets().filter_map(swap_with_earlier);
    let generated = Generated::by(universe, Domain::Sets, swaps.map(swap));
    if !generated.is_whole() {
        return IsGroup::No("their transpositions generate a group of another size".to_owned());
    }
    IsGroup::Yes(format!(
        "the solving symmetries are the group that their transpositions generate, of order {}",
        rounded(&generated.order)
    ))
}

fn compositions_group(universe: &Universe) -> IsGroup {
    for toggle in universe.simple() {
        if !Property::Involution.holds_for(universe, |set| toggle.apply(set)) {
            return IsGroup::No(format!("{} is no involution", universe.name(toggle)));
        }
    }
    let reason = "each simple symmetry is its own inverse, so a word read backwards is its inverse";
    IsGroup::Yes(reason.to_owned())
}

/// `property` says whether a map belongs to the family.
fn listed_group(universe: &Universe, family: Family, property: Property) -> IsGroup {
    let toggles = family.members(universe).map(|[toggle, _]| toggle).collect_vec();
    for (&last, &first) in iproduct!(&toggles, &toggles) {
        if !property.holds_for(universe, |set| apply([last, first], set)) {
            let product = name(universe, [last, first]);
            return IsGroup::No(format!("the product {product} is not one of them"));
        }
    }
    IsGroup::Yes("every product of two of them is one of them".to_owned())
}

fn all_commute(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let same_trigger = fields.choice("triggers", &[("same", true), ("any", false)])?;
    let small = SmallGrid::like(&fields.geometry, budget)?;
    let ground = if same_trigger {
        Ground::Theorem("same_trigger_commute", Holds)
    } else {
        Examples::on(&fields.geometry).not_commuting(budget)?
    };
    let finding = try_all_pairs(&small, same_trigger, budget)?;
    Ok(small.settle(finding, ground)?)
}

fn try_all_pairs(small: &SmallGrid, same_trigger: bool, budget: &mut Budget) -> Result<Finding> {
    let SmallGrid { universe, place, .. } = small;
    let toggles = universe.simple().collect_vec();
    let groups = toggles.chunk_by(|a, b| !same_trigger || a.trigger == b.trigger);
    let mut pairs = 0;
    for [a, b] in groups.flat_map(|group| group.iter().copied().array_combinations()) {
        budget.spend(1)?;
        pairs += 1;
        if let Some(set) = universe.sets().find(|&set| apply([a, b], set) != apply([b, a], set)) {
            let product = name(universe, [a, b]);
            let text = format!("{place}, {product} and its reverse differ on this set.");
            let witness = Witness::new(text).set("set", universe.packets(set));
            return Ok(Finding::fails(
                Exhaustive,
                "Two simple symmetries do not commute.",
                witness,
            )
            .correct("They commute if their triggers are the same.")
            .with_field("triggers", "same"));
        }
    }
    let pairs = counted(pairs, "such pair");
    Ok(Finding::holds(Exhaustive, format!("{place}, all {pairs} commute.")))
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
    let is_unsolved =
        |&&(set, board): &&(Mask, Mask)| maps.iter().all(|&map| apply(map, set) != board);
    let finding = match proper.iter().find(is_unsolved) {
        None => {
            let puzzles = counted(proper.len(), "unsolved proper puzzle");
            Finding::holds(
                Exhaustive,
                format!("{place}, one such map solves each of the {puzzles}."),
            )
        }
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
