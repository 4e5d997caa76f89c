//! A random walk on the minimal sets that leave one board, which drifts towards small ones.
//!
//! Each packet of the set keeps a few *rivals*: boards that it alone rules out. A packet that has a
//! rival is needed, so after a move only those that lost all theirs are tested again.
//!
//! A move swaps a packet for another. That one must rule out all but one of the board and the rivals,
//! and each that fails shows another rival, so few are tried. The board that is left may be a new
//! one. Now and then a packet is swapped for two, to get out of a local optimum.

use itertools::Itertools;
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use crate::budget::{Budget, Unknown};
use crate::packet::{Geometry, PacketSet};

/// The most steps for solving one set. A harder set is skipped, so the walk keeps to easy ones.
const MAX_SOLVE_STEPS: u64 = 4000;
/// The steps that are charged for setting up the solver.
const SETUP_STEPS: u64 = 10;
/// The chance that a failed swap is followed by a swap for two packets.
const GROWTH_CHANCE: f64 = 0.1;
/// How many more packets than the best set the walk may have.
const MAX_EXCESS: usize = 3;
/// The most rivals that are kept for a packet.
const MAX_RIVALS: usize = 8;

/// A board, as the placements that it makes. Those are the packets that rule it out.
type Placements = PacketSet;

pub(super) struct Walk {
    set: PacketSet,
    board: Placements,
    /// The rivals of each packet, by its index.
    rivals: Vec<Vec<Placements>>,
    random: ChaCha8Rng,
    /// The steps taken so far.
    steps: u64,
}

impl Walk {
    pub fn new(
        geometry: &Geometry,
        from: Option<&PacketSet>,
        mut random: ChaCha8Rng,
        budget: &mut Budget,
    ) -> Result<Self, Unknown> {
        let set =
            from.map_or_else(|| start(geometry, &mut random, budget), |set| Ok(set.clone()))?;
        let board = set.board(budget)?.ok_or(Unknown::Unconfirmed)?.packets().complement();
        let rivals = vec![Vec::new(); geometry.packet_count()];
        Ok(Self { set, board, rivals, random, steps: 0 })
    }

    /// Walks for about `steps` steps, and gives the smallest set that it met.
    pub fn run(mut self, steps: u64, budget: &mut Budget) -> Result<PacketSet, Unknown> {
        self.prune(budget)?;
        let mut best = self.set.clone();
        let mut finished = steps == 0;
        while !finished && let Some(packet) = self.set.indices().choose(&mut self.random) {
            let may_grow = self.set.len() < best.len() + MAX_EXCESS;
            if self.swap(packet, None, budget)?
                || may_grow
                    && self.random.random_bool(GROWTH_CHANCE)
                    && self.swap_for_two(packet, budget)?
            {
                self.prune(budget)?;
            }
            if self.set.len() < best.len() {
                best = self.set.clone();
            }
            self.steps += 1;
            budget.spend(1)?;
            finished = self.steps >= steps;
        }
        Ok(best)
    }

    /// Drops the packets that are not needed.
    fn prune(&mut self, budget: &mut Budget) -> Result<(), Unknown> {
        for packet in self.set.indices().filter(|&at| self.rivals[at].is_empty()).collect_vec() {
            match self.boards(&self.set.without(packet).with_clue(packet), 1, budget)? {
                Some(rivals) if rivals.is_empty() => self.set.remove(packet),
                rivals => self.rivals[packet] = rivals.unwrap_or_default(),
            }
        }
        Ok(())
    }

    /// Swaps a packet for two, the first of which rules out most of its rivals.
    fn swap_for_two(&mut self, packet: usize, budget: &mut Budget) -> Result<bool, Unknown> {
        let rivals = &self.rivals[packet];
        let hits = |&other: &usize| rivals.iter().filter(|rival| rival.has(other)).count();
        let others = (0..self.rivals.len()).filter(|&at| !self.board.has(at) && !self.set.has(at));
        let others = others.filter(|other| hits(other) < rivals.len()).max_set_by_key(hits);
        match others.choose(&mut self.random) {
            Some(&extra) => self.swap(packet, Some(extra), budget),
            None => Ok(false),
        }
    }

    /// Swaps a packet for another, and for `extra` too, if it finds one that leaves one board.
    fn swap(
        &mut self,
        packet: usize,
        extra: Option<usize>,
        budget: &mut Budget,
    ) -> Result<bool, Unknown> {
        // Every board but the present one makes the packet's placement.
        let mut rest = self.set.without(packet).with_clue(packet);
        rest.extend(extra);
        let mut seen = Seen::new(&self.board);
        let is_left = |rival: &&Placements| extra.is_none_or(|extra| !rival.has(extra));
        self.rivals[packet].iter().filter(is_left).for_each(|rival| seen.add(rival));
        let mut tried = PacketSet::from_indices(rest.geometry(), [packet]);
        while let Some(other) = (&seen.all_but_one - &tried).indices().choose(&mut self.random) {
            tried.insert(other);
            let wanted = usize::from(self.board.has(other));
            let Some(mut boards) = self.boards(&rest.with(other), wanted + 1, budget)? else {
                break;
            };
            if boards.len() == wanted {
                let mut rivals = std::mem::take(&mut self.rivals[packet]);
                rivals.extend(boards.pop().map(|new| std::mem::replace(&mut self.board, new)));
                self.set.remove(packet);
                self.add([other].into_iter().chain(extra).collect(), &rivals);
                return Ok(true);
            }
            for board in boards {
                if !self.rivals[packet].contains(&board) {
                    seen.add(&board);
                    self.rivals[packet].push(board);
                }
            }
        }
        let rivals = &mut self.rivals[packet];
        rivals.drain(..rivals.len().saturating_sub(MAX_RIVALS));
        Ok(false)
    }

    /// Adds packets. Each gets as its rivals those of `boards` that it alone rules out.
    fn add(&mut self, packets: Vec<usize>, boards: &[Placements]) {
        for packet in self.set.indices() {
            self.rivals[packet].retain(|rival| !packets.iter().any(|&new| rival.has(new)));
        }
        for &packet in &packets {
            let is_own =
                |board: &&Placements| packets.iter().all(|&at| board.has(at) == (at == packet));
            self.rivals[packet] = boards.iter().filter(is_own).cloned().collect();
        }
        self.set.extend(packets);
    }

    /// Up to `limit` boards of a set, unless that takes too long.
    fn boards(
        &mut self,
        set: &PacketSet,
        limit: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Placements>>, Unknown> {
        let mut search = set.boards();
        // A walk's own length is in nodes, so that a seed's result does not depend on their price.
        let node_steps = set.geometry().node_steps();
        let mut allowance = Budget::steps(MAX_SOLVE_STEPS * node_steps);
        let found =
            std::iter::from_fn(|| search.next_within(&mut allowance).transpose()).take(limit);
        let boards = found.map_ok(|board| board.packets().complement()).try_collect().ok();
        let nodes = SETUP_STEPS + MAX_SOLVE_STEPS - allowance.left() / node_steps;
        self.steps += nodes;
        budget.spend(nodes * node_steps)?;
        Ok(boards)
    }
}

/// The packets that rule out all of some boards, and those that rule out all but one.
struct Seen {
    all: PacketSet,
    all_but_one: PacketSet,
}

impl Seen {
    fn new(board: &Placements) -> Self {
        Self { all: board.clone(), all_but_one: board.complement() }
    }

    fn add(&mut self, board: &Placements) {
        self.all_but_one = &(&self.all_but_one & board) | &(&self.all - board);
        self.all = &self.all & board;
    }
}

/// Takes a random board, and bars from each cell the other digits that the cells before leave open.
fn start(
    geometry: &Geometry,
    random: &mut impl Rng,
    budget: &mut Budget,
) -> Result<PacketSet, Unknown> {
    let mut set = PacketSet::empty(geometry);
    let mut known = PacketSet::empty(geometry);
    for constraint in &geometry.constraints()[..geometry.cell_count()] {
        let mut open = Vec::new();
        for &index in constraint {
            open.extend(known.with_clue(index).board(budget)?.map(|_| index));
        }
        let &placed = open.choose(random).ok_or(Unknown::Unconfirmed)?;
        set.extend(open.into_iter().filter(|&index| index != placed));
        known = known.with_clue(placed);
    }
    Ok(set)
}
