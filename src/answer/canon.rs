//! The answers of `canon`, `same` and `aut`.

use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;
use serde::Serialize;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::packet::PacketSet;
use crate::solving::Simple;
use crate::symmetry::canon::Pattern;
use crate::symmetry::{Group, Symmetry};

#[derive(Serialize)]
pub(crate) struct Canonical {
    canonical: String,
    /// The least board, where that fixes the form.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    /// Spelling it takes longer than finding the form, so it is there only on request.
    #[serde(skip_serializing_if = "Option::is_none")]
    symmetry: Option<Symmetry>,
}

impl Canonical {
    pub fn of(set: &PacketSet, with_word: bool, budget: &mut Budget) -> Result<Self> {
        let pattern = Pattern::of(set);
        let least = pattern.least(budget)?;
        let symmetry = with_word.then(|| least.symmetry(set.geometry()));
        Ok(Self { canonical: pattern.line(&least), board: None, symmetry })
    }

    /// A proper puzzle as it stands on its least board.
    pub fn on_board(set: &PacketSet, with_word: bool, budget: &mut Budget) -> Result<Self> {
        let mut boards = set.boards();
        let improper = |count| {
            Error::input(format!(
                "the least-board form needs one board, and this puzzle has {count}"
            ))
        };
        let board = boards.next_within(budget)?.ok_or_else(|| improper("none"))?;
        if boards.next_within(budget)?.is_some() {
            return Err(improper("several"));
        }
        let symmetry = board.canonical_symmetry(set, budget)?;
        Ok(Self {
            canonical: symmetry.apply(set).line(),
            board: Some(symmetry.apply(&board.packets()).line()),
            symmetry: with_word.then_some(symmetry),
        })
    }

    pub fn of_deduction(sigma: &Simple, with_word: bool, budget: &mut Budget) -> Result<Self> {
        let symmetry = with_word.then(|| sigma.canonical_symmetry(&mut budget.clone()));
        let canonical = sigma.canonical(budget)?.to_string();
        Ok(Self { canonical, board: None, symmetry: symmetry.transpose()? })
    }
}

impl fmt::Display for Canonical {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.iter().try_for_each(|board| write!(f, "{board}\t"))?;
        f.write_str(&self.canonical)?;
        self.symmetry.iter().try_for_each(|symmetry| write!(f, "\t{symmetry}"))
    }
}

#[derive(Serialize)]
pub(crate) struct Same {
    same: bool,
    symmetry: Option<Symmetry>,
}

impl From<Option<Symmetry>> for Same {
    fn from(symmetry: Option<Symmetry>) -> Self {
        Self { same: symmetry.is_some(), symmetry }
    }
}

impl fmt::Display for Same {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.symmetry {
            Some(symmetry) => write!(f, "same\t{symmetry}"),
            None => f.write_str("different"),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Automorphisms {
    #[serde(serialize_with = "super::text")]
    order: BigUint,
    generators: Vec<Symmetry>,
}

impl From<Group> for Automorphisms {
    fn from(group: Group) -> Self {
        Self { order: group.order(), generators: group.generators().to_vec() }
    }
}

impl fmt::Display for Automorphisms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.generators[..] {
            [] => write!(f, "{}\te", self.order),
            _ => write!(f, "{}\t{}", self.order, self.generators.iter().format(", ")),
        }
    }
}
