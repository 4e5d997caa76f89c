//! Confirms that a set triggers another, by reverse unit propagation.
//!
//! A clause follows if denying it leads to a conflict by unit propagation alone. Each lemma must
//! follow from the rules, the trigger and the lemmas before it. Then so must each implied packet.

use super::propagate::{Propagator, placed};
use crate::packet::{Packet, PacketSet};

/// A clause: a list of ±(index + 1), positive where the digit is placed.
pub(crate) type Lemma = Vec<i32>;

/// Why an implication was not confirmed. Lemmas count from 1.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("lemma {0} holds {1}, which names no placement")]
    Literal(usize, i32),
    #[error("lemma {0} does not follow by unit propagation")]
    Lemma(usize),
    #[error("{0} does not follow from the trigger by unit propagation")]
    Packet(Packet),
}

pub(crate) fn implication(
    trigger: &PacketSet,
    implied: &PacketSet,
    lemmas: &[Lemma],
) -> Result<(), Fault> {
    let geometry = trigger.geometry();
    let known = 1..=geometry.packet_count();
    for (number, lemma) in (1..).zip(lemmas) {
        if let Some(&literal) = lemma.iter().find(|l| !known.contains(&(l.unsigned_abs() as usize)))
        {
            return Err(Fault::Literal(number, literal));
        }
    }
    // A conflict that needs no assumption shows that no board contains the trigger, and such a
    // set triggers everything.
    let mut propagator = Propagator::new(geometry);
    if trigger.indices().any(|index| propagator.add(&[-placed(index)]).is_err()) {
        return Ok(());
    }
    for (number, lemma) in (1..).zip(lemmas) {
        if !propagator.confirms(lemma) {
            return Err(Fault::Lemma(number));
        }
        if propagator.add(lemma).is_err() {
            return Ok(());
        }
    }
    match implied.indices().find(|&index| !propagator.confirms(&[-placed(index)])) {
        Some(index) => Err(Fault::Packet(geometry.packet(index))),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(trigger: &str, implied: &str, lemmas: &[&[i32]]) -> Result<(), Fault> {
        let lemmas: Vec<_> = lemmas.iter().map(|lemma| lemma.to_vec()).collect();
        implication(&trigger.parse().unwrap(), &implied.parse().unwrap(), &lemmas)
    }

    fn packet(row: usize, column: usize, digit: usize) -> Result<(), Fault> {
        Err(Fault::Packet(Packet { row, column, digit }))
    }

    const TRIPLE: &str = "r1c123!=456789";

    #[test]
    fn an_x_wing_needs_no_lemma_and_every_packet() {
        assert_eq!(check("r18c1245689!=3", "r2345679c37!=3", &[]), Ok(()));
        assert_eq!(check("r1c1245689!=3 r8c124568!=3", "r2c3!=3", &[]), packet(2, 3, 3));
        assert_eq!(check("r18c1245689!=3", "r2c34!=3", &[]), packet(2, 4, 3));
    }

    #[test]
    fn a_triple_needs_a_lemma() {
        assert_eq!(check(TRIPLE, "r1c4!=1", &[]), packet(1, 4, 1));
        // "Not both r1c4 = 1 and r1c1 = 2", with a repeated literal and after a tautology.
        assert_eq!(check(TRIPLE, "r1c4!=1", &[&[5, -5], &[-28, -2, -2]]), Ok(()));
    }

    #[test]
    fn a_wrong_lemma_is_named() {
        assert_eq!(check(TRIPLE, "r1c4!=1", &[&[-28, -2], &[-2]]), Err(Fault::Lemma(2)));
        assert_eq!(check(TRIPLE, "r1c4!=1", &[&[]]), Err(Fault::Lemma(1)));
        assert_eq!(check(TRIPLE, "r1c4!=1", &[&[-28], &[-28, -2]]), Err(Fault::Lemma(1)));
        for literal in [0, 730, i32::MIN] {
            assert_eq!(check(TRIPLE, "r1c4!=1", &[&[literal]]), Err(Fault::Literal(1, literal)));
        }
    }

    #[test]
    fn an_inconsistent_set_triggers_everything() {
        assert_eq!(check("r1c12=1", "r9c9!=123456789", &[]), Ok(()));
    }
}
