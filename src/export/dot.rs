//! Graphs in Graphviz's DOT.

use itertools::Itertools;
use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, NodeIndex, UnGraph};

use super::{clashes, variable};
use crate::packet::PacketSet;
use crate::solving::Feeding;
use crate::strategy::{Family, Needs, Step};

const FORMAT: &str = "dejaku DOT export, format 1.";

/// Which step of a solution needs which. A step is labelled with its number and its strategy.
pub(crate) fn step_graph(steps: &[Step], singles: bool) -> String {
    let Needs { shown, arrows } = Needs::of(steps, None, singles);
    let mut graph = DiGraph::<_, _, usize>::default();
    for &step in &shown {
        graph.add_node(format!("{} {}", step + 1, steps[step].strategy()));
    }
    graph.extend_with_edges(arrows.into_iter().map(|(from, to)| (from, to, "")));
    let attributes = |_, (node, _): (NodeIndex<usize>, _)| {
        let step = &steps[shown[node.index()]];
        let style = if step.family() == Family::Single { "solid" } else { "bold" };
        let trigger = step.trigger().notation();
        let implied = step.implied().notation();
        format!("shape = box style = {style} trigger = \"{trigger}\" implied = \"{implied}\" ")
    };
    let dot =
        Dot::with_attr_getters(&graph, &[Config::EdgeNoLabel], &|_, _| String::new(), &attributes);
    format!("// An arrow leads from a step to one that needs it. {FORMAT}\n{dot}")
}

/// Which deduction feeds which. An arrow is labelled with the order of their product.
pub(crate) fn feeding_graph(labels: &[String], feeding: &Feeding) -> String {
    let mut graph = DiGraph::<_, _, usize>::default();
    for label in labels {
        graph.add_node(label);
    }
    for &(from, to) in &feeding.arrows {
        graph.add_edge(from.into(), to.into(), feeding.orders[from][to]);
    }
    format!(
        "// An arrow leads from a deduction to one that it feeds. {FORMAT}\n{}",
        Dot::new(&graph)
    )
}

/// The placements that a set leaves open, joined where they clash. A strong link, between the last
/// two of a constraint, is bold.
pub(crate) fn candidate_graph(set: &PacketSet) -> String {
    let geometry = set.geometry();
    let open = set.absent().collect_vec();
    let mut graph = UnGraph::<_, _, usize>::default();
    for &index in &open {
        graph.add_node(variable(geometry, index));
    }
    let link = |(a, b)| {
        let is_just_these = |constraint: usize| {
            let members = geometry.constraints()[constraint].iter().copied();
            members.filter(|&index| !set.has(index)).sorted().eq([a, b])
        };
        let from = open.binary_search(&a).ok()?;
        let to = open.binary_search(&b).ok()?;
        Some((
            from,
            to,
            if geometry.constraints_of(a).any(is_just_these) { "bold" } else { "dotted" },
        ))
    };
    graph.extend_with_edges(clashes(geometry).filter_map(link));
    let dot = Dot::with_attr_getters(
        &graph,
        &[Config::EdgeNoLabel],
        &|_, edge| format!("style = {} ", edge.weight()),
        &|_, _| String::new(),
    );
    format!("// Candidates that exclude each other are joined. {FORMAT}\n{dot}")
}
