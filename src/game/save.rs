//! A saved game: its deal and its moves. Loading plays them again.

use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Game, Kind, STEPS_PER_MOVE, Seat, Setup, moves};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::packet::{Layout, PacketSet};

const VERSION: u64 = 1;
/// Several times the size of a game with the maximum number of moves.
const MAX_BYTES: usize = 16 << 20;

/// It is read first, since a later version may have other fields.
#[derive(Deserialize)]
struct Header {
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save {
    version: u64,
    game: Kind,
    players: Vec<Seat>,
    /// As text, since some readers of JSON would round it.
    seed: String,
    geometry: Layout,
    /// They are kept, so that a save outlives any change to the generator.
    puzzles: Vec<String>,
    clock: bool,
    /// The time limit of each round.
    minutes: Vec<u16>,
    handicaps: Vec<i32>,
    moves: Vec<String>,
    scores: Vec<Option<i32>>,
    /// CRC-32 of the compact JSON, with 0 in this place.
    checksum: u32,
}

impl Save {
    fn sum(&mut self) -> u32 {
        let stated = std::mem::take(&mut self.checksum);
        let sum = crc32fast::hash(&serde_json::to_vec(self).expect("a save is plain data"));
        self.checksum = stated;
        sum
    }
}

impl Game {
    /// The game as JSON.
    pub fn save(&self) -> String {
        let deal = &self.deal;
        let geometry = self.geometry();
        let line = |(took, chosen): &(Duration, moves::Move)| {
            format!("+{:.3} {}", took.as_secs_f64(), chosen.text(&geometry))
        };
        let mut save = Save {
            version: VERSION,
            game: deal.game,
            players: deal.seats.clone(),
            seed: deal.seed.to_string(),
            geometry: geometry.layout().clone(),
            puzzles: deal.puzzles.iter().map(|puzzle| puzzle.set.line()).collect(),
            clock: deal.clock,
            minutes: deal.limits.iter().map(|limit| (limit.as_secs() / 60) as u16).collect(),
            handicaps: deal.handicaps.clone(),
            moves: self.moves.iter().map(line).collect(),
            scores: self.scores(),
            checksum: 0,
        };
        save.checksum = save.sum();
        serde_json::to_string_pretty(&save).expect("a save is plain data") + "\n"
    }

    pub fn load(text: &str) -> Result<Self> {
        Self::load_within(text, &Budget::unlimited())
    }

    pub fn load_within(text: &str, budget: &Budget) -> Result<Self> {
        let damaged = |cause: String| {
            Error::input(format!("this is no saved game, or a damaged one: {cause}"))
        };
        let text = text.trim_start_matches('\u{feff}');
        if text.trim_start().starts_with('{')
            && let Ok(Header { version }) = serde_json::from_str(text)
            && version != VERSION
        {
            return Err(Error::version("saved game", version, VERSION));
        }
        if text.len() > MAX_BYTES {
            return Err(damaged(format!("it is larger than {} MB", MAX_BYTES >> 20)));
        }
        let mut save: Save =
            serde_json::from_str(text).map_err(|error| damaged(error.to_string()))?;
        if save.sum() != save.checksum {
            return Err(damaged("its checksum does not match its content".to_owned()));
        }
        replay(save, &mut budget.part(u64::MAX)).map_err(|error| match error {
            Error::Input(cause) => damaged(cause.to_string()),
            unknown => unknown,
        })
    }
}

fn replay(save: Save, budget: &mut Budget) -> Result<Game> {
    let geometry = save.geometry.geometry()?;
    let puzzles =
        save.puzzles.iter().map(|line| PacketSet::parse(line, Some(&geometry))).try_collect()?;
    let setup = Setup {
        players: save.players,
        seed: save.seed.parse().map_err(|_| Error::input("its seed is no number"))?,
        puzzles,
        clock: Some(save.clock),
        handicaps: Some(save.handicaps).filter(|handicaps| !handicaps.is_empty()),
        ..Setup::new(save.game)
    };
    let mut deal = setup.deal(budget)?;
    if deal.limits.len() != save.minutes.len() || deal.puzzles.len() != save.puzzles.len() {
        return Err(Error::input("its puzzles and time limits do not suit its game"));
    }
    deal.limits =
        save.minutes.iter().map(|&minutes| Duration::from_secs(60 * u64::from(minutes))).collect();
    let mut game = Game::start(deal);
    for (line, number) in save.moves.iter().zip(1..) {
        budget.spend(STEPS_PER_MOVE)?;
        let played = moves::parse(line, &game.geometry(), save.game)
            .and_then(|(took, chosen)| game.make(chosen, took.unwrap_or_default()));
        played.map_err(|error| error.within(format!("move {number}")))?;
    }
    if game.scores() == save.scores {
        Ok(game)
    } else {
        Err(Error::input("its moves do not give its scores"))
    }
}
