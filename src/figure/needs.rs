//! A drawing of which step needs which.

use itertools::Itertools;

use super::Figure;
use super::arrow::smoothed;
use super::canvas::{Bounds, Canvas, Point, SMALL, Text, point};
use super::ink::{Ink, Pen};
use super::key::Key;
use super::layers::Layers;
use crate::error::{Error, Result};
use crate::strategy::{Family, Needs, Step};

const MAX_NODES: usize = 150;
const LAYER: f64 = 29.0;
const HALF_HEIGHT: f64 = 6.0;
const PEN: Pen = Pen::new(Ink::PENCIL, 0.45);

impl Figure {
    /// The steps that `goal` needs, or all of them; with the singles or without.
    pub(crate) fn needs(steps: &[Step], goal: Option<usize>, singles: bool) -> Result<Self> {
        let Needs { shown, arrows } = Needs::of(steps, goal, singles);
        if shown.is_empty() {
            let others = if singles { "the clues'" } else { "the clues' and the singles" };
            return Err(Error::input(format!("there is no step to draw besides {others}")));
        } else if shown.len() > MAX_NODES {
            return Err(Error::input(format!(
                "{} steps are more than the {MAX_NODES} that can be read; ‹short› or ‹step› draws fewer",
                shown.len()
            )));
        }
        let is_single = |n: usize| steps[n].family() == Family::Single;
        let label = |&n: &usize| {
            if is_single(n) {
                Text::new(n + 1, SMALL)
            } else {
                Text::new(format!("{} {}", n + 1, steps[n].strategy()), SMALL)
            }
        };
        let labels = shown.iter().map(label).collect_vec();
        let widths = labels.iter().map(|label| label.width() + 6.0).collect_vec();
        let layers = Layers::new(&widths, &arrows);
        let at = |node: usize| point(layers.x[node], layers.layer[node] as f64 * LAYER);
        let mut canvas = Canvas::default();
        let half = point(0.0, HALF_HEIGHT);
        for path in &layers.paths {
            // Each end leaves its box on the side that the arrow runs to.
            let lean = |node: usize, other: usize| {
                let most = widths.get(node).map_or(0.0, |width| width / 2.0 - 2.0);
                at(node) + point(((at(other).x - at(node).x) * 0.3).clamp(-most, most), 0.0)
            };
            let pieces = path.iter().tuple_windows();
            let points = pieces.flat_map(|(&a, &b)| [lean(a, b) + half, lean(b, a) - half]);
            canvas.arrow(smoothed(&points.collect_vec()), PEN);
        }
        for (node, label) in labels.into_iter().enumerate() {
            draw_box(&mut canvas, at(node), widths[node], is_single(shown[node]));
            canvas.text(at(node), label, Ink::BLACK);
        }
        let mut key = Key::default();
        key.add("is needed by", |canvas| canvas.arrow([Point::ZERO, point(16.0, 0.0)], PEN));
        if shown.iter().any(|&n| is_single(n)) {
            key.add("a single, by its number", |canvas| draw_box(canvas, Point::ZERO, 14.0, true));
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
