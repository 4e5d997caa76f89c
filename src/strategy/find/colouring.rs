//! Colouring. Where a house has two places for a digit, exactly one holds. So a cluster of such
//! pairs takes two colours, and all of one colour holds and none of the other.
//!
//! A colour that sees itself fails (a wrap), and a cell that sees both loses the digit (a trap).
//! If colours of two clusters see each other, one of their opposites holds (multi-colouring).

use itertools::Itertools;

use super::*;

#[derive(Clone)]
struct Cluster<const W: usize> {
    colours: [Cells<W>; 2],
    /// A spanning tree: a house and its two cells for each edge.
    tree: Vec<(usize, [usize; 2])>,
}

pub(super) fn simple<const W: usize>(at: &Position<W>, finds: &mut Finds<W>) -> SearchResult {
    let seen = |cells| at.grid.seeing_any(cells);
    for digit in 0..at.grid.size {
        if template::unusable(at, digit, finds.budget)?.is_empty() {
            continue;
        }
        // A lone pair is a locked candidate, and so degenerate.
        let smallest = if at.degenerate { 1 } else { 2 };
        for cluster in
            clusters(at, digit).into_iter().filter(|cluster| cluster.tree.len() >= smallest)
        {
            let mut offer = |flip: bool, rule: &dyn Fn(&[Cells<W>]) -> Cells<W>| {
                let clusters = vec![cluster.clone().flipped(flip)];
                offer(at, digit, Strategy::SimpleColouring, clusters, rule, finds);
            };
            offer(false, &|c| (seen(c[0]) & seen(c[1])) - c[0] - c[1]);
            for flip in [false, true] {
                offer(flip, &|c| if seen(c[0]).meets(c[0]) { c[0] } else { Cells::NONE });
            }
        }
    }
    Ok(())
}

pub(super) fn multi<const W: usize>(at: &Position<W>, finds: &mut Finds<W>) -> SearchResult {
    let seen = |cells| at.grid.seeing_any(cells);
    let when = |holds: bool, cells| if holds { cells } else { Cells::NONE };
    for digit in 0..at.grid.size {
        if template::unusable(at, digit, finds.budget)?.is_empty() {
            continue;
        }
        let both_ways = |cluster: Cluster<W>| [cluster.clone(), cluster.flipped(true)];
        let clusters = clusters(at, digit).into_iter().flat_map(both_ways).collect_vec();
        for (a, b) in clusters.iter().cartesian_product(&clusters) {
            // More links can join two clusters into one, which is the degenerate case.
            if (a.tree == b.tree && !at.degenerate) || !seen(a.colours[0]).meets(b.colours[0]) {
                continue;
            }
            let mut offer = |rule: &dyn Fn(&[Cells<W>]) -> Cells<W>| {
                offer(at, digit, Strategy::MultiColouring, vec![a.clone(), b.clone()], rule, finds);
            };
            offer(&|c| when(seen(c[0]).meets(c[2]), (seen(c[1]) & seen(c[3])) - c[0] - c[2]));
            offer(&|c| when(seen(c[0]).meets(c[2]) && seen(c[0]).meets(c[3]), c[0]));
        }
    }
    Ok(())
}

/// Offers what `rule` makes of the colours, and shows only the links that this needs.
fn offer<const W: usize>(
    at: &Position<W>,
    digit: usize,
    strategy: Strategy,
    mut clusters: Vec<Cluster<W>>,
    rule: &dyn Fn(&[Cells<W>]) -> Cells<W>,
    finds: &mut Finds<W>,
) {
    let cleared = |clusters: &[Cluster<W>]| {
        rule(&clusters.iter().flat_map(|cluster| cluster.colours).collect_vec()) & at.open[digit]
    };
    let wanted = cleared(&clusters);
    finds.add(strategy.level(), Marks::of(digit, wanted), || {
        let shrink = |clusters: &Vec<Cluster<W>>| {
            let leaves = clusters.iter().enumerate().flat_map(|(number, cluster)| {
                cluster.without_a_leaf().map(move |smaller| (number, smaller))
            });
            let mut choices = leaves.map(|(number, smaller)| {
                let mut clusters = clusters.clone();
                clusters[number] = smaller;
                clusters
            });
            choices.find(|clusters| cleared(clusters) == wanted)
        };
        while let Some(smaller) = shrink(&clusters) {
            clusters = smaller;
        }
        let mut sketch =
            PatternBuilder::new(at.grid, Pattern { digits: 1 << digit, ..Pattern::default() });
        for Cluster { colours, tree } in clusters {
            sketch = sketch.set(Marks::of(digit, colours[0])).set(Marks::of(digit, colours[1]));
            for (house, [a, b]) in tree {
                sketch = sketch.strong_in_house(house, Group::one(a, digit), Group::one(b, digit));
            }
        }
        sketch
    });
}

/// A cluster with an odd cycle has no proper colouring, so it is degenerate. It always has a wrap.
fn clusters<const W: usize>(at: &Position<W>, digit: usize) -> Vec<Cluster<W>> {
    let mut pairs = at.conjugates(digit);
    let mut clusters = Vec::new();
    while let Some(&(_, [root, _])) = pairs.first() {
        let mut colours = [Cells::one(root), Cells::NONE];
        let mut tree = Vec::new();
        let mut odd = false;
        while let Some(next) = pairs
            .iter()
            .position(|(_, pair)| pair.iter().any(|&c| (colours[0] | colours[1]).has(c)))
        {
            let (house, [a, b]) = pairs.remove(next);
            let (old, new) = if (colours[0] | colours[1]).has(a) { (a, b) } else { (b, a) };
            let opposite = usize::from(colours[0].has(old));
            odd |= colours[1 - opposite].has(new);
            if !(colours[0] | colours[1]).has(new) {
                colours[opposite] |= Cells::one(new);
                tree.push((house, [old, new]));
            }
        }
        if !odd || at.degenerate {
            clusters.push(Cluster { colours, tree });
        }
    }
    clusters
}

impl<const W: usize> Cluster<W> {
    fn flipped(mut self, flip: bool) -> Self {
        self.colours.rotate_left(usize::from(flip));
        self
    }

    fn without_a_leaf(&self) -> impl Iterator<Item = Self> + '_ {
        let cells = (self.colours[0] | self.colours[1]).iter().filter(|_| self.tree.len() > 1);
        cells.filter_map(|cell| {
            let tree = self.tree.iter().copied().filter(|(_, pair)| !pair.contains(&cell));
            let colours = self.colours.map(|colour| colour - Cells::one(cell));
            Some(Self { colours, tree: tree.collect() })
                .filter(|smaller| smaller.tree.len() + 1 == self.tree.len())
        })
    }
}
