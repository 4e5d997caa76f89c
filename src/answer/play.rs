//! The answer of `play`, to a move or for a whole game.

use std::fmt;
use std::time::Duration;

use itertools::Itertools;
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

    /// With the whole seconds since the last move on the clock.
    pub fn later(mut self, waited: Duration) -> Self {
        if !self.view.over {
            self.view.clock += Duration::from_secs(waited.as_secs());
        }
        self
    }

    /// The rulings and the prompt, without the grid.
    pub fn briefly(&self) -> String {
        self.rulings.iter().map(Ruling::to_string).chain([self.view.prompt()]).join("\n")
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
