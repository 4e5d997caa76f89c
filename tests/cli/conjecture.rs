//! `conjecture fibres`, `group` and `factor`.

use serde_json::json;

use crate::support::*;

#[test]
fn latin_squares_have_their_fibres() {
    let two = json(&["conjecture", "fibres", "--geometry", "latin2"]);
    assert_eq!((&two["fibres"], &two["sizes"]), (&json!(4), &json!({"1": 1, "15": 2, "225": 1})));
    let three = json(&["conjecture", "fibres", "--geometry", "latin3"]);
    let sizes = json!({"1": 568, "3": 324, "12": 54, "16": 108, "37": 27, "129": 108, "214": 12, "2875": 54, "230800": 12, "131271463": 1});
    assert_eq!((&three["fibres"], &three["sizes"]), (&json!(1268), &sizes));
    assert_eq!(format!("{:.2}", three["log10_order"].as_f64().unwrap()), "1022826228.53");
}

#[test]
fn families_of_triggers_generate_their_groups() {
    let group =
        |more: &[&str]| json(&[&["conjecture", "group", "--geometry", "latin2"], more].concat());
    let whole = json(&["conjecture", "fibres", "--geometry", "latin2"])["order"].clone();
    for (arguments, primitives, order, is_whole) in [
        (&["--triggers", "all"][..], 896, whole, true),
        (&["--triggers", "consistent"], 56, json!("1710012252724199424000000"), false),
        (&["--triggers", "consistent", "--puzzles"], 56, json!("1710012252724199424000000"), true),
        (&["--triggers", "minimal"], 24, json!("406425600"), false),
        (&["--max-size", "0"], 0, json!("1"), false),
    ] {
        let answer = group(arguments);
        assert_eq!(
            [&answer["primitives"], &answer["order"], &answer["whole"]],
            [&json!(primitives), &order, &json!(is_whole)]
        );
    }
    let scratch = Scratch::new();
    let file = scratch.file("family", "# two\nF(r1c1=1; r1c2!=1)\n\nF(r1c1=1; r2c2!=2)\n");
    assert_eq!(group(&["--file", &file])["order"], "4");
    assert_eq!(group(&["--file", &file, "--conjugates"])["order"], "406425600");
    let bad = scratch.file("bad", "F(r1c1=1; r1c2!=1)\nr\n");
    refused(
        &["conjecture", "group", "--geometry", "latin2", "--file", &bad],
        &["bad, line 2", "not one deduction"],
    );
}

#[test]
fn a_grid_that_is_too_large_is_told_what_would_fit() {
    for (question, geometry, size) in
        [("fibres", "9x9", "2^729"), ("fibres", "4x4", "2^64"), ("group", "latin3", "2^27")]
    {
        let run = run(&["conjecture", question, "--geometry", geometry]);
        assert!(run.status == 3 && run.err.contains(size) && run.err.contains("latin2"), "{run:?}");
    }
}

#[test]
fn the_papers_puzzle_is_swapped_in_few_primitives() {
    let scratch = Scratch::new();
    let packets = json(&["apply", P, "--symmetry", "F(r1c1=7; r1c3!=7)"])["packets"]
        .as_str()
        .unwrap()
        .to_owned();
    for (other, length) in [(packets.as_str(), "7408"), (P_BOARD, "8254")] {
        let word = run(&["conjecture", "factor", other, P]).out;
        assert!(word.starts_with(&format!("# {length} primitives")));
        let word = format!("@{}", scratch.file("word", word));
        assert_eq!(
            run_on(format!("{P}\n{other}\n{Q}\n"), &["apply", "-", "--symmetry", &word]).out,
            format!("{other}\n{P}\n{Q}\n")
        );
    }
}

#[test]
fn the_listed_factors_are_the_product() {
    let (first, second) = (".234.412.143.321", "1234341221434321");
    let answer = json(&["conjecture", "factor", first, second]);
    let factors = answer["factors"].as_array().unwrap();
    let word = factors.iter().map(|factor| {
        format!("F({}; {})", factor["trigger"], factor["packet"]).replace(['"', '[', ']'], "")
    });
    let word = word.collect::<Vec<_>>().join("*");
    assert_eq!(answer["length"], factors.len().to_string());
    assert_eq!(run_on(word, &["apply", first, "--symmetry", "@-"]).out.trim(), second);
}

#[test]
fn an_endless_product_gives_its_length_and_different_varieties_a_board() {
    let run = run(&["conjecture", "factor", "r1c1=1", "r1c1=1 r1c2!=1", "--json"]);
    let answer = &run.objects()[0];
    // 2^701 in the middle, and 19 on each side.
    assert_eq!(
        (run.status, &answer["unknown"], answer["length"].as_str().unwrap().len()),
        (3, &json!(true), 212)
    );
    refused(&["conjecture", "factor", P, Q], &["varieties differ", P_BOARD]);
}
