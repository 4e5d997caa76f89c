//! Lists V(P) in any geometry, by a search on Dancing Links that hands over to the SAT solver when
//! it stalls.
//!
//! The search keeps its place throughout. The solver only answers "is there a board below this
//! node?". A "no" blames some of the choices, and the search backs up to the last of those. A "yes"
//! comes with a board, and the search walks straight down to it. So no board is met twice, nothing
//! is stored for the boards already seen, and the search is back at full speed after each one.

use super::Clauses;
use super::links::{Choice, Links};
use crate::budget::{Budget, Unknown};
use crate::packet::{Board, PacketSet};

/// The nodes that the search may visit without a board before it asks the solver.
pub(super) const MAX_NODES_WITHOUT_BOARD: u64 = 4096;

pub(super) struct Walk {
    set: PacketSet,
    links: Links,
    /// For each choice made, where its untried alternatives start in `untried`.
    path: Vec<(Choice, usize)>,
    untried: Vec<Choice>,
    clauses: Option<Clauses>,
    max_nodes: u64,
    /// The steps that one node costs.
    node_steps: u64,
    place: Place,
    found_one: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// At a node whose boards are all still to come.
    Fresh,
    /// At a node with no more boards.
    Exhausted,
    End,
}

impl Walk {
    pub fn new(set: &PacketSet, max_nodes: u64) -> Self {
        Self {
            set: set.clone(),
            links: Links::new(set),
            path: Vec::new(),
            untried: Vec::new(),
            clauses: None,
            max_nodes,
            node_steps: set.geometry().node_steps(),
            place: Place::Fresh,
            found_one: false,
        }
    }

    /// The board that [`Self::advance`] has just reached.
    pub fn board(&self) -> Board {
        let placements = self.path.iter().map(|&(choice, _)| self.links.placement(choice));
        Board::from_placements(self.set.geometry(), placements)
    }

    /// Moves to the next board without writing it out, and says whether there was one.
    pub fn advance(&mut self, budget: &mut Budget) -> Result<bool, Unknown> {
        let mut nodes = 0;
        let mut guide = None;
        loop {
            match self.place {
                Place::End => return Ok(false),
                Place::Exhausted => self.turn(),
                Place::Fresh if nodes >= self.max_nodes && guide.is_none() => {
                    guide = self.ask(budget)?
                }
                Place::Fresh => {
                    budget.spend(self.node_steps)?;
                    nodes += 1;
                    if self.descend(guide.as_ref()) {
                        self.found_one = true;
                        return Ok(true);
                    }
                }
            }
        }
    }

    /// Makes one more choice, the guide's if there is one. True if this node is a board.
    fn descend(&mut self, guide: Option<&Board>) -> bool {
        let start = self.untried.len();
        let Some(choices) = self.links.narrowest() else {
            self.place = Place::Exhausted;
            return true;
        };
        self.untried.extend(choices);
        // Choices are popped from the end, so reverse them to keep their order.
        self.untried[start..].reverse();
        if let Some(board) = guide {
            self.untried[start..].sort_by_key(|&choice| board.places(self.links.placement(choice)));
        }
        self.try_next(start);
        false
    }

    /// Swaps the latest choice for its next alternative, or backs up one level.
    fn turn(&mut self) {
        match self.path.pop() {
            Some((choice, start)) => {
                self.links.undo(choice);
                self.try_next(start);
            }
            None => self.place = Place::End,
        }
    }

    fn try_next(&mut self, start: usize) {
        self.place = Place::Exhausted;
        if self.untried.len() > start
            && let Some(choice) = self.untried.pop()
        {
            self.links.choose(choice);
            self.path.push((choice, start));
            self.place = Place::Fresh;
        }
    }

    /// Asks the solver for a board below this node, and backs up if there is none.
    fn ask(&mut self, budget: &mut Budget) -> Result<Option<Board>, Unknown> {
        // Before the first board, drop the search's guesses: the solver is faster without them.
        if !self.found_one {
            self.back_up_to(0);
        }
        let made: Vec<_> =
            self.path.iter().map(|&(choice, _)| self.links.placement(choice)).collect();
        let clauses = self.clauses.get_or_insert_with(|| Clauses::new(&self.set));
        let board = clauses.board([], made.iter().copied(), budget)?;
        if board.is_none() {
            let blamed = clauses.blamed();
            self.back_up_to(
                made.iter().rposition(|&index| blamed.has(index)).map_or(0, |last| last + 1),
            );
            self.place = Place::Exhausted;
        }
        Ok(board)
    }

    fn back_up_to(&mut self, depth: usize) {
        for (choice, start) in self.path.drain(depth..).rev() {
            self.links.undo(choice);
            self.untried.truncate(start);
        }
    }
}
