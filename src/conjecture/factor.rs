//! The proof of the conjecture as an algorithm: the swap of two sets with one variety, in primitives.
//!
//! Let C be the sets' closure, and k a packet in Y but not in X. A few simple symmetries w carry the
//! pair to C ∖ {k} and C. What remains is to toggle k just where Z = C ∖ {k} is present and all the
//! packets outside C are absent, and then to undo w.
//!
//! Write f(T, A) for "toggle k where T is present and all of A absent". Then f(T, ∅) = F(T, k), and
//! f(T, A) = f(T, A ∖ m) · f(T ∪ m, A ∖ m), which alone gives 2^|A| factors. But where T triggers m,
//! f(T, A) is f(T ∪ m, A ∖ m) conjugated by F(T, m). A proper puzzle becomes inconsistent with any
//! one m, and then triggers all the rest, which leaves 81² + 1 factors.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::budget::{Budget, Unknown};
use crate::error::{Error, Result};
use crate::packet::PacketSet;
use crate::solving::{PacketMap, Simple, SolvingSymmetry};

/// A product is listed if its length times the number of packets is at most this.
const MAX_LISTED: usize = 12_000_000;
/// The most boards for which conjugating saves enough factors to be worth trying.
const MAX_BOARDS: usize = 64;

/// A product of primitives that swaps two packet sets and moves no other.
#[derive(Clone, Debug)]
pub struct Factorisation {
    length: BigUint,
    word: Option<SolvingSymmetry>,
}

impl Factorisation {
    /// It is an error if the two sets have different varieties.
    ///
    /// ```
    /// use dejaku::{Budget, Factorisation, PacketSet};
    ///
    /// let puzzle: PacketSet = "1....4..2.4..3..".parse()?;
    /// let board = puzzle.closure(&mut Budget::unlimited())?;
    /// let swap = Factorisation::of_swap(&puzzle, &board, &mut Budget::unlimited())?;
    /// assert_eq!(swap.word().unwrap().apply(&board), puzzle);
    /// # Ok::<(), dejaku::Error>(())
    /// ```
    pub fn of_swap(first: &PacketSet, second: &PacketSet, budget: &mut Budget) -> Result<Self> {
        let geometry = first.geometry();
        geometry.ensure_same(second.geometry())?;
        for (one, other, names) in
            [(first, second, ["first", "second"]), (second, first, ["second", "first"])]
        {
            if let Some(board) = one.counterexample(other, budget)? {
                let [has, lacks] = names;
                let cause = format!(
                    "the varieties differ: the board {board} contains the {has} set, but not the {lacks}"
                );
                return Err(Error::input(cause));
            }
        }
        let (x, y) =
            if second.is_subset(first) || !first.is_subset(second) && first.len() < second.len() {
                (second, first)
            } else {
                (first, second)
            };
        let Some(k) = (y - x).indices().next() else {
            return Ok(Self {
                length: BigUint::ZERO,
                word: Some(SolvingSymmetry::identity(geometry)),
            });
        };
        let closure = x.closure(budget)?;
        // Y goes to X ∪ Y and on to X ∪ {k}, while X, which lacks k, stays. Then both rise together.
        let carry = [
            (y.clone(), x - y),
            (x.with(k), (y - x).without(k)),
            (x.clone(), (&closure - x).without(k)),
        ];
        let carry = carry.into_iter().filter(|(_, implied)| !implied.is_empty()).collect_vec();
        let carried = 2 * carry.iter().map(|(_, implied)| implied.len()).sum::<usize>();

        let mut boards = closure.boards();
        let boards: Vec<_> = std::iter::from_fn(|| boards.next_within(budget).transpose())
            .take(MAX_BOARDS + 1)
            .try_collect()?;
        let boards = boards.iter().map(|board| board.packets()).collect_vec();
        // A packet that many boards lack leads soonest to an inconsistent trigger.
        let absent = closure
            .absent()
            .sorted_by_key(|&m| boards.iter().filter(|board| board.has(m)).count())
            .collect_vec();
        let room = (MAX_LISTED / geometry.packet_count()).saturating_sub(carried);
        let mut factors = Factors {
            k: PacketSet::from_indices(geometry, [k]),
            steps: Vec::new(),
            length: 0,
            room,
        };
        if boards.len() > MAX_BOARDS
            || factors.toggle(&closure.without(k), &absent, &boards.iter().collect_vec()).is_none()
        {
            let length = match boards.len() {
                1 => BigUint::from(absent.len().pow(2) + 1),
                _ => BigUint::from(1u8) << absent.len(),
            };
            return Ok(Self { length: length + carried, word: None });
        }

        // Confirm each factor and their product, so that a fault above cannot give a wrong answer.
        let steps = carry.iter().cloned().chain(factors.steps).chain(carry.iter().rev().cloned());
        let confirmed = |(trigger, implied)| {
            Simple::new(trigger, implied, budget).map_err(|error| match error {
                Error::Input(_) => Unknown::Unconfirmed.into(),
                unknown => unknown,
            })
        };
        let word = SolvingSymmetry::from_steps(
            geometry,
            steps.map(confirmed).collect::<Result<Vec<_>>>()?,
        );
        let map = PacketMap::from(word.clone());
        if map.checked_image(x) != *y
            || map.checked_image(y) != *x
            || map.moves_another(&[x, y], budget)?
        {
            return Err(Unknown::Unconfirmed.into());
        }
        Ok(Self { length: (carried + factors.length).into(), word: Some(word) })
    }

    /// The number of primitives. A shorter product may exist.
    pub fn length(&self) -> &BigUint {
        &self.length
    }

    /// The product, if it is short enough to list. Each of its simple symmetries stands for one
    /// primitive for each packet that it implies.
    pub fn word(&self) -> Option<&SolvingSymmetry> {
        self.word.as_ref()
    }
}

/// The factors of f, as triggers and implied packets.
struct Factors {
    k: PacketSet,
    steps: Vec<(PacketSet, PacketSet)>,
    length: usize,
    room: usize,
}

impl Factors {
    /// Appends f(trigger, absent), where `boards` are the trigger's. `None` if there is no room.
    fn toggle(
        &mut self,
        trigger: &PacketSet,
        absent: &[usize],
        boards: &[&PacketSet],
    ) -> Option<()> {
        let (implied, open): (Vec<usize>, Vec<usize>) =
            absent.iter().partition(|&&m| boards.iter().all(|board| board.has(m)));
        let implied = PacketSet::from_indices(trigger.geometry(), implied);
        self.push(trigger, &implied)?;
        let larger = trigger | &implied;
        self.push(&larger, &self.k.clone())?;
        for (at, &m) in open.iter().enumerate() {
            let left = boards.iter().copied().filter(|board| board.has(m)).collect_vec();
            self.toggle(&larger.with(m), &open[at + 1..], &left)?;
        }
        self.push(trigger, &implied)
    }

    fn push(&mut self, trigger: &PacketSet, implied: &PacketSet) -> Option<()> {
        if !implied.is_empty() {
            self.steps.push((trigger.clone(), implied.clone()));
            self.length += implied.len();
        }
        (self.length <= self.room).then_some(())
    }
}
