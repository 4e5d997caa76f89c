//! Claims about how many there are: of boards, and of packets.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::kind::Kind;
use crate::budget::{Budget, Unknown};
use crate::check::witness;
use crate::claim::confirm::{confirm, confirm_implication};
use crate::claim::fields::Fields;
use crate::claim::finding::Evidence::{Certificate, Computed, Exhaustive};
use crate::claim::finding::{Finding, Witness};
use crate::claim::names::Syntax;
use crate::error::Result;
use crate::packet::{Board, PacketSet};
use crate::prose::{counted, grouped};

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "solutions",
        description: "The puzzle has exactly this many boards.",
        fields: &["puzzle", "count"],
        sample: "puzzle = \"................\"\ncount = 288",
        statement: |fields| {
            let puzzle = fields.shown_set("puzzle");
            let count = fields.shown("count", Syntax::Plain);
            format!("The number of boards of {puzzle} is {count}.")
        },
        check: solutions,
    },
    Kind {
        name: "size",
        description: "There are this many \"packets\", \"packets in a board\" or \"packet sets\".",
        fields: &["of", "size"],
        sample: "of = \"packet sets\"\nsize = \"2^729\"",
        statement: |fields| {
            let size = fields.shown("size", Syntax::Plain);
            let of = fields.shown_choice("of").unwrap_or_default();
            format!("There are {size} {of}.")
        },
        check: size,
    },
];

/// So many boards are kept for the checker.
const KEPT: usize = 1000;
/// Once a count is known to be wrong, we go so much further in search of the right one.
const FURTHER: u64 = 100_000;

fn solutions(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let puzzle = fields.packets("puzzle")?;
    let claimed = fields.number("count")?.to_u64().unwrap_or(u64::MAX);
    let (mut boards, mut kept, mut count) = (puzzle.boards(), Vec::new(), 0);
    let complete = loop {
        let more = match kept.len() < KEPT {
            true => boards
                .next_within(budget)
                .map(|board| board.map(|board| kept.push(board)).is_some()),
            false => boards.advance(budget),
        };
        match more {
            Ok(true) => count += 1,
            Ok(false) => break true,
            Err(_) if count > claimed => break false,
            Err(reason) => return Err(reason.into()),
        }
        if count > claimed.saturating_add(FURTHER) {
            break false;
        }
    };
    confirm(
        kept.iter().all(|board| witness::completes(&puzzle, board))
            && kept.iter().map(Board::digits).all_unique(),
    )?;
    // Too many boards are shown by listing them, and "no other board" by a derivation.
    let certified =
        kept.len() as u64 > claimed || complete && no_other_board(&puzzle, &kept, budget)?;
    let evidence = if certified {
        Certificate
    } else if complete {
        Exhaustive
    } else {
        Computed
    };
    let truth = format!(
        "The puzzle has {} {}.",
        if complete { "exactly" } else { "at least" },
        counted(count, "board")
    );
    if count == claimed {
        return Ok(Finding::holds(evidence, truth));
    }
    let witness = match kept.len() {
        0 => Witness::new("No board contains this set.").set("puzzle", puzzle),
        _ => {
            let text = format!("The search listed {}, beginning with:", counted(count, "board"));
            (1..=2).zip(&kept).fold(Witness::new(text), |witness, (number, board)| {
                witness.board(format!("board {number}"), board)
            })
        }
    };
    let reason = format!(
        "The puzzle has {} boards than that.",
        if count > claimed { "more" } else { "fewer" }
    );
    let finding = Finding::fails(evidence, reason, witness).correct(truth);
    Ok(if complete { finding.with_field("count", count) } else { finding })
}

/// Has the checker confirm a count of 0 or 1. False where there are more, or the budget is spent.
fn no_other_board(
    puzzle: &PacketSet,
    boards: &[Board],
    budget: &mut Budget,
) -> Result<bool, Unknown> {
    let closure = match boards {
        [] => PacketSet::full(puzzle.geometry()),
        [board] => board.packets(),
        _ => return Ok(false),
    };
    match confirm_implication(puzzle, &closure, budget) {
        Err(Unknown::Budget) => Ok(false),
        outcome => outcome.map(|()| true),
    }
}

fn size(fields: &Fields, _: &mut Budget) -> Result<Finding> {
    let (cells, digits) = (fields.geometry.cell_count(), fields.geometry.size());
    let packets = PacketSet::full(&fields.geometry).len();
    let each_cell = |packets_each: usize| {
        format!("Each of the {cells} cells has {}.", counted(packets_each, "packet"))
    };
    let (truth, written, why) = match fields
        .choice("of", &[("packets", 0), ("packets in a board", 1), ("packet sets", 2)])?
    {
        0 => (BigUint::from(packets), grouped(packets), each_cell(digits)),
        1 => (BigUint::from(packets - cells), grouped(packets - cells), each_cell(digits - 1)),
        _ => (
            BigUint::from(1u8) << packets,
            format!("2^{packets}"),
            format!("Each of the {packets} packets is in a set or not."),
        ),
    };
    let what = fields.prose("of")?;
    let statement = format!("There are {written} {what}.");
    if fields.number("size")? == truth {
        return Ok(Finding::holds(Computed, statement));
    }
    let finding = Finding::fails(
        Computed,
        format!("That is not the number of {what}."),
        Witness::new(why).set("all packets", PacketSet::full(&fields.geometry)),
    );
    Ok(finding.correct(statement).with_field("size", written))
}
