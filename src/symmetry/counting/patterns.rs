//! Classes of patterns of cells. A symmetry keeps a pattern if the pattern is a union of its cycles.

use num_bigint::BigUint;

use crate::budget::{Budget, Unknown};
use crate::packet::Geometry;
use crate::symmetry::{Group, Symmetry};

/// The number of patterns of `cells` cells, and of their classes under the position symmetries.
pub(crate) fn pattern_classes(
    geometry: &Geometry,
    cells: usize,
    budget: &mut Budget,
) -> Result<(BigUint, BigUint), Unknown> {
    let group = Group::positions(geometry)?;
    let kept = |symmetry: &Symmetry, budget: &mut Budget| {
        let mut lengths: Vec<_> = symmetry.cells().cycles().iter().map(Vec::len).collect();
        lengths
            .extend(std::iter::repeat_n(1, geometry.cell_count() - lengths.iter().sum::<usize>()));
        budget.spend((lengths.len() * cells / 16) as u64)?;
        // The coefficient of x^cells in the product of 1 + x^length.
        let mut ways = vec![BigUint::ZERO; cells + 1];
        ways[0] = 1u8.into();
        for length in lengths {
            for total in (length..=cells).rev() {
                ways[total] = &ways[total] + &ways[total - length];
            }
        }
        Ok::<_, Unknown>(ways.swap_remove(cells))
    };
    let mut sum = BigUint::ZERO;
    for class in group.perms().conjugacy_classes(budget)? {
        sum += class.size
            * kept(&Symmetry::from_houses_and_digits(geometry, &class.representative), budget)?;
    }
    Ok((kept(&Symmetry::identity(geometry), budget)?, super::divide_exactly(&sum, &group.order())?))
}
