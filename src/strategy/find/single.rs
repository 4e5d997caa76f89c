//! Singles. A cell needs a digit, and a house needs each digit; where one candidate is left, it is
//! placed, and its rivals go. So `r1c12345678!=9` puts 9 in r1c9.

use super::*;

/// The last open cell of a house.
pub(super) fn full_house<const W: usize>(at: &Position<W>, finds: &mut Finds<W>) {
    let open = at.open.cells();
    for (house, &cells) in at.grid.houses.iter().enumerate() {
        if let Some(cell) = (cells & open).only().filter(|&cell| count(at.digits[cell]) == 1) {
            place_last_digit(at, cell, Strategy::FullHouse, Some(house), finds);
        }
    }
}

pub(super) fn naked<const W: usize>(at: &Position<W>, finds: &mut Finds<W>) {
    for cell in at.cells_with_one_digit().iter() {
        place_last_digit(at, cell, Strategy::NakedSingle, None, finds);
    }
}

pub(super) fn hidden<const W: usize>(at: &Position<W>, finds: &mut Finds<W>) {
    /// What a row or column adds to the level, since it is harder to scan than a box.
    const IN_A_LINE: u8 = 3;
    for digit in (0..at.grid.size).filter(|&digit| !at.open[digit].is_empty()) {
        for house in 0..at.grid.houses.len() {
            let Some(cell) = at.places(house, digit).only() else { continue };
            let level =
                Strategy::HiddenSingle.level() + IN_A_LINE * u8::from(at.grid.is_line[house]);
            finds.add(level, at.grid.rivals(cell, digit), || {
                placing(at, cell, digit, Some(house)).house_holds(
                    house,
                    1 << digit,
                    Cells::one(cell),
                )
            });
        }
    }
}

fn place_last_digit<const W: usize>(
    at: &Position<W>,
    cell: usize,
    strategy: Strategy,
    house: Option<usize>,
    finds: &mut Finds<W>,
) {
    let digit = at.digits[cell].trailing_zeros() as usize;
    finds.add(strategy.level(), at.grid.rivals(cell, digit), || {
        placing(at, cell, digit, house).cells_hold(Cells::one(cell), 1 << digit)
    });
}

pub(super) fn placing<'a, const W: usize>(
    at: &Position<'a, W>,
    cell: usize,
    digit: usize,
    house: Option<usize>,
) -> PatternBuilder<'a, W> {
    let pattern = Pattern {
        digits: 1 << digit,
        cells: vec![cell],
        base: house.into_iter().collect(),
        placed: Some(at.grid.index(cell, digit)),
        ..Pattern::default()
    };
    PatternBuilder::new(at.grid, pattern)
}
