//! Maps and sets that exist on every grid, and refute the false statements about families of maps.
//!
//! Rows and columns are always houses, so the clue T = `r1c1=1` triggers both a = `r1c2!=1` and
//! b = `r2c1!=1`. The checker confirms each example on the claim's own grid.

use super::small::Ground;
use crate::budget::{Budget, Unknown};
use crate::check::witness;
use crate::check::word::Word;
use crate::claim::confirm::{confirm, confirm_implication};
use crate::claim::finding::{Evidence, Witness};
use crate::packet::{Board, Geometry, PacketSet};

pub(super) struct Examples {
    clue: PacketSet,
    a: PacketSet,
    b: PacketSet,
}

/// A simple symmetry, by name and for the checker.
struct Deduction {
    name: String,
    word: Word,
}

fn deduction(
    trigger: &PacketSet,
    implied: &PacketSet,
    budget: &mut Budget,
) -> Result<Deduction, Unknown> {
    confirm(trigger.is_disjoint(implied))?;
    confirm_implication(trigger, implied, budget)?;
    Ok(Deduction {
        name: format!("F({}; {})", trigger.notation(), implied.notation()),
        word: Word::Toggle { trigger: trigger.clone(), implied: implied.clone() },
    })
}

fn confirmed(witness: Witness) -> Result<Ground, Unknown> {
    Ok(Ground::Counterexample(witness, Evidence::Certificate))
}

/// A board that contains `set`, for a caller whose argument shows that there is one.
fn board_of(set: &PacketSet, budget: &mut Budget) -> Result<Board, Unknown> {
    let board = set.board(budget)?.ok_or(Unknown::Unconfirmed)?;
    confirm(witness::completes(set, &board))?;
    Ok(board)
}

impl Examples {
    pub fn on(geometry: &Geometry) -> Self {
        let no_one_at = |row, column| {
            let cell = geometry.cell_at(row, column).expect("every grid has its top left corner");
            PacketSet::from_indices(geometry, [geometry.index(cell, 1)])
        };
        Self {
            clue: PacketSet::empty(geometry).with_clue(0),
            a: no_one_at(1, 2),
            b: no_one_at(2, 1),
        }
    }

    fn empty(&self) -> PacketSet {
        PacketSet::empty(self.clue.geometry())
    }

    /// F(T; a), which has every property.
    pub fn primitive(&self, budget: &mut Budget) -> Result<Ground, Unknown> {
        let name = deduction(&self.clue, &self.a, budget)?.name;
        let text = format!("{name} is primitive, so it is simple, solving and its own inverse.");
        confirmed(Witness::new(text).set("trigger", self.clue.clone()))
    }

    /// F(T; a b), which is simple but not primitive.
    pub fn two_packets(&self, budget: &mut Budget) -> Result<Ground, Unknown> {
        let Deduction { name, word } = deduction(&self.clue, &(&self.a | &self.b), budget)?;
        self.toggles_two(&format!("{name} is simple, and"), &word)
    }

    /// F(T; a) * F(T; b), which is the same map as a product of two primitives.
    pub fn product_with_one_trigger(&self, budget: &mut Budget) -> Result<Ground, Unknown> {
        let last = deduction(&self.clue, &self.a, budget)?;
        let first = deduction(&self.clue, &self.b, budget)?;
        let subject = format!(
            "With one trigger, {} * {} is simple, so it is solving and its own inverse. It",
            last.name, first.name
        );
        self.toggles_two(&subject, &last.word.times(first.word))
    }

    fn toggles_two(&self, subject: &str, word: &Word) -> Result<Ground, Unknown> {
        let image = word.image(&self.clue);
        confirm((&image ^ &self.clue).len() == 2)?;
        let text = format!("{subject} toggles two packets in this set, as no primitive does.");
        confirmed(Witness::new(text).set("set", self.clue.clone()).set("image", image))
    }

    /// F(T; a) and F(T a; b) do not commute. So their product is not its own inverse, and is
    /// neither simple nor primitive.
    pub fn not_commuting(&self, budget: &mut Budget) -> Result<Ground, Unknown> {
        let last = deduction(&self.clue, &self.a, budget)?;
        let first = deduction(&(&self.clue | &self.a), &self.b, budget)?;
        let one_way = last.word.clone().times(first.word.clone()).image(&self.clue);
        let other_way = first.word.times(last.word).image(&self.clue);
        confirm(one_way != other_way)?;
        let text = format!(
            "{} * {} and its reverse differ on this set. So this product of two primitives is not \
             its own inverse, as every simple symmetry is.",
            last.name, first.name
        );
        let witness = Witness::new(text).set("set", self.clue.clone());
        confirmed(witness.set("the product gives", one_way).set("its reverse gives", other_way))
    }

    /// F(∅; r1c1!=1), which is not solving. The grid must have a board.
    pub fn unsound_toggle(&self, budget: &mut Budget) -> Result<Ground, Unknown> {
        let board = board_of(&self.clue, budget)?;
        let packet = self.empty().with(0);
        confirm(witness::refutes(&self.empty(), &packet, &board))?;
        let text = format!(
            "Toggling {} in every set takes the empty set to one that this board does not contain.",
            packet.notation()
        );
        confirmed(Witness::new(text).board("board", &board).marking(&packet))
    }

    /// A proper puzzle that lacks two packets of its board. The grid must have a board.
    pub fn two_packets_short(&self, budget: &mut Budget) -> Result<Ground, Unknown> {
        let board = board_of(&self.clue, budget)?.packets();
        let missing = &self.a | &self.b;
        let puzzle = &board - &missing;
        confirm(puzzle.len() + 2 == board.len())?;
        confirm_implication(&puzzle, &board, budget)?;
        let text =
            "This proper puzzle lacks two packets of its board, and a primitive toggles one.";
        confirmed(Witness::new(text).set("puzzle", puzzle).marking(&missing))
    }

    /// Two sets with one variety, whose swap is an odd permutation.
    pub fn odd_swap(&self, why_even: &str, budget: &mut Budget) -> Result<Witness, Unknown> {
        swap(self.clue.clone(), &self.clue | &self.a, why_even, budget)
    }

    /// The same, for two subsets of one board. The grid must have a board.
    pub fn odd_swap_of_puzzles(
        &self,
        why_even: &str,
        budget: &mut Budget,
    ) -> Result<Witness, Unknown> {
        board_of(&(&self.clue | &self.a), budget)?;
        self.odd_swap(why_even, budget)
    }
}

fn swap(
    first: PacketSet,
    second: PacketSet,
    why_even: &str,
    budget: &mut Budget,
) -> Result<Witness, Unknown> {
    confirm_implication(&first, &second, budget)?;
    let text = format!(
        "These two sets have one variety, so swapping them alone is a solving symmetry. It is an \
         odd permutation, while {why_even}."
    );
    Ok(Witness::new(text).set("first", first).set("second", second))
}
