//! Confirms boards, clashes and unions, straight from the definitions.

use crate::packet::{Board, PacketSet};

/// Whether `board` obeys the rules and contains `set`.
pub(crate) fn completes(set: &PacketSet, board: &Board) -> bool {
    let geometry = set.geometry();
    let digits = board.digits();
    let has_each_digit = |cells: &[usize]| {
        (1..=geometry.size())
            .all(|digit| cells.iter().any(|&cell| usize::from(digits[cell]) == digit))
    };
    digits.len() == geometry.cell_count()
        && geometry.houses().iter().all(|house| has_each_digit(&house.cells))
        && set
            .indices()
            .all(|index| usize::from(digits[geometry.cell_of(index)]) != geometry.digit_of(index))
}

/// Whether `board` shows that `trigger` does not trigger `implied`.
pub(crate) fn refutes(trigger: &PacketSet, implied: &PacketSet, board: &Board) -> bool {
    completes(trigger, board) && !completes(implied, board)
}

/// Whether two different cells share a house and have the same clue.
pub(crate) fn clashes(set: &PacketSet, first: usize, second: usize) -> bool {
    let holds_both = |cells: &[usize]| cells.contains(&first) && cells.contains(&second);
    first != second
        && set.geometry().houses().iter().any(|house| holds_both(&house.cells))
        && set.clue(first).is_some_and(|digit| set.clue(second) == Some(digit))
}

/// Whether a set leaves one digit to each cell, and each digit to each house.
pub(crate) fn is_board(set: &PacketSet) -> bool {
    let open = |members: &Vec<usize>| members.iter().filter(|&&index| !set.has(index)).count();
    set.geometry().constraints().iter().all(|members| open(members) == 1)
}

/// Whether "add `packets` where `trigger` is present" takes two different sets to one image.
pub(crate) fn collide(trigger: &PacketSet, packets: &PacketSet, sets: [&PacketSet; 2]) -> bool {
    let image = |set: &PacketSet| -> Vec<bool> {
        let is_triggered = trigger.indices().all(|index| set.has(index));
        let indices = 0..set.geometry().packet_count();
        indices.map(|index| set.has(index) || is_triggered && packets.has(index)).collect()
    };
    sets[0] != sets[1] && image(sets[0]) == image(sets[1])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(text: &str) -> PacketSet {
        PacketSet::parse(text, Some(&"4x4".parse().unwrap())).unwrap()
    }

    #[test]
    fn a_counterexample_holds_the_trigger_and_lacks_a_packet() {
        let board = Board::from_packets(&set("1234341221434321")).unwrap();
        assert!(refutes(&set("r1c1!=2"), &set("r1c2!=12"), &board));
        assert!(!refutes(&set("r1c1!=1"), &set("r1c2!=12"), &board));
        assert!(!refutes(&set("r1c1!=2"), &set("r1c2!=13"), &board));
        assert!(!completes(&PacketSet::empty(&"6x6".parse().unwrap()), &board));
    }

    #[test]
    fn a_latin_square_need_not_be_a_board() {
        let latin = crate::packet::Geometry::from_toml("size = 4").unwrap();
        let square = PacketSet::parse("1234234134124123", Some(&latin)).unwrap();
        assert!(!completes(&set(""), &Board::from_packets(&square).unwrap()));
    }

    #[test]
    fn a_clash_needs_one_digit_twice_in_one_house() {
        let puzzle = set("1..2.1....1.....");
        let pairs = [(0, 5), (0, 0), (0, 3), (0, 10), (1, 2)];
        assert_eq!(pairs.map(|(a, b)| clashes(&puzzle, a, b)), [true, false, false, false, false]);
    }

    #[test]
    fn a_board_has_each_digit_once_in_each_house() {
        assert!(is_board(&set("1234341221434321")));
        assert!(!is_board(&set("1234234134124123")));
        assert!(!is_board(&set("123434122143432.")));
    }

    #[test]
    fn a_collision_needs_two_sets_with_one_image() {
        let trigger = set("r1c1=1");
        let collides = |other| collide(&trigger, &set("r1c2!=1"), [&trigger, &set(other)]);
        assert!(collides("r1c1=1 r1c2!=1"));
        assert!(!collides("r1c1=1"));
        assert!(!collides("r1c1=1 r1c3!=1"));
    }
}
