//! Why do two position symmetries never generate them all?
//!
//! Let D be the derived subgroup. The group that a and b generate lies in the one that a, b and D
//! generate, which depends only on the cosets aD and bD. So trying each pair of cosets covers all
//! pairs of elements. Random pairs then show how near two elements come to that bound.

mod record;

use std::collections::BTreeMap;
use std::process::ExitCode;

use dejaku::{Budget, Geometry, Group, Symmetry};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use record::Experiment;
use serde_json::{Value, json};

const SEED: u64 = 1;
const PAIRS: usize = 2000;
/// Each random element is a product of this many generators, or one more.
const WALK: usize = 1000;

/// One member of each coset of a normal subgroup.
fn cosets(group: &Group, normal: &Group) -> Vec<Symmetry> {
    let mut cosets = vec![Symmetry::identity(group.geometry())];
    let mut next = 0;
    while let Some(known) = cosets.get(next).cloned() {
        next += 1;
        for product in group.generators().iter().map(|generator| &known * generator) {
            if !cosets.iter().any(|other| normal.contains(&(&other.inverse() * &product))) {
                cosets.push(product);
            }
        }
    }
    cosets
}

fn random_element(group: &Group, rng: &mut ChaCha8Rng) -> Symmetry {
    let length = WALK + rng.random_range(0..2);
    let letters = (0..length).filter_map(|_| group.generators().choose(rng));
    letters.fold(Symmetry::identity(group.geometry()), |product, letter| &product * letter)
}

fn survey(budget: &mut Budget) -> dejaku::Result<Value> {
    let group = Group::positions(&Geometry::standard())?;
    let mut index = |generators: &[Symmetry]| -> dejaku::Result<_> {
        budget.spend(1000)?;
        Ok(group.order() / Group::new(group.geometry(), generators.to_vec())?.order())
    };
    let derived = &group.derived_series()[1];
    let cosets = cosets(&group, derived);
    let pairs = cosets.iter().cloned().combinations_with_replacement(2);
    let indices: Vec<_> =
        pairs.map(|pair| index(&[derived.generators(), &pair].concat())).try_collect()?;

    let mut rng = ChaCha8Rng::seed_from_u64(SEED);
    let mut sampled: BTreeMap<_, (usize, [Symmetry; 2])> = BTreeMap::new();
    for _ in 0..PAIRS {
        let pair = [(); 2].map(|()| random_element(&group, &mut rng));
        sampled.entry(index(&pair)?).or_insert((0, pair)).0 += 1;
    }
    let best = sampled.first_key_value().map(|(index, (count, example))| {
        json!({"least_index": index.to_string(), "pairs_with_it": count, "example": example})
    });
    Ok(json!({
        "abelianisation": group.abelian_invariants(),
        "cosets_of_derived_subgroup": cosets,
        "all_pairs": {
            "evidence": "exhaustive",
            "pairs_of_cosets": indices.len(),
            "index_at_least": indices.iter().min().map(ToString::to_string),
        },
        "random_pairs": {"evidence": "sampled", "pairs": PAIRS, "best": best},
    }))
}

fn main() -> ExitCode {
    let experiment = Experiment {
        question: "Why do two position symmetries never generate them all?",
        inputs: json!({"geometry": "9x9", "random_pairs": PAIRS, "walk": WALK}),
        seed: Some(SEED),
        budget: 10_000_000,
    };
    experiment.run(survey)
}
