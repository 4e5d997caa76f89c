//! Two matrices that every symmetry keeps: the graph of peers, and the constraints.

use crate::budget::{Budget, Unknown};
use crate::group::{Eigenvalue, Matrix, rank, spectrum};
use crate::packet::Geometry;

/// A row for each list, with a 1 in the columns that it names.
fn incidence(lists: &[&[usize]], columns: usize) -> Matrix<i32> {
    Matrix::from_fn(lists.len(), columns, |row, column| lists[row].contains(&column).into())
}

impl Geometry {
    /// The eigenvalues of the graph that joins cells that share a house, from the largest down.
    pub(crate) fn spectrum(&self, budget: &mut Budget) -> Result<Vec<Eigenvalue>, Unknown> {
        let peers: Vec<_> = (0..self.cell_count()).map(|cell| self.peers(cell)).collect();
        spectrum(&incidence(&peers, self.cell_count()), budget)
    }

    /// The rank of the matrix that has a 1 where a constraint holds a placement.
    pub(crate) fn rank(&self, budget: &mut Budget) -> Result<usize, Unknown> {
        let constraints: Vec<_> = self.constraints().iter().map(Vec::as_slice).collect();
        rank(&incidence(&constraints, self.packet_count()), budget)
    }
}
