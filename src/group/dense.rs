//! A dense matrix, and the eigenvalues of a symmetric one in floating point.

use std::ops::{Index, IndexMut};

/// Its entries are stored column by column.
pub(crate) struct Matrix<T> {
    rows: usize,
    columns: usize,
    entries: Vec<T>,
}

impl<T: Copy> Matrix<T> {
    pub fn filled(rows: usize, columns: usize, entry: T) -> Self {
        Self { rows, columns, entries: vec![entry; rows * columns] }
    }

    pub fn from_fn(rows: usize, columns: usize, mut entry: impl FnMut(usize, usize) -> T) -> Self {
        let entries = (0..rows * columns).map(|at| entry(at % rows, at / rows)).collect();
        Self { rows, columns, entries }
    }

    pub fn row_count(&self) -> usize {
        self.rows
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = T> {
        (0..self.columns).map(move |column| self[(row, column)])
    }

    pub fn column(&self, column: usize) -> &[T] {
        &self.entries[column * self.rows..][..self.rows]
    }

    pub fn columns(&self) -> impl Iterator<Item = &[T]> {
        (0..self.columns).map(|column| self.column(column))
    }

    pub fn map<U>(&self, change: impl Fn(T) -> U) -> Matrix<U> {
        let entries = self.entries.iter().copied().map(change).collect();
        Matrix { rows: self.rows, columns: self.columns, entries }
    }
}

/// By row and column.
impl<T> Index<(usize, usize)> for Matrix<T> {
    type Output = T;

    fn index(&self, (row, column): (usize, usize)) -> &T {
        &self.entries[column * self.rows + row]
    }
}

impl<T> IndexMut<(usize, usize)> for Matrix<T> {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut T {
        &mut self.entries[column * self.rows + row]
    }
}

impl Matrix<f64> {
    /// The eigenvalues of a symmetric matrix, ascending, by Householder's reduction and bisection
    /// (Golub and Van Loan, *Matrix Computations*, chapter 8). It takes time cubic in the size.
    pub fn symmetric_eigenvalues(self) -> Vec<f64> {
        let sum_of_magnitudes = |column: &[f64]| column.iter().map(|entry| entry.abs()).sum();
        let bound = 1.0 + self.columns().map(sum_of_magnitudes).fold(0.0, f64::max);
        let tridiagonal = self.tridiagonal();
        let mut values = Vec::new();
        while values.len() < tridiagonal.len() {
            let mut low = -bound;
            let mut high = bound;
            while high - low > 1e-14 * bound {
                let middle = (low + high) / 2.0;
                if count_below(&tridiagonal, middle) > values.len() {
                    high = middle;
                } else {
                    low = middle;
                }
            }
            // One bisection finds all the copies of a repeated eigenvalue.
            values.resize(count_below(&tridiagonal, high), high);
        }
        values
    }

    /// A similar tridiagonal matrix: each diagonal entry, and the square of the entry below it.
    fn tridiagonal(mut self) -> Vec<(f64, f64)> {
        let size = self.rows;
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let mut tridiagonal = Vec::new();
        for next in 1..=size {
            let mut v = self.column(next - 1)[next..].to_vec();
            let square = dot(&v, &v);
            tridiagonal.push((self[(next - 1, next - 1)], square));
            if square < 1e-60 {
                continue;
            }
            // The reflection in v clears this column. It turns the remaining block A into A − vwᵀ − wvᵀ.
            v[0] += square.sqrt().copysign(v[0]);
            let scale = 2.0 / dot(&v, &v);
            let p: Vec<_> =
                (next..size).map(|at| scale * dot(&self.column(at)[next..], &v)).collect();
            let along = scale * dot(&p, &v) / 2.0;
            let w: Vec<_> = p.iter().zip(&v).map(|(p, v)| p - along * v).collect();
            for (j, column) in self.entries.chunks_mut(size).skip(next).enumerate() {
                for ((entry, v_i), w_i) in column[next..].iter_mut().zip(&v).zip(&w) {
                    *entry -= v_i * w[j] + w_i * v[j];
                }
            }
        }
        tridiagonal
    }
}

/// How many eigenvalues lie below `x`: by Sylvester's law, the negative pivots of T − x.
fn count_below(tridiagonal: &[(f64, f64)], x: f64) -> usize {
    let mut count = 0;
    let mut carried = 0.0;
    for &(diagonal, square) in tridiagonal {
        let pivot = diagonal - x - carried;
        let pivot = if pivot.abs() < 1e-100 { -1e-100 } else { pivot };
        count += usize::from(pivot < 0.0);
        carried = square / pivot;
    }
    count
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use rand::Rng;

    use super::*;
    use crate::group::chain::seeded_rng;

    #[test]
    fn a_symmetric_circulant_has_its_fourier_coefficients_as_eigenvalues() {
        let mut rng = seeded_rng();
        for size in 0..60 {
            let weights: Vec<f64> = (0..size).map(|_| rng.random_range(-1..=1).into()).collect();
            let weight = |shift: usize| weights[shift.min(size - shift)];
            let coefficient = |frequency: usize| -> f64 {
                let angle = |shift: usize| TAU * (shift * frequency) as f64 / size as f64;
                (0..size).map(|shift| weight(shift) * angle(shift).cos()).sum()
            };
            let mut expected: Vec<_> = (0..size).map(coefficient).collect();
            expected.sort_by(f64::total_cmp);
            let matrix = Matrix::from_fn(size, size, |a, b| weight(a.abs_diff(b)));
            for (found, expected) in itertools::zip_eq(matrix.symmetric_eigenvalues(), expected) {
                assert!((found - expected).abs() < 1e-10, "{size}: {found} {expected}");
            }
        }
    }
}
