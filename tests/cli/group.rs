//! The `group` commands, against published values and against the program's other commands.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Scratch, json, refused, run};

pub const SUDOKU_X: &str = "size = 9\nboxes = [3, 3]\nhouses = [\
    'r1c1 r2c2 r3c3 r4c4 r5c5 r6c6 r7c7 r8c8 r9c9', 'r1c9 r2c8 r3c7 r4c6 r5c5 r6c4 r7c3 r8c2 r9c1']";

/// Runs `group` with arguments that hold no spaces.
fn group(line: &str) -> Value {
    json(&std::iter::once("group").chain(line.split(' ')).collect_vec())
}

/// Some fields of each item of a list, as in "1:2 3:4".
fn fields(list: &Value, names: &[&str]) -> String {
    let row = |item: &Value| names.iter().map(|name| item[name].to_string()).join(":");
    list.as_array().unwrap().iter().map(row).join(" ").replace('"', "")
}

fn sizes(orbits: &Value) -> Vec<usize> {
    orbits.as_array().unwrap().iter().map(|orbit| orbit.as_array().unwrap().len()).collect()
}

#[test]
fn the_position_group_has_its_known_structure() {
    let info = group("info");
    assert_eq!((&info["order"], &info["classes"]), (&json!("3359232"), &json!(275)));
    assert_eq!(
        fields(&info["element_orders"], &["element_order", "classes"]),
        "1:1 2:21 3:14 4:20 6:140 8:2 9:6 12:53 18:14 24:1 36:3"
    );
    assert_eq!((&info["centre"]["order"], &info["derived_length"]), (&json!("1"), &json!(5)));
    assert_eq!(info["abelianisation"], json!([2, 2, 2]));
    assert_eq!(sizes(&info["cell_orbits"]), [81]);
}

#[test]
fn relabellings_multiply_the_classes_by_the_partitions_of_nine() {
    let info = group("info r*(123456789) B12 R12 (12)");
    assert_eq!((&info["order"], &info["classes"]), (&json!("1218998108160"), &json!(275 * 30)));
    assert_eq!(info["abelianisation"], json!([2, 2, 2, 2]));
    assert_eq!((&info["solvable"], &info["derived_length"]), (&json!(false), &Value::Null));
    assert_eq!(group("order --relabellings")["order"], info["order"]);
}

#[test]
fn representatives_read_back_as_members_of_their_order() {
    let scratch = Scratch::new();
    let sudoku_x = scratch.file("x.toml", SUDOKU_X);
    for (geometry, words) in
        [("9x9", &["t*(123)", "B12"][..]), (&sudoku_x, &[]), ("samurai", &["g1*r", "g2"])]
    {
        let info = json(&[&["group", "info", "--geometry", geometry], words].concat());
        let generators = info["generators"].as_array().unwrap().iter().map(|g| g.as_str().unwrap());
        let generators = generators.collect_vec();
        let order = |words: &[&str]| {
            json(&[&["group", "order", "--geometry", geometry], words].concat())["order"].clone()
        };
        for class in info["conjugacy_classes"].as_array().unwrap().iter().rev().take(6) {
            let word = class["representative"].as_str().unwrap();
            assert_eq!(order(&[word]), class["element_order"].to_string());
            assert_eq!(order(&[&generators[..], &[word]].concat()), info["order"]);
        }
    }
}

#[test]
fn what_the_budget_leaves_open_is_null_with_the_reason() {
    let cut = run(&["group", "info", "--relabellings", "--budget", "10000", "--json"]);
    let info = &cut.objects()[0];
    assert_eq!((cut.status, &info["unknown"], &info["classes"]), (3, &json!(true), &Value::Null));
    assert_eq!(info["reasons"], json!({"classes": "the budget of steps ran out"}));
    assert_eq!(info["order"], "1218998108160");

    let large = run(&["group", "growth", "--relabellings"]);
    assert!(large.status == 3 && large.err.contains("the limit is"), "{large:?}");
}

#[test]
fn the_cayley_graph_has_its_known_diameters() {
    for (line, diameter, last) in [("growth", 39, 44), ("growth --inverses", 38, 16)] {
        let answer = group(line);
        let growth: Vec<u64> = serde_json::from_value(answer["growth"].clone()).unwrap();
        assert_eq!(answer["diameter"], diameter);
        assert_eq!((growth[diameter], growth.iter().sum()), (last, 3_359_232));
    }
    assert_eq!(group("growth r^1000000000000000000000001")["growth"], json!([1, 1, 1, 1]));
}

#[test]
fn membership_is_decided() {
    assert_eq!(group("contains t")["contains"], true);
    assert_eq!(group("contains t --generators r B12")["contains"], false);
    assert_eq!(group("contains t*(12)")["contains"], false);
    assert_eq!(group("contains t*(12) --relabellings")["contains"], true);
}

#[test]
fn stabilisers_have_their_known_orbits() {
    let stabiliser = group("stabiliser r1c1");
    assert_eq!(stabiliser["order"], (3_359_232 / 81).to_string());
    assert_eq!(sizes(&stabiliser["cell_orbits"]), [1, 4, 4, 12, 24, 36]);
    assert_eq!(group("stabiliser r2c3!=4 --relabellings --geometry 4x4")["order"], "48");
    refused(&["group", "stabiliser", "r5c1", "--geometry", "4x4"], &["r5c1", "no cell of 4x4"]);
    refused(&["group", "stabiliser", "r1c1!=12"], &["2 packets"]);
}

#[test]
fn the_linear_algebra_has_its_known_values() {
    let spectrum = group("spectrum");
    let values = fields(&spectrum["spectrum"], &["value", "multiplicity"]);
    assert_eq!(values, "20:1 11:4 5:12 2:4 -1:36 -4:24");
    assert_eq!(spectrum["integral"], true);
    assert_eq!(group("rank"), json!({"rank": 249, "rows": 324, "columns": 729}));
    // A Latin square of size n has rank 3n² − 3n + 1.
    assert_eq!(group("rank --geometry latin3")["rank"], 19);

    let kinds = |line, action| fields(&group(line)[action], &["dimension", "multiplicity"]);
    assert_eq!(kinds("subspaces", "on_cells"), "1:1 4:1 4:1 12:1 24:1 36:1");
    assert_eq!(kinds("subspaces", "on_packets"), "1:9 4:9 4:9 12:9 24:9 36:9");
    assert_eq!(
        kinds("subspaces --relabellings", "on_packets"),
        "1:1 4:1 4:1 8:1 12:1 24:1 32:1 32:1 36:1 96:1 192:1 288:1"
    );
    assert_eq!(kinds("subspaces r", "on_cells"), "1:20 1:20 1:20 1:21");
}

#[test]
fn the_trivial_group_works_in_every_command() {
    let scratch = Scratch::new();
    let rigid = "size = 5\nregions = ['AAAAB', 'ACBBB', 'CCCDB', 'CEDDD', 'EEEED']";
    let rigid = format!("--geometry {}", scratch.file("rigid.toml", rigid));
    for (words, within, cells) in [("e", "--generators e", 81), (&rigid, &rigid, 25)] {
        let info = group(&format!("info {words}"));
        assert_eq!((&info["order"], &info["derived_length"]), (&json!("1"), &json!(0)));
        assert_eq!(fields(&info["conjugacy_classes"], &["representative", "size"]), "e:1");
        assert_eq!(group(&format!("growth {words} --inverses"))["growth"], json!([1]));
        let kinds = &group(&format!("subspaces {words}"))["on_cells"];
        assert_eq!(kinds, &json!([{"dimension": 1, "multiplicity": cells}]));
        assert_eq!(group(&format!("contains e {within}"))["contains"], true);
        assert_eq!(group(&format!("word e {within}"))["length"], 0);
        assert_eq!(sizes(&group(&format!("stabiliser r1c1 {within}"))["cell_orbits"]).len(), cells);
    }
}

#[test]
fn the_plain_answer_names_each_fact() {
    let out = run(&["group", "info", "r", "t", "--classes"]).out;
    let lines = out.lines().map(|line| line.split_whitespace().join(" ")).collect_vec();
    for expected in
        ["order 8", "centre C2, generated by r^2", "derived series 8 > 2 > 1", "2 1 r^2"]
    {
        assert!(lines.iter().any(|line| line == expected), "{expected} in {out}");
    }
}

#[test]
fn a_bad_word_is_refused_by_every_command() {
    for command in ["info", "growth", "subspaces", "contains"] {
        refused(&["group", command, "R14"], &["R14", "different bands"]);
    }
    refused(&["export", "gap", "r", "--geometry", "6x6"], &["6x6"]);
}
