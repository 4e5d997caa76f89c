//! `play`. A game changes from move to move, so it is no request, but its setup and its answers are
//! declared here once. This is no stable interface.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use super::argument::{Given, Scope};
use super::by_name::{self, Reply};
use super::context::Context;
use super::request::request;
use super::text::Source;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::format::{read_text, write_unless_locked};
use crate::game::{self, Game, Ruling, Setup, View};
use crate::generate::Level;
use crate::packet::{Geometry, PacketSet};

request! {
    /// The settings of a new game, as `dejaku play --help` describes them.
    NewGame(game: &str; seed: u64) {
        players: Vec<String> = Vec::new(),
        number: Option<usize> = None,
        level: Option<Level> = None,
        rounds: Option<usize> = None,
        clock: Option<bool> = None,
        minutes: Option<u64> = None,
        handicaps: Option<Vec<i32>> = None,
    }
}

impl NewGame<'_> {
    /// `puzzles` are the user's own.
    pub(crate) fn setup(&self, puzzles: Vec<PacketSet>) -> Result<Setup> {
        let Self { seed, number, level, rounds, clock, minutes, .. } = *self;
        let players = self.players.iter().map(|seat| seat.parse()).try_collect()?;
        let game: game::Kind = self.game.parse()?;
        let handicaps = self.handicaps.clone();
        Ok(Setup { game, players, seed, puzzles, number, level, rounds, clock, minutes, handicaps })
    }
}

/// A game in which a human is to move, unless it is over.
pub struct Session(Game);

impl Session {
    /// `arguments` are those of [`NewGame`], in JSON.
    pub fn start(arguments: &str, puzzles: Vec<PacketSet>, scope: &Scope) -> Result<Self> {
        let given = Given { name: "a game", value: &by_name::parse(arguments)?, scope };
        let setup = NewGame::read(given, |new| new.setup(puzzles))?;
        let budget = &scope.context.budget_or(u64::MAX);
        Self::of(Game::new_within(setup, budget)?, budget)
    }

    pub fn load(saved: &Source, context: &Context) -> Result<Self> {
        let budget = &context.budget_or(u64::MAX);
        Self::of(saved.parse(read_text, |text| Game::load_within(text, budget))?, budget)
    }

    fn of(mut game: Game, budget: &Budget) -> Result<Self> {
        game.advance_within(budget)?;
        Ok(Self(game))
    }

    pub fn geometry(&self) -> Geometry {
        self.0.geometry()
    }

    /// Makes a move that took so long, and lets the computers reply.
    pub fn play(&mut self, line: &str, seconds: f64, context: &Context) -> Result<Reply> {
        let took = Duration::try_from_secs_f64(seconds)
            .map_err(|_| Error::input(format!("a move cannot take {seconds} seconds")))?;
        let mut rulings = self.0.play_within(line, took, &context.budget_or(u64::MAX))?;
        // An interrupt here would leave a computer in turn.
        rulings.extend(self.0.advance()?);
        Ok(Reply::of(&Played::new(rulings, &self.0)))
    }

    pub fn view(&self) -> Reply {
        Reply::of(&Played::so_far(&self.0))
    }

    pub fn show(&self) -> String {
        self.0.view().to_string()
    }

    pub fn save(&self) -> String {
        self.0.save()
    }

    /// The save of a game that is in play elsewhere is refused.
    pub fn save_as(&self, path: &Path) -> Result<()> {
        write_unless_locked(path, self.save().as_bytes())
    }

    pub fn rules(&self) -> String {
        let moves = self.0.kind().moves().into_iter();
        let moves = moves.map(|(typed, meaning)| format!("{typed}: {meaning}")).join("\n");
        format!("{}\n\n{moves}", self.0.kind().rules().trim_end())
    }
}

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
