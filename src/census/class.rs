//! A class of minimal triggers.

use crate::packet::PacketSet;

/// Minimal triggers that the symmetries which fix the packet take to one another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// One of them. Which one does not depend on how it was found.
    pub trigger: PacketSet,
    /// How many there are.
    pub members: u64,
    /// Whether they have a board.
    pub consistent: bool,
}
