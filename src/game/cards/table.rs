//! The 81 cards as everybody at the table sees them. It does not know what lies face down.

use crate::game::proof::clues;
use crate::packet::{Geometry, PacketSet};

/// A set of cells of the 9×9 grid: bit n for the cell n, in reading order.
pub(crate) type Cells = u128;

/// How many cards there are of each digit, at index digit − 1.
pub(crate) type Pile = [u8; 9];

const ALL: Cells = (1 << 81) - 1;

/// Rows, columns and boxes.
pub(crate) const HOUSES: [Cells; 27] = {
    let mut houses = [0; 27];
    let mut cell = 0;
    while cell < 81 {
        houses[cell / 9] |= 1 << cell;
        houses[9 + cell % 9] |= 1 << cell;
        houses[18 + cell / 27 * 3 + cell % 9 / 3] |= 1 << cell;
        cell += 1;
    }
    houses
};

/// A cell's row, column and box.
pub(crate) fn houses_of(cell: usize) -> [Cells; 3] {
    [HOUSES[cell / 9], HOUSES[9 + cell % 9], HOUSES[18 + cell / 27 * 3 + cell % 9 / 3]]
}

/// The cells of those three together.
pub(crate) fn area(cell: usize) -> Cells {
    let [row, column, region] = houses_of(cell);
    row | column | region
}

pub(crate) fn has(cells: Cells, cell: usize) -> bool {
    cells >> cell & 1 == 1
}

pub(crate) fn each(mut cells: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// The digits that a pile has at least one card of.
pub(crate) fn digits_in_pile(pile: Pile) -> impl Iterator<Item = usize> + Clone {
    (1..10).filter(move |digit| pile[digit - 1] > 0)
}

pub(crate) fn size(pile: Pile) -> i32 {
    pile.iter().map(|&count| i32::from(count)).sum()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub down: Cells,
    pub up: Cells,
    /// Where each digit lies face up.
    cards: [Cells; 9],
    /// For each digit, the cells that are not face up and see no such card.
    open: [Cells; 9],
    /// The cards that have never been turned: still face down, or discarded while face down.
    pub unseen: Pile,
}

impl Table {
    pub const FACE_DOWN: Self =
        Self { down: ALL, up: 0, cards: [0; 9], open: [ALL; 9], unseen: [9; 9] };

    /// A table with no cards.
    pub fn empty_grid() -> Self {
        Self { down: 0, ..Self::FACE_DOWN }
    }

    /// The clues of a 9×9 puzzle as face-up cards, with nothing face down.
    pub fn of(puzzle: &PacketSet) -> Self {
        let mut table = Self::empty_grid();
        for (cell, digit) in (0..81).filter_map(|cell| Some((cell, puzzle.clue(cell)?))) {
            table.lay(cell, digit);
        }
        table
    }

    /// The face-up cards as clues.
    pub fn clues(&self) -> PacketSet {
        clues(&Geometry::standard(), (0..81).map(|cell| self.digit(cell).unwrap_or(0)))
    }

    pub fn empty(&self) -> Cells {
        ALL & !self.down & !self.up
    }

    pub fn cards(&self, digit: usize) -> Cells {
        self.cards[digit - 1]
    }

    /// The cells, empty or face down, with which a digit is compatible.
    pub fn open(&self, digit: usize) -> Cells {
        self.open[digit - 1]
    }

    /// The empty cells with which a digit is compatible.
    pub fn places(&self, digit: usize) -> Cells {
        self.open(digit) & !self.down
    }

    /// The face-up card in a cell.
    pub fn digit(&self, cell: usize) -> Option<usize> {
        (1..10).find(|&digit| has(self.cards(digit), cell))
    }

    /// The face-up cards in a free cell's row, column and box, each counted once.
    pub fn in_sight(&self, cell: usize) -> i32 {
        (self.up & area(cell)).count_ones() as i32
    }

    /// The open cells of a digit where it is a naked or a hidden single.
    pub fn compulsory(&self, digit: usize) -> Cells {
        let open = self.open(digit);
        let others = (1..10).filter(|&other| other != digit);
        let naked = others.fold(open, |cells, other| cells & !self.open(other));
        let hidden = HOUSES.iter().map(|house| house & open);
        hidden.filter(|left| left & left.wrapping_sub(1) == 0).fold(naked, |all, one| all | one)
    }

    /// How many of the unseen cards would be compatible with a cell.
    pub fn fitting(&self, cell: usize) -> i32 {
        let fits = |digit: usize| i32::from(has(self.open[digit], cell));
        (0..9).map(|digit| fits(digit) * i32::from(self.unseen[digit])).sum()
    }

    /// Turns the card in a cell. If it is compatible it stays, and otherwise it leaves the table.
    pub fn turn(&mut self, cell: usize, digit: usize) -> bool {
        self.unseen[digit - 1] -= 1;
        self.down &= !(1 << cell);
        let stays = has(self.open(digit), cell);
        if stays {
            self.lay(cell, digit);
        }
        stays
    }

    /// Lays a compatible card face up, in place of any that is face down there.
    pub fn lay(&mut self, cell: usize, digit: usize) {
        self.down &= !(1 << cell);
        self.up |= 1 << cell;
        self.cards[digit - 1] |= 1 << cell;
        self.open.iter_mut().for_each(|open| *open &= !(1 << cell));
        self.open[digit - 1] &= !area(cell);
    }
}
