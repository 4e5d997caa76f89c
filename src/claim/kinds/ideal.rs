//! The claim that V(P) is the variety of an ideal of Boolean polynomials.
//!
//! There is a variable for each packet, which is 1 where that digit is placed. Each constraint
//! gives polynomials over GF(2) in its own variables, and a puzzle adds the variables of its
//! packets. So the zeros are V(P), for every P, if each constraint's polynomials vanish just where
//! exactly one of its variables is 1. That is a matter of 2^size cases.

use itertools::Itertools;

use super::kind::Kind;
use crate::budget::{Budget, Unknown};
use crate::claim::fields::Fields;
use crate::claim::finding::Evidence::{Computed, Exhaustive};
use crate::claim::finding::{Finding, Witness};
use crate::claim::names::Syntax;
use crate::error::Result;
use crate::packet::{Board, PacketSet};

pub(super) const KINDS: &[Kind] = &[Kind {
    name: "ideal",
    description: "With these Boolean polynomials for each cell, and each house and digit, the zeros of a puzzle's\n\
        # ideal are its boards. They are the \"sum\" of the variables plus 1, and their \"products\" in pairs.",
    fields: &["polynomials"],
    sample: "polynomials = [\"sum\", \"products\"]",
    statement: |fields| {
        let polynomials = fields.shown("polynomials", Syntax::Plain);
        format!(
            "With {polynomials} for each constraint, every puzzle's ideal has its boards as zeros."
        )
    },
    check: ideal,
}];

/// A sum of monomials, each a mask of one constraint's variables.
type Polynomial = Vec<u16>;

fn vanish(polynomials: &[Polynomial], point: u16) -> bool {
    polynomials
        .iter()
        .all(|terms| terms.iter().filter(|&&term| term & !point == 0).count() % 2 == 0)
}

fn ideal(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let geometry = &fields.geometry;
    let variables = (0..geometry.size()).map(|variable| 1 << variable);
    let mut polynomials: Vec<Polynomial> = Vec::new();
    for name in fields.texts("polynomials", Syntax::Plain)?.iter().unique() {
        match name.as_str() {
            "sum" => polynomials.push(variables.clone().chain([0]).collect()),
            "products" => {
                polynomials.extend(variables.clone().array_combinations().map(|[a, b]| vec![a | b]))
            }
            _ => return Err(fields.fault("polynomials", "each must be \"sum\" or \"products\"")),
        }
    }
    budget.spend(geometry.all_digits().into())?;
    if (0..=geometry.all_digits())
        .all(|point| vanish(&polynomials, point) == point.is_power_of_two())
    {
        return Ok(Finding::holds(
            Exhaustive,
            format!(
                "Of the 2^{} values of a constraint's variables, its polynomials vanish on just those with one digit \
             placed. So the zeros are the boards, and a packet's variable keeps those that contain it.",
                geometry.size()
            ),
        ));
    }

    // Without the sum, nothing need be placed. Without the products, three boards may be added up.
    let empty = PacketSet::empty(geometry);
    let turned = |board: &Board, by: usize| {
        let masks =
            board.digits().iter().map(|&digit| 1 << ((usize::from(digit) + by) % geometry.size()));
        PacketSet::from_candidates(geometry, masks)
    };
    let three = empty
        .board(budget)?
        .map(|board| &(&turned(&board, 0) ^ &turned(&board, 1)) ^ &turned(&board, 2));
    let is_zero = |set: &PacketSet| {
        let point = |constraint: &Vec<usize>| {
            constraint.iter().rfold(0, |point, &index| point << 1 | u16::from(!set.has(index)))
        };
        geometry.constraints().iter().all(|constraint| vanish(&polynomials, point(constraint)))
    };
    let stray = [empty.complement()]
        .into_iter()
        .chain(three)
        .find(|set| is_zero(set) && Board::from_packets(set).is_none());
    let stray = stray.ok_or(Unknown::TooLarge(
        "one constraint has other zeros, but no such zero of the whole ideal was found".to_owned(),
    ))?;
    let witness =
        Witness::new("Placing every digit that this set allows gives a zero that is no board.")
            .set("zero", stray);
    let finding = Finding::fails(Computed, "The ideal has more zeros than the boards.", witness);
    Ok(finding
        .correct("It takes both the sum and the products.")
        .with_field("polynomials", vec!["sum", "products"]))
}
