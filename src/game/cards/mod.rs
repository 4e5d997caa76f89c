//! Challenge and Solitaire: the two games of 81 shuffled cards.
//!
//! The deck is kept apart from the position, which is all that a computer player is given.

mod challenge;
mod players;
mod solitaire;
pub(super) mod table;
mod words;

pub(super) use challenge::{Challenge, game::ChallengeGame};
pub(super) use solitaire::{GOOD, Solitaire, game::SolitaireGame};

use super::{Move, Skill, random_for_move};
use crate::generate::Random;
use challenge::CENTRE;

/// The digit of the card in each cell.
pub(super) type Deck = [usize; 81];

pub(super) fn shuffle(seed: u64) -> Deck {
    let mut deck = std::array::from_fn(|card| card % 9 + 1);
    Random::new(seed, 0).shuffle(&mut deck);
    deck
}

/// The end of a game of Challenge between computers, without the text of the rulings.
pub(super) fn play_challenge(skills: &[Skill], seed: u64) -> Challenge {
    let deck = shuffle(seed);
    let mut state = Challenge::new(skills.len(), deck[CENTRE]);
    for number in 0.. {
        if state.is_over() {
            break;
        }
        match state.choose(skills[state.turn], &mut random_for_move(seed, number)) {
            Move::Put { cell, digit, compulsory } => _ = state.add(cell, digit, compulsory),
            Move::Turn(cell) => _ = state.turn_card(cell, deck[cell]),
            _ => unreachable!("Challenge has no other moves"),
        }
    }
    state
}

/// The same for Solitaire.
pub(super) fn play_solitaire(skill: Skill, seed: u64) -> Solitaire {
    let deck = shuffle(seed);
    let mut state = Solitaire::START;
    for number in 0.. {
        if state.is_over() {
            break;
        }
        match state.choose(skill, &mut random_for_move(seed, number)) {
            Move::Put { cell, digit, .. } => state.place(cell, digit),
            Move::Turn(cell) => _ = state.turn_card(cell, deck[cell]),
            _ => unreachable!("a computer never stops early"),
        }
    }
    state
}
