use itertools::Itertools;
use proptest::prelude::*;

use super::seen::fingerprint;
use super::*;
use crate::budget::Budget;
use crate::error::Error;
use crate::group::orbits;
use crate::packet::Geometry;
use crate::samples::{self, config, four};
use crate::strategy::{Family, Strategies, explain, rate};
use crate::symmetry::{Group, Symmetry};
use crate::variety::Clauses;

fn on(geometry: &Geometry) -> Order {
    Order { geometry: Some(geometry.clone()), ..Order::default() }
}

fn made(order: &Order, seed: u64, count: usize) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    let batch = order.puzzles(seed, &Budget::unlimited()).unwrap();
    batch.each(count as u64, 2, |more| puzzles.extend(more)).unwrap();
    puzzles
}

/// By the SAT solver alone, with none of the generator's short cuts.
fn is_proper(set: &PacketSet, board: &Board) -> bool {
    let mut clauses = Clauses::new(set);
    clauses.forbid(board);
    set.is_subset(&board.packets())
        && clauses.board([], [], &mut Budget::unlimited()).unwrap().is_none()
}

/// It is proper, and no group of cells can lose its clues.
#[track_caller]
fn assert_minimal(Puzzle { set, board }: &Puzzle, groups: &[Vec<usize>]) {
    assert!(set.puzzle().is_some() && is_proper(set, board), "{set:?}");
    let geometry = set.geometry();
    for cells in groups {
        assert!(cells.iter().map(|&cell| set.clue(cell).is_some()).all_equal());
        let packets = cells.iter().flat_map(|&cell| geometry.constraints()[cell].iter().copied());
        let rest = set - &PacketSet::from_indices(geometry, packets);
        assert!(rest == *set || !is_proper(&rest, board), "{set:?} does not need {cells:?}");
    }
}

fn lone_cells(geometry: &Geometry) -> Vec<Vec<usize>> {
    (0..geometry.cell_count()).map(|cell| vec![cell]).collect()
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn puzzles_are_proper_and_minimal(geometry in samples::geometries(), seed: u64) {
        assert_minimal(&on(&geometry).first(seed, &Budget::unlimited()).unwrap(), &lone_cells(&geometry));
    }

    #[test]
    fn equivalent_sets_have_one_fingerprint(
        (set, pi) in samples::geometries()
            .prop_flat_map(|geometry| (samples::sets(&geometry, 1.0), samples::symmetries(&geometry)))
    ) {
        prop_assert_eq!(fingerprint(&set), fingerprint(&pi.apply(&set)));
    }

    #[test]
    fn a_twin_is_another_image(geometry in samples::geometries(), seed: u64) {
        let set = on(&geometry).first(seed, &Budget::unlimited()).unwrap().set;
        let found: Vec<_> = twins(&set, seed, &Budget::unlimited()).unwrap().take(4).try_collect().unwrap();
        prop_assert!(found.iter().all(|(twin, pi)| *twin == pi.apply(&set)));
        prop_assert!(found.iter().map(|(twin, _)| twin).chain([&set]).all_unique());
    }
}

#[test]
fn a_samurai_is_minimal_as_one_puzzle() {
    let order = Order { level: Some(Level::Samurai), ..Order::default() };
    assert_minimal(&order.first(1, &Budget::unlimited()).unwrap(), &lone_cells(&order.geometry()));
}

/// The classes are counted here from the 288 boards, with no engine.
#[test]
fn a_batch_finds_each_class_of_4x4_once_and_then_ends() {
    let boards = samples::boards_of_four();
    let mut classes = Vec::new();
    let canonical = |set: &PacketSet| set.canonical(&mut Budget::unlimited()).unwrap();
    for board in boards.iter().unique_by(|board| canonical(board)) {
        let differs = |other: &PacketSet| {
            (0..16).map(|cell| u16::from(other.clue(cell) != board.clue(cell)) << cell).sum::<u16>()
        };
        let others = boards.iter().map(differs).filter(|&cells| cells != 0).collect_vec();
        let is_proper = |clues: u16| others.iter().all(|cells| cells & clues != 0);
        let can_go =
            |clues: u16, cell: usize| clues >> cell & 1 == 1 && is_proper(clues ^ 1 << cell);
        for clues in (0..=u16::MAX).filter(|&c| is_proper(c) && !(0..16).any(|at| can_go(c, at))) {
            let mask = |cell| if clues >> cell & 1 == 1 { board.candidates(cell) } else { 15 };
            classes.push(canonical(&PacketSet::from_candidates(&four(), (0..16).map(mask))));
        }
    }
    let batch = on(&four()).puzzles(0, &Budget::steps(2_000_000)).unwrap();
    let mut puzzles = Vec::new();
    let error = batch.each(u64::MAX, 2, |more| puzzles.extend(more)).unwrap_err();
    let found = puzzles.iter().map(|puzzle| canonical(&puzzle.set).line()).sorted().collect_vec();
    assert_eq!(found, classes.iter().map(PacketSet::line).sorted().dedup().collect_vec());
    assert!(error.to_string().starts_with("after 36 puzzles, no other"), "{error}");
}

#[test]
fn no_packet_can_go_from_a_packet_puzzle() {
    for (name, word) in [("4x4", "e"), ("4x4", "r^2"), ("6x6", "e"), ("latin3", "t")] {
        let geometry = name.parse().unwrap();
        let pi = Symmetry::parse(word, &geometry).unwrap();
        let groups = orbits(geometry.packet_count(), [&pi.on_packets()]);
        let order = Order { packets: true, symmetries: vec![pi.clone()], ..on(&geometry) };
        let puzzle = order.first(3, &Budget::unlimited()).unwrap();
        let Puzzle { set, board } = &puzzle;
        assert!(puzzle.clues() == 0 && is_proper(set, board) && pi.apply(set) == *set);
        for group in groups.into_iter().filter(|group| set.has(group[0])) {
            assert!(!is_proper(&(set - &PacketSet::from_indices(&geometry, group)), board));
        }
    }
}

#[test]
fn patterns_and_automorphisms_are_kept_orbit_by_orbit() {
    let geometry = Geometry::standard();
    let named = ["half-turn", "quarter-turn", "mirror", "flip", "diagonal", "antidiagonal"];
    let words = ["r^2", "r", "t * r^3", "t * r", "t", "t * r^2"];
    for (name, word) in named.into_iter().zip(words) {
        let cells = Symmetry::parse(word, &geometry).unwrap().cells().clone();
        let patterns = vec![Pattern::parse(name, &geometry).unwrap()];
        let puzzle = Order { patterns, ..Order::default() }.first(5, &Budget::unlimited()).unwrap();
        assert_minimal(&puzzle, &orbits(81, [&cells]));
    }
    for words in [&["r^2 * (19)(28)(37)(46)"][..], &["t * (23)(47)(58)"], &["r * (1397)(2684)"]] {
        let symmetries = words.iter().map(|word| word.parse().unwrap()).collect_vec();
        let groups = orbits(81, symmetries.iter().map(Symmetry::cells));
        for puzzle in made(&Order { symmetries: symmetries.clone(), ..Order::default() }, 5, 3) {
            assert!(symmetries.iter().all(|pi| pi.apply(&puzzle.set) == puzzle.set));
            assert_minimal(&puzzle, &groups);
        }
    }
}

#[test]
fn a_symmetry_is_refused_exactly_if_it_fixes_no_board() {
    let budget = &mut Budget::unlimited();
    for (pi, _) in Group::whole(&four()).unwrap().conjugacy_classes(budget).unwrap() {
        let fixes = samples::boards_of_four().iter().any(|board| pi.apply(board) == *board);
        let outcome =
            Order { symmetries: vec![pi.clone()], ..on(&four()) }.first(0, &Budget::unlimited());
        match outcome {
            Ok(puzzle) => assert!(fixes && pi.apply(&puzzle.set) == puzzle.set, "{pi}"),
            Err(error) => assert!(!fixes && matches!(error, Error::Input(_)), "{pi}"),
        }
    }
}

#[test]
fn levels_have_their_ratings() {
    let ranges = [(1.0, 1.2), (1.0, 1.5), (2.3, 2.8), (3.0, 4.4), (5.0, 7.4)];
    for (level, (least, most)) in Level::ALL.into_iter().zip(ranges) {
        for puzzle in made(&Order { level: Some(level), ..Order::default() }, 9, 3) {
            let rating = rate(&puzzle.set, &Strategies::all(), &mut Budget::unlimited()).unwrap();
            assert!((least..=most).contains(&rating.value()), "{level}: {rating:?}");
            match level {
                Level::Junior => {
                    assert!(puzzle.clues() == 36 && is_proper(&puzzle.set, &puzzle.board))
                }
                _ => assert_minimal(&puzzle, &lone_cells(&Geometry::standard())),
            }
        }
    }
}

#[test]
fn what_is_needed_finishes_where_the_earlier_families_stop() {
    use Family::*;
    let families = [Single, Intersection, Subset, Fish, Wing, Chain].map(|one| (one.name(), one));
    let strategies = [("x-wing", Fish), ("hidden-pair", Subset), ("xy-wing", Wing)];
    for (name, family) in families.into_iter().chain(strategies) {
        let puzzle = Order { needs: Some(name.into()), ..Order::default() }
            .first(2, &Budget::unlimited())
            .unwrap();
        let finishes = |more: &[&str]| {
            let earlier = Family::all().filter(|&one| one < family).map(Family::name);
            let names = earlier.map(str::to_owned).chain(more.iter().map(|&name| name.to_owned()));
            let strategies = Strategies::named(names, false).unwrap();
            explain(&puzzle.set, &strategies, &mut Budget::unlimited()).unwrap().is_solved()
        };
        assert!(!finishes(&[]) && finishes(&[name]), "{name}");
        assert_minimal(&puzzle, &lone_cells(&Geometry::standard()));
    }
}

#[test]
fn the_hardest_step_is_the_one_that_rate_names() {
    for name in ["claiming", "skyscraper", "w-wing", "unique-rectangle"] {
        let puzzle = Order { hardest: Some(name.into()), ..Order::default() }
            .first(4, &Budget::unlimited())
            .unwrap();
        let all =
            if name.contains("unique") { Strategies::assuming_unique() } else { Strategies::all() };
        assert_eq!(rate(&puzzle.set, &all, &mut Budget::unlimited()).unwrap().hardest(), name);
    }
}

#[test]
fn symmetries_that_add_nothing_change_no_puzzle() {
    let pi: Symmetry = "r^2 * (19)(28)(37)(46)".parse().unwrap();
    let first = |copies| {
        let order = Order { symmetries: vec![pi.clone(); copies], ..Order::default() };
        order.first(1, &Budget::unlimited()).unwrap()
    };
    assert_eq!(first(2000), first(1));
}

#[test]
fn a_search_for_another_twin_spends_the_budget() {
    let set = PacketSet::parse("r1c1!=1", Some(&four())).unwrap();
    let mut found = twins(&set, 0, &Budget::steps(500)).unwrap();
    assert_eq!(found.by_ref().take(63).filter(Result::is_ok).count(), 63);
    assert_eq!(found.next(), Some(Err(crate::Unknown::Budget.into())));
}
