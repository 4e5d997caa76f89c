//! What the Python package needs beyond the public library. It is no stable interface.
//!
//! Sets and symmetries cross as values. All else is a question in JSON, whose reply is the record
//! that the program would print. Nothing here knows of Python's own interface.

mod batch;
mod call;
mod game;
mod question;
mod reader;
mod shards;
mod values;

pub use batch::{Given, Puzzles};
pub use call::{Call, Caller, Pairs, Progress};
pub use game::Game;
pub use question::{Reply, ask};
pub use reader::{Reader, Source, convert, parse};
pub use shards::{Store, Work};
pub use values::*;
