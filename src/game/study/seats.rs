//! Whether a seat has an edge, when all play alike.

use itertools::{Itertools, iproduct};
use serde::Serialize;

use super::{Estimate, Trials};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::cards::play_challenge;
use crate::game::friends::{Friends, HANDICAPS, Start};
use crate::game::{Kind, Skill, leaders};
use crate::generate::{Level, of_level};

/// The maximum number of sets of handicaps that one fit tries.
const MAX_FIT_TRIES: usize = 16;

#[derive(Clone, Debug, Serialize, serde::Deserialize)]
pub(crate) struct Seats {
    pub players: usize,
    pub skill: Skill,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handicaps: Option<Handicaps>,
    pub games: usize,
    /// Each seat's share of the wins. Those who tie divide one.
    pub wins: Vec<Estimate>,
    /// Each seat's lead in points over the mean of the others.
    pub leads: Vec<Option<Estimate>>,
}

#[derive(Clone, Debug, Serialize, serde::Deserialize)]
pub(crate) struct Handicaps {
    /// They were fitted on other puzzles, and are not the rulebook's.
    pub fitted: bool,
    pub points: Vec<i32>,
}

impl Seats {
    /// From each game's scores.
    fn of(skill: Skill, handicaps: Option<Handicaps>, ends: &[Vec<i32>]) -> Self {
        let games = ends.len();
        let players = ends[0].len();
        let wins = wins(ends, &vec![0; players])
            .into_iter()
            .map(|wins| Estimate::share(wins, games))
            .collect();
        let lead = |seat: usize, scores: &[i32]| {
            f64::from(players as i32 * scores[seat] - scores.iter().sum::<i32>())
                / (players - 1) as f64
        };
        let leads = (0..players).map(|seat| {
            Estimate::mean(&ends.iter().map(|scores| lead(seat, scores)).collect_vec())
        });
        Self { players, skill, handicaps, games, wins, leads: leads.collect() }
    }
}

/// Each seat's wins, if `more` were added to its scores.
fn wins(ends: &[Vec<i32>], more: &[i32]) -> Vec<f64> {
    let mut wins = vec![0.0; more.len()];
    for scores in ends {
        let winners =
            leaders(&scores.iter().zip(more).map(|(score, more)| score + more).collect_vec());
        winners.iter().for_each(|&seat| wins[seat] += 1.0 / winners.len() as f64);
    }
    wins
}

pub(crate) fn first_player(trials: &mut Trials) -> Result<Vec<Seats>> {
    let study = |(players, skill)| {
        let skills = vec![skill; players];
        let ends = trials
            .run(skill, |_, seed| play_challenge(&skills, seed).scores[..players].to_vec())?;
        Ok(Seats::of(skill, None, &ends))
    };
    iproduct!(Kind::Challenge.seats(), Skill::ALL).map(study).collect()
}

/// The rulebook's handicaps, and fitted ones. Each game has an Easy puzzle of its own, and the
/// fit never meets the puzzles on which both are judged.
pub(crate) fn handicaps(trials: &mut Trials) -> Result<Vec<Seats>> {
    let interrupt = trials.budget.part(u64::MAX);
    let mut starts = |skipped: usize| -> Result<Vec<Start>> {
        let start = |_, seed: u64| {
            of_level(Level::Easy, seed.wrapping_add(skipped as u64), &interrupt)
                .map(|puzzle| Start::new(&puzzle))
        };
        trials.run(Skill::Greedy, start)?.into_iter().collect()
    };
    let judging = starts(0)?;
    let fitting = starts(judging.len())?;
    let mut studies = Vec::new();
    for (players, skill) in iproduct!(Kind::Friends.seats(), Skill::ALL) {
        let mut play = |starts: &[Start], points: &[i32]| {
            trials.run(skill, |game, seed| {
                Friends::new(starts[game], points).played_out(skill, seed).scores[..players]
                    .to_vec()
            })
        };
        let fit =
            fit(&HANDICAPS[..players], &mut interrupt.clone(), |points| play(&fitting, points))?;
        for (fitted, points) in [(false, HANDICAPS[..players].to_vec()), (true, fit)] {
            let ends = play(&judging, &points)?;
            studies.push(Seats::of(skill, Some(Handicaps { fitted, points }), &ends));
        }
    }
    Ok(studies)
}

/// Handicaps under which `play` gives even wins, as far as a descent from `start` finds them.
///
/// The lowest score opens the final round, which undoes most of any change. So each change is
/// played out, at first several times as large as the scores alone suggest, and kept only if it
/// helps.
fn fit(
    start: &[i32],
    budget: &mut Budget,
    mut play: impl FnMut(&[i32]) -> Result<Vec<Vec<i32>>>,
) -> Result<Vec<i32>> {
    let mut points = start.to_vec();
    let mut ends = play(start)?;
    let mut stride = 4;
    let none = vec![0; start.len()];
    for _ in 0..MAX_FIT_TRIES {
        let more = balancing_points(&ends, budget)?;
        if stride == 0 || more.iter().all_equal() {
            break;
        }
        let sums =
            points.iter().zip(more).map(|(points, more)| points + stride * more).collect_vec();
        let next = sums.iter().map(|sum| sum - sums.iter().min().unwrap_or(&0)).collect_vec();
        let next_ends = play(&next)?;
        if unevenness(&next_ends, &none) < unevenness(&ends, &none) {
            points = next;
            ends = next_ends;
        } else {
            stride /= 2;
        }
    }
    Ok(points)
}

fn unevenness(ends: &[Vec<i32>], more: &[i32]) -> f64 {
    wins(ends, more).iter().map(|wins| wins * wins).sum()
}

/// The points to add to each seat so that these games' wins are as even as a descent can get them.
fn balancing_points(ends: &[Vec<i32>], budget: &mut Budget) -> Result<Vec<i32>> {
    let mut more = vec![0; ends[0].len()];
    let mut least = unevenness(ends, &more);
    loop {
        budget.spend(ends.len() as u64)?;
        let steps = iproduct!(0..more.len(), [1, -1, 3, -3]).map(|(seat, step)| {
            let mut next = more.clone();
            next[seat] += step;
            (unevenness(ends, &next), next)
        });
        match steps.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some(better) if better.0 < least => (least, more) = better,
            _ => return Ok(more),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_planted_edge_is_found_and_evened() {
        let ends =
            iproduct!(0..12, 0..12, 0..12).map(|(a, b, c)| vec![a + 5, b, c + 2]).collect_vec();
        let seats = Seats::of(Skill::Random, None, &ends);
        assert_eq!(
            seats.leads.iter().map(|lead| lead.unwrap().mean).collect_vec(),
            [4.0, -3.5, -0.5]
        );
        assert!(seats.wins[0].low > 0.5);
        assert!((seats.wins.iter().map(|wins| wins.mean).sum::<f64>() - 1.0).abs() < 1e-3);
        let more = balancing_points(&ends, &mut Budget::unlimited()).unwrap();
        assert_eq!([more[1] - more[0], more[2] - more[0]], [5, 3]);
    }

    #[test]
    fn a_fit_settles_although_most_of_each_change_is_undone() {
        let play = |points: &[i32]| {
            let end = |(a, b)| vec![a + points[0] / 5, b + 6 + points[1] / 5];
            Ok(iproduct!(0..20, 0..20).map(end).collect())
        };
        let points = fit(&[0, 4], &mut Budget::unlimited(), play).unwrap();
        assert_eq!(points[0] / 5 - points[1] / 5, 6);
    }
}
