//! The sizes of paper.

use std::str::FromStr;

use crate::error::{Error, Result, shorten};
use crate::figure::canvas::{Point, point};

/// The pages are the same on both, with other margins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8.5 × 11 inches.
    Letter,
}

impl Paper {
    /// In points.
    pub(super) fn size(self) -> Point {
        match self {
            Self::A4 => point(595.276, 841.89),
            Self::Letter => point(612.0, 792.0),
        }
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.trim().to_lowercase().as_str() {
            "a4" => Ok(Self::A4),
            "letter" => Ok(Self::Letter),
            _ => Err(Error::input(format!(
                "there is no paper named \"{}\"; the sizes are a4 and letter",
                shorten(name, 40)
            ))),
        }
    }
}
