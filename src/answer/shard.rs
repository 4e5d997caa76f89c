//! The answer of a command with `--shard`.

use std::fmt;

use serde::Serialize;

use crate::shard::{Shard, Store};

#[derive(Serialize)]
pub(crate) struct Stored {
    shard: usize,
    of: usize,
    file: String,
    /// False if the store had it already.
    computed: bool,
}

impl Stored {
    pub fn new(store: &Store, shard: Shard, computed: bool) -> Self {
        let file = store.path(shard).display().to_string();
        Self { shard: shard.number(), of: store.count(), file, computed }
    }
}

impl fmt::Display for Stored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shard, of, file, computed } = self;
        write!(f, "shard {shard}/{of} is {} in {file}", if *computed { "now" } else { "already" })
    }
}
