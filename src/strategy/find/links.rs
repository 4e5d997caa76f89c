//! The implication graph that chains walk.
//!
//! Each group of candidates has two nodes, "it fails" and "it holds". A strong link leads from one
//! group failing to another holding, and a weak link from one holding to another failing.

use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::*;
use crate::budget::Budget;

/// The most links in one graph. They take about 250 MB.
const MAX_LINKS: usize = 8_000_000;

/// Why one node leads to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    Rivals,
    Cell(u32),
    House(u32),
    AlmostLocked(u32),
}

pub(super) struct Links<'a, const W: usize> {
    at: &'a Position<'a, W>,
    /// The strong links come first.
    pub graph: DiGraph<(), Reason>,
    pub strong_links: usize,
    pub groups: Vec<Group<W>>,
    /// What each group rules out if it holds.
    pub rivals: Vec<Marks<W>>,
    of_candidate: Vec<Option<u32>>,
    of_larger: FxHashMap<Group<W>, usize>,
}

pub(super) fn fails(group: usize) -> NodeIndex {
    NodeIndex::new(2 * group)
}

pub(super) fn holds(group: usize) -> NodeIndex {
    NodeIndex::new(2 * group + 1)
}

pub(super) fn group_of(node: NodeIndex) -> usize {
    node.index() / 2
}

impl<'a, const W: usize> Links<'a, W> {
    /// The links that a strategy may use, among some digits.
    pub fn new(
        at: &'a Position<'a, W>,
        strategy: Strategy,
        digits: u16,
        budget: &mut Budget,
    ) -> Result<Self, Unknown> {
        use Strategy::*;
        let mut links = Self {
            at,
            graph: DiGraph::with_capacity(512, 2048),
            strong_links: 0,
            groups: Vec::with_capacity(256),
            rivals: Vec::new(),
            of_candidate: vec![None; at.grid.geometry.packet_count()],
            of_larger: FxHashMap::default(),
        };
        let grouped = matches!(strategy, GroupedLoop | GroupedAic | AlsAic);
        let mixed = grouped || matches!(strategy, NiceLoop | Aic);
        let one_digit = matches!(strategy, XCycle | XChain);
        // A search meets the latest link first, so the plainest are added last.
        if matches!(strategy, AlsAic | AlsXyWing | AlsChain) {
            links.add_almost_locked(budget)?;
        }
        if mixed || one_digit {
            for digit in bits(digits) {
                links.add_houses(digit, grouped, budget)?;
            }
        }
        if !one_digit {
            links.add_cells(digits);
        }
        links.strong_links = links.graph.edge_count();
        links.add_weak(mixed, strategy == RemotePair && !at.degenerate, budget)?;
        Ok(links)
    }

    fn add_cells(&mut self, digits: u16) {
        for cell in self.at.cells_with(2).iter() {
            for pair in self.at.digit_sets(cell, 2).filter(|pair| pair & !digits == 0) {
                let mut ends = bits(pair).map(|digit| Group::one(cell, digit));
                if let (Some(a), Some(b)) = (ends.next(), ends.next()) {
                    self.add_strong(a, b, Reason::Cell(cell as u32));
                }
            }
        }
    }

    fn add_houses(&mut self, digit: usize, grouped: bool, budget: &mut Budget) -> SearchResult {
        let grid = self.at.grid;
        for (house, overlaps) in grid.overlaps.iter().enumerate() {
            let places = self.at.places(house, digit);
            let reason = Reason::House(house as u32);
            let is_group = |cells: Cells<W>| {
                cells.only().is_some()
                    || (grouped
                        && overlaps.iter().any(|&other| cells.is_within(grid.houses[other])))
            };
            if let Some([a, b]) = places.pair() {
                self.add_strong(Group::one(a, digit), Group::one(b, digit), reason);
            } else if grouped && !places.is_empty() {
                self.charge(overlaps.len().pow(2) / 256, budget)?;
                for &other in overlaps {
                    let part = places & grid.houses[other];
                    let rest = places - grid.houses[other];
                    if !part.is_empty() && !rest.is_empty() && is_group(rest) {
                        let [a, b] = [part, rest].map(|cells| Group { digit, cells });
                        self.add_strong(a, b, reason);
                    }
                }
            }
            // A degenerate link has lost all of one end, which may have been any other cell.
            if self.at.degenerate && is_group(places) {
                for lost in (grid.houses[house] - places).iter() {
                    self.add_strong(
                        Group { digit, cells: places },
                        Group::one(lost, digit),
                        reason,
                    );
                }
            }
        }
        Ok(())
    }

    /// Pays for work that only a crowded geometry makes large, and keeps the graph within memory.
    fn charge(&self, steps: usize, budget: &mut Budget) -> SearchResult {
        if self.graph.edge_count() > MAX_LINKS {
            return Err(Unknown::TooLarge(format!(
                "a chain has over {MAX_LINKS} links to choose from"
            )));
        }
        budget.spend(self.at.grid.extra_steps(1 + steps))
    }

    fn add_almost_locked(&mut self, budget: &mut Budget) -> SearchResult {
        let at = self.at;
        let sets = als::all(at).iter().enumerate().filter(|(_, set)| set.cells.only().is_none());
        let mut groups = Vec::new();
        for (number, set) in sets.rev() {
            self.charge(0, budget)?;
            groups.clear();
            for digit in bits(set.digits) {
                let group = self.number(set.group(at, digit));
                for &earlier in &groups {
                    self.join(earlier, group, Reason::AlmostLocked(number as u32));
                }
                groups.push(group);
            }
        }
        Ok(())
    }

    fn add_strong(&mut self, a: Group<W>, b: Group<W>, reason: Reason) {
        let a = self.number(a);
        let b = self.number(b);
        self.join(a, b, reason);
    }

    fn join(&mut self, a: usize, b: usize, reason: Reason) {
        self.graph.add_edge(fails(a), holds(b), reason);
        self.graph.add_edge(fails(b), holds(a), reason);
    }

    fn number(&mut self, group: Group<W>) -> usize {
        let next = self.groups.len();
        let number = match group.cells.only() {
            Some(cell) => {
                let known = &mut self.of_candidate[self.at.grid.index(cell, group.digit)];
                *known.get_or_insert(next as u32) as usize
            }
            None => *self.of_larger.entry(group).or_insert(next),
        };
        if number == next {
            self.groups.push(group);
            self.graph.add_node(());
            self.graph.add_node(());
        }
        number
    }

    fn add_weak(
        &mut self,
        within_cells: bool,
        like_cells_only: bool,
        budget: &mut Budget,
    ) -> SearchResult {
        let at = self.at;
        let grid = self.at.grid;
        let mut by_digit: [Vec<(usize, Cells<W>)>; DIGITS] = Default::default();
        for (number, group) in self.groups.iter().enumerate() {
            by_digit[group.digit].push((number, group.cells));
        }
        let digits_of = |cells: Cells<W>| cells.first().map(|cell| at.digits[cell]);
        self.rivals.reserve(self.groups.len());
        for (number, &Group { digit, cells }) in self.groups.iter().enumerate() {
            self.charge(by_digit[digit].len() / 256, budget)?;
            let seen = grid.seeing(cells);
            for &(other, far) in by_digit[digit].iter().filter(|(_, far)| far.is_within(seen)) {
                if !like_cells_only || digits_of(cells) == digits_of(far) {
                    self.graph.add_edge(holds(number), fails(other), Reason::Rivals);
                }
            }
            let Some(cell) = cells.only().filter(|_| within_cells) else {
                self.rivals.push(Marks::of(digit, seen));
                continue;
            };
            self.rivals.push(grid.rivals(cell, digit));
            let others = bits((at.digits[cell] | at.padding()) ^ 1 << digit);
            for other in others.filter_map(|other| self.of_candidate[grid.index(cell, other)]) {
                self.graph.add_edge(holds(number), fails(other as usize), Reason::Rivals);
            }
        }
        Ok(())
    }

    /// Walks breadth first from some groups failing, through at most `most` strong links.
    pub fn walk(&self, starts: impl Iterator<Item = usize>, most: usize) -> Walk {
        let mut reached: Vec<_> = starts.map(|group| (fails(group), 0)).collect();
        let mut came_by = vec![None; self.graph.node_count()];
        let mut seen = vec![false; self.graph.node_count()];
        reached.iter().for_each(|(node, _)| seen[node.index()] = true);
        let mut next = 0;
        while let Some(&(node, links)) =
            reached.get(next).filter(|(_, links)| *links < 2 * most - 1)
        {
            for edge in self.graph.edges(node) {
                if !std::mem::replace(&mut seen[edge.target().index()], true) {
                    came_by[edge.target().index()] = Some(edge.id());
                    reached.push((edge.target(), links + 1));
                }
            }
            next += 1;
        }
        Walk { reached, came_by }
    }

    /// The links by which a walk came to a group holding: from which group, to which, and why.
    pub fn path(&self, walk: &Walk, end: usize) -> Vec<(usize, usize, Reason)> {
        let edge_into =
            |node: NodeIndex| Some(&self.graph.raw_edges()[walk.came_by[node.index()]?.index()]);
        let edges = std::iter::successors(edge_into(holds(end)), |edge| edge_into(edge.source()));
        let links =
            edges.map(|edge| (group_of(edge.source()), group_of(edge.target()), edge.weight));
        let mut path: Vec<_> = links.collect();
        path.reverse();
        path
    }

    pub fn sketch(&self, path: &[(usize, usize, Reason)]) -> PatternBuilder<'a, W> {
        let mut sketch = PatternBuilder::new(self.at.grid, Pattern::default());
        for &(from, to, reason) in path {
            let from = self.groups[from];
            let to = self.groups[to];
            sketch.pattern.digits |= 1 << from.digit | 1 << to.digit;
            sketch = match reason {
                Reason::Rivals => sketch.weak(from, to),
                Reason::Cell(cell) => sketch.strong_in_cell(cell as usize, from.digit, to.digit),
                Reason::House(house) => sketch.strong_in_house(house as usize, from, to),
                Reason::AlmostLocked(set) => {
                    als::all(self.at)[set as usize].link(self.at, sketch, from.digit, to.digit)
                }
            };
        }
        sketch
    }
}

pub(super) struct Walk {
    /// Nodes, nearest first, each with the links on the way to it.
    reached: Vec<(NodeIndex, usize)>,
    came_by: Vec<Option<EdgeIndex>>,
}

impl Walk {
    /// The groups that were shown to hold, nearest first, each with the strong links that it took.
    pub fn holding(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let holding = self.reached.iter().filter(|(_, links)| links % 2 == 1);
        holding.map(|&(node, links)| (group_of(node), links.div_ceil(2)))
    }
}
