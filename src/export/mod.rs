//! Results for other programs.

mod gap;

pub(crate) use gap::{Points, gap};
