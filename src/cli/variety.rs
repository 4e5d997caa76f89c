//! `solve`, `closure`, `implies`, `trigger` and `minimise`.

use clap::{Subcommand, value_parser};
use serde_json::json;

use super::batch::Page;
use super::figure::Drawing;
use super::input::{self, INPUT};
use super::output::{self, Failure};
use super::{Options, Status};
use crate::answer::Answer;
use crate::answer::variety::{Implies, Packets, Solutions, Trigger};
use crate::budget::{Budget, Unknown};
use crate::error::{Error, Result};
use crate::format::Entry;
use crate::format::interrupt::Hold;
use crate::packet::{Board, Geometry, Packet, PacketSet};

/// `solve --all` prints whenever it has so much.
const PAGE_BYTES: usize = 1 << 14;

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
    let input = options.open(input)?;
    let (mut meter, mut page, mut status) = (input.meter(), Page::default(), Status::Answered);
    for Entry { line, set, note } in input {
        match set {
            Ok(set) if options.json && !options.csv => {
                status = status.max(list_in_json(options, &set, limit, line, &note));
            }
            Ok(set) => {
                let outcome = list(options, &set, limit, |board| {
                    match options.csv {
                        true => page.add(true, line, &note, &Ok(json!({ "board": board }))),
                        false => page.push(board, &note),
                    }
                    if page.len() > PAGE_BYTES {
                        meter.print(&mut page);
                    }
                    Ok(())
                });
                if !outcome.as_ref().is_ok_and(|(count, _)| *count > 0) {
                    let outcome = outcome.map(|_| Solutions::new(0, limit, None));
                    page.add(options.csv, line, &note, &outcome);
                }
            }
            Err(_) => page.add(options.json, line, &note, &set),
        }
        status = status.max(meter.print(&mut page));
    }
    Ok(status)
}

/// Visits the boards up to the limit, and gives their number and the first.
fn list(
    options: &Options,
    set: &PacketSet,
    limit: u64,
    mut visit: impl FnMut(&Board) -> Result<(), Unknown>,
) -> Result<(u64, Option<Board>)> {
    let (mut boards, mut budget, mut count, mut first) = (set.boards(), options.budget(), 0, None);
    while count < limit
        && let Some(board) = boards.next_within(&mut budget)?
    {
        visit(&board)?;
        count += 1;
        first.get_or_insert(board);
    }
    Ok((count, first))
}

/// One line has all the boards. Once a part of it is out, Ctrl-C ends the list, and then the program.
fn list_in_json(options: &Options, set: &PacketSet, limit: u64, line: usize, note: &str) -> Status {
    let (mut text, mut comma, mut hold) = (format!("{{\"line\":{line},\"all\":["), "", None);
    let outcome = list(options, set, limit, |board| {
        text += &format!("{}\"{board}\"", std::mem::replace(&mut comma, ","));
        if text.len() > PAGE_BYTES {
            hold.get_or_insert_with(Hold::new);
            output::stream(std::mem::take(&mut text).as_bytes());
        }
        if hold.as_ref().is_some_and(Hold::is_awaited) { Err(Unknown::Interrupted) } else { Ok(()) }
    });
    let (mut rest, status) = match outcome.map_err(|error| Failure::of(&error)) {
        Ok((count, first)) => (json!(Solutions::new(count, limit, first)), Status::Answered),
        Err((failure, status)) => (json!(failure), status),
    };
    if !note.is_empty() {
        rest["note"] = note.into();
    }
    output::stream(format!("{text}],{}\n", &rest.to_string()[1..]).as_bytes());
    status
}
