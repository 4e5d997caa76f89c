//! Any split gives the answer of one process, and a store takes only what belongs in it.

use std::path::Path;

use serde_json::{Value, json};

use super::file::Finished;
use super::*;
use crate::ask::fewest::FewPackets;
use crate::ask::orbits::BoardCount;
use crate::ask::triggers::TriggerCensus;
use crate::budget::Budget;
use crate::census::Census;
use crate::fewest::{self, Settings};
use crate::packet::{Geometry, Packet};
use crate::symmetry::counting::{Burnside, Region};

const PACKET: Packet = Packet { row: 2, column: 1, digit: 2 };
const JIGSAW: &str = "size = 5\nregions = ['AAABB', 'AACBB', 'DCCCB', 'DDCEE', 'DDEEE']";
const NO_BOARD: &str = "size = 2\nhouses = ['r1c1 r2c2']";

fn all() -> Budget {
    Budget::unlimited()
}

fn grid(text: &str) -> Geometry {
    text.parse().or_else(|_| Geometry::from_toml(text)).unwrap()
}

/// Fills a store as workers elsewhere would, last shard first.
fn fill(folder: &Path, job: &Job, count: usize) -> Store {
    let store = Store::open(folder, job, Some(count)).unwrap();
    let work = Job::from_json(&job.to_json()).unwrap().prepare(&mut all()).unwrap();
    for shard in store.missing().into_iter().rev() {
        assert_eq!(store.put(&work.compute(shard, &mut all()).unwrap()), Ok(shard));
    }
    store
}

fn merges(job: &Job) -> [Merged; 3] {
    [1, 3, 20].map(|count| fill(tempfile::tempdir().unwrap().path(), job, count).merge().unwrap())
}

fn small_job(max_size: usize) -> Job {
    Job::triggers(&grid("latin3"), PACKET, Some(max_size)).unwrap()
}

#[track_caller]
fn refused<T>(result: Result<T>, part: &str) {
    let error = result.map(drop).unwrap_err().to_string();
    assert!(error.contains(part), "{error}");
}

#[test]
fn a_census_does_not_depend_on_the_split() {
    let cases = [("latin3", None), ("latin3", Some(0)), ("latin2", Some(99)), (NO_BOARD, None)];
    for (text, size) in cases.into_iter().chain([("4x4", Some(5)), ("6x6", Some(6))]) {
        let geometry = grid(text);
        let whole = Census::take(&geometry, PACKET, size, &mut all()).unwrap();
        let record = |census| json!(TriggerCensus::of(&geometry, PACKET, census));
        for merged in &merges(&Job::triggers(&geometry, PACKET, size).unwrap()) {
            let Merged::Triggers(merged) = merged else { panic!("it is no census") };
            assert_eq!((merged.sizes(), record(merged)), (whole.sizes(), record(&whole)), "{text}");
        }
    }
}

#[test]
fn a_count_does_not_depend_on_the_split() {
    let grids = ["latin2", "4x4", "6x6", "size = 5", JIGSAW, NO_BOARD].map(|text| (text, false));
    for (text, band) in grids.into_iter().chain([("6x6", true)]) {
        let geometry = grid(text);
        let record = |table| json!(BoardCount::new(table, &geometry, "boards"));
        let region = Region::new(&geometry, band).unwrap();
        let whole = record(Burnside::of(region, !band, &mut all(), |_| {}).unwrap());
        for merged in merges(&Job::orbits(&geometry, band, !band)) {
            let Merged::Orbits(merged) = merged else { panic!("it is no count") };
            assert_eq!(record(merged), whole, "{text}");
        }
    }
}

#[test]
fn walks_do_not_depend_on_the_split() {
    let geometry = grid("6x6");
    let settings = Settings { seed: 3, walks: 5, steps: 9000, from: None };
    let plan = fewest::Plan::new(&geometry, settings.clone(), &mut all()).unwrap();
    let whole = json!(FewPackets::of(plan.search(&mut all(), || {}).unwrap()));
    for merged in merges(&Job::fewest(&geometry, settings)) {
        let Merged::Fewest(merged) = merged else { panic!("they are no walks") };
        assert_eq!(json!(FewPackets::of(merged)), whole);
    }
}

#[test]
fn every_change_of_a_byte_is_noticed() {
    let work = small_job(2).prepare(&mut all()).unwrap();
    let bytes = work.compute(Shard::new(1, 1).unwrap(), &mut all()).unwrap();
    assert!(Finished::read(&bytes).is_ok());
    for at in 0..bytes.len() - 1 {
        assert!(Finished::read(&bytes[..at]).is_err(), "cut at {at}");
        for bit in 0..8 {
            let mut changed = bytes.clone();
            changed[at] ^= 1 << bit;
            assert!(Finished::read(&changed).is_err(), "bit {bit} of byte {at}");
        }
    }
}

#[test]
fn a_store_takes_only_its_own_shards() {
    let folder = tempfile::tempdir().unwrap();
    let open = |size| Store::open(folder.path(), &small_job(size), Some(2));
    let store = open(3).unwrap();
    let latecomer = open(4).unwrap();
    let bytes = |size, shard: &str| {
        let work = small_job(size).prepare(&mut all()).unwrap();
        work.compute(shard.parse().unwrap(), &mut all()).unwrap()
    };
    refused(store.put(&bytes(4, "1/2")), "another job");
    refused(store.put(&bytes(3, "1/3")), "one split");
    refused(store.put(&bytes(3, "1/2")[1..]), "damaged");
    refused(store.merge(), "no shard");
    store.put(&bytes(3, "1/2")).unwrap();
    refused(latecomer.put(&bytes(4, "1/2")), "another job");
    refused(store.merge(), "lacks 1 shard: 2/2");

    let Ok(second) = Finished::read(&bytes(3, "2/2")) else { panic!("it is sound") };
    let of_another_release = Finished { plan: !second.plan, ..second }.bytes();
    refused(open(3).unwrap().put(&of_another_release), "split the job differently");
    store.put(&of_another_release).unwrap();
    refused(store.merge(), "split the job differently");
}

#[test]
fn a_result_that_does_not_fit_is_an_error() {
    let geometry = grid("4x4");
    let walks = Job::fewest(&geometry, Settings::default());
    for job in [&small_job(2), &Job::orbits(&geometry, false, false), &walks] {
        refused(job.merge(vec![Value::Null]), "does not fit");
    }
    refused(walks.merge(vec![json!([{ "walk": 1, "packets": "r1c1=1" }])]), "did not confirm");
}
