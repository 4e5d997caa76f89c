use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use rustc_hash::FxHashSet;

use super::profile::Profiled;
use super::search::{Choose, Method};
use super::target::Target;
use super::{Census, Class};
use crate::budget::{Budget, Unknown};
use crate::packet::{Geometry, Packet, PacketSet};
use crate::symmetry::canon::Pattern;
use crate::symmetry::{Group, Symmetry};

const FIRST: Packet = Packet { row: 1, column: 1, digit: 1 };
const DIAGONAL: &str = "size = 4\nboxes = [2, 2]\nhouses = [\"r1c1 r2c2 r3c3 r4c4\"]";
const JIGSAW: &str = "size = 5\nregions = [\"AAABB\", \"AACBB\", \"DCCCB\", \"DDCEE\", \"DDEEE\"]";

fn take(geometry: &Geometry, packet: Packet, max_size: Option<usize>) -> Census {
    Census::take(geometry, packet, max_size, &mut Budget::unlimited()).unwrap()
}

fn by_profiles(geometry: &Geometry, packet: Packet, max_size: usize) -> Census {
    by(geometry, packet, max_size, |target, stabiliser, budget| {
        Ok(Method::Profiled(Profiled::new(target, stabiliser, budget)?.into()))
    })
}

fn by(geometry: &Geometry, packet: Packet, max_size: usize, method: Choose) -> Census {
    let target = Target::of(geometry, packet).unwrap();
    let mut census = Census { sizes: Vec::new(), complete: false, stopped: None };
    census.fill(target, method, Some(max_size), &mut Budget::unlimited(), &|_, _| {}).unwrap();
    census
}

fn totals(census: &Census) -> Vec<u64> {
    census.sizes().iter().map(|classes| classes.iter().map(|class| class.members).sum()).collect()
}

/// The minimal triggers up to a size, with no symmetry and no bound, from the list of all boards.
fn plain(geometry: &Geometry, packet: Packet, max_size: usize) -> Vec<Vec<usize>> {
    fn grow(
        set: &mut Vec<usize>,
        boards: &[&Vec<usize>],
        mut barred: Vec<bool>,
        room: usize,
        found: &mut Vec<Vec<usize>>,
    ) {
        let Some(board) =
            boards.iter().min_by_key(|board| board.iter().filter(|&&at| !barred[at]).count())
        else {
            return found.push(set.iter().copied().sorted().collect());
        };
        for &index in board.iter().filter(|_| room > 0) {
            if !std::mem::replace(&mut barred[index], true) {
                let left = boards.iter().copied().filter(|board| !board.contains(&index));
                set.push(index);
                grow(set, &left.collect_vec(), barred.clone(), room - 1, found);
                set.pop();
            }
        }
    }
    let index = geometry.index_of(packet).unwrap();
    let boards = PacketSet::empty(geometry).with_clue(index).boards();
    let boards = boards.map(|board| board.placements().collect_vec()).collect_vec();
    let barred = (0..geometry.packet_count()).map(|other| other == index).collect();
    let mut found = Vec::new();
    grow(&mut Vec::new(), &boards.iter().collect_vec(), barred, max_size, &mut found);
    let needs = |set: &[usize], one: &usize| {
        boards.iter().any(|board| set.iter().all(|other| other == one || !board.contains(other)))
    };
    found.retain(|set| set.iter().all(|one| needs(set, one)));
    found
}

#[test]
fn small_grids_agree_with_a_plain_search() {
    let last = |size| Packet { row: 2, column: size, digit: 2 };
    let cases = [
        ("latin2".parse().unwrap(), last(2), 7),
        ("latin3".parse().unwrap(), last(3), 8),
        (Geometry::from_toml(DIAGONAL).unwrap(), FIRST, 5),
        (Geometry::from_toml(DIAGONAL).unwrap(), last(4), 5),
        (Geometry::from_toml("size = 4").unwrap(), last(4), 5),
        (Geometry::from_toml(JIGSAW).unwrap(), last(5), 4),
    ];
    for (geometry, packet, size) in cases {
        let found = plain(&geometry, packet, size);
        assert!(!found.is_empty());
        for census in [take(&geometry, packet, Some(size)), by_profiles(&geometry, packet, size)] {
            let counts = found.iter().map(Vec::len).counts().into_iter().sorted();
            let totals = totals(&census).into_iter().map(|total| total as usize).enumerate();
            assert_eq!(
                totals.filter(|pair| pair.1 > 0).collect_vec(),
                counts.collect_vec(),
                "{geometry}"
            );
            let listed = |class: &Class| found.contains(&class.trigger.indices().collect());
            assert!(census.sizes().iter().flatten().all(listed));
        }
    }
}

#[test]
fn the_two_searches_agree_on_4x4() {
    let geometry = "4x4".parse().unwrap();
    assert_eq!(by_profiles(&geometry, FIRST, 6).sizes, take(&geometry, FIRST, Some(6)).sizes);
}

#[test]
#[ignore = "takes too long without optimisation"]
fn the_two_searches_agree_on_larger_triggers() {
    let geometry = "4x4".parse().unwrap();
    assert_eq!(by_profiles(&geometry, FIRST, 8).sizes, take(&geometry, FIRST, Some(8)).sizes);
}

#[test]
#[ignore = "takes too long without optimisation"]
fn the_tests_on_pairs_of_templates_lose_no_class() {
    let geometry = Geometry::standard();
    let without = by(&geometry, FIRST, 12, |target, stabiliser, budget| {
        Ok(Method::Profiled(Profiled::new(target, stabiliser, budget)?.without_pairs().into()))
    });
    assert_eq!(without.sizes, take(&geometry, FIRST, Some(12)).sizes);
}

#[test]
fn classes_are_the_orbits_of_the_whole_group() {
    let geometry = "4x4".parse().unwrap();
    let packet = Packet { row: 3, column: 2, digit: 3 };
    let group = Group::whole(&geometry).unwrap();
    let mut seen = FxHashSet::default();
    for class in take(&geometry, packet, Some(4)).sizes().iter().flatten() {
        let mut pairs =
            vec![(class.trigger.indices().collect_vec(), geometry.index_of(packet).unwrap())];
        assert!(seen.insert(pairs[0].clone()), "two classes are one");
        let before = seen.len() - 1;
        while let Some((trigger, implied)) = pairs.pop() {
            for pi in group.generators() {
                let image = (
                    trigger.iter().map(|&at| pi.image(at)).sorted().collect_vec(),
                    pi.image(implied),
                );
                pairs.extend(seen.insert(image.clone()).then_some(image));
            }
        }
        assert_eq!((seen.len() - before) as u64, 64 * class.members);
    }
}

#[test]
fn a_packet_of_every_board_has_the_empty_trigger() {
    let no_boards = Geometry::from_toml("size = 2\nhouses = [\"r1c1 r2c2\"]").unwrap();
    let census = take(&no_boards, FIRST, None);
    assert_eq!((totals(&census), census.is_complete()), (vec![1], true));
    assert!(!census.sizes()[0][0].consistent);
}

#[test]
fn a_budget_gives_whole_sizes_on_any_number_of_threads() {
    let geometry = "6x6".parse().unwrap();
    let within = |steps, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut budget = Budget::steps(steps);
        let census = pool.install(|| Census::take(&geometry, FIRST, Some(7), &mut budget)).unwrap();
        (census.sizes, census.stopped, steps - budget.left())
    };
    let (whole, _, needed) = within(u64::MAX, 1);
    assert_eq!(within(needed, 4), (whole.clone(), None, needed));
    for steps in [0, needed / 4, needed / 2, needed - 1] {
        let part = within(steps, 1);
        assert!(part.1 == Some(Unknown::Budget) && whole.starts_with(&part.0));
        assert_eq!(part, within(steps, 4));
    }
}

/// If U triggers a packet of the trigger T, then T with U for that packet is a trigger too. The SAT
/// solver makes it minimal and `canon` finds its class, so no part of the census is used.
#[test]
#[ignore = "takes too long without optimisation"]
fn chains_of_recorded_9x9_triggers_give_no_new_class() {
    let record = include_str!("../../experiments/records/census_9x9.json");
    let record: serde_json::Value = serde_json::from_str(record).unwrap();
    let read = |class: &serde_json::Value| class["notation"].as_str().unwrap().parse().unwrap();
    let list = record["result"]["list"].as_array().unwrap();
    let triggers: Vec<PacketSet> = list.iter().map(read).collect();
    let geometry = Geometry::standard();
    let largest = triggers[triggers.len() - 1].len();
    let implied = PacketSet::from_indices(&geometry, [0]);
    let form = |trigger: &PacketSet| {
        let least = Pattern::pair(trigger, &implied).least(&mut Budget::unlimited()).unwrap();
        (least.apply(trigger), least.apply(&implied))
    };
    let known: FxHashSet<_> = triggers.iter().map(form).collect();
    assert_eq!(known.len(), triggers.len());

    let group = Group::whole(&geometry).unwrap();
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut pi = Symmetry::identity(&geometry);
    let mut tried = FxHashSet::default();
    let mut met = FxHashSet::default();
    while tried.len() < 4000 {
        for _ in 0..10 {
            pi = &pi * group.generators().choose(&mut random).unwrap();
        }
        let inner = pi.apply(triggers[..17].choose(&mut random).unwrap());
        for outer in triggers.iter().filter(|outer| outer.has(pi.image(0))) {
            let chained = (&outer.without(pi.image(0)) | &inner).without(0);
            if !inner.has(0) && chained.len() <= largest + 1 && tried.insert(chained.clone()) {
                let minimal =
                    chained.minimal_trigger(0, &mut Budget::unlimited()).unwrap().unwrap();
                if minimal.len() <= largest {
                    let class = form(&minimal);
                    assert!(known.contains(&class), "{minimal:?} is missing");
                    met.insert(class);
                }
            }
        }
    }
    println!("{} of {} classes were met", met.len(), known.len());
    assert!(met.len() >= 100, "only {} classes were met", met.len());
}
