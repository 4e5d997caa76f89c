//! V(P), listed and counted by the engine that suits the geometry.

use super::choice;
use super::pieces::{self, Pieces};
use super::vector::{Path, Wanted};
use super::walk::{self, Walk};
use crate::budget::{Budget, Unknown};
use crate::packet::{Board, PacketSet};

/// The boards of a packet set, found one at a time, each once, in a fixed order.
///
/// As an [`Iterator`] it has no budget; [`Boards::next_within`] has one.
pub struct Boards(pub(super) Engine);

pub(super) enum Engine {
    Pieces(Pieces),
    Walk(Walk),
}

impl Engine {
    #[inline]
    fn find(&mut self, wanted: Wanted, budget: &mut Budget) -> Result<u64, Unknown> {
        match self {
            Self::Pieces(pieces) => pieces.find(wanted, budget),
            Self::Walk(walk) => walk.advance(budget).map(u64::from),
        }
    }

    fn board(&self) -> Board {
        match self {
            Self::Pieces(pieces) => pieces.board(),
            Self::Walk(walk) => walk.board(),
        }
    }
}

impl Boards {
    /// The next board. If the budget runs out, a later call carries on.
    pub fn next_within(&mut self, budget: &mut Budget) -> Result<Option<Board>, Unknown> {
        Ok(self.advance(budget)?.then(|| self.0.board()))
    }

    /// Moves to the next board without writing it out, and says whether there was one.
    pub(crate) fn advance(&mut self, budget: &mut Budget) -> Result<bool, Unknown> {
        Ok(self.0.find(Wanted::Next, budget)? > 0)
    }

    /// Counts up to `limit`, and leaves the first board in `first`. Some boards are counted without
    /// being met, so no listing can follow.
    #[inline]
    pub(super) fn count_within(
        &mut self,
        limit: u64,
        mut first: Option<&mut Option<Board>>,
        budget: &mut Budget,
    ) -> Result<u64, Unknown> {
        let mut count = 0;
        while count < limit {
            match self.0.find(Wanted::Count(limit - count), budget)? {
                0 => break,
                more => count += more.min(limit - count),
            }
            if let Some(first) = first.take() {
                *first = Some(self.0.board());
            }
        }
        Ok(count)
    }
}

impl Iterator for Boards {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        self.next_within(&mut Budget::unlimited()).expect("an unlimited budget does not run out")
    }
}

impl PacketSet {
    /// The variety: the boards that contain this set.
    ///
    /// ```
    /// let grid = dejaku::PacketSet::empty(&"4x4".parse()?);
    /// assert_eq!(grid.boards().count(), 288);
    /// # Ok::<(), dejaku::Error>(())
    /// ```
    #[inline]
    pub fn boards(&self) -> Boards {
        Boards(match self.engine() {
            Some(path) => Engine::Pieces(Pieces::new(self, path, pieces::SHARES)),
            None => Engine::Walk(Walk::new(self, walk::MAX_NODES_WITHOUT_BOARD)),
        })
    }

    /// Any one board that contains this set, or `None` if the set is inconsistent.
    pub fn board(&self, budget: &mut Budget) -> Result<Option<Board>, Unknown> {
        self.boards().next_within(budget)
    }

    /// The number of boards, counted up to `limit`.
    pub fn count(&self, limit: u64, budget: &mut Budget) -> Result<u64, Unknown> {
        self.boards().count_within(limit, None, budget)
    }

    /// The number of boards up to `limit`, and the first of them.
    pub(crate) fn solve(
        &self,
        limit: u64,
        budget: &mut Budget,
    ) -> Result<(u64, Option<Board>), Unknown> {
        let mut first = None;
        Ok((self.boards().count_within(limit, Some(&mut first), budget)?, first))
    }

    /// The path of the vector engine, if that takes this set.
    pub(super) fn engine(&self) -> Option<Path> {
        choice::path().filter(|_| self.geometry().is_standard())
    }
}
