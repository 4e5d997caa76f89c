//! Forcing chains. Suppose a candidate and follow the singles; if some cell or house is left with
//! nothing, the candidate goes. Read backwards, each way to fill that cell or house denies it.
//!
//! A plain forcing chain follows only links that are strong already. A dynamic one, or net, also
//! uses those that its own eliminations make strong. Nishio is a dynamic one on a single digit.
//!
//! The level comes from the size of the smallest proof, written as a tree of statements. Knuth's
//! form of Dijkstra's algorithm finds that size, and it is the same in whatever order ties are met.

mod network;
mod proof;

use super::*;
use network::Network;
use proof::{NEVER, Proof};

/// The most statements for each tenth that is added to the level; larger proofs get one more. A
/// tree repeats what several branches share, so the later entries grow faster than for a chain.
const SIZES: [u32; 10] = [6, 8, 10, 14, 18, 30, 46, 100, 240, 1000];

pub(super) fn find<const W: usize>(
    at: &Position<W>,
    strategy: Strategy,
    finds: &mut Finds<W>,
) -> SearchResult {
    let mut candidates = at.open;
    for digit in (0..at.grid.size).filter(|_| strategy == Strategy::Nishio) {
        if template::unusable(at, digit, finds.budget)?.is_empty() {
            candidates[digit] = Cells::NONE;
        }
    }
    if candidates.is_empty() {
        return Ok(());
    }
    let network = Network::new(at, candidates, strategy);
    let mut proof = Proof::new(&network);
    for victim in network.refutable() {
        let allowed = usize::from(finds.ceiling - strategy.level());
        let limit = SIZES.get(allowed).copied().unwrap_or(NEVER - 1);
        let steps = network.placements.len() as u64 / 16;
        finds.budget.spend(steps + at.grid.extra_steps(network.constraints.len() / 16))?;
        if let Some((size, broken)) = proof.refute(victim, limit) {
            let level = strategy.level() + SIZES.partition_point(|&most| most < size) as u8;
            let conclusion = at.grid.marks([network.placements[victim]]);
            finds.add(level, conclusion, || proof.sketch(at, victim, broken));
        }
    }
    Ok(())
}
