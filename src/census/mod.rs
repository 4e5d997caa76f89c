//! Every minimal trigger of a packet, up to the symmetries that fix the packet.
//!
//! The census goes size by size. The search for a size is a list of parts that share nothing but
//! fixed tables, so they can run in any order, and a part always takes the same number of steps.
//! Each part gives minimal triggers, and each class is then counted by listing its members.
//!
//! ```
//! use dejaku::census::Census;
//! use dejaku::{Budget, Packet};
//!
//! let packet = Packet { row: 1, column: 1, digit: 1 };
//! let census = Census::take(&"latin3".parse()?, packet, None, &mut Budget::unlimited())?;
//! assert!(census.is_complete());
//! assert_eq!(census.sizes().iter().flatten().map(|class| class.members).sum::<u64>(), 204);
//! # Ok::<(), dejaku::Error>(())
//! ```

mod class;
mod hall;
mod listed;
mod pairs;
mod part;
mod placing;
mod profile;
mod search;
mod share;
mod sizes;
mod stabiliser;
mod target;
mod templates;
#[cfg(test)]
mod tests;

pub use class::Class;
pub(crate) use share::Plan;
pub use sizes::Census;

/// The default budget without a size limit. On most grids such a census would never finish.
pub(crate) const STEPS: u64 = 40_000_000;
