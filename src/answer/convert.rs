//! The answer of `convert`.

use std::fmt;

use serde::Serialize;

use crate::error::Result;
use crate::format::Format;
use crate::packet::PacketSet;

#[derive(Serialize)]
pub(crate) struct Converted {
    /// The set and its note, in the format.
    pub text: String,
}

impl Converted {
    /// With `lossy`, a format that holds only clues drops the other packets.
    pub fn new(set: &PacketSet, note: &str, format: Format, lossy: bool) -> Result<Self> {
        Ok(Self { text: format.write(set, note, lossy)? })
    }
}

impl fmt::Display for Converted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
