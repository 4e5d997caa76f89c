//! What the referee says, and the clock of the turn.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::Serialize;

use super::Proof;
use super::setup::Deal;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Ruling {
    /// The seat that it is about, from 1. A hint has none.
    pub player: Option<usize>,
    pub text: String,
    /// What it adds to that seat's score.
    pub points: i32,
    #[serde(flatten)]
    pub proof: Option<Proof>,
    /// It is about a sheet that the other players must not see yet.
    #[serde(skip)]
    pub secret: bool,
}

impl Ruling {
    /// The text and the points.
    pub fn sentence(&self) -> String {
        match self.points {
            0 => self.text.clone(),
            points => format!("{} {points:+}", self.text),
        }
    }
}

impl Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence())?;
        self.proof.iter().try_for_each(|proof| write!(f, "\n  {proof}"))
    }
}

pub(super) struct Referee {
    names: Vec<String>,
    pub rulings: Vec<Ruling>,
    /// The seat whose move is being judged.
    pub player: usize,
    /// The time that this turn has taken.
    pub clock: Duration,
    /// How many rulings there were before this turn.
    pub turn_began: usize,
}

impl Referee {
    pub fn new(deal: &Deal) -> Self {
        let names = deal.names().collect();
        Self { names, rulings: Vec::new(), player: 0, clock: Duration::ZERO, turn_began: 0 }
    }

    /// Rules on the move. The text goes on from the player's name.
    pub fn rule(&mut self, text: impl Display, points: i32) -> &mut Ruling {
        self.rule_on(self.player, text, points)
    }

    pub fn rule_on(&mut self, seat: usize, text: impl Display, points: i32) -> &mut Ruling {
        let text = format!("{} {text}", self.names[seat]);
        self.rulings.push(Ruling { player: Some(seat + 1), text, points, ..Ruling::default() });
        self.rulings.last_mut().expect("one was just added")
    }

    pub fn next_turn(&mut self) {
        self.clock = Duration::ZERO;
        self.turn_began = self.rulings.len();
    }
}
