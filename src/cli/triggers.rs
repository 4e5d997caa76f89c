//! The `triggers` command, and beside it `fewest`.

mod fewest;
pub(super) mod shards;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::Subcommand;
use indicatif::ProgressBar;

use super::figure::fill;
use super::variety::one_packet;
use super::{Options, Status, output};
use crate::answer::triggers::Triggers;
use crate::budget::{Budget, Unknown};
use crate::census::{Census, STEPS};
use crate::error::{Error, Result};
use crate::figure::Figure;
use crate::format::make_folder;
use crate::packet::{Geometry, Packet, PacketSet};
use crate::shard::{Job, Merged};
use crate::solving::Simple;
use crate::strategy::Strategies;
use shards::{Ran, Shards};

#[derive(Subcommand)]
pub(super) enum Command {
    /// List the minimal triggers of a packet, up to symmetry
    #[command(after_help = "Each class is a line: size, members, consistent or not, the simplest \
        strategy that derives it (general if none does), and one member.\n\n\
        Examples:\n  dejaku triggers --packet 'r1c1!=1' --max-size 11\n  \
        dejaku triggers --packet 'r1c1!=1' --geometry 4x4 --counts\n  \
        dejaku triggers --packet 'r1c1!=1' --max-size 14 --shard 3/64 --store census")]
    Triggers(Arguments),
    Fewest(fewest::Arguments),
}

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The packet whose triggers are wanted
    #[arg(long)]
    packet: String,
    /// Stop at this many packets [default: at the end, or after 40,000,000 steps]
    #[arg(long, value_name = "N")]
    max_size: Option<usize>,
    /// Print only the counts for each size
    #[arg(long)]
    counts: bool,
    /// Name classes by these families and strategies only
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', conflicts_with = "counts")]
    strategy: Vec<String>,
    /// Draw the smallest nameless classes into this folder, as SVG, PNG, PDF and TikZ
    #[arg(long, short, value_name = "DIR", conflicts_with = "counts")]
    out: Option<PathBuf>,
    /// How many to draw
    #[arg(long, value_name = "N", default_value_t = 6, requires = "out")]
    figures: usize,
    #[command(flatten)]
    shards: Shards,
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Status> {
        let arguments = match self {
            Self::Triggers(arguments) => arguments,
            Self::Fewest(arguments) => return arguments.run(options),
        };
        let geometry = options.geometry();
        let packet = one_packet(&arguments.packet, &geometry)?;
        let strategies = match arguments.strategy.is_empty() {
            true => Strategies::all(),
            false => Strategies::named(&arguments.strategy, false)?,
        };
        let budget = options.budget_or(if arguments.max_size.is_some() { u64::MAX } else { STEPS });

        if let Some(folder) = &arguments.out {
            // A bad folder should not wait for the end of a long search.
            make_folder(folder)?;
        }

        let job = Job::triggers(&geometry, packet, arguments.max_size)?;
        let census = match arguments.shards.run(&job, options) {
            Ok(Ran::Shard) => return Ok(Status::Answered),
            Ok(Ran::Job(Merged::Triggers(census))) => census,
            // Every shard has a share of every size, so with one missing no size is whole.
            Err(Error::Unknown(Unknown::Budget)) if arguments.shards.shard.is_none() => {
                Census::unfinished(Unknown::Budget)
            }
            Err(error) => return Err(error),
            _ => take(&geometry, packet, arguments.max_size, &mut budget.clone())?,
        };

        let mut answer = Triggers::of(&geometry, packet, &census);
        if !arguments.counts {
            answer = answer.listing(&census, &strategies, &budget)?;
        }
        let drawn = arguments.out.map(|folder| draw(&answer, arguments.figures, &folder));
        if let Some(Ok(files)) = &drawn {
            answer.files.clone_from(files);
            if answer.nameless().next().is_none() {
                output::message("nothing was drawn: every consistent class has a name");
            }
        }
        // The census is printed even if a figure could not be written.
        options.answer(&answer)?;
        drawn.transpose()?;
        Ok(if answer.unknown { Status::Unknown } else { Status::Answered })
    }
}

/// The census, with a progress bar for each size.
fn take(
    geometry: &Geometry,
    packet: Packet,
    max_size: Option<usize>,
    budget: &mut Budget,
) -> Result<Census> {
    let shown = Mutex::new((0, ProgressBar::hidden()));
    Census::take_watched(geometry, packet, max_size, budget, &|size, parts| {
        let mut shown = shown.lock().expect("drawing does not panic");
        if shown.0 != size {
            *shown = (size, output::progress(&format!("size {size}"), parts as u64));
        }
        shown.1.inc(1);
    })
}

/// Writes the first nameless classes, and gives the paths.
fn draw(answer: &Triggers, count: usize, folder: &Path) -> Result<Vec<String>> {
    let mut figures = Vec::new();
    for (number, entry) in (1..).zip(answer.nameless().take(count)) {
        let implied = PacketSet::from_packets(entry.set.geometry(), [answer.packet])?;
        let note = format!("{} triggers {}", entry.notation, implied.notation());
        let figure =
            Figure::deduction(&Simple::new_unchecked(entry.set.clone(), implied)).noted(&note);
        figures.push((format!("nameless-{number}"), figure));
    }
    Ok(fill(folder, &figures)?.files)
}
