//! Instruments for Conjecture 3.1: is every solving symmetry a product of simple ones?

mod generated;
mod giants;
mod universe;

pub(crate) use generated::{Domain, Generated, Triggers};
pub(crate) use universe::{MOST_PACKETS, Mask, Toggle, Universe};
