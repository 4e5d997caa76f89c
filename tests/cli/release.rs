//! The files that release 0.1.0 stored open whole, and give the answers that they gave then.

use std::fs;

use serde_json::Value;

use crate::support::{Scratch, json, run, run_on};

fn path(name: &str) -> String {
    format!("{}/tests/release/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn stored(name: &str) -> Value {
    serde_json::from_slice(&fs::read(path(name)).unwrap()).unwrap()
}

/// A later release may add fields.
#[track_caller]
fn assert_keeps(new: &Value, old: &Value, place: &str) {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            for (name, old) in old {
                let place = format!("{place}.{name}");
                assert_keeps(new.get(name).expect(&place), old, &place);
            }
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            for (new, old) in new.iter().zip(old) {
                assert_keeps(new, old, place);
            }
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

#[track_caller]
fn assert_answers(arguments: &[&str], name: &str) {
    assert_keeps(&json(arguments), &stored(&format!("{name}.answer")), name);
}

#[test]
fn geometry_files() {
    for name in ["geometries/diagonals", "geometries/jigsaw"] {
        let file = &path(&format!("{name}.toml"));
        assert_answers(&["solve", "{}", "--geometry", file, "--limit", "1000"], name);
    }
}

#[test]
fn a_claims_file_gives_its_report() {
    let mut report = stored("report.json");
    // Their wording and their strength are the checker's, not the file's.
    for claim in report["claims"].as_array_mut().unwrap() {
        let claim = claim.as_object_mut().unwrap();
        claim.retain(|name, _| !["evidence", "reason"].contains(&name.as_str()));
    }
    assert_keeps(&json(&["verify", &path("claims.toml")]), &report, "report");
}

#[test]
fn every_kind_of_claim_is_read_and_none_fails() {
    let text = fs::read_to_string(path("template.toml")).unwrap();
    let run = run(&["verify", &path("template.toml"), "--json"]);
    assert!([0, 3].contains(&run.status), "{run:?}");
    let report = &run.objects()[0];
    let claims = report["claims"].as_array().unwrap();
    assert_eq!(claims.len(), text.matches("[[claim]]").count());
    for claim in claims {
        // The release tried these on a smaller grid only.
        let may_be_unknown = claim["id"] == "my-for-all" || claim["id"] == "my-all";
        let verdict = &claim["verdict"];
        assert!(verdict == "holds" || may_be_unknown && verdict == "unknown", "{claim}");
    }
}

#[test]
fn certificates() {
    for name in ["certificates/singles", "certificates/lemmas", "certificates/jigsaw"] {
        assert_answers(&["check", &path(&format!("{name}.json"))], name);
    }
}

#[test]
fn stores_of_shards_merge_and_can_be_completed() {
    for (name, job) in [
        ("shards/triggers", "triggers --packet r1c1!=1 --geometry 4x4 --max-size 4"),
        ("shards/orbits", "group orbits --geometry 4x4 --automorphisms"),
        ("shards/bands", "group orbits --geometry 6x6 --band"),
        ("shards/fewest", "fewest --geometry 4x4 --walks 2 --steps 2000"),
    ] {
        let job: Vec<_> = job.split(' ').collect();
        assert_answers(&[&job[..], &["--store", &path(name), "--merge"]].concat(), name);

        let half = Scratch::new();
        let first = "shard-1-of-2.json";
        half.file(first, fs::read(path(&format!("{name}/{first}"))).unwrap());
        assert_answers(&[&job[..], &["--store", &half.path("")]].concat(), name);
    }
}

#[test]
fn saved_games_replay_and_resume() {
    let games = "standard challenge solitaire friends bureen tokei ichiban taimu hinto";
    for game in games.split(' ') {
        let name = &format!("games/{game}");
        let file = &path(&format!("{name}.json"));
        assert_answers(&["play", "--replay", file], name);

        let scratch = Scratch::new();
        let copy = &scratch.file("game.json", fs::read(file).unwrap());
        let resumed = run_on("+1 wait\n", &["play", "--resume", copy]);
        assert_eq!(resumed.status, 0, "{resumed:?}");
        let moves = |file| json(&["play", "--replay", file])["moves"].as_u64();
        assert!(moves(copy) > moves(file), "{game}");
    }
}

#[test]
fn a_record_is_made_again_from_its_inputs() {
    let record = stored("study.json");
    let question = record["experiment"].as_str().unwrap();
    let games = &record["inputs"]["games"].to_string();
    let seed = &record["seed"].to_string();
    assert_keeps(&json(&["study", question, "--games", games, "--seed", seed]), &record, "study");
}
