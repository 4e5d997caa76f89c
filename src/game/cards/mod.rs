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

use super::{Move, Skill, luck};
use crate::generate::Random;
use challenge::CENTRE;

/// The digit of the card in each cell.
pub(super) type Deck = [usize; 81];

pub(super) fn shuffle(seed: u64) -> Deck {
    let mut deck = std::array::from_fn(|card| card % 9 + 1);
    Random::new(seed, 0).shuffle(&mut deck);
    deck
}

/// The end of a game of Challenge between computers, with no referee to put it in words.
pub(super) fn play_challenge(skills: &[Skill], seed: u64) -> Challenge {
    let deck = shuffle(seed);
    let mut at = Challenge::new(skills.len(), deck[CENTRE]);
    for number in 0.. {
        if at.is_over() {
            break;
        }
        match at.choose(skills[at.turn], &mut luck(seed, number)) {
            Move::Put { cell, digit, compulsory } => _ = at.add(cell, digit, compulsory),
            Move::Turn(cell) => _ = at.turn_card(cell, deck[cell]),
            _ => unreachable!("Challenge has no other moves"),
        }
    }
    at
}

/// The same for Solitaire.
pub(super) fn play_solitaire(skill: Skill, seed: u64) -> Solitaire {
    let deck = shuffle(seed);
    let mut at = Solitaire::START;
    for number in 0.. {
        if at.is_over() {
            break;
        }
        match at.choose(skill, &mut luck(seed, number)) {
            Move::Put { cell, digit, .. } => at.place(cell, digit),
            Move::Turn(cell) => _ = at.turn_card(cell, deck[cell]),
            _ => unreachable!("a computer never stops early"),
        }
    }
    at
}
