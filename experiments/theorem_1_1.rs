//! Theorem 1.1: which subsets of the paper's six generators give the whole position group?

mod record;

use dejaku::{Budget, Geometry, Group, Result, Symmetry};
use itertools::Itertools;
use serde_json::{Value, json};

const SIX: [&str; 6] = ["r", "t", "B12", "B13", "R12", "R13"];
const THREE: [&str; 3] = ["r", "B12", "R12"];

fn main() -> std::process::ExitCode {
    let question = "Which subsets of the paper's six generators give the whole position group?";
    let inputs = json!({ "generators": SIX, "theorem": THREE });
    record::Experiment { question, inputs, seed: None, budget: 100_000_000 }.run(subsets)
}

fn subsets(budget: &mut Budget) -> Result<Value> {
    let grid = Geometry::standard();
    let whole = Group::parse(&SIX, &grid)?.order();
    let three = Group::parse(&THREE, &grid)?;
    let mut orders = serde_json::Map::new();
    let mut minimal: Vec<Vec<&str>> = Vec::new();
    // Small subsets come first, so a minimal one is known before those that contain it.
    for subset in SIX.into_iter().powerset() {
        let order = Group::parse(&subset, &grid)?.order();
        orders.insert(format!("<{}>", subset.join(", ")), order.to_string().into());
        if order == whole
            && !minimal.iter().any(|smaller| smaller.iter().all(|letter| subset.contains(letter)))
        {
            minimal.push(subset);
        }
    }
    let mut words = serde_json::Map::new();
    for letter in SIX.into_iter().filter(|letter| !THREE.contains(letter)) {
        let shortest = three.shortest_word(&Symmetry::parse(letter, &grid)?, budget)?;
        words.insert(
            letter.to_owned(),
            json!(shortest.map(|found| json!({ "word": found.word, "length": found.length }))),
        );
    }
    Ok(json!({
        "order": whole.to_string(),
        "theorem_holds": three.order() == whole,
        "minimal_generating_subsets": minimal.iter().map(|subset| subset.join(" ")).collect_vec(),
        "shortest_words": words,
        "orders": orders,
    }))
}
