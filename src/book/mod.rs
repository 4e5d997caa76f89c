//! The book to print: the games' numbered puzzles, the clues of Hinto, and the solutions.

mod front;
mod layout;
mod pages;
mod paper;
#[cfg(feature = "png-pdf")]
mod pdf;
mod puzzles;
#[cfg(test)]
mod tests;
mod tiles;

pub use pages::Chapter;
pub use paper::Paper;
pub(crate) use puzzles::{Book, Entry};
