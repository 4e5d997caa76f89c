//! Wings: a few cells, one of which must hold the digit z, so that z leaves all that sees them.
//!
//! A pivot with x or y sees pincers with x or z, and y or z: either way a pincer is z (XY-Wing).
//! The pivot may have z too, and then must be seen as well (XYZ-Wing). Two cells with x or z
//! cannot both be x if that leaves some house no place for x (W-Wing).

use itertools::iproduct;

use super::*;

/// Finds the wings whose pivot has `width` digits: 2 for an XY-Wing, 3 for an XYZ-Wing.
pub(super) fn pivoted<const W: usize>(
    at: &Position<W>,
    width: usize,
    level: u8,
    finds: &mut Finds<W>,
) {
    let grid = at.grid;
    let pairs = at.cells_with(2);
    let mut pincers = Vec::new();
    for pivot in at.cells_with(width).iter() {
        for of_pivot in at.digit_sets(pivot, width) {
            pincers.clear();
            for cell in (pairs & grid.peers[pivot]).iter() {
                let fits = |&digits: &u16| count(digits & of_pivot) == width - 1;
                pincers.extend(at.digit_sets(cell, 2).filter(fits).map(|digits| (cell, digits)));
            }
            for (&(a, of_a), &(b, of_b)) in iproduct!(&pincers, &pincers) {
                let shared = of_a & of_b;
                let all = of_a | of_b;
                if a >= b || count(shared) != 1 || of_pivot | shared != all {
                    continue;
                }
                let [x, y, z] = [of_a ^ shared, of_b ^ shared, shared].map(lowest);
                let holders = [a, b, pivot].into_iter().take(width).collect();
                finds.add(level, Marks::of(z, grid.seeing(holders)), || {
                    let pattern =
                        Pattern { digits: all, cells: vec![pivot, a, b], ..Pattern::default() };
                    let rest = Marks::block(of_pivot & !(1 << x), Cells::one(pivot));
                    PatternBuilder::new(grid, pattern)
                        .strong_in_cell(a, z, x)
                        .weak(Group::one(a, x), Group::one(pivot, x))
                        .cells_hold(Cells::one(pivot), of_pivot)
                        .link(Group::one(pivot, x).marks(), rest, true, None)
                        .weak(Group::one(pivot, y), Group::one(b, y))
                        .strong_in_cell(b, y, z)
                });
            }
        }
    }
}

pub(super) fn w<const W: usize>(at: &Position<W>, finds: &mut Finds<W>) {
    let pairs = at.cells_with(2);
    for a in pairs.iter() {
        for digits in at.digit_sets(a, 2) {
            let is_alike = |&b: &usize| a < b && at.digits[b] & !digits == 0;
            for b in (pairs - at.grid.peers[a]).iter().filter(is_alike) {
                offer_w(at, [a, b], digits, finds);
            }
        }
    }
}

/// Offers the W-Wings whose ends are two cells with the same two digits.
fn offer_w<const W: usize>(
    at: &Position<W>,
    [a, b]: [usize; 2],
    digits: u16,
    finds: &mut Finds<W>,
) {
    let grid = at.grid;
    let near = grid.peers[a];
    let far = grid.peers[b];
    for z in bits(digits).filter(|&z| (near & far).meets(at.open[z])) {
        let x = lowest(digits ^ 1 << z);
        for (house, &cells) in grid.houses.iter().enumerate() {
            let places = at.places(house, x);
            let usable = if at.degenerate { cells & (near | far) } else { places };
            if !places.is_within(near | far) || usable.is_within(near) || usable.is_within(far) {
                continue;
            }
            finds.add(Strategy::WWing.level(), Marks::of(z, near & far), || {
                let ends = [cells & near, (cells & far) - near];
                let [c, d] = ends.map(|end| Group { digit: x, cells: at.open_or_all(end, x) });
                let pattern =
                    Pattern { digits, cells: vec![a, b], base: vec![house], ..Pattern::default() };
                PatternBuilder::new(grid, pattern)
                    .strong_in_cell(a, z, x)
                    .weak(Group::one(a, x), c)
                    .strong_in_house(house, c, d)
                    .weak(d, Group::one(b, x))
                    .strong_in_cell(b, x, z)
            });
        }
    }
}

fn lowest(digits: u16) -> usize {
    digits.trailing_zeros() as usize
}
