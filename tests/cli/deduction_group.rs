//! Groups of deductions, against the known orders and against brute force on real packet sets.

use std::collections::HashMap;

use dejaku::{Budget, Geometry, MapGroup, PacketMap, PacketSet, Simple};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::support::{Scratch, json, refused, run};

pub const CYCLE: [&str; 3] = ["F(r1c1=1; r1c2!=1)", "F(r1c2=2; r1c3!=2)", "F(r1c3=3; r1c1!=3)"];
pub const POINTING: [&str; 2] = ["F(r3c123456!=7; r12c789!=7)", "F(r12c789!=7; r3c123456!=7)"];
pub const SECOND_ROW: [&str; 2] = ["F(r2c456789!=7; r13c123!=7)", "F(r13c123!=7; r2c456789!=7)"];

pub fn free() -> Budget {
    Budget::unlimited()
}

pub fn map(word: &str, geometry: &Geometry) -> PacketMap {
    PacketMap::parse(word, geometry, &mut free()).unwrap()
}

fn ask(command: &str, arguments: &[&str]) -> Value {
    json(&[&["group", command], arguments].concat())
}

/// Families on 9×9 with orders from brute force and GAP.
pub fn known_orders() -> Vec<(Vec<String>, &'static str)> {
    let sets = ["r1c1=1", "r1c23456789!=1", "r23456789c1!=1"];
    let six = sets.iter().permutations(2).map(|pair| format!("F({}; {})", pair[0], pair[1]));
    let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect_vec();
    vec![
        (owned(&POINTING), "12"),
        (owned(&CYCLE[..2]), "8"),
        (vec![CYCLE[..2].join(" * ")], "4"),
        (owned(&CYCLE), "10752"),
        (vec![CYCLE.join(" * ")], "28"),
        (six.collect(), "18579456"),
        (owned(&[POINTING, SECOND_ROW].concat()), "5485491486720000000"),
        (owned(&["r * F(r1c1=1; r1c2!=1)"]), "8"),
    ]
}

#[test]
fn the_known_orders() {
    for (words, order) in known_orders() {
        assert_eq!(ask("order", &words.iter().map(String::as_str).collect_vec())["order"], order);
    }
}

#[test]
fn the_structure_is_written_in_the_generators() {
    let info = ask("info", &POINTING);
    assert_eq!((&info["classes"], &info["abelianisation"]), (&json!(6), &json!([2, 2])));
    assert_eq!(info.get("cell_orbits"), Some(&Value::Null));
    let info = ask("info", &CYCLE);
    assert_eq!(info["solvable"], false);
    for class in info["conjugacy_classes"].as_array().unwrap() {
        let member = map(class["representative"].as_str().unwrap(), &Geometry::standard());
        assert_eq!(
            member.order(&mut free()).unwrap().to_string(),
            class["element_order"].to_string()
        );
    }
}

#[test]
fn membership_sees_triggers_that_the_generators_lack() {
    let contains = |word: &str, generators: &[&str]| {
        ask("contains", &[&[word, "--generators"], generators].concat())["contains"] == true
    };
    // The commutator of the first two toggles r1c3!=2 under a trigger that neither has.
    let commutator = "F(r1c1=1 r1c2!=3456789; r1c3!=2)";
    assert!(contains(commutator, &CYCLE[..2]));
    assert!(!contains("F(r1c1=1 r1c2!=3456789 r9c9!=9; r1c3!=2)", &CYCLE[..2]));
    assert!(!contains("F(r1c1=1 r9c9!=9; r1c2!=1)", &CYCLE));
    assert!(!contains("F(r5c5=1; r5c6!=1)", &CYCLE));
    assert!(contains("F(r1c9=1; r2c9!=1)", &["r", CYCLE[0]]));
    assert!(!contains("F(r1c1=1; r2c1!=1)", &["r", CYCLE[0]]));
    assert!(!contains("r", &["r * F(r1c1=1; r1c2!=1)"]));
    assert!(!contains(POINTING[0], &["r", "B12", "R12"]));
    let turn = format!("r * ({} * {})^2 * {commutator}", CYCLE[0], CYCLE[1]);
    assert_eq!(ask("word", &[&turn]), json!({"word": "r", "length": 1}));
}

#[test]
fn bad_input_and_large_groups_are_refused() {
    refused(&["group", "order", "r", "F(r1c1=1; r5c5!=1)"], &["does not trigger", "board"]);
    refused(&["group", "order", CYCLE[0], "F(r5c5=1; r5c6!=1)", "--geometry", "4x4"], &["r5c5"]);
    refused(&["export", "gap", CYCLE[0], "--on", "packets"], &["points of its own"]);
    refused(&["group", "subspaces", CYCLE[0]], &["word"]);
    let small = "4x4".parse().unwrap();
    assert!(MapGroup::new(&Geometry::standard(), [map(CYCLE[0], &small)]).is_err());
    let group = MapGroup::parse(&CYCLE, &Geometry::standard(), &mut free()).unwrap();
    assert!(group.contains(&map(CYCLE[0], &small), &mut free()).is_err());

    let large = run(&["group", "order", "r", "B12", "R12", CYCLE[0], "--relabellings"]);
    assert!(large.status == 3 && large.err.contains("too large"), "{large:?}");
    assert_eq!(run(&[&["group", "order", "--budget", "50"], &CYCLE[..]].concat()).status, 3);
    let growth = run(&[&["group", "growth"], &POINTING[..], &SECOND_ROW].concat());
    assert!(growth.status == 3 && growth.err.contains("5485491486720000000"), "{growth:?}");
}

#[test]
fn claims_about_groups_take_deductions() {
    let [a, b, c] = CYCLE;
    let claims = [
        (format!("kind = 'order'\ngenerators = {CYCLE:?}\norder = '10752'"), "holds"),
        (format!("kind = 'order'\ngenerators = {CYCLE:?}\norder = '5376'"), "fails"),
        (
            format!("kind = 'same-group'\nleft = ['{a}', '{b}']\nright = ['{a}', '{a} * {b}']"),
            "holds",
        ),
        (format!("kind = 'same-group'\nleft = ['{a}', '{b}']\nright = ['{a}', '{c}']"), "fails"),
        (format!("kind = 'direct-product'\nleft = ['{a}']\nright = {POINTING:?}"), "holds"),
        (format!("kind = 'direct-product'\nleft = ['{a}']\nright = ['{a}', '(89)']"), "fails"),
        (format!("kind = 'all-positions'\ngenerators = ['r * {a}', 'R12']"), "fails"),
        (
            format!(
                "kind = 'row-swaps'\ngeometry = 'latin3'\ngenerators = ['R12 * {a}', '{a}', 'R13']"
            ),
            "holds",
        ),
    ];
    let entry =
        |(id, (claim, _)): (usize, &(String, _))| format!("[[claim]]\nid = 'c{id}'\n{claim}\n");
    let scratch = Scratch::new();
    let file = scratch.file("claims.toml", claims.iter().enumerate().map(entry).join(""));
    let report = run(&["verify", &file, "--json"]).objects().remove(0);
    for (found, (claim, verdict)) in report["claims"].as_array().unwrap().iter().zip_eq(claims) {
        assert_eq!(found["verdict"], verdict, "{claim}: {found}");
    }
}

/// A sound deduction with a trigger of `least` to four packets.
pub fn random_deduction(geometry: &Geometry, least: usize, rng: &mut ChaCha8Rng) -> Simple {
    let all = (0..geometry.packet_count()).collect_vec();
    loop {
        let size = rng.random_range(least..=4);
        let trigger = PacketSet::from_indices(geometry, all.choose_multiple(rng, size).copied());
        let open = (&trigger.closure(&mut free()).unwrap() - &trigger).indices().collect_vec();
        let size = rng.random_range(1..=3);
        let implied = PacketSet::from_indices(geometry, open.choose_multiple(rng, size).copied());
        if !implied.is_empty() {
            return Simple::new(trigger, implied, &mut free()).unwrap();
        }
    }
}

/// A word on the 2×2 Latin square. If `mixed`, it may hold a symmetry of the grid.
pub fn random_word(mixed: bool, least: usize, rng: &mut ChaCha8Rng) -> String {
    let geometry = "latin2".parse().unwrap();
    let mut deduction = || random_deduction(&geometry, least, rng).to_string();
    let deductions = [deduction(), deduction()];
    let letter = ["t", "R12", "C12", "(12)", "r"].choose(rng).unwrap();
    match rng.random_range(0..if mixed { 8 } else { 5 }) {
        0 => deductions.join(" * "),
        1..5 => deductions[0].clone(),
        5 => (*letter).to_owned(),
        _ => format!("{letter} * {}", deductions[0]),
    }
}

pub fn set_of(mask: usize) -> PacketSet {
    PacketSet::from_indices(&"latin2".parse().unwrap(), (0..8).filter(|at| mask >> at & 1 == 1))
}

/// The images of all 256 sets.
pub fn table(word: &str) -> Vec<u8> {
    let map = map(word, &"latin2".parse().unwrap());
    (0..256).map(|mask| map.apply(&set_of(mask)).indices().map(|at| 1u8 << at).sum()).collect()
}

/// Each member with the length of its shortest word, unless there are very many.
fn members(generators: &[Vec<u8>]) -> Option<HashMap<Vec<u8>, usize>> {
    let mut queue = vec![(0..=255).collect_vec()];
    let mut lengths = HashMap::from([(queue[0].clone(), 0)]);
    let mut next = 0;
    while let Some(member) = queue.get(next).cloned() {
        next += 1;
        let length = lengths[&member] + 1;
        for generator in generators {
            let product = member.iter().map(|&set| generator[usize::from(set)]).collect_vec();
            lengths.entry(product).or_insert_with_key(|product| {
                queue.push(product.clone());
                length
            });
        }
        if queue.len() > 600 {
            return None;
        }
    }
    Some(lengths)
}

#[test]
fn random_families_agree_with_brute_force_on_all_sets() {
    let geometry: Geometry = "latin2".parse().unwrap();
    let rng = &mut ChaCha8Rng::seed_from_u64(16);
    let mut verdicts = Vec::new();
    for round in 0..200 {
        let mixed = round % 2 == 1;
        let least = 1 + round / 2 % 2;
        let count = rng.random_range(1..=3);
        let words = (0..count).map(|_| random_word(mixed, least, rng)).collect_vec();
        let Some(members) = members(&words.iter().map(|word| table(word)).collect_vec()) else {
            continue;
        };
        let group = MapGroup::parse(&words, &geometry, &mut free()).unwrap();
        assert_eq!(group.order(&mut free()).unwrap(), members.len().into(), "{words:?}");
        let spheres = members.values().sorted().dedup_with_count().map(|(count, _)| count as u64);
        assert_eq!(group.growth(&mut free()).unwrap(), spheres.collect_vec(), "{words:?}");

        let member = (0..5).map(|_| words.choose(rng).unwrap()).join(" * ");
        let other = random_word(mixed, least, rng);
        for word in [
            format!("({member} * {other})^2"),
            format!("{other} * {member} * {other}"),
            member,
            other,
        ] {
            let element = map(&word, &geometry);
            let length = members.get(&table(&word)).copied();
            assert_eq!(
                group.contains(&element, &mut free()).unwrap(),
                length.is_some(),
                "{word} in {words:?}"
            );
            let shortest = group.shortest_word(&element, &mut free()).unwrap();
            assert_eq!(shortest.as_ref().map(|shortest| shortest.length), length);
            assert!(shortest.is_none_or(|shortest| table(&shortest.word) == table(&word)));
            verdicts.push(length.is_some());
        }
    }
    let counts = verdicts.into_iter().counts();
    assert!(counts[&true] > 150 && counts[&false] > 150, "{counts:?}");
}

#[test]
fn large_families_agree_with_the_action_on_all_sets() {
    let geometry: Geometry = "latin2".parse().unwrap();
    let rng = &mut ChaCha8Rng::seed_from_u64(17);
    let scratch = Scratch::new();
    for count in (3..10).chain([40]) {
        // `conjecture group` acts on all sets, and takes each deduction apart into primitives.
        let mut words = Vec::new();
        for _ in 0..count {
            let sigma = random_deduction(&geometry, 1, rng);
            let packet = sigma.implied().iter().next().unwrap();
            words.push(format!("F({}; {packet})", sigma.trigger().notation()));
        }
        let file = scratch.file("family", words.join("\n"));
        let expected = json(&["conjecture", "group", "--geometry", "latin2", "--file", &file]);
        let group = MapGroup::parse(&words, &geometry, &mut free()).unwrap();
        assert_eq!(expected["order"], group.order(&mut free()).unwrap().to_string(), "{words:?}");
    }
}
