//! Wings: a few cells, one of which must hold the digit z, so that z leaves all that sees them.
//!
//! A pivot with x or y sees pincers with x or z, and y or z: either way a pincer is z (XY-Wing).
//! The pivot may have z too, and then must be seen as well (XYZ-Wing). Two cells with x or z
//! cannot both be x if that leaves some house no place for x (W-Wing).

use itertools::iproduct;

use super::*;

/// The pivot has `width` digits.
pub(super) fn pivoted<const W: usize>(
    at: &Position<W>,
    width: usize,
    level: u8,
    finds: &mut Finds<W>,
) {
    let (grid, pairs) = (at.grid, at.cells_with(2));
    for pivot in at.cells_with(width).iter() {
        let pincers = (pairs & grid.peers[pivot]).iter();
        for (a, b) in iproduct!(pincers.clone(), pincers).filter(|(a, b)| a < b) {
            let (shared, all) = (at.digits[a] & at.digits[b], at.digits[a] | at.digits[b]);
            if count(shared) != 1 || at.digits[pivot] | shared != all {
                continue;
            }
            let [x, y, z] = [at.digits[a] ^ shared, at.digits[b] ^ shared, shared].map(lowest);
            let holders = [a, b, pivot].into_iter().take(width).collect();
            finds.add(level, Marks::of(z, grid.seeing(holders)), || {
                let pattern =
                    Pattern { digits: all, cells: vec![pivot, a, b], ..Pattern::default() };
                let rest = Marks::block(at.digits[pivot] & !(1 << x), Cells::one(pivot));
                Sketch::new(grid, pattern)
                    .strong_in_cell(a, z, x)
                    .weak(Group::one(a, x), Group::one(pivot, x))
                    .cells_hold(Cells::one(pivot), at.digits[pivot])
                    .link(Group::one(pivot, x).marks(), rest, true, None)
                    .weak(Group::one(pivot, y), Group::one(b, y))
                    .strong_in_cell(b, y, z)
            });
        }
    }
}

pub(super) fn w<const W: usize>(at: &Position<W>, finds: &mut Finds<W>) {
    let (grid, pairs) = (at.grid, at.cells_with(2));
    for (a, b) in iproduct!(pairs.iter(), pairs.iter()) {
        let digits = at.digits[a];
        if a >= b || digits != at.digits[b] || grid.peers[a].has(b) {
            continue;
        }
        let (near, far) = (grid.peers[a], grid.peers[b]);
        for z in bits(digits).filter(|&z| (near & far).meets(at.open[z])) {
            let x = lowest(digits ^ 1 << z);
            for house in 0..grid.houses.len() {
                let places = at.places(house, x);
                if !places.is_within(near | far) || places.is_within(near) || places.is_within(far)
                {
                    continue;
                }
                finds.add(Strategy::WWing.level(), Marks::of(z, near & far), || {
                    let (cells, base) = (vec![a, b], vec![house]);
                    let [c, d] =
                        [places & near, places - near].map(|cells| Group { digit: x, cells });
                    Sketch::new(grid, Pattern { digits, cells, base, ..Pattern::default() })
                        .strong_in_cell(a, z, x)
                        .weak(Group::one(a, x), c)
                        .strong_in_house(house, c, d)
                        .weak(d, Group::one(b, x))
                        .strong_in_cell(b, x, z)
                });
            }
        }
    }
}

fn lowest(digits: u16) -> usize {
    digits.trailing_zeros() as usize
}
