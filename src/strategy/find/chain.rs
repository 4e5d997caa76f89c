//! Alternating chains. Strong and weak links alternate, with a strong one at each end: if the first
//! group fails, the last holds. So whatever is a rival of both ends goes. If the ends are rivals
//! themselves, the chain is a loop, and the same is true at each of its weak links.
//!
//! The strategies differ only in the links that they allow. A chain's level depends on the length
//! of the shortest one for a victim, which no symmetry changes.

use itertools::Itertools;
use petgraph::algo::TarjanScc;

use super::links::{Links, Reason, fails, group_of, holds};
use super::*;
use crate::strategy::catalogue::length_penalty;

pub(super) fn chains<const W: usize>(
    at: &Position<W>,
    strategy: Strategy,
    finds: &mut Finds<W>,
) -> SearchResult {
    if strategy == Strategy::RemotePair && at.degenerate {
        // A cell with one digit fits several pairs, which must not be mixed in one chain.
        return supersets(0, 2, at.padding())
            .try_for_each(|pair| chains_on(at, strategy, pair, finds));
    }
    let digits = useful_digits(at, strategy, finds)?;
    chains_on(at, strategy, digits, finds)
}

/// All victims are followed at once: each node carries the candidates that would lead to it.
fn chains_on<const W: usize>(
    at: &Position<W>,
    strategy: Strategy,
    digits: u16,
    finds: &mut Finds<W>,
) -> SearchResult {
    if digits == 0 {
        return Ok(());
    }
    let (shortest, longest) = match strategy {
        Strategy::RemotePair => (4, usize::MAX),
        Strategy::AlsXyWing => (3, 3),
        _ => (2, usize::MAX),
    };
    let links = Links::new(at, strategy, digits, finds.budget)?;
    let (strong, weak) = links.graph.raw_edges().split_at(links.strong_links);
    let mut failing = links.rivals.iter().map(|&rivals| rivals & at.open).collect_vec();
    let mut holding = vec![Marks::NONE; failing.len()];
    let mut found = Marks::NONE;
    let mut too_easy = Marks::NONE;
    for length in 1..=longest {
        let level = match strategy {
            Strategy::RemotePair | Strategy::AlsXyWing => strategy.level(),
            _ => strategy.level() + length_penalty(2 * length as u32),
        };
        if !finds.wants(level) {
            break;
        }
        finds.budget.spend(links.graph.edge_count() as u64 / 16)?;
        let mut grew = length == 1;
        for edge in weak.iter().filter(|_| length > 1) {
            let from = holding[group_of(edge.source())];
            let to = &mut failing[group_of(edge.target())];
            grew = grew || !(from - *to).is_empty();
            *to |= from;
        }
        if !grew {
            break;
        }
        for edge in strong {
            holding[group_of(edge.target())] |= failing[group_of(edge.source())];
        }
        let ends = holding.iter().zip(&links.rivals);
        let new = ends.fold(Marks::NONE, |all, (&from, &rivals)| all | (from & rivals)) - found;
        found |= new;
        if length < shortest && !at.degenerate {
            too_easy = found;
        } else if finds.add_packets(level, new) && finds.wants_patterns() {
            for victim in new.iter() {
                finds.budget.spend(links.graph.edge_count() as u64 / 16)?;
                let (path, conclusion) = shortest_chain(at, &links, strategy, victim, length);
                finds.add(level, conclusion - too_easy, || links.sketch(&path));
            }
        }
    }
    Ok(())
}

fn shortest_chain<const W: usize>(
    at: &Position<W>,
    links: &Links<W>,
    strategy: Strategy,
    (cell, digit): (usize, usize),
    length: usize,
) -> (Vec<(usize, usize, Reason)>, Marks<W>) {
    let is_rival = |&group: &usize| links.rivals[group][digit].has(cell);
    let walk = links.walk((0..links.groups.len()).filter(is_rival), length);
    let paths =
        walk.holding().map(|(end, _)| end).filter(is_rival).map(|end| links.path(&walk, end));
    let path = paths.min_by_key(|path| links.sketch(path).trigger.len());
    let path = path.expect("the victim has a chain of this length");
    let first = path[0].0;
    let last = path[path.len() - 1].1;
    let conclusion = links.rivals[first] & links.rivals[last];
    // The ends of a remote pair differ, so they hold both its digits.
    let is_remote_pair = strategy == Strategy::RemotePair && !at.degenerate;
    let both = links.groups[first].cells.first().filter(|_| is_remote_pair);
    (path, both.map_or(conclusion, |end| Marks::block(at.digits[end], conclusion.cells())))
}

pub(super) fn loops<const W: usize>(
    at: &Position<W>,
    strategy: Strategy,
    finds: &mut Finds<W>,
) -> SearchResult {
    let digits = useful_digits(at, strategy, finds)?;
    if digits == 0 {
        return Ok(());
    }
    let links = Links::new(at, strategy, digits, finds.budget)?;
    let level = |length: usize| strategy.level() + length_penalty(2 * length as u32 - 2);
    let cut = |a: usize, b: usize| links.rivals[a] & links.rivals[b];
    let (strong, weak) = links.graph.raw_edges().split_at(links.strong_links);
    let ends =
        |edge: &petgraph::graph::Edge<Reason>| (group_of(edge.source()), group_of(edge.target()));
    // A loop of one strong link is a locked candidate, and so degenerate.
    let mut too_easy = Marks::NONE;
    if !at.degenerate {
        strong.iter().map(ends).for_each(|(a, b)| too_easy |= cut(a, b) & at.open);
    }
    let mut component = vec![0; links.graph.node_count()];
    TarjanScc::new().run(&links.graph, |nodes| {
        nodes.iter().for_each(|node| component[node.index()] = nodes[0].index());
    });
    let closing = weak.iter().map(ends).filter(|&(last, first)| {
        component[holds(last).index()] == component[fails(first).index()]
            && first < last
            && !((cut(first, last) & at.open) - too_easy).is_empty()
    });
    for (last, first) in closing {
        let most =
            (1..=links.groups.len()).take_while(|&length| finds.wants(level(length))).count();
        finds.budget.spend(links.graph.edge_count() as u64 / 16)?;
        let walk = links.walk(std::iter::once(first), most.max(1));
        let Some((_, length)) = walk.holding().find(|&(end, _)| end == last) else { continue };
        let mut path = links.path(&walk, last);
        path.push((last, first, Reason::Rivals));
        let cuts = path.iter().skip(1).step_by(2).map(|&(a, b, _)| cut(a, b));
        let conclusion = cuts.fold(Marks::NONE, |all, cut| all | cut) - too_easy;
        finds.add(level(length), conclusion, || links.sketch(&path));
    }
    Ok(())
}

/// The digits on which to look. A chain on one digit gives nothing that its templates do not.
fn useful_digits<const W: usize>(
    at: &Position<W>,
    strategy: Strategy,
    finds: &mut Finds<W>,
) -> Result<u16, Unknown> {
    let mut digits = at.grid.geometry.all_digits();
    if matches!(strategy, Strategy::XChain | Strategy::XCycle) {
        for digit in 0..at.grid.size {
            if template::unusable(at, digit, finds.budget)?.is_empty() {
                digits ^= 1 << digit;
            }
        }
    }
    Ok(digits)
}
