//! A geometry as masks.
//!
//! Some strategies tell lines from boxes. A symmetry of an unusual geometry may take a row to a
//! box, so a house counts as a line when it meets the other houses just as some row or column
//! does. No symmetry can change that.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::cells::{Cells, Marks};
use crate::budget::{Budget, Unknown};
use crate::packet::{Geometry, HouseKind, PacketSet};

pub(super) struct Grid<const W: usize> {
    pub geometry: Geometry,
    pub size: usize,
    pub cells: Cells<W>,
    pub houses: Vec<Cells<W>>,
    pub peers: Vec<Cells<W>>,
    pub is_line: Vec<bool>,
    /// For each house, the others that share two cells or more with it.
    pub overlaps: Vec<Vec<usize>>,
    /// Found when a fish first needs them, with the steps that finding them took.
    lattices: OnceCell<(Vec<Lattice>, u64)>,
    is_crowded: bool,
}

/// The most lines that are kept for all the lattices of a geometry. The usual grid needs 36.
const MAX_LATTICE_LINES: usize = 4_000_000;

/// Base and cover lines for basic fish: disjoint covers, and the lines that cross each of them once.
pub(super) struct Lattice {
    pub covers: Vec<usize>,
    /// Each base line, with its cell in each cover.
    pub bases: Vec<(usize, Vec<usize>)>,
}

impl Lattice {
    /// Roughly the steps that it takes to try every choice of `size` bases.
    pub fn cost(&self, size: usize) -> usize {
        let bases = self.bases.len();
        let choices = num_integer::binomial(bases as u64, size as u64);
        1 + bases / 16 + (choices / 1024) as usize
    }
}

/// The masks of a geometry, at the width that it needs.
pub(super) enum AnyGrid {
    Narrow(Grid<2>),
    Wide(Grid<6>),
}

/// Evaluates `$body` with `$grid` as the masks of a geometry.
macro_rules! with_grid {
    ($geometry:expr, |$grid:ident| $body:expr) => {
        match &*$crate::strategy::grid::AnyGrid::of($geometry) {
            $crate::strategy::grid::AnyGrid::Narrow($grid) => $body,
            $crate::strategy::grid::AnyGrid::Wide($grid) => $body,
        }
    };
}
pub(super) use with_grid;

impl AnyGrid {
    /// A batch keeps to one geometry, so each thread remembers its last.
    pub fn of(geometry: &Geometry) -> Rc<Self> {
        thread_local!(static LAST: RefCell<Option<Rc<AnyGrid>>> = const { RefCell::new(None) });
        // Equal geometries may number their houses differently, so only the very same one will do.
        let fits = |grid: &Rc<Self>| match &**grid {
            Self::Narrow(Grid { geometry: known, .. })
            | Self::Wide(Grid { geometry: known, .. }) => {
                std::ptr::eq(known.houses(), geometry.houses())
            }
        };
        let build = || match geometry.cell_count() {
            ..=128 => Rc::new(Self::Narrow(Grid::new(geometry))),
            _ => Rc::new(Self::Wide(Grid::new(geometry))),
        };
        LAST.with_borrow_mut(|last| {
            let grid = last.take().filter(fits).unwrap_or_else(build);
            last.insert(grid).clone()
        })
    }
}

impl<const W: usize> Grid<W> {
    fn new(geometry: &Geometry) -> Self {
        let mask = |cells: &[usize]| cells.iter().copied().collect::<Cells<W>>();
        let houses = geometry.houses().iter().map(|house| mask(&house.cells)).collect_vec();
        let shared = |house: Cells<W>| houses.iter().map(move |&other| (house & other).len());
        let profiles = houses.iter().map(|&house| shared(house).sorted().collect_vec());
        let profiles = profiles.collect_vec();
        let of_lines = (geometry.houses().iter().zip(&profiles))
            .filter(|(house, _)| matches!(house.kind, HouseKind::Row | HouseKind::Column))
            .map(|(_, profile)| profile)
            .collect_vec();
        let overlapping = |&house| shared(house).positions(|n| (2..geometry.size()).contains(&n));
        Self {
            geometry: geometry.clone(),
            size: geometry.size(),
            cells: (0..geometry.cell_count()).collect(),
            peers: (0..geometry.cell_count()).map(|cell| mask(geometry.peers(cell))).collect(),
            is_line: profiles.iter().map(|profile| of_lines.contains(&profile)).collect(),
            overlaps: houses.iter().map(|house| overlapping(house).collect()).collect(),
            houses: houses.clone(),
            lattices: OnceCell::new(),
            is_crowded: geometry.is_crowded(),
        }
    }

    /// The steps for a loop whose length grows with the number of houses. Unless the geometry is
    /// crowded, the fixed charge for trying a strategy covers such loops.
    #[inline]
    pub fn extra_steps(&self, steps: usize) -> u64 {
        if self.is_crowded { steps as u64 } else { 0 }
    }

    /// The lattices. Each call costs the same, so that no answer depends on an earlier puzzle.
    pub fn lattices(&self, budget: &mut Budget) -> Result<&[Lattice], Unknown> {
        if let Some((lattices, steps)) = self.lattices.get() {
            budget.spend(*steps)?;
            return Ok(lattices);
        }
        let before = budget.left();
        let lattices = self.find_lattices(budget)?;
        Ok(&self.lattices.get_or_init(|| (lattices, before - budget.left())).0)
    }

    fn find_lattices(&self, budget: &mut Budget) -> Result<Vec<Lattice>, Unknown> {
        let mut lattices = Vec::new();
        let mut seen = FxHashSet::default();
        let mut kept_lines = 0;
        let mut keep = |covers: &[usize], budget: &mut Budget| {
            let covers = covers.iter().copied().sorted_unstable().collect_vec();
            if !seen.insert(covers.clone()) {
                return Ok(());
            }
            let lattice = self.lattice(covers);
            kept_lines += lattice.covers.len() + lattice.bases.len();
            lattices.push(lattice);
            if kept_lines > MAX_LATTICE_LINES {
                let cause = format!("{} has too many sets of lines for fish", self.geometry);
                return Err(Unknown::TooLarge(cause));
            }
            budget.spend(self.extra_steps(self.houses.len() / 16))
        };
        for line in self.lines() {
            self.cross(line, &mut Vec::new(), budget, &mut keep)?;
        }
        Ok(lattices)
    }

    /// Visits every way to extend `chosen` to disjoint lines, one through each cell of `line`.
    fn cross(
        &self,
        line: usize,
        chosen: &mut Vec<usize>,
        budget: &mut Budget,
        visit: &mut impl FnMut(&[usize], &mut Budget) -> Result<(), Unknown>,
    ) -> Result<(), Unknown> {
        budget.spend(self.extra_steps(1))?;
        let Some(&cell) = self.geometry.houses()[line].cells.get(chosen.len()) else {
            return visit(chosen, budget);
        };
        let taken = self.union(chosen) | (self.houses[line] - Cells::one(cell));
        for &other in self.geometry.houses_of(cell) {
            if self.is_line[other] && !self.houses[other].meets(taken) {
                chosen.push(other);
                self.cross(line, chosen, budget, visit)?;
                chosen.pop();
            }
        }
        Ok(())
    }

    fn lattice(&self, covers: Vec<usize>) -> Lattice {
        let base = |line: usize| {
            let cells = covers.iter().map(|&cover| (self.houses[line] & self.houses[cover]).only());
            Some((line, cells.collect::<Option<_>>()?))
        };
        Lattice { bases: self.lines().filter_map(base).collect(), covers }
    }

    pub fn lines(&self) -> impl Iterator<Item = usize> + '_ {
        self.is_line.iter().positions(|&is_line| is_line)
    }

    pub fn union(&self, houses: &[usize]) -> Cells<W> {
        houses.iter().fold(Cells::NONE, |all, &house| all | self.houses[house])
    }

    /// The houses that hold all of some cells.
    pub fn houses_around(&self, cells: Cells<W>) -> impl Iterator<Item = usize> + '_ {
        let of_first = cells.first().map_or(&[][..], |cell| self.geometry.houses_of(cell));
        of_first.iter().copied().filter(move |&house| cells.is_within(self.houses[house]))
    }

    /// The cells that are peers of all these.
    #[inline]
    pub fn seeing(&self, cells: Cells<W>) -> Cells<W> {
        cells.iter().fold(self.cells, |all, cell| all & self.peers[cell])
    }

    /// The cells that are peers of any of these.
    pub fn seeing_any(&self, cells: Cells<W>) -> Cells<W> {
        cells.iter().fold(Cells::NONE, |all, cell| all | self.peers[cell])
    }

    /// What a placement rules out.
    #[inline]
    pub fn rivals(&self, cell: usize, digit: usize) -> Marks<W> {
        let mut rivals = Marks::block(self.geometry.all_digits(), Cells::one(cell));
        rivals[digit] = self.peers[cell];
        rivals
    }

    #[inline]
    pub fn index(&self, cell: usize, digit: usize) -> usize {
        cell * self.size + digit
    }

    pub fn indices(&self, marks: Marks<W>) -> Vec<usize> {
        marks.iter().map(|(cell, digit)| self.index(cell, digit)).sorted_unstable().collect()
    }

    pub fn marks(&self, indices: impl IntoIterator<Item = usize>) -> Marks<W> {
        let mut marks = Marks::NONE;
        indices.into_iter().for_each(|i| marks[i % self.size] |= Cells::one(i / self.size));
        marks
    }

    pub fn packets(&self, marks: Marks<W>) -> PacketSet {
        let indices = marks.iter().map(|(cell, digit)| self.index(cell, digit));
        PacketSet::from_indices(&self.geometry, indices)
    }
}
