//! Claims about the group that some words generate.

use itertools::Itertools;
use num_bigint::BigUint;

use super::boards::{new_clashes, swap_rows, swapped_cell};
use super::kind::Kind;
use super::words::commuting;
use crate::budget::{Budget, Unknown};
use crate::check::witness;
use crate::claim::confirm::confirm;
use crate::claim::fields::Fields;
use crate::claim::finding::Evidence::{Certificate, Computed};
use crate::claim::finding::{Finding, Witness};
use crate::claim::names::Syntax;
use crate::error::Result;
use crate::group::{Perm, PermGroup, automorphisms};
use crate::packet::{Geometry, PacketSet};
use crate::prose::{counted, grouped, listed};
use crate::solving::MapGroup;
use crate::symmetry::{Group, Points, Symmetry};

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "order",
        description: "The words generate a group of this order.",
        fields: &["generators", "order"],
        sample: "generators = [\"r\", \"B12\", \"R12\"]\norder = \"3359232\"",
        statement: |fields| {
            let generators = fields.shown_word("generators");
            let order = fields.shown("order", Syntax::Plain);
            format!("{generators} generate a group of order {order}.")
        },
        check: order,
    },
    Kind {
        name: "same-group",
        description: "Two lists of words generate one group.",
        fields: &["left", "right"],
        sample: "left = [\"B12\", \"B13\"]\nright = [\"B12\", \"B23\"]",
        statement: |fields| {
            let left = fields.shown_word("left");
            let right = fields.shown_word("right");
            format!("{left} and {right} generate the same group.")
        },
        check: same_group,
    },
    Kind {
        name: "all-positions",
        description: "The words generate every position symmetry of the geometry.",
        fields: &["generators"],
        sample: "geometry = \"4x4\"\ngenerators = [\"t\", \"B12\", \"R12\"]",
        statement: |fields| {
            let generators = fields.shown_word("generators");
            format!("{generators} generate every position symmetry.")
        },
        check: all_positions,
    },
    Kind {
        name: "direct-product",
        description: "The direct product of the two groups acts faithfully on packets.",
        fields: &["left", "right"],
        sample: "left = [\"r\", \"t\"]\nright = [\"(12)\"]",
        statement: |fields| {
            let left = fields.shown_word("left");
            let right = fields.shown_word("right");
            format!("The groups of {left} and {right} commute, and share only e.")
        },
        check: direct_product,
    },
    Kind {
        name: "row-swaps",
        description: "For any two rows, the words generate the swap of just those two.",
        fields: &["generators"],
        sample: "geometry = \"latin3\"\ngenerators = [\"R12\", \"R13\"]",
        statement: |fields| {
            let generators = fields.shown_word("generators");
            format!("{generators} generate the swap of any two rows.")
        },
        check: row_swaps,
    },
];

fn order(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let group = fields.map_group("generators", budget)?;
    let claimed = fields.number("order")?;
    let order = group.order(budget)?;
    let mut method = "A faithful action of the maps gives";
    if let Some(group) = group.as_symmetries() {
        // A second chain, for the action on packets, must agree.
        confirm(on_packets(&fields.geometry, group.generators()).order() == order)?;
        method = "Stabiliser chains for its actions on houses and on packets both give";
    }
    let truth = format!("The group has {}.", counted(&order, "element"));
    if order == claimed {
        return Ok(Finding::holds(Computed, truth));
    }
    let text = format!("{method} {}.", grouped(&order));
    let finding = Finding::fails(Computed, "The group has another order.", Witness::new(text));
    Ok(finding.correct(truth).with_field("order", order.to_string()))
}

fn on_packets<'a>(
    geometry: &Geometry,
    generators: impl IntoIterator<Item = &'a Symmetry>,
) -> PermGroup {
    PermGroup::new(
        geometry.packet_count(),
        &generators.into_iter().map(Symmetry::on_packets).collect_vec(),
    )
}

/// The names of the generators of `other` that `group` lacks.
fn lacking<'a>(
    group: &MapGroup,
    other: &'a MapGroup,
    budget: &mut Budget,
) -> Result<Vec<&'a String>> {
    let mut missing = Vec::new();
    for (name, generator) in other.names().iter().zip(other.generators()) {
        if !group.contains(generator, budget)? {
            missing.push(name);
        }
    }
    Ok(missing)
}

fn same_group(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let left = fields.map_group("left", budget)?;
    let right = fields.map_group("right", budget)?;
    for (side, group, other) in [("left", &left, &right), ("right", &right, &left)] {
        let missing = lacking(group, other, budget)?;
        let Some(first) = missing.first() else { continue };
        let left_order = grouped(left.order(budget)?);
        let right_order = grouped(right.order(budget)?);
        let reason = format!("The groups have orders {left_order} and {right_order}, and differ.");
        let witness = Witness::new(format!("{first} is not in the group on the {side}."));
        let correction = format!("The group on the {side} lacks {}.", listed(missing));
        return Ok(Finding::fails(Computed, reason, witness).correct(correction));
    }
    let reason = format!(
        "Each group contains the other's generators, and has {}.",
        counted(left.order(budget)?, "element")
    );
    Ok(Finding::holds(Computed, reason))
}

fn all_positions(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let geometry = &fields.geometry;
    let group = fields.map_group("generators", budget)?;
    let positions = MapGroup::from(Group::positions(geometry)?);
    let position_count = positions.order(budget)?;
    let count = counted(&position_count, "permutation");
    let missing = lacking(&group, &positions, budget)?;
    if let Some(first) = missing.first() {
        let reason =
            format!("The words do not give all {count} of cells that map houses to houses.");
        let finding = Finding::fails(
            Computed,
            reason,
            Witness::new(format!("No word in them gives {first}.")),
        );
        let more =
            group.names().iter().chain(missing.iter().copied()).map(String::as_str).collect_vec();
        return Ok(finding
            .correct(format!("With {} they give all.", listed(&missing)))
            .with_field("generators", more));
    }
    let mut reason = format!("They give all {count} of cells that map houses to houses.");
    if let Some(order) = graph_order(geometry, budget)? {
        confirm(order == position_count)?;
        let count = counted(order, "automorphism");
        reason += &format!(" The graph that joins cells with a common house has {count}.");
    }
    Ok(Finding::holds(Computed, reason))
}

/// The number of position symmetries, found a second way: from the graph that joins peers. It is
/// `None` where that graph has automorphisms that break a house.
fn graph_order(geometry: &Geometry, budget: &mut Budget) -> Result<Option<BigUint>, Unknown> {
    let peers = (0..geometry.cell_count()).map(|cell| geometry.peers(cell).to_vec()).collect_vec();
    let generators = automorphisms(&peers, &vec![0; peers.len()], budget)?;
    let keeps_houses = |perm: &Perm| {
        geometry.houses().iter().all(|house| {
            geometry.house_with(house.cells.iter().map(|&cell| perm.image(cell))).is_some()
        })
    };
    let order = || PermGroup::new(peers.len(), &generators).order();
    Ok(generators.iter().all(keeps_houses).then(order))
}

fn direct_product(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let left = fields.map_group("left", budget)?;
    let right = fields.map_group("right", budget)?;
    let (together, points) = match left.as_symmetries().zip(right.as_symmetries()) {
        Some((left, right)) => {
            let both = left.generators().iter().chain(right.generators());
            (on_packets(&fields.geometry, both).order(), "packets")
        }
        None => {
            let both = left.generators().iter().chain(right.generators()).cloned();
            (MapGroup::new(&fields.geometry, both)?.order(budget)?, "packet sets")
        }
    };
    let truth = format!("Together they give {} of {points}.", counted(&together, "permutation"));
    let commuting = commuting(fields, budget)?;
    if let Some((reason, witness)) = commuting.exception {
        return Ok(Finding::fails(commuting.evidence, reason, witness).correct(truth));
    }
    let product = left.order(budget)? * right.order(budget)?;
    if together == product {
        return Ok(Finding::holds(
            Computed,
            format!("The groups commute. {truth} That is the product of their orders."),
        ));
    }
    let witness = Witness::new(format!("They share {}.", counted(product / together, "element")));
    Ok(Finding::fails(Computed, "The groups commute, but they overlap.", witness).correct(truth))
}

fn row_swaps(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let geometry = &fields.geometry;
    let group = fields.map_group("generators", budget)?;
    let mut swappable = Vec::new();
    let mut others = Vec::new();
    for rows in (1..=geometry.side()).array_combinations() {
        if has_row_swap(&group, rows, budget)? {
            swappable.push(rows);
        } else {
            others.push(rows);
        }
    }
    let Some(&rows @ [first, second]) = others.first() else {
        return Ok(Finding::holds(
            Computed,
            format!("The group contains all {}.", counted(swappable.len(), "row swap")),
        ));
    };
    let reason = format!(
        "Of the {} pairs of rows, only {} can be swapped without moving other rows.",
        swappable.len() + others.len(),
        swappable.len()
    );
    let finding = match broken_board(geometry, rows, budget)? {
        Some(witness) => Finding::fails(Certificate, reason, witness),
        None => Finding::fails(
            Computed,
            reason,
            Witness::new(format!("No word swaps just rows {first} and {second}.")),
        ),
    };
    let pairs = match swappable[..] {
        [] => "No two rows can be swapped on their own".to_owned(),
        _ => format!("The swaps are {}", listed(swappable.iter().map(|[i, j]| format!("R{i}{j}")))),
    };
    let houses = group.grid_part().perms().orbits();
    let is_transitive =
        houses.iter().any(|orbit| (0..geometry.side()).all(|row| orbit.contains(&row)));
    let moves = if is_transitive {
        "Any row can be moved to any place, but other rows may move with it. "
    } else {
        ""
    };
    Ok(finding.correct(format!("{moves}{pairs}.")))
}

fn has_row_swap(group: &MapGroup, rows: [usize; 2], budget: &mut Budget) -> Result<bool> {
    let geometry = group.geometry();
    let image = |index| {
        let cell = swapped_cell(geometry, rows, geometry.cell_of(index));
        geometry.index(cell, geometry.digit_of(index))
    };
    match Symmetry::from_images(geometry, Points::Packets, (0..geometry.packet_count()).map(image))
    {
        Ok(swap) => Ok(!swap.is_identity() && group.contains(&swap.into(), budget)?),
        // A member that permutes the packets is then its own symmetry of the grid.
        Err(_) if group.fixes_single_packets() => Ok(false),
        Err(_) => Err(Unknown::TooLarge(
            "triggers of fewer than two packets could give a swap that is no symmetry".into(),
        )
        .into()),
    }
}

/// A board that a swap of rows breaks, which shows that the swap is no symmetry at all.
fn broken_board(
    geometry: &Geometry,
    rows: [usize; 2],
    budget: &mut Budget,
) -> Result<Option<Witness>> {
    const MAX_BOARDS_TRIED: usize = 20;
    let empty = PacketSet::empty(geometry);
    let mut boards = empty.boards();
    for _ in 0..MAX_BOARDS_TRIED {
        let Some(board) = boards.next_within(budget)? else { break };
        if let Some((clash, marked)) = new_clashes(&board.packets(), rows).first() {
            let swapped = swap_rows(&board.packets(), rows);
            confirm(witness::completes(&empty, &board))?;
            let text =
                format!("Swapping rows {} and {} of this board puts {clash}.", rows[0], rows[1]);
            return Ok(Some(
                Witness::new(text).board("board", &board).set("swapped", swapped).marking(marked),
            ));
        }
    }
    Ok(None)
}
