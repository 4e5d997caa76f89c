//! The answer of `play`, to a move or for a whole game.

use std::fmt;

use serde::Serialize;

use crate::game::{Game, Ruling, View};

#[derive(Serialize)]
pub(crate) struct Played {
    rulings: Vec<Ruling>,
    #[serde(flatten)]
    view: View,
}

impl Played {
    /// Some rulings, and how the game stands after them.
    pub fn new(rulings: Vec<Ruling>, game: &Game) -> Self {
        Self { rulings, view: game.view() }
    }

    pub fn so_far(game: &Game) -> Self {
        Self::new(game.rulings().cloned().collect(), game)
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rulings.iter().try_for_each(|ruling| writeln!(f, "{ruling}"))?;
        self.view.fmt(f)
    }
}
