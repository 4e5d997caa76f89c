//! The laws of solving symmetries, and equality of words against brute force.

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::budget::Budget;
use crate::conjecture::Universe;
use crate::error::Error;
use crate::packet::{Geometry, PacketSet};
use crate::samples::*;
use crate::symmetry::Symmetry;

fn all() -> Budget {
    Budget::unlimited()
}

fn read(word: &str) -> crate::Result<PacketMap> {
    PacketMap::parse(word, &Geometry::standard(), &mut all())
}

/// A word, and a set that meets its first trigger.
fn words() -> impl Strategy<Value = (SolvingSymmetry, PacketSet)> {
    (prop::collection::vec(deductions(), 1..6), sets(&four(), 0.3)).prop_map(|(steps, set)| {
        (SolvingSymmetry::from_steps(&four(), steps.clone()), &set | steps[0].trigger())
    })
}

/// Two words on the 2×2 Latin square. They share their few letters, so they are often one map.
fn small_words() -> impl Strategy<Value = [Vec<String>; 2]> {
    let universe = Universe::whole(&"latin2".parse().unwrap()).unwrap();
    let simple =
        prop::sample::select(universe.simple().map(|toggle| universe.name(toggle)).collect_vec());
    let letter = prop_oneof![4 => simple, 1 => prop::sample::select(vec!["r", "t", "(12)"]).prop_map(str::to_owned)];
    prop::collection::vec(letter, 1..7)
        .prop_flat_map(|word| (Just(word.clone()), Just(word).prop_shuffle()))
        .prop_map(Into::into)
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_simple_symmetry_is_an_involution(sigma in deductions(), set in sets(&four(), 0.3)) {
        let met = &set | sigma.trigger();
        prop_assert_eq!(&sigma.apply(&met) ^ &met, sigma.implied().clone());
        for set in [set, met] {
            prop_assert_eq!(sigma.apply(&sigma.apply(&set)), set);
        }
    }

    #[test]
    fn a_word_keeps_the_variety_and_has_an_inverse((sigma, set) in words(), other in puzzles(&four(), 1.0)) {
        for set in [set, other] {
            prop_assert_eq!(variety(&sigma.apply(&set)), variety(&set));
            prop_assert_eq!(sigma.inverse().apply(&sigma.apply(&set)), set);
        }
    }

    #[test]
    fn a_product_does_its_right_factor_first((sigma, set) in words(), (tau, more) in words()) {
        let set = &set | &more;
        prop_assert_eq!((&sigma * &tau).apply(&set), sigma.apply(&tau.apply(&set)));
    }

    #[test]
    fn a_conjugate_does_for_the_image_what_the_word_does((sigma, set) in words(), pi in symmetries(&four())) {
        let expected = pi.apply(&sigma.apply(&set));
        prop_assert_eq!(&sigma.conjugate(&pi).apply(&pi.apply(&set)), &expected);
        // Reading confirms each factor again, so the conjugates are valid too.
        let read = |word: String| PacketMap::parse(&word, &four(), &mut all()).unwrap();
        let written = read(format!("{pi} * {sigma} * ({pi})^-1"));
        prop_assert_eq!(&written.checked_image(&pi.apply(&set)), &expected);
        prop_assert_eq!(written.difference(&read(sigma.conjugate(&pi).to_string()), &mut all()).unwrap(), None);
        prop_assert_eq!(read(format!("({pi} * {sigma})^-1")).apply(&expected), set);
    }

    #[test]
    fn only_a_trigger_makes_a_symmetry(trigger in sets(&four(), 0.3), implied in sets(&four(), 0.04)) {
        let valid = trigger.is_disjoint(&implied) && variety(&trigger) == variety(&(&trigger | &implied));
        prop_assert_eq!(Simple::new(trigger, implied, &mut all()).is_ok(), valid);
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn equality_agrees_with_trying_every_set(words in small_words()) {
        let universe = Universe::whole(&"latin2".parse().unwrap()).unwrap();
        let read = |word: &str| PacketMap::parse(word, universe.geometry(), &mut all()).unwrap();
        let letters = words.each_ref().map(|word| word.iter().map(|letter| read(letter)).collect_vec());
        let differ = |set: &PacketSet| !letters.iter().map(|word| word.iter().rfold(set.clone(), |set, letter| letter.apply(&set))).all_equal();
        match read(&words[0].join("*")).difference(&read(&words[1].join("*")), &mut all()).unwrap() {
            Some(set) => prop_assert!(differ(&set) && set.indices().all(|index| !differ(&set.without(index)))),
            None => prop_assert!(universe.sets().all(|set| !differ(&universe.packets(set)))),
        }
    }
}

#[test]
fn equal_maps_need_not_look_alike() {
    // The commutator of two chained deductions is the deduction that skips the middle.
    let first = "F(r1c1=1; r1c2!=1)";
    let second = "F(r1c2=2; r1c3!=2)";
    let commutator = read(&format!("({first} * {second})^2")).unwrap();
    let direct = read("F(r1c1=1 r1c2!=3456789; r1c3!=2)").unwrap();
    assert_eq!(commutator.difference(&direct, &mut all()), Ok(None));
}

#[test]
fn maps_that_differ_on_two_sets_of_all_are_told_apart() {
    let almost = PacketSet::full(&Geometry::standard()).without(400);
    let swap = read(&format!("F({almost}; r5c9!=5)")).unwrap();
    let full = almost.with(400);
    let budget = &mut all();
    assert_eq!(swap.moves_another(&[&almost], budget), Ok(true));
    assert_eq!(swap.moves_another(&[&almost, &full], budget), Ok(false));
    assert_eq!(
        swap.difference(&Symmetry::identity(almost.geometry()).into(), &mut all()),
        Ok(Some(almost))
    );
}

#[test]
fn a_huge_power_is_reduced() {
    let word = "(r * F(r1c1=1; r1c2!=1) * F(r1c2=2; r1c3!=2))";
    let [huge, small] =
        ["1000000000000000000000003", "3"].map(|power| read(&format!("{word}^{power}")).unwrap());
    assert_eq!(huge.difference(&small, &mut all()), Ok(None));
    let nested = (0..8).fold(word.to_owned(), |inner, _| format!("({inner} * t)^9"));
    assert!(matches!(read(&nested), Err(Error::Unknown(_))));
}

#[test]
fn a_product_that_keeps_doubling_stops_at_a_limit() {
    let map = read("F(r1c1=1; r1c2!=1) * F(r1c2=2; r1c3!=2)").unwrap();
    let doubled = (0..30).try_fold(map, |map, _| map.checked_mul(&map));
    assert!(matches!(doubled, Err(Error::Unknown(_))));
}

#[test]
fn a_wrong_deduction_says_where_and_why() {
    for (word, message) in [
        (
            "r * F(r1c1!=1; r1c2!=1)",
            "column 5: the first set does not trigger r1c2!=1, as the board",
        ),
        ("F(r1c1=1; r1c12!=2)", "share r1c1!=2"),
        ("F(r1c1=1; r1c0!=1)", "column 14: there is no column 0"),
        ("F(r1c1=1, r1c2!=1)", "expected ';'"),
    ] {
        let error = read(word).unwrap_err().to_string();
        assert!(error.contains(message) && error.contains("example"), "{error}");
    }
}
