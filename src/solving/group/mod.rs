//! Groups of deductions, alone or with symmetries of the grid.

mod action;
mod anatomy;
mod feeding;
mod generated;
mod kinds;
mod orbits;

pub(crate) use anatomy::Anatomy;
pub(crate) use feeding::Feeding;
pub use generated::MapGroup;
