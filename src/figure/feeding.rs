//! A drawing of which deduction feeds which: a graph for a few, and a table for many.

use std::f64::consts::TAU;

use itertools::Itertools;

use super::Figure;
use super::canvas::{Bounds, Canvas, Point, SMALL, Text, point};
use super::ink::{Ink, Pen};
use super::key::Key;
use crate::error::{Error, Result};
use crate::solving::Feeding;

const MAX_IN_GRAPH: usize = 9;
const MAX_IN_TABLE: usize = 150;
const NODE_RADIUS: f64 = 8.0;
const SQUARE: f64 = 11.0;
const PEN: Pen = Pen::new(Ink::PENCIL, 0.7);

impl Figure {
    /// A label is a number, and may go on after a space.
    pub(crate) fn feeding(labels: &[String], feeding: &Feeding) -> Result<Self> {
        let canvas = match labels.len() {
            0 => return Err(Error::input("there is no deduction to draw")),
            1..=MAX_IN_GRAPH => graph(labels, feeding),
            count if count <= MAX_IN_TABLE => table(labels, feeding),
            count => {
                return Err(Error::input(format!(
                    "{count} deductions are more than the {MAX_IN_TABLE} that can be read"
                )));
            }
        };
        Ok(Self::new(canvas, "Which deduction feeds which"))
    }
}

/// The number, and the rest.
fn split(label: &str) -> (&str, &str) {
    label.split_once(' ').unwrap_or((label, ""))
}

/// The deductions stand on a circle, so no arrow runs through one.
fn graph(labels: &[String], feeding: &Feeding) -> Canvas {
    let radius = 22.0 + 8.0 * labels.len() as f64;
    let outward = |node: usize| {
        // The first stands left of the top, so that no name has to go above it.
        let angle = TAU * (node as f64 - 0.5) / labels.len() as f64;
        point(angle.sin(), -angle.cos())
    };
    let mut canvas = Canvas::default();
    let mut numbers = Vec::new();
    for &(from, to) in &feeding.arrows {
        let [start, end] = [from, to].map(|node| outward(node) * radius);
        let step = (end - start).direction().unwrap_or_default() * (NODE_RADIUS + 1.5);
        let is_mutual = feeding.arrows.contains(&(to, from));
        let middle = (start + end) / 2.0;
        canvas.arrow([if is_mutual { middle } else { start + step }, end - step], PEN);
        if !is_mutual || from < to {
            numbers.push((start, end, feeding.orders[from][to]));
        }
    }
    for &(start, end, order) in &numbers {
        let others = numbers.iter().filter(|other| (other.0, other.1) != (start, end));
        let at = clearest(start, end, &others.map(|other| [other.0, other.1]).collect_vec());
        canvas.disc(at, 4.5, Ink::PAPER);
        canvas.text(at, Text::new(order, SMALL), Ink::BLUE);
    }
    for (node, label) in labels.iter().enumerate() {
        let at = outward(node) * radius;
        let (number, name) = split(label);
        canvas.disc(at, NODE_RADIUS, Ink::PALE_BLUE);
        canvas.ring(at, NODE_RADIUS, Pen::new(Ink::BLACK, 0.7));
        canvas.text(at, Text::new(number, SMALL), Ink::BLACK);
        let name = Text::new(name, SMALL);
        let gap = point(NODE_RADIUS + 3.0, 0.0);
        if at.x < -1.0 {
            canvas.text(at - gap, name.ending(), Ink::BLACK);
        } else {
            canvas.text(at + gap, name.starting(), Ink::BLACK);
        }
    }
    let mut key = Key::default();
    key.add("feeds", |canvas| canvas.arrow([Point::ZERO, point(16.0, 0.0)], PEN));
    key.add("order of the product; other pairs commute", |canvas| {
        canvas.text(Point::ZERO, Text::new("4", SMALL), Ink::BLUE);
    });
    key.under(&mut canvas);
    canvas
}

/// A point near the middle of a line that is clear of some other lines.
fn clearest(start: Point, end: Point, others: &[[Point; 2]]) -> Point {
    let room = |at: Point| {
        let distance = |&[a, b]: &[Point; 2]| {
            let along = (b - a).direction().unwrap_or_default();
            (along.x * (at.y - a.y) - along.y * (at.x - a.x)).abs()
        };
        // Whole numbers, so that rounding cannot decide between mirror images.
        others.iter().map(distance).fold(7.0, f64::min).round() as u32
    };
    let places = [0.7, 0.3, 0.65, 0.35, 0.6, 0.4, 0.55, 0.45, 0.5];
    let places = places.into_iter().map(|share| start + (end - start) * share);
    places.max_by_key(|&at| room(at)).expect("there are places")
}

/// A row for each deduction, with a square in the column of each that it feeds.
fn table(labels: &[String], feeding: &Feeding) -> Canvas {
    let at = |row: usize, column: usize| point(column as f64, row as f64) * SQUARE;
    let square = |at: Point| Bounds::around(at, point(0.5, 0.5) * SQUARE).corners();
    let mut canvas = Canvas::default();
    for &(from, to) in &feeding.arrows {
        canvas.area(square(at(from, to)), Ink::PALE_BLUE);
        canvas.text(at(from, to), Text::new(feeding.orders[from][to], SMALL), Ink::BLUE);
    }
    for (node, label) in labels.iter().enumerate() {
        canvas.area(square(at(node, node)), Ink::SHADE);
        let (number, name) = split(label);
        let size = if number.len() > 2 { 5.0 } else { 7.0 };
        canvas.text(at(0, node) - point(0.0, SQUARE), Text::new(number, size), Ink::BLACK);
        let name = Text::new(format!("{name} {number}").trim(), 7.0).ending();
        canvas.text(at(node, 0) - point(0.8 * SQUARE, 0.0), name, Ink::BLACK);
    }
    let corner = point(0.5, 0.5) * SQUARE;
    let last = labels.len();
    for line in 0..=last {
        let pen = Pen::new(Ink::RULE, 0.25);
        canvas.line([at(line, 0) - corner, at(line, last) - corner], pen);
        canvas.line([at(0, line) - corner, at(last, line) - corner], pen);
    }
    let mut key = Key::default();
    let meaning = "the row feeds the column, and their product has this order";
    key.add(meaning, |canvas| {
        canvas.area(square(Point::ZERO), Ink::PALE_BLUE);
        canvas.text(Point::ZERO, Text::new("4", SMALL), Ink::BLUE);
    });
    key.under(&mut canvas);
    canvas
}
