//! Déjà vu: if σ solves P and Q = π(P), which conjugate of σ solves Q?

mod record;

use dejaku::{Budget, PacketMap, PacketSet, Result, Simple, Symmetry};
use serde_json::{Value, json};

const P: &str = "76.81..45..5...68..12...39......4...1...7...3..35......3....41..97...5..6...3...2";
const Q: &str = "1...5...2.47...5.1.2.7..69....9....37...2...5.....8....98...71...5...4386...7...9";
const PI: &str = "r * (159483726)";

fn main() -> std::process::ExitCode {
    let question = "If σ solves P in one fell swoop and Q = π(P), which conjugate of σ solves Q?";
    let inputs = json!({ "P": P, "Q": Q, "pi": PI });
    record::Experiment { question, inputs, seed: None, budget: 10_000_000 }.run(conjugates)
}

fn conjugates(budget: &mut Budget) -> Result<Value> {
    let p: PacketSet = P.parse()?;
    let q: PacketSet = Q.parse()?;
    let pi: Symmetry = PI.parse()?;
    // Q's own swoop is found by search, with no use of π.
    let sigma = Simple::swoop(p.clone(), budget)?;
    let tau = Simple::swoop(q.clone(), budget)?;
    let candidates = [
        ("sigma", sigma.clone()),
        ("pi^-1 * sigma * pi", sigma.conjugate(&pi.inverse())),
        ("pi * sigma * pi^-1", sigma.conjugate(&pi)),
    ];
    let mut outcomes = Vec::new();
    for (name, candidate) in candidates {
        let image = candidate.apply(&q);
        let difference = PacketMap::from(candidate).difference(&tau.clone().into(), budget)?;
        outcomes.push(json!({
            "map": name,
            "image_of_Q": image.puzzle(),
            "solves_Q": image == tau.apply(&q),
            "equals_the_swoop_of_Q": difference.is_none(),
        }));
    }
    Ok(json!({
        "Q_is_pi_of_P": pi.apply(&p) == q,
        "trigger_size": sigma.trigger().len(),
        "implied_size": sigma.implied().len(),
        "board_of_P": sigma.apply(&p).puzzle(),
        "candidates": outcomes,
    }))
}
