//! Estimates with their confidence intervals, in panels that share one key.

use itertools::Itertools;

use super::Figure;
use super::canvas::{Bounds, Canvas, Point, SMALL, Text, point};
use super::ink::{Ink, Pen};
use super::key::Key;

const HEIGHT: f64 = 105.0;
const GAP: f64 = 12.0;
/// Between the marks of two series at one place.
const STAGGER: f64 = 6.0;
const INKS: [Ink; 3] = [Ink::PENCIL, Ink::RED, Ink::BLUE];

/// One small chart.
pub(crate) struct Panel {
    pub title: String,
    /// What the two axes show.
    pub axes: [&'static str; 2],
    /// The labels of the horizontal axis.
    pub places: Vec<String>,
    pub marks: Vec<Mark>,
    /// The values that the scale must reach, besides those of the marks.
    pub reach: Vec<f64>,
    /// A dashed line.
    pub level: Option<f64>,
}

#[derive(Clone, Copy)]
pub(crate) struct Mark {
    /// One of three, from 0.
    pub series: usize,
    pub place: usize,
    /// The lower bound, the estimate and the upper bound.
    pub values: [f64; 3],
}

impl Figure {
    /// Rows of panels, with a name for each series.
    pub(crate) fn intervals(rows: &[Vec<Panel>], series: [&str; 3], title: &str) -> Self {
        let mut canvas = Canvas::default();
        for row in rows {
            let mut line = Canvas::default();
            for panel in row.iter().map(Panel::draw) {
                let left = line.bounds().max.x + GAP - panel.bounds().min.x;
                line.place(panel, point(left, 0.0));
            }
            canvas.below(line, GAP);
        }
        let mut key = Key::default();
        for (number, name) in series.into_iter().enumerate() {
            key.add(name, |sample| symbol(sample, Point::ZERO, number));
        }
        key.under(&mut canvas);
        Self::new(canvas, title).titled(title)
    }
}

/// Each series has its own shape, so that colour is not needed.
fn symbol(canvas: &mut Canvas, at: Point, series: usize) {
    match series {
        0 => canvas.area(
            [(-2.3, 1.6), (2.3, 1.6), (0.0, -2.4)].map(|(x, y)| at + point(x, y)).to_vec(),
            INKS[0],
        ),
        1 => canvas.area(Bounds::around(at, point(1.7, 1.7)).corners(), INKS[1]),
        _ => canvas.disc(at, 2.0, INKS[2]),
    }
}

impl Panel {
    /// Round numbers that span all that is shown.
    fn ticks(&self) -> Vec<f64> {
        let values = self
            .marks
            .iter()
            .flat_map(|mark| mark.values)
            .chain(self.level)
            .chain(self.reach.clone());
        let (low, high) = values.minmax().into_option().unwrap_or_default();
        let stride = [1.0, 2.0, 5.0, 10.0, 20.0]
            .into_iter()
            .find(|stride| high - low <= 5.0 * stride)
            .unwrap_or(50.0);
        let first = (low / stride).floor() as i32;
        (first..=((high / stride).ceil() as i32).max(first + 1))
            .map(|tick| f64::from(tick) * stride)
            .collect()
    }

    fn draw(&self) -> Canvas {
        let ticks = self.ticks();
        let low = ticks[0];
        let high = ticks[ticks.len() - 1];
        let is_crowded = self.places.len() > 9;
        let (step, stagger) = if is_crowded { (10.0, STAGGER / 2.5) } else { (27.0, STAGGER) };
        let width = step * self.places.len() as f64;
        let at = |place: f64, value: f64| {
            point(step * (place + 0.5), HEIGHT * (high - value) / (high - low))
        };
        let across = |value| [point(0.0, at(0.0, value).y), point(width, at(0.0, value).y)];
        let mut canvas = Canvas::default();
        for &tick in &ticks {
            canvas.line(across(tick), Pen::new(Ink::SHADE, 0.5));
            canvas.text(
                across(tick)[0] - point(4.0, 0.0),
                Text::new(tick, SMALL).ending(),
                Ink::BLACK,
            );
        }
        canvas.line(
            [point(0.0, 0.0), point(0.0, HEIGHT), point(width, HEIGHT)],
            Pen::new(Ink::BLACK, 0.6),
        );
        if let Some(level) = self.level {
            canvas.line(across(level), Pen::new(Ink::FAINT, 0.6).dashed(&[3.0, 2.0]));
        }
        for (place, name) in self.places.iter().enumerate().step_by(if is_crowded { 3 } else { 1 })
        {
            canvas.text(
                at(place as f64, low) + point(0.0, 9.0),
                Text::new(name, SMALL),
                Ink::BLACK,
            );
        }
        for &Mark { series, place, values } in &self.marks {
            let shift = point((series as f64 - 1.0) * stagger, 0.0);
            let [foot, middle, head] = values.map(|value| at(place as f64, value) + shift);
            canvas.line([foot, head], Pen::new(INKS[series], 0.9));
            symbol(&mut canvas, middle, series);
        }
        let upright = Text { turned: true, ..Text::new(self.axes[1], SMALL) };
        canvas.text(point(canvas.bounds().min.x - 7.0, HEIGHT / 2.0), upright, Ink::BLACK);
        canvas.text(point(width / 2.0, HEIGHT + 21.0), Text::new(self.axes[0], SMALL), Ink::BLACK);
        canvas.text(point(width / 2.0, -10.0), Text::new(&self.title, SMALL), Ink::BLACK);
        canvas
    }
}
