//! Subgroups, given by the words of their generators, and the linear algebra of a geometry.

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;

use super::{Asked, Reply};
use crate::answer::group::{CLASS_STEPS, Growth, Info, Rank, Spectrum, Subspaces, Word};
use crate::error::{Error, Result, shorten};
use crate::symmetry::{Group, Symmetry};

type Words = Vec<String>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Question {
    /// Without words, those of the position group.
    Generators {
        words: Option<Words>,
        relabellings: bool,
    },
    Order {
        words: Words,
    },
    Contains {
        words: Words,
        symmetry: String,
    },
    Word {
        words: Words,
        symmetry: String,
    },
    Sample {
        words: Words,
        count: usize,
        seed: u64,
    },
    Info {
        words: Words,
    },
    Growth {
        words: Words,
        inverses: bool,
    },
    /// Of a cell or a packet.
    Stabiliser {
        words: Words,
        point: String,
    },
    Subspaces {
        words: Words,
    },
    Spectrum {},
    Rank {},
}

impl Question {
    pub fn answer(self, asked: &Asked) -> Result<Reply> {
        let (geometry, budget) = (asked.geometry, &mut asked.call.budget());
        let bounded = &mut asked.call.budget_or(CLASS_STEPS);
        Ok(match self {
            Self::Generators { words, relabellings } => {
                let group = match words {
                    Some(words) => asked.group(&words)?,
                    None => Group::positions(geometry)?,
                };
                Reply::value(&if relabellings { group.with_relabellings()? } else { group }.words())
            }
            Self::Order { words } => Reply::text(asked.group(&words)?.order()),
            Self::Contains { words, symmetry } => {
                Reply::value(&asked.group(&words)?.contains(&asked.symmetry(&symmetry)?))
            }
            Self::Word { words, symmetry } => {
                Reply::of(&Word::of(&asked.symmetry(&symmetry)?, &asked.group(&words)?, budget)?)
            }
            Self::Sample { words, count, seed } => {
                let (group, rng) = (asked.group(&words)?, &mut ChaCha8Rng::seed_from_u64(seed));
                let mut sample = Vec::new();
                for _ in 0..count {
                    asked.call.go_on()?;
                    let pi = Symmetry::from_houses_and_digits(geometry, &group.perms().random(rng));
                    sample.push(pi.to_string());
                }
                Reply::value(&sample)
            }
            Self::Info { words } => Reply::of(&Info::of(&asked.group(&words)?, false, bounded)),
            Self::Growth { words, inverses } => {
                let group = asked.group(&words)?;
                Reply::of(&Growth::of(
                    &if inverses { group.with_inverses() } else { group },
                    budget,
                )?)
            }
            Self::Stabiliser { words, point } => {
                let (cell, digit) = cell_or_packet(&point, asked)?;
                Reply::value(&asked.group(&words)?.stabiliser(cell, digit).words())
            }
            Self::Subspaces { words } => Reply::of(&Subspaces::of(&asked.group(&words)?, bounded)?),
            Self::Spectrum {} => Reply::of(&Spectrum::of(geometry, budget)?),
            Self::Rank {} => Reply::of(&Rank::of(geometry, budget)?),
        })
    }
}

fn cell_or_packet(text: &str, asked: &Asked) -> Result<(usize, Option<usize>)> {
    let geometry = asked.geometry;
    if text.contains(['=', '<', '≠']) {
        let index = asked.packet(text)?;
        return Ok((geometry.cell_of(index), Some(geometry.digit_of(index))));
    }
    let mut names = (0..geometry.cell_count()).map(|cell| geometry.cell_name(cell));
    let found = names.find_position(|name| name.eq_ignore_ascii_case(text.trim()));
    found.map(|(cell, _)| (cell, None)).ok_or_else(|| {
        Error::input(format!("\"{}\" is no cell of {geometry}", shorten(text, 30))).example("r1c1")
    })
}
