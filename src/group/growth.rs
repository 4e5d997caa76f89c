//! The growth of a Cayley graph, by breadth-first search on bitmaps.
//!
//! The chain numbers the elements without gaps. Split it into a subgroup K at its end and the
//! cosets uK. If a generator s has s u = u′ k′, then s (u k) = u′ (k′ k). So one small table for
//! the cosets and K's multiplication table give every edge, and the search never touches a
//! permutation. It needs three bits for each element.

use fixedbitset::FixedBitSet;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::chain::Chain;
use super::perm::Point;
use super::{Perm, PermGroup};
use crate::bits::bits;
use crate::{Budget, Unknown};

/// The largest order. Its bitmaps take 400 MB.
const MAX_ORDER: usize = 1 << 30;

/// The most entries in the table for the cosets. They take 400 MB.
const MAX_COSET_EDGES: usize = 50_000_000;

const EDGES_PER_STEP: u64 = 32;

/// The words of a bitmap between two charges. A charge for each element would slow the search.
const BLOCK_WORDS: usize = 256;
const WORD_BITS: usize = usize::BITS as usize;

/// The largest K. Its table takes 32 MB.
const MAX_TAIL: usize = 4096;

/// The rank of `left` times the member with these base images.
fn product(chain: &Chain, left: &Perm, right: &[Point], scratch: &mut Vec<Point>) -> usize {
    scratch.clear();
    scratch.extend(right);
    left.apply(scratch);
    chain.rank(scratch) as usize
}

fn base_images(chain: &Chain, rank: usize) -> Vec<Point> {
    let mut images = vec![0; chain.levels.len()];
    chain.unrank(rank as u128, &mut images);
    images
}

/// The ranks of all products, row by row.
fn multiplication_table(chain: &Chain, budget: &mut Budget) -> Result<Vec<u16>, Unknown> {
    let mut members = vec![Perm::identity(chain.degree)];
    for level in &chain.levels {
        let extended =
            members.iter().flat_map(|left| level.transversal.iter().map(move |u| left * u));
        members = extended.collect();
    }
    let images: Vec<_> = members.iter().map(|member| chain.base_images(member)).collect();
    let mut scratch = Vec::new();
    let mut table = Vec::with_capacity(members.len().pow(2));
    for left in &members {
        budget.spend(images.len() as u64)?;
        table.extend(images.iter().map(|right| product(chain, left, right, &mut scratch) as u16));
    }
    Ok(table)
}

/// Adds to `next` each product of a move and a member of `block`, a bitmap from the rank `first` on.
fn add_products(
    block: &[usize],
    first: usize,
    edges: &[(u32, u32)],
    table: &[u16],
    width: usize,
    moves: usize,
    next: &mut FixedBitSet,
) {
    for (number, &word) in block.iter().enumerate() {
        for bit in bits(word) {
            let rank = (first + number * WORD_BITS + bit) as u32;
            let coset = rank / width as u32;
            let k = rank % width as u32;
            for &(start, row) in &edges[coset as usize * moves..][..moves] {
                next.insert(start as usize + usize::from(table[(row + k) as usize]));
            }
        }
    }
}

impl PermGroup {
    /// The order as a number, if it is within the limit of [`Self::growth`].
    pub(crate) fn order_for_growth(order: &BigUint) -> Result<usize, Unknown> {
        order.to_usize().filter(|&order| order <= MAX_ORDER).ok_or_else(|| {
            Unknown::TooLarge(format!(
                "growth visits every element: the group has {order}, and the limit is {MAX_ORDER}"
            ))
        })
    }

    /// How many elements have a shortest word of 0, 1, 2… generators, without inverses. The last
    /// index is the diameter. A budget that cannot pay for every edge is refused at once.
    pub(crate) fn growth(&self, budget: &mut Budget) -> Result<Vec<u64>, Unknown> {
        let order = Self::order_for_growth(&self.order())?;
        let mut moves = self.generators.clone();
        moves.sort_unstable();
        moves.dedup();
        let steps = (order as u64 * moves.len() as u64).div_ceil(EDGES_PER_STEP);
        // The search is paid for now, and only looks for an interrupt as it goes.
        budget.spend(steps)?;
        let budget = &mut budget.part(u64::MAX);

        // The two tables cost about the same where |K| is twice the cube root of the order.
        let chain = &self.chain;
        let mut depth = chain.levels.len();
        let mut width = 1usize;
        while width.pow(3) < 8 * order
            && depth > 0
            && width * chain.levels[depth - 1].len() <= MAX_TAIL
        {
            depth -= 1;
            width *= chain.levels[depth].len();
        }
        let edge_count = order / width * moves.len();
        if edge_count > MAX_COSET_EDGES {
            let cause = format!(
                "{} generators are too many for the growth of so large a group",
                moves.len()
            );
            return Err(Unknown::TooLarge(cause));
        }
        let table = multiplication_table(&chain.tail(depth), budget)?;
        let mut scratch = Vec::new();
        // For each coset and move: where the new coset starts, and where the row of k′ does.
        let mut edges = Vec::with_capacity(edge_count);
        for start in (0..order).step_by(width) {
            budget.spend(moves.len() as u64)?;
            let images = base_images(chain, start);
            let ranks = moves.iter().map(|step| product(chain, step, &images, &mut scratch));
            edges.extend(ranks.map(|to| ((to - to % width) as u32, (to % width * width) as u32)));
        }

        let [mut seen, mut sphere, mut next] = [(); 3].map(|()| FixedBitSet::with_capacity(order));
        sphere.insert(0);
        let mut growth = Vec::new();
        while !sphere.is_clear() {
            growth.push(sphere.count_ones(..) as u64);
            seen.union_with(&sphere);
            for (number, block) in sphere.as_slice().chunks(BLOCK_WORDS).enumerate() {
                budget.spend(BLOCK_WORDS as u64)?;
                let first = number * BLOCK_WORDS * WORD_BITS;
                add_products(block, first, &edges, &table, width, moves.len(), &mut next);
            }
            next.difference_with(&seen);
            std::mem::swap(&mut sphere, &mut next);
            next.clear();
        }
        Ok(growth)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::group::examples::*;

    #[test]
    fn growth_agrees_with_brute_force() {
        for group in small_groups() {
            let spheres = distances(&group).into_values().sorted().dedup_with_count();
            let expected = spheres.map(|(count, _)| count as u64).collect_vec();
            assert_eq!(group.growth(&mut Budget::unlimited()), Ok(expected));
        }
    }

    #[test]
    fn limits_refuse_before_the_search() {
        assert!(matches!(
            symmetric(13).growth(&mut Budget::unlimited()),
            Err(Unknown::TooLarge(_))
        ));
        assert_eq!(symmetric(12).growth(&mut Budget::steps(1_000_000)), Err(Unknown::Budget));
    }
}
