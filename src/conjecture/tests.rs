//! The lab against brute force over every set of the 2×2 Latin square.

use itertools::{Itertools, iproduct};

use super::*;
use crate::budget::Budget;
use crate::strategy::Strategies;

fn latin2() -> Universe {
    Universe::whole(&"latin2".parse().unwrap()).unwrap()
}

fn listed(sizes: &Sizes) -> Vec<usize> {
    sizes.0.iter().flat_map(|(&size, &count)| std::iter::repeat_n(size as usize, count)).collect()
}

#[test]
fn fibres_agree_with_sorting_every_set() {
    let universe = latin2();
    let sizes = Sizes::of_fibres(universe.geometry(), &mut Budget::unlimited()).unwrap();
    assert_eq!(
        listed(&sizes),
        universe.sets().counts_by(|set| universe.variety(set)).into_values().sorted().collect_vec()
    );
    assert_eq!(sizes.log10_order() as usize + 1, sizes.order().unwrap().to_string().len());
}

#[test]
fn orbits_from_closures_are_those_of_the_permutations() {
    let universe = latin2();
    let budget = &mut Budget::unlimited();
    let sized = iproduct!(
        [Triggers::All, Triggers::Consistent, Triggers::Minimal],
        [None, Some(0), Some(1), Some(2)]
    );
    let one = crate::solving::PacketMap::parse("F(r1c1=1; r1c2!=1)", universe.geometry(), budget)
        .unwrap()
        .parts()
        .1
        .steps()
        .to_vec();
    let others = [
        Family::Listed(one.clone()),
        Family::with_conjugates(universe.geometry(), one).unwrap(),
        Family::Strategies(Strategies::named(["single"], false).unwrap()),
    ];
    for (number, family) in
        sized.map(|(triggers, most)| Family::Triggers(triggers, most)).chain(others).enumerate()
    {
        for domain in [Domain::Sets, Domain::Puzzles] {
            let generated = Generated::by_toggles(
                &universe,
                domain,
                &family.primitives(&universe, budget).unwrap(),
            );
            assert_eq!(
                listed(&family.orbits(universe.geometry(), domain, budget).unwrap()[0]),
                generated.orbits,
                "{number} {domain:?}"
            );
        }
    }
}

#[test]
fn a_product_swaps_its_two_sets_and_moves_no_other() {
    let universe = latin2();
    let sets = universe.sets().map(|set| universe.packets(set)).collect_vec();
    let pairs = iproduct!(universe.sets(), universe.sets())
        .filter(|&(x, y)| universe.variety(x) != 0 || (x + 3 * y) % 97 == 0);
    for (x, y) in pairs.step_by(3) {
        let outcome = Factorisation::of_swap(&sets[x], &sets[y], &mut Budget::unlimited());
        assert_eq!(outcome.is_ok(), universe.variety(x) == universe.variety(y));
        let Ok(swap) = outcome else { continue };
        let word = swap.word().unwrap();
        assert_eq!(
            *swap.length(),
            word.steps().iter().map(|step| step.implied().len()).sum::<usize>().into()
        );
        for set in universe.sets() {
            assert_eq!(
                word.apply(&sets[set]),
                sets[if set == x || set == y { set ^ x ^ y } else { set }]
            );
        }
    }
}
