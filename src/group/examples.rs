//! Known groups and brute force, for the tests.

use std::collections::{BTreeMap, VecDeque};

use rand::Rng;

use super::chain::seeded_rng;
use super::{Perm, PermGroup};

pub(super) fn cycles(degree: usize, cycles: &[&[usize]]) -> Perm {
    let mut images: Vec<usize> = (0..degree).collect();
    for cycle in cycles {
        for (place, &point) in cycle.iter().enumerate() {
            images[point] = cycle[(place + 1) % cycle.len()];
        }
    }
    Perm::from_images(images).unwrap()
}

fn rotation(n: usize) -> Perm {
    Perm::from_images((1..n).chain([0])).unwrap()
}

pub(super) fn symmetric(n: usize) -> PermGroup {
    PermGroup::new(n, &[rotation(n), cycles(n, &[&[0, 1]])])
}

pub(super) fn alternating(n: usize) -> PermGroup {
    PermGroup::new(n, &(2..n).map(|last| cycles(n, &[&[0, 1, last]])).collect::<Vec<_>>())
}

pub(super) fn dihedral(n: usize) -> PermGroup {
    PermGroup::new(n, &[rotation(n), Perm::from_images((0..n).rev()).unwrap()])
}

pub(super) fn mathieu_11() -> PermGroup {
    PermGroup::new(11, &[rotation(11), cycles(11, &[&[2, 6, 10, 7], &[3, 9, 4, 5]])])
}

/// On the projective line over the field of 23 elements, with 23 for ∞: x + 1, −1/x and Conway's δ.
pub(super) fn mathieu_24() -> PermGroup {
    let map = |f: &dyn Fn(usize) -> usize| Perm::from_images((0..24).map(f)).unwrap();
    let shift = map(&|x| if x == 23 { x } else { (x + 1) % 23 });
    let invert = map(&|x| (0..23).find(|y| x * y % 23 == 22).unwrap_or(23 - x));
    let factor = |x| if (1..23).any(|y| y * y % 23 == x) { 18 } else { 9 };
    let delta = map(&|x| if x == 23 { x } else { factor(x) * x * x * x % 23 });
    PermGroup::new(24, &[shift, invert, delta])
}

/// A quarter turn, a swap of two bands and a swap of two rows, on the side² rows and side² columns
/// of a grid. With `digits`, times the symmetric group on side² more points.
pub(super) fn lines(side: usize, digits: bool) -> PermGroup {
    let n = side * side;
    let degree = if digits { 3 * n } else { 2 * n };
    let turn = (n..2 * n).rev().chain(0..n).chain(2 * n..degree);
    let bands = (side..2 * side).chain(0..side).chain(2 * side..degree);
    let mut generators = vec![
        Perm::from_images(turn).unwrap(),
        Perm::from_images(bands).unwrap(),
        cycles(degree, &[&[0, 1]]),
    ];
    if digits {
        generators.push(cycles(degree, &[&(2 * n..degree).collect::<Vec<_>>()]));
        generators.push(cycles(degree, &[&[2 * n, 2 * n + 1]]));
    }
    PermGroup::new(degree, &generators)
}

/// Two groups side by side.
pub(super) fn product(left: &PermGroup, right: &PermGroup) -> PermGroup {
    let split = left.degree();
    let degree = left.degree() + right.degree();
    let on_left =
        left.generators().iter().map(|g| Perm::from_images(g.images().chain(split..degree)));
    let shifted = |g: &Perm| Perm::from_images((0..split).chain(g.images().map(|p| p + split)));
    let generators = on_left.chain(right.generators().iter().map(shifted)).flatten();
    PermGroup::new(degree, &generators.collect::<Vec<_>>())
}

/// Small groups of many kinds, solvable or not.
pub(super) fn small_groups() -> Vec<PermGroup> {
    let parents = [lines(2, true), product(&symmetric(4), &symmetric(5)), symmetric(7)];
    let mut groups: Vec<_> = parents.iter().flat_map(|group| random_subgroups(group, 24)).collect();
    groups.extend([PermGroup::new(3, &[]), dihedral(12), alternating(6), mathieu_11()]);
    groups
}

/// Subgroups with one to three generators, each a small power of a seeded random member.
pub(super) fn random_subgroups(group: &PermGroup, count: usize) -> Vec<PermGroup> {
    let mut rng = seeded_rng();
    let mut member = || group.chain.random(&mut rng).pow(&rng.random_range(1..=6).into());
    let subgroup = |round| {
        PermGroup::new(group.degree(), &(0..=round % 3).map(|_| member()).collect::<Vec<_>>())
    };
    (0..count).map(subgroup).collect()
}

/// Every member, with the length of its shortest word.
pub(super) fn distances(group: &PermGroup) -> BTreeMap<Perm, usize> {
    let mut distances = BTreeMap::new();
    let mut queue = VecDeque::from([(Perm::identity(group.degree()), 0)]);
    while let Some((member, distance)) = queue.pop_front() {
        if let std::collections::btree_map::Entry::Vacant(new) = distances.entry(member) {
            queue.extend(group.generators().iter().map(|next| (new.key() * next, distance + 1)));
            new.insert(distance);
        }
    }
    distances
}
