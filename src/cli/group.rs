//! The `group` commands.

use clap::Subcommand;

use super::{Options, Status, input, orbits};
use crate::answer::group::{Order, Word};
use crate::error::Result;

#[derive(Subcommand)]
pub(super) enum Command {
    /// The order of the group that some words generate
    #[command(after_help = "Example:\n  dejaku group order r B12 R12")]
    Order {
        /// The generators [default: all position symmetries]
        #[arg(value_name = "WORD")]
        words: Vec<String>,
    },
    /// A shortest word for a symmetry, without inverses
    #[command(after_help = "Example:\n  dejaku group word B13 --generators r B12")]
    Word {
        /// The symmetry to spell, or @FILE
        word: String,
        /// The letters to use [default: r B12 R12, or the geometry's own generators]
        #[arg(long, value_name = "WORD", num_args = 1..)]
        generators: Vec<String>,
    },
    Orbits(orbits::Arguments),
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Status> {
        match self {
            Self::Order { words } => {
                options.answer(&Order { order: options.group(&words)?.order() })
            }
            Self::Word { word, generators } => {
                let symmetry = input::symmetry(&word, &options.geometry())?;
                options.answer(&Word::of(
                    &symmetry,
                    &options.group(&generators)?,
                    &mut options.budget(),
                )?)
            }
            Self::Orbits(arguments) => arguments.run(options),
        }
    }
}
