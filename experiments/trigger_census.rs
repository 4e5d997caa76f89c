//! The census of minimal triggers: whole for the small grids, and up to a size for 6×6.

#[path = "census/propagate.rs"]
mod propagate;
mod record;
#[path = "census/small.rs"]
#[expect(dead_code, reason = "only its words are needed here")]
mod small;

use std::process::ExitCode;

use dejaku::census::{Census, Class};
use dejaku::{Budget, Result};
use itertools::Itertools;
use propagate::Propagator;
use record::Experiment;
use serde_json::{Value, json};
use small::{FIRST, word};

const LAST_FOR_6X6: usize = 9;

fn take(geometry: &str, max_size: Option<usize>, budget: &mut Budget) -> Result<(Census, Value)> {
    let before = budget.left();
    let census = Census::take(&geometry.parse()?, FIRST, max_size, budget)?;
    if let Some(reason) = census.stopped() {
        return Err(reason.clone().into());
    }
    let size = |(size, classes): (usize, &Vec<Class>)| {
        let consistent = classes.iter().filter(|class| class.consistent);
        json!({
            "size": size,
            "triggers": classes.iter().map(|class| class.members).sum::<u64>(),
            "consistent": consistent.clone().map(|class| class.members).sum::<u64>(),
            "classes": classes.len(),
            "consistent_classes": consistent.count(),
        })
    };
    let is_wanted =
        |(_, classes): &(usize, &Vec<Class>)| !classes.is_empty() || !census.is_complete();
    let sizes = census.sizes().iter().enumerate().skip_while(|(_, classes)| classes.is_empty());
    let sizes = sizes.filter(is_wanted).map(size).collect_vec();
    let record = json!({ "complete": census.is_complete(), "steps": before - budget.left(), "sizes": sizes });
    Ok((census, record))
}

/// How many consistent classes of 4×4 the first strategies derive, each with those before it.
fn derived(census: &Census) -> Result<Value> {
    let consistent = census.sizes().iter().flatten().filter(|class| class.consistent);
    let triggers = consistent.map(|class| word(&class.trigger)).collect_vec();
    let propagator = Propagator::new(&"4x4".parse()?);
    let by = |depth| triggers.iter().filter(|&&trigger| propagator.derives(trigger, depth)).count();
    Ok(json!({
        "consistent_classes": triggers.len(),
        "singles": by(0),
        "locked_candidates": by(1),
        "pairs": by(2),
        "x_wings": by(3),
        "one_assumption": triggers.iter().filter(|&&trigger| propagator.refutes(trigger)).count(),
    }))
}

fn main() -> ExitCode {
    Experiment {
        question: "How many minimal triggers of each size has a packet, and in how many classes?",
        inputs: json!({ "packet": FIRST, "max_size": { "6x6": LAST_FOR_6X6 } }),
        seed: None,
        budget: 100_000_000_000,
    }
    .run(|budget| {
        let latin2 = take("latin2", None, budget)?.1;
        let latin3 = take("latin3", None, budget)?.1;
        let (census, mut four) = take("4x4", None, budget)?;
        four["derived"] = derived(&census)?;
        let six = take("6x6", Some(LAST_FOR_6X6), budget)?.1;
        Ok(json!({
            "evidence": "exhaustive",
            "latin2": latin2,
            "latin3": latin3,
            "4x4": four,
            "6x6": six,
        }))
    })
}
