//! A symmetry: a set before and after, and arrows for the rows, the columns and the digits.
//!
//! A cell is where its row meets its column, so those arrows say all that the symmetry does.

use itertools::Itertools;

use super::canvas::{Canvas, SMALL, Text, point};
use super::grid::{Grid, line_name};
use super::ink::{Ink, Pen};
use super::square::GAP;
use super::{Figure, View};
use crate::error::Result;
use crate::packet::{Geometry, HouseKind, PacketSet};
use crate::symmetry::Symmetry;

/// A row or a column by its number, or another house by its place among those of its kind.
type Line = (HouseKind, usize);

/// The cells in a row or a column of the whole picture.
pub(super) fn cells_of(geometry: &Geometry, (kind, number): Line) -> Vec<usize> {
    let cell = |along| match kind {
        HouseKind::Row => geometry.cell_at(number, along),
        _ => geometry.cell_at(along, number),
    };
    (1..=geometry.side()).filter_map(cell).collect()
}

/// The row, column or other house that some cells fill.
pub(super) fn line_of(geometry: &Geometry, cells: &[usize]) -> Option<Line> {
    let positions = || cells.iter().map(|&cell| geometry.position(cell));
    let row = positions().map(|(row, _)| (HouseKind::Row, row)).all_equal_value().ok();
    let column =
        || positions().map(|(_, column)| (HouseKind::Column, column)).all_equal_value().ok();
    row.or_else(column).or_else(|| {
        let houses = &geometry.houses()[..=geometry.house_with(cells.iter().copied())?];
        let kind = houses.last()?.kind;
        Some((kind, houses.iter().filter(|house| house.kind == kind).count()))
    })
}

pub(super) fn name((kind, number): Line) -> String {
    match kind {
        HouseKind::Box => format!("b{number}"),
        HouseKind::Extra => format!("h{number}"),
        _ => line_name(kind, number),
    }
}

fn moved(pi: &Symmetry, line: Line) -> Vec<usize> {
    cells_of(pi.geometry(), line).into_iter().map(|cell| pi.cells().image(cell)).collect()
}

impl Figure {
    /// What π does to `set`, and to the rows, columns and digits.
    pub fn symmetry(pi: &Symmetry, set: &PacketSet) -> Result<Self> {
        let geometry = pi.geometry();
        geometry.ensure_same(set.geometry())?;
        let view = View::of(set);
        let back = pi.inverse();
        let grid = Grid::paired(geometry, view.needs_slots(set));
        let lines = |kind| (1..=geometry.side()).map(move |number| (kind, number));
        let image = |pi, line| line_of(geometry, &moved(pi, line));
        // One moved line is shaded, so that the reader can follow it.
        let followed = (lines(HouseKind::Row).chain(lines(HouseKind::Column)))
            .find(|&line| image(pi, line) != Some(line));
        let panel = |by: &Symmetry| {
            let shaded = followed.into_iter().flat_map(|line| moved(by, line));
            let mut panel = grid.blank(|canvas| grid.fill(canvas, shaded, Ink::PALE_BLUE));
            grid.set(&mut panel, &by.apply(set), view, |_| Ink::BLACK);
            panel
        };
        let mut canvas = panel(&Symmetry::identity(geometry));
        let mut after = panel(pi);
        grid.name_lines(&mut canvas, line_name);
        grid.name_lines(&mut after, |kind, number| {
            image(&back, (kind, number)).map(name).unwrap_or_default()
        });
        for (panel, caption) in [(&mut canvas, "before"), (&mut after, "after, with the old names")]
        {
            let under = point(grid.side() / 2.0, grid.side() + 9.0);
            panel.text(under, Text::new(caption, SMALL), Ink::BLACK);
        }
        canvas.pi_arrow(grid.side(), grid.side() / 2.0);
        let margin = -after.bounds().min.x;
        canvas.place(after, point(grid.side() + GAP + margin, 0.0));

        let mut arrow_diagrams = Vec::new();
        for (kind, title) in [(HouseKind::Row, "rows"), (HouseKind::Column, "columns")] {
            let pairs = lines(kind).filter_map(|line| Some((line, image(pi, line)?)));
            arrow_diagrams.push(arrow_diagram(title, &pairs.collect_vec(), name));
        }
        let digits = pi.digits().images().enumerate().collect_vec();
        arrow_diagrams.push(arrow_diagram("digits", &digits, |digit| (digit + 1).to_string()));
        let mut row = Canvas::default();
        for arrow_diagram in arrow_diagrams {
            let gap = if row.shapes.is_empty() { 0.0 } else { 16.0 };
            row.place(arrow_diagram, point(row.bounds().max.x + gap, 0.0));
        }
        canvas.below(row, 10.0);
        canvas.define_pi(pi);
        Ok(Self::new(canvas, format!("The symmetry {pi}")))
    }
}

/// Two columns of names, each in order, with an arrow for each pair.
fn arrow_diagram<T: Copy + Ord>(
    title: &str,
    pairs: &[(T, T)],
    name: impl Fn(T) -> String,
) -> Canvas {
    const STEP: f64 = 10.0;
    let start = 18.0;
    let end = 96.0;
    let targets = pairs.iter().map(|&(_, to)| to).sorted().collect_vec();
    Canvas::with(|canvas| {
        canvas.text(point((start + end) / 2.0, -13.0), Text::new(title, SMALL), Ink::BLACK);
        for (place, &(from, to)) in pairs.iter().enumerate() {
            let left = place as f64 * STEP;
            let right = targets.partition_point(|&t| t < to) as f64 * STEP;
            let pen = if from == to { Pen::new(Ink::RULE, 0.5) } else { Pen::new(Ink::BLUE, 0.6) };
            canvas.text(
                point(start - 3.0, left),
                Text::new(name(from), SMALL).ending(),
                Ink::BLACK,
            );
            canvas.text(point(end + 3.0, right), Text::new(name(to), SMALL).starting(), Ink::BLACK);
            // Staggered, so that the arrows of a reversal do not all cross in one point.
            let bend = point(start + 34.0 * place as f64 / pairs.len() as f64, left);
            canvas
                .arrow([point(start, left), bend, point(end - 5.0, right), point(end, right)], pen);
        }
    })
}
