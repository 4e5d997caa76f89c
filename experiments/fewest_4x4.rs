//! The fewest packets that leave one board in 4×4.
//!
//! Such a set holds, for every other board, a packet that rules it out. All boards are listed, so
//! the answer is exact.

#[path = "census/hitting.rs"]
mod hitting;
mod record;
#[path = "census/small.rs"]
#[expect(dead_code, reason = "closures are not needed here")]
mod small;

use std::collections::BTreeSet;
use std::process::ExitCode;

use dejaku::{Budget, PacketSet, Result};
use itertools::Itertools;
use record::Experiment;
use serde_json::{Value, json};
use small::{Small, image, members, word_of};

fn exact(small: &Small, budget: &mut Budget) -> Result<Value> {
    let first_image = |set: u64| small.group.iter().map(|pi| image(pi, set)).min();
    let classes = small.boards.iter().filter_map(|&board| first_image(board)).sorted();
    let mut records = Vec::new();
    for (boards, board) in classes.dedup_with_count() {
        let others = small.boards.iter().filter(|&&other| other != board);
        let rivals = others.map(|other| board & !other).collect_vec();
        let is_least = |&&set: &&u64| rivals.iter().all(|&other| other == set || other & !set != 0);
        let sets = rivals.iter().filter(is_least).map(|&set| members(set).collect()).collect_vec();
        let fewest = hitting::smallest(&sets, budget)?;
        let packets = PacketSet::from_indices(&small.geometry, fewest.iter().copied());
        records.push(json!({
            "boards": boards,
            "board": PacketSet::from_indices(&small.geometry, members(board)).puzzle(),
            "fewest": fewest.len(),
            "packets": packets.notation(),
        }));
    }
    let puzzles =
        small.boards.iter().flat_map(|&board| minimal_puzzles(small, board)).collect_vec();
    let by_clues = puzzles.iter().map(|puzzle| puzzle.count_ones() / 3).sorted().dedup_with_count();
    let mut seen = BTreeSet::new();
    let is_new = |&&puzzle: &&u64| {
        let is_new = !seen.contains(&puzzle);
        seen.extend(small.group.iter().filter(|_| is_new).map(|pi| image(pi, puzzle)));
        is_new
    };
    Ok(json!({
        "evidence": "exhaustive",
        "classes": records,
        "minimal_puzzles": {
            "puzzles": puzzles.len(),
            "classes": puzzles.iter().filter(is_new).count(),
            "by_clues": by_clues.map(|(puzzles, clues)| json!({ "clues": clues, "puzzles": puzzles })).collect_vec(),
        },
    }))
}

/// The sets of clues that leave only this board, and from which no clue can go.
fn minimal_puzzles(small: &Small, board: u64) -> Vec<u64> {
    let cell_constraints = &small.geometry.constraints()[..small.geometry.cell_count()];
    let in_cell = cell_constraints.iter().map(|indices| word_of(indices.clone())).collect_vec();
    let cells_of = |set: u64| word_of(in_cell.iter().positions(|cell| cell & set != 0)) as usize;
    // For each set of cells, whether its clues fit another board too.
    let mut ambiguous = vec![false; 1 << 16];
    for other in small.boards.iter().filter(|&&other| other != board) {
        ambiguous[0xffff ^ cells_of(board ^ other)] = true;
    }
    let smaller = |cells: usize| members(cells as u64).map(move |cell| cells ^ 1 << cell);
    for cells in (0..1 << 16).rev() {
        if ambiguous[cells] {
            smaller(cells).for_each(|fewer| ambiguous[fewer] = true);
        }
    }
    let is_minimal =
        |&cells: &usize| !ambiguous[cells] && smaller(cells).all(|fewer| ambiguous[fewer]);
    let clues = |cells: usize| members(cells as u64).map(|cell| board & in_cell[cell]).sum();
    (0..1 << 16).filter(is_minimal).map(clues).collect()
}

fn main() -> ExitCode {
    Experiment {
        question: "How few packets leave exactly one board?",
        inputs: json!({ "geometry": "4x4" }),
        seed: None,
        budget: 10_000_000_000,
    }
    .run(|budget| exact(&Small::new()?, budget))
}
