//! The order of a permutation group that may contain huge alternating groups.
//!
//! A stabiliser chain of Sym(225) is slow to build, but the group is easy to recognise. Suppose
//! that some element powers to a single cycle of prime length p, within an orbit of n points, where
//! n/2 < p < n − 2. Then the group is primitive there, so by Jordan's theorem it contains that
//! orbit's alternating group, which fixes all other points. Dividing by it leaves only a sign of
//! the orbit. Random elements serve to find such cycles, so the order is exact either way.

use itertools::Itertools;
use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::group::{Perm, PermGroup, factorial, orbits};

/// The number of random elements to try. About one in eight of a giant has such a cycle.
const TRIES: usize = 400;

/// The order of the group that `generators` generate on `degree` points.
pub(super) fn order(degree: usize, generators: &[Perm]) -> BigUint {
    let orbits = orbits(degree, generators);
    let giants = giant_orbits(&orbits, generators);
    // Each giant orbit shrinks to two of its points, which an element swaps if it is odd there.
    let quotient = |generator: &Perm| {
        let mut images = generator.images().collect_vec();
        let cycles = generator.cycles();
        for &orbit in &giants {
            orbit.iter().for_each(|&point| images[point] = point);
            let even_cycles =
                cycles.iter().filter(|cycle| cycle.len() % 2 == 0 && orbit.contains(&cycle[0]));
            if even_cycles.count() % 2 == 1 {
                images.swap(orbit[0], orbit[1]);
            }
        }
        Perm::from_images(images).expect("each orbit is permuted")
    };
    let rest = PermGroup::new(degree, &generators.iter().map(quotient).unique().collect_vec());
    giants.iter().map(|orbit| factorial(orbit.len()) / 2u8).product::<BigUint>() * rest.order()
}

fn giant_orbits<'a>(orbits: &'a [Vec<usize>], generators: &[Perm]) -> Vec<&'a Vec<usize>> {
    let Some(mut element) = generators.first().cloned() else { return Vec::new() };
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut mixed = generators.to_vec();
    let mut giants = Vec::new();
    for _ in 0..TRIES {
        // Product replacement: the generators themselves grow more random as they are used.
        for _ in 0..8 {
            let at = random.random_range(0..mixed.len());
            element = &element * &mixed[at];
            let other = random.random_range(0..mixed.len());
            if other != at {
                mixed[other] = &mixed[other] * &mixed[at];
            }
        }
        let cycles = element.cycles();
        for cycle in &cycles {
            let length = cycle.len();
            let orbit = orbits
                .iter()
                .find(|orbit| orbit.contains(&cycle[0]))
                .expect("every point has an orbit");
            let is_prime = (2..length).all(|divisor| length % divisor != 0);
            let is_alone = cycles.iter().filter(|other| other.len() % length == 0).count() == 1;
            if is_prime
                && is_alone
                && 2 * length > orbit.len()
                && length + 2 < orbit.len()
                && !giants.contains(&orbit)
            {
                giants.push(orbit);
            }
        }
    }
    giants
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A permutation that turns each range of points by one step.
    fn turning(degree: usize, ranges: &[std::ops::Range<usize>]) -> Perm {
        let mut images = (0..degree).collect_vec();
        ranges
            .iter()
            .filter(|range| !range.is_empty())
            .for_each(|range| images[range.clone()].rotate_left(1));
        Perm::from_images(images).unwrap()
    }

    #[test]
    fn giants_and_their_entanglements_agree_with_schreier_sims() {
        let cases: [&[&[std::ops::Range<usize>]]; 6] = [
            &[&[0..12, 0..0], &[0..2, 0..0]],
            &[&[0..11, 0..0], &[0..3, 0..0]],
            // Two copies that move in step, two with one sign, and a giant beside a cycle.
            &[&[0..12, 12..24], &[0..2, 12..14]],
            &[&[0..12, 12..24], &[0..2, 12..16]],
            &[&[0..12, 12..19], &[0..2, 20..24]],
            &[],
        ];
        for case in cases {
            let generators = case.iter().map(|ranges| turning(24, ranges)).collect_vec();
            assert_eq!(order(24, &generators), PermGroup::new(24, &generators).order(), "{case:?}");
        }
    }

    #[test]
    fn a_large_symmetric_group_is_recognised() {
        let generators = [turning(300, &[0..300, 0..0]), turning(300, &[0..2, 0..0])];
        assert_eq!(giant_orbits(&orbits(300, &generators), &generators).len(), 1);
        assert_eq!(order(300, &generators), factorial(300));
    }
}
