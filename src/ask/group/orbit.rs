//! `group orbit` and `group same-orbit`.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use crate::ask::context::Context;
use crate::ask::request::{Request, request};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::packet::PacketSet;
use crate::solving::MapGroup;
use crate::strategy::{Strategies, reach};
use crate::typed;

/// The default budget. An orbit can be of any size.
const ORBIT_STEPS: u64 = 200_000_000;
/// The most characters of the members in an answer.
const MAX_LISTED_BYTES: usize = 80_000_000;

request! {
    /// The images of a set under a group.
    Orbit(set: &PacketSet, group: &MapGroup) {
        /// Give the members too.
        list: bool = false,
    }
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SetOrbit {
    #[serde(serialize_with = "typed::integer")]
    pub size: BigUint,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "typed::sets")]
    pub members: Option<Vec<PacketSet>>,
}

impl Request for Orbit<'_> {
    type Answer = SetOrbit;

    fn default_steps(&self) -> u64 {
        ORBIT_STEPS
    }

    fn run_within(&self, budget: &mut Budget, _: &Context) -> Result<SetOrbit> {
        if !self.list {
            return Ok(SetOrbit { size: self.group.orbit_size(self.set, budget)?, members: None });
        }
        let limit = MAX_LISTED_BYTES / (self.set.geometry().packet_count() + 71);
        let members = self.group.orbit_up_to(self.set, limit, budget)?;
        Ok(SetOrbit { size: members.len().into(), members: Some(members) })
    }
}

impl fmt::Display for SetOrbit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.members {
            Some(members) => members.iter().try_for_each(|set| writeln!(f, "{}", set.line())),
            None => write!(f, "{}", self.size),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SharedOrbit {
    pub same: bool,
}

impl fmt::Display for SharedOrbit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.same { "yes" } else { "no" })
    }
}

request! {
    /// Whether a member of a group takes one set to another.
    SameOrbit(first: &PacketSet, second: &PacketSet, group: &MapGroup)
}

impl Request for SameOrbit<'_> {
    type Answer = SharedOrbit;

    fn default_steps(&self) -> u64 {
        ORBIT_STEPS
    }

    fn run_within(&self, budget: &mut Budget, _: &Context) -> Result<SharedOrbit> {
        Ok(SharedOrbit { same: self.group.same_orbit(self.first, self.second, budget)? })
    }
}

request! {
    /// The same for the group of all primitives F(T; p) where some strategies derive p from T.
    SameOrbitOfStrategies(first: &PacketSet, second: &PacketSet, strategies: &Strategies)
}

impl Request for SameOrbitOfStrategies<'_> {
    type Answer = SharedOrbit;

    fn run_within(&self, budget: &mut Budget, _: &Context) -> Result<SharedOrbit> {
        self.first.geometry().ensure_same(self.second.geometry())?;
        if !self.strategies.is_monotone() {
            return Err(Error::input(
                "orbits need strategies for which more packets never hide a deduction, \
                 which is known only of the built-in ones that do not assume uniqueness",
            ));
        }
        let first = closure(self.first, self.strategies, budget)?;
        Ok(SharedOrbit { same: first == closure(self.second, self.strategies, budget)? })
    }
}

/// One `reach` is not enough: it may make a clue, which the next clears from its peers.
fn closure(set: &PacketSet, strategies: &Strategies, budget: &mut Budget) -> Result<PacketSet> {
    let mut closed = set.clone();
    loop {
        let further = reach(&closed, strategies, budget)?;
        if further == closed {
            return Ok(closed);
        }
        closed = further;
    }
}
