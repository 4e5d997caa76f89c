//! Challenge with its deck, its clock and its rulings.

use std::time::Duration;

use super::{CENTRE, Challenge, Foul, TOO_SLOW};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::cards::table::{HOUSES, Table, each, has};
use crate::game::cards::words::*;
use crate::game::cards::{Deck, shuffle};
use crate::game::moves::with_article;
use crate::game::{Deal, Kind, Move, Proof, Referee, Rules, Skill, View, random_for_move};
use crate::generate::Random;
use crate::prose::listed;

const TIME_FOR_A_MOVE: Duration = Duration::from_secs(30);

pub(in crate::game) struct ChallengeGame {
    pub deck: Deck,
    pub state: Challenge,
    pub clock: bool,
}

impl ChallengeGame {
    pub fn new(deal: &Deal) -> Self {
        let deck = shuffle(deal.seed);
        Self { deck, state: Challenge::new(deal.seats.len(), deck[CENTRE]), clock: deal.clock }
    }

    fn add(
        &mut self,
        cell: usize,
        digit: usize,
        declared: bool,
        referee: &mut Referee,
    ) -> Result<()> {
        let table = self.state.table;
        let place = name(cell);
        if self.state.aside[self.state.turn][digit - 1] > 0 {
            return Err(Error::input(format!(
                "no cell can take {} any more, so yours is set aside",
                with_article(digit)
            )));
        }
        check_card(&table, self.state.hand(), cell, digit)?;
        let lost = format!("loses the {digit} and the turn");
        let (text, points, proof) = match self.state.add(cell, digit, declared) {
            Ok(points) if declared => {
                let (reason, proof) = why_compulsory(&table, cell, digit);
                let buried =
                    if has(table.down, cell) { " The face-down card is discarded." } else { "" };
                (
                    format!("adds a compulsory {digit} in {place}: {reason}.{buried}"),
                    points,
                    Some(proof),
                )
            }
            Ok(points) => (format!("adds {} in {place}.", with_article(digit)), points, None),
            Err(Foul::Incompatible) => {
                let proof = clash(&table, cell, digit);
                (
                    format!("{lost}: it does not fit {place}, as {}.", proof.objection(digit)),
                    0,
                    Some(proof),
                )
            }
            Err(Foul::NotCompulsory) => {
                (format!("{lost}: {}.", why_not_compulsory(&table, cell, digit)), 0, None)
            }
            Err(Foul::Undeclared) => {
                (format!("{lost}: {place} is face down, and was not declared compulsory."), 0, None)
            }
        };
        referee.rule(text, points).proof = proof;
        Ok(())
    }
}

impl Rules for ChallengeGame {
    fn turn(&self) -> Option<usize> {
        (!self.state.is_over()).then_some(self.state.turn)
    }

    fn limit(&self) -> Option<Duration> {
        self.clock.then_some(TIME_FOR_A_MOVE)
    }

    fn play(&mut self, chosen: Move, referee: &mut Referee) -> Result<()> {
        match chosen {
            Move::Turn(cell) => {
                let table = check_face_down(self.state.table, cell)?;
                let points = self.state.turn_card(cell, self.deck[cell]);
                rule_on_turning(&table, cell, self.deck[cell], points.unwrap_or(0), referee);
            }
            Move::Put { cell, digit, compulsory } => self.add(cell, digit, compulsory, referee)?,
            _ => return Err(chosen.not_in_game(Kind::Challenge)),
        }
        referee.next_turn();
        Ok(())
    }

    fn overrun(&mut self, referee: &mut Referee) {
        self.state.overrun();
        referee.rule("takes more than 30 seconds, and loses the turn.", -TOO_SLOW);
        referee.next_turn();
    }

    fn choose(&self, skill: Skill, random: &mut Random) -> (Move, Duration) {
        (self.state.choose(skill, random), Duration::ZERO)
    }

    fn hint(&self, _: &Budget) -> Result<(String, Option<Proof>)> {
        Ok(advice(
            &self.state.table,
            self.state.choose(Skill::LookAhead, &mut random_for_move(0, 0)),
        ))
    }

    fn show(&self, view: &mut View) {
        view.grid.squares = squares(&self.state.table);
        view.status = face_down(&self.state.table);
        for (seat, player) in view.players.iter_mut().enumerate() {
            player.score = Some(self.state.scores[seat]);
            player.hand = cards_in_pile(self.state.hands[seat]);
            player.aside = cards_in_pile(self.state.aside[seat]);
        }
    }
}

/// Why a position is not compulsory: another digit for the cell, and another place in each of its houses.
fn why_not_compulsory(table: &Table, cell: usize, digit: usize) -> String {
    let other = (1..10).find(|&other| other != digit && has(table.open(other), cell));
    let houses = HOUSES.iter().filter(|&&house| has(house, cell));
    let mut places: Vec<_> =
        houses.filter_map(|house| each(house & table.open(digit) & !(1 << cell)).next()).collect();
    places.sort_unstable();
    places.dedup();
    let other = other.expect("it is no naked single");
    let places = listed(places.into_iter().map(name));
    format!(
        "it is not compulsory, as {} could take {}, and the {digit} also fits {places}",
        name(cell),
        with_article(other)
    )
}
