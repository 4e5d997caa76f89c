//! The computer's digits in Among Friends.
//!
//! Like a person, it chooses among the singles of the grid, and works out any other cell only when
//! there is none. It is never wrong.

use std::cmp::Reverse;

use super::Friends;
use crate::game::cards::table::each;
use crate::game::{Skill, best};
use crate::generate::Random;

/// How many of the best ways to go on with a turn are kept after each digit.
const BEAM_WIDTH: usize = 24;

impl Friends {
    /// The cell to fill. Greedy takes the most points for this digit. Look-ahead plans its whole
    /// turn, and weighs it against the next player's greedy one.
    pub fn choose(&self, skill: Skill, random: &mut Random) -> usize {
        let cells: Vec<_> = self.findable_cells().collect();
        match skill {
            Skill::Random => best(&cells, random, |_| 0),
            Skill::Greedy => best(&cells, random, |cell| self.gain(cell)),
            Skill::LookAhead => best(&self.plans(random), random, |(_, state)| self.lead(state)).0,
        }
    }

    fn findable_cells(&self) -> impl Iterator<Item = usize> + use<> {
        let singles = (1..10).fold(0, |cells, digit| cells | self.table.compulsory(digit));
        each(if singles == 0 { self.table.empty() } else { singles })
    }

    fn after(mut self, cell: usize) -> Self {
        self.fill(cell);
        self
    }

    fn gain(mut self, cell: usize) -> i32 {
        self.fill(cell).total()
    }

    /// The first cell and the end of the most rewarding turns.
    fn plans(&self, random: &mut Random) -> Vec<(usize, Self)> {
        // Shuffled, so that no part of the grid is favoured among equals.
        let first = random.shuffled(self.findable_cells());
        let mut plans: Vec<_> = first.into_iter().map(|cell| (cell, self.after(cell))).collect();
        let goes_on = |state: &Self| !state.is_over() && state.turn.entered > 0;
        while goes_on(&plans[0].1) {
            let mut longer = Vec::new();
            for (plan, (_, state)) in plans.iter().enumerate() {
                let points = state.scores[self.mover()];
                longer.extend(
                    state.findable_cells().map(|cell| (points + state.gain(cell), plan, cell)),
                );
            }
            longer.sort_by_key(|&(points, ..)| Reverse(points));
            let mut kept: Vec<(usize, Self)> = Vec::new();
            for (_, plan, cell) in longer {
                let next = plans[plan].1.after(cell);
                if kept.iter().all(|(_, other)| other.table.up != next.table.up) {
                    kept.push((plans[plan].0, next));
                }
                if kept.len() == BEAM_WIDTH {
                    break;
                }
            }
            plans = kept;
        }
        plans
    }

    /// The mover's lead over all others together, once the next turn has been played greedily.
    fn lead(&self, mut state: Self) -> i32 {
        for _ in 0..state.digits() {
            let Some(cell) = state.findable_cells().max_by_key(|&cell| state.gain(cell)) else {
                break;
            };
            state.fill(cell);
        }
        self.players as i32 * state.scores[self.mover()] - state.scores.iter().sum::<i32>()
    }
}
