//! The first few strategies on the 4×4 grid, written apart from the library's so as to check them.
//!
//! Each is a counting argument on constraints, which are the sets of four placements of which a
//! board makes exactly one. If the placements left in n constraints lie within n others, then those
//! others have no more.

use dejaku::{Geometry, House, HouseKind};
use itertools::Itertools;

use super::small::word_of;

pub struct Propagator {
    /// The cells, then the rows, columns and boxes for each digit.
    constraints: Vec<u64>,
    /// For each strategy, its instances: where the placements must be, and what covers them.
    patterns: [Vec<(u64, u64)>; 3],
}

/// How many of these may be used after singles: locked candidates, pairs and X-Wings.
pub type Depth = usize;

impl Propagator {
    pub fn new(geometry: &Geometry) -> Self {
        let digits = 1..=geometry.size();
        let in_cell =
            |&cell: &usize| word_of(digits.clone().map(|digit| geometry.index(cell, digit)));
        let in_house = |house: &House, digit| {
            word_of(house.cells.iter().map(|&cell| geometry.index(cell, digit)))
        };
        let mut pairs = Vec::new();
        for house in geometry.houses() {
            let of_digits = digits.clone().map(|digit| in_house(house, digit)).collect_vec();
            let of_cells = house.cells.iter().map(in_cell).collect_vec();
            pairs.extend(both_ways(&unions_of_two(&of_digits), &unions_of_two(&of_cells)));
        }
        let mut locked = Vec::new();
        let mut wings = Vec::new();
        for digit in digits.clone() {
            let [rows, columns, boxes] =
                [HouseKind::Row, HouseKind::Column, HouseKind::Box].map(|kind| {
                    let houses = geometry.houses().iter().filter(|house| house.kind == kind);
                    houses.map(|house| in_house(house, digit)).collect_vec()
                });
            locked.extend(both_ways(&rows, &boxes));
            locked.extend(both_ways(&columns, &boxes));
            wings.extend(both_ways(&unions_of_two(&rows), &unions_of_two(&columns)));
        }
        let constraints = geometry.constraints().iter().map(|indices| word_of(indices.clone()));
        Self { constraints: constraints.collect(), patterns: [locked, pairs, wings] }
    }

    /// Whether singles, and the strategies up to a depth, lead from a trigger to the first packet.
    pub fn derives(&self, trigger: u64, depth: Depth) -> bool {
        self.close(trigger, depth) & 1 == 1
    }

    /// Whether singles lead to a contradiction once the first packet is assumed false.
    pub fn refutes(&self, trigger: u64) -> bool {
        self.close(trigger | self.rivals(1), 0) == !0
    }

    fn rivals(&self, placement: u64) -> u64 {
        let holding = self.constraints.iter().filter(|&constraint| constraint & placement != 0);
        holding.fold(0, |all, constraint| all | constraint) & !placement
    }

    fn close(&self, mut set: u64, depth: Depth) -> u64 {
        loop {
            let before = set;
            for constraint in &self.constraints {
                match constraint & !set {
                    0 => return !0,
                    left if left.is_power_of_two() => set |= self.rivals(left),
                    _ => {}
                }
            }
            for (base, cover) in self.patterns[..depth].iter().flatten() {
                if base & !set & !cover == 0 {
                    set |= cover & !base;
                }
            }
            if set == before {
                return set;
            }
        }
    }
}

fn unions_of_two(constraints: &[u64]) -> Vec<u64> {
    constraints.iter().array_combinations().map(|[a, b]| a | b).collect()
}

/// Each pair of one from each list, in both orders.
fn both_ways(left: &[u64], right: &[u64]) -> Vec<(u64, u64)> {
    left.iter().cartesian_product(right).flat_map(|(&a, &b)| [(a, b), (b, a)]).collect()
}
