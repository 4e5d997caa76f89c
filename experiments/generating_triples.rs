//! Which three natural moves generate all position symmetries, and with what diameter?
//!
//! The natural moves are the paper's letters: the turn, the transposition, and every swap of two
//! bands, stacks, rows or columns. Every triple of them is tried.

mod record;

use std::collections::BTreeMap;
use std::process::ExitCode;

use dejaku::{Budget, Geometry, Group, Symmetry};
use itertools::{Itertools, iproduct};
use record::Experiment;
use serde_json::{Value, json};

/// Each letter that is a symmetry, with its name.
fn natural_moves() -> Vec<(String, Symmetry)> {
    let swaps = iproduct!("BSRC".chars(), (1..=9).array_combinations())
        .map(|(strip, [i, j])| format!("{strip}{i}{j}"));
    let letters = ["r", "t"].map(String::from).into_iter().chain(swaps);
    letters.filter_map(|letter| Some((letter.clone(), letter.parse().ok()?))).collect()
}

fn survey(moves: &[(String, Symmetry)], budget: &mut Budget) -> dejaku::Result<Value> {
    let geometry = Geometry::standard();
    let whole = Group::positions(&geometry)?.order();
    let mut orders = BTreeMap::new();
    // Triples with one growth are listed together, the smallest diameter first.
    let mut generating: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for triple in moves.iter().combinations(3) {
        let group = Group::new(&geometry, triple.iter().map(|(_, symmetry)| symmetry.clone()))?;
        *orders.entry(group.order()).or_insert(0) += 1;
        if group.order() == whole {
            let growth = group.growth(budget)?;
            let names = triple.iter().map(|(name, _)| name).join(" ");
            generating.entry((growth.len() - 1, growth)).or_default().push(names);
        }
    }
    let family = |((diameter, growth), triples): (&(usize, Vec<u64>), &Vec<String>)| {
        let farthest = growth.last();
        json!({"diameter": diameter, "farthest_elements": farthest, "triples": triples})
    };

    let by_order = orders.iter().map(|(order, count)| (order.to_string(), json!(count)));
    Ok(json!({
        "evidence": "exhaustive",
        "triples": orders.values().sum::<usize>(),
        "generating": orders.get(&whole),
        "triples_by_order": Value::Object(by_order.collect()),
        "by_growth": generating.iter().map(family).collect_vec(),
    }))
}

fn main() -> ExitCode {
    let moves = natural_moves();
    let names = moves.iter().map(|(name, _)| name).collect_vec();
    let experiment = Experiment {
        question: "Which three natural moves generate all position symmetries, and with what diameter?",
        inputs: json!({"geometry": "9x9", "moves": names}),
        seed: None,
        budget: 100_000_000,
    };
    experiment.run(|budget| survey(&moves, budget))
}
