//! F(T, S): where the trigger T is present, toggle the packets S that it implies.

use std::fmt;

use crate::budget::{Budget, Unknown};
use crate::check::{self, Lemma};
use crate::error::{Error, Result, shorten};
use crate::packet::PacketSet;
use crate::symmetry::Symmetry;
use crate::variety;

/// A simple solving symmetry: one deduction, as a map on all packet sets. It is its own inverse.
///
/// It is *primitive* if it implies a single packet. `==` compares triggers and implied packets.
///
/// ```
/// use dejaku::{Budget, PacketSet, Simple};
///
/// let trigger: PacketSet = "r3c123456!=7".parse()?;
/// let implied: PacketSet = "r12c789!=7".parse()?;
/// let sigma = Simple::new(trigger.clone(), implied.clone(), &mut Budget::unlimited())?;
/// assert_eq!(sigma.apply(&trigger), &trigger | &implied);
/// assert_eq!(sigma.conjugate(&"t".parse()?).to_string(), "F(r123456c3!=7; r789c12!=7)");
///
/// assert!(Simple::new(trigger, "r1c1!=7".parse()?, &mut Budget::unlimited()).is_err());
/// # Ok::<(), dejaku::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Simple {
    trigger: PacketSet,
    implied: PacketSet,
}

impl Simple {
    /// F(trigger; implied). It is an error if the two meet, or the first does not trigger the second.
    pub fn new(trigger: PacketSet, implied: PacketSet, budget: &mut Budget) -> Result<Self> {
        trigger.geometry().ensure_same(implied.geometry())?;
        if !trigger.is_disjoint(&implied) {
            let shared = shorten(&(&trigger & &implied).notation(), 60);
            let cause = format!(
                "the trigger and the packets share {shared}, so the map would not be invertible"
            );
            return Err(Error::input(cause));
        }
        // Most deductions need no search.
        if check::implication(&trigger, &implied, &[]).is_err()
            && let Some(board) = trigger.counterexample(&implied, budget)?
        {
            let lacking = shorten(&(&implied - &board.packets()).notation(), 60);
            let cause =
                format!("the first set does not trigger {lacking}, as the board {board} shows");
            return Err(Error::input(cause));
        }
        Ok(Self { trigger, implied })
    }

    /// The paper's "one fell swoop": it toggles everything that `trigger` implies.
    pub fn swoop(trigger: PacketSet, budget: &mut Budget) -> Result<Self, Unknown> {
        let implied = &trigger.closure(budget)? - &trigger;
        Ok(Self { trigger, implied })
    }

    /// For a caller whose own argument shows that the first set triggers the second.
    pub(crate) fn new_unchecked(trigger: PacketSet, implied: PacketSet) -> Self {
        debug_assert!(trigger.is_disjoint(&implied));
        Self { trigger, implied }
    }

    /// The packets that must be present.
    pub fn trigger(&self) -> &PacketSet {
        &self.trigger
    }

    /// The packets that are toggled.
    pub fn implied(&self) -> &PacketSet {
        &self.implied
    }

    /// Whether it toggles exactly one packet.
    pub fn is_primitive(&self) -> bool {
        self.implied.len() == 1
    }

    /// The image of a packet set of the same geometry.
    pub fn apply(&self, set: &PacketSet) -> PacketSet {
        if self.trigger.is_subset(set) { set ^ &self.implied } else { set.clone() }
    }

    /// πσπ⁻¹, which is F(πT, πS): the same deduction, seen through π.
    pub fn conjugate(&self, pi: &Symmetry) -> Self {
        Self { trigger: pi.apply(&self.trigger), implied: pi.apply(&self.implied) }
    }

    /// Lemmas with which the checker has confirmed this deduction; `None` if it is unsound.
    pub(crate) fn lemmas(&self, budget: &mut Budget) -> Result<Option<Vec<Lemma>>, Unknown> {
        let confirmed =
            |lemmas: &Vec<Lemma>| check::implication(&self.trigger, &self.implied, lemmas).is_ok();
        if confirmed(&Vec::new()) {
            return Ok(Some(Vec::new()));
        }
        Ok(variety::lemmas(&self.trigger, &self.implied, budget)?.filter(confirmed))
    }
}

impl fmt::Display for Simple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "F({}; {})", self.trigger.notation(), self.implied.notation())
    }
}
