//! V(P), the boards that contain a packet set, and what follows from it.
//!
//! There are two engines. Dancing Links is quick on puzzles, but takes exponential time on some
//! sparse sets, such as those that hide a pigeonhole argument. A SAT solver is slow to start, but
//! learns. Callers do not choose: [`Boards`] searches, and asks the solver whenever it stalls.

mod boards;
mod clauses;
mod implication;
mod links;
mod minimal;
#[cfg(test)]
mod tests;

pub use boards::Boards;
pub(crate) use clauses::{Clauses, lemmas, placed};
