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
use crate::packet::{Board, Geometry, PacketSet};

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

/// Whether each polynomial is 0 where just the variables of `point` are 1.
fn vanish(polynomials: &[Polynomial], point: u16) -> bool {
    let value = |terms: &Polynomial| terms.iter().filter(|&&term| term & !point == 0).count() % 2;
    polynomials.iter().all(|terms| value(terms) == 0)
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
    let is_right_at = |point: u16| vanish(&polynomials, point) == point.is_power_of_two();
    if (0..=geometry.all_digits()).all(is_right_at) {
        let reason = format!(
            "Of the 2^{} values of a constraint's variables, its polynomials vanish on just those \
             with one digit placed. So the zeros are the boards, and a packet's variable keeps \
             those that contain it.",
            geometry.size()
        );
        return Ok(Finding::holds(Exhaustive, reason));
    }
    let Some(zero) = other_zero(geometry, &polynomials, budget)? else {
        return Ok(Finding::undecided(
            "one constraint has other zeros, but no such zero of the whole ideal was found",
        ));
    };
    let witness =
        Witness::new("Placing every digit that this set allows gives a zero that is no board.");
    Ok(Finding::fails(
        Computed,
        "The ideal has more zeros than the boards.",
        witness.set("zero", zero),
    )
    .correct("It takes both the sum and the products.")
    .with_field("polynomials", vec!["sum", "products"]))
}

/// A zero of the whole ideal that is no board. Without the sums, placing nothing is one. Without
/// the products, the sum of three relabellings of a board is one.
fn other_zero(
    geometry: &Geometry,
    polynomials: &[Polynomial],
    budget: &mut Budget,
) -> Result<Option<PacketSet>, Unknown> {
    let mut candidates = vec![PacketSet::full(geometry)];
    if let Some(board) = PacketSet::empty(geometry).board(budget)? {
        let relabelled = |shift: usize| {
            let mask = |&digit: &u8| 1 << ((usize::from(digit) + shift) % geometry.size());
            PacketSet::from_candidates(geometry, board.digits().iter().map(mask))
        };
        candidates.push(&(&relabelled(0) ^ &relabelled(1)) ^ &relabelled(2));
    }
    let is_zero = |set: &PacketSet| {
        let point = |constraint: &Vec<usize>| {
            constraint.iter().rfold(0, |point, &index| point << 1 | u16::from(!set.has(index)))
        };
        geometry.constraints().iter().all(|constraint| vanish(polynomials, point(constraint)))
    };
    Ok(candidates.into_iter().find(|set| is_zero(set) && Board::from_packets(set).is_none()))
}
