//! Random values for the property tests. The seed is fixed, so every run tries the same cases.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::budget::Budget;
use crate::packet::{Geometry, PacketSet};
use crate::solving::Simple;
use crate::symmetry::{Group, Symmetry};

pub fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2010), failure_persistence: None, ..Config::default() }
}

pub fn four() -> Geometry {
    "4x4".parse().unwrap()
}

/// Named geometries, and some of a user's: with diagonals, a jigsaw, and a Latin square.
pub fn geometries() -> impl Strategy<Value = Geometry> {
    let named = ["latin2", "latin3", "4x4", "6x6", "9x9"].map(|name| name.parse().unwrap());
    let custom = [
        "size = 4\nboxes = [2, 2]\nhouses = ['r1c1 r2c2 r3c3 r4c4', 'r1c4 r2c3 r3c2 r4c1']",
        "size = 4\nregions = ['AAAB', 'CABB', 'CCDB', 'CDDD']",
        "size = 5",
    ];
    let custom = custom.map(|text| Geometry::from_toml(text).unwrap());
    prop::sample::select([&named[..], &custom].concat())
}

/// A set with up to this share of all packets.
pub fn sets(geometry: &Geometry, most: f64) -> impl Strategy<Value = PacketSet> + use<> {
    let (geometry, count) = (geometry.clone(), geometry.packet_count());
    let indices = prop::collection::vec(0..count, 0..=(most * count as f64) as usize);
    indices.prop_map(move |indices| PacketSet::from_indices(&geometry, indices))
}

pub fn symmetries(geometry: &Geometry) -> impl Strategy<Value = Symmetry> + use<> {
    let generators = prop::sample::select(Group::whole(geometry).unwrap().generators().to_vec());
    let product =
        |word: Vec<Symmetry>| word.into_iter().reduce(|left, right| &left * &right).unwrap();
    prop::collection::vec(generators, 1..80).prop_map(product)
}

/// A subset of a scrambled board.
pub fn puzzles(geometry: &Geometry, most: f64) -> impl Strategy<Value = PacketSet> + use<> {
    let board = PacketSet::empty(geometry).boards().next().unwrap().packets();
    (sets(geometry, most), symmetries(geometry)).prop_map(move |(set, pi)| &set & &pi.apply(&board))
}

/// Deductions on 4×4, with a trigger that is small enough to be met often.
pub fn deductions() -> impl Strategy<Value = Simple> {
    (0..64usize, sets(&four(), 0.1), sets(&four(), 2.0)).prop_map(|(clue, more, chosen)| {
        let swoop = Simple::swoop(more.with_clue(clue), &mut Budget::unlimited()).unwrap();
        let implied = swoop.implied() & &chosen;
        Simple::new(swoop.trigger().clone(), implied, &mut Budget::unlimited()).unwrap()
    })
}

/// The 4×4 boards, from the rules alone and with no engine.
pub fn boards_of_four() -> &'static [PacketSet] {
    static BOARDS: std::sync::LazyLock<Vec<PacketSet>> = std::sync::LazyLock::new(|| {
        let rows = (1..=4).permutations(4).collect_vec();
        let valid = |grid: &Vec<&Vec<u8>>| {
            (0..4).all(|n| (0..4).map(|row| grid[row][n]).all_unique())
                && (0..4).all(|n| {
                    (0..4).map(|at| grid[n / 2 * 2 + at / 2][n % 2 * 2 + at % 2]).all_unique()
                })
        };
        let grids = rows.iter().permutations(4).filter(valid);
        grids.map(|grid| grid.into_iter().flatten().join("").parse().unwrap()).collect()
    });
    &BOARDS
}

/// V of a 4×4 set, by trying every board.
pub fn variety(set: &PacketSet) -> Vec<&'static PacketSet> {
    boards_of_four().iter().filter(|board| set.is_subset(board)).collect()
}
