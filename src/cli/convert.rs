//! `convert`.

use super::input::INPUT;
use super::options::Options;
use super::output::{self, Status};
use crate::ask::Request;
use crate::ask::export::Convert;
use crate::error::Result;
use crate::format::Format;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Write puzzles in another format
    #[command(after_help = "Example:\n  dejaku convert 'r1c1=5 r1c2!=34' --to pencilmarks")]
    Convert {
        #[arg(help = INPUT)]
        input: String,
        /// The format to write
        #[arg(long, value_name = "FORMAT", ignore_case = true)]
        to: Format,
        /// Where the format holds only clues, drop the other packets
        #[arg(long)]
        lossy: bool,
    },
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Status> {
        let Self::Convert { input, to, lossy } = self;
        let mut input = options.open(&input)?;
        if to == Format::Packets && !options.json {
            input.expect_one("a file of packets is one set")?;
        }
        let is_wrapped = !options.json && (input.peek().is_some() || input.has_second());
        let (head, foot) = if is_wrapped { to.wrapping() } else { ("", "") };
        let is_spaced = !options.json && to.has_rows() && input.has_second();
        output::stream(head.as_bytes());
        let status = options.each_noted(input, false, |set, note| {
            let mut converted = Convert::new(set, note, to).lossy(lossy).run(&options.context)?;
            converted.text.extend(is_spaced.then_some('\n'));
            Ok(converted)
        });
        output::stream(foot.as_bytes());
        Ok(status)
    }
}
