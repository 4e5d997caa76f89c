//! Experiments on the games, by seeded play between computers.
//!
//! Game n of a study is the game that `play` deals for the study's seed plus n, so any one of them
//! can be watched.

mod estimate;
mod seats;

use rayon::prelude::*;
use serde::Serialize;

pub(crate) use estimate::Estimate;
pub(crate) use seats::{Seats, first_player, handicaps};

use super::Skill;
use super::cards::{GOOD, play_challenge, play_solitaire};
use crate::budget::Budget;
use crate::error::Result;

pub(crate) const FEWEST_GAMES: usize = 30;
/// The random and greedy players are quick, so they play this many times as many games.
const QUICK_GAMES_FACTOR: usize = 10;
/// What a budget is charged for a game of the look-ahead player.
const STEPS_FOR_A_GAME: usize = 10_000;
/// The number of games between checks of the budget.
const BATCH: usize = 200;

/// Plays games on all threads, and gives their outcomes in order.
pub(crate) struct Trials<'a> {
    /// For the look-ahead player.
    pub games: usize,
    pub seed: u64,
    pub budget: &'a mut Budget,
    /// Called with the number of games that have just ended.
    pub progress: &'a dyn Fn(usize),
}

impl Trials<'_> {
    fn count(&self, skill: Skill) -> usize {
        self.games * if skill == Skill::LookAhead { 1 } else { QUICK_GAMES_FACTOR }
    }

    /// `play` is given a game's number from 0, and its seed.
    fn run<T: Send>(
        &mut self,
        skill: Skill,
        play: impl Fn(usize, u64) -> T + Sync,
    ) -> Result<Vec<T>> {
        let count = self.count(skill);
        let seed = self.seed;
        let mut outcomes = Vec::new();
        for start in (0..count).step_by(BATCH) {
            let batch = start..count.min(start + BATCH);
            self.budget.spend((batch.len() * (STEPS_FOR_A_GAME * self.games / count)) as u64)?;
            outcomes.par_extend(
                batch.into_par_iter().map(|game| play(game, seed.wrapping_add(game as u64))),
            );
            (self.progress)(outcomes.len() - start);
        }
        Ok(outcomes)
    }
}

/// How one player fares in Solitaire.
#[derive(Clone, Debug, Serialize, serde::Deserialize)]
pub(crate) struct Patience {
    pub skill: Skill,
    pub games: usize,
    pub won: Estimate,
    /// The share of all games that end with more than 10 points.
    pub excellent: Estimate,
    /// Of the games that were won, if there are enough.
    pub score: Option<Estimate>,
    /// How many games were won with 0, 1, … 27 points.
    pub scores: Vec<usize>,
}

pub(crate) fn solitaire(trials: &mut Trials) -> Result<Vec<Patience>> {
    let study = |skill| {
        let ends = trials.run(skill, |_, seed| {
            let end = play_solitaire(skill, seed);
            end.is_won().then(|| end.score())
        })?;
        let games = ends.len();
        let won = ends.into_iter().flatten().collect::<Vec<_>>();
        let count = |test: &dyn Fn(i32) -> bool| won.iter().filter(|&&score| test(score)).count();
        Ok(Patience {
            skill,
            games,
            won: Estimate::share(won.len() as f64, games),
            excellent: Estimate::share(count(&|score| score > GOOD) as f64, games),
            score: Estimate::mean(&won.iter().map(|&score| f64::from(score)).collect::<Vec<_>>()),
            scores: (0..=27).map(|points| count(&|score| score == points)).collect(),
        })
    };
    Skill::ALL.into_iter().map(study).collect()
}

/// Two-player Challenge between two skills, with the seats alternating.
#[derive(Clone, Debug, Serialize, serde::Deserialize)]
pub(crate) struct Duel {
    pub skill: Skill,
    pub against: Skill,
    pub games: usize,
    /// A draw is no win.
    pub won: Estimate,
    pub draws: usize,
    /// In points.
    pub lead: Option<Estimate>,
}

pub(crate) fn duels(trials: &mut Trials) -> Result<Vec<Duel>> {
    let study = |(skill, against)| {
        let leads = trials.run(skill, |game, seed| {
            let mut skills = [against; 2];
            let seat = game % 2;
            skills[seat] = skill;
            let scores = play_challenge(&skills, seed).scores;
            f64::from(scores[seat] - scores[1 - seat])
        })?;
        let won = leads.iter().filter(|&&lead| lead > 0.0).count();
        let draws = leads.iter().filter(|&&lead| lead == 0.0).count();
        let games = leads.len();
        let lead = Estimate::mean(&leads);
        Ok(Duel { skill, against, games, won: Estimate::share(won as f64, games), draws, lead })
    };
    [(Skill::LookAhead, Skill::Greedy), (Skill::Greedy, Skill::Random)]
        .into_iter()
        .map(study)
        .collect()
}
