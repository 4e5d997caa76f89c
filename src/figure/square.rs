//! The déjà-vu square: π across, σ down the left, and πσπ⁻¹ down the right.
//!
//! The right side is drawn from the conjugate itself, applied to π(P), so the picture commutes only
//! because the law holds.

use super::canvas::{Canvas, Form, SMALL, Text, point};
use super::grid::{Grid, TIGHT_CELL};
use super::ink::{Ink, Pen};
use super::{Figure, View, typeset};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::packet::{Board, Geometry, PacketSet};
use crate::solving::Simple;
use crate::symmetry::Symmetry;

const PEN: Pen = Pen::new(Ink::BLACK, 0.8);
/// Between grids that an arrow joins.
pub(super) const GAP: f64 = 44.0;

impl<'a> Grid<'a> {
    /// A grid that leaves room for a second one beside it.
    pub fn paired(geometry: &'a Geometry, marked: bool) -> Self {
        let grid = Self::new(geometry, marked);
        Self { cell: grid.cell.min(TIGHT_CELL), ..grid }
    }
}

impl Canvas {
    /// An arrow named π across the gap that starts at `x`.
    pub fn pi_arrow(&mut self, x: f64, y: f64) {
        self.arrow([point(x + 7.0, y), point(x + GAP - 7.0, y)], PEN);
        self.text(point(x + GAP / 2.0, y - 8.0), Text::formula("π"), Ink::BLACK);
    }

    /// Spells π out under the picture.
    pub fn define_pi(&mut self, pi: &Symmetry) {
        let word = format!("π = {}", typeset(&pi.to_string()));
        let mut lines = Self::paragraph(&word, SMALL + 1.0, self.bounds().size().x);
        for shape in &mut lines.shapes {
            if let Form::Text(text) = &mut shape.form {
                text.formula = true;
            }
        }
        self.below(lines, 8.0);
    }
}

impl Figure {
    /// P and Q = π(P) above their closures, with σ as P's "one fell swoop".
    ///
    /// It is an error if P has no board.
    pub fn square(puzzle: &PacketSet, pi: &Symmetry, budget: &mut Budget) -> Result<Self> {
        let geometry = puzzle.geometry();
        geometry.ensure_same(pi.geometry())?;
        let sigma = Simple::swoop(puzzle.clone(), budget)?;
        let image = pi.apply(puzzle);
        let solved = sigma.apply(puzzle);
        if solved.len() == geometry.packet_count() {
            return Err(Error::input("the puzzle has no board, so there is no solution to draw"));
        }
        let names = match Board::from_packets(&solved) {
            Some(_) => ["P", "Q = π(P)", "B = σ(P)", "C = π(B)"],
            None => ["P", "Q = π(P)", "σ(P)", "π(σ(P))"],
        };
        let corners = [puzzle, &image, &solved, &sigma.conjugate(pi).apply(&image)];
        let grid = Grid::paired(geometry, corners.iter().any(|set| View::of(set).needs_slots(set)));
        let side = grid.side();
        let mut canvas = Canvas::default();
        for (number, (set, name)) in corners.into_iter().zip(names).enumerate() {
            let column = number % 2;
            let row = number / 2;
            let is_given = |cell: usize| corners[column].clue(cell).is_some();
            let given = (0..geometry.cell_count()).filter(|&cell| is_given(cell));
            let mut corner = grid.blank(|canvas| grid.fill(canvas, given, Ink::PALE_YELLOW));
            let ink = |cell| if is_given(cell) { Ink::BLACK } else { Ink::BLUE };
            grid.set(&mut corner, set, View::of(set), ink);
            let y = if row == 0 { -10.0 } else { side + 11.0 };
            corner.text(point(side / 2.0, y), Text::formula(name), Ink::BLACK);
            canvas.place(corner, point(column as f64, row as f64) * (side + GAP));
        }
        for (far, name) in [(0.0, "σ"), (side + GAP, "πσπ⁻¹")] {
            let middle = far + side / 2.0;
            canvas.pi_arrow(side, middle);
            canvas.arrow([point(middle, side + 7.0), point(middle, side + GAP - 7.0)], PEN);
            let beside = point(middle + 6.0, side + GAP / 2.0 - 1.0);
            canvas.text(beside, Text::formula(name).starting(), Ink::BLACK);
        }
        canvas.define_pi(pi);
        Ok(Self::new(canvas, format!("The déjà-vu square for π = {pi}")))
    }
}
