//! Lists V(P) for 9×9, by three methods that take turns on one heap of work.
//!
//! The boards still to come lie in *pieces*: packet sets that share no board. Each method drops a
//! piece that it shows to be empty, or splits one, so none of them loses its work when its turn ends.
//!
//! - The vector search works on the smallest pieces. Alone, it answers nearly every set.
//! - The SAT solver learns, and so finds a small clash that the search meets again and again.
//! - The linear relaxation counts, and so sees a pigeonhole argument spread over the whole grid.
//!
//! The last two start only when the search has gone a whole turn without a board, and they take the
//! largest pieces. A board that they find goes on top of the search's stack, so only that reports.

use super::Clauses;
use super::relaxation::Weights;
use super::vector::{Grid, Path, VectorSearch, Wanted};
use crate::budget::{Budget, Unknown};
use crate::packet::{Board, PacketSet};

/// The steps of each method's first turn. They double with each round that finds no board.
#[derive(Clone, Copy)]
pub(super) struct Shares {
    pub search: u64,
    pub solver: u64,
    pub relaxation: u64,
}

/// The search's steps are the shortest, and it gets about half of the time.
pub(super) const SHARES: Shares = Shares { search: 16384, solver: 2048, relaxation: 4096 };

const MAX_DOUBLINGS: u32 = 10;

/// The most nodes that are searched between two charges to the budget.
const NODES_PER_CHARGE: u64 = 4096;

pub(super) struct Pieces {
    whole: Grid,
    search: VectorSearch,
    /// The pieces that the relaxation has split, the largest first, with their parents' weights.
    relaxed: Vec<(Grid, Weights)>,
    clauses: Option<Box<Clauses>>,
    shares: Shares,
    doublings: u32,
    /// What is left of the search's turn.
    turn: u64,
    found_one: bool,
}

impl Pieces {
    #[inline]
    pub fn new(set: &PacketSet, path: Path, shares: Shares) -> Self {
        let whole = Grid::new(set);
        Self {
            whole,
            search: VectorSearch::new(whole, path),
            relaxed: Vec::new(),
            clauses: None,
            shares,
            doublings: 0,
            turn: shares.search,
            found_one: false,
        }
    }

    /// Finds more boards and counts them: 0 at the end. If the budget runs out, a later call carries on.
    #[inline]
    pub fn find(&mut self, wanted: Wanted, budget: &mut Budget) -> Result<u64, Unknown> {
        loop {
            if self.search.is_done() {
                if self.relaxed.is_empty() {
                    return Ok(0);
                }
                self.search.stack().push(self.relaxed.remove(0).0);
            }
            if self.turn == 0 {
                self.other_turns(budget)?;
                continue;
            }
            budget.spend(1)?;
            let allowed = self.turn.min(NODES_PER_CHARGE).min(budget.left() + 1);
            let mut nodes = allowed;
            let found = self.search.run(wanted, &mut nodes);
            self.turn -= allowed - nodes;
            // Only an interrupt can fail here. The next charge reports it too, so keep the board.
            budget.spend(allowed - nodes - 1).ok();
            if found > 0 {
                self.found_one = true;
                self.doublings = 0;
                self.turn = self.shares.search;
                return Ok(found);
            }
        }
    }

    /// The first of the boards just found.
    pub fn board(&self) -> Board {
        self.search.board()
    }

    #[cold]
    fn other_turns(&mut self, budget: &mut Budget) -> Result<(), Unknown> {
        let scale = 1 << self.doublings;
        self.doublings = MAX_DOUBLINGS.min(self.doublings + 1);
        self.turn = self.shares.search.saturating_mul(1 << self.doublings);
        if !self.take_turn(Self::ask, self.shares.solver * scale, budget)? {
            self.take_turn(Self::relax, self.shares.relaxation * scale, budget)?;
        }
        Ok(())
    }

    /// Repeats `method` for `steps` steps, and says whether it found a board.
    fn take_turn(
        &mut self,
        method: fn(&mut Self, &mut Budget) -> Result<bool, Unknown>,
        steps: u64,
        budget: &mut Budget,
    ) -> Result<bool, Unknown> {
        let found = budget.attempt(steps, |part| {
            while part.left() > 0 && !(self.search.is_done() && self.relaxed.is_empty()) {
                if method(self, part)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })?;
        Ok(found == Some(true))
    }

    /// Asks the solver about the largest piece.
    fn ask(&mut self, budget: &mut Budget) -> Result<bool, Unknown> {
        let whole = self.whole.packets();
        let pieces = self.search.stack().iter().chain(self.relaxed.iter().map(|(piece, _)| piece));
        let largest = pieces.map(Grid::packets).min_by_key(PacketSet::len);
        // Before the first board, drop the search's guesses: the solver is faster without them.
        let guesses = &largest.filter(|_| self.found_one).unwrap_or_else(|| whole.clone()) - &whole;
        let clauses = self.clauses.get_or_insert_with(|| Box::new(Clauses::new(&whole)));
        let board = clauses.board(guesses.indices(), [], budget)?;
        match &board {
            Some(board) => self.isolate(board),
            None => {
                let empty = Grid::new(&clauses.blamed());
                self.search.stack().retain(|piece| !piece.lies_within(&empty));
                self.relaxed.retain(|(piece, _)| !piece.lies_within(&empty));
            }
        }
        Ok(board.is_some())
    }

    /// Splits the piece that has a board, until the board is a piece of its own, on top.
    fn isolate(&mut self, board: &Board) {
        let alone = Grid::new(&board.packets());
        let stack = self.search.stack();
        let mut piece = match stack.iter().position(|piece| alone.lies_within(piece)) {
            Some(at) => stack.remove(at),
            None => {
                let at = self.relaxed.iter().position(|(piece, _)| alone.lies_within(piece));
                self.relaxed.remove(at.expect("a board still to come is in some piece")).0
            }
        };
        for index in board.placements() {
            let set = piece.packets();
            let right = set.with_clue(index);
            if right != set {
                self.search.stack().push(Grid::new(&set.with(index)));
                piece = self.search.propagated(Grid::new(&right)).expect("it has a board");
            }
        }
        self.search.stack().push(piece);
    }

    /// Drops or splits the relaxation's latest piece.
    fn relax(&mut self, budget: &mut Budget) -> Result<bool, Unknown> {
        let (piece, mut weights) = self
            .relaxed
            .pop()
            .unwrap_or_else(|| (self.search.stack().remove(0), Weights::default()));
        let Some(piece) = self.search.propagated(piece) else {
            return budget.spend(1).map(|()| false);
        };
        let set = piece.packets();
        if Board::from_packets(&set).is_some() {
            self.search.stack().push(piece);
            return Ok(true);
        }
        let fit = weights.fit(&set);
        if let Some(set) = weights.narrow(&set) {
            for side in [set.with(fit.guess), set.with_clue(fit.guess)] {
                self.relaxed.push((Grid::new(&side), weights.clone()));
            }
        }
        budget.spend(fit.steps).map(|()| false)
    }
}
