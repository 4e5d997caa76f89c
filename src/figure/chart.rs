//! Bar charts of a group and of the Sudoku graph. plotters lays them out, on a canvas.

use itertools::Itertools;
use plotters::prelude::*;

use super::canvas::{Bounds, Canvas, Point, SMALL, Text, point};
use super::ink::Ink;
use super::recorder::{Recorder, to_points};
use super::render::{UNITS, colour};
use super::{Figure, font};
use crate::group::Eigenvalue;
use crate::prose::grouped;

/// plotters wants whole numbers for ticks of our own choosing, so x is in thousandths.
const X_SCALE: f64 = 1000.0;
const HEIGHT: f64 = 170.0;

/// A bar's place and its height.
type Bar = (f64, u64);

/// The labels of the horizontal axis.
enum Axis {
    /// Round numbers.
    Scale,
    /// A name for each bar.
    Names(Vec<String>),
}

impl Figure {
    /// How many elements need 0, 1, 2… letters.
    pub(crate) fn growth(counts: &[u64]) -> Self {
        let bars = (0..).map(f64::from).zip(counts.iter().copied()).collect_vec();
        let canvas = chart(&bars, 0.8, Axis::Scale, ["length of a shortest word", "elements"]);
        // The bars at either end are often too low to see.
        let order = grouped(counts.iter().sum::<u64>());
        let diameter = counts.len() - 1;
        Self::new(canvas, "The growth of a Cayley graph")
            .noted(&format!("Order {order}, diameter {diameter}."))
    }

    /// How many conjugacy classes there are of each element order, from the order of each class.
    pub(crate) fn classes<T: Ord + ToString>(orders: impl Iterator<Item = T>) -> Self {
        let bar = |(place, (count, order)): (i32, (usize, T))| {
            ((f64::from(place), count as u64), order.to_string())
        };
        let (bars, names): (Vec<_>, _) =
            (0..).zip(orders.sorted().dedup_with_count()).map(bar).unzip();
        let canvas =
            chart(&bars, 0.7, Axis::Names(names), ["order of the elements", "conjugacy classes"]);
        Self::new(canvas, "Conjugacy classes by the order of their elements")
    }

    /// Integer eigenvalues are named. Others may lie too close together for that.
    pub(crate) fn spectrum(spectrum: &[Eigenvalue]) -> Self {
        let bars =
            spectrum.iter().rev().map(|each| (each.value, each.multiplicity as u64)).collect_vec();
        let (thickness, axis) = if spectrum.iter().all(|each| each.exact) {
            (0.7, Axis::Names(bars.iter().map(|bar| signed(bar.0)).collect()))
        } else {
            (0.1, Axis::Scale)
        };
        Self::new(
            chart(&bars, thickness, axis, ["eigenvalue", "multiplicity"]),
            "The spectrum of the Sudoku graph",
        )
    }
}

fn signed(number: f64) -> String {
    (number as i64).to_string().replace('-', "−")
}

/// `bars` run from left to right, and there is at least one.
fn chart(bars: &[Bar], thickness: f64, axis: Axis, [across, up]: [&str; 2]) -> Canvas {
    let first = bars[0].0;
    let last = bars[bars.len() - 1].0;
    let low = first - 1.0;
    let high = last + 1.0;
    let top = bars.iter().map(|bar| bar.1).max().unwrap_or(0);
    let margin = font::width(&grouped(top + top / 8 + 1), SMALL) + 22.0;
    // Points for each horizontal unit.
    let mut scale = if bars.len() > 14 { 290.0 } else { 200.0 } / (high - low);
    let named = match axis {
        Axis::Names(names) => {
            let closest = bars.windows(2).map(|two| two[1].0 - two[0].0).fold(high - low, f64::min);
            scale = scale.max(1.15 * SMALL / closest);
            bars.iter().map(|bar| bar.0).zip(names).collect_vec()
        }
        Axis::Scale => {
            let mut strides =
                (0..).flat_map(|power| [1, 2, 5].map(|lead| lead * 10_i64.pow(power)));
            let stride = strides.find(|&stride| stride as f64 * scale >= 24.0).unwrap_or(1);
            let round = (first.ceil() as i64..=last as i64).filter(|number| number % stride == 0);
            round.map(|number| (number as f64, signed(number as f64))).collect()
        }
    };
    let width = margin + scale * (high - low);
    let fit = |labels: &[(f64, String)]| {
        let half = |label: &(f64, String)| font::width(&label.1, SMALL) / 2.0 + 1.5;
        labels.windows(2).all(|two| (two[1].0 - two[0].0) * scale >= half(&two[0]) + half(&two[1]))
    };
    let turned = !fit(&named);
    let longest = named.iter().map(|label| font::width(&label.1, SMALL)).fold(0.0, f64::max);
    let foot = 20.0 + if turned { longest } else { SMALL };

    let units = |points: f64| (points * UNITS) as u32;
    let fine = |x: f64| (x * X_SCALE).round() as i64;
    let mut canvas = Canvas::default();
    let recorder = Recorder { canvas: &mut canvas, size: (units(width), units(HEIGHT)) };
    let area = recorder.into_drawing_area();
    let ticks = named.iter().map(|bar| fine(bar.0)).collect_vec();
    let mut chart = ChartBuilder::on(&area)
        .x_label_area_size(units(foot))
        .y_label_area_size(units(margin))
        .build_cartesian_2d((fine(low)..fine(high)).with_key_points(ticks), 0..top + top / 8 + 1)
        .expect("recording cannot fail");
    let face = (font::FAMILY, SMALL * UNITS);
    chart
        .configure_mesh()
        .disable_x_mesh()
        .y_labels(7)
        .max_light_lines(1)
        .bold_line_style(colour(Ink::SHADE).stroke_width(units(0.5)))
        .axis_style(BLACK.stroke_width(units(0.6)))
        .set_all_tick_mark_size(units(2.5))
        .label_style(face)
        .x_label_formatter(&|_| String::new())
        .y_label_formatter(&|&count| grouped(count))
        .x_desc(across)
        .y_desc(up)
        .draw()
        .expect("recording cannot fail");
    let rectangle = |&(x, count): &Bar| {
        let corners = [(fine(x - thickness / 2.0), 0), (fine(x + thickness / 2.0), count)];
        Rectangle::new(corners, colour(Ink::BLUE).filled())
    };
    chart.draw_series(bars.iter().map(rectangle)).expect("recording cannot fail");
    let at = |x, y| to_points(chart.backend_coord(&(fine(x), y)));
    let mut labels = Canvas::default();
    for (x, name) in named {
        let text = Text { turned, lead: if turned { 1.0 } else { 0.5 }, ..Text::new(name, SMALL) };
        labels.text(at(x, 0) + point(0.0, if turned { 5.0 } else { 8.5 }), text, Ink::BLACK);
    }
    if fit(&bars.iter().map(|bar| (bar.0, grouped(bar.1))).collect_vec()) {
        for &(x, count) in bars {
            let above = at(x, count) - point(0.0, 5.5);
            let text = Text::new(grouped(count), SMALL);
            let clearing = Bounds::around(above, point(text.width() / 2.0 + 1.0, 4.0));
            labels.area(clearing.corners(), Ink::PAPER);
            labels.text(above, text, Ink::BLACK);
        }
    }
    drop(chart);
    drop(area);
    canvas.place(labels, Point::ZERO);
    canvas
}
