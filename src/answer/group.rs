//! The answers of the `group` commands.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use crate::budget::Budget;
use crate::error::Result;
use crate::symmetry::{Group, Symmetry};

#[derive(Serialize)]
pub(crate) struct Order {
    #[serde(serialize_with = "super::text")]
    pub order: BigUint,
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.order)
    }
}

#[derive(Serialize)]
pub(crate) struct Word {
    word: Option<String>,
    length: Option<usize>,
}

impl Word {
    pub fn of(symmetry: &Symmetry, group: &Group, budget: &mut Budget) -> Result<Self> {
        let shortest = group.shortest_word(symmetry, budget)?;
        let (word, length) = shortest.map(|shortest| (shortest.word, shortest.length)).unzip();
        Ok(Self { word, length })
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.word.as_ref().zip(self.length) {
            Some((word, 1)) => write!(f, "{word}\t1 letter"),
            Some((word, length)) => write!(f, "{word}\t{length} letters"),
            None => f.write_str("no word: it lies outside the group of these generators"),
        }
    }
}
