//! The long searches: the census of triggers, counting, and few packets, and studies of games.

use std::path::PathBuf;

use serde::Deserialize;

use super::{Asked, Reply};
use crate::answer::fewest::Fewest;
use crate::answer::orbits::{Orbits, Patterns};
use crate::answer::shard::Stored;
use crate::answer::study::Study;
use crate::answer::triggers::Triggers;
use crate::census::{Census, STEPS};
use crate::error::Result;
use crate::fewest::{Plan, Settings};
use crate::shard::{Job, Merged, Shard, Store};
use crate::strategy::Strategies;
use crate::symmetry::counting::{Burnside, Region};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Question {
    /// The text by which a store and a worker know the search.
    Job {
        search: Search,
    },
    Run {
        search: Search,
        store: Option<Folder>,
    },
    Shard {
        search: Search,
        store: Folder,
        number: usize,
    },
    Study {
        question: String,
        games: Option<usize>,
        seed: u64,
    },
    Patterns {
        clues: usize,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Search {
    Triggers {
        packet: String,
        max_size: Option<usize>,
        counts: bool,
        strategies: Option<Vec<String>>,
    },
    Orbits {
        band: bool,
        automorphisms: bool,
    },
    Fewest {
        seed: Option<u64>,
        walks: Option<usize>,
        steps: Option<u64>,
        from: Option<String>,
    },
}

#[derive(Deserialize)]
pub(super) struct Folder {
    path: PathBuf,
    shards: Option<usize>,
}

impl Question {
    pub fn answer(self, asked: &Asked) -> Result<Reply> {
        let call = asked.call;
        let open = |Folder { path, shards }, search: &Search| {
            Store::open(&path, &search.job(asked)?, shards)
        };
        let fill = |store: &Store, shards: &[Shard]| {
            store.fill(shards, &call.budget(), || call.advance("shards", 1, shards.len()))
        };
        match self {
            Self::Job { search } => Ok(Reply::text(search.job(asked)?.to_json())),
            Self::Run { search, store: None } => search.answer(None, asked),
            Self::Run { search, store: Some(folder) } => {
                let store = open(folder, &search)?;
                fill(&store, &store.missing())?;
                search.answer(Some(store.merge()?), asked)
            }
            Self::Shard { search, store, number } => {
                let store = open(store, &search)?;
                let shard = Shard::new(number, store.count())?;
                let is_missing = store.missing().contains(&shard);
                fill(&store, is_missing.then_some(shard).as_slice())?;
                Ok(Reply::of(&Stored::new(&store, shard, is_missing)))
            }
            Self::Study { question, games, seed } => {
                let watch = |games| call.advance("games", games, 0);
                Ok(Reply::of(&Study::of(
                    question.parse()?,
                    games,
                    seed,
                    &mut call.budget(),
                    watch,
                )?))
            }
            Self::Patterns { clues } => {
                Ok(Reply::of(&Patterns::of(asked.geometry, clues, &mut call.budget())?))
            }
        }
    }
}

impl Search {
    fn job(&self, asked: &Asked) -> Result<Job> {
        let geometry = asked.geometry;
        match *self {
            Self::Triggers { ref packet, max_size, ref strategies, .. } => {
                // A bad name should not wait for the end of a long search.
                choose(strategies)?;
                Job::triggers(geometry, geometry.packet(asked.packet(packet)?), max_size)
            }
            Self::Orbits { band, automorphisms } => Ok(Job::orbits(geometry, band, automorphisms)),
            Self::Fewest { .. } => Ok(Job::fewest(geometry, self.walks(asked)?)),
        }
    }

    fn walks(&self, asked: &Asked) -> Result<Settings> {
        let usual = Settings::default();
        let Self::Fewest { seed, walks, steps, from } = self else { return Ok(usual) };
        Ok(Settings {
            seed: seed.unwrap_or(usual.seed),
            walks: walks.unwrap_or(usual.walks),
            steps: steps.unwrap_or(usual.steps),
            from: from.as_ref().map(|set| asked.set(set)).transpose()?,
        })
    }

    /// It searches, unless it is given the result of the shards.
    fn answer(&self, merged: Option<Merged>, asked: &Asked) -> Result<Reply> {
        let (geometry, call, budget) = (asked.geometry, asked.call, &mut asked.call.budget());
        Ok(match *self {
            Self::Triggers { ref packet, max_size, counts, ref strategies } => {
                let (packet, strategies) =
                    (geometry.packet(asked.packet(packet)?), choose(strategies)?);
                let budget = call.budget_or(if max_size.is_some() { u64::MAX } else { STEPS });
                let watch = |size, parts| call.advance(&format!("size {size}"), 1, parts);
                let census = match merged {
                    Some(Merged::Triggers(census)) => census,
                    _ => Census::take_watched(
                        geometry,
                        packet,
                        max_size,
                        &mut budget.clone(),
                        &watch,
                    )?,
                };
                let answer = Triggers::of(geometry, packet, &census);
                Reply::of(&if counts {
                    answer
                } else {
                    answer.listing(&census, &strategies, &budget)?
                })
            }
            Self::Orbits { band, automorphisms } => {
                let watch = |parts| call.advance("parts", 1, parts);
                let table = match merged {
                    Some(Merged::Orbits(table)) => table,
                    _ => Burnside::of(Region::new(geometry, band)?, automorphisms, budget, watch)?,
                };
                Reply::of(&Orbits::new(table, geometry, if band { "bands" } else { "boards" }))
            }
            Self::Fewest { .. } => {
                let settings = self.walks(asked)?;
                let walks = settings.walks;
                let watch = || call.advance("walks", 1, walks);
                Reply::of(&Fewest::of(&match merged {
                    Some(Merged::Fewest(found)) => found,
                    _ => Plan::new(geometry, settings, budget)?.search(budget, watch)?,
                }))
            }
        })
    }
}

fn choose(names: &Option<Vec<String>>) -> Result<Strategies> {
    names.as_ref().map_or(Ok(Strategies::all()), |names| Strategies::named(names, false))
}
