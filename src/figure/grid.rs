//! Where the cells and packets of any geometry lie on the page, and the lines between them.
//!
//! A cell has a slot for each digit, laid out as on a telephone. The slots keep to the cell's rim,
//! so that a large digit fits between them.

use itertools::Itertools;

use super::canvas::{Bounds, Canvas, Point, Text, point};
use super::ink::{Ink, Pen};
use crate::packet::{Geometry, HouseKind};

/// The side of a cell that holds one digit: 57 mm for nine.
pub(super) const PLAIN_CELL: f64 = 18.0;
/// The side of a cell that holds marks: nine fill a journal's column.
pub(super) const MARKED_CELL: f64 = 26.0;
/// The same where two grids stand side by side, or Samurai alone.
pub(super) const TIGHT_CELL: f64 = 23.0;

/// A geometry with its top left corner at the origin.
#[derive(Clone, Copy)]
pub(crate) struct Grid<'a> {
    pub geometry: &'a Geometry,
    /// The side of a cell.
    pub cell: f64,
}

/// The line between two neighbouring squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wall {
    None,
    Thin,
    Thick,
}

/// The wall between the squares in two rows and columns, either of which may lie outside.
pub(super) fn wall(geometry: &Geometry, first: (usize, usize), second: (usize, usize)) -> Wall {
    let box_of = |(row, column)| {
        let houses = geometry.houses_of(geometry.cell_at(row, column)?);
        Some(houses.iter().find(|&&house| geometry.houses()[house].kind == HouseKind::Box))
    };
    match (box_of(first), box_of(second)) {
        (None, None) => Wall::None,
        (first, second) if first == second => Wall::Thin,
        _ => Wall::Thick,
    }
}

/// The columns and rows of slots in a cell.
pub(super) fn slots(geometry: &Geometry) -> (usize, usize) {
    let columns = if matches!(geometry.size(), 2 | 4) { 2 } else { 3 };
    (columns, geometry.size().div_ceil(columns))
}

impl<'a> Grid<'a> {
    pub fn new(geometry: &'a Geometry, marked: bool) -> Self {
        let cell = if !marked {
            PLAIN_CELL
        } else if geometry.side() > 9 {
            TIGHT_CELL
        } else {
            MARKED_CELL
        };
        Self { geometry, cell }
    }

    /// The side of the whole grid.
    pub fn side(&self) -> f64 {
        self.geometry.side() as f64 * self.cell
    }

    pub fn centre(&self, cell: usize) -> Point {
        let (row, column) = self.geometry.position(cell);
        point(column as f64 - 0.5, row as f64 - 0.5) * self.cell
    }

    /// From the centre of a cell to the slot of a digit.
    pub fn offset(&self, digit: usize) -> Point {
        let (columns, rows) = slots(self.geometry);
        let spread = |place: usize, count: usize| match count {
            1 => 0.0,
            2 => (place as f64 - 0.5) * 0.54,
            _ => (place as f64 - 1.0) * 0.305,
        };
        point(spread((digit - 1) % columns, columns), spread((digit - 1) / columns, rows))
            * self.cell
    }

    /// The centre of a packet's slot.
    pub fn slot(&self, index: usize) -> Point {
        self.centre(self.geometry.cell_of(index)) + self.offset(self.geometry.digit_of(index))
    }

    /// The radius of a mark in a slot.
    pub fn radius(&self) -> f64 {
        self.cell.min(MARKED_CELL + 1.5) * 0.128
    }

    /// The size of a digit in a slot.
    pub fn pencil(&self) -> f64 {
        self.cell.min(MARKED_CELL + 1.5) * 0.275
    }

    pub fn fill(&self, canvas: &mut Canvas, cells: impl IntoIterator<Item = usize>, ink: Ink) {
        for cell in cells {
            canvas.area(
                Bounds::around(self.centre(cell), point(0.5, 0.5) * self.cell).corners(),
                ink,
            );
        }
    }

    /// The cells of houses other than rows, columns and boxes.
    pub fn extra_cells(&self) -> impl Iterator<Item = usize> {
        let extra = self.geometry.houses().iter().filter(|house| house.kind == HouseKind::Extra);
        extra.flat_map(|house| house.cells.iter().copied()).sorted().dedup()
    }

    /// Thin lines around cells, and thick ones around boxes.
    pub fn rule(&self, canvas: &mut Canvas) {
        let pens =
            [(Wall::Thin, Pen::new(Ink::RULE, 0.4)), (Wall::Thick, Pen::new(Ink::BLACK, 1.1))];
        for (kind, pen) in pens {
            self.edges(canvas, pen, |first, second| wall(self.geometry, first, second) == kind);
        }
    }

    /// A line around some cells.
    pub fn enclose(&self, canvas: &mut Canvas, cells: &[usize], pen: Pen) {
        let inside = |(row, column)| {
            self.geometry.cell_at(row, column).is_some_and(|cell| cells.contains(&cell))
        };
        self.edges(canvas, pen, |first, second| inside(first) != inside(second));
    }

    /// Names the rows on the left and the columns on top, each by its number from 1.
    pub fn name_lines(&self, canvas: &mut Canvas, name: impl Fn(HouseKind, usize) -> String) {
        for line in 1..=self.geometry.side() {
            let along = (line as f64 - 0.5) * self.cell;
            let label = |kind| Text::new(name(kind, line), 7.0);
            canvas.text(point(-3.5, along), label(HouseKind::Row).ending(), Ink::PENCIL);
            canvas.text(point(along, -6.5), label(HouseKind::Column), Ink::PENCIL);
        }
    }

    /// Draws the edges between the pairs of squares that `parted` picks, joined into long lines.
    fn edges(
        &self,
        canvas: &mut Canvas,
        pen: Pen,
        parted: impl Fn((usize, usize), (usize, usize)) -> bool,
    ) {
        let side = self.geometry.side();
        for (level, line) in [true, false].into_iter().cartesian_product(0..=side) {
            let square = |line, along| if level { (line, along) } else { (along, line) };
            let corner = |along| {
                let (y, x) = square(line, along);
                point(x as f64, y as f64) * self.cell
            };
            let picked = (1..=side).filter(|&at| parted(square(line, at), square(line + 1, at)));
            for run in picked.collect_vec().chunk_by(|a, b| a + 1 == *b) {
                canvas.line([corner(run[0] - 1), corner(run[run.len() - 1])], pen);
            }
        }
    }
}

/// Such as "r3" or "c7".
pub(super) fn line_name(kind: HouseKind, line: usize) -> String {
    format!("{}{line}", if kind == HouseKind::Row { 'r' } else { 'c' })
}
