//! The letters against their definitions, and the laws of the action.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::budget::Budget;
use crate::packet::{Board, Geometry, PacketSet};
use crate::samples::*;

fn with_symmetries() -> impl Strategy<Value = (PacketSet, Symmetry, Symmetry)> {
    geometries().prop_flat_map(|g| (sets(&g, 0.5), symmetries(&g), symmetries(&g)))
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_product_does_its_right_factor_first((set, a, b) in with_symmetries()) {
        prop_assert_eq!((&a * &b).apply(&set), a.apply(&b.apply(&set)));
        prop_assert_eq!(a.inverse().apply(&a.apply(&set)), set);
        prop_assert_eq!(a.pow(a.order() * 10u8.pow(2) + 2u8), &a * &a);
    }

    #[test]
    fn boards_go_to_boards((_, a, _) in with_symmetries()) {
        for board in PacketSet::empty(a.geometry()).boards().take(3) {
            prop_assert!(Board::from_packets(&a.apply(&board.packets())).is_some());
        }
    }

    #[test]
    fn a_symmetry_reads_back((_, a, b) in with_symmetries()) {
        let geometry = a.geometry();
        prop_assert_eq!(Symmetry::parse(&format!("({a})^-1 ∘ {b}"), geometry).unwrap(), &a.inverse() * &b);
        prop_assert_eq!(&Symmetry::from_houses_and_digits(geometry, &a.on_houses_and_digits()), &a);
    }

    #[test]
    fn a_shortest_word_spells_its_symmetry(a in symmetries(&four())) {
        let group = Group::parse(&["r^-1", "B12 * R12", "R12", "(12)(34)", "(1234)", "(12)"], &four()).unwrap();
        let word = group.shortest_word(&a, &mut Budget::unlimited()).unwrap().unwrap().word;
        prop_assert_eq!(Symmetry::parse(&word, &four()).unwrap(), a);
    }
}

#[test]
fn each_letter_moves_packets_as_defined() {
    for (word, from, to) in [
        ("r", "r1c2!=3", "r2c9!=3"),
        ("t", "r1c2!=3", "r2c1!=3"),
        ("B13", "r2c1!=3", "r8c1!=3"),
        ("S32", "r1c4!=3", "r1c7!=3"),
        ("R46", "r6c1!=3", "r4c1!=3"),
        ("C78", "r1c8!=3", "r1c7!=3"),
        ("(159483726)", "r1c1!=6", "r1c1!=1"),
        ("(12)(23)", "r1c1!=2", "r1c1!=3"),
        ("(1 2) * (2,3)", "r1c1!=3", "r1c1!=1"),
        ("R12 * r", "r9c1!=1", "r2c1!=1"),
        ("r⁻¹ ∘ e ∘ r^{-4} ∘ r^(8)", "r2c9!=3", "r1c2!=3"),
        ("r^100000000000000000000000000000000001", "r1c2!=3", "r2c9!=3"),
    ] {
        assert_eq!(
            word.parse::<Symmetry>().unwrap().apply(&from.parse().unwrap()).notation(),
            to,
            "{word}"
        );
    }
}

#[test]
fn position_groups_have_their_known_orders() {
    let order = |name: &str| Group::positions(&name.parse().unwrap()).unwrap().order().to_string();
    assert_eq!(
        ["latin2", "latin3", "4x4", "6x6", "9x9"].map(order),
        ["8", "72", "128", "3456", "3359232"]
    );
    assert_eq!(Group::positions(&Geometry::standard()).unwrap().names(), ["r", "B12", "R12"]);
    assert_eq!(Group::whole(&Geometry::standard()).unwrap().order().to_string(), "1218998108160");
}

#[test]
fn a_wrong_word_says_where_and_why() {
    for (geometry, word, message) in [
        ("9x9", "r * R14", "column 5: R14 is no symmetry: rows 1 and 4 lie in different bands"),
        ("9x9", "C39", "columns 3 and 9 lie in different stacks"),
        ("9x9", "B14", "there is no band 4"),
        ("9x9", "R01", "there is no row 0"),
        ("9x9", "R22", "two different rows"),
        ("9x9", "b12", "a letter is r, t, or B, S, R or C"),
        ("9x9", "r B12", "column 3: expected * or ∘"),
        ("9x9", "r *", "column 4: expected a symmetry, but found the end"),
        ("9x9", "(r * t", "expected ')'"),
        ("9x9", "r^x", "expected a whole number"),
        ("9x9", "(121)", "column 4: digit 1 stands twice"),
        ("9x9", "F(r1c1=1; r1c2!=1)", "solving symmetry"),
        ("9x9", "", "expected a symmetry"),
        ("9x9", &"(".repeat(100_000), "200 deep"),
        ("9x9", "(5,12)", "column 4: there is no digit 12"),
        ("9x9", "(12,)", "column 2: there is no digit 12"),
        ("9x9", "(12 3)", "column 2: there is no digit 12"),
        ("4x4", "(15)", "there is no digit 5"),
        ("6x6", "r", "in 6x6 it does not map box 1 to a house"),
        ("6x6", "R13", "different bands"),
        ("latin3", "B12", "latin3 has no bands"),
    ] {
        let error = Symmetry::parse(word, &geometry.parse().unwrap()).unwrap_err().to_string();
        assert!(error.contains(message) && error.contains("example"), "{error}");
    }
}

#[test]
fn listed_members_are_closed_under_the_generators() {
    for (words, order) in [(&[][..], 1), (&["r", "t"], 8), (&["r", "R12", "B12", "(12)"], 256)] {
        let group = Group::parse(words, &four()).unwrap();
        let members: HashSet<_> = group.elements().collect();
        assert!(group.elements().next().unwrap().is_identity());
        assert_eq!((members.len(), group.elements().count()), (order, order));
        for (generator, member) in itertools::iproduct!(group.generators(), &members) {
            assert!(members.contains(&(generator * member)));
        }
    }
}

#[test]
fn equal_geometries_share_groups_whatever_the_order_of_their_houses() {
    let houses = ["r1c1 r2c2 r3c3 r4c4", "r1c4 r2c3 r3c2 r4c1", "r23c23"];
    let [one, other] = [houses, [houses[2], houses[0], houses[1]]]
        .map(|houses| Geometry::from_toml(&format!("size = 4\nhouses = {houses:?}")).unwrap());
    let turn = Symmetry::parse("r", &other).unwrap();
    let turns = Group::parse(&["r"], &one).unwrap();
    assert!(turns.contains(&turn));
    assert_eq!(turns.shortest_word(&turn, &mut Budget::unlimited()).unwrap().unwrap().word, "r");
    assert_eq!(HashSet::from([turns, Group::new(&one, [turn.clone()]).unwrap()]).len(), 1);
    assert!(Group::new(&four(), [turn]).is_err());
}

#[test]
fn images_that_are_no_symmetry_are_refused() {
    let refusal = |points, images: &mut dyn Iterator<Item = usize>| {
        Symmetry::from_images(&four(), points, images).unwrap_err().to_string()
    };
    assert!(refusal(Points::Cells, &mut (0..)).contains("no permutation of the 16 cells"));
    assert!(refusal(Points::Digits, &mut [0, 0, 1, 2].into_iter()).contains("no permutation"));
    assert!(refusal(Points::Cells, &mut [1, 0].into_iter().chain(2..16)).contains("no symmetry"));
    assert!(refusal(Points::Packets, &mut [1, 0].into_iter().chain(2..64)).contains("no symmetry"));
}
