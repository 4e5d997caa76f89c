//! A geometry as masks.
//!
//! Some strategies tell lines from boxes. A symmetry of an unusual geometry may take a row to a
//! box, so a house counts as a line when it meets the other houses just as some row or column
//! does. No symmetry can change that.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;

use super::cells::{Cells, Marks};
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
    pub lattices: Vec<Lattice>,
}

/// Where a plain fish can swim: disjoint cover lines, and the lines that cross each of them once.
pub(super) struct Lattice {
    pub covers: Vec<usize>,
    /// Each base line, with its cell in each cover.
    pub bases: Vec<(usize, Vec<usize>)>,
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
        let mut grid = Self {
            geometry: geometry.clone(),
            size: geometry.size(),
            cells: (0..geometry.cell_count()).collect(),
            peers: (0..geometry.cell_count()).map(|cell| mask(geometry.peers(cell))).collect(),
            is_line: profiles.iter().map(|profile| of_lines.contains(&profile)).collect(),
            overlaps: houses.iter().map(|house| overlapping(house).collect()).collect(),
            houses: houses.clone(),
            lattices: Vec::new(),
        };
        let mut families = Vec::new();
        grid.lines().for_each(|line| grid.cross(line, &mut Vec::new(), &mut families));
        let families = families.into_iter().update(|covers| covers.sort_unstable()).unique();
        grid.lattices = families.map(|covers| grid.lattice(covers)).collect();
        grid
    }

    /// Extends `chosen` in every way to disjoint lines, one through each cell of `line`.
    fn cross(&self, line: usize, chosen: &mut Vec<usize>, families: &mut Vec<Vec<usize>>) {
        let Some(&cell) = self.geometry.houses()[line].cells.get(chosen.len()) else {
            return families.push(chosen.clone());
        };
        let taken = self.union(chosen) | (self.houses[line] - Cells::one(cell));
        for &other in self.geometry.houses_of(cell) {
            if self.is_line[other] && !self.houses[other].meets(taken) {
                chosen.push(other);
                self.cross(line, chosen, families);
                chosen.pop();
            }
        }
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
