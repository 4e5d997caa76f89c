//! Among Friends with its notes, its clock and its rulings.

use std::time::Duration;

use super::{Friends, LEFT_OUT, Start};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::hint::Hint;
use crate::game::moves::{cell_name, with_article};
use crate::game::{Deal, Kind, Move, Proof, Referee, Rules, Skill, Square, View};
use crate::generate::Random;
use crate::packet::PacketSet;
use crate::prose::counted;

const TIME_FOR_A_DIGIT: Duration = Duration::from_secs(60);

pub(in crate::game) struct FriendsGame {
    state: Friends,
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
            state: Friends::new(Start::new(puzzle), &deal.handicaps),
            puzzle: puzzle.set.clone(),
            notes: [0; 81],
            clock,
        }
    }

    fn empty(&self, cell: usize) -> Result<String> {
        let name = cell_name(self.puzzle.geometry(), cell);
        match self.state.table.digit(cell) {
            Some(digit) => Err(Error::input(format!("{name} already has {}", with_article(digit)))),
            None => Ok(name),
        }
    }

    fn enter(&mut self, cell: usize, digit: usize, referee: &mut Referee) -> Result<()> {
        let name = self.empty(cell)?;
        let before = self.state.table;
        let earned = self.state.enter(cell, digit);
        if earned.value == 0 {
            let proof = Proof::refutation(&before.clues(), cell, digit);
            let right = self.state.answer(cell);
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
        if self.state.is_over() {
            for &seat in self.state.left_out() {
                referee.rule_on(seat, "is left no cell in the final round.", LEFT_OUT);
            }
        } else if self.state.turn.entered == 0 {
            referee.next_turn();
        }
        Ok(())
    }
}

impl Rules for FriendsGame {
    fn turn(&self) -> Option<usize> {
        (!self.state.is_over()).then(|| self.state.mover())
    }

    fn limit(&self) -> Option<Duration> {
        self.clock.then(|| TIME_FOR_A_DIGIT * self.state.digits() as u32)
    }

    fn play(&mut self, chosen: Move, referee: &mut Referee) -> Result<()> {
        match chosen {
            Move::Put { cell, digit, compulsory: false } => self.enter(cell, digit, referee),
            Move::Note { cell, digits } => self.empty(cell).map(|_| self.notes[cell] ^= digits),
            _ => Err(chosen.not_in_game(Kind::Friends)),
        }
    }

    fn overrun(&mut self, referee: &mut Referee) {
        self.state.end_turn();
        referee.rule("runs out of time, and the turn ends.", 0);
        referee.next_turn();
    }

    fn choose(&self, skill: Skill, random: &mut Random) -> (Move, Duration) {
        let cell = self.state.choose(skill, random);
        (Move::put(cell, self.state.answer(cell)), Duration::ZERO)
    }

    fn hint(&self, budget: &Budget) -> Result<(String, Option<Proof>)> {
        Hint::of(&self.state.table.clues(), budget).map(Hint::into_text_and_proof)
    }

    fn show(&self, view: &mut View) {
        let state = &self.state;
        let square = |cell| match state.table.digit(cell) {
            Some(digit) if self.puzzle.clue(cell).is_some() => Square::Given(digit),
            Some(digit) => Square::Filled(digit),
            None => Square::Empty(self.notes[cell]),
        };
        view.grid.squares = (0..81).map(square).collect();
        let left =
            (state.digits() - state.turn.entered).min(state.table.empty().count_ones() as usize);
        let last = if state.is_final { ", the final one" } else { "" };
        view.status =
            format!("Round {}{last}: {} to enter.", state.round + 1, counted(left, "digit"));
        for (player, score) in view.players.iter_mut().zip(state.scores) {
            player.score = Some(score);
        }
    }
}
