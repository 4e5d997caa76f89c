//! The six levels, each a range of the scale that `rate` uses.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, shorten};
use crate::prose::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the manual gives each level's ratings")]
#[non_exhaustive]
pub enum Level {
    Junior,
    Easy,
    Mild,
    Advanced,
    Fiendish,
    Samurai,
}

impl Level {
    pub(crate) const ALL: [Self; 6] =
        [Self::Junior, Self::Easy, Self::Mild, Self::Advanced, Self::Fiendish, Self::Samurai];

    /// Such as "Junior".
    pub(crate) fn title(self) -> &'static str {
        ["Junior", "Easy", "Mild", "Advanced", "Fiendish", "Samurai"][self as usize]
    }

    /// The time limit that the rules of Sensations suggest.
    pub(crate) fn minutes(self) -> u64 {
        [10, 10, 15, 20, 25, 45][self as usize]
    }

    pub(crate) fn ratings(self) -> Ratings {
        let (least, most) =
            [(0, 12), (0, 15), (23, 28), (30, 44), (50, 74), (23, 44)][self as usize];
        Ratings { least, most }
    }

    /// The strategies of those ratings, in words.
    pub(crate) fn strategies(self) -> &'static str {
        match self {
            Self::Junior => "hidden singles in boxes, with extra clues",
            Self::Easy => "hidden singles in boxes and lines",
            Self::Mild => "naked singles or locked candidates",
            Self::Advanced => "pairs, triples, small fish or wings",
            Self::Fiendish => "quads, large fish, colouring or chains",
            Self::Samurai => "five grids that overlap, Mild to Advanced",
        }
    }

    /// The fewest clues on a grid of this many cells: 36 of 81 for Junior.
    pub(super) fn clues(self, cells: usize) -> usize {
        if self == Self::Junior { (4 * cells).div_ceil(9) } else { 0 }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.title().to_lowercase())
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let is_meant = |level: &Self| level.title().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(is_meant).ok_or_else(|| {
            let name = shorten(name, 40);
            let levels = listed(Self::ALL);
            Error::input(format!("there is no level named \"{name}\"; the levels are {levels}"))
        })
    }
}

/// An inclusive range of ratings, in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ratings {
    pub least: u8,
    pub most: u8,
}

impl fmt::Display for Ratings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [least, most] = [self.least, self.most].map(|tenths| f64::from(tenths) / 10.0);
        match self.least {
            _ if self.least == self.most => write!(f, "{most:.1}"),
            0 => write!(f, "up to {most:.1}"),
            _ => write!(f, "{least:.1} to {most:.1}"),
        }
    }
}

impl FromStr for Ratings {
    type Err = Error;

    /// One rating, or two with a dash between.
    fn from_str(text: &str) -> Result<Self> {
        let tenths = |end: &str| {
            let rating = end.trim().parse::<f64>().ok().filter(|r| (0.0..=12.0).contains(r))?;
            let tenths = (rating * 10.0).round();
            (tenths / 10.0 == rating).then_some(tenths as u8)
        };
        let (least, most) = text.split_once('-').unwrap_or((text, text));
        match tenths(least).zip(tenths(most)) {
            Some((least, most)) if least <= most => Ok(Self { least, most }),
            _ => Err(Error::input(format!(
                "\"{}\" is neither a rating from 0 to 12, in tenths, nor two of them, the lower first",
                shorten(text, 40)
            ))
            .example("7.5-9")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_is_never_rounded() {
        for tenths in 0..=120 {
            let ratings: Ratings = format!("{}.{}0", tenths / 10, tenths % 10).parse().unwrap();
            assert_eq!((ratings.least, ratings.most), (tenths, tenths));
        }
        for text in ["3.25", "3.01-3.04", "12.1", "4-3", "NaN"] {
            assert!(text.parse::<Ratings>().is_err(), "{text}");
        }
    }
}
