//! `study`: its answer is a record in the form of those in `experiments/records`.

mod chart;

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::Serialize;

use super::argument::arguments;
use super::context::Context;
use super::request::{Request, request};
use crate::budget::Budget;
use crate::error::{Error, Result, shorten};
use crate::figure::Figure;
use crate::game::study::{self, Estimate, FEWEST_GAMES, Trials};
use crate::prose::{grouped, listed};
use chart::Findings;

const VERSION: u32 = 1;
const MAX_GAMES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    Solitaire,
    FirstPlayer,
    Handicaps,
    Duel,
}

impl Question {
    const ALL: [Self; 4] = [Self::Solitaire, Self::FirstPlayer, Self::Handicaps, Self::Duel];

    pub fn name(self) -> &'static str {
        ["solitaire", "first-player", "handicaps", "duel"][self as usize]
    }

    fn text(self) -> &'static str {
        match self {
            Self::Solitaire => "How often is Solitaire won, and with what score?",
            Self::FirstPlayer => "Has the first player an edge in Challenge?",
            Self::Handicaps => "Are the handicaps of Among Friends fair, and which would be?",
            Self::Duel => "Which computer player wins two-player Challenge?",
        }
    }

    fn usual_games(self) -> usize {
        [2000, 2000, 1000, 1000][self as usize]
    }
}

impl FromStr for Question {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let plain = name.trim().to_lowercase().replace('_', "-");
        Self::ALL.into_iter().find(|question| question.name() == plain).ok_or_else(|| {
            let name = shorten(name, 40);
            let names = listed(Self::ALL.map(Self::name));
            Error::input(format!("there is no study named \"{name}\"; the studies are {names}"))
        })
    }
}

/// Its findings are in its JSON and its chart.
#[derive(Serialize)]
pub struct StudyRecord {
    version: u32,
    experiment: &'static str,
    question: &'static str,
    inputs: Inputs,
    seed: u64,
    /// `None` without a limit.
    budget: Option<u64>,
    result: Findings,
    stopped: &'static str,
}

#[derive(Serialize)]
struct Inputs {
    games: usize,
    confidence: f64,
}

request! {
    /// Measures a game by seeded play between computers.
    Study(; question: Question) {
        /// The games of the look-ahead player in each setting. The others play ten times as many.
        games: Option<usize> = None,
        /// The seed of the first game.
        seed: u64 = 0,
    }
}

arguments! {
    Question: |given| given.text()?.parse();
}

impl Request for Study<'_> {
    type Answer = StudyRecord;

    fn run_within(&self, budget: &mut Budget, context: &Context) -> Result<StudyRecord> {
        let Self { question, seed, .. } = *self;
        let games = self.games.unwrap_or(question.usual_games());
        if !(FEWEST_GAMES..=MAX_GAMES).contains(&games) {
            let most = grouped(MAX_GAMES);
            return Err(Error::input(format!(
                "a study has {FEWEST_GAMES} to {most} games, not {games}"
            )));
        }
        let steps = Some(budget.left()).filter(|&steps| steps < u64::MAX);
        let progress = |games| context.advance("games", games, 0);
        let trials = &mut Trials { games, seed, budget, progress: &progress };
        let result = match question {
            Question::Solitaire => Findings::Solitaire(study::solitaire(trials)?),
            Question::FirstPlayer => Findings::Seats(study::first_player(trials)?),
            Question::Handicaps => Findings::Seats(study::handicaps(trials)?),
            Question::Duel => Findings::Duels(study::duels(trials)?),
        };
        Ok(StudyRecord {
            version: VERSION,
            experiment: question.name(),
            question: question.text(),
            inputs: Inputs { games, confidence: 0.95 },
            seed,
            budget: steps,
            result,
            stopped: "finished",
        })
    }
}

impl StudyRecord {
    /// The findings as a chart.
    pub fn figure(&self) -> Figure {
        self.result.chart(self.question)
    }
}

/// The chart of a record's `result`.
pub(super) fn chart_of(result: &serde_json::Value, title: &str) -> Result<Figure> {
    let findings = <Findings as serde::Deserialize>::deserialize(result);
    let findings =
        findings.map_err(|error| Error::input("this is no study's result").caused_by(error))?;
    Ok(findings.chart(title))
}

fn percent(share: Estimate) -> String {
    let [mean, low, high] = [share.mean, share.low, share.high].map(|share| 100.0 * share);
    format!("{mean:.1}% ({low:.1} to {high:.1})")
}

fn points(points: Option<Estimate>) -> String {
    points.map_or("too few games".to_owned(), |Estimate { mean, low, high }| {
        format!("{mean:.1} ({low:.1} to {high:.1})")
    })
}

impl fmt::Display for StudyRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\nThese are samples, with 95% intervals in brackets.", self.question)?;
        match &self.result {
            Findings::Solitaire(rows) => rows.iter().try_for_each(|row| {
                writeln!(f, "\n{}, {} games", row.skill.name(), grouped(row.games))?;
                writeln!(f, "  won           {}", percent(row.won))?;
                writeln!(f, "  excellent     {}", percent(row.excellent))?;
                writeln!(f, "  score if won  {}", points(row.score))
            }),
            Findings::Duels(rows) => rows.iter().try_for_each(|row| {
                writeln!(
                    f,
                    "\n{} against {}, {} games",
                    row.skill.name(),
                    row.against.name(),
                    grouped(row.games)
                )?;
                writeln!(
                    f,
                    "  won    {}\n  drawn  {}\n  lead   {}",
                    percent(row.won),
                    row.draws,
                    points(row.lead)
                )
            }),
            Findings::Seats(rows) => rows.iter().try_for_each(|row| {
                write!(
                    f,
                    "\n{} {} players, {} games",
                    row.players,
                    row.skill.name(),
                    grouped(row.games)
                )?;
                if let Some(handicaps) = &row.handicaps {
                    let whose = if handicaps.fitted { "fitted" } else { "the rulebook's" };
                    write!(f, ", {whose} handicaps {}", handicaps.points.iter().join(","))?;
                }
                for (seat, (wins, lead)) in (1..).zip(row.wins.iter().zip(&row.leads)) {
                    let uneven = if wins.holds(1.0 / row.players as f64) { "" } else { "  uneven" };
                    write!(
                        f,
                        "\n  seat {seat}  wins {:22}  lead {}{uneven}",
                        percent(*wins),
                        points(*lead)
                    )?;
                }
                writeln!(f)
            }),
        }
    }
}
