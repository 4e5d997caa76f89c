//! The `group` commands.

use clap::{Args, Subcommand};
use itertools::Itertools;

use super::{Options, Status, input, orbits};
use crate::answer::group::{
    CLASS_STEPS, Contains, Growth, Info, Order, Rank, Spectrum, Stabiliser, Subspaces, Word,
};
use crate::error::{Error, Result, shorten};
use crate::packet::Geometry;
use crate::symmetry::Group;

#[derive(Subcommand)]
pub(super) enum Command {
    /// The order of the group that some words generate
    #[command(after_help = "Example:\n  dejaku group order r B12 R12")]
    Order(Subgroup),
    /// A shortest word for a symmetry, without inverses
    #[command(after_help = "Example:\n  dejaku group word B13 --generators r B12")]
    Word {
        /// The symmetry to spell, or @FILE
        word: String,
        #[command(flatten)]
        within: Within,
    },
    /// Whether a symmetry lies in a subgroup
    #[command(after_help = "Example:\n  dejaku group contains t --generators r B12")]
    Contains {
        /// The symmetry, or @FILE
        word: String,
        #[command(flatten)]
        within: Within,
    },
    /// Orbits, conjugacy classes, element orders, centre, derived series and abelianisation
    #[command(after_help = "Example:\n  dejaku group info r B12 --classes")]
    Info {
        #[command(flatten)]
        subgroup: Subgroup,
        /// List each class with its size and a representative, as --json always does
        #[arg(long)]
        classes: bool,
    },
    /// How many elements need 0, 1, 2… letters, and the diameter of the Cayley graph
    #[command(after_help = "Example:\n  dejaku group growth r B12 R12")]
    Growth {
        #[command(flatten)]
        subgroup: Subgroup,
        /// Count the generators' inverses as letters too
        #[arg(long)]
        inverses: bool,
    },
    /// The symmetries that fix a cell or a packet, and their orbits
    #[command(alias = "stabilizer", after_help = "Example:\n  dejaku group stabiliser r1c1")]
    Stabiliser {
        /// A cell such as r1c1, or a packet such as 'r1c1!=1'
        #[arg(value_name = "CELL|PACKET")]
        point: String,
        #[command(flatten)]
        within: Within,
    },
    Orbits(orbits::Arguments),
    /// The eigenvalues of the graph that joins cells that share a house
    #[command(after_help = "Example:\n  dejaku group spectrum --geometry 6x6")]
    Spectrum,
    /// The rank of the constraint matrix
    #[command(after_help = "Example:\n  dejaku group rank --geometry 6x6")]
    Rank,
    /// How the actions on cells and on packets split into irreducible subspaces
    #[command(after_help = "Example:\n  dejaku group subspaces --relabellings")]
    Subspaces(Subgroup),
}

/// The subgroup that a command is about.
#[derive(Args)]
pub(super) struct Subgroup {
    /// The generators [default: r B12 R12, or the geometry's own generators]
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Add all relabellings of the digits
    #[arg(long, alias = "relabelings")]
    relabellings: bool,
}

/// The same, where the command's argument is something else.
#[derive(Args)]
pub(super) struct Within {
    /// The generators [default: r B12 R12, or the geometry's own generators]
    #[arg(long, value_name = "WORD", num_args = 1..)]
    generators: Vec<String>,
    /// Add all relabellings of the digits
    #[arg(long, alias = "relabelings")]
    relabellings: bool,
}

impl Subgroup {
    pub fn read(self, options: &Options) -> Result<Group> {
        let group = options.group(&self.words)?;
        if self.relabellings { group.with_relabellings() } else { Ok(group) }
    }
}

impl Within {
    fn read(self, options: &Options) -> Result<Group> {
        Subgroup { words: self.generators, relabellings: self.relabellings }.read(options)
    }
}

/// A cell, with a digit if the argument is a packet.
fn cell_or_packet(argument: &str, geometry: &Geometry) -> Result<(usize, Option<usize>)> {
    let fault = |cause: String| {
        Error::input(cause).within(format!("\"{}\"", shorten(argument, 30))).example("r1c1")
    };
    if !argument.contains(['=', '<', '≠', '@']) {
        let is_named =
            |&cell: &usize| geometry.cell_name(cell).eq_ignore_ascii_case(argument.trim());
        let cell = (0..geometry.cell_count()).find(is_named);
        return Ok((cell.ok_or_else(|| fault(format!("this is no cell of {geometry}")))?, None));
    }
    match input::packets(argument, "packet", Some(geometry))?.indices().collect_vec()[..] {
        [index] => Ok((geometry.cell_of(index), Some(geometry.digit_of(index)))),
        ref all => Err(fault(format!("these are {} packets; for a set, use aut", all.len()))),
    }
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Status> {
        let (geometry, budget) = (&options.geometry(), &mut options.budget());
        match self {
            Self::Order(subgroup) => {
                options.answer(&Order { order: subgroup.read(options)?.order() })
            }
            Self::Word { word, within } => {
                let symmetry = input::symmetry(&word, geometry)?;
                options.answer(&Word::of(&symmetry, &within.read(options)?, budget)?)
            }
            Self::Contains { word, within } => {
                let symmetry = input::symmetry(&word, geometry)?;
                options.answer(&Contains { contains: within.read(options)?.contains(&symmetry) })
            }
            Self::Info { subgroup, classes } => {
                let budget = &mut options.budget_or(CLASS_STEPS);
                let info = Info::of(&subgroup.read(options)?, classes, budget);
                options
                    .answer(&info)
                    .map(|status| if info.unknown { Status::Unknown } else { status })
            }
            Self::Growth { subgroup, inverses } => {
                let group = subgroup.read(options)?;
                let group = if inverses { group.with_inverses() } else { group };
                options.answer(&Growth::of(&group, budget)?)
            }
            Self::Stabiliser { point, within } => {
                let (cell, digit) = cell_or_packet(&point, geometry)?;
                options.answer(&Stabiliser::of(&within.read(options)?, cell, digit))
            }
            Self::Orbits(arguments) => arguments.run(options),
            Self::Spectrum => options.answer(&Spectrum::of(geometry, budget)?),
            Self::Rank => options.answer(&Rank::of(geometry, budget)?),
            Self::Subspaces(subgroup) => {
                let budget = &mut options.budget_or(CLASS_STEPS);
                options.answer(&Subspaces::of(&subgroup.read(options)?, budget)?)
            }
        }
    }
}
