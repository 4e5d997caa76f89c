//! A census in shares, each of some of the parts of every size.
//!
//! A class has one name however it was found, so the census is the union of its shares' classes.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::class::Class;
use super::search::{CensusSearch, Method};
use super::sizes::Census;
use super::stabiliser::sort_key;
use super::target::Target;
use crate::budget::{Budget, Unknown};
use crate::error::{Error, Result};
use crate::packet::{Geometry, Packet, PacketSet};

/// A search with its parts listed for every size.
pub(crate) struct Plan {
    search: CensusSearch,
    last: usize,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Share {
    /// The classes of each size from 0.
    sizes: Vec<Vec<Stored>>,
    /// These parts have no larger trigger.
    complete: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    trigger: String,
    members: u64,
    consistent: bool,
}

impl Plan {
    pub fn new(
        geometry: &Geometry,
        packet: Packet,
        max_size: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let target = Target::of(geometry, packet)?;
        let mut search = CensusSearch::new(target, Method::choose, budget)?;
        if max_size.is_none() && !search.has_an_end() {
            let cause = format!("the census of {geometry} has no end in reach, so its shards need");
            return Err(
                Error::input(format!("{cause} a size to stop at")).example("‹max_size = 12›")
            );
        }
        let last = search.last_size(max_size);
        (1..=last).try_for_each(|size| search.plan(size, budget))?;
        Ok(Self { search, last })
    }

    /// A checksum of the parts, which tells two different plans apart.
    pub fn digest(&self) -> u32 {
        self.search.digest()
    }

    /// Runs the parts that `has` picks, by their numbers from 0.
    pub fn share(
        &self,
        has: &dyn Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<Share, Unknown> {
        let mut share = Share { sizes: Vec::new(), complete: false };
        let store = |Class { trigger, members, consistent }| Stored {
            trigger: trigger.notation(),
            members,
            consistent,
        };
        while !share.complete && share.sizes.len() <= self.last {
            let classes;
            (classes, share.complete) = self.search.size(share.sizes.len(), has, budget, |_| {})?;
            share.sizes.push(classes.into_iter().map(store).collect());
        }
        Ok(share)
    }
}

impl Census {
    /// Joins shares into a census. Together they must cover every part.
    pub(crate) fn merge(geometry: &Geometry, packet: Packet, shares: Vec<Share>) -> Result<Self> {
        let target = Target::of(geometry, packet)?;
        let class = |&Stored { ref trigger, members, consistent }| {
            Ok(Class { trigger: PacketSet::parse(trigger, Some(geometry))?, members, consistent })
        };
        let size = |size| {
            let stored = shares.iter().filter_map(|share| share.sizes.get(size)).flatten();
            let mut classes = stored.map(class).collect::<Result<Vec<_>>>()?;
            classes.sort_by_cached_key(|class| target.layers(&class.trigger).map(sort_key));
            classes.dedup();
            Ok::<_, Error>(classes)
        };
        let count = shares.iter().map(|share| share.sizes.len()).max().unwrap_or(0);
        Ok(Self {
            sizes: (0..count).map(size).try_collect()?,
            complete: shares.iter().all(|share| share.complete),
            stopped: None,
        })
    }
}
