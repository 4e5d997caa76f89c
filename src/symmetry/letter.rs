//! The paper's letters: `r`, `t`, and the swaps of two bands, stacks, rows or columns.
//!
//! A letter names a move of the square. It belongs to a geometry if that move maps houses to houses.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::element::on_houses;
use crate::group::Perm;
use crate::packet::Geometry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Letter {
    /// A quarter turn clockwise.
    Turn,
    Transpose,
    /// With indices from 1, the smaller first.
    Swap(Strip, usize, usize),
}

/// What a swap exchanges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strip {
    Band,
    Stack,
    Row,
    Column,
}

impl Strip {
    pub const ALL: [Self; 4] = [Self::Band, Self::Stack, Self::Row, Self::Column];

    pub fn initial(self) -> char {
        ['B', 'S', 'R', 'C'][self as usize]
    }

    fn noun(self) -> &'static str {
        ["band", "stack", "row", "column"][self as usize]
    }

    /// How many rows or columns it has. Without boxes, one band holds all the rows.
    pub fn thickness(self, geometry: &Geometry) -> usize {
        let (height, width) = geometry.box_shape().unwrap_or((geometry.side(), geometry.side()));
        [height, width, 1, 1][self as usize]
    }

    /// Where a row or column goes, from 1, when two strips are swapped.
    pub fn swap(self, geometry: &Geometry, first: usize, second: usize, line: usize) -> usize {
        let thickness = self.thickness(geometry);
        let strip = line.div_ceil(thickness);
        let distance = (second - first) * thickness;
        if strip == first {
            line + distance
        } else if strip == second {
            line - distance
        } else {
            line
        }
    }

    fn count(self, geometry: &Geometry) -> usize {
        geometry.side() / self.thickness(geometry)
    }
}

impl Letter {
    /// The move of the cells, if it stays within the grid. It need not be a symmetry.
    pub fn on_cells(self, geometry: &Geometry) -> Option<Perm> {
        let image = |cell| {
            let (row, column) = geometry.position(cell);
            match self {
                Self::Turn => geometry.cell_at(column, geometry.side() + 1 - row),
                Self::Transpose => geometry.cell_at(column, row),
                Self::Swap(strip @ (Strip::Band | Strip::Row), i, j) => {
                    geometry.cell_at(strip.swap(geometry, i, j, row), column)
                }
                Self::Swap(strip, i, j) => {
                    geometry.cell_at(row, strip.swap(geometry, i, j, column))
                }
            }
        };
        Perm::from_images((0..geometry.cell_count()).map(image).collect::<Option<Vec<_>>>()?)
    }

    /// Why the letter is no symmetry of a geometry that lacks it.
    pub fn fault(self, geometry: &Geometry) -> String {
        if let Self::Swap(strip, i, j) = self {
            let noun = strip.noun();
            let count = strip.count(geometry);
            let wider = if strip == Strip::Row { Strip::Band } else { Strip::Stack };
            let wider_strip_of = |line: usize| line.div_ceil(wider.thickness(geometry));
            let apart = wider_strip_of(i) != wider_strip_of(j);
            match strip {
                Strip::Band | Strip::Stack if geometry.box_shape().is_none() => {
                    return format!("{geometry} has no {noun}s");
                }
                _ if i == 0 || j > count => {
                    let index = if i == 0 { i } else { j };
                    return format!("there is no {noun} {index}; they run from 1 to {count}");
                }
                _ if i == j => return format!("a swap needs two different {noun}s"),
                Strip::Row | Strip::Column if apart => {
                    return format!("{noun}s {i} and {j} lie in different {}s", wider.noun());
                }
                _ => {}
            }
        }
        let broken = self.on_cells(geometry).and_then(|cells| {
            let image = |members: &[usize]| {
                geometry.house_with(members.iter().map(|&cell| cells.image(cell)))
            };
            geometry.houses().iter().find(|house| image(&house.cells).is_none())
        });
        match broken {
            Some(house) => format!("in {geometry} it does not map {} to a house", house.name),
            None => format!("in {geometry} it moves cells off the grid"),
        }
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn => f.write_str("r"),
            Self::Transpose => f.write_str("t"),
            Self::Swap(strip, i, j) => write!(f, "{}{i}{j}", strip.initial()),
        }
    }
}

/// The letters that are symmetries of one geometry, the paper's three generators first.
pub(super) struct Alphabet(pub Vec<(Letter, Perm)>);

impl Alphabet {
    pub fn of(geometry: &Geometry) -> Arc<Self> {
        geometry.table(|| {
            let first =
                [Letter::Turn, Letter::Swap(Strip::Band, 1, 2), Letter::Swap(Strip::Row, 1, 2)];
            let swaps = Strip::ALL.into_iter().flat_map(|strip| {
                let pairs = (1..=strip.count(geometry).min(9)).array_combinations();
                pairs.map(move |[i, j]| Letter::Swap(strip, i, j))
            });
            let rest = std::iter::once(Letter::Transpose)
                .chain(swaps)
                .filter(|letter| !first.contains(letter));
            let valid = |letter: Letter| {
                let cells = letter.on_cells(geometry)?;
                on_houses(geometry, &cells).map(|_| (letter, cells))
            };
            Self(first.into_iter().chain(rest).filter_map(valid).collect())
        })
    }

    pub fn get(&self, letter: Letter) -> Option<&Perm> {
        self.0.iter().find(|(known, _)| *known == letter).map(|(_, cells)| cells)
    }
}
