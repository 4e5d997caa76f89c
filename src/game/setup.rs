//! Which game, who plays it, and on what puzzle.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::friends::HANDICAPS;
use crate::budget::Budget;
use crate::error::{Error, Result, shorten};
use crate::generate::{self, Level, Puzzle};
use crate::packet::{Geometry, PacketSet};
use crate::prose::{counted, list};

pub(crate) const MAX_ROUNDS: usize = 20;
const MAX_MINUTES: u64 = 24 * 60;
const MAX_HANDICAP: i32 = 1000;
const MAX_NAME: usize = 16;
/// The budget for checking that a user's puzzle has one board.
const STEPS: u64 = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Standard,
    Challenge,
    Solitaire,
    Friends,
    Bureen,
    Tokei,
    Ichiban,
    Taimu,
    Hinto,
}

impl Kind {
    pub const ALL: [Self; 9] = {
        use Kind::*;
        [Standard, Challenge, Solitaire, Friends, Bureen, Tokei, Ichiban, Taimu, Hinto]
    };

    /// As it is typed.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn title(self) -> String {
        if self == Self::Friends { "Among Friends".to_owned() } else { format!("{self:?}") }
    }

    pub fn seats(self) -> RangeInclusive<usize> {
        match self {
            Self::Standard | Self::Solitaire | Self::Bureen | Self::Tokei => 1..=1,
            Self::Friends => 2..=5,
            _ => 2..=4,
        }
    }

    /// It is played with the shuffled cards, and not on a puzzle.
    pub fn has_cards(self) -> bool {
        matches!(self, Self::Challenge | Self::Solitaire)
    }

    /// Each player has a sheet of their own, and all race.
    pub fn is_race(self) -> bool {
        matches!(self, Self::Ichiban | Self::Taimu | Self::Hinto)
    }

    /// It is one of the five games of Sensations.
    pub fn is_sensation(self) -> bool {
        self.is_race() || matches!(self, Self::Bureen | Self::Tokei)
    }

    /// A player may end the game, or hand in a sheet, at will.
    pub fn can_stop(self) -> bool {
        !matches!(self, Self::Challenge | Self::Friends)
    }

    /// A whole sheet has a time limit.
    fn is_timed(self) -> bool {
        matches!(self, Self::Tokei | Self::Taimu | Self::Hinto)
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let plain = name.trim().to_lowercase();
        let plain = plain.strip_prefix("among-").unwrap_or(&plain);
        Self::ALL.into_iter().find(|kind| kind.name() == plain).ok_or_else(|| {
            let name = shorten(name, 40);
            let names = list(Self::ALL.map(Self::name), "and");
            Error::input(format!("there is no game named \"{name}\"; the games are {names}"))
        })
    }
}

/// How a computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Skill {
    Random,
    Greedy,
    LookAhead,
}

impl Skill {
    pub const ALL: [Self; 3] = [Self::Random, Self::Greedy, Self::LookAhead];

    pub fn name(self) -> &'static str {
        ["random", "greedy", "look-ahead"][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Seat {
    /// `None` for a human.
    pub skill: Option<Skill>,
    pub name: Option<String>,
}

impl FromStr for Seat {
    type Err = Error;

    /// Such as `greedy`, or `human:Ann`.
    fn from_str(text: &str) -> Result<Self> {
        let (kind, name) =
            text.split_once(':').map_or((text, None), |(kind, name)| (kind, Some(name)));
        let kind = kind.trim().to_lowercase().replace("lookahead", "look-ahead");
        let skill = Skill::ALL.into_iter().find(|skill| skill.name() == kind);
        if skill.is_none() && kind != "human" {
            let text = shorten(text, 40);
            let cause = format!("a player is human, random, greedy or look-ahead, not \"{text}\"");
            return Err(Error::input(cause).example("human:Ann,greedy"));
        }
        Ok(Self { skill, name: name.map(|name| name.trim().to_owned()) })
    }
}

/// What a user asks for. Whatever is left out gets the game's default.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub game: Kind,
    pub players: Vec<Seat>,
    pub seed: u64,
    /// The user's own, one for each round.
    pub puzzles: Vec<PacketSet>,
    /// Of the standard puzzles, or in the games of Sensations of its book.
    pub number: Option<usize>,
    pub level: Option<Level>,
    pub rounds: Option<usize>,
    pub clock: Option<bool>,
    pub minutes: Option<u64>,
    pub handicaps: Option<Vec<i32>>,
}

/// A setup with every default filled in. Together with the moves, it determines the game.
#[derive(Clone, Debug)]
pub(super) struct Deal {
    pub game: Kind,
    pub seats: Vec<Seat>,
    pub seed: u64,
    pub puzzles: Vec<Puzzle>,
    pub clock: bool,
    /// The time limit of each sheet, if the game has one.
    pub limits: Vec<Duration>,
    pub handicaps: Vec<i32>,
}

impl Setup {
    pub fn new(game: Kind) -> Self {
        Self {
            game,
            players: Vec::new(),
            seed: 0,
            puzzles: Vec::new(),
            number: None,
            level: None,
            rounds: None,
            clock: None,
            minutes: None,
            handicaps: None,
        }
    }

    pub(super) fn deal(self, budget: &Budget) -> Result<Deal> {
        let game = self.game;
        self.check_options()?;
        let seats = self.seats()?;
        let handicaps = match &self.handicaps {
            Some(given)
                if given.len() != seats.len()
                    || given.iter().any(|points| !(0..=MAX_HANDICAP).contains(points)) =>
            {
                let cause = format!(
                    "each of the {} players needs a handicap from 0 to {MAX_HANDICAP}",
                    seats.len()
                );
                return Err(Error::input(cause).example(HANDICAPS[..seats.len()].iter().join(",")));
            }
            Some(given) => given.clone(),
            None if game == Kind::Friends => HANDICAPS[..seats.len()].to_vec(),
            None => Vec::new(),
        };
        let rounds =
            if game.has_cards() { 0 } else { self.rounds.unwrap_or(self.puzzles.len().max(1)) };
        let (puzzles, levels): (Vec<_>, Vec<_>) = (0..rounds)
            .map(|round| self.puzzle(round, budget))
            .process_results(|each| each.unzip())?;
        if !puzzles.iter().map(|puzzle: &Puzzle| puzzle.set.geometry()).all_equal() {
            return Err(Error::input("the puzzles of all rounds must have one geometry"));
        }
        let clock = self.clock.unwrap_or(game.is_timed());
        let limit =
            |level: Level| Duration::from_secs(60 * self.minutes.unwrap_or(level.minutes()));
        let limits = levels.into_iter().filter(|_| clock && game.is_timed()).map(limit).collect();
        let deal = Deal { game, seats, seed: self.seed, puzzles, clock, limits, handicaps };
        if let Some(name) = deal.names().duplicates().next() {
            return Err(Error::input(format!("two players are named \"{name}\"")));
        }
        if game == Kind::Friends && deal.geometry() != Geometry::standard() {
            Err(Error::input("Among Friends needs a 9x9 puzzle"))
        } else {
            Ok(deal)
        }
    }

    /// An option that would be ignored is refused.
    fn check_options(&self) -> Result<()> {
        let game = self.game;
        let title = self.game.title();
        let sources = [!self.puzzles.is_empty(), self.number.is_some(), self.level.is_some()];
        let sources = sources.into_iter().filter(|&given| given).count();
        let rounds = self.rounds.unwrap_or(self.puzzles.len().max(1));
        let has_clock = game.is_timed() || matches!(game, Kind::Challenge | Kind::Friends);
        let cause = if game.has_cards() && sources > 0 {
            format!("{title} is played with shuffled cards, and takes no puzzle, number or level")
        } else if sources > 1 {
            "a puzzle, a number and a level each choose the puzzle; give only one".to_owned()
        } else if !game.is_race() && rounds != 1 {
            format!("{title} is played in one round, on one puzzle")
        } else if !(1..=MAX_ROUNDS).contains(&rounds) {
            format!("a game has 1 to {MAX_ROUNDS} rounds, with one puzzle each")
        } else if !self.puzzles.is_empty() && self.puzzles.len() != rounds {
            format!(
                "each round needs one puzzle: {} for {}",
                counted(self.puzzles.len(), "puzzle"),
                counted(rounds, "round")
            )
        } else if self.clock == Some(true) && !has_clock {
            format!("{title} has no time limit")
        } else if self.minutes.is_some() && (!game.is_timed() || self.clock == Some(false)) {
            "minutes are for Tokei, Taimu and Hinto, with their clock on".to_owned()
        } else if self.minutes.is_some_and(|minutes| !(1..=MAX_MINUTES).contains(&minutes)) {
            format!("a time limit is 1 to {MAX_MINUTES} minutes")
        } else if self.handicaps.is_some() && game != Kind::Friends {
            format!("{title} has no handicaps")
        } else {
            return Ok(());
        };
        Err(Error::input(cause))
    }

    fn seats(&self) -> Result<Vec<Seat>> {
        let range = self.game.seats();
        let title = self.game.title();
        let usual = [Seat::default(), Seat { skill: Some(Skill::Greedy), name: None }];
        let seats = if self.players.is_empty() { &usual[..*range.start()] } else { &self.players };
        let is_bad = |name: &String| {
            !(1..=MAX_NAME).contains(&name.chars().count()) || name.contains(char::is_control)
        };
        let cause = match range.end() {
            1 if seats.len() > 1 => format!("{title} has one seat, not {}", seats.len()),
            most if !range.contains(&seats.len()) => {
                format!("{title} is for 2 to {most} players, not {}", seats.len())
            }
            _ if seats.iter().flat_map(|seat| &seat.name).any(is_bad) => {
                format!("a player's name has 1 to {MAX_NAME} printable characters")
            }
            _ => return Ok(seats.to_vec()),
        };
        Err(Error::input(cause))
    }

    /// The puzzle of a round, and the level that sets its time limit.
    fn puzzle(&self, round: usize, budget: &Budget) -> Result<(Puzzle, Level)> {
        if let Some(set) = self.puzzles.get(round) {
            let level =
                if set.geometry().cell_count() > 81 { Level::Samurai } else { Level::Advanced };
            let place = |error: Error| match self.puzzles.len() {
                1 => error,
                _ => error.within(format!("puzzle {}", round + 1)),
            };
            return Ok((proper(set, budget).map_err(place)?, level));
        }
        match self.number.map(|number| number.saturating_add(round)) {
            Some(number) if self.game.is_sensation() => {
                Ok((generate::sensation(number, budget)?, generate::sensation_level(number)?))
            }
            Some(number) => Ok((generate::standard(number, budget)?, Level::Advanced)),
            None => {
                let level = self.level.unwrap_or(Level::Easy);
                Ok((
                    generate::of_level(level, self.seed.wrapping_add(round as u64), budget)?,
                    level,
                ))
            }
        }
    }
}

fn proper(set: &PacketSet, budget: &Budget) -> Result<Puzzle> {
    let refuse = |cause: &str| Err(Error::input(format!("this puzzle cannot be played: {cause}")));
    match set.puzzle() {
        None => return refuse("it has pencil marks, and a game needs clues alone"),
        Some(line) if !line.contains('.') => return refuse("it has no empty cell"),
        Some(_) => {}
    }
    let mut boards = set.boards();
    let budget = &mut budget.part(STEPS);
    match (boards.next_within(budget)?, boards.next_within(budget)?) {
        (Some(board), None) => Ok(Puzzle { set: set.clone(), board }),
        (None, _) => refuse("it has no board, and a game needs exactly one"),
        _ => refuse("it has several boards, and a game needs exactly one"),
    }
}

impl Deal {
    pub fn geometry(&self) -> Geometry {
        self.puzzles.first().map_or_else(Geometry::standard, |puzzle| puzzle.set.geometry().clone())
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.seats.iter().zip(1..).map(|(seat, number)| {
            let kind = seat
                .skill
                .map_or("Player", |skill| ["Random", "Greedy", "Look-ahead"][skill as usize]);
            let usual =
                if self.seats.len() > 1 { format!("{kind} {number}") } else { kind.to_owned() };
            seat.name.clone().unwrap_or(usual)
        })
    }
}
