//! Text for other programs: `export` and `convert`.

use super::argument::arguments;
use super::context::Context;
use super::group::{Deductions, default_steps};
use super::request::{Request, request};
use super::text::Text;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::export;
pub use crate::export::Points;
use crate::format::Format;
use crate::packet::PacketSet;
use crate::solving::MapGroup;
use crate::strategy::Explanation;

/// What a packet set can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A formula for a SAT solver, whose models are the boards.
    Dimacs,
    /// A 0-1 program in the LP format, whose feasible points are the boards.
    Lp,
    /// The Boolean ideal whose zeros are the boards, as a Singular program.
    Singular,
    /// A graph for Graphviz: the candidates, joined where they exclude each other.
    Dot,
}

arguments! {
    Format: |given| given.text()?.parse();
    Target: |given| given.choice(&[
        ("dimacs", Target::Dimacs),
        ("lp", Target::Lp),
        ("singular", Target::Singular),
        ("dot", Target::Dot),
    ]);
    Points: |given| given.choice(&[
        ("cells", Points::CellsAndDigits),
        ("houses", Points::HousesAndDigits),
        ("packets", Points::Packets),
    ]);
}

request! {
    /// A packet set, for a solver or for Graphviz.
    Set(set: &PacketSet; to: Target)
}

impl Request for Set<'_> {
    type Answer = Text;

    fn run_within(&self, _: &mut Budget, _: &Context) -> Result<Text> {
        let write = match self.to {
            Target::Dimacs => export::dimacs,
            Target::Lp => export::lp,
            Target::Singular => export::singular,
            Target::Dot => export::candidate_graph,
        };
        Ok(write(self.set).into())
    }
}

request! {
    /// A GAP program that calls the group G.
    Gap(group: &MapGroup) {
        /// What the permutations move. A group with deductions has points of its own.
        on: Points = Points::CellsAndDigits,
    }
}

impl Request for Gap<'_> {
    type Answer = Text;

    fn default_steps(&self) -> u64 {
        default_steps(self.group)
    }

    fn run_within(&self, budget: &mut Budget, _: &Context) -> Result<Text> {
        match (self.group.as_symmetries(), self.on) {
            (Some(group), on) => Ok(export::gap(group, on).into()),
            (None, Points::CellsAndDigits) => Ok(export::gap_of_maps(self.group, budget)?.into()),
            (None, _) => Err(Error::input(
                "deductions permute no houses or packets, so their group has points of its own",
            )),
        }
    }
}

request! {
    /// A graph for Graphviz: which step of a solution needs which.
    Steps(solution: &Explanation) {
        /// Whether the singles are in it.
        singles: bool = true,
    }
}

impl Request for Steps<'_> {
    type Answer = Text;

    fn run_within(&self, _: &mut Budget, _: &Context) -> Result<Text> {
        Ok(export::step_graph(self.solution.steps(), self.singles).into())
    }
}

request! {
    /// A graph for Graphviz: which deduction feeds which, and the order of their product.
    Diagram(deductions: &Deductions)
}

impl Request for Diagram<'_> {
    type Answer = Text;

    fn run_within(&self, budget: &mut Budget, _: &Context) -> Result<Text> {
        let feeding = self.deductions.feeding(budget)?;
        Ok(export::feeding_graph(&self.deductions.labels(), &feeding).into())
    }
}

request! {
    /// One set and its note in a file format. [`Format::write_all`] gives a whole file.
    Convert(set: &PacketSet, note: &str; to: Format) {
        /// Where the format holds only clues, drop the other packets.
        lossy: bool = false,
    }
}

impl Request for Convert<'_> {
    type Answer = Text;

    fn run_within(&self, _: &mut Budget, _: &Context) -> Result<Text> {
        self.to.write(self.set, self.note, self.lossy).map(Text::from)
    }
}
