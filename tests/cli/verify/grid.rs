//! Small grids by brute force. Nothing here uses the library.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

/// A packet set, with a bit for each packet.
pub type Set = u64;
/// The image of each packet.
pub type Perm = Vec<usize>;

pub struct Grid {
    /// The value of a claim's `geometry`.
    pub field: &'static str,
    pub size: usize,
    pub houses: Vec<Vec<usize>>,
    pub boards: Vec<Set>,
    /// The symmetries that have a name.
    pub letters: Vec<(&'static str, Perm)>,
}

impl Grid {
    pub fn new(field: &'static str, size: usize, extra_houses: &[&[usize]]) -> Self {
        let line = |first, step| (0..size).map(|at| first + at * step).collect_vec();
        let mut houses =
            (0..size).flat_map(|at| [line(at * size, 1), line(at, size)]).collect_vec();
        houses.extend(extra_houses.iter().map(|house| house.to_vec()));
        let mut grid = Self { field, size, houses, boards: Vec::new(), letters: Vec::new() };
        grid.fill(&mut Vec::new());

        let swap = |at: usize| if at < 2 { 1 - at } else { at };
        type Move<'a> = &'a dyn Fn(usize, usize) -> (usize, usize);
        let moves: [(_, Move); 4] = [
            ("r", &|row, column| (column, size - 1 - row)),
            ("t", &|row, column| (column, row)),
            ("R12", &|row, column| (swap(row), column)),
            ("C12", &|row, column| (row, swap(column))),
        ];
        for (name, moved) in moves {
            let cells = iproduct!(0..size, 0..size).map(|(row, column)| moved(row, column));
            let cells = cells.map(|(row, column)| row * size + column).collect_vec();
            if grid.keeps_houses(&cells) {
                grid.letters.push((name, grid.perm(|cell| cells[cell], |digit| digit)));
            }
        }
        grid.letters.push(("(1 2)", grid.perm(|cell| cell, swap)));
        let cycle = ["(12)", "(123)", "(1,2,3,4)"][size - 2];
        grid.letters.push((cycle, grid.perm(|cell| cell, |digit| (digit + 1) % size)));
        grid
    }

    fn fill(&mut self, digits: &mut Vec<usize>) {
        let cell = digits.len();
        if cell == self.cells() {
            let clues = digits.iter().enumerate().map(|(cell, &digit)| self.clue(cell, digit));
            self.boards.push(clues.sum());
            return;
        }
        for digit in 0..self.size {
            if (0..cell).all(|other| digits[other] != digit || !self.are_peers(cell, other)) {
                digits.push(digit);
                self.fill(digits);
                digits.pop();
            }
        }
    }

    pub fn cells(&self) -> usize {
        self.size * self.size
    }

    pub fn packets(&self) -> usize {
        self.cells() * self.size
    }

    pub fn full(&self) -> Set {
        Set::MAX >> (64 - self.packets())
    }

    pub fn are_peers(&self, a: usize, b: usize) -> bool {
        a != b && self.houses.iter().any(|house| house.contains(&a) && house.contains(&b))
    }

    pub fn clue(&self, cell: usize, digit: usize) -> Set {
        (((1 << self.size) - 1) ^ (1 << digit)) << (cell * self.size)
    }

    /// For each board, whether it contains the set.
    pub fn variety(&self, set: Set) -> Vec<bool> {
        self.boards.iter().map(|board| set & !board == 0).collect()
    }

    pub fn closure(&self, set: Set) -> Set {
        let boards = self.boards.iter().filter(|&board| set & !board == 0);
        boards.fold(self.full(), |common, board| common & board)
    }

    pub fn write(&self, set: Set) -> String {
        let size = self.size;
        let name =
            |at| format!("r{}c{}!={}", at / size / size + 1, at / size % size + 1, at % size + 1);
        (0..self.packets()).filter(|at| set >> at & 1 == 1).map(name).join(" ")
    }

    pub fn perm(&self, cell: impl Fn(usize) -> usize, digit: impl Fn(usize) -> usize) -> Perm {
        let image = |at| cell(at / self.size) * self.size + digit(at % self.size);
        (0..self.packets()).map(image).collect()
    }

    /// Whether the images of the first cells take each house into a house.
    fn keeps_houses(&self, images: &[usize]) -> bool {
        self.houses.iter().all(|house| {
            let moved = house.iter().filter_map(|&cell| images.get(cell)).collect_vec();
            self.houses.iter().any(|other| moved.iter().all(|cell| other.contains(cell)))
        })
    }

    /// Every permutation of the cells that maps houses to houses.
    pub fn positions(&self) -> Vec<Perm> {
        let mut partial = vec![Vec::new()];
        for _ in 0..self.cells() {
            let longer = iproduct!(partial, 0..self.cells())
                .filter(|(images, next)| !images.contains(next))
                .map(|(images, next)| [images, vec![next]].concat());
            partial = longer.filter(|images| self.keeps_houses(images)).collect();
        }
        partial.iter().map(|cells| self.perm(|cell| cells[cell], |digit| digit)).collect()
    }

    pub fn generate(&self, generators: &[Perm]) -> HashSet<Perm> {
        let mut pending = vec![(0..self.packets()).collect_vec()];
        let mut group = HashSet::new();
        while let Some(element) = pending.pop() {
            if group.insert(element.clone()) {
                let times = |other: &Perm| element.iter().map(|&at| other[at]).collect_vec();
                pending.extend(generators.iter().map(times));
            }
        }
        group
    }
}

pub fn permute(perm: &Perm, set: Set) -> Set {
    perm.iter().enumerate().map(|(from, to)| (set >> from & 1) << to).sum()
}

pub fn toggle(trigger: Set, implied: Set, set: Set) -> Set {
    if trigger & !set == 0 { set ^ implied } else { set }
}
