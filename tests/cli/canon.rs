//! `canon`, `same` and `aut`.

use std::collections::HashSet;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::support::*;

const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const POINTING: &str = "F(r3c123456!=7; r12c789!=7)";
const TURNED: &str = "F(r456789c5!=2; r123c46!=2)";
const CROSS: &str = "size = 9\nboxes = [3, 3]\nhouses = [\
    'r1c1 r2c2 r3c3 r4c4 r5c5 r6c6 r7c7 r8c8 r9c9', 'r1c9 r2c8 r3c7 r4c6 r5c5 r6c4 r7c3 r8c2 r9c1']";

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The image of a set, written as `canon` writes it.
fn apply(input: &str, word: &Value, geometry: &str) -> Value {
    let image = json(&["apply", input, "--symmetry", text(word), "--geometry", geometry]);
    image.get("puzzle").filter(|puzzle| puzzle.is_string()).unwrap_or(&image["packets"]).clone()
}

fn conjugates(word: &Value, sigma: &str, tau: &str) -> bool {
    let conjugate = format!("{0} * {sigma} * ({0})^-1", text(word));
    json(&["equal", &conjugate, tau])["equal"] == true
}

#[test]
fn both_forms_are_the_known_ones() {
    let minlex =
        "........1.....2.3...4.5.6.....6..7....678.....3...9.....8...5...9...7.1.12.....9.";
    let board = "123456789457189236698723415285914367761532948934867152346278591579641823812395674";
    assert_eq!(run(&["canon", INKALA]).out, format!("{minlex}\n"));
    let least = json(&["canon", INKALA, "--board"]);
    assert_eq!(least["board"], board);
    assert_eq!(apply(INKALA, &least["symmetry"], "9x9"), least["canonical"]);
    assert_eq!(json(&["solve", text(&least["canonical"])])["board"], board);
    assert_eq!(run(&["canon", P, "--board"]).out, run(&["canon", Q, "--board"]).out);
}

#[test]
fn every_word_does_what_it_says_on_every_geometry() {
    let scratch = Scratch::new();
    let jigsaw = "size = 4\nregions = ['AAAB', 'CABB', 'CCDB', 'CDDD']";
    let diagonal = "size = 6\nhouses = ['r1c1 r2c2 r3c3 r4c4 r5c5 r6c6']";
    let files = [("x", CROSS), ("j", jigsaw), ("l", "size = 9"), ("d", diagonal)];
    let files = files.map(|(name, text)| scratch.file(name, text));
    let names = ["9x9", "4x4", "6x6", "latin3", "samurai"];
    for geometry in names.into_iter().chain(files.iter().map(String::as_str)) {
        for set in ["r1c2=3 r2c1=3 r3c3=1", "r1c2!=3 r2c1!=12 r3c1!=12"] {
            let least = json(&["canon", set, "--geometry", geometry]);
            assert_eq!(apply(set, &least["symmetry"], geometry), least["canonical"]);
            let same = json(&["same", set, text(&least["canonical"]), "--geometry", geometry]);
            assert_eq!(apply(set, &same["symmetry"], geometry), least["canonical"]);
            let kept = apply(set, &json!("e"), geometry);
            for word in
                json(&["aut", set, "--geometry", geometry])["generators"].as_array().unwrap()
            {
                assert_eq!(apply(set, word, geometry), kept);
            }
        }
    }
}

#[test]
fn same_finds_the_papers_symmetry() {
    assert_eq!(json(&["equal", text(&json(&["same", P, Q])["symmetry"]), PI])["equal"], true);
    assert_eq!(json(&["same", P, INKALA]), json!({"same": false, "symmetry": null}));
    assert_eq!(json(&["same", "r1c12=1", "r1c14=1"])["same"], false);
    assert_eq!(run(&["same", P, P]).out, "same\te\n");
}

#[test]
fn aut_counts_relabellings_of_unused_digits() {
    let gurth = "...........4.35...97.6..8...9....5...6.8.2.4...5....1...2..4.31...57.6...........";
    let cross = Scratch::new();
    let cross = cross.file("x.toml", CROSS);
    for (set, geometry, order) in [
        (P, "9x9", "1"),
        (gurth, "9x9", "2"),
        ("{}", "9x9", "1218998108160"),
        ("r1c1!=1", "4x4", "48"),
        ("r5c5=5", &cross, &(96 * 40_320).to_string()),
    ] {
        assert_eq!(json(&["aut", set, "--geometry", geometry])["order"], order);
    }
    assert_eq!(run(&["aut", P]).out, "1\te\n");
}

#[test]
fn a_file_keeps_its_notes_and_names_its_bad_lines() {
    let run = run_on(format!("{P} see F(r1c1=1)\n123\n{Q}\n"), &["canon", "-"]);
    let form = json(&["canon", P]);
    let form = text(&form["canonical"]);
    assert_eq!((run.status, run.out), (2, format!("{form}\tsee F(r1c1=1)\n{form}\n")));
    assert!(run.err.contains("line 2"));
}

#[test]
fn deductions_are_the_same_when_they_are_conjugate() {
    assert!(conjugates(&json(&["same", POINTING, TURNED])["symmetry"], POINTING, TURNED));
    assert_eq!(json(&["same", POINTING, "F(r3c123456!=7; r1c789!=7)"])["same"], false);
    assert_eq!(json(&["same", "F(r1c1=1; {})", "F(r1c1!=1; {})"])["same"], true);
    let least = json(&["canon", &format!("r * {POINTING} * r^-1")]);
    assert_eq!(least["canonical"], "F(r1c123456!=1; r23c789!=1)");
    let least = json(&["canon", TURNED]);
    assert!(conjugates(&least["symmetry"], TURNED, text(&least["canonical"])));
    // 54 places where a line meets a box, and 9 digits.
    let centraliser = json(&["aut", POINTING]);
    assert_eq!(centraliser["order"], (1_218_998_108_160u64 / (54 * 9)).to_string());
    let words = centraliser["generators"].as_array().unwrap();
    assert!(words.iter().all(|word| conjugates(word, POINTING, POINTING)));
}

#[test]
fn a_file_may_hold_deductions() {
    let lines =
        format!("# two\n{POINTING}\nF(r1c1=1; r9c9!=1)\n\n{}\n", TURNED.replace(';', ";\n"));
    let scratch = Scratch::new();
    for run in [run_on(&lines, &["canon", "-"]), run(&["canon", &scratch.file("steps", &lines)])] {
        assert_eq!((run.status, run.out), (2, "F(r1c123456!=1; r23c789!=1)\n".repeat(2)));
        assert!(run.err.contains("line 3") && run.err.contains("does not trigger"), "{}", run.err);
    }
    let one = format!("@{}", scratch.file("one", POINTING));
    assert_eq!(json(&["same", &one, TURNED])["same"], true);
}

#[test]
fn bad_input_says_why() {
    refused(&["same", P, "1..............."], &["geometries differ", "9x9", "4x4"]);
    refused(&["same", P, POINTING], &["one input is a deduction"]);
    refused(&["canon", &format!("r * {POINTING}")], &["not one deduction"]);
    refused(&["aut", "F(r1c1=1; r9c9!=1)"], &["does not trigger"]);
    refused(&["canon", POINTING, "--board"], &["not deductions"]);
    refused(&["canon", "r1c1=1", "--board"], &["several"]);
    refused(&["canon", "r1c12=1", "--board"], &["none"]);
    refused(&["canon", "missing.txt"], &["cannot read missing.txt"]);
}

#[test]
fn a_small_budget_gives_unknown() {
    for arguments in [&["canon", P][..], &["aut", P], &["same", P, Q], &["canon", POINTING]] {
        let run = run(&[arguments, &["--budget", "2", "--json"]].concat());
        assert_eq!((run.status, &run.objects()[0]["unknown"]), (3, &json!(true)));
    }
}

/// A uniformly random image, made without the program's group.
fn scrambled(puzzle: &str, rng: &mut impl Rng) -> String {
    let mut shuffled = |count: usize| {
        let mut order: Vec<usize> = (0..count).collect();
        order.shuffle(rng);
        order
    };
    let [rows, columns]: [Vec<usize>; 2] = std::array::from_fn(|_| {
        let bands = shuffled(3).into_iter();
        bands.flat_map(|band| shuffled(3).into_iter().map(move |at| 3 * band + at)).collect()
    });
    let (labels, (down, right)) = (shuffled(9), [(9, 1), (1, 9)][shuffled(2)[0]]);
    let image =
        |cell: usize| match puzzle.as_bytes()[down * rows[cell / 9] + right * columns[cell % 9]] {
            digit @ b'1'..=b'9' => char::from(b'1' + labels[usize::from(digit - b'1')] as u8),
            _ => '.',
        };
    (0..81).map(image).collect()
}

#[test]
#[ignore = "needs DEJAKU_CORPUS"]
fn the_17_clue_puzzles_are_all_different_however_they_are_scrambled() {
    let puzzles = std::fs::read_to_string(corpus("puzzles/17-clue.txt")).unwrap();
    let forms = run_on(&puzzles, &["canon", "-"]).out;
    assert_eq!(forms.lines().collect::<HashSet<_>>().len(), 49_158);
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let images: String = puzzles.lines().map(|puzzle| scrambled(puzzle, rng) + "\n").collect();
    assert!(images != puzzles && run_on(images, &["canon", "-", "--threads", "1"]).out == forms);
}
