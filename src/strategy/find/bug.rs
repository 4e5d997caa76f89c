//! The bivalue universal grave. If every open cell, and every open digit of every house, has
//! exactly two candidates, then the candidates that a board does not use are a second board. So
//! where a single extra candidate spoils that, and there is one board, that candidate holds.

use itertools::iproduct;

use super::*;

pub(super) fn find<const W: usize>(at: &Position<W>, finds: &mut Finds<W>) {
    let grid = at.grid;
    let open = at.open.cells();
    let Some(cell) = (open - at.cells_with(2)).only() else { return };
    for extra in bits(at.digits[cell]).filter(|_| count(at.digits[cell]) == 3) {
        let grave = at.open - Group::one(cell, extra).marks();
        let paired = |(&house, digit): (&Cells<W>, usize)| {
            house.meets(at.settled[digit]) || (house & grave[digit]).pair().is_some()
        };
        if iproduct!(&grid.houses, 0..grid.size).all(paired) {
            finds.add(Strategy::Bug.level(), grid.rivals(cell, extra), || {
                let mut sketch = single::placing(at, cell, extra, None);
                sketch.trigger = Marks::block(grid.geometry.all_digits(), open) - at.open;
                sketch
            });
        }
    }
}
