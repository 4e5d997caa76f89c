//! Confirms boards, and the images of packet sets, straight from the definitions.

use crate::packet::{Board, PacketSet};

/// Whether `board` obeys the rules and contains `set`.
pub(crate) fn completes(set: &PacketSet, board: &Board) -> bool {
    let (geometry, digits) = (set.geometry(), board.digits());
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

/// One move of a map on packet sets.
pub(crate) enum Move<'a> {
    /// Sends the packet at each index to the index that stands there.
    Permute(Vec<usize>),
    /// Toggles the second set in every set that contains the first.
    Toggle(&'a PacketSet, &'a PacketSet),
    /// Adds the second set to every set that contains the first.
    Add(&'a PacketSet, &'a PacketSet),
}

/// The image of `set` after the moves, in order.
pub(crate) fn image(moves: &[Move], set: &PacketSet) -> PacketSet {
    let geometry = set.geometry();
    let mut present: Vec<bool> = (0..geometry.packet_count()).map(|index| set.has(index)).collect();
    for step in moves {
        match step {
            Move::Permute(images) => {
                let before = present.clone();
                images.iter().zip(before).for_each(|(&image, value)| present[image] = value);
            }
            Move::Toggle(trigger, implied) if trigger.indices().all(|index| present[index]) => {
                implied.indices().for_each(|index| present[index] ^= true);
            }
            Move::Add(trigger, implied) if trigger.indices().all(|index| present[index]) => {
                implied.indices().for_each(|index| present[index] = true);
            }
            Move::Toggle(..) | Move::Add(..) => {}
        }
    }
    PacketSet::from_indices(geometry, (0..present.len()).filter(|&index| present[index]))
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
    fn moves_act_in_order() {
        let (trigger, implied) = (set("r1c1!=2"), set("r2c2!=12"));
        let shift = Move::Permute((1..64).chain([0]).collect());
        let moves = [shift, Move::Toggle(&trigger, &implied)];
        assert_eq!(image(&moves, &set("r1c1!=1 r2c2!=1")), set("r1c1!=2 r2c2!=1"));
        assert_eq!(image(&moves, &set("r1c1!=2")), set("r1c1!=3"));
    }
}
