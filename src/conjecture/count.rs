//! The size of one fibre on a grid of up to four digits, without listing its sets.
//!
//! A subset of a closed set C is in C's fibre exactly when it rules out every board that does not
//! contain C. Split the packets by their digit. All that matters about a set's packets of one digit
//! is which of the ways to place that digit they leave open, and 4×4 has only 16 ways. So we count
//! digit by digit, and merge the choices that leave the same ways open for the remaining digits.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::fibres::{Bits, Boards, MASKS_PER_STEP, pack};
use crate::bits::{bits, mask_of};
use crate::budget::{Budget, Unknown};
use crate::packet::PacketSet;

const MAX_DIGITS: usize = 4;
const MAX_WAYS: usize = 16;
/// The most choices for one digit. The memory grows as its square, and 4×4 needs 1,722.
const MAX_CHOICES: usize = 2000;

/// Some ways to place one digit: bit i for way i.
type Ways = u16;
/// For each way to place the third digit, the ways for the fourth that complete a board.
type Completions = [Ways; MAX_WAYS];

/// The packets of one digit within the closed set.
struct Digit {
    /// For each board, its way to place the digit.
    way_of_board: Vec<usize>,
    way_count: usize,
    /// The ways that a subset of the packets leaves open, and how many subsets leave just those.
    choices: Vec<(Ways, u64)>,
}

impl Digit {
    fn new(packets: Bits, boards: &[Bits], budget: &mut Budget) -> Result<Option<Self>, Unknown> {
        let ways = boards.iter().map(|board| board & packets).unique().collect_vec();
        if ways.len() > MAX_WAYS {
            return Ok(None);
        }
        let mut choices = FxHashMap::from_iter([(mask_of(0..ways.len()) as Ways, 1)]);
        for packet in bits(packets) {
            budget.spend(choices.len() as u64)?;
            let allowed = mask_of(ways.iter().positions(|way| way >> packet & 1 == 1)) as Ways;
            for (open, count) in choices.clone() {
                *choices.entry(open & allowed).or_default() += count;
            }
        }
        let way_of = |board: &Bits| ways.iter().position(|&way| way == board & packets);
        Ok((choices.len() <= MAX_CHOICES).then(|| Self {
            way_of_board: boards.iter().filter_map(way_of).collect(),
            way_count: ways.len(),
            choices: choices.into_iter().collect(),
        }))
    }

    /// For each set of ways, the number of subsets that leave none of them open.
    fn counts_that_close(&self) -> Vec<u64> {
        let all = (1 << self.way_count) - 1;
        let mut counts = vec![0; all + 1];
        for &(open, count) in &self.choices {
            counts[all ^ usize::from(open)] = count;
        }
        for way in 0..self.way_count {
            for ways in (0..=all).filter(|ways| ways >> way & 1 == 0) {
                counts[ways] += counts[ways | 1 << way];
            }
        }
        counts
    }
}

/// The number of sets with this closure. `None` if the grid is too large for the method.
pub(super) fn fibre_size(
    closure: &PacketSet,
    budget: &mut Budget,
) -> Result<Option<u128>, Unknown> {
    let geometry = closure.geometry();
    let digit_count = geometry.packet_count() / geometry.cell_count();
    if digit_count > MAX_DIGITS {
        return Ok(None);
    }
    let closed = pack(closure);
    let mut boards = Boards::of(geometry, budget)?.boards;
    boards.retain(|board| closed & !board != 0);
    // A smaller grid has digits with no packets.
    let mut digits = Vec::new();
    for digit in 0..MAX_DIGITS {
        let packets = mask_of(closure.indices().filter(|index| index % digit_count == digit));
        digits.extend(Digit::new(packets, &boards, budget)?);
    }
    let Ok(digits) = <[Digit; MAX_DIGITS]>::try_from(digits) else { return Ok(None) };

    let [_, _, third, fourth] = &digits;
    let closing = fourth.counts_that_close();
    let mut size = 0;
    for (completions, count) in after_two_digits(&digits, budget)? {
        budget.spend((2 + third.choices.len() / MASKS_PER_STEP) as u64)?;
        let low = unions(&completions[..8]);
        let high = unions(&completions[8..]);
        let mut rest = 0;
        for &(open, count) in &third.choices {
            let ways = low[open as usize & 0xff] | high[open as usize >> 8];
            rest += count * closing[ways as usize];
        }
        size += u128::from(count) * u128::from(rest);
    }
    Ok(Some(size))
}

/// What the packets of the first two digits can leave open, and in how many ways.
fn after_two_digits(
    [first, second, third, fourth]: &[Digit; MAX_DIGITS],
    budget: &mut Budget,
) -> Result<FxHashMap<Completions, u64>, Unknown> {
    let mut counts = FxHashMap::default();
    for &(first_open, first_count) in &first.choices {
        budget.spend(second.choices.len() as u64)?;
        let mut by_second_way = [Completions::default(); MAX_WAYS];
        for board in first.way_of_board.iter().positions(|way| first_open >> way & 1 == 1) {
            let completions = &mut by_second_way[second.way_of_board[board]];
            completions[third.way_of_board[board]] |= 1 << fourth.way_of_board[board];
        }
        for &(second_open, second_count) in &second.choices {
            let mut completions = Completions::default();
            for way in bits(second_open) {
                for (all, more) in completions.iter_mut().zip(&by_second_way[way]) {
                    *all |= more;
                }
            }
            *counts.entry(completions).or_default() += first_count * second_count;
        }
    }
    Ok(counts)
}

/// The union of each selection from eight sets of ways.
fn unions(sets: &[Ways]) -> [Ways; 256] {
    let mut unions = [0; 256];
    for selection in 1..256usize {
        let lowest = selection.trailing_zeros() as usize;
        unions[selection] = unions[selection & (selection - 1)] | sets[lowest];
    }
    unions
}
