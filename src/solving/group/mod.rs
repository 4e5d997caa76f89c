//! Groups of deductions, alone or with symmetries of the grid.

mod action;
mod anatomy;
mod generated;
mod kinds;

pub(crate) use anatomy::Anatomy;
pub use generated::MapGroup;
