//! Text in and out: files of puzzles, and whole files.

mod entries;
mod file;

pub(crate) use entries::{Entries, Entry};
pub(crate) use file::{make_folder, read_geometry, read_text, write_whole};
