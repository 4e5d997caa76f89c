//! All that the player in turn may know. Nothing else reaches a screen or a script.

use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::moves::{cell_name, column_letter, digit_list};
use super::setup::Deal;
use super::{Kind, Skill, leaders};
use crate::packet::{Geometry, digit_char};
use crate::prose::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Square {
    /// With a mask of notes.
    Empty(u16),
    FaceDown,
    /// A printed digit, or a clue that was bought.
    Given(usize),
    Filled(usize),
}

impl Square {
    pub fn digit(self) -> Option<usize> {
        match self {
            Self::Given(digit) | Self::Filled(digit) => Some(digit),
            _ => None,
        }
    }

    fn character(self) -> char {
        self.digit().map_or(if self == Self::FaceDown { '#' } else { '.' }, digit_char)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct View {
    pub game: Kind,
    pub over: bool,
    /// The seat that must move, from 1.
    pub turn: Option<usize>,
    /// How many moves have been made.
    pub moves: usize,
    /// Where the game stands, in a sentence or two.
    pub status: String,
    #[serde(flatten)]
    pub grid: Grid,
    pub players: Vec<Player>,
    /// Seats from 1, once the game is over. It is empty if a player who was alone has failed.
    pub winners: Option<Vec<usize>>,
    /// The time that this turn has taken.
    #[serde(rename = "seconds", serialize_with = "seconds")]
    pub clock: Duration,
    #[serde(serialize_with = "seconds_if_any")]
    pub limit: Option<Duration>,
    /// It would reveal the cards, so it is shown only at the end.
    pub seed: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid {
    pub geometry: Geometry,
    pub squares: Vec<Square>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Player {
    pub name: String,
    pub computer: Option<Skill>,
    /// `None` while it would tell which digits of a sheet are right.
    pub score: Option<i32>,
    /// The cards that lie face up in front of the player.
    pub hand: Vec<usize>,
    /// Those that no cell can take any more.
    pub aside: Vec<usize>,
}

impl View {
    pub(super) fn blank(deal: &Deal) -> Self {
        let player = |(name, seat): (String, &super::Seat)| Player {
            name,
            computer: seat.skill,
            ..Player::default()
        };
        Self {
            game: deal.game,
            over: false,
            turn: None,
            moves: 0,
            status: String::new(),
            grid: Grid { geometry: deal.geometry(), squares: Vec::new() },
            players: deal.names().zip(&deal.seats).map(player).collect(),
            winners: None,
            clock: Duration::ZERO,
            limit: None,
            seed: None,
        }
    }

    /// Names the winners: those with the highest score, unless the rules have chosen.
    pub(super) fn conclude(&mut self, seed: u64) {
        if !self.over {
            return;
        }
        self.seed = Some(seed.to_string());
        let scores = self.players.iter().map(|player| player.score.unwrap_or(0)).collect_vec();
        let winners = self
            .winners
            .get_or_insert_with(|| leaders(&scores).iter().map(|seat| seat + 1).collect());
        if scores.len() > 1 {
            let names = listed(winners.iter().map(|seat| &self.players[seat - 1].name));
            let verb = if winners.len() > 1 { "share the win" } else { "wins" };
            // A race has said whose sheet is shown.
            let sheet = if self.game.is_race() { self.status.as_str() } else { "" };
            self.status = format!("{names} {verb}. {sheet}").trim_end().to_owned();
        }
    }

    /// The player who must move.
    pub fn mover(&self) -> Option<&Player> {
        self.turn.map(|seat| &self.players[seat - 1])
    }

    /// Who must move, what is to do, and the time that is left.
    pub fn prompt(&self) -> String {
        let left =
            self.limit.map(|limit| format!(" {} left.", minutes(limit.saturating_sub(self.clock))));
        match self.mover() {
            Some(player) => {
                format!("{} to move. {}{}", player.name, self.status, left.unwrap_or_default())
            }
            None => format!("The game is over. {}", self.status),
        }
    }
}

/// Such as "12:05".
pub(crate) fn minutes(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

fn seconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    (time.as_millis() as f64 / 1000.0).serialize(serializer)
}

fn seconds_if_any<S: Serializer>(
    time: &Option<Duration>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    time.map(|time| time.as_secs()).serialize(serializer)
}

impl Grid {
    /// Each cell's name and notes.
    fn notes(&self) -> impl Iterator<Item = (String, String)> {
        self.squares.iter().enumerate().filter_map(|(cell, square)| match *square {
            Square::Empty(digits) if digits != 0 => {
                Some((cell_name(&self.geometry, cell), digit_list(digits)))
            }
            _ => None,
        })
    }

    /// Whether a cell's digit stands in one of its houses again.
    pub fn clashes(&self, cell: usize) -> bool {
        let digit = self.squares[cell].digit();
        digit.is_some()
            && self.geometry.peers(cell).iter().any(|&peer| self.squares[peer].digit() == digit)
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let given = |square: &Square| {
            if matches!(square, Square::Given(_)) { square.character() } else { '.' }
        };
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry(
            "grid",
            &self.squares.iter().map(|square| square.character()).join(""),
        )?;
        map.serialize_entry("given", &self.squares.iter().map(given).join(""))?;
        map.serialize_entry("notes", &self.notes().collect::<std::collections::BTreeMap<_, _>>())?;
        map.end()
    }
}

/// Rows of plain characters, with no rules for a screen reader to spell out.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.geometry.side();
        let boxes = self.geometry.box_shape();
        let gap = |column: usize| {
            if boxes.is_some_and(|(_, width)| column % width == 1) { "  " } else { " " }
        };
        let line = |mark: &dyn Fn(usize) -> char| {
            (1..=side).map(|column| format!("{}{}", gap(column), mark(column))).join("")
        };
        writeln!(f, "  {}", line(&column_letter))?;
        for row in 1..=side {
            let mark = |column| {
                self.geometry
                    .cell_at(row, column)
                    .map_or(' ', |cell| self.squares[cell].character())
            };
            writeln!(f, "{row:2}{}", line(&mark).trim_end())?;
        }
        match self.notes().map(|(cell, digits)| format!("{cell} {digits}")).join(", ") {
            notes if notes.is_empty() => Ok(()),
            notes => writeln!(f, "Notes: {notes}"),
        }
    }
}

impl Player {
    /// The cards in front of the player, if there are any.
    pub fn cards(&self) -> Option<String> {
        let piles = [("holds", &self.hand), ("aside", &self.aside)];
        let mut piles = piles.iter().filter(|pile| !pile.1.is_empty()).peekable();
        piles.peek()?;
        Some(piles.map(|(what, cards)| format!("{what} {}", cards.iter().join(" "))).join("; "))
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid.fmt(f)?;
        for player in &self.players {
            let score = player.score.map(|score| format!("score {score}"));
            let facts = score.into_iter().chain(player.cards()).join("; ");
            if !facts.is_empty() {
                writeln!(f, "{}: {facts}", player.name)?;
            }
        }
        f.write_str(&self.prompt())
    }
}
