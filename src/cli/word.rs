//! `apply` and `equal`.

use clap::Subcommand;

use super::figure::Drawing;
use super::input::{self, INPUT};
use super::variety::Style;
use super::{Options, Status};
use crate::answer::word::Equal;
use crate::error::Result;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Apply a word of symmetries and solving symmetries, right to left
    #[command(after_help = "Example:\n  dejaku apply 'r1c1=5' --symmetry 'r * (159483726)'")]
    Apply {
        #[arg(help = INPUT)]
        input: String,
        /// The word, or @FILE
        #[arg(long, value_name = "WORD")]
        symmetry: String,
        #[command(flatten)]
        style: Style,
    },
    /// Decide whether two words are one map on all packet sets
    #[command(after_help = "Example:\n  dejaku equal B13 'r^2 * B12 * r^2'")]
    Equal {
        /// A word, or @FILE
        #[arg(value_name = "WORD")]
        left: String,
        /// Another
        #[arg(value_name = "WORD")]
        right: String,
    },
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Status> {
        match self {
            Self::Apply { input, symmetry, style } => {
                let drawing = Drawing::of(options, &input);
                options.each_with(
                    &input,
                    |geometry| input::map(&symmetry, geometry, &mut options.budget()),
                    |map, set, _| Ok(style.answer(drawing, map.apply(set), None)),
                )
            }
            Self::Equal { left, right } => {
                let (geometry, budget) = (options.geometry(), &mut options.budget());
                let (left, right) =
                    (input::map(&left, &geometry, budget)?, input::map(&right, &geometry, budget)?);
                options.answer(&Equal::of(&left, &right, budget)?)
            }
        }
    }
}
