//! `generate`, `book`, and Samurai from end to end.

use itertools::Itertools;

use crate::support::{P, Scratch, corpus, json, refused, run, run_on};

fn generate(arguments: &str) -> String {
    let run = run(&["generate"].into_iter().chain(arguments.split(' ')).collect_vec());
    assert_eq!(run.status, 0, "{run:?}");
    run.out
}

/// Users cite a seed, so no engine and no release may change its puzzles.
#[test]
fn a_seed_gives_the_same_puzzles_on_any_number_of_threads() {
    for (order, checksum) in [
        ("--count 60", 0x9ef5b4e9),
        ("--count 5 --level advanced --pattern half-turn", 0x314b9f7c),
        ("--count 2 --needs fish", 0x6458b0d4),
        ("--count 3 --symmetry r^2*(19)(28)(37)(46)", 0xb184b9fe),
        ("--count 3 --geometry 6x6 --packets", 0x82e8821b),
        ("--count 20 --geometry 4x4", 0xb28b0e91),
        ("--geometry samurai", 0xe749a49a),
        (&format!("--count 3 --twin {P}"), 0xfd762a39),
    ] {
        let [one, three] = [1, 3].map(|n| generate(&format!("{order} --seed 7 --threads {n}")));
        assert_eq!((&one, crc32fast::hash(one.as_bytes())), (&three, checksum), "{order}");
    }
    assert!(generate("--count 9 --seed 7").starts_with(&generate("--count 4 --seed 7")));
    assert_ne!(generate("--seed 8"), generate("--seed 7"));
}

#[test]
fn its_output_reads_back() {
    for order in ["--count 3", "--count 3 --geometry 4x4 --packets"] {
        let geometry = if order.contains("4x4") { "4x4" } else { "9x9" };
        let solved = run_on(generate(order), &["solve", "-", "--json", "--geometry", geometry]);
        let lines = generate(&format!("{order} --json"));
        for (line, answer) in lines.lines().zip_eq(solved.objects()) {
            let made: serde_json::Value = serde_json::from_str(line).unwrap();
            assert_eq!((&answer["solutions"], &answer["board"]), (&1.into(), &made["board"]));
        }
    }
}

#[test]
fn several_names_count_as_one() {
    let pair = generate("--hardest naked-pair,hidden-pair");
    let hardest = json(&["rate", pair.trim()])["hardest"].to_string();
    assert!(hardest.ends_with("-pair\""), "{hardest}");
    assert_eq!(generate("--needs pointing,claiming"), generate("--needs intersection"));
}

#[test]
fn a_twin_comes_with_its_symmetry() {
    let twin = json(&["generate", "--twin", P]);
    let image = json(&["apply", P, "--symmetry", twin["symmetry"].as_str().unwrap()]);
    assert!(twin["puzzle"] != P && twin["puzzle"] == image["puzzle"]);
}

#[test]
fn an_order_that_is_not_met_says_what_was_tried() {
    let scratch = Scratch::new();
    let no_board = scratch.file("x.toml", "size = 2\nhouses = ['r1c1 r2c2']");
    for (order, made, words) in [
        ("--geometry 4x4 --needs fish --budget 100000", 0, "too easy"),
        ("--geometry latin2 --count 2 --budget 9999", 1, "essentially the same"),
        ("--budget 5", 0, "in 5 steps"),
        ("--level easy --needs x-wing", 0, "rule each other out"),
        ("--level fiendish --needs subset --rating 3", 0, "rule each other out"),
        ("--rating 11", 0, "up to 10.5"),
        (&format!("--geometry {no_board}"), 0, "has no board"),
        ("--twin {}", 0, "gave no other"),
    ] {
        let run = run(&["generate", "--json"].into_iter().chain(order.split(' ')).collect_vec());
        let objects = run.objects();
        assert!(run.status == 3 && run.err.contains(words), "{run:?}");
        assert!(objects.len() == made + 1 && objects[made]["unknown"] == true, "{run:?}");
    }
}

#[test]
fn a_bad_order_is_named() {
    for (order, words) in [
        ("generate --symmetry t", "no board is fixed by t"),
        ("generate --symmetry (12) --budget 1", "no board is fixed"),
        ("generate --symmetry R14", "R14"),
        ("generate --level hard", "the levels are junior"),
        ("generate --level samurai --geometry 4x4", "its own grid"),
        ("generate --needs xwing", "x-wing"),
        ("generate --needs clue", "every puzzle"),
        ("generate --rating 5-3", "the lower first"),
        ("generate --pattern spiral", "half-turn"),
        ("generate --pattern r*(12)", "moves cells only"),
        ("generate --packets --level junior", "no extra clues"),
        ("generate --twin 123", "cells"),
        ("generate --twin r1c1=1 --level easy", "cannot be used with"),
        ("book --out book.svg", "must end in .pdf"),
        ("book --out book.pdf --paper a3", "a4 and letter"),
        ("book --geometry 4x4", "its own grids"),
    ] {
        refused(&order.split(' ').collect_vec(), &[words]);
    }
}

/// It has one board, which is explained, certified and drawn.
fn assert_samurai(input: &str) {
    let scratch = Scratch::new();
    let proof = scratch.path("proof.json");
    let picture = scratch.path("samurai.svg");
    let solved = json(&["solve", input]);
    assert!(solved["solutions"] == 1 && solved["board"].as_str().unwrap().len() == 369);
    assert_eq!(json(&["explain", input, "--certificate", &proof])["board"], solved["board"]);
    let checked = json(&["check", &proof]);
    assert!(checked["valid"] == true && checked["solved"] == true, "{checked}");
    json(&["figure", solved["board"].as_str().unwrap(), "--out", &picture]);
    assert_eq!(std::fs::read_to_string(picture).unwrap().matches("<text").count(), 369);
}

#[test]
fn a_generated_samurai_is_solved_explained_and_drawn() {
    assert_samurai(generate("--level samurai --pattern half-turn").trim());
}

#[test]
#[ignore = "needs DEJAKU_CORPUS"]
fn a_published_samurai_is_solved_explained_and_drawn() {
    assert_samurai(corpus("puzzles/samurai.txt").to_str().unwrap());
}
