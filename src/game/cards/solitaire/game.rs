//! Solitaire with its deck, its undo and its rulings.

use std::time::Duration;

use super::{GOOD, Solitaire};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::cards::table::has;
use crate::game::cards::words::*;
use crate::game::cards::{Deck, shuffle};
use crate::game::moves::with_article;
use crate::game::{Deal, Kind, Move, Proof, Referee, Rules, Skill, View, random_for_move};
use crate::generate::Random;

pub(in crate::game) struct SolitaireGame {
    pub deck: Deck,
    pub state: Solitaire,
    /// The positions before each placement since the last card was turned.
    pub earlier: Vec<Solitaire>,
}

impl SolitaireGame {
    pub fn new(deal: &Deal) -> Self {
        Self { deck: shuffle(deal.seed), state: Solitaire::START, earlier: Vec::new() }
    }

    fn check(&self, chosen: Move) -> Result<()> {
        let table = self.state.table;
        match chosen {
            Move::Turn(cell) => check_face_down(table, cell).map(drop),
            Move::Put { cell, digit, compulsory: false } => {
                check_card(&table, self.state.hand, cell, digit)?;
                if has(table.places(digit), cell) {
                    return Ok(());
                }
                let objection = if has(table.down, cell) {
                    "a card lies there face down".to_owned()
                } else {
                    clash(&table, cell, digit).objection(digit)
                };
                Err(Error::input(format!("{} cannot take the {digit}: {objection}", name(cell))))
            }
            Move::Undo if self.earlier.is_empty() => Err(Error::input(
                "only a placement can be undone, since a turned card has been seen",
            )),
            Move::Undo | Move::Stop => Ok(()),
            _ => Err(chosen.not_in_game(Kind::Solitaire)),
        }
    }
}

impl Rules for SolitaireGame {
    fn turn(&self) -> Option<usize> {
        (!self.state.is_over()).then_some(0)
    }

    fn play(&mut self, chosen: Move, referee: &mut Referee) -> Result<()> {
        self.check(chosen)?;
        match (chosen, self.state.due()) {
            (Move::Put { cell, digit, .. }, due) if due.is_none_or(|due| due == digit) => {
                self.earlier.push(self.state);
                self.state.place(cell, digit);
                referee.rule(format!("places {} in {}.", with_article(digit), name(cell)), 0);
            }
            (Move::Turn(cell), None) => {
                rule_on_turning(&self.state.table, cell, self.deck[cell], 0, referee);
                self.state.turn_card(cell, self.deck[cell]);
                self.earlier.clear();
            }
            (Move::Undo, _) => {
                self.state = self.earlier.pop().expect("it was checked");
                referee.rule("takes the card back.", 0);
            }
            _ => self.state.stopped = true,
        }
        if self.state.is_over() {
            let text = match self.state.due() {
                None if self.state.is_won() => "has turned every card.".to_owned(),
                None => "gives up.".to_owned(),
                Some(digit) if self.state.stopped => {
                    format!("does not place the third {digit} at once.")
                }
                Some(digit) => format!("holds a third {digit}, and no empty cell can take it."),
            };
            referee.rule(text, self.state.score());
        }
        Ok(())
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
        let state = &self.state;
        let score = self.state.score();
        view.grid.squares = squares(&state.table);
        view.players[0].hand = cards_in_pile(state.hand);
        view.players[0].score = (view.over || state.is_won()).then_some(score);
        view.winners = view.over.then(|| if state.is_won() { vec![1] } else { Vec::new() });
        view.status = match (view.over, state.is_won(), state.due()) {
            (true, true, _) => {
                let praise = if score > GOOD { ": excellent!" } else { "." };
                format!("Won, with {score} of 27 points{praise}")
            }
            (true, false, _) => "Lost.".to_owned(),
            (false, true, _) => "Won. Place what you can, or stop.".to_owned(),
            (false, _, Some(digit)) => format!("Place {} now, or lose.", with_article(digit)),
            (false, _, None) => face_down(&state.table),
        };
    }
}
