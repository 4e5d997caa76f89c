//! How hard a set is, and how far some strategies take it.
//!
//! Each round takes *all* the easiest steps at once, so no choice is ever made. A symmetry maps
//! every round to the same round for the image, and equivalent sets get the same answer.

use super::catalogue::{Family, Level, Strategy};
use super::cells::Marks;
use super::easiest::clues;
use super::finds::Want;
use super::grid::{Grid, with_grid};
use super::position::Position;
use super::selection::Strategies;
use super::step::Source;
use crate::budget::Budget;
use crate::error::Result;
use crate::packet::{Packet, PacketSet};

/// The hardest step that was needed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rating {
    level: Level,
    hardest: Source,
}

impl Rating {
    /// On a scale that follows Sukaku Explainer's: 1.5 for a hidden single in a line, 3.2 for an
    /// X-Wing, 8.5 and up for a forcing net.
    pub fn value(&self) -> f64 {
        f64::from(self.level) / 10.0
    }

    /// The name of that step's strategy. It is `clue` if nothing else was needed.
    pub fn hardest(&self) -> &str {
        self.hardest.name()
    }

    /// That strategy's family.
    pub fn family(&self) -> Family {
        self.hardest.family()
    }

    fn of(strategy: Strategy) -> Self {
        Self { level: strategy.level(), hardest: Source::BuiltIn(strategy) }
    }
}

/// The hardest step on the way to the board, the closure or a contradiction; or, for a choice of
/// strategies without `general`, to wherever they get stuck.
pub fn rate(set: &PacketSet, strategies: &Strategies, budget: &mut Budget) -> Result<Rating> {
    let (rating, end, is_final) = take_steps(set, strategies, 0, None, budget)?;
    let nameless = !is_final && strategies.has(Strategy::General) && end.closure(budget)? != end;
    Ok(if nameless { Rating::of(Strategy::General) } else { rating })
}

/// The hardest step needed to derive one packet, or a contradiction, which implies every packet.
/// It is `None` if these strategies cannot.
pub fn rate_packet(
    set: &PacketSet,
    packet: Packet,
    strategies: &Strategies,
    budget: &mut Budget,
) -> Result<Option<Rating>> {
    let wanted = PacketSet::from_packets(set.geometry(), [packet])?;
    let (rating, end, is_final) = take_steps(set, strategies, 0, wanted.indices().next(), budget)?;
    if end.contains(packet) {
        return Ok(Some(rating));
    }
    let nameless =
        !is_final && strategies.has(Strategy::General) && end.triggers(&wanted, budget)?;
    Ok(nameless.then(|| Rating::of(Strategy::General)))
}

/// All that some strategies derive from a set: every packet, if they meet a contradiction.
/// They finish a puzzle if this is a [`Board`](crate::Board). With built-in strategies that do not
/// assume uniqueness, a larger set reaches at least as much.
pub fn reach(set: &PacketSet, strategies: &Strategies, budget: &mut Budget) -> Result<PacketSet> {
    if strategies.has(Strategy::General) {
        strategies.prepare(set, budget)?;
        return Ok(set.closure(budget)?);
    }
    Ok(take_steps(set, strategies, Level::MAX, None, budget)?.1)
}

/// Takes steps until none is left, or the packet `goal` is there. Those up to the level `free` are
/// taken as they come. Gives the hardest, the end, and whether that is a board or a contradiction.
fn take_steps(
    set: &PacketSet,
    strategies: &Strategies,
    free: Level,
    goal: Option<usize>,
    budget: &mut Budget,
) -> Result<(Rating, PacketSet, bool)> {
    fn on<const W: usize>(
        grid: &Grid<W>,
        (set, strategies): (&PacketSet, &Strategies),
        (free, goal): (Level, Option<usize>),
        budget: &mut Budget,
    ) -> Result<(Rating, PacketSet, bool)> {
        let orbits = strategies.prepare(set, budget)?;
        let mut at = Position::new(grid, set, &orbits);
        at.remove(
            clues(set).fold(Marks::NONE, |all, (cell, digit)| all | grid.rivals(cell, digit)),
        );
        let mut rating = Rating::of(Strategy::Clue);
        let goal = goal.map(|index| grid.marks([index]));
        while !at.is_final() && goal.is_none_or(|goal| !(goal & (at.open | at.settled)).is_empty())
        {
            let want = Want::Packets(free.max(rating.level));
            let Some(findings) = strategies.easiest(&at, want, budget)? else { break };
            if findings.level > rating.level {
                rating = Rating { level: findings.level, hardest: findings.choice.source() };
            }
            at.remove(findings.gone);
        }
        let end = if at.is_broken() { PacketSet::full(&grid.geometry) } else { at.packets() };
        Ok((rating, end, at.is_final()))
    }
    with_grid!(set.geometry(), |grid| on(grid, (set, strategies), (free, goal), budget))
}
