//! A factor M/N of a normal series that is a vector space over the integers modulo a prime p.
//!
//! N's chain grows to M's one basis vector at a time, each multiplying one orbit by p (Sims,
//! "Computing the order of a solvable permutation group", 1990). Every factor of the chain then
//! has a known vector, and sifting an element adds them up to its own.

use super::chain::{Chain, Level};
use super::perm::Perm;
use crate::Unknown;

/// The most vectors in a layer. Its orbits are found by visiting them all.
const MAX_LAYER: usize = 1 << 20;

/// The two halves of a vector's coordinates, each read as a number in base p.
#[derive(Clone, Copy, Default)]
struct Vector {
    low: u16,
    high: u16,
}

/// The vector space M/N. A vector's number has its coordinates as digits in base p.
pub(super) struct Layer {
    /// N.
    pub(super) bottom: Chain,
    top: Chain,
    prime: usize,
    basis: Vec<Perm>,
    /// The number of the vector of each factor in `top`.
    numbers: Vec<Vec<usize>>,
    /// How many values half a vector has, and the table of their sums.
    half: usize,
    sums: Vec<u16>,
}

impl Layer {
    fn new(top: &Chain, bottom: Chain, prime: usize) -> Result<Self, Unknown> {
        let size = top.order() / bottom.order();
        if size > MAX_LAYER.into() {
            return Err(Unknown::TooLarge(format!(
                "the group has an abelian factor of {size} elements, and the limit is {MAX_LAYER}"
            )));
        }
        let mut chain = bottom.clone();
        let mut numbers: Vec<_> = chain.levels.iter().map(|level| vec![0; level.len()]).collect();
        let mut basis = Vec::new();
        for generator in top.generators() {
            let (depth, rest) = chain.sift(0, generator.clone());
            let Some(moved) = rest.first_moved() else { continue };
            if depth == chain.levels.len() {
                chain.levels.push(Level::new(chain.degree, moved));
                numbers.push(vec![0]);
            }
            let level = &mut chain.levels[depth];
            let numbers = &mut numbers[depth];
            for place in 0..level.len() * (prime - 1) {
                level.reach(&rest * &level.transversal[place]);
                numbers.push(numbers[place] + prime.pow(basis.len() as u32));
            }
            basis.push(rest);
        }
        let half = prime.pow(basis.len().div_ceil(2) as u32);
        let mut sums = vec![0; half * half];
        for index in 1..sums.len() {
            let a = index / half;
            let b = index % half;
            let rest = usize::from(sums[a / prime * half + b / prime]);
            sums[index] = (rest * prime + (a + b) % prime) as u16;
        }
        Ok(Self { bottom, top: chain, prime, basis, numbers, half, sums })
    }

    /// Elements that generate M together with N.
    pub(super) fn basis(&self) -> &[Perm] {
        &self.basis
    }

    /// The number of vectors.
    pub(super) fn len(&self) -> usize {
        self.prime.pow(self.basis.len() as u32)
    }

    #[inline]
    fn add(&self, a: Vector, b: Vector) -> Vector {
        let sum = |a: u16, b: u16| self.sums[usize::from(a) * self.half + usize::from(b)];
        Vector { low: sum(a.low, b.low), high: sum(a.high, b.high) }
    }

    fn vector_of(&self, member: &Perm) -> Vector {
        let mut images = self.top.base_images(member);
        let mut sum = Vector::default();
        for (depth, level) in self.top.levels.iter().enumerate() {
            let place = level.place(images[depth].into()).expect("only members have vectors");
            if place != 0 {
                level.inverses[place].apply(&mut images[depth + 1..]);
                let number = self.numbers[depth][place];
                let low = (number % self.half) as u16;
                let high = (number / self.half) as u16;
                sum = self.add(sum, Vector { low, high });
            }
        }
        sum
    }

    fn number(&self, vector: Vector) -> usize {
        usize::from(vector.low) + self.half * usize::from(vector.high)
    }

    /// The number of the vector of a member of M.
    pub(super) fn number_of(&self, member: &Perm) -> usize {
        self.number(self.vector_of(member))
    }

    /// A member of M whose vector has this number.
    pub(super) fn member(&self, mut number: usize) -> Perm {
        let mut member = Perm::identity(self.top.degree);
        for vector in &self.basis {
            (0..number % self.prime).for_each(|_| member.follow_with(vector));
            number /= self.prime;
        }
        member
    }

    /// For each v, the w with `by * x * v * by⁻¹ = x * w`. `by` must commute with `x` modulo M.
    /// The map is affine, so the images of 0 and of the basis give all the rest.
    pub(super) fn conjugation(&self, x: &Perm, by: &Perm) -> Vec<u32> {
        let mut images = Vec::with_capacity(self.len());
        images.push(self.vector_of(&x.commutator(by)));
        for vector in &self.basis {
            let step = self.vector_of(&vector.conjugated(by));
            for earlier in 0..images.len() * (self.prime - 1) {
                images.push(self.add(step, images[earlier]));
            }
        }
        images.into_iter().map(|image| self.number(image) as u32).collect()
    }
}

/// The layers of a solvable group, from the top. Each term is characteristic.
pub(super) fn layers(group: &Chain) -> Result<Vec<Layer>, Unknown> {
    let mut layers: Vec<Layer> = Vec::new();
    for pair in group.derived_series().windows(2) {
        for (prime, bottom) in pair[0].power_series(&pair[1]) {
            let top = layers.last().map_or(group, |above| &above.bottom);
            layers.push(Layer::new(top, bottom, prime)?);
        }
    }
    Ok(layers)
}

/// The orbits of a centraliser on a layer.
pub(super) struct Orbits {
    /// The least vector and the size of each.
    pub(super) roots: Vec<(usize, usize)>,
    /// For each vector, the vector and the generator that first led to it. A root has itself.
    parents: Vec<(u32, u32)>,
}

impl Orbits {
    pub(super) fn new(size: usize, maps: &[Vec<u32>]) -> Self {
        const UNSEEN: (u32, u32) = (u32::MAX, 0);
        let mut orbits = Self { roots: Vec::new(), parents: vec![UNSEEN; size] };
        let mut queue = Vec::with_capacity(size);
        for root in 0..size {
            if orbits.parents[root] != UNSEEN {
                continue;
            }
            orbits.parents[root] = (root as u32, 0);
            queue.clear();
            queue.push(root as u32);
            let mut next = 0;
            while let Some(&vector) = queue.get(next) {
                next += 1;
                for (index, map) in maps.iter().enumerate() {
                    let image = map[vector as usize];
                    if orbits.parents[image as usize] == UNSEEN {
                        orbits.parents[image as usize] = (vector, index as u32);
                        queue.push(image);
                    }
                }
            }
            orbits.roots.push((root, queue.len()));
        }
        orbits
    }

    /// Follows `element`, which takes a root to `vector`, with the way back to that root.
    pub(super) fn return_to_root(&self, mut vector: usize, element: &mut Perm, inverses: &[Perm]) {
        loop {
            let (parent, generator) = self.parents[vector];
            if parent as usize == vector {
                return;
            }
            element.follow_with(&inverses[generator as usize]);
            vector = parent as usize;
        }
    }
}
