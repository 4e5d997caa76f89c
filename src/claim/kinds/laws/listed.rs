//! Decides a goal for all packet sets of a grid whose boards can be listed.
//!
//! A packet set is a literal for each packet, and a variety is a literal for each board. Then a
//! formula is a circuit, and a SAT solver looks for values that meet the goal.

use itertools::Itertools;

use super::law::Goal;
use super::sample::Case;
use crate::budget::{Budget, Unknown};
use crate::claim::formula::{Formula, Operator, Relation, Term};
use crate::conjecture::Domain;
use crate::packet::{Board, Geometry, PacketSet};
use crate::sat::{Literal, Sat};

/// Enough for every grid of size 4.
const MAX_BOARDS: usize = 600;

/// All boards of a grid, if they are few.
pub(super) fn all_boards(
    geometry: &Geometry,
    budget: &mut Budget,
) -> Result<Option<Vec<Board>>, Unknown> {
    let mut search = PacketSet::empty(geometry).boards();
    let mut boards = Vec::new();
    while let Some(board) = search.next_within(budget)? {
        if boards.len() == MAX_BOARDS {
            return Ok(None);
        }
        boards.push(board);
    }
    Ok(Some(boards))
}

pub(super) fn find(
    goal: &Goal,
    geometry: &Geometry,
    boards: &[Board],
    budget: &mut Budget,
) -> Result<Option<Case>, Unknown> {
    let mut circuit = Circuit { sat: Sat::new(), wires: 0, variables: Vec::new(), boards };
    for _ in 0..goal.variables {
        let set = (0..geometry.packet_count()).map(|_| circuit.wire()).collect_vec();
        if goal.domain == Domain::Puzzles {
            let variety = circuit.variety(&set);
            circuit.sat.add(variety);
        }
        circuit.variables.push(set);
    }
    let mut boards_apart = Vec::new();
    for &(formula, truth) in &goal.formulas {
        let apart = circuit.apart(formula);
        if formula.is_universal() == truth {
            apart.iter().for_each(|&member| circuit.sat.add([-member]));
        } else {
            circuit.sat.add(apart.iter().copied());
        }
        boards_apart = if formula.is_about_boards() { apart } else { Vec::new() };
    }
    budget.spend(circuit.wires as u64)?;
    if !circuit.sat.solve([], budget)? {
        return Ok(None);
    }
    let is_true = |&wire: &Literal| circuit.sat.value(wire.abs()) == (wire > 0);
    let read =
        |set: &Vec<Literal>| PacketSet::from_indices(geometry, set.iter().positions(is_true));
    let sets = circuit.variables.iter().map(read).collect();
    let board = boards_apart.iter().position(is_true).map(|at| boards[at].clone());
    Ok(Some(Case { sets, board }))
}

struct Circuit<'a> {
    sat: Sat,
    wires: Literal,
    /// For each variable and packet, whether the packet is present.
    variables: Vec<Vec<Literal>>,
    boards: &'a [Board],
}

impl Circuit<'_> {
    fn wire(&mut self) -> Literal {
        self.wires += 1;
        self.wires
    }

    fn and(&mut self, inputs: &[Literal]) -> Literal {
        let output = self.wire();
        inputs.iter().for_each(|&input| self.sat.add([-output, input]));
        self.sat.add(inputs.iter().map(|input| -input).chain([output]));
        output
    }

    /// A board contains a set if the set has no packet against a digit that the board places.
    fn variety(&mut self, set: &[Literal]) -> Vec<Literal> {
        let absent = |board: &Board| board.placements().map(|index| -set[index]).collect_vec();
        self.boards.iter().map(|board| self.and(&absent(board))).collect()
    }

    fn term(&mut self, term: &Term) -> Vec<Literal> {
        match term {
            Term::Variable(number) => self.variables[*number].clone(),
            Term::Variety(set) => {
                let set = self.term(set);
                self.variety(&set)
            }
            Term::Binary(operator, operands) => self.binary(*operator, &operands[0], &operands[1]),
        }
    }

    fn binary(&mut self, operator: Operator, left: &Term, right: &Term) -> Vec<Literal> {
        let left = self.term(left);
        let right = self.term(right);
        let gate = |(a, b): (Literal, Literal)| match operator {
            Operator::Union => -self.and(&[-a, -b]),
            Operator::Intersection => self.and(&[a, b]),
            Operator::Difference => self.and(&[a, -b]),
            Operator::Toggle => {
                let both = self.and(&[a, b]);
                let neither = self.and(&[-a, -b]);
                self.and(&[-both, -neither])
            }
        };
        left.into_iter().zip(right).map(gate).collect()
    }

    /// The members that break an inclusion, or that lie on only one side of = or ≠.
    fn apart(&mut self, formula: &Formula) -> Vec<Literal> {
        let [left, right] = &formula.sides;
        match formula.relation {
            Relation::Subset => self.binary(Operator::Difference, left, right),
            Relation::Superset => self.binary(Operator::Difference, right, left),
            Relation::Equal | Relation::Different => self.binary(Operator::Toggle, left, right),
        }
    }
}
