//! Schreier graphs: how a group's generators move a few things.
//!
//! Rows, cells and digits are all packet sets, so one walk finds every kind of orbit. Each orbit is
//! laid out by stress majorisation (Gansner, Koren and North, 2004), which makes distances on the
//! page follow distances in the graph.

use itertools::Itertools;
use petgraph::algo::dijkstra;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::arrow::{route, trim};
use super::canvas::{Canvas, Point, SMALL, Text, point};
use super::ink::{Ink, Pen};
use super::key::Key;
use super::symmetry::{cells_of, line_of, name};
use super::{Figure, font, typeset};
use crate::error::{Error, Result, shorten};
use crate::packet::{Geometry, HouseKind, PacketSet};
use crate::symmetry::{Group, Symmetry};

const MAX_NODES: usize = 48;
const PENS: [Pen; 6] = [
    Pen::new(Ink::BLUE, 0.8),
    Pen::new(Ink::RED, 1.0).dashed(&[3.5, 2.8]),
    Pen::new(Ink::GREEN, 1.4).dashed(&[0.05, 2.8]),
    Pen::new(Ink::PURPLE, 0.9).dashed(&[5.0, 2.4, 0.05, 2.4]),
    Pen::new(Ink::AMBER, 1.7),
    Pen::new(Ink::BLACK, 0.6).dashed(&[9.0, 2.6]),
];
/// A longer name does not fit in a node, which then gets a number.
const MAX_NAME_LENGTH: usize = 8;

/// What the generators act on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Things {
    /// Rows and columns.
    Lines,
    /// The boxes, or the regions.
    Boxes,
    /// The cells.
    Cells,
    /// The digits.
    Digits,
    /// The images of one set.
    Orbit(PacketSet),
}

/// An edge, from its source to its target, carries the number of its generator.
type Graph = UnGraph<PacketSet, usize>;

impl Things {
    /// Those of this name. Text that is no name stands for the `set` whose orbit is meant.
    pub(crate) fn named(text: &str, set: impl FnOnce() -> Result<PacketSet>) -> Result<Self> {
        match text {
            "lines" | "rows" | "columns" => Ok(Self::Lines),
            "boxes" => Ok(Self::Boxes),
            "cells" => Ok(Self::Cells),
            "digits" => Ok(Self::Digits),
            _ if text.chars().all(char::is_alphabetic) => {
                Err(Error::input("‹on› takes lines, boxes, cells, digits or packets")
                    .example("r1c1!=1"))
            }
            _ => set().map(Self::Orbit),
        }
    }

    fn seeds(&self, geometry: &Geometry) -> Vec<PacketSet> {
        let digits = 1..=geometry.size();
        let cells = 0..geometry.cell_count();
        let set = |cells: &[usize], digits: std::ops::RangeInclusive<usize>| {
            let pairs = cells.iter().cartesian_product(digits);
            PacketSet::from_indices(geometry, pairs.map(|(&cell, d)| geometry.index(cell, d)))
        };
        match self {
            Self::Lines => ([HouseKind::Row, HouseKind::Column].into_iter())
                .cartesian_product(1..=geometry.side())
                .map(|line| set(&cells_of(geometry, line), digits.clone()))
                .collect(),
            Self::Boxes => (geometry.houses().iter().filter(|house| house.kind == HouseKind::Box))
                .map(|house| set(&house.cells, digits.clone()))
                .collect(),
            Self::Cells => cells.map(|cell| set(&[cell], digits.clone())).collect(),
            Self::Digits => digits.map(|d| set(&cells.clone().collect_vec(), d..=d)).collect(),
            Self::Orbit(set) => vec![set.clone()],
        }
    }

    fn name(&self, set: &PacketSet) -> String {
        let geometry = set.geometry();
        let cells = set.indices().map(|index| geometry.cell_of(index)).dedup().collect_vec();
        match self {
            Self::Lines | Self::Boxes => line_of(geometry, &cells).map(name).unwrap_or_default(),
            Self::Cells => geometry.cell_name(cells[0]),
            Self::Digits => set.iter().take(1).map(|packet| packet.digit).join(""),
            Self::Orbit(_) => set.notation().replace("!=", "≠"),
        }
    }
}

impl Figure {
    /// A node for each thing, and an edge wherever a generator moves one.
    pub(crate) fn schreier(group: &Group, things: &Things) -> Result<Self> {
        let generators = group.generators();
        if generators.len() > PENS.len() {
            let cause = format!("a Schreier graph shows at most {} generators", PENS.len());
            return Err(Error::input(cause));
        }
        let orbits = orbits(generators, things.seeds(group.geometry()))?;
        let mut names =
            (orbits.iter().flat_map(Graph::node_weights)).map(|set| things.name(set)).collect_vec();
        let numbered = names.iter().any(|name| name.chars().count() > MAX_NAME_LENGTH);
        if numbered {
            names = (1..=names.len()).map(|number| number.to_string()).collect();
        }
        let radius =
            names.iter().map(|name| font::width(name, SMALL) / 2.0 + 3.0).fold(8.0, f64::max);
        let is_swap = generators.iter().map(|g| (g * g).is_identity()).collect_vec();
        let mut names = names.into_iter();
        let mut rows: Vec<Canvas> = Vec::new();
        for orbit in &orbits {
            let piece = draw(orbit, &mut names, &is_swap, radius);
            let bounds = piece.bounds();
            if rows.last().is_none_or(|row| row.bounds().size().x + bounds.size().x > 320.0) {
                rows.push(Canvas::default());
            }
            let row = rows.last_mut().expect("one was just added");
            let gap = if row.shapes.is_empty() { 0.0 } else { 14.0 };
            row.place(piece, point(row.bounds().max.x + gap - bounds.min.x, -bounds.centre().y));
        }
        let mut rows = rows.into_iter();
        let mut canvas = rows.next().unwrap_or_default();
        rows.for_each(|row| canvas.below(row, 14.0));
        let mut key = Key::default();
        for (number, word) in group.names().iter().enumerate() {
            let sample = vec![point(-11.0, 0.0), point(11.0, 0.0)];
            let word = shorten(&typeset(word), 40);
            key.add(&word, |canvas| edge(canvas, sample, number, &is_swap));
        }
        key.under(&mut canvas);
        let start = if numbered { "Node 1 is the given set. " } else { "" };
        let remark = format!("{start}Loops are left out.");
        canvas.below(Canvas::paragraph(&remark, SMALL, 240.0), 4.0);
        Ok(Self::new(canvas, "A Schreier graph"))
    }
}

fn orbits(generators: &[Symmetry], seeds: Vec<PacketSet>) -> Result<Vec<Graph>> {
    if seeds.is_empty() {
        return Err(Error::input("this geometry has no boxes"));
    }
    let mut orbits = Vec::<Graph>::new();
    let mut room = MAX_NODES;
    for seed in seeds {
        if orbits.iter().flat_map(Graph::node_weights).contains(&seed) {
            continue;
        }
        let mut graph = Graph::default();
        let mut from = graph.add_node(seed);
        while from.index() < graph.node_count() {
            room = room.checked_sub(1).ok_or_else(|| {
                Error::input(format!(
                    "the graph has more than the {MAX_NODES} nodes that can be read"
                ))
            })?;
            for (number, generator) in generators.iter().enumerate() {
                let image = generator.apply(&graph[from]);
                let known = graph.node_indices().find(|&node| graph[node] == image);
                let to = known.unwrap_or_else(|| graph.add_node(image));
                if to > from || to < from && !(generator * generator).is_identity() {
                    graph.add_edge(from, to, number);
                }
            }
            from = NodeIndex::new(from.index() + 1);
        }
        orbits.push(graph);
    }
    Ok(orbits)
}

/// A generator that is its own inverse needs no direction.
fn edge(canvas: &mut Canvas, path: Vec<Point>, generator: usize, is_swap: &[bool]) {
    if is_swap[generator] {
        canvas.line(path, PENS[generator])
    } else {
        canvas.arrow(path, PENS[generator])
    }
}

fn draw(
    graph: &Graph,
    names: impl Iterator<Item = String>,
    is_swap: &[bool],
    radius: f64,
) -> Canvas {
    let places = layout(graph, 2.0 * radius + 14.0);
    let mut canvas = Canvas::default();
    let mut drawn: Vec<([NodeIndex; 2], Point)> = Vec::new();
    for link in graph.edge_references() {
        let ends = [link.source().min(link.target()), link.source().max(link.target())];
        // An edge keeps away from the middles of those with the same ends, as from the nodes.
        let parallel = drawn.iter().filter(|(other, _)| *other == ends).map(|&(_, middle)| middle);
        let obstacles = places.iter().copied().chain(parallel).collect_vec();
        let from = places[link.source().index()];
        let to = places[link.target().index()];
        let path = route(from, to, &obstacles, radius + 3.5, None);
        drawn.push((ends, path[path.len() / 2]));
        edge(&mut canvas, trim(path, radius + 0.8), *link.weight(), is_swap);
    }
    for (&at, name) in places.iter().zip(names) {
        canvas.disc(at, radius, Ink::PAPER);
        canvas.ring(at, radius, Pen::new(Ink::BLACK, 0.6));
        canvas.text(at, Text::new(name, SMALL), Ink::BLACK);
    }
    canvas
}

/// Places for the nodes of a connected graph, no two closer than `spacing`.
fn layout(graph: &Graph, spacing: f64) -> Vec<Point> {
    let count = graph.node_count();
    let distances = |from| {
        let found = dijkstra(graph, from, None, |_| 1.0_f64);
        graph.node_indices().map(|to| found[&to]).collect_vec()
    };
    let wanted = graph.node_indices().map(distances).collect_vec();
    let others = |node: usize| (0..count).filter(move |&other| other != node);
    let away = |a: Point, b: Point| (a - b).direction().unwrap_or(Point::X);
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut attempt = || {
        let mut places = (0..count).map(|_| point(rng.random(), rng.random())).collect_vec();
        for node in (0..count).cycle().take(if count > 1 { 200 * count } else { 0 }) {
            let pulls = others(node).map(|other| {
                let there = places[other];
                let distance = wanted[node][other];
                let weight = 1.0 / (distance * distance);
                ((there + away(places[node], there) * distance) * weight, weight)
            });
            let (sum, weight) = pulls.fold((Point::ZERO, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
            places[node] = sum / weight;
        }
        let strain = |[a, b]: [usize; 2]| (places[a] - places[b]).norm() / wanted[a][b] - 1.0;
        let stress: f64 = (0..count).array_combinations().map(strain).map(|s| s * s).sum();
        ((stress * 1e4) as u64, places)
    };
    let (_, mut places) = (0..12).map(|_| attempt()).min_by_key(|best| best.0).unwrap_or_default();
    // Nodes with the same neighbours land on one spot.
    for [a, b] in (0..40).flat_map(|_| (0..count).array_combinations()) {
        let push =
            away(places[a], places[b]) * (0.7 - (places[a] - places[b]).norm()).max(0.0) / 2.0;
        places[a] += push;
        places[b] -= push;
    }
    let spans = || places.iter().array_combinations().map(|[&a, &b]| a - b);
    let scale = spacing / spans().map(|span| span.norm()).fold(1.0, f64::min);
    let longest = spans().max_by_key(|span| (span.norm() * 1e3) as u64);
    let level = longest.map_or(Point::X, |span| span / span.norm());
    places.iter().map(|&at| point(at.dot(level), level.cross(at)) * scale).collect()
}
