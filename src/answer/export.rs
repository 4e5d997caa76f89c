//! The answer of a command that writes text for another program.

use std::fmt;

use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Exported {
    pub text: String,
}

impl fmt::Display for Exported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
