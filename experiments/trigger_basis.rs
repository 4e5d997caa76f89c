//! The fewest classes of 4×4 triggers from which all others follow by chaining.
//!
//! A class is the rule "this minimal trigger gives this packet" with all its images. A derivation
//! from T uses only rules whose trigger lies in the closure C of T. Those with a smaller closure
//! follow from any basis, so the question splits into one for each class of closed sets C: which
//! rules with the closure C are needed, when all smaller ones are given?
//!
//! A set at which the rules chosen so far get stuck is a demand: a basis has one of the rules that
//! extend it. Demands are collected until a smallest choice that meets them all is never stuck.

#[path = "census/chaining.rs"]
mod chaining;
#[path = "census/hitting.rs"]
mod hitting;
mod record;
#[path = "census/small.rs"]
mod small;

use std::collections::{BTreeMap, HashMap};
use std::process::ExitCode;

use dejaku::census::Census;
use dejaku::{Budget, Unknown};
use itertools::Itertools;
use record::Experiment;
use serde_json::{Value, json};
use small::{FIRST, Small, image, word};

/// The rules whose triggers have one closure.
struct Level<'a> {
    small: &'a Small,
    closure: u64,
    /// For each class, its trigger in the census.
    triggers: Vec<u64>,
    /// For each class, its triggers with this closure and the packets that they give.
    rules: Vec<Vec<(u64, u64)>>,
    saturated: HashMap<u64, u64>,
}

/// A stuck set, and the classes that extend it.
type Demand = (u64, Vec<usize>);

impl Level<'_> {
    /// Applies every rule with a smaller closure. Its trigger lies in a board that lacks ours.
    fn saturate(&mut self, start: u64) -> u64 {
        *self.saturated.entry(start).or_insert_with(|| {
            let mut set = start;
            let mut before = 0;
            while set != before && set != self.closure {
                before = set;
                for board in self.small.boards.iter().filter(|&board| self.closure & !board != 0) {
                    set |= self.small.closure(set & board);
                }
            }
            set
        })
    }

    fn gives(&self, class: usize, set: u64) -> u64 {
        let applies = self.rules[class].iter().filter(|rule| rule.0 & !set == 0);
        applies.fold(0, |given, rule| given | rule.1) & !set
    }

    fn chain(&mut self, mut set: u64, chosen: &[usize]) -> u64 {
        loop {
            set = self.saturate(set);
            match chosen.iter().fold(0, |given, &class| given | self.gives(class, set)) {
                0 => return set,
                given => set |= given,
            }
        }
    }

    /// Adds rules for as long as the set stays stuck, so that few are left to extend it.
    fn demand(&mut self, mut set: u64, mut chosen: Vec<usize>) -> Demand {
        let mut needed = Vec::new();
        let is_new = |level: &Self, needed: &[usize], set| {
            (0..level.rules.len())
                .find(|class| !needed.contains(class) && level.gives(*class, set) != 0)
        };
        while let Some(class) = is_new(self, &needed, set) {
            chosen.push(class);
            match self.chain(set, &chosen) {
                end if end == self.closure => needed.extend(chosen.pop()),
                end => set = end,
            }
        }
        (set, (0..self.rules.len()).filter(|&class| self.gives(class, set) != 0).collect())
    }

    /// A smallest choice of classes, and the demands that show it to be so.
    fn solve(&mut self, budget: &mut Budget) -> Result<(Vec<usize>, Vec<Demand>), Unknown> {
        let mut demands: Vec<Demand> = Vec::new();
        loop {
            let sets = demands.iter().map(|demand| demand.1.clone()).collect_vec();
            let mut chosen = hitting::smallest(&sets, budget)?;
            for class in 0..self.rules.len() {
                loop {
                    budget.spend(100)?;
                    let end = self.chain(self.rules[class][0].0, &chosen);
                    if end == self.closure {
                        break;
                    }
                    let demand = self.demand(end, chosen.clone());
                    chosen.extend(&demand.1);
                    demands.push(demand);
                }
            }
            if demands.len() == sets.len() {
                return Ok((chosen, demands));
            }
        }
    }
}

fn levels<'a>(small: &'a Small, triggers: &[u64]) -> Vec<Level<'a>> {
    let mut levels = BTreeMap::new();
    let mut placed = HashMap::new();
    for &trigger in triggers {
        let (closure, movers) =
            placed.entry(small.closure(trigger)).or_insert_with_key(|&closure| {
                let movers = small.group.iter().min_set_by_key(|pi| image(pi, !closure));
                (image(movers[0], closure), movers)
            });
        let level = levels.entry(*closure).or_insert_with(|| Level {
            small,
            closure: *closure,
            triggers: Vec::new(),
            rules: Vec::new(),
            saturated: HashMap::new(),
        });
        level.triggers.push(trigger);
        level
            .rules
            .push(movers.iter().map(|pi| (image(pi, trigger), 1 << pi[0])).unique().collect());
    }
    levels.into_values().collect()
}

fn hex(words: &[u64]) -> String {
    words.iter().map(|word| format!("{word:x}")).join(" ")
}

fn search(budget: &mut Budget) -> dejaku::Result<Value> {
    let small = Small::new()?;
    let census = Census::take(&small.geometry, FIRST, None, budget)?;
    if let Some(reason) = census.stopped() {
        return Err(reason.clone().into());
    }
    let triggers = census.sizes().iter().flatten().map(|class| word(&class.trigger)).collect_vec();
    let mut basis = Vec::new();
    let mut apart = Vec::new();
    let mut closures = 0;
    for mut level in levels(&small, &triggers) {
        let (chosen, demands) = level.solve(budget)?;
        let (stuck, sets): (Vec<_>, Vec<_>) = demands.into_iter().unzip();
        basis.extend(chosen.iter().map(|&class| level.triggers[class]));
        apart.extend(hitting::disjoint(&sets).into_iter().map(|at| stuck[at]));
        closures += 1;
    }
    basis.sort_by_key(|trigger| (trigger.count_ones(), *trigger));
    let consistent = |sets: &[u64]| sets.iter().filter(|&&set| small.closure(set) != !0).count();
    let sizes = basis.iter().map(|trigger| trigger.count_ones()).dedup_with_count();
    Ok(json!({
        "evidence": "exhaustive",
        "classes_of_closures": closures,
        "consistent": {
            "classes": consistent(&triggers),
            "fewest": consistent(&basis),
            "stuck_sets": consistent(&apart),
        },
        "all": { "classes": triggers.len(), "fewest": basis.len(), "stuck_sets": apart.len() },
        "sizes": sizes.map(|(classes, size)| json!({ "size": size, "classes": classes })).collect_vec(),
        "every_trigger_follows": chaining::is_basis(&small, &basis, &triggers),
        "no_class_extends_two_stuck_sets": chaining::is_bound(&small, &apart, &triggers),
        "notation": "sets in hexadecimal, with bit i for the packet of index i",
        "basis": hex(&basis),
        "stuck_sets": hex(&apart),
    }))
}

fn main() -> ExitCode {
    Experiment {
        question: "What are the fewest classes of 4x4 triggers from which all follow by chaining?",
        inputs: json!({ "geometry": "4x4", "packet": FIRST }),
        seed: None,
        budget: 1_000_000_000,
    }
    .run(search)
}
