//! The answers of `solve`, `closure`, `implies`, `trigger` and `minimise`.

use std::borrow::Cow;
use std::fmt;

use serde::{Serialize, Serializer};

use crate::budget::Budget;
use crate::error::Result;
use crate::packet::{Board, PacketSet};

#[derive(Serialize)]
pub(crate) struct Solutions {
    solutions: u64,
    capped: bool,
    board: Option<Board>,
}

impl Solutions {
    pub fn new(solutions: u64, limit: u64, board: Option<Board>) -> Self {
        Self { solutions, capped: solutions == limit, board }
    }

    /// Such as "at least 2 boards".
    pub fn count(&self) -> Cow<'static, str> {
        match (self.solutions, self.capped) {
            (0, _) => "no board".into(),
            (1, false) => "1 board".into(),
            (1, true) => "at least 1 board".into(),
            (2, true) => "at least 2 boards".into(),
            (many, true) => format!("at least {many} boards").into(),
            (many, false) => format!("{many} boards").into(),
        }
    }
}

impl fmt::Display for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.board {
            Some(board) => board.fmt(f)?,
            None => f.write_str("-")?,
        }
        f.write_str("\t")?;
        f.write_str(&self.count())
    }
}

/// A packet set as the result of a command.
#[derive(Serialize)]
pub(crate) struct Packets {
    packets: PacketSet,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<String>,
    size: usize,
    #[serde(skip)]
    by_name: bool,
}

impl Packets {
    /// With `by_name`, the plain form is packet notation.
    pub fn new(packets: PacketSet, by_name: bool) -> Self {
        Self { puzzle: packets.puzzle(), size: packets.len(), packets, by_name }
    }
}

impl fmt::Display for Packets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&if self.by_name { self.packets.notation() } else { self.packets.line() })
    }
}

#[derive(Serialize)]
pub(crate) struct Implies {
    implies: bool,
    counterexample: Option<Board>,
    /// The packets that the counterexample lacks.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_list")]
    lacks: Option<PacketSet>,
}

impl Implies {
    pub fn of(trigger: &PacketSet, packets: &PacketSet, budget: &mut Budget) -> Result<Self> {
        let counterexample = trigger.counterexample(packets, budget)?;
        let lacks = counterexample.as_ref().map(|board| packets - &board.packets());
        Ok(Self { implies: lacks.is_none(), counterexample, lacks })
    }
}

impl fmt::Display for Implies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.counterexample.as_ref().zip(self.lacks.as_ref()) {
            Some((board, lacks)) => {
                write!(f, "no\t{board}\tcontains the trigger, but not {}", lacks.notation())
            }
            None => f.write_str("yes"),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Trigger {
    #[serde(serialize_with = "optional_list")]
    pub trigger: Option<PacketSet>,
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.trigger.as_ref().map_or("not triggered".to_owned(), PacketSet::notation))
    }
}

fn optional_list<S: Serializer>(set: &Option<PacketSet>, serializer: S) -> Result<S::Ok, S::Error> {
    set.as_ref().map(|set| set.iter().collect::<Vec<_>>()).serialize(serializer)
}
