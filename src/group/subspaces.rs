//! How a permutation action splits into irreducible complex subspaces, exactly.
//!
//! Say that the i-th kind has dimension dᵢ and occurs mᵢ times. The average of a class acts on it
//! as a scalar, so the number of kinds is the rank of those averages. A random combination Z of
//! them has one eigenvalue λᵢ on each kind, and T = Σ fix(g) g / |G| has mᵢ / dᵢ. Therefore
//! tr Zᵗ = Σ dᵢmᵢ λᵢᵗ and tr TZᵗ = Σ mᵢ² λᵢᵗ, and the first few traces give dᵢmᵢ and mᵢ². As in
//! Dixon's method for characters, all is done modulo a prime whose field holds the eigenvalues and
//! which exceeds each of those integers. Z is drawn again until it tells all the kinds apart.

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;
use rand::Rng;

use super::chain::seeded_rng;
use super::dense::Matrix;
use super::modular::Field;
use super::{Class, Perm, PermGroup, rank};
use crate::{Budget, Unknown};

/// The most entries in the table of classes by orbits on pairs.
const MAX_TABLE: usize = 1 << 25;

/// A kind of irreducible subspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Constituent {
    pub(crate) dimension: usize,
    /// How many subspaces of this kind the action splits into.
    pub(crate) multiplicity: usize,
}

/// The orbits on the pairs of points of one orbit. A matrix that commutes with the group is
/// constant on each.
struct Orbitals {
    points: Vec<usize>,
    /// For each pair of places in `points`, its orbital.
    labels: Matrix<usize>,
}

/// Numbers the orbitals within each orbit, and gives their sizes.
fn orbitals(degree: usize, generators: &[Perm]) -> (Vec<Orbitals>, Vec<u64>) {
    let mut sizes = Vec::new();
    let mut blocks = Vec::new();
    let mut places = vec![0; degree];
    for points in super::perm::orbits(degree, generators) {
        points.iter().enumerate().for_each(|(place, &point)| places[point] = place);
        let mut labels = Matrix::filled(points.len(), points.len(), usize::MAX);
        for start in 0..points.len() {
            let mut size = 0;
            let mut pending = vec![(0, start)];
            while let Some((a, b)) = pending.pop() {
                if labels[(a, b)] == usize::MAX {
                    labels[(a, b)] = sizes.len();
                    size += 1;
                    let moved = |g: &Perm| (places[g.image(points[a])], places[g.image(points[b])]);
                    pending.extend(generators.iter().map(moved));
                }
            }
            sizes.extend((size > 0).then_some(size));
        }
        blocks.push(Orbitals { points, labels });
    }
    (blocks, sizes)
}

/// tr Zᵗ and tr TZᵗ for t below `count`, where Z and T have these values on the orbitals.
fn traces(field: Field, blocks: &[Orbitals], z: &[u64], t: &[u64], count: usize) -> [Vec<u64>; 2] {
    let mut traces = [vec![0; count], vec![0; count]];
    for Orbitals { points, labels } in blocks {
        // The diagonal is constant on an orbit, so one row of each power is enough.
        let z = labels.map(|label| z[label]);
        let t = labels.column(0).iter().map(|&label| t[label]).collect_vec();
        let mut row = vec![0; points.len()];
        row[0] = 1;
        for power in 0..count {
            for (trace, entry) in traces.iter_mut().zip([row[0], field.dot(&row, &t)]) {
                trace[power] = (trace[power] + entry * points.len() as u64) % field.prime;
            }
            row = z.columns().map(|column| field.dot(&row, column)).collect();
        }
    }
    traces
}

impl PermGroup {
    /// The irreducible constituents, ascending, of an action on `degree` points. `action` must be a
    /// homomorphism, and `classes` must be this group's.
    pub(crate) fn constituents(
        &self,
        classes: &[Class],
        degree: usize,
        action: impl Fn(&Perm) -> Perm,
        budget: &mut Budget,
    ) -> Result<Vec<Constituent>, Unknown> {
        let generators = self.chain.generators().iter().map(&action).collect_vec();
        let (blocks, sizes) = orbitals(degree, &generators);
        let pairs: u64 = sizes.iter().sum();
        budget.spend((pairs * generators.len() as u64 + (classes.len() * degree) as u64) / 64)?;
        let exponent = classes.iter().fold(BigUint::from(1u8), |all, class| all.lcm(&class.order));
        let floor = (degree.max(self.degree()) as u64).pow(2);
        let field = exponent.to_u32().and_then(|e| Field::with_roots_of_unity(e.into(), floor));
        let Some(field) = field.filter(|_| classes.len() * sizes.len() <= MAX_TABLE) else {
            return Err(Unknown::TooLarge("the action is too large to split exactly".into()));
        };
        let reduce = |n: &BigUint| (n % field.prime).to_u64().expect("the prime is small");

        // A class's average is, on an orbital, the share of its pairs that have the form (x, gx).
        let mut counts = Matrix::filled(classes.len(), sizes.len(), 0);
        let mut t_weights = Vec::new();
        let mut places = vec![0; degree];
        for Orbitals { points, .. } in &blocks {
            points.iter().enumerate().for_each(|(place, &point)| places[point] = place);
        }
        for (index, class) in classes.iter().enumerate() {
            let g = action(&class.representative);
            for Orbitals { points, labels } in &blocks {
                for &x in points {
                    counts[(index, labels[(places[x], places[g.image(x)])])] += 1;
                }
            }
            let fixed = g.images().enumerate().filter(|(x, image)| x == image).count();
            t_weights.push(reduce(&(&class.size * fixed)));
        }
        let kinds = rank(&counts, budget)?;
        let combine = |weights: &[u64], divisor: u64| {
            let columns = counts.columns().zip(&sizes);
            let value = |(column, size): (&[i32], &u64)| {
                let sum =
                    field.dot(weights, &column.iter().map(|&count| count as u64).collect_vec());
                field.divide(sum, size % field.prime * divisor % field.prime)
            };
            columns.map(value).collect_vec()
        };
        let t = combine(&t_weights, reduce(&self.order()));

        let mut rng = seeded_rng();
        loop {
            budget.spend(kinds as u64 * (pairs / 256 + field.prime / 128 + 1))?;
            let weights = classes.iter().map(|_| rng.random_range(0..field.prime)).collect_vec();
            let [plain, weighted] = traces(field, &blocks, &combine(&weights, 1), &t, 2 * kinds);
            let recurrence = field.recurrence(&plain);
            if recurrence.len() <= kinds {
                continue;
            }
            let roots = (0..field.prime).filter(|&x| field.evaluate(&recurrence, x) == 0);
            let constituent = |root| {
                let multiplicity = field.weight(&weighted, &recurrence, root).isqrt() as usize;
                let dimension = field.weight(&plain, &recurrence, root) as usize / multiplicity;
                Constituent { dimension, multiplicity }
            };
            return Ok(roots.take(kinds).map(constituent).sorted().collect());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::group::examples::*;

    fn split(group: &PermGroup, degree: usize, action: impl Fn(&Perm) -> Perm) -> Vec<[usize; 2]> {
        let budget = &mut Budget::steps(10_000_000);
        let classes = group.conjugacy_classes(budget).unwrap();
        let found = group.constituents(&classes, degree, action, budget).unwrap();
        found.iter().map(|kind| [kind.dimension, kind.multiplicity]).collect()
    }

    fn on_pairs(g: &Perm) -> Perm {
        let pairs = g.images().cartesian_product(g.images().collect_vec());
        Perm::from_images(pairs.map(|(a, b)| a * g.degree() + b)).unwrap()
    }

    #[test]
    fn known_actions_split_as_character_tables_say() {
        assert_eq!(split(&symmetric(6), 36, on_pairs), [[1, 2], [5, 3], [9, 1], [10, 1]]);
        assert_eq!(split(&dihedral(5), 5, Perm::clone), [[1, 1], [2, 1], [2, 1]]);
        assert_eq!(split(&alternating(3), 9, on_pairs), [[1, 3]; 3]);
        assert_eq!(split(&mathieu_11(), 121, on_pairs), [[1, 2], [10, 3], [44, 1], [45, 1]]);
        assert_eq!(split(&PermGroup::new(7, &[]), 7, Perm::clone), [[1, 7]]);
    }

    #[test]
    fn multiplicities_count_the_orbits_on_pairs() {
        for group in small_groups() {
            let degree = group.degree();
            let kinds = split(&group, degree, Perm::clone);
            let pairs = group.generators().iter().map(on_pairs).collect_vec();
            let orbitals = PermGroup::new(degree * degree, &pairs).orbits().len();
            assert_eq!(kinds.iter().map(|[d, m]| d * m).sum::<usize>(), degree);
            assert_eq!(kinds.iter().map(|[_, m]| m * m).sum::<usize>(), orbitals);
        }
    }
}
