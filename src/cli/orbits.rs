//! The `orbits` command.

use super::{Options, Status};
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Arguments {}

impl Arguments {
    pub fn run(self, _options: &Options) -> Result<Status> {
        Err(Error::input("this command is not built yet"))
    }
}
