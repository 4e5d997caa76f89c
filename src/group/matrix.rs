//! Ranks and eigenvalues of integer matrices. Floating point only proposes: each integer in an
//! answer comes from elimination over the integers.

use std::collections::BTreeMap;

use itertools::{EitherOrBoth, Itertools};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::dense::Matrix;
use crate::{Budget, Unknown};

/// Computed eigenvalues that differ by less than this count as equal.
const TOLERANCE: f64 = 1e-7;

/// The non-zero entries of a row, with their columns.
type Row = Vec<(usize, BigInt)>;

/// The combination of two rows that clears their common first column, in lowest terms.
fn eliminate(row: &Row, pivot: &Row) -> Row {
    let divisor = row[0].1.gcd(&pivot[0].1);
    let keep = &pivot[0].1 / &divisor;
    let remove = -&row[0].1 / &divisor;
    let columns = row.iter().merge_join_by(pivot, |a, b| a.0.cmp(&b.0));
    let combined = columns.map(|entries| match entries {
        EitherOrBoth::Both((column, a), (_, b)) => (*column, a * &keep + b * &remove),
        EitherOrBoth::Left((column, a)) => (*column, a * &keep),
        EitherOrBoth::Right((column, b)) => (*column, b * &remove),
    });
    let mut row: Row = combined.filter(|(_, entry)| !entry.is_zero()).collect();
    let mut content = BigInt::ZERO;
    for (_, entry) in &row {
        if content.is_one() {
            return row;
        }
        // A division is much cheaper than a gcd, and usually enough.
        if content.is_zero() || !entry.is_multiple_of(&content) {
            content = content.gcd(entry);
        }
    }
    row.iter_mut().for_each(|(_, entry)| *entry /= &content);
    row
}

/// The rank over the rationals, exactly.
pub(crate) fn rank(matrix: &Matrix<i32>, budget: &mut Budget) -> Result<usize, Unknown> {
    let mut pivots: BTreeMap<usize, Row> = BTreeMap::new();
    for row in 0..matrix.row_count() {
        let entries = matrix.row(row).enumerate().filter(|&(_, entry)| entry != 0);
        let mut row: Row = entries.map(|(column, entry)| (column, entry.into())).collect();
        while let Some((column, entry)) = row.first() {
            let Some(pivot) = pivots.get(column) else {
                pivots.insert(*column, row);
                break;
            };
            budget.spend(1 + (row.len() + pivot.len()) as u64 * (1 + entry.bits() / 64) / 8)?;
            row = eliminate(&row, pivot);
        }
    }
    Ok(pivots.len())
}

/// An eigenvalue and its multiplicity.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Eigenvalue {
    pub(crate) value: f64,
    pub(crate) multiplicity: usize,
    /// The value is an integer, and both numbers are proved. Otherwise they are rounded.
    pub(crate) exact: bool,
}

/// The eigenvalues of a symmetric matrix, from the largest down.
pub(crate) fn spectrum(
    matrix: &Matrix<i32>,
    budget: &mut Budget,
) -> Result<Vec<Eigenvalue>, Unknown> {
    let size = matrix.row_count();
    budget.spend((size as u64).pow(3) / 256)?;
    let mut values = matrix.map(f64::from).symmetric_eigenvalues();
    values.reverse();
    let mut spectrum = Vec::new();
    for cluster in values.chunk_by(|a, b| a - b < TOLERANCE) {
        let value = cluster[0];
        let multiplicity = cluster.len();
        let integer = value.round() as i32;
        let shifted = |a, b| matrix[(a, b)] - if a == b { integer } else { 0 };
        let exact = (value - f64::from(integer)).abs() < TOLERANCE
            && rank(&Matrix::from_fn(size, size, shifted), budget)? == size - multiplicity;
        let value = if exact { integer.into() } else { (value * 1e6).round() / 1e6 };
        spectrum.push(Eigenvalue { value, multiplicity, exact });
    }
    Ok(spectrum)
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::group::chain::seeded_rng;

    #[test]
    fn ranks_agree_with_singular_values() {
        let mut rng = seeded_rng();
        for inner in 0..12 {
            let mut random = |r, c| Matrix::from_fn(r, c, |_, _| rng.random_range(-3..=3_i32));
            let left = random(9, inner);
            let right = random(inner, 13);
            let product = |a, b| left.row(a).zip(right.column(b)).map(|(x, y)| x * y).sum();
            let matrix = Matrix::<i32>::from_fn(9, 13, product);
            let gram = |a, b| matrix.row(a).zip(matrix.row(b)).map(|(x, y)| f64::from(x * y)).sum();
            let squares = Matrix::<f64>::from_fn(9, 9, gram).symmetric_eigenvalues();
            let expected = squares.iter().filter(|&&square| square > 1e-7).count();
            assert_eq!(rank(&matrix, &mut Budget::unlimited()), Ok(expected));
        }
    }

    #[test]
    fn a_determinant_that_rounding_would_lose_counts() {
        let n = 2_000_000_000;
        let matrix = Matrix::from_fn(2, 2, |a, b| [[n, n + 1], [n - 1, n]][a][b]);
        assert_eq!(rank(&matrix, &mut Budget::unlimited()), Ok(2));
    }

    #[test]
    fn only_the_integer_eigenvalue_of_a_pentagon_is_exact() {
        let pentagon = Matrix::from_fn(5, 5, |a, b| i32::from(matches!(a.abs_diff(b), 1 | 4)));
        let found = spectrum(&pentagon, &mut Budget::unlimited()).unwrap();
        let found = found.iter().map(|e| (e.value, e.multiplicity, e.exact)).collect_vec();
        assert_eq!(found, [(2.0, 1, true), (0.618034, 2, false), (-1.618034, 2, false)]);
    }
}
