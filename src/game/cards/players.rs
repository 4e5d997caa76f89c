//! The computer's moves in the card games, from public positions alone.
//!
//! Merits are whole numbers, so a seed gives the same game on every machine. The weights were
//! chosen by trial, on other shuffles than the studies use.

use super::table::{HOUSES, Table, area, digits_in_pile, has, houses_of, size};
use super::{Challenge, Solitaire};
use crate::game::{Move, Skill, best};
use crate::generate::Random;

/// Merits in Challenge are in hundredths of a point.
const POINT: i32 = 100;
/// A card in hand is worth less than it will score, since adding it takes a turn.
const CARD: i32 = 400;
const COMPULSORY_CARD: i32 = 1000;
/// Its holder moves next, so nobody can take the place first.
const COMPULSORY_CARD_IN_TURN: i32 = 1200;
/// For each pair of cards in one hand: one of them lowers the other's score.
const PAIR_HELD: i32 = 50;

/// How safe a digit is in a house of Solitaire, by its open cells there.
const ROOM: [i32; 10] = [0, 60, 80, 90, 95, 98, 99, 100, 100, 100];
const PLACED_IN_HOUSE: i32 = 100;
/// A card that is taken, or placed, on the same scale.
const PROGRESS: i32 = 15;
const CROWDING: i32 = 20;
const LOSS: i32 = 2000;

/// The mean of a merit over the digits that a face-down card may have.
fn expected(table: &Table, merit: impl Fn(usize) -> i32) -> i32 {
    let share = |digit: usize| i32::from(table.unseen[digit - 1]) * merit(digit);
    digits_in_pile(table.unseen).map(share).sum::<i32>() / size(table.unseen)
}

impl Challenge {
    /// Greedy takes the most points that it can expect at once. Look-ahead plays out each move with
    /// each card that it may turn, and weighs what all players could then do with their hands.
    pub fn choose(&self, skill: Skill, random: &mut Random) -> Move {
        let table = &self.table;
        best(&self.moves(), random, |chosen| match (skill, chosen) {
            (Skill::Greedy, Move::Turn(cell)) => {
                POINT * table.in_sight(cell) * table.fitting(cell) / size(table.unseen)
            }
            (Skill::Greedy, Move::Put { compulsory, .. }) => {
                POINT * self.reward(self.turn, compulsory)
            }
            (Skill::LookAhead, Move::Turn(cell)) => {
                expected(table, |digit| self.lead_after(|next| _ = next.turn_card(cell, digit)))
            }
            (Skill::LookAhead, Move::Put { cell, digit, compulsory }) => {
                self.lead_after(|next| _ = next.add(cell, digit, compulsory))
            }
            _ => 0,
        })
    }

    /// The mover's lead over the mean of the others.
    fn lead_after(&self, play: impl FnOnce(&mut Self)) -> i32 {
        let mut next = *self;
        play(&mut next);
        let others = (0..self.players).filter(|&player| player != self.turn);
        next.position_value(self.turn)
            - others.map(|player| next.position_value(player)).sum::<i32>()
                / (self.players as i32 - 1)
    }

    fn position_value(&self, player: usize) -> i32 {
        let hand = self.hands[player];
        let forced_card =
            if player == self.turn { COMPULSORY_CARD_IN_TURN } else { COMPULSORY_CARD };
        let cards = digits_in_pile(hand).map(|digit| {
            let at_most_held = |cells: u128| cells.count_ones().min(hand[digit - 1].into()) as i32;
            let forced = at_most_held(self.table.compulsory(digit));
            forced * forced_card + (at_most_held(self.table.open(digit)) - forced) * CARD
        });
        POINT * self.scores[player] + cards.sum::<i32>()
            - PAIR_HELD * size(hand) * (size(hand) - 1) / 2
    }
}

impl Solitaire {
    /// Greedy places a card whenever it can, and else turns the one that is likeliest to stay.
    /// Look-ahead keeps as much room as it can for the cards that are still to come.
    pub fn choose(&self, skill: Skill, random: &mut Random) -> Move {
        let table = &self.table;
        let held = |digit: usize| i32::from(self.hand[digit - 1]);
        let turned = |cell, digit| match held(digit) {
            _ if has(table.open(digit), cell) => -room_lost(table, cell, digit),
            2 if table.places(digit) == 0 => PROGRESS - LOSS,
            2 => PROGRESS - CROWDING,
            _ => PROGRESS,
        };
        // In tenths, so that a mean keeps its fraction.
        best(&self.moves(), random, |chosen| match (skill, chosen) {
            (Skill::Greedy, Move::Turn(cell)) => table.fitting(cell),
            (Skill::Greedy, Move::Put { digit, .. }) => 81 + held(digit),
            (Skill::LookAhead, Move::Turn(cell)) => {
                expected(table, |digit| 10 * turned(cell, digit))
            }
            (Skill::LookAhead, Move::Put { cell, digit, .. }) => {
                10 * (PROGRESS + CROWDING * (held(digit) - 1) - room_lost(table, cell, digit))
            }
            _ => 0,
        })
    }
}

/// The room that all digits lose when a card is laid in a cell.
fn room_lost(table: &Table, cell: usize, digit: usize) -> i32 {
    let room = |cells: u128| ROOM[cells.count_ones() as usize];
    let open = table.open(digit);
    let closed = table.open(digit) & area(cell);
    let crossing = HOUSES.iter().filter(|&&house| !has(house, cell) && house & closed != 0);
    let mut harm = crossing.map(|house| room(house & open) - room(house & open & !closed)).sum();
    for house in houses_of(cell) {
        harm += room(house & open) - PLACED_IN_HOUSE;
        for other in (1..10).filter(|&other| other != digit && has(table.open(other), cell)) {
            let cells = (house & table.open(other)).count_ones() as usize;
            harm += ROOM[cells] - ROOM[cells - 1];
        }
    }
    harm
}
