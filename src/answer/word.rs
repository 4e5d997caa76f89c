//! The answer of `equal`.

use std::fmt;

use serde::Serialize;

use crate::budget::Budget;
use crate::error::Result;
use crate::packet::PacketSet;
use crate::solving::PacketMap;

#[derive(Serialize)]
pub(crate) struct Equal {
    equal: bool,
    witness: Option<PacketSet>,
    /// Where the two words send the witness.
    #[serde(skip_serializing_if = "Option::is_none")]
    images: Option<[PacketSet; 2]>,
}

impl Equal {
    pub fn of(left: &PacketMap, right: &PacketMap, budget: &mut Budget) -> Result<Self> {
        let witness = left.difference(right, budget)?;
        let images = witness.as_ref().map(|set| [left.apply(set), right.apply(set)]);
        Ok(Self { equal: witness.is_none(), witness, images })
    }
}

impl fmt::Display for Equal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((witness, [left, right])) = self.witness.as_ref().zip(self.images.as_ref()) else {
            return f.write_str("equal");
        };
        let [witness, left, right] = [witness, left, right].map(PacketSet::notation);
        write!(
            f,
            "different\non the set:        {witness}\nthe first gives:   {left}\nthe second gives:  {right}"
        )
    }
}
