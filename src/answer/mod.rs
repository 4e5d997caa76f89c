//! The records that the commands return. Serialised, they are the JSON; displayed, the plain output.

pub(crate) mod canon;
pub(crate) mod conjecture;
pub(crate) mod convert;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod fewest;
pub(crate) mod generate;
pub(crate) mod group;
pub(crate) mod orbits;
pub(crate) mod play;
pub(crate) mod shard;
pub(crate) mod study;
pub(crate) mod triggers;
pub(crate) mod variety;
pub(crate) mod word;

use std::fmt::Display;

use serde::{Serialize, Serializer};

/// A record with a JSON form and a plain one.
pub(crate) trait Answer: Serialize + Display {}

impl<T: Serialize + Display> Answer for T {}

/// For `serialize_with`: a value as its text, as for numbers that JSON readers would round.
pub(crate) fn text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
