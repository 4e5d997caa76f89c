//! The `triggers` command.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::Subcommand;
use indicatif::ProgressBar;

use super::figure::fill;
use super::variety::one_packet;
use super::{Options, Status, output};
use crate::answer::triggers::Triggers;
use crate::census::Census;
use crate::error::Result;
use crate::figure::Figure;
use crate::format::make_folder;
use crate::packet::PacketSet;
use crate::solving::Simple;
use crate::strategy::Strategies;

/// Without a size to stop at, most grids have no end. This reaches size 12 in 9×9.
const STEPS: u64 = 40_000_000;

#[derive(Subcommand)]
pub(super) enum Command {
    /// List the minimal triggers of a packet, up to symmetry
    #[command(after_help = "Each class is a line: size, members, consistent or not, the simplest \
        strategy that derives it (general if none does), and one member.\n\n\
        Examples:\n  dejaku triggers --packet 'r1c1!=1' --max-size 11\n  \
        dejaku triggers --packet 'r1c1!=1' --geometry 4x4 --counts")]
    Triggers(Arguments),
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
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Status> {
        let Self::Triggers(arguments) = self;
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

        let shown = Mutex::new((0, ProgressBar::hidden()));
        let watch = |size: usize, parts: usize| {
            let mut shown = shown.lock().expect("drawing does not panic");
            if shown.0 != size {
                *shown = (size, output::progress(&format!("size {size}"), parts as u64));
            }
            shown.1.inc(1);
        };
        let census = Census::take_watched(
            &geometry,
            packet,
            arguments.max_size,
            &mut budget.clone(),
            &watch,
        )?;
        drop(shown);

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

/// Writes the first nameless classes, and gives the paths.
fn draw(answer: &Triggers, count: usize, folder: &Path) -> Result<Vec<String>> {
    let mut figures = Vec::new();
    for (number, entry) in (1..).zip(answer.nameless().take(count)) {
        let implied = PacketSet::from_packets(entry.set.geometry(), [answer.packet])?;
        let note = format!("{} triggers {}", entry.notation, implied.notation());
        let figure = Figure::deduction(&Simple::vouched(entry.set.clone(), implied)).noted(&note);
        figures.push((format!("nameless-{number}"), figure));
    }
    Ok(fill(folder, &figures)?.files)
}
