//! Unique rectangles. Take four cells that every house meets in both diagonals equally, and that
//! all still have the digits a and b. A board with only a and b there has a twin with the two
//! swapped. So if there is one board, some corner holds another digit.
//!
//! This is no solving symmetry: the trigger does not imply the conclusion on an empty grid.

use itertools::iproduct;

use super::*;

struct Rectangle<'a, const W: usize> {
    at: &'a Position<'a, W>,
    /// In order around it. The first has just the two digits.
    corners: [usize; 4],
    digits: u16,
    /// The corners with more digits, and those digits.
    roof: Cells<W>,
    extra: u16,
}

pub(super) fn find<const W: usize>(at: &Position<W>, strategy: Strategy, finds: &mut Finds<W>) {
    let grid = at.grid;
    for first in at.cells_with(2).iter() {
        let digits = at.digits[first];
        let both = bits(digits).fold(grid.cells, |cells, digit| cells & at.open[digit]);
        let sides = (both & grid.peers[first]).iter();
        for (left, right) in iproduct!(sides.clone(), sides).filter(|(left, right)| left < right) {
            for last in ((both & grid.peers[left] & grid.peers[right]) - Cells::one(first)).iter() {
                let corners = [first, left, last, right];
                let balanced = |&house: &usize| {
                    let [a, b, c, d] = corners.map(|cell| u8::from(grid.houses[house].has(cell)));
                    a + c == 1 && b + d == 1
                };
                if !corners.iter().flat_map(|&cell| grid.geometry.houses_of(cell)).all(balanced) {
                    continue;
                }
                let roof = corners.into_iter().filter(|&cell| at.digits[cell] != digits).collect();
                let extra = corners.iter().fold(0, |all, &cell| all | at.digits[cell]) & !digits;
                let rectangle = Rectangle { at, corners, digits, roof, extra };
                match strategy {
                    Strategy::HiddenRectangle => rectangle.hidden(finds),
                    _ => rectangle.plain(finds),
                }
            }
        }
    }
}

impl<'a, const W: usize> Rectangle<'a, W> {
    fn plain(&self, finds: &mut Finds<W>) {
        let at = self.at;
        let level = Strategy::UniqueRectangle.level();
        // Type 1: only one corner has other digits, so it holds one of those.
        if self.roof.only().is_some() {
            return finds.add(level, Marks::block(self.digits, self.roof), || self.sketch());
        }
        // Types 2 and 5: there is only one other digit, so some corner holds it.
        if count(self.extra) == 1 {
            finds.add(level, Marks::block(self.extra, at.grid.seeing(self.roof)), || {
                self.sketch().cells_hold(self.roof, self.digits | self.extra)
            });
        }
        if self.roof.pair().is_none() {
            return;
        }
        for house in at.grid.houses_around(self.roof) {
            self.with_subset(house, finds);
        }
        for digit in bits(self.digits) {
            // Type 4: one roof cell holds this digit, so neither holds the other.
            if let Some(house) = self.confining(digit, self.roof) {
                let cleared = Marks::block(self.digits ^ 1 << digit, self.roof);
                finds.add(level, cleared, || self.confined(self.sketch(), digit, &[house]));
            }
            // Type 6: the roof is a diagonal, and the digit fills one diagonal or the other.
            let [a, b, c, d] = self.corners;
            for sides in
                [[[a, b], [c, d]], [[a, d], [b, c]]].into_iter().filter(|_| !self.roof.has(c))
            {
                if let Some(houses) = self.both_confining(digit, sides) {
                    let cleared = Marks::of(digit, self.roof);
                    finds.add(level + 1, cleared, || self.confined(self.sketch(), digit, &houses));
                }
            }
        }
    }

    /// Type 3: the roof acts as one cell with the extra digits, in a naked subset.
    fn with_subset(&self, house: usize, finds: &mut Finds<W>) {
        let at = self.at;
        let rest = (at.grid.houses[house] & at.open.cells()) - self.roof;
        for (cells, size, own) in subsets(at, rest) {
            let digits = own | self.extra;
            if count(digits) == size + 1 && digits & self.digits == 0 {
                let level = Strategy::UniqueRectangle.level() + size.min(3) as u8;
                finds.add(level, Marks::block(digits, at.grid.seeing(cells | self.roof)), || {
                    let mut sketch = self.sketch().set(at.candidates_in(cells));
                    sketch.pattern.cover.push(house);
                    sketch.cells_hold(cells, digits).cells_hold(self.roof, digits | self.digits)
                });
            }
        }
    }

    /// Hidden rectangles: the other digit in the far corner would put this one in both neighbours.
    fn hidden(&self, finds: &mut Finds<W>) {
        let [first, left, last, right] = self.corners;
        for digit in bits(self.digits).filter(|_| self.roof.len() > 1) {
            if let Some(houses) = self.both_confining(digit, [[last, left], [last, right]]) {
                let cleared = Marks::block(self.digits ^ 1 << digit, Cells::one(last));
                finds.add(Strategy::HiddenRectangle.level(), cleared, || {
                    let mut sketch = self.sketch();
                    sketch.trigger = Marks::NONE;
                    self.confined(sketch.cells_hold(Cells::one(first), self.digits), digit, &houses)
                });
            }
        }
    }

    /// A house that has the digit only in these cells.
    fn confining(&self, digit: usize, cells: Cells<W>) -> Option<usize> {
        self.at.grid.houses_around(cells).find(|&house| self.at.places(house, digit) == cells)
    }

    fn both_confining(&self, digit: usize, sides: [[usize; 2]; 2]) -> Option<[usize; 2]> {
        let [a, b] = sides.map(|side| self.confining(digit, side.into_iter().collect()));
        Some([a?, b?])
    }

    fn confined(
        &self,
        mut sketch: PatternBuilder<'a, W>,
        digit: usize,
        houses: &[usize],
    ) -> PatternBuilder<'a, W> {
        for &house in houses {
            if let Some([a, b]) = self.at.places(house, digit).pair() {
                sketch = sketch.strong_in_house(house, Group::one(a, digit), Group::one(b, digit));
                sketch.pattern.base.push(house);
            }
        }
        sketch
    }

    fn sketch(&self) -> PatternBuilder<'a, W> {
        let cells = self.corners.to_vec();
        let fins = self.roof.iter().collect();
        let pattern = Pattern { digits: self.digits, cells, fins, ..Pattern::default() };
        let floor = self.corners.into_iter().collect::<Cells<W>>() - self.roof;
        PatternBuilder::new(self.at.grid, pattern).cells_hold(floor, self.digits)
    }
}
