//! Families of triggers, and the primitives that they allow.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::fibres::{Bits, Boards, MASKS_PER_STEP, Sizes, pack, unpack};
use super::subsets::{MAX_SETS, Primitive, Subsets};
use super::{Domain, Toggle, Triggers, Universe};
use crate::bits::bits;
use crate::budget::{Budget, Unknown};
use crate::error::{Error, Result};
use crate::packet::{Geometry, PacketSet};
use crate::solving::Simple;
use crate::strategy::{Strategies, Strategy, open_steps, reach};
use crate::symmetry::Group;

/// The most sets that are tried as triggers, and the most conjugates that are listed.
const MAX_TRIGGERS: usize = 2_000_000;

/// The most primitives that are listed for one fibre.
const MAX_PRIMITIVES: usize = 4_000_000;

#[derive(Clone)]
pub(crate) enum Family {
    /// With at most so many packets, if that is given.
    Triggers(Triggers, Option<usize>),
    /// The patterns of some human strategies.
    Strategies(Strategies),
    Listed(Vec<Simple>),
    /// Some deductions, with all their conjugates.
    Conjugates(Vec<Simple>),
}

impl Family {
    /// Some strategies by name. As in `explain`, clues are always cleared from their peers.
    pub fn of_strategies(names: &[String]) -> Result<Self> {
        let strategies = Strategies::named(names, false)?;
        if strategies.has(Strategy::General) {
            return Err(Error::input(
                "general is no pattern; ‹triggers = minimal› gives all its triggers",
            ));
        }
        Ok(Self::Strategies(strategies))
    }

    /// Some deductions with all their conjugates.
    pub fn with_conjugates(geometry: &Geometry, deductions: Vec<Simple>) -> Result<Self> {
        Boards::check_size(geometry)?;
        Ok(Self::Conjugates(deductions))
    }

    /// One primitive for each trigger of the family and each packet that it gives that trigger.
    pub fn primitives(&self, universe: &Universe, budget: &mut Budget) -> Result<Vec<Toggle>> {
        let mut pairs = Vec::new();
        match self {
            Self::Triggers(triggers, most) => {
                let is_small = |toggle: &Toggle| {
                    most.is_none_or(|most| toggle.trigger.count_ones() as usize <= most)
                };
                return Ok(triggers.primitives(universe).into_iter().filter(is_small).collect());
            }
            Self::Conjugates(deductions) => {
                return Self::conjugates(universe.geometry(), deductions, budget)?
                    .primitives(universe, budget);
            }
            Self::Listed(deductions) => {
                pairs.extend(deductions.iter().map(|simple| {
                    [simple.trigger(), simple.implied()].map(|set| universe.mask(set))
                }))
            }
            Self::Strategies(strategies) => {
                for set in universe.sets() {
                    let open = open_steps(&universe.packets(set), strategies, budget)?;
                    pairs.extend(open.steps().iter().map(|step| {
                        [step.trigger(), step.implied()].map(|set| universe.mask(set))
                    }));
                }
            }
        }
        let singly = |[trigger, all]: [usize; 2]| {
            universe
                .singles()
                .filter(move |one| all & one != 0)
                .map(move |implied| Toggle { trigger, implied })
        };
        Ok(pairs.into_iter().flat_map(singly).unique().collect())
    }

    /// Whether every primitive that acts on this closed set's fibre is in the family by definition.
    pub(super) fn has_every_trigger_within(
        &self,
        closure: &PacketSet,
        budget: &mut Budget,
    ) -> Result<bool, Unknown> {
        match *self {
            Self::Triggers(_, Some(most)) if most < closure.len().saturating_sub(1) => Ok(false),
            Self::Triggers(Triggers::All, _) => Ok(true),
            Self::Triggers(Triggers::Consistent, _) => Ok(closure.board(budget)?.is_some()),
            _ => Ok(false),
        }
    }

    /// The primitives whose triggers lie in a closed set, shortest trigger first.
    pub(super) fn primitives_within(
        &self,
        subsets: &Subsets,
        budget: &mut Budget,
    ) -> Result<Vec<Primitive>> {
        let mut primitives = Vec::new();
        let mut seen = FxHashSet::default();
        let mut add = |trigger: &PacketSet, implied: &PacketSet| {
            let trigger = subsets.pack(trigger);
            let each =
                bits(subsets.pack(implied)).map(|bit| Primitive { trigger, packet: 1 << bit });
            primitives.extend(each.filter(|&primitive| seen.insert(primitive)));
        };
        match self {
            &Self::Triggers(triggers, most) => {
                primitives = Self::by_triggers(triggers, most, subsets, budget)?;
            }
            Self::Conjugates(_) => {
                let listed = self.expanded(subsets.closure().geometry(), budget)?;
                return listed.primitives_within(subsets, budget);
            }
            Self::Listed(deductions) => {
                budget.spend(deductions.len() as u64)?;
                for simple in deductions {
                    if simple.trigger().is_subset(subsets.closure()) {
                        add(simple.trigger(), simple.implied());
                    }
                }
            }
            Self::Strategies(strategies) => {
                if subsets.full() >= MAX_SETS as Bits {
                    return Err(Unknown::TooLarge(format!(
                        "patterns are sought in every subset of the closure, and its {} packets \
                         give more than the limit of {MAX_SETS}",
                        subsets.closure().len()
                    ))
                    .into());
                }
                for set in 0..=subsets.full() {
                    budget.spend(1)?;
                    for step in open_steps(&subsets.unpack(set), strategies, budget)?.steps() {
                        add(step.trigger(), step.implied());
                    }
                }
            }
        }
        let mut by_size = vec![Vec::new(); Bits::BITS as usize];
        for primitive in primitives {
            by_size[primitive.trigger.count_ones() as usize].push(primitive);
        }
        Ok(by_size.into_iter().flatten().collect())
    }

    fn by_triggers(
        triggers: Triggers,
        most: Option<usize>,
        subsets: &Subsets,
        budget: &mut Budget,
    ) -> Result<Vec<Primitive>, Unknown> {
        let mut primitives = Vec::new();
        for packet in bits(subsets.full()).map(|bit| 1 << bit) {
            for trigger in subsets.triggers_of(packet, budget)? {
                if most.is_some_and(|most| trigger.count_ones() as usize > most) {
                    continue;
                }
                let primitive = Primitive { trigger, packet };
                let is_admitted = match triggers {
                    Triggers::All => true,
                    Triggers::Consistent => subsets.is_consistent(trigger, budget)?,
                    Triggers::Minimal => subsets.is_minimal(primitive, budget)?,
                };
                if is_admitted {
                    primitives.push(primitive);
                }
            }
            if primitives.len() > MAX_PRIMITIVES {
                let cause =
                    format!("more than the limit of {MAX_PRIMITIVES} primitives act on the fibre");
                return Err(Unknown::TooLarge(cause));
            }
        }
        Ok(primitives)
    }

    /// The same family, with any conjugates listed.
    pub(super) fn expanded(&self, geometry: &Geometry, budget: &mut Budget) -> Result<Self> {
        match self {
            Self::Conjugates(deductions) => Self::conjugates(geometry, deductions, budget),
            _ => Ok(self.clone()),
        }
    }

    /// The sizes of the orbits of the family's primitives, and of the fibres that they would fill.
    pub fn orbits(
        &self,
        geometry: &Geometry,
        domain: Domain,
        budget: &mut Budget,
    ) -> Result<[Sizes; 2]> {
        if let Self::Conjugates(deductions) = self {
            return Self::conjugates(geometry, deductions, budget)?
                .orbits(geometry, domain, budget);
        }
        let all = Boards::of(geometry, budget)?;
        let wanted = |set: Bits| domain == Domain::Sets || all.closure(set) != all.full;
        let closure = |set, budget: &mut Budget| all.charge(1, budget).map(|()| all.closure(set));
        let fibres = Sizes::of_classes(geometry, wanted, closure, budget)?;
        let rules = self.rules(geometry, &all, budget)?;
        let step = |set: Bits, budget: &mut Budget| -> Result<Bits> {
            match self {
                Self::Strategies(strategies) => {
                    Ok(pack(&reach(&unpack(geometry, set), strategies, budget)?))
                }
                // The consistent triggers within a set are the subsets of its meets with the boards.
                Self::Triggers(Triggers::Consistent, None) => {
                    all.charge(all.boards.len(), budget)?;
                    Ok(all.boards.iter().fold(set, |more, board| more | all.closure(set & board)))
                }
                Self::Triggers(_, None) => Ok(closure(set, budget)?),
                _ => {
                    budget.spend((rules.len() / MASKS_PER_STEP) as u64)?;
                    let apply = |set: Bits, &(trigger, implied): &(Bits, Bits)| {
                        if trigger & !set == 0 { set | implied } else { set }
                    };
                    Ok(rules.iter().fold(set, apply))
                }
            }
        };

        let close = |mut set: Bits, budget: &mut Budget| loop {
            match step(set, budget) {
                Ok(more) if more != set => set = more,
                outcome => return outcome,
            }
        };
        Ok([Sizes::of_classes(geometry, wanted, close, budget)?, fibres])
    }

    /// Lists some deductions and all their conjugates.
    fn conjugates(geometry: &Geometry, deductions: &[Simple], budget: &mut Budget) -> Result<Self> {
        let mut deductions = deductions.to_vec();
        let group = Group::whole(geometry)?;
        let masks = |simple: &Simple| [simple.trigger(), simple.implied()].map(pack);
        let mut seen: FxHashSet<_> = deductions.iter().map(masks).collect();
        let mut next = 0;
        while let Some(deduction) = deductions.get(next).cloned() {
            next += 1;
            budget.spend(group.generators().len() as u64)?;
            let images = group.generators().iter().map(|pi| deduction.conjugate(pi));
            deductions.extend(images.filter(|image| seen.insert(masks(image))));
            if deductions.len() > MAX_TRIGGERS {
                let cause = format!("there are more than the limit of {MAX_TRIGGERS} conjugates");
                return Err(Unknown::TooLarge(cause).into());
            }
        }
        Ok(Self::Listed(deductions))
    }

    /// The family as pairs of a trigger and what it implies, where it is a finite list. A trigger
    /// that is not minimal joins no sets that a minimal one within it does not.
    fn rules(
        &self,
        geometry: &Geometry,
        all: &Boards,
        budget: &mut Budget,
    ) -> Result<Vec<(Bits, Bits)>, Unknown> {
        let (triggers, most) = match self {
            Self::Listed(deductions) => {
                return Ok(deductions
                    .iter()
                    .map(|simple| (pack(simple.trigger()), pack(simple.implied())))
                    .collect());
            }
            &Self::Triggers(triggers, Some(most)) => (triggers, most),
            _ => return Ok(Vec::new()),
        };
        let packets = (0..geometry.packet_count()).map(|index| 1 << index);
        let small = packets.powerset().take_while(|trigger| trigger.len() <= most);
        let mut rules = Vec::new();
        for (tried, packets) in small.enumerate() {
            if tried == MAX_TRIGGERS {
                let cause = format!(
                    "more than the limit of {MAX_TRIGGERS} sets have at most {most} packets"
                );
                return Err(Unknown::TooLarge(cause));
            }
            budget.spend(1)?;
            all.charge(1 + packets.len(), budget)?;
            let trigger: Bits = packets.iter().sum();
            let closure = all.closure(trigger);
            let new = packets
                .iter()
                .fold(closure & !trigger, |new, one| new & !all.closure(trigger ^ one));
            if new != 0 && (triggers != Triggers::Consistent || closure != all.full) {
                rules.push((trigger, new));
            }
        }
        Ok(rules)
    }
}
