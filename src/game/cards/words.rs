//! What the referee of either card game says and shows.

use super::table::{self, Pile, Table, has};
use crate::error::{Error, Result};
use crate::game::moves::{cell_name, with_article};
use crate::game::proof::{Proof, Single, singles};
use crate::game::{Move, Referee, Square};
use crate::packet::Geometry;
use crate::prose::counted;

pub(super) fn name(cell: usize) -> String {
    cell_name(&Geometry::standard(), cell)
}

pub(super) fn check_face_down(table: Table, cell: usize) -> Result<Table> {
    let fault = || Error::input(format!("{} has no face-down card", name(cell)));
    has(table.down, cell).then_some(table).ok_or_else(fault)
}

/// Refuses a card that the player does not hold, or a cell that is taken.
pub(super) fn check_card(table: &Table, hand: Pile, cell: usize, digit: usize) -> Result<()> {
    match table.digit(cell) {
        _ if hand[digit - 1] == 0 => Err(Error::input(format!("you hold no {digit}"))),
        Some(there) => {
            Err(Error::input(format!("{} already has {}", name(cell), with_article(there))))
        }
        None => Ok(()),
    }
}

pub(super) fn rule_on_turning(
    before: &Table,
    cell: usize,
    digit: usize,
    points: i32,
    referee: &mut Referee,
) {
    let proof = Proof::clash(&before.clues(), cell, digit);
    let taken = proof.as_ref().map(|proof| format!(" and takes it, as {}", proof.objection(digit)));
    let text =
        format!("turns {} in {}{}.", with_article(digit), name(cell), taken.unwrap_or_default());
    referee.rule(text, points).proof = proof;
}

pub(super) fn clash(table: &Table, cell: usize, digit: usize) -> Proof {
    Proof::clash(&table.clues(), cell, digit).expect("a free cell is closed only by a card")
}

/// Why a position is compulsory.
pub(super) fn why_compulsory(table: &Table, cell: usize, digit: usize) -> (String, Proof) {
    let set = table.clues();
    let is_meant = |single: &Single| (single.cell, single.digit) == (cell, digit);
    let single = singles(&set).into_iter().find(is_meant).expect("it is a single");
    let proof = single.proof(&set);
    (single.reason(&proof), proof)
}

pub(super) fn advice(table: &Table, chosen: Move) -> (String, Option<Proof>) {
    match chosen {
        Move::Put { cell, digit, compulsory: true } => {
            let (reason, proof) = why_compulsory(table, cell, digit);
            (format!("Your {digit} is compulsory in {}: {reason}.", name(cell)), Some(proof))
        }
        Move::Put { cell, digit, .. } => {
            (format!("Add {} in {}.", with_article(digit), name(cell)), None)
        }
        Move::Turn(cell) => {
            let fitting = table.fitting(cell);
            let unseen = table::size(table.unseen);
            (
                format!(
                    "Turn {}: {fitting} of the {unseen} unseen cards would stay there.",
                    name(cell)
                ),
                None,
            )
        }
        _ => unreachable!("a computer turns or adds"),
    }
}

pub(super) fn face_down(table: &Table) -> String {
    format!("{} face down.", counted(table.down.count_ones(), "card"))
}

pub(super) fn squares(table: &Table) -> Vec<Square> {
    let free = |cell| if has(table.down, cell) { Square::FaceDown } else { Square::Empty(0) };
    (0..81).map(|cell| table.digit(cell).map_or(free(cell), Square::Filled)).collect()
}

pub(super) fn cards_in_pile(pile: Pile) -> Vec<usize> {
    (1..10).flat_map(|digit| std::iter::repeat_n(digit, pile[digit - 1].into())).collect()
}
