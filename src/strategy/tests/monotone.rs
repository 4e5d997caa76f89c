//! With any choice of sound strategies, a larger set reaches at least as much.

use itertools::Itertools;
use rand::prelude::*;

use super::samples::{self, Samples};
use super::{free, only, set};
use crate::packet::PacketSet;
use crate::strategy::*;

fn sound_strategies() -> Vec<&'static str> {
    let is_sound = |one: &&Strategy| (Family::Single..Family::Uniqueness).contains(&one.family());
    Strategy::ALL.iter().filter(is_sound).map(|one| one.name()).collect()
}

fn reached(set: &PacketSet, names: &str) -> PacketSet {
    reach(set, &only(names), &mut free()).unwrap()
}

/// A description of what the larger set fails to reach, if anything.
fn loss(smaller: &PacketSet, larger: &PacketSet, names: &str) -> Option<String> {
    let lost = &reached(smaller, names) - &reached(larger, names);
    let added = larger - smaller;
    (!lost.is_empty()).then(|| format!("{names}: adding {added:?} to {smaller:?} loses {lost:?}"))
}

/// The steps that are open are sound, can be told, and commute with a symmetry.
fn assert_sound(samples: &mut Samples, start: &PacketSet, name: &str) {
    let listed = open_steps(start, &only(name), &mut free()).unwrap();
    let named = listed.positions().filter(|(_, step)| step.family() != Family::Clue);
    for (position, step) in named.take(4) {
        assert!(step.trigger().is_subset(&position), "{step} in {start:?}");
        assert!(!step.implied().is_empty() && step.reason().ends_with('.'), "{step} in {start:?}");
        assert!(
            step.trigger().triggers(step.implied(), &mut free()).unwrap(),
            "{step} in {start:?}"
        );
    }
    let pi = samples.symmetry();
    assert_eq!(
        reached(&pi.apply(start), name),
        pi.apply(&reached(start, name)),
        "{name} in {start:?}"
    );
}

/// A step's trigger and a few more packets, most of which deny candidates of its own pattern.
fn damaged(step: &Step, position: &PacketSet, random: &mut impl Rng) -> PacketSet {
    let geometry = position.geometry();
    let trigger = step.trigger();
    let denied = |constraint: usize| {
        geometry.constraints()[constraint].iter().filter(|&&index| trigger.has(index)).count()
    };
    let is_involved =
        |&index: &usize| geometry.constraints_of(index).any(|at| 2 * denied(at) >= geometry.size());
    let involved = trigger.absent().filter(is_involved).collect_vec();
    // The packets that make a finned fish sashimi are not needed in its trigger.
    let alone = random.random_bool(0.7) && !step.strategy().starts_with("sashimi");
    let mut larger = if alone { trigger.clone() } else { position.clone() };
    let count = random.random_range(1..=3);
    larger.extend(involved.choose_multiple(random, count).copied());
    larger.extend(trigger.absent().choose_multiple(random, count - 1));
    larger
}

#[test]
fn a_locked_candidate_does_not_hide_an_x_cycle() {
    let start = set("r2356789c12!=1 r123456c3!=1");
    let explanation = explain(&start, &only("x-cycle"), &mut free()).unwrap();
    assert!(set("r14c456789!=1").is_subset(explanation.packets()));
    assert!(!open_steps(&start, &only("x-cycle"), &mut free()).unwrap().steps().is_empty());
}

#[test]
fn colouring_still_uses_a_cluster_that_has_shrunk_to_one_pair() {
    let pair = set("r1c3456789!=2");
    assert_eq!(&reached(&pair, "simple-colouring") - &pair, set("r23c123!=2"));
}

#[test]
fn a_degenerate_pattern_still_needs_its_whole_trigger() {
    let three_corners = set("r18c1245689!=3 r1c3!=3");
    assert_eq!(&reached(&three_corners, "x-wing") - &three_corners, set("r2345679c37!=3"));
    let single = set("r1c12345678!=4");
    for name in ["x-wing", "naked-pair", "hidden-pair", "skyscraper", "xy-wing", "finned-x-wing"] {
        assert_eq!(reached(&single, name), single, "{name}");
    }
}

/// Triggers are sparse sets in which the pattern stands alone, so nothing else can make up for it.
#[test]
fn each_strategy_still_finds_a_pattern_that_has_lost_candidates() {
    let mut untested = sound_strategies();
    let mut losses = Vec::new();
    for (mut samples, count) in samples::all() {
        for number in 0..count {
            let start = if number % 2 == 0 { samples.stuck() } else { samples.pencil_marks() };
            let listed = open_steps(&start, &Strategies::all(), &mut free()).unwrap();
            for name in sound_strategies() {
                let steps = listed.steps().iter().filter(|step| step.strategy() == name);
                let Some(step) = steps.choose(&mut samples.random) else { continue };
                // Each strategy is tried at least once, and else on a share of the samples.
                if !untested.contains(&name) && !samples.random.random_ratio(1, 4) {
                    continue;
                }
                untested.retain(|&other| other != name);
                let larger = damaged(step, listed.packets(), &mut samples.random);
                let lost = step.implied() - &reached(&larger, name);
                if !lost.is_empty() {
                    losses.push(format!("{step} loses {lost:?} in {larger:?}"));
                }
                assert_sound(&mut samples, &larger, name);
                let mut largest = larger.clone();
                largest.extend(larger.absent().choose_multiple(&mut samples.random, 3));
                losses.extend(loss(&larger, &largest, name));
            }
        }
    }
    assert!(losses.is_empty(), "{losses:#?}");
    assert!(untested.is_empty(), "{untested:?}");
}

#[test]
fn with_any_choice_of_strategies_a_larger_set_reaches_as_much() {
    let sound = sound_strategies();
    let mut losses = Vec::new();
    for (mut samples, count) in samples::all() {
        for number in 0..2 * count {
            let smaller = match number % 3 {
                0 => samples.puzzle(),
                1 => samples.stuck(),
                _ => samples.pencil_marks(),
            };
            // Packets of a board keep the set consistent, and others often do not.
            let board = smaller.board(&mut free()).unwrap().filter(|_| number % 4 != 0);
            let pool =
                board.map_or_else(|| smaller.complement(), |board| &board.packets() - &smaller);
            let random = &mut samples.random;
            let added = random.random_range(1..=6);
            let mut larger = smaller.clone();
            larger.extend(pool.indices().choose_multiple(random, added));
            let how_many = *[1, 1, 2, 3, 8, sound.len()].choose(random).unwrap();
            let names = sound.choose_multiple(random, how_many).join(",");
            losses.extend(loss(&smaller, &larger, &names));
        }
    }
    assert!(losses.is_empty(), "{losses:#?}");
}
