//! The answer of `triggers`: a census, with the simplest strategy that derives each class.

use std::fmt;

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use crate::budget::{Budget, Unknown};
use crate::census::{Census, Class};
use crate::error::{Error, Result};
use crate::packet::{Geometry, Packet, PacketSet};
use crate::strategy::{Family, Strategies, rate_packet};

#[derive(Serialize)]
pub(crate) struct Triggers {
    geometry: String,
    pub packet: Packet,
    /// From the least size that has a trigger.
    sizes: Vec<Size>,
    /// Every size up to this one is whole.
    searched_to: Option<usize>,
    /// No larger minimal trigger exists.
    complete: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unknown: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strategies: Option<Vec<Tally>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    list: Option<Vec<Entry>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
}

#[derive(Serialize)]
struct Size {
    size: usize,
    triggers: u64,
    consistent: u64,
    classes: usize,
}

/// The classes for which a strategy is the simplest.
#[derive(Serialize)]
struct Tally {
    strategy: String,
    classes: usize,
    consistent_classes: usize,
}

#[derive(Serialize)]
pub(crate) struct Entry {
    size: usize,
    trigger: Vec<Packet>,
    pub notation: String,
    members: u64,
    consistent: bool,
    /// `None` if the budget ran out first.
    strategy: Option<String>,
    rating: Option<f64>,
    #[serde(skip)]
    pub set: PacketSet,
}

impl Triggers {
    /// The counts alone.
    pub fn of(geometry: &Geometry, packet: Packet, census: &Census) -> Self {
        let size = |(size, classes): (usize, &Vec<Class>)| Size {
            size,
            triggers: classes.iter().map(|class| class.members).sum(),
            consistent: classes
                .iter()
                .filter(|class| class.consistent)
                .map(|class| class.members)
                .sum(),
            classes: classes.len(),
        };
        let sizes = census.sizes().iter().enumerate().map(size);
        let mut sizes = sizes.skip_while(|size| size.classes == 0).collect_vec();
        while census.is_complete() && sizes.pop_if(|size| size.classes == 0).is_some() {}
        Self {
            geometry: geometry.to_string(),
            packet,
            sizes,
            searched_to: census.sizes().len().checked_sub(1),
            complete: census.is_complete(),
            unknown: census.stopped().is_some(),
            reason: census.stopped().map(Unknown::to_string),
            strategies: None,
            list: None,
            files: Vec::new(),
        }
    }

    /// Adds each class and its strategy. Each has a budget of its own.
    pub fn listing(
        mut self,
        census: &Census,
        strategies: &Strategies,
        budget: &Budget,
    ) -> Result<Self> {
        let classes = census.sizes().par_iter().flatten();
        let entry = |class| Entry::of(class, self.packet, strategies, &mut budget.clone());
        let list: Vec<Entry> = classes.map(entry).collect::<Result<_>>()?;
        if !self.unknown && list.iter().any(|entry| entry.strategy.is_none()) {
            self.unknown = true;
            self.reason = Some("the budget of steps ran out on naming some classes".to_owned());
        }
        let named = list.iter().filter_map(|entry| Some((entry.strategy.as_ref()?, entry)));
        let least = |entries: &[&Entry]| {
            entries.iter().map(|entry| entry.rating.unwrap_or(f64::MAX)).fold(f64::MAX, f64::min)
        };
        let groups = named.into_group_map().into_iter();
        let groups =
            groups.sorted_by(|a, b| least(&a.1).total_cmp(&least(&b.1)).then(a.0.cmp(b.0)));
        let tally = |(strategy, entries): (&String, Vec<&Entry>)| Tally {
            strategy: strategy.clone(),
            classes: entries.len(),
            consistent_classes: entries.iter().filter(|entry| entry.consistent).count(),
        };
        self.strategies = Some(groups.map(tally).collect());
        self.list = Some(list);
        Ok(self)
    }

    /// The consistent classes that none of the strategies derives, from the smallest.
    pub fn nameless(&self) -> impl Iterator<Item = &Entry> {
        let is_nameless =
            |entry: &&Entry| entry.strategy.as_deref() == Some(Family::General.name());
        self.list.iter().flatten().filter(|entry| entry.consistent).filter(is_nameless)
    }
}

impl Entry {
    fn of(
        class: &Class,
        packet: Packet,
        strategies: &Strategies,
        budget: &mut Budget,
    ) -> Result<Self> {
        let (strategy, rating) = match rate_packet(&class.trigger, packet, strategies, budget) {
            // The clues alone leave a cell or a house with nothing, so no strategy is at work.
            Ok(Some(rating)) if rating.family() == Family::Clue && !class.consistent => {
                (Some("contradiction".to_owned()), Some(rating.value()))
            }
            Ok(Some(rating)) if rating.family() != Family::General => {
                (Some(rating.hardest().to_owned()), Some(rating.value()))
            }
            Ok(_) => (Some(Family::General.name().to_owned()), None),
            Err(Error::Unknown(_)) => (None, None),
            Err(error) => return Err(error),
        };
        Ok(Self {
            size: class.trigger.len(),
            trigger: class.trigger.iter().collect(),
            notation: class.trigger.notation(),
            members: class.members,
            consistent: class.consistent,
            strategy,
            rating,
            set: class.trigger.clone(),
        })
    }
}

impl fmt::Display for Triggers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The list may be long, so it comes first, and the counts stay on the screen.
        for Entry { size, members, consistent, strategy, notation, .. } in
            self.list.iter().flatten()
        {
            let kind = if *consistent { "consistent" } else { "inconsistent" };
            let strategy = strategy.as_deref().unwrap_or("unknown");
            writeln!(f, "{size}\t{members}\t{kind}\t{strategy}\t{notation}")?;
        }
        if let Some(tallies) = self.strategies.as_ref().filter(|tallies| !tallies.is_empty()) {
            writeln!(f, "\n{:<22} {:>8} {:>11}", "simplest strategy", "classes", "consistent")?;
            for Tally { strategy, classes, consistent_classes } in tallies {
                writeln!(f, "{strategy:<22} {classes:>8} {consistent_classes:>11}")?;
            }
            writeln!(f)?;
        }
        writeln!(f, "{:>4} {:>12} {:>12} {:>8}", "size", "triggers", "consistent", "classes")?;
        for Size { size, triggers, consistent, classes } in &self.sizes {
            writeln!(f, "{size:>4} {triggers:>12} {consistent:>12} {classes:>8}")?;
        }
        let triggers = self.sizes.iter().map(|size| size.triggers).sum::<u64>();
        let consistent = self.sizes.iter().map(|size| size.consistent).sum::<u64>();
        let classes = self.sizes.iter().map(|size| size.classes).sum::<usize>();
        writeln!(f, "{:>4} {triggers:>12} {consistent:>12} {classes:>8}\n", "all")?;
        let subject = format!("minimal triggers of {} in {}", self.packet, self.geometry);
        match self.searched_to {
            _ if self.complete => writeln!(f, "These are all the {subject}.")?,
            Some(size) => {
                writeln!(f, "These are the {subject} up to size {size}. Larger ones may exist.")?
            }
            None => writeln!(f, "No size of the {subject} is finished.")?,
        }
        self.files.iter().try_for_each(|path| writeln!(f, "wrote {path}"))?;
        self.reason.iter().try_for_each(|reason| writeln!(f, "unknown: {reason}"))
    }
}
