//! Masks of cells and of candidates, `W` words wide: 2 up to 9×9, and 6 for Samurai.
//!
//! In masks, and in all the finders, digits count from 0.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

use crate::bits::bits;

/// The most digits that a geometry has.
pub(super) const DIGITS: usize = 9;

/// A set of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cells<const W: usize>([u64; W]);

/// A set of placements: for each digit, its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Marks<const W: usize>([Cells<W>; DIGITS]);

/// The number of bits in a mask of digits. A table beats the portable population count.
#[inline]
pub(super) fn count(mask: u16) -> usize {
    const COUNTS: [u8; 1 << DIGITS] = {
        let mut counts = [0; 1 << DIGITS];
        let mut mask = 0;
        while mask < counts.len() {
            counts[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        counts
    };
    COUNTS[usize::from(mask) % COUNTS.len()].into()
}

/// The masks of `size` bits that consist of `mask` and some bits of `padding`.
#[inline]
pub(super) fn supersets(mask: u16, size: usize, padding: u16) -> impl Iterator<Item = u16> {
    let spare = if count(mask) < size { padding & !mask } else { 0 };
    let subsets =
        std::iter::successors(Some(spare), move |&last| Some(last.checked_sub(1)? & spare));
    subsets.map(move |more| mask | more).filter(move |&larger| count(larger) == size)
}

impl<const W: usize> Cells<W> {
    pub const NONE: Self = Self([0; W]);
    pub const ALL: Self = Self([!0; W]);

    #[inline]
    pub fn one(cell: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == cell / 64) << (cell % 64)))
    }

    #[inline]
    pub fn has(self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(mut self) -> Option<usize> {
        self.pop()
    }

    /// The cell, if there is exactly one.
    #[inline]
    pub fn only(mut self) -> Option<usize> {
        self.pop().filter(|_| self.is_empty())
    }

    /// The cells, if there are exactly two.
    #[inline]
    pub fn pair(mut self) -> Option<[usize; 2]> {
        Some([self.pop()?, self.only()?])
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || self.pop())
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        let (number, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let cell = 64 * number + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(cell)
    }
}

impl<const W: usize> FromIterator<usize> for Cells<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |all, cell| all | Self::one(cell))
    }
}

impl<const W: usize> Marks<W> {
    pub const NONE: Self = Self([Cells::NONE; DIGITS]);

    /// One digit in some cells.
    #[inline]
    pub fn of(digit: usize, cells: Cells<W>) -> Self {
        Self::block(1 << digit, cells)
    }

    /// Each of some digits in each of some cells.
    #[inline]
    pub fn block(digits: u16, cells: Cells<W>) -> Self {
        let mut marks = Self::NONE;
        bits(digits).for_each(|digit| marks[digit] = cells);
        marks
    }

    /// The cells that have any digit.
    #[inline]
    pub fn cells(&self) -> Cells<W> {
        self.0.iter().fold(Cells::NONE, |all, &cells| all | cells)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    /// Pairs of a cell and a digit.
    pub fn iter(self) -> impl Iterator<Item = (usize, usize)> {
        (0..DIGITS).flat_map(move |digit| self[digit].iter().map(move |cell| (cell, digit)))
    }
}

impl<const W: usize> Index<usize> for Marks<W> {
    type Output = Cells<W>;

    #[inline]
    fn index(&self, digit: usize) -> &Cells<W> {
        &self.0[digit]
    }
}

impl<const W: usize> IndexMut<usize> for Marks<W> {
    #[inline]
    fn index_mut(&mut self, digit: usize) -> &mut Cells<W> {
        &mut self.0[digit]
    }
}

macro_rules! operator {
    ($name:ident $method:ident, $assign:ident $in_place:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $assign for Cells<W> {
            #[inline]
            fn $in_place(&mut self, other: Self) {
                for word in 0..W {
                    let $a = self.0[word];
                    let $b = other.0[word];
                    self.0[word] = $word;
                }
            }
        }

        impl<const W: usize> $assign for Marks<W> {
            #[inline]
            fn $in_place(&mut self, other: Self) {
                for digit in 0..DIGITS {
                    self.0[digit].$in_place(other.0[digit]);
                }
            }
        }

        operator!(Cells, $name $method $in_place);
        operator!(Marks, $name $method $in_place);
    };
    ($set:ident, $name:ident $method:ident $in_place:ident) => {
        impl<const W: usize> $name for $set<W> {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                self.$in_place(other);
                self
            }
        }
    };
}

operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
