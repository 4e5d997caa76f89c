//! A game in play. It is the one thing that changes between calls.

use std::time::Duration;

use itertools::Itertools;
use serde::Deserialize;

use super::question::read;
use super::{Reply, Source};
use crate::answer::play::Played;
use crate::error::{Error, Result};
use crate::format::read_text;
use crate::game::{self, Setup};
use crate::packet::{Geometry, PacketSet};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Start {
    New(Box<New>),
    Load(Source),
}

#[derive(Deserialize)]
struct New {
    game: String,
    players: Vec<String>,
    seed: u64,
    number: Option<usize>,
    level: Option<String>,
    rounds: Option<usize>,
    clock: Option<bool>,
    minutes: Option<u64>,
    handicaps: Option<Vec<i32>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Play { line: String, seconds: f64 },
    View {},
    Show {},
    Save {},
    Rules {},
}

/// A game in which a human is to move, unless it is over.
pub struct Game(game::Game);

impl Game {
    /// Starts a game or loads one, as some JSON says. `puzzles` are the user's own.
    pub fn start(start: &str, puzzles: Vec<PacketSet>) -> Result<Self> {
        let mut game = match read(start)? {
            Start::New(new) => game::Game::new(new.setup(puzzles)?)?,
            Start::Load(source) => source.read(read_text, |text, _| game::Game::load(text))?,
        };
        game.advance()?;
        Ok(Self(game))
    }

    /// That of its grid.
    pub fn geometry(&self) -> Geometry {
        self.0.geometry()
    }

    /// Answers a request in JSON.
    pub fn act(&mut self, request: &str) -> Result<Reply> {
        let game = &mut self.0;
        Ok(match read(request)? {
            Request::Play { line, seconds } => {
                let took = Duration::try_from_secs_f64(seconds)
                    .map_err(|_| Error::input(format!("a move cannot take {seconds} seconds")))?;
                let rulings = [game.play(&line, took)?, game.advance()?].concat();
                Reply::of(&Played::new(rulings, game))
            }
            Request::View {} => Reply::of(&Played::so_far(game)),
            Request::Show {} => Reply::text(game.view()),
            Request::Save {} => Reply::text(game.save()),
            Request::Rules {} => {
                let moves = game.kind().moves().into_iter();
                let moves = moves.map(|(typed, meaning)| format!("{typed}: {meaning}")).join("\n");
                Reply::text(format!("{}\n\n{moves}", game.kind().rules().trim_end()))
            }
        })
    }
}

impl New {
    fn setup(self, puzzles: Vec<PacketSet>) -> Result<Setup> {
        let Self { game, players, seed, number, level, rounds, clock, minutes, handicaps } = self;
        let players = players.iter().map(|seat| seat.parse()).try_collect()?;
        let (game, level) = (game.parse()?, level.map(|level| level.parse()).transpose()?);
        Ok(Setup { game, players, seed, puzzles, number, level, rounds, clock, minutes, handicaps })
    }
}
