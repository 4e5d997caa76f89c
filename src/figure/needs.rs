//! Which step needs which. A step needs an earlier one that implied a packet of its trigger.
//!
//! An arrow that follows from other arrows is left out. The clues' steps are too, as nearly every
//! step needs some.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::Figure;
use super::arrow::rounded;
use super::canvas::{Bounds, Canvas, Point, SMALL, Text, point};
use super::ink::{Ink, Pen};
use super::key::Key;
use super::layers::Layers;
use crate::error::{Error, Result};
use crate::strategy::{Family, Step};

const MOST_NODES: usize = 150;
const LAYER: f64 = 29.0;
const HALF_HEIGHT: f64 = 6.0;
const PEN: Pen = Pen::new(Ink::PENCIL, 0.45);

/// For each step, all the steps that it needs, however indirectly.
fn ancestors(steps: &[Step]) -> Vec<FixedBitSet> {
    let mut all: Vec<FixedBitSet> = Vec::new();
    for step in steps {
        let mut needed = FixedBitSet::with_capacity(steps.len());
        for earlier in (0..all.len()).filter(|&n| !steps[n].implied().is_disjoint(step.trigger())) {
            needed.insert(earlier);
            needed.union_with(&all[earlier]);
        }
        all.push(needed);
    }
    all
}

/// The arrows between the `shown` steps, by their places in that list.
fn arrows(ancestors: &[FixedBitSet], shown: &[usize]) -> Vec<(usize, usize)> {
    let needs = |later: usize, earlier: usize| ancestors[shown[later]].contains(shown[earlier]);
    let is_direct = |&(a, b): &(usize, usize)| {
        needs(b, a) && !(a + 1..b).any(|between| needs(b, between) && needs(between, a))
    };
    (0..shown.len()).array_combinations().map(<(_, _)>::from).filter(is_direct).collect()
}

impl Figure {
    /// The steps that `goal` needs, or all of them; with the singles or without.
    pub(crate) fn needs(steps: &[Step], goal: Option<usize>, singles: bool) -> Result<Self> {
        let ancestors = ancestors(steps);
        let is_shown = |&n: &usize| {
            let is_wanted = match steps[n].family() {
                Family::Clue => return false,
                Family::Single => singles,
                _ => true,
            };
            goal == Some(n) || is_wanted && goal.is_none_or(|goal| ancestors[goal].contains(n))
        };
        let shown = (0..steps.len()).filter(is_shown).collect_vec();
        if shown.is_empty() {
            let others = if singles { "the clues'" } else { "the clues' and the singles" };
            return Err(Error::input(format!("there is no step to draw besides {others}")));
        } else if shown.len() > MOST_NODES {
            return Err(Error::input(format!(
                "{} steps are more than the {MOST_NODES} that can be read; --short or --step draws fewer",
                shown.len()
            )));
        }
        let is_single = |n: usize| steps[n].family() == Family::Single;
        let label = |&n: &usize| match is_single(n) {
            true => Text::new(n + 1, SMALL),
            false => Text::new(format!("{} {}", n + 1, steps[n].strategy()), SMALL),
        };
        let labels = shown.iter().map(label).collect_vec();
        let widths = labels.iter().map(|label| label.width() + 6.0).collect_vec();
        let layers = Layers::new(&widths, &arrows(&ancestors, &shown));
        let at = |node: usize| point(layers.x[node], layers.layer[node] as f64 * LAYER);
        let (mut canvas, half) = (Canvas::default(), point(0.0, HALF_HEIGHT));
        for path in &layers.paths {
            // Each end leaves its box on the side that the arrow runs to.
            let lean = |node: usize, other: usize| {
                let most = widths.get(node).map_or(0.0, |width| width / 2.0 - 2.0);
                at(node) + point(((at(other).x - at(node).x) * 0.3).clamp(-most, most), 0.0)
            };
            let pieces = path.iter().tuple_windows();
            let points = pieces.flat_map(|(&a, &b)| [lean(a, b) + half, lean(b, a) - half]);
            canvas.arrow(rounded(&points.collect_vec()), PEN);
        }
        for (node, label) in labels.into_iter().enumerate() {
            draw_box(&mut canvas, at(node), widths[node], is_single(shown[node]));
            canvas.text(at(node), label, Ink::BLACK);
        }
        let mut key = Key::default();
        key.add("is needed by", |canvas| canvas.arrow([Point::zeros(), point(16.0, 0.0)], PEN));
        if shown.iter().any(|&n| is_single(n)) {
            key.add("a single, by its number", |canvas| {
                draw_box(canvas, Point::zeros(), 14.0, true)
            });
        }
        key.under(&mut canvas);
        Ok(Self::new(canvas, "Which step needs which"))
    }
}

fn draw_box(canvas: &mut Canvas, at: Point, width: f64, is_single: bool) {
    let corners = Bounds::around(at, point(width / 2.0, HALF_HEIGHT)).corners();
    let (fill, weight) = if is_single { (Ink::PAPER, 0.5) } else { (Ink::PALE_BLUE, 0.9) };
    canvas.area(corners.clone(), fill);
    canvas.outline(corners, Pen::new(Ink::BLACK, weight));
}

#[cfg(test)]
mod tests {
    use petgraph::algo::has_path_connecting;
    use petgraph::graph::DiGraph;

    use super::*;
    use crate::budget::Budget;
    use crate::strategy::{Strategies, explain};

    #[test]
    fn the_arrows_are_the_fewest_that_keep_every_need() {
        let puzzle = crate::figure::paper::P.parse().unwrap();
        let explanation = explain(&puzzle, &Strategies::all(), &mut Budget::unlimited()).unwrap();
        let (steps, all) = (explanation.steps(), (0..explanation.steps().len()).collect_vec());
        let direct = |&(a, b): &(usize, usize)| !steps[a].implied().is_disjoint(steps[b].trigger());
        let needs = all
            .iter()
            .copied()
            .array_combinations()
            .map(<(_, _)>::from)
            .filter(direct)
            .collect_vec();
        let drawn = arrows(&ancestors(steps), &all);
        let joins = |edges: &[(usize, usize)], (a, b): (usize, usize)| {
            let mut graph = DiGraph::<(), (), usize>::from_edges([(steps.len(), steps.len())]);
            graph.extend_with_edges(edges);
            has_path_connecting(&graph, a.into(), b.into(), None)
        };
        assert!(drawn.len() > 50 && drawn.iter().all(|arrow| needs.contains(arrow)));
        assert!(needs.iter().all(|&need| joins(&drawn, need)));
        for &arrow in &drawn {
            assert!(!joins(
                &drawn.iter().copied().filter(|&other| other != arrow).collect_vec(),
                arrow
            ));
        }
    }
}
