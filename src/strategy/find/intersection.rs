//! Locked candidates. If one house has a digit only where it overlaps another, the digit is in the
//! overlap, and leaves the rest of the other. So `r3c123456!=7` triggers `r12c789!=7`.

use super::*;

/// Finds locked candidates: pointing if the base is a box, and claiming if it is a line.
pub(super) fn find<const W: usize>(at: &Position<W>, strategy: Strategy, finds: &mut Finds<W>) {
    let grid = at.grid;
    let from_line = strategy == Strategy::Claiming;
    for base in (0..grid.houses.len()).filter(|&house| grid.is_line[house] == from_line) {
        for digit in 0..grid.size {
            let places = at.places(base, digit);
            if places.is_empty() || (places.only().is_some() && !at.degenerate) {
                continue;
            }
            for &cover in grid.overlaps[base].iter().filter(|&&h| places.is_within(grid.houses[h]))
            {
                let cleared = grid.houses[cover] - grid.houses[base];
                if !cleared.meets(at.open[digit]) {
                    continue;
                }
                finds.add(strategy.level(), Marks::of(digit, cleared), || {
                    let pattern = Pattern {
                        digits: 1 << digit,
                        cells: places.iter().collect(),
                        base: vec![base],
                        cover: vec![cover],
                        ..Pattern::default()
                    };
                    PatternBuilder::new(grid, pattern).house_holds(
                        base,
                        1 << digit,
                        grid.houses[cover],
                    )
                });
            }
        }
    }
}
