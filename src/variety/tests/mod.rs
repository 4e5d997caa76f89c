//! The engines against each other, and against brute force on 4×4.

use itertools::Itertools;
use proptest::prelude::*;

use super::boards::Engine;
use super::walk::Walk;
use super::*;
use crate::budget::{Budget, Unknown};
use crate::check;
use crate::packet::{Board, PacketSet};
use crate::samples::*;

mod standard;

fn walk(set: &PacketSet, max_nodes: u64) -> Boards {
    Boards(Engine::Walk(Walk::new(set, max_nodes)))
}

fn all() -> Budget {
    Budget::unlimited()
}

fn sorted(boards: impl Iterator<Item = Board>) -> Vec<String> {
    boards.map(|board| board.packets().to_string()).sorted().collect()
}

fn by_sat_alone(set: &PacketSet) -> impl Iterator<Item = Board> {
    let mut clauses = Clauses::new(set);
    std::iter::from_fn(move || {
        clauses.board([], [], &mut all()).unwrap().inspect(|board| clauses.forbid(board))
    })
}

fn any_set_of_four() -> impl Strategy<Value = PacketSet> {
    prop_oneof![sets(&four(), 0.5), puzzles(&four(), 1.0)]
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn every_engine_lists_the_variety(set in any_set_of_four()) {
        let expected = variety(&set).iter().map(|board| board.to_string()).sorted().collect_vec();
        prop_assert_eq!(&sorted(by_sat_alone(&set)), &expected);
        // From the solver at every node, through both in turn, to the search alone.
        for max_nodes in [0, 3, 9, u64::MAX] {
            prop_assert_eq!(&sorted(walk(&set, max_nodes)), &expected);
        }
    }

    #[test]
    fn the_engines_agree_on_every_geometry(set in geometries().prop_flat_map(|g| prop_oneof![sets(&g, 0.8), puzzles(&g, 3.0)])) {
        let counts = [0, 40, u64::MAX].map(|max_nodes| walk(&set, max_nodes).take(6).count());
        prop_assert_eq!(counts, [by_sat_alone(&set).take(6).count(); 3]);
        prop_assert!(set.boards().take(6).all(|board| check::witness::completes(&set, &board)));
    }

    #[test]
    fn a_closure_is_the_intersection_of_the_boards(set in any_set_of_four()) {
        let expected = variety(&set).into_iter().fold(PacketSet::full(&four()), |common, board| &common & board);
        prop_assert_eq!(set.closure(&mut all()).unwrap(), expected);
    }

    #[test]
    fn an_implication_has_lemmas_or_a_counterexample(set in any_set_of_four(), packets in prop_oneof![sets(&four(), 0.04), puzzles(&four(), 3.0)]) {
        let holds = variety(&set) == variety(&(&set | &packets));
        let board = set.counterexample(&packets, &mut all()).unwrap();
        let lemmas = lemmas(&set, &packets, &mut all()).unwrap();
        prop_assert_eq!((board.is_none(), lemmas.is_some()), (holds, holds));
        prop_assert!(board.is_none_or(|board| check::witness::refutes(&set, &packets, &board)));
        prop_assert_eq!(check::implication(&set, &packets, &lemmas.unwrap_or_default()).is_ok(), holds);
    }

    #[test]
    fn no_packet_can_go_from_a_trigger(set in any_set_of_four(), index in 0..64usize) {
        let triggers = |trigger: &PacketSet| variety(trigger) == variety(&trigger.with(index));
        match set.minimal_trigger(index, &mut all()).unwrap() {
            None => prop_assert!(!triggers(&set.without(index))),
            Some(trigger) => {
                prop_assert!(trigger.is_subset(&set.without(index)) && triggers(&trigger));
                prop_assert!(trigger.indices().all(|other| !triggers(&trigger.without(other))));
            }
        }
    }

    #[test]
    fn no_packet_can_go_from_a_minimised_set(set in any_set_of_four()) {
        let least = set.minimise(&mut all()).unwrap();
        prop_assert!(least.is_subset(&set) && variety(&least) == variety(&set));
        prop_assert!(least.indices().all(|index| variety(&least.without(index)) != variety(&set)));
    }

    #[test]
    fn a_set_reads_back_in_every_form(set in geometries().prop_flat_map(|g| sets(&g, 3.0))) {
        for text in [set.notation(), set.line(), set.to_string(), set.iter().join(",")] {
            prop_assert_eq!(&PacketSet::parse(&text, Some(set.geometry())).unwrap(), &set);
        }
    }
}

#[test]
fn small_grids_have_their_known_counts() {
    let count = |name: &str| PacketSet::empty(&name.parse().unwrap()).boards().count();
    assert_eq!(
        (["latin2", "latin3", "4x4"].map(count), boards_of_four().len()),
        ([2, 12, 288], 288)
    );
}

#[test]
fn search_hands_over_where_it_would_stall() {
    // Five cells of the last row share four digits, but the search is busy with fifteen pairs above.
    let pairs = "r1c1 r2c8 r3c6 r4c7 r5c5;r1c4 r2c2 r3c9 r4c1 r5c8;r1c7 r2c5 r3c3 r4c4 r5c2";
    let pairs = pairs.split(';').zip(["!=3456789 ", "!=1256789 ", "!=1234789 "]);
    let pairs: String = pairs.map(|(cells, rest)| cells.replace(' ', rest) + rest).collect();
    let set: PacketSet = format!("{pairs} r9c56789!=12345").parse().unwrap();
    let steps = || Budget::steps(100_000);
    assert_eq!(walk(&set, u64::MAX).advance(&mut steps()), Err(Unknown::Budget));
    assert_eq!(walk(&set, walk::MAX_NODES_WITHOUT_BOARD).advance(&mut steps()), Ok(false));
    assert_eq!(set.count(2, &mut steps()), Ok(0));
}

#[test]
fn a_search_that_ran_out_carries_on() {
    let mut boards = walk(&PacketSet::empty(&four()), 10);
    let mut found = Vec::new();
    let mut stops = 0;
    for steps in [3, 200].into_iter().cycle() {
        match boards.next_within(&mut Budget::steps(steps)) {
            Ok(Some(board)) => found.push(board.to_string()),
            Ok(None) => break,
            Err(reason) => stops += usize::from(reason == Unknown::Budget),
        }
    }
    assert!(stops > 0 && found.len() == 288 && found.iter().all_unique());
}
