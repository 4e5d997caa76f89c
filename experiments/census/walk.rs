//! A random walk on the packet sets that leave one board, which drifts towards small ones.
//!
//! A move drops a packet. If several boards are then left, it looks for another packet that leaves
//! one, which need not be the board from before. Such a packet rules out all but one of the boards
//! seen so far, and each that fails shows more boards, so few have to be tried.

use dejaku::{Board, Budget, Geometry, Packet, PacketSet, Result};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A set that takes more steps to solve is passed over, so the walk keeps to the easier ones.
const PATIENCE: u64 = 4000;
/// The steps that setting up the solver is worth.
const SETUP: u64 = 100;
/// How often a move that fails adds a packet, to get out of a local optimum.
const CLIMB: f64 = 0.12;

pub struct Walk {
    geometry: Geometry,
    /// The indices of the packets.
    set: Vec<usize>,
    board: Board,
    random: ChaCha8Rng,
    /// The smallest set so far.
    pub best: PacketSet,
}

fn packets(geometry: &Geometry, indices: impl IntoIterator<Item = usize>) -> Result<PacketSet> {
    let n = geometry.size();
    let packet =
        |at: usize| Packet { row: at / n / n + 1, column: at / n % n + 1, digit: at % n + 1 };
    PacketSet::from_packets(geometry, indices.into_iter().map(packet))
}

fn rules_out(index: usize, board: &Board) -> bool {
    let n = board.digits().len().isqrt();
    usize::from(board.digits()[index / n]) == index % n + 1
}

impl Walk {
    /// It starts from a random board, and bars each other digit that the cells before leave open.
    pub fn new(geometry: &Geometry, seed: u64, budget: &mut Budget) -> Result<Self> {
        let (mut random, n) = (ChaCha8Rng::seed_from_u64(seed), geometry.size());
        let board = loop {
            let some = (0..geometry.packet_count()).filter(|_| random.random_ratio(1, 3));
            if let Some(board) = packets(geometry, some)?.board(budget)? {
                break board;
            }
        };
        let (mut set, mut known) = (Vec::new(), PacketSet::empty(geometry));
        for index in (0..geometry.packet_count()).filter(|&index| !rules_out(index, &board)) {
            let first = index - index % n;
            let clue = packets(geometry, (first..first + n).filter(|&other| other != index))?;
            set.extend((&known | &clue).board(budget)?.map(|_| index));
            known = &known | &packets(geometry, [index])?;
        }
        let best = packets(geometry, set.iter().copied())?;
        Ok(Self { geometry: geometry.clone(), set, board, random, best })
    }

    /// Tries one move, and gives the steps that it took.
    pub fn advance(&mut self) -> Result<u64> {
        let dropped = self.set.swap_remove(self.random.random_range(0..self.set.len()));
        let mut steps = 0;
        match self.boards(None, &mut steps)? {
            None => self.set.push(dropped),
            Some(boards) if boards.len() > 1 => self.replace(dropped, boards, &mut steps)?,
            Some(_) if self.set.len() < self.best.len() => {
                self.best = packets(&self.geometry, self.set.iter().copied())?;
            }
            Some(_) => {}
        }
        Ok(steps)
    }

    fn replace(&mut self, dropped: usize, mut seen: Vec<Board>, steps: &mut u64) -> Result<()> {
        seen.retain(|board| *board != self.board);
        seen.push(self.board.clone());
        let mut others: Vec<_> =
            (0..self.geometry.packet_count()).filter(|&at| at != dropped).collect();
        others.shuffle(&mut self.random);
        let mut nearest = None;
        for other in others {
            if seen.iter().filter(|board| !rules_out(other, board)).nth(1).is_some() {
                continue;
            }
            let Some(mut boards) = self.boards(Some(other), steps)? else { break };
            if boards.len() == 1 {
                self.board = boards.remove(0);
                self.set.push(other);
                return Ok(());
            }
            nearest = Some(other).filter(|&other| !rules_out(other, &self.board)).or(nearest);
            boards.retain(|board| !seen.contains(board));
            seen.extend(boards);
        }
        self.set.push(dropped);
        self.set.extend(nearest.filter(|_| self.random.random_bool(CLIMB)));
        Ok(())
    }

    /// Up to two boards of the set and one more packet, unless that takes too long.
    fn boards(&self, more: Option<usize>, steps: &mut u64) -> Result<Option<Vec<Board>>> {
        let mut search = packets(&self.geometry, self.set.iter().copied().chain(more))?.boards();
        let mut budget = Budget::steps(PATIENCE);
        let found = std::iter::from_fn(|| search.next_within(&mut budget).transpose());
        let boards = found.take(2).collect::<Result<_, _>>().ok();
        *steps += SETUP + PATIENCE - budget.left();
        Ok(boards)
    }
}
