//! A packet set as clauses for the SAT solver.
//!
//! Variable index + 1 is true where that digit is placed. Every constraint gets "at least one" and
//! "at most one". Half of that is redundant, and it is what lets the solver see hidden singles.

use itertools::Itertools;

use crate::budget::{Budget, Unknown};
use crate::packet::{Board, Geometry, PacketSet};
use crate::sat::{Literal, Sat};

/// The rules and a packet set in a solver, which keeps what it learns from question to question.
pub(crate) struct Clauses {
    geometry: Geometry,
    pub sat: Sat,
}

/// The literal that makes a placement. Its negation is the packet.
pub(crate) fn placed(index: usize) -> Literal {
    index as Literal + 1
}

impl Clauses {
    pub fn new(set: &PacketSet) -> Self {
        let geometry = set.geometry().clone();
        let mut sat = Sat::new();
        for index in set.indices() {
            sat.add([-placed(index)]);
        }
        for constraint in geometry.constraints() {
            sat.add(constraint.iter().map(|&index| placed(index)));
        }
        for index in set.absent() {
            for rival in geometry.rivals(index).filter(|&rival| rival > index && !set.has(rival)) {
                sat.add([-placed(index), -placed(rival)]);
            }
        }
        Self { geometry, sat }
    }

    /// A board that also contains `packets` and makes `placements`.
    pub fn board(
        &mut self,
        packets: impl IntoIterator<Item = usize>,
        placements: impl IntoIterator<Item = usize>,
        budget: &mut Budget,
    ) -> Result<Option<Board>, Unknown> {
        let packets = packets.into_iter().map(|index| -placed(index));
        let found = self.sat.solve(placements.into_iter().map(placed).chain(packets), budget)?;
        let made = (0..self.geometry.packet_count()).filter(|&index| self.sat.value(placed(index)));
        Ok(found.then(|| Board::from_placements(&self.geometry, made)))
    }

    /// After finding no board: the packets and placements that the solver needed to show that.
    pub fn blamed(&self) -> PacketSet {
        let indices = self.sat.core().map(|literal| literal.unsigned_abs() as usize - 1);
        PacketSet::from_indices(&self.geometry, indices)
    }

    /// Rules out one board.
    #[cfg(test)]
    pub fn forbid(&mut self, board: &Board) {
        self.sat.add(board.placements().map(|index| -placed(index)));
    }
}

/// Clauses that lead from `trigger` to every packet of `implied` by unit propagation, each from
/// the ones before. `None` if the first does not trigger the second.
pub(crate) fn lemmas(
    trigger: &PacketSet,
    implied: &PacketSet,
    budget: &mut Budget,
) -> Result<Option<Vec<Vec<Literal>>>, Unknown> {
    let mut clauses = Clauses::new(trigger);
    clauses.sat.record_lemmas();
    for index in implied.indices() {
        if clauses.board([], [index], budget)?.is_some() {
            return Ok(None);
        }
    }
    Ok(Some(clauses.sat.take_lemmas().into_iter().unique().collect()))
}
