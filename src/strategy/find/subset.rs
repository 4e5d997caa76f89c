//! Subsets. If n cells of a house have only n digits, they use them all up, and the digits leave
//! every cell that sees them all: `r1c12!=3456789` triggers `r1c3!=12`. If n digits have only n
//! cells, those cells have no room for others. A larger subset than a quad has a smaller
//! complement of the other kind.

use super::*;

pub(super) fn naked<const W: usize>(
    at: &Position<W>,
    size: usize,
    level: u8,
    finds: &mut Finds<W>,
) {
    let grid = at.grid;
    let shape = Shape::square(at, size);
    for house in grid.geometry.houses() {
        let mut masks = [0; DIGITS];
        house.cells.iter().zip(&mut masks).for_each(|(&cell, mask)| *mask = at.digits[cell]);
        shape.choose(
            &masks,
            |mask| shape.admits(mask),
            |chosen, digits| {
                let cells = chosen.iter().map(|&slot| house.cells[slot]).collect();
                finds.add(level, Marks::block(digits, grid.seeing(cells)), || {
                    let cover = grid.houses_around(cells).collect();
                    let pattern = Pattern {
                        digits,
                        cells: cells.iter().collect(),
                        cover,
                        ..Pattern::default()
                    };
                    PatternBuilder::new(grid, pattern).cells_hold(cells, digits)
                });
            },
        );
    }
}

pub(super) fn hidden<const W: usize>(
    at: &Position<W>,
    size: usize,
    level: u8,
    finds: &mut Finds<W>,
) {
    let grid = at.grid;
    let shape = Shape::square(at, size);
    for (number, house) in grid.geometry.houses().iter().enumerate() {
        let mut masks = [0; DIGITS];
        for (slot, &cell) in house.cells.iter().enumerate() {
            bits(at.digits[cell]).for_each(|digit| masks[digit] |= 1 << slot);
        }
        shape.choose(
            &masks,
            |mask| shape.admits(mask),
            |chosen, slots| {
                let digits = chosen.iter().fold(0, |digits, digit| digits | 1 << digit);
                let cells = bits(slots).map(|slot| house.cells[slot]).collect();
                finds.add(level, Marks::block(grid.geometry.all_digits() & !digits, cells), || {
                    let base = vec![number];
                    let pattern = Pattern {
                        digits,
                        cells: cells.iter().collect(),
                        base,
                        ..Pattern::default()
                    };
                    PatternBuilder::new(grid, pattern).house_holds(number, digits, cells)
                });
            },
        );
    }
}
