//! `convert`.

use super::{Options, Status};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub fn run(self, _: &Options) -> Result<Status> {
        match self {}
    }
}
