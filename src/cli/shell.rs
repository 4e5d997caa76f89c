//! `completions` and `man`, both made from the description of the arguments.

mod manual;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use clap_complete::Shell;

use super::options::Options;
use super::output::Status;
use crate::ask::Text;
use crate::error::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Print the script that lets a shell complete commands and options
    #[command(after_help = "Examples:\n  \
        dejaku completions bash > ~/.local/share/bash-completion/completions/dejaku\n  \
        dejaku completions fish > ~/.config/fish/completions/dejaku.fish")]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print a manual page, or write them all
    #[command(after_help = "Examples:\n  dejaku man group order | man -l -\n  \
        dejaku man --out ~/.local/share/man/man1")]
    Man {
        /// The command whose page is wanted [default: the program itself]
        command: Vec<String>,
        /// Write the page of every command into this folder
        #[arg(long, short, value_name = "DIR", conflicts_with = "command")]
        out: Option<PathBuf>,
    },
}

impl Command {
    /// `program` describes all the arguments.
    pub fn run(self, mut program: clap::Command, options: &Options) -> Result<Status> {
        let text = match self {
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut program, "dejaku", &mut script);
                String::from_utf8_lossy(&script).into_owned()
            }
            Self::Man { command, out: None } => {
                manual::page(manual::find(&built(program), &command)?)
            }
            Self::Man { out: Some(folder), .. } => {
                return options.answer(&manual::write_all(&built(program), &folder)?);
            }
        };
        options.answer(&Text::from(text))
    }
}

/// The commands, each with its full name and the options that all share.
fn built(program: clap::Command) -> clap::Command {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    program
}
