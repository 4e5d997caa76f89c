//! Relabelling without search.
//!
//! Once the order of the cells is given, the best relabelling is greedy: each cell wants its marked
//! digits first, as far as the earlier cells leave a choice. So the digits are kept as an ordered
//! partition, which each cell refines.

/// A cell's content: a mask of the digits that should come first, and above it a mask of those that
/// should come next.
pub(super) type Marks = u32;

/// Where the second mask starts.
pub(super) const SECOND: u32 = 16;

/// A cell's image, with two bits for each label from the top: 11 if it is marked first, 01 if
/// second. The greater the score, the earlier the cell sorts.
pub(super) type Score = u32;

/// For each mask, 01 in as many places from the top as it has digits.
static RUN: [Score; 512] = {
    let mut run = [0; 512];
    let mut mask = 0;
    while mask < 512 {
        run[mask] = 0x15555 & !(0x3ffff >> (2 * mask.count_ones()));
        mask += 1;
    }
    run
};

/// Classes of digits that no cell has told apart so far, in the order of their new labels.
#[derive(Clone, Copy)]
pub(super) struct Digits {
    classes: [u16; 9],
    /// Where each class starts in a score.
    shifts: [u8; 9],
    len: u8,
    size: u8,
}

impl Digits {
    pub fn new(size: usize) -> Self {
        let mut classes = [0; 9];
        classes[0] = (1 << size) - 1;
        Self { classes, shifts: [0; 9], len: 1, size: size as u8 }
    }

    pub fn classes(&self) -> &[u16] {
        &self.classes[..self.len.into()]
    }

    pub fn all(&self) -> Marks {
        (1 << self.size) - 1
    }

    /// The class of some digits that share one.
    pub fn class_of(&self, digits: Marks) -> Marks {
        let mut classes = self.classes().iter().map(|&class| Marks::from(class));
        classes.find(|class| class & digits != 0).unwrap_or(0)
    }

    /// A cell's score while all digits are alike.
    #[inline]
    pub fn weight(marks: Marks) -> Score {
        2 * RUN[marks as usize & 511] + RUN[(marks | marks >> SECOND) as usize & 511]
    }

    /// The best image that a cell can have.
    #[inline]
    pub fn score(&self, marks: Marks) -> Score {
        let spread = |mask: u16| {
            let run = |(class, shift): (&u16, u8)| RUN[usize::from(class & mask & 511)] >> shift;
            self.classes().iter().zip(self.shifts).map(run).sum::<Score>()
        };
        match (marks as u16, (marks >> SECOND) as u16) {
            (0, 0) => 0,
            (first, 0) => 3 * spread(first),
            (first, second) => 2 * spread(first) + spread(first | second),
        }
    }

    /// Gives a cell its score, by putting its marked digits first in each class.
    #[inline]
    pub fn refine(&mut self, marks: Marks) {
        if self.len == self.size || marks == 0 || marks == self.all() {
            return;
        }
        let first = marks as u16;
        let second = (marks >> SECOND) as u16;
        let mut parts = [0; 16];
        let mut len = 0;
        for class in self.classes() {
            for part in [class & first, class & second, class & !(first | second)] {
                parts[len & 15] = part;
                len += usize::from(part != 0);
            }
        }
        self.classes.copy_from_slice(&parts[..9]);
        self.len = len as u8;
        for at in 1..len.min(9) {
            let run = RUN[usize::from(parts[at - 1] & 511)];
            self.shifts[at] = self.shifts[at - 1] + 18 - run.trailing_zeros() as u8;
        }
    }

    /// Each digit's new label, both from 0.
    pub fn labels(&self) -> [u8; 9] {
        let mut labels = [0; 9];
        let in_order = self.classes().iter().flat_map(|&class| crate::packet::digits_in(class));
        for (label, digit) in (0..).zip(in_order) {
            labels[digit - 1] = label;
        }
        labels
    }
}
