//! Among Friends with its notes, its clock and its rulings.

use std::time::Duration;

use super::{Friends, LEFT_OUT, Start};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::hint::Hint;
use crate::game::moves::{cell_name, one};
use crate::game::{Deal, Kind, Move, Proof, Referee, Rules, Skill, Square, View};
use crate::generate::Random;
use crate::packet::PacketSet;
use crate::prose::counted;

const TIME_FOR_A_DIGIT: Duration = Duration::from_secs(60);

pub(in crate::game) struct FriendsGame {
    at: Friends,
    puzzle: PacketSet,
    /// They are on the common grid, for all to see.
    notes: [u16; 81],
    clock: bool,
}

impl FriendsGame {
    pub fn new(deal: &Deal) -> Self {
        let puzzle = &deal.puzzles[0];
        let clock = deal.clock;
        Self {
            at: Friends::new(Start::new(puzzle), &deal.handicaps),
            puzzle: puzzle.set.clone(),
            notes: [0; 81],
            clock,
        }
    }

    fn empty(&self, cell: usize) -> Result<String> {
        let name = cell_name(self.puzzle.geometry(), cell);
        match self.at.table.digit(cell) {
            Some(digit) => Err(Error::input(format!("{name} already has {}", one(digit)))),
            None => Ok(name),
        }
    }

    fn enter(&mut self, cell: usize, digit: usize, referee: &mut Referee) -> Result<()> {
        let name = self.empty(cell)?;
        let before = self.at.table;
        let earned = self.at.enter(cell, digit);
        if earned.value == 0 {
            let proof = Proof::refutation(&before.clues(), cell, digit);
            let right = self.at.answer(cell);
            let text = format!(
                "enters a wrong {digit} in {name}: {}. It becomes {right}.",
                proof.objection(digit)
            );
            referee.rule(text, earned.total()).proof = Some(proof);
        } else {
            let alike = ["", ", the third alike", ", the second alike"][earned.alike as usize];
            let completed = if earned.completed > 0 { ", and completes a house" } else { "" };
            referee.rule(format!("enters {digit} in {name}{alike}{completed}."), earned.total());
        }
        if self.at.is_over() {
            for &seat in self.at.left_out() {
                referee.rule_on(seat, "is left no cell in the final round.", LEFT_OUT);
            }
        } else if self.at.turn.entered == 0 {
            referee.next_turn();
        }
        Ok(())
    }
}

impl Rules for FriendsGame {
    fn turn(&self) -> Option<usize> {
        (!self.at.is_over()).then(|| self.at.mover())
    }

    fn limit(&self) -> Option<Duration> {
        self.clock.then(|| TIME_FOR_A_DIGIT * self.at.digits() as u32)
    }

    fn play(&mut self, chosen: Move, referee: &mut Referee) -> Result<()> {
        match chosen {
            Move::Put { cell, digit, compulsory: false } => self.enter(cell, digit, referee),
            Move::Note { cell, digits } => self.empty(cell).map(|_| self.notes[cell] ^= digits),
            _ => Err(chosen.foreign(Kind::Friends)),
        }
    }

    fn overrun(&mut self, referee: &mut Referee) {
        self.at.end_turn();
        referee.rule("runs out of time, and the turn ends.", 0);
        referee.next_turn();
    }

    fn choose(&self, skill: Skill, random: &mut Random) -> (Move, Duration) {
        let cell = self.at.choose(skill, random);
        (Move::put(cell, self.at.answer(cell)), Duration::ZERO)
    }

    fn hint(&self, budget: &Budget) -> Result<(String, Option<Proof>)> {
        Hint::of(&self.at.table.clues(), budget).map(Hint::told)
    }

    fn show(&self, view: &mut View) {
        let at = &self.at;
        let square = |cell| match at.table.digit(cell) {
            Some(digit) if self.puzzle.clue(cell).is_some() => Square::Given(digit),
            Some(digit) => Square::Filled(digit),
            None => Square::Empty(self.notes[cell]),
        };
        view.grid.squares = (0..81).map(square).collect();
        let left = (at.digits() - at.turn.entered).min(at.table.empty().count_ones() as usize);
        let last = if at.is_final { ", the final one" } else { "" };
        view.status = format!("Round {}{last}: {} to enter.", at.round + 1, counted(left, "digit"));
        for (player, score) in view.players.iter_mut().zip(at.scores) {
            player.score = Some(score);
        }
    }
}
