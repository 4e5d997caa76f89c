//! The first few strategies on the 4×4 grid, written apart from the library's so as to check them.
//!
//! Each is a counting argument on constraints, which are the sets of four placements of which a
//! board makes exactly one. If the placements left in n constraints lie within n others, then those
//! others have no more.

use itertools::Itertools;

pub struct Propagator {
    /// The cells, then the rows, columns and boxes for each digit.
    constraints: Vec<u64>,
    /// For each strategy, its instances: where the placements must be, and what covers them.
    patterns: [Vec<(u64, u64)>; 3],
}

/// How many of these may be used after singles: locked candidates, pairs and X-Wings.
pub type Depth = usize;

impl Propagator {
    pub fn new() -> Self {
        let those = |wanted: &dyn Fn(usize) -> bool| {
            (0..64).filter(|&at| wanted(at)).map(|at| 1 << at).sum::<u64>()
        };
        let house = |kind: usize, at: usize| [at / 16, at / 4 % 4, at / 32 * 2 + at / 8 % 2][kind];
        let cell = |cell: usize| those(&|at| at / 4 == cell);
        let places =
            |kind, number, digit| those(&|at| house(kind, at) == number && at % 4 == digit);
        let mut constraints = (0..16).map(cell).collect_vec();
        let (mut locked, mut pairs, mut wings) = (Vec::new(), Vec::new(), Vec::new());
        let twos = |four: Vec<u64>| {
            (0..4)
                .flat_map(|a| (0..a).map(move |b| (a, b)))
                .map(|(a, b)| four[a] | four[b])
                .collect_vec()
        };
        for (kind, number) in (0..3).cartesian_product(0..4) {
            let digits = (0..4).map(|digit| places(kind, number, digit)).collect_vec();
            let cells = (0..16).filter(|at| house(kind, 4 * at) == number).map(cell).collect();
            constraints.extend(&digits);
            pairs.extend(twos(digits).into_iter().cartesian_product(twos(cells)));
        }
        for digit in 0..4 {
            let of_kind = |kind| (0..4).map(|number| places(kind, number, digit)).collect_vec();
            locked.extend(
                [of_kind(0), of_kind(1)].concat().into_iter().cartesian_product(of_kind(2)),
            );
            wings.extend(twos(of_kind(0)).into_iter().cartesian_product(twos(of_kind(1))));
        }
        let both_ways =
            |list: Vec<(u64, u64)>| list.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        Self { constraints, patterns: [locked, pairs, wings].map(both_ways) }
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
