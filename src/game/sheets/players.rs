//! The computer's moves on a sheet. It sees the digits on it, and never the solution.
//!
//! Its time is a pace that a person could keep, so that a race with it means something.

use std::time::Duration;

use crate::budget::Budget;
use crate::game::proof::{clashes, fitting, singles};
use crate::game::{Kind, Move, Skill, best};
use crate::generate::Random;
use crate::packet::{PacketSet, digits_in};

/// The mean seconds for a guess, a single, and a digit that needs reasoning.
const GUESS: usize = 8;
const SINGLE: usize = 12;
const REASONING: usize = 90;

/// Random guesses digits that fit. Greedy takes singles, and guesses where there is none. There
/// look-ahead searches for the board.
pub(super) fn choose(
    game: Kind,
    set: &PacketSet,
    skill: Skill,
    random: &mut Random,
) -> (Move, Duration) {
    let cells = 0..set.geometry().cell_count();
    let open = cells.clone().filter(|&cell| set.clue(cell).is_none() && fitting(set, cell) != 0);
    let open: Vec<_> = open.collect();
    let singles = singles(set);
    let (chosen, seconds) = if open.is_empty() {
        let is_sound =
            |cell| set.clue(cell).is_some_and(|digit| clashes(set, cell, digit).next().is_none());
        let can_call = game.is_sensation() && cells.clone().all(is_sound);
        (if can_call { Move::Call } else { Move::Stop }, 1)
    } else if skill != Skill::Random && !singles.is_empty() {
        let single = singles[random.below(singles.len())];
        (Move::put(single.cell, single.digit), SINGLE)
    } else {
        let narrow = |cell| {
            if skill == Skill::Random { 0 } else { -(fitting(set, cell).count_ones() as i32) }
        };
        let cell = best(&open, random, narrow);
        let board =
            (skill == Skill::LookAhead).then(|| set.board(&mut Budget::unlimited()).ok()?);
        match board.flatten() {
            Some(board) => (Move::put(cell, board.digits()[cell].into()), REASONING),
            None => {
                let digits: Vec<_> = digits_in(fitting(set, cell)).collect();
                (Move::put(cell, digits[random.below(digits.len())]), GUESS)
            }
        }
    };
    (chosen, Duration::from_millis((500 * seconds + random.below(1000 * seconds)) as u64))
}
