//! Depth first through a stack of grids that share no board.
//!
//! Counting has a short cut. Suppose that nothing more follows and no cell has more than two digits.
//! Then each digit that a house still needs has exactly two cells there, so taking the other digit
//! in every open cell turns a board into a board, and a right guess into a wrong one. Both sides of
//! the guess then have as many boards, and only one side is searched.

use super::branch::split;
use super::lanes::Lanes;
use super::propagate::{Cells, Outcome, common, propagate, three};
use super::{Grid, Job, Path};
use crate::packet::Board;

/// Few searches go deeper, so the stack is seldom moved.
const USUAL_DEPTH: usize = 24;

pub(in crate::variety) struct VectorSearch {
    path: Path,
    /// Apart from the rest, so that a puzzle that needs no guess needs no memory.
    top: Option<Grid>,
    /// The largest is first.
    rest: Vec<Grid>,
    found: Option<Grid>,
}

#[derive(Clone, Copy)]
pub(in crate::variety) enum Wanted {
    /// One board, and the others are left for later.
    Next,
    /// So many boards, though more may be counted and passed over.
    Count(u64),
}

impl VectorSearch {
    pub fn new(grid: Grid, path: Path) -> Self {
        Self { path, top: Some(grid), rest: Vec::new(), found: None }
    }

    pub fn is_done(&self) -> bool {
        self.top.is_none() && self.rest.is_empty()
    }

    /// The grids that are left. The last is searched next.
    pub fn stack(&mut self) -> &mut Vec<Grid> {
        self.rest.extend(self.top.take());
        &mut self.rest
    }

    /// Searches until it has what is wanted, or has visited `nodes`, which it counts down.
    /// Gives the number of boards.
    #[inline]
    pub fn run(&mut self, wanted: Wanted, nodes: &mut u64) -> u64 {
        self.path.run(Run { search: self, wanted, nodes })
    }

    /// The first board of the latest run that found any.
    pub fn board(&self) -> Board {
        self.found.as_ref().expect("a run has found a board").board()
    }

    /// What follows from a grid without guessing, unless that is a contradiction.
    pub fn propagated(&self, grid: Grid) -> Option<Grid> {
        self.path.run(grid)
    }
}

struct Run<'a> {
    search: &'a mut VectorSearch,
    wanted: Wanted,
    nodes: &'a mut u64,
}

impl Job for Run<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u64 {
        let Self { search: VectorSearch { top, rest, found, .. }, wanted, nodes } = self;
        let (enough, may_double) = match wanted {
            Wanted::Next => (1, false),
            Wanted::Count(boards) => (boards, true),
        };
        let Some(start) = top.take().or_else(|| rest.pop()) else { return 0 };
        let mut cells = start.load::<L>();
        // The boards that each board of `cells` stands for: at most 2^20, for four cells go each time.
        let mut weight = 1;
        let mut count = 0;
        loop {
            *nodes = nodes.saturating_sub(1);
            match propagate(&mut cells) {
                Outcome::Open { rows, columns } => {
                    let halves = may_double && has_only_pairs(&cells);
                    let wrong = split(&mut cells, &rows, &columns);
                    if halves {
                        weight *= 2;
                        continue;
                    }
                    if rest.capacity() == 0 {
                        rest.reserve(USUAL_DEPTH);
                    }
                    rest.push(Grid::store(wrong));
                }
                outcome => {
                    if let Outcome::Board = outcome {
                        if count == 0 {
                            *found = Some(Grid::store(cells));
                        }
                        count += weight;
                        if count >= enough {
                            break;
                        }
                    }
                    let Some(next) = rest.pop() else { break };
                    cells = next.load();
                    weight = 1;
                }
            }
            if *nodes == 0 {
                *top = Some(Grid::store(cells));
                break;
            }
        }
        count
    }
}

#[inline(always)]
fn has_only_pairs<L: Lanes>(cells: &Cells<L>) -> bool {
    let fits = common(three!(|r| common(three!(|c| cells[r][c].has_at_most(2)))));
    fits.is_empty().is_clear()
}

impl Job for Grid {
    type Output = Option<Self>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Option<Self> {
        let mut cells = self.load::<L>();
        match propagate(&mut cells) {
            Outcome::Contradiction => None,
            _ => Some(Self::store(cells)),
        }
    }
}
