//! `solve`, `closure`, `implies`, `trigger` and `minimise`.

use clap::{Subcommand, value_parser};

use super::batch::Page;
use super::figure::Drawing;
use super::input::{self, INPUT, Input};
use super::output::{self, Failure};
use super::{Options, Status};
use crate::answer::Answer;
use crate::answer::variety::{Implies, Packets, Solutions, Trigger};
use crate::budget::{Budget, Unknown};
use crate::error::{Error, Result};
use crate::format::Entry;
use crate::packet::{Board, Geometry, Packet, PacketSet};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Find a board of each puzzle, and count its boards
    #[command(after_help = "Example:\n  dejaku solve 1.....2..3.....4 --all")]
    Solve {
        #[arg(help = INPUT)]
        input: String,
        /// Stop counting at this many boards [default: 2]
        #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
        limit: Option<u64>,
        /// Print every board, with no limit unless one is given
        #[arg(long)]
        all: bool,
    },
    /// Add every packet that a set implies
    #[command(after_help = "Example:\n  dejaku closure 'r3c123456!=7' --notation")]
    Closure {
        #[arg(help = INPUT)]
        input: String,
        #[command(flatten)]
        style: Style,
    },
    /// Decide whether one set triggers another, on an empty grid
    #[command(
        after_help = "Example:\n  dejaku implies --trigger 'r18c1245689!=3' --packets 'r2345679c37!=3'"
    )]
    Implies {
        /// The packets that are given, or @FILE
        #[arg(long, value_name = "PACKETS")]
        trigger: String,
        /// The packets that should follow, or @FILE
        #[arg(long, value_name = "PACKETS")]
        packets: String,
    },
    /// Find a minimal reason for a packet among a set's other packets
    #[command(after_help = "Example:\n  dejaku trigger 'r3c123456!=7 r9c9=1' --packet 'r1c7!=7'")]
    Trigger {
        #[arg(help = INPUT)]
        input: String,
        /// The packet to explain
        #[arg(long)]
        packet: String,
    },
    /// Drop packets for as long as the boards stay the same
    #[command(
        alias = "minimize",
        after_help = "Example:\n  dejaku minimise 'r1c1=5 r1c2!=5' --notation"
    )]
    Minimise {
        #[arg(help = INPUT)]
        input: String,
        #[command(flatten)]
        style: Style,
    },
}

/// How a resulting packet set is printed.
#[derive(clap::Args)]
pub(super) struct Style {
    /// Print packets by name, such as r12c789!=7, and not as a line of cells
    #[arg(long)]
    pub notation: bool,
}

impl Style {
    fn each(
        &self,
        options: &Options,
        input: &str,
        change: impl Fn(&PacketSet, &mut Budget) -> Result<PacketSet, Unknown> + Sync,
    ) -> Result<Status> {
        let drawing = Drawing::of(options, input);
        options.each(input, |set, budget| Ok(self.answer(drawing, change(set, budget)?, Some(set))))
    }

    pub fn answer(
        &self,
        drawing: Drawing,
        result: PacketSet,
        given: Option<&PacketSet>,
    ) -> impl Answer + use<> {
        let grid = drawing.grid(|| Some(result.clone()), given);
        grid.above(Packets::new(result, self.notation))
    }
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Status> {
        match self {
            Self::Solve { input, limit, all: true } => {
                list_boards(options, &input, limit.unwrap_or(u64::MAX))
            }
            Self::Solve { input, limit, all: false } => {
                let (drawing, limit) = (Drawing::of(options, &input), limit.unwrap_or(2));
                options.each(&input, |set, budget| {
                    let (count, board) = set.solve(limit, budget)?;
                    let grid = drawing.grid(|| board.as_ref().map(Board::packets), Some(set));
                    Ok(grid.above(Solutions::new(count, limit, board)))
                })
            }
            Self::Closure { input, style } => style.each(options, &input, PacketSet::closure),
            Self::Minimise { input, style } => style.each(options, &input, PacketSet::minimise),
            Self::Implies { trigger, packets } => {
                let trigger =
                    input::packets(&trigger, "--trigger", options.given_geometry.as_ref())?;
                let packets = input::packets(&packets, "--packets", Some(trigger.geometry()))?;
                options.answer(&Implies::of(&trigger, &packets, &mut options.budget())?)
            }
            Self::Trigger { input, packet } => options.each_with(
                &input,
                |geometry| one_packet(&packet, geometry),
                |&packet, set, budget| Ok(Trigger { trigger: set.trigger_of(packet, budget)? }),
            ),
        }
    }
}

/// The `--packet` argument.
pub(super) fn one_packet(argument: &str, geometry: &Geometry) -> Result<Packet> {
    let set = input::packets(argument, "--packet", Some(geometry))?;
    let several =
        || Error::input(format!("--packet takes one packet, not {}", set.len())).example("r1c2!=1");
    set.iter().next().filter(|_| set.len() == 1).ok_or_else(several)
}

/// `solve --all`. There may be no end of boards, so they are printed as they are found.
fn list_boards(options: &Options, input: &str, limit: u64) -> Result<Status> {
    let list = |Entry { line, set, note }| match set {
        Ok(set) => list_one(options, &set, limit, line, &note),
        Err(_) => {
            let mut page = Page::default();
            page.add(options.json, line, &note, &set);
            page.print()
        }
    };
    Ok(Input::open(input, options.given_geometry.as_ref())?.map(list).max().unwrap_or_default())
}

fn list_one(options: &Options, set: &PacketSet, limit: u64, line: usize, note: &str) -> Status {
    const PAGE_BYTES: usize = 1 << 14;
    let (mut boards, mut budget) = (set.boards(), options.budget());
    let (mut count, mut first, mut page) = (0, None, Page::default());
    let mut listed = format!("{{\"line\":{line},\"all\":[");
    let outcome = loop {
        let board = match if count < limit { boards.next_within(&mut budget) } else { Ok(None) } {
            Ok(Some(board)) => board,
            Ok(None) => break Ok(Solutions::new(count, limit, first)),
            Err(reason) => break Err(Error::from(reason)),
        };
        match options.json {
            true => listed += &format!("{}\"{board}\"", if count == 0 { "" } else { "," }),
            false => page.push(&board, note),
        }
        if listed.len() > PAGE_BYTES {
            output::stream(std::mem::take(&mut listed).as_bytes());
        } else if page.len() > PAGE_BYTES {
            std::mem::take(&mut page).print();
        }
        count += 1;
        first.get_or_insert(board);
    };
    if options.json {
        let (rest, status) = match outcome.as_ref().map_err(Failure::of) {
            Ok(solutions) => (output::json(solutions), Status::Answered),
            Err((failure, status)) => (output::json(&failure), status),
        };
        output::stream(format!("{listed}],{}\n", &rest[1..]).as_bytes());
        return status;
    }
    if count == 0 || outcome.is_err() {
        page.add(false, line, note, &outcome);
    }
    page.print()
}
