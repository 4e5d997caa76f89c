//! Orbits of sets, and the diagram of feeding.

use std::collections::BTreeSet;

use dejaku::{BigUint, Geometry, Group, MapGroup, PacketSet};
use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::deduction_group::{CYCLE, POINTING, free, random_deduction, random_word, set_of, table};
use crate::support::{P, P_BOARD, Q, Scratch, json, refused, run};

fn orbit_by_tables(tables: &[Vec<u8>], start: usize) -> BTreeSet<usize> {
    let mut orbit = BTreeSet::from([start]);
    let mut pending = vec![start];
    while let Some(set) = pending.pop() {
        let images = tables.iter().map(|table| usize::from(table[set]));
        pending.extend(images.filter(|&image| orbit.insert(image)));
    }
    orbit
}

#[test]
fn orbits_agree_with_brute_force() {
    let geometry: Geometry = "latin2".parse().unwrap();
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for round in 0..40 {
        let primitive = |rng: &mut ChaCha8Rng| {
            let sigma = random_deduction(&geometry, 1, rng);
            format!("F({}; {})", sigma.trigger().notation(), sigma.implied().iter().next().unwrap())
        };
        let mut words = (0..rng.random_range(1..8)).map(|_| primitive(rng)).collect_vec();
        match round % 4 {
            0 => {}
            1 => words.push("r".to_owned()),
            _ => words.push(random_word(true, 1, rng)),
        }
        let tables = words.iter().map(|word| table(word)).collect_vec();
        let group = MapGroup::parse(&words, &geometry, &mut free()).unwrap();
        let start = rng.random_range(0..256);
        let expected = orbit_by_tables(&tables, start);
        let size = group.orbit_size(&set_of(start), &mut free()).unwrap();
        assert_eq!(size, expected.len().into(), "{words:?}");
        for other in expected.iter().copied().step_by(3).chain((0..8).map(|at| start ^ 1 << at)) {
            let same = group.same_orbit(&set_of(start), &set_of(other), &mut free()).unwrap();
            assert_eq!(same, expected.contains(&other), "{words:?} {start} {other}");
        }
    }
}

#[test]
fn a_stabiliser_gives_the_size_that_listing_does() {
    let geometry: Geometry = "6x6".parse().unwrap();
    let group = MapGroup::from(Group::positions(&geometry).unwrap());
    let sets = ["r1c1!=1", "r1c1!=12 r2c2!=3 r3c4!=45", "r1c1=1 r2c4=2 r3c2=3 r5c5=4 r4c6=5"];
    for set in sets.map(|text| PacketSet::parse(text, Some(&geometry)).unwrap()) {
        let orbit = group.orbit(&set, &mut free()).unwrap();
        assert_eq!(group.orbit_size(&set, &mut free()).unwrap(), orbit.len().into());
        for pi in Group::whole(&geometry).unwrap().sample(1).take(6) {
            for other in [&pi.apply(&set), &orbit[orbit.len() / 2]] {
                assert_eq!(
                    group.same_orbit(&set, other, &mut free()).unwrap(),
                    orbit.contains(other)
                );
            }
        }
    }
}

#[test]
fn the_program_counts_and_lists_an_orbit() {
    let size =
        |arguments: &[&str]| json(&[&["group", "orbit"], arguments].concat())["size"].clone();
    assert_eq!(size(&[P]), "3359232");
    assert_eq!(size(&[P, "--relabellings"]), "1218998108160");
    assert_eq!(size(&["r1c1!=1"]), "81");
    assert_eq!(size(&["1234341221434321", "--relabellings"]), "96");
    let listed = json(&["group", "orbit", "r1c1=1", "--list", "--generators", CYCLE[0]]);
    let members =
        ["r1c1=1", "r1c1=1 r1c2!=1"].map(|set| set.parse::<PacketSet>().unwrap().to_string());
    assert_eq!(listed, json!({"size": "2", "members": members}));
    assert_eq!(run(&["group", "orbit", P, "--list", "--budget", "1000"]).status, 3);
}

#[test]
fn a_family_decides_an_orbit_that_is_too_large_to_list() {
    let same =
        |arguments: &[&str]| json(&[&["group", "same-orbit"], arguments].concat())["same"] == true;
    // The clue has 2²⁰ sets in its orbit at each of 81 cells.
    let family =
        ["--generators", "r", "B12", "R12", CYCLE[0], "F(r1c1=1; r1c4!=1)", "F(r1c1=1; r2c2!=1)"];
    assert!(same(&[&["r1c1=1", "r5c5=1 r5c19!=1 r4c4!=1"], &family[..]].concat()));
    assert!(!same(&[&["r1c1=1", "r5c5=1 r1c1!=1"], &family[..]].concat()));
    assert!(same(&[P, Q, "--relabellings"]) && !same(&[P, Q]));

    let [trigger, more] = ["r3c123456!=7", "r3c123456!=7 r1c7!=7"];
    assert!(same(&[trigger, more, "--strategy", "claiming"]));
    assert!(!same(&[trigger, more, "--strategy", "single"]));
    assert!(same(&[P, P_BOARD, "--strategy", "general"]));
    // Claiming leaves a clue in r1c7, which then clears its peers.
    let start = "r3c123456!=7 r1c7!=2345689";
    assert!(same(&[start, &format!("{start} r9c7!=1"), "--strategy", "claiming"]));
    refused(&["group", "same-orbit", P, P, "--strategy", "bug"], &["hide a deduction"]);
    refused(&["group", "same-orbit", P, "1.....2..3.....4"], &["4x4"]);
}

#[test]
fn the_diagram_agrees_with_the_group() {
    let geometry: Geometry = "latin2".parse().unwrap();
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let mut verdicts = BTreeSet::new();
    for _ in 0..25 {
        let words = (0..3).map(|_| random_deduction(&geometry, 1, rng).to_string()).collect_vec();
        let mut arguments = vec!["group", "diagram", "--geometry", "latin2"];
        arguments.extend(words.iter().map(String::as_str));
        let diagram = json(&arguments);
        let order: BigUint =
            MapGroup::parse(&words, &geometry, &mut free()).unwrap().order(&mut free()).unwrap();
        assert_eq!(diagram["two_group"], order.count_ones() == 1, "{words:?}");
        verdicts.insert(order.count_ones() == 1);
        for (one, other) in (0..3).cartesian_product(0..3) {
            let product = table(&format!("{} * {}", words[one], words[other]));
            let length = |set| orbit_by_tables(std::slice::from_ref(&product), set).len();
            let order = (0..256).map(length).fold(1, num_integer::lcm);
            assert_eq!(diagram["product_orders"][one][other], order, "{words:?}");
        }
    }
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn a_solution_generates_a_two_group() {
    let diagram = json(&["group", "diagram", P, "--steps", "25-45"]);
    assert_eq!((&diagram["two_group"], &diagram["nodes"][0]["number"]), (&json!(true), &json!(25)));
    let feeds = diagram["feeds"].as_array().unwrap();
    assert!(feeds.len() > 10);
    for feed in feeds {
        assert!(feed["source"].as_u64() < feed["target"].as_u64() && feed["product_order"] == 4);
    }
    assert_eq!(json(&[&["group", "diagram"], &CYCLE[..]].concat())["cycle"], json!([1, 2, 3]));
    let dot = run(&[&["export", "diagram"], &POINTING[..]].concat()).out;
    assert_eq!(dot.matches("label = \"6\"").count(), 2, "{dot}");

    refused(&["group", "diagram", P, "--steps", "900-901"], &["no deduction"]);
    refused(&["group", "diagram", P, CYCLE[0]], &["one puzzle"]);
    refused(&["group", "diagram", "F(r1c1=1; r5c5!=1)"], &["does not trigger"]);
    let scratch = Scratch::new();
    let out = scratch.path("diagram.svg");
    assert_eq!(run(&["figure", "diagram", P, "--out", &out]).status, 0);
    assert!(std::fs::read_to_string(out).unwrap().starts_with("<svg"));
}
