//! `solve`, `closure`, `minimise`, `implies` and `trigger`.

use std::fmt;

use serde::{Serialize, Serializer};

use super::context::Context;
use super::request::{Request, request};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::packet::{Board, Packet, PacketSet};
use crate::typed;

request! {
    /// Counts a set's boards, and finds one.
    Solve(set: &PacketSet) {
        /// Counting stops at this many boards.
        limit: u64 = 2,
    }
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solutions {
    pub solutions: u64,
    /// The count reached the limit.
    pub capped: bool,
    pub board: Option<Board>,
}

impl Request for Solve<'_> {
    type Answer = Solutions;

    #[inline]
    fn run_within(&self, budget: &mut Budget, _: &Context) -> Result<Solutions> {
        if self.limit == 0 {
            return Err(Error::input("the limit must be at least 1"));
        }
        let (solutions, board) = self.set.solve(self.limit, budget)?;
        Ok(Solutions { solutions, capped: solutions == self.limit, board })
    }
}

impl Solve<'_> {
    /// The same answer, after `visit` has seen each board up to the limit.
    pub fn each(
        &self,
        context: &Context,
        mut visit: impl FnMut(&Board) -> Result<()>,
    ) -> Result<Solutions> {
        let budget = &mut context.budget_or(self.default_steps());
        let mut boards = self.set.boards();
        let mut solutions = 0;
        let mut first = None;
        while solutions < self.limit
            && let Some(board) = boards.next_within(budget)?
        {
            visit(&board)?;
            solutions += 1;
            first.get_or_insert(board);
        }
        Ok(Solutions { solutions, capped: solutions == self.limit, board: first })
    }
}

impl fmt::Display for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.board {
            Some(board) => board.fmt(f)?,
            None => f.write_str("-")?,
        }
        // The usual counts are spelled out, since formatting a number is slow beside solving.
        match (self.solutions, self.capped) {
            (0, _) => f.write_str("\tno board"),
            (1, false) => f.write_str("\t1 board"),
            (1, true) => f.write_str("\tat least 1 board"),
            (2, true) => f.write_str("\tat least 2 boards"),
            (many, true) => write!(f, "\tat least {many} boards"),
            (many, false) => write!(f, "\t{many} boards"),
        }
    }
}

request! {
    /// A set with every packet that it implies.
    Closure(set: &PacketSet)
}

impl Request for Closure<'_> {
    type Answer = Packets;

    fn run_within(&self, budget: &mut Budget, _: &Context) -> Result<Packets> {
        Ok(self.set.closure(budget)?.into())
    }
}

request! {
    /// A subset with the same boards, from which no packet can go.
    Minimise(set: &PacketSet)
}

impl Request for Minimise<'_> {
    type Answer = Packets;

    fn run_within(&self, budget: &mut Budget, _: &Context) -> Result<Packets> {
        Ok(self.set.minimise(budget)?.into())
    }
}

/// A packet set as an answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Packets {
    pub packets: PacketSet,
    /// Where the set is just clues.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "typed::set")]
    pub puzzle: Option<String>,
    pub size: usize,
    /// The plain form names the packets, in place of a line of cells.
    #[serde(skip)]
    pub notation: bool,
}

impl From<PacketSet> for Packets {
    fn from(packets: PacketSet) -> Self {
        Self { puzzle: packets.puzzle(), size: packets.len(), packets, notation: false }
    }
}

impl fmt::Display for Packets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&if self.notation { self.packets.notation() } else { self.packets.line() })
    }
}

request! {
    /// Whether one set triggers another, on an empty grid.
    Implies(trigger: &PacketSet, packets: &PacketSet)
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Implication {
    pub implies: bool,
    pub counterexample: Option<Board>,
    /// The packets that the counterexample lacks.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_list")]
    pub lacks: Option<PacketSet>,
}

impl Request for Implies<'_> {
    type Answer = Implication;

    fn run_within(&self, budget: &mut Budget, _: &Context) -> Result<Implication> {
        self.trigger.geometry().ensure_same(self.packets.geometry())?;
        let counterexample = self.trigger.counterexample(self.packets, budget)?;
        let lacks = counterexample.as_ref().map(|board| self.packets - &board.packets());
        Ok(Implication { implies: lacks.is_none(), counterexample, lacks })
    }
}

impl fmt::Display for Implication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.counterexample.as_ref().zip(self.lacks.as_ref()) {
            Some((board, lacks)) => {
                write!(f, "no\t{board}\tcontains the trigger, but not {}", lacks.notation())
            }
            None => f.write_str("yes"),
        }
    }
}

request! {
    /// Some of a set's other packets that trigger a packet, and from which none can go.
    Trigger(set: &PacketSet; packet: Packet)
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MinimalTrigger {
    #[serde(serialize_with = "optional_list")]
    pub trigger: Option<PacketSet>,
}

impl Request for Trigger<'_> {
    type Answer = MinimalTrigger;

    fn run_within(&self, budget: &mut Budget, _: &Context) -> Result<MinimalTrigger> {
        Ok(MinimalTrigger { trigger: self.set.trigger_of(self.packet, budget)? })
    }
}

impl fmt::Display for MinimalTrigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.trigger.as_ref().map_or("not triggered".to_owned(), PacketSet::notation))
    }
}

/// A set as the list of its packets.
pub(super) fn list<S: Serializer>(set: &PacketSet, to: S) -> Result<S::Ok, S::Error> {
    typed::set(&set.iter().collect::<Vec<_>>(), to)
}

fn optional_list<S: Serializer>(set: &Option<PacketSet>, to: S) -> Result<S::Ok, S::Error> {
    match set {
        Some(set) => list(set, to),
        None => to.serialize_none(),
    }
}
