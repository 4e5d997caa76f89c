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

/// The greater the score, the earlier a cell sorts.
pub(super) type Score = u64;

/// Plain x86-64 has no instruction for this.
static COUNT: [u8; 512] = {
    let (mut count, mut mask) = ([0; 512], 0);
    while mask < 512 {
        count[mask] = mask.count_ones() as u8;
        mask += 1;
    }
    count
};

/// Classes of digits that no cell has told apart so far, in the order of their new labels.
#[derive(Clone, Copy)]
pub(super) struct Digits {
    classes: [u16; 9],
    len: u8,
    size: u8,
}

impl Digits {
    pub fn new(size: usize) -> Self {
        let mut classes = [0; 9];
        classes[0] = (1 << size) - 1;
        Self { classes, len: 1, size: size as u8 }
    }

    pub fn classes(&self) -> &[u16] {
        &self.classes[..self.len.into()]
    }

    /// How good a cell can be made. Scores compare between partitions with equal class sizes.
    #[inline]
    pub fn score(&self, marks: Marks) -> Score {
        let count = |mask: u16| Score::from(COUNT[usize::from(mask & 511)]);
        let (first, second) = (marks as u16, (marks >> SECOND) as u16);
        let classes = self.classes().iter();
        match (first, second) {
            (0, 0) => 0,
            (_, 0) => 10 * classes.fold(0, |score, class| score << 7 | count(class & first)),
            _ => classes.fold(0, |score, class| {
                score << 7 | (10 * count(class & first) + count(class & second))
            }),
        }
    }

    /// Gives a cell its score, by putting its marked digits first in each class.
    #[inline]
    pub fn refine(&mut self, marks: Marks) {
        if self.len == self.size || marks == 0 || marks == (1 << self.size) - 1 {
            return;
        }
        let (first, second) = (marks as u16, (marks >> SECOND) as u16);
        let (mut parts, mut len) = ([0; 16], 0);
        for class in self.classes() {
            for part in [class & first, class & second, class & !(first | second)] {
                parts[len & 15] = part;
                len += usize::from(part != 0);
            }
        }
        self.classes.copy_from_slice(&parts[..9]);
        self.len = len as u8;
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
