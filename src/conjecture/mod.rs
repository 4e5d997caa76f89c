//! Instruments for Conjecture 3.1: is every solving symmetry a product of simple ones?

mod factor;
mod family;
mod fibres;
mod generated;
mod giants;
#[cfg(test)]
mod tests;
mod universe;

pub use factor::Factorisation;
pub(crate) use family::Family;
pub(crate) use fibres::Sizes;
pub use generated::Triggers;
pub(crate) use generated::{Domain, Generated};
pub(crate) use universe::{MAX_PACKETS, Mask, Toggle, Universe};
