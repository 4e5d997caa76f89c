//! The least image of a 9×9 puzzle with no digit twice in a row or a column.
//!
//! It keeps every arrangement whose first rows are least, and adds a row at a time. Columns that
//! are blank so far stay unordered, as do blank stacks, and each new row just sorts them. A digit
//! with no label yet sorts last, so the only choice is among such digits in unordered columns.
//! Which columns are unordered depends on the rows so far alone, so all arrangements share that.

use super::Arrangement;
use super::grid::Grid;
use crate::budget::{Budget, Unknown};

/// Stands for the label of a digit that has none yet.
const NEW: u8 = 15;

#[derive(Clone, Copy)]
struct Partial {
    /// By digit. A blank has the label 0.
    labels: [u8; 16],
    rows: [u8; 9],
    columns: [u8; 9],
    /// The lines of the grid that may still become rows.
    open: u32,
}

/// Ranks that keep the order found so far: equal ones may be shuffled.
#[derive(Default)]
struct Ranks {
    /// Within the stack.
    columns: [[u32; 3]; 3],
    stacks: [u32; 3],
}

#[inline(always)]
fn sorted<T: Ord + Copy>([a, b, c]: [T; 3]) -> [T; 3] {
    let low = a.min(b);
    let high = a.max(b);
    [low.min(c), high.min(low.max(c)), high.max(c)]
}

impl Partial {
    /// A stack's cells in order. From the top, each has 2 bits of rank, 4 of label and 4 of column.
    #[inline(always)]
    fn cells(&self, line: &[u8; 16], ranks: &Ranks, stack: usize) -> [u32; 3] {
        let cell = |place: usize| {
            let column = self.columns[3 * stack + place];
            let label = self.labels[usize::from(line[usize::from(column & 15)] & 15)];
            ranks.columns[stack][place] << 8 | u32::from(label) << 4 | u32::from(column)
        };
        sorted([cell(0), cell(1), cell(2)])
    }

    /// The best that a line can be as the next row, and the order of columns which gives that.
    /// Each stack has 2 bits of rank, then its 12 bits of labels, then its 12 bits of columns.
    #[inline(always)]
    fn read(&self, line: &[u8; 16], ranks: &Ranks) -> [u32; 3] {
        let stack = |stack: usize| {
            let [a, b, c] = self.cells(line, ranks, stack);
            let labels = (a & 0xf0) << 4 | (b & 0xf0) | (c & 0xf0) >> 4;
            ranks.stacks[stack] << 24 | labels << 12 | (a & 15) << 8 | (b & 15) << 4 | (c & 15)
        };
        sorted([stack(0), stack(1), stack(2)])
    }
}

pub(super) fn least(grid: &Grid, budget: &mut Budget) -> Result<Arrangement, Unknown> {
    let mut labels = [NEW; 16];
    labels[0] = 0;
    let columns = [0, 1, 2, 3, 4, 5, 6, 7, 8];
    let mut partials = Vec::with_capacity(16);
    let mut next = Vec::with_capacity(16);
    partials.push(Partial { labels, rows: [0; 9], columns, open: (1 << 18) - 1 });
    let sparsest = grid.sparsest_lines();
    let mut ranks = Ranks::default();
    let mut given = 0;
    // Blank lines of a band are taken in order, as any other order is no better.
    let blank = grid.blank_lines();
    for row in 0..9 {
        budget.spend(partials.len() as u64)?;
        let mut best = u64::MAX;
        for partial in &partials {
            let mut lines = partial.open;
            if row == 0 {
                lines &= sparsest;
            } else if row % 3 != 0 {
                lines &= 7 << (partial.rows[row - 1] / 3 * 3);
            }
            let blank = blank & lines;
            lines &= !((blank & 0o333_333) << 1 & blank | (blank & 0o111_111) << 2 & blank);
            while lines != 0 {
                let line = lines.trailing_zeros();
                lines &= lines - 1;
                let stacks = partial.read(&grid.lines[line as usize], &ranks);
                let key =
                    stacks.iter().fold(0, |key, stack| key << 12 | u64::from(stack >> 12 & 0xfff));
                if key > best {
                    continue;
                }
                if key < best {
                    best = key;
                    next.clear();
                }
                let column = |at: usize| (stacks[at / 3] >> (8 - at % 3 * 4) & 15) as u8;
                let open = partial.open & !(1 << line) & 0o777 << (line / 9 * 9);
                let mut longer = Partial { columns: std::array::from_fn(column), open, ..*partial };
                longer.rows[row] = line as u8;
                next.push(longer);
            }
        }
        std::mem::swap(&mut partials, &mut next);
        let label = |at: usize| (best >> (32 - 4 * at) & 15) as u8;
        let labels = [0, 3, 6].map(|at| [label(at), label(at + 1), label(at + 2)]);
        ranks.split(&labels, &mut partials);
        // The nibbles that are all ones, from the left.
        let mut new = best & best >> 1 & best >> 2 & best >> 3 & 0x1_1111_1111;
        while let Some(bit) = new.checked_ilog2() {
            new ^= 1 << bit;
            given += 1;
            for partial in &mut partials {
                let column = partial.columns[8 - bit as usize / 4];
                let digit = grid.lines[usize::from(partial.rows[row])][usize::from(column & 15)];
                partial.labels[usize::from(digit & 15)] = given;
            }
        }
    }
    let Partial { mut labels, rows, columns, .. } = partials[0];
    for label in labels[1..=9].iter_mut().filter(|label| **label == NEW) {
        given += 1;
        *label = given;
    }
    Ok(Grid::arrangement(&rows, &columns, std::array::from_fn(|digit| labels[digit + 1] - 1)))
}

impl Ranks {
    /// Takes in a row. Where it cannot tell new digits apart, each of their orders is kept.
    #[inline]
    fn split(&mut self, labels: &[[u8; 3]; 3], partials: &mut Vec<Partial>) {
        for (stack, (ranks, labels)) in self.columns.iter_mut().zip(labels).enumerate() {
            split(ranks, labels, 0, |a, b, count| {
                swap(partials, count, |columns| columns.swap(3 * stack + a, 3 * stack + b))
            });
        }
        split(&mut self.stacks, labels, [0; 3], |a, b, count| {
            swap(partials, count, |columns| {
                (0..3).for_each(|at| columns.swap(3 * a + at, 3 * b + at))
            })
        });
    }
}

/// Refines three ranks by sorted values, so that only blanks stay level. Other ties are passed to
/// `swap`, which copies the first `count` arrangements, or all if `None`, and says how many.
#[inline(always)]
fn split<T: PartialEq + Copy>(
    ranks: &mut [u32; 3],
    values: &[T; 3],
    blank: T,
    mut swap: impl FnMut(usize, usize, Option<usize>) -> usize,
) {
    let tied = [1, 2].map(|at| (ranks[at - 1] == ranks[at]) & (values[at - 1] == values[at]));
    let open = [1, 2].map(|at| tied[at - 1] & (values[at] != blank));
    ranks[1] = u32::from(!tied[0] | open[0]);
    ranks[2] = ranks[1] + u32::from(!tied[1] | open[1]);
    if open[0] {
        swap(0, 1, None);
    }
    if open[1] {
        let count = swap(1, 2, None);
        if open[0] {
            swap(0, 2, Some(count));
        }
    }
}

fn swap(partials: &mut Vec<Partial>, count: Option<usize>, change: impl Fn(&mut [u8; 9])) -> usize {
    let start = partials.len();
    let count = count.unwrap_or(partials.len());
    partials.extend_from_within(..count);
    partials[start..].iter_mut().for_each(|partial| change(&mut partial.columns));
    count
}
