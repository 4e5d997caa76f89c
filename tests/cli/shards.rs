//! `--store`, `--shard` and `--merge`, and `fewest`.

use std::fs;

use dejaku::PacketSet;
use serde_json::{Value, json};

use crate::support::{Scratch, command, json, refused, run};

const CENSUS: &[&str] =
    &["triggers", "--packet", "r1c1!=1", "--geometry", "4x4", "--max-size", "4"];
const COUNT: &[&str] = &["group", "orbits", "--geometry", "6x6", "--automorphisms"];
const WALKS: &[&str] = &["fewest", "--geometry", "6x6", "--walks", "4", "--steps", "5000"];

fn with<'a>(job: &[&'a str], store: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [job, &["--store", store], more].concat()
}

/// A store with these shards of the census.
fn filled(shards: &[&str]) -> (Scratch, String) {
    let scratch = Scratch::new();
    let store = scratch.path("store");
    for shard in shards {
        assert_eq!(json(&with(CENSUS, &store, &["--shard", shard]))["computed"], true);
    }
    (scratch, store)
}

#[test]
fn a_store_gives_the_answer_of_one_process() {
    for job in [CENSUS, COUNT, WALKS] {
        let scratch = Scratch::new();
        let whole = json(job);
        let three = scratch.path("three");
        let usual = scratch.path("usual");
        json(&with(job, &three, &["--shard", "2/3"]));
        assert_eq!(json(&with(job, &three, &[])), whole);
        assert_eq!(fs::read_dir(&three).unwrap().count(), 3);
        assert_eq!(json(&with(job, &three, &["--merge"])), whole);
        assert_eq!(json(&with(job, &usual, &["--threads", "3"])), whole);
    }
}

#[test]
fn only_what_is_missing_is_computed() {
    let (_scratch, store) = filled(&["1/2"]);
    // Without a step to spend, only stored shards can give an answer.
    let idle = |more: &[&str]| run(&with(CENSUS, &store, &[&["--budget", "0"], more].concat()));
    assert!(idle(&["--shard", "1/2"]).out.contains("already"));
    assert_eq!((idle(&["--counts"]).status, fs::read_dir(&store).unwrap().count()), (3, 1));
    let spent = &idle(&["--json"]).objects()[0];
    assert_eq!((&spent["unknown"], &spent["sizes"]), (&json!(true), &json!([])));
    json(&with(CENSUS, &store, &["--shard", "2/2"]));
    assert_eq!(idle(&["--counts"]).out, run(&[CENSUS, &["--counts"]].concat()).out);
}

#[test]
fn processes_can_share_a_store() {
    let (_scratch, store) = filled(&[]);
    let start = |shard| {
        let mut command = command(&with(CENSUS, &store, &["--shard", shard]));
        command.stdout(std::process::Stdio::null()).spawn().unwrap()
    };
    for mut child in ["1/3", "2/3", "2/3", "3/3"].map(start) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(json(&with(CENSUS, &store, &["--merge"])), json(CENSUS));
}

#[test]
fn a_merge_refuses_gaps_duplicates_and_other_jobs() {
    let (scratch, store) = filled(&["1/3", "3/3"]);
    let merge = with(CENSUS, &store, &["--merge"]);
    refused(&merge, &["lacks 1 shard: 2/3"]);
    let first = format!("{store}/shard-1-of-3.json");
    let second = format!("{store}/shard-2-of-3.json");
    fs::copy(&first, &second).unwrap();
    refused(&merge, &["shard-2-of-3.json", "duplicate of shard 1/3"]);
    fs::remove_file(&second).unwrap();

    refused(
        &with(COUNT, &store, &[]),
        &["another job", "triggers --packet 'r1c1!=1' --max-size 4"],
    );
    refused(&with(CENSUS, &store, &["--shard", "2/4"]), &["one split"]);
    refused(&with(CENSUS, &scratch.path("none"), &["--merge"]), &["no such folder"]);
    refused(&with(CENSUS, &first, &[]), &["shard-1-of-3.json"]);
    assert_eq!(fs::read_dir(&store).unwrap().count(), 2);
}

#[test]
fn a_damaged_shard_is_named_and_computed_again() {
    let (scratch, store) = filled(&["1/2", "2/2"]);
    let file = format!("{store}/shard-1-of-2.json");
    let whole = json(CENSUS);
    let sound = fs::read_to_string(&file).unwrap();
    scratch.file("store/slurm-1.out", "what a scheduler leaves beside the shards");
    for damaged in ["", &sound[..sound.len() / 2], &sound.replace("\"members\":", "\"members\":1")]
    {
        fs::write(&file, damaged).unwrap();
        refused(&with(CENSUS, &store, &["--merge"]), &["shard-1-of-2.json is damaged"]);
        let again = run(&with(CENSUS, &store, &["--json"]));
        assert!(
            again.status == 0 && again.err.contains("shard-1-of-2.json is damaged"),
            "{again:?}"
        );
        assert_eq!((&again.objects()[0], &fs::read_to_string(&file).unwrap()), (&whole, &sound));
    }
    let mut newer: Value = serde_json::from_str(&sound).unwrap();
    newer["version"] = json!(2);
    fs::write(&file, newer.to_string()).unwrap();
    refused(&with(CENSUS, &store, &[]), &["shard-1-of-2.json", "version 2"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), newer.to_string());
}

#[test]
fn a_bad_shard_number_is_named() {
    let (_scratch, store) = filled(&[]);
    for (shard, cause) in
        [("0/4", "from 1 to 4"), ("5/4", "from 1 to 4"), ("1/0", "100,000"), ("3", "not I/N")]
    {
        refused(&with(CENSUS, &store, &["--shard", shard]), &[cause]);
    }
    refused(&[CENSUS, &["--shard", "1/2"]].concat(), &["--store"]);
}

#[test]
fn walks_reach_the_least_size_of_4x4() {
    let answer = json(&["fewest", "--geometry", "4x4", "--steps", "20000"]);
    let set: PacketSet = answer["packets"].as_str().unwrap().parse().unwrap();
    let boards: Vec<_> = set.boards().map(|board| json!(board)).collect();
    assert_eq!((set.len(), boards), (8, vec![answer["board"].clone()]));
    refused(&["fewest", "--from", "r1c1=1"], &["leaves several"]);
    refused(&["fewest", "--walks", "0"], &["walks, not 0"]);
}
