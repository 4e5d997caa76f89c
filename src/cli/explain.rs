//! The `explain` commands.

use clap::Subcommand;

use super::{Options, Status};
use crate::error::Result;

#[derive(Subcommand)]
pub(super) enum Command {}

impl Command {
    pub fn run(self, _options: &Options) -> Result<Status> {
        match self {}
    }
}
