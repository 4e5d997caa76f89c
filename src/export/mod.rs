//! Results for other programs.

mod cover;
mod dot;
mod gap;

pub(crate) use cover::{dimacs, lp, singular};
pub(crate) use dot::{candidate_graph, feeding_graph, step_graph};
pub use gap::Points;
pub(crate) use gap::{gap, gap_of_maps};

use crate::packet::Geometry;

/// The name of a placement, such as `r1c2d3`, which each of the programs takes as it is.
fn variable(geometry: &Geometry, index: usize) -> String {
    format!("{}d{}", geometry.cell_name(geometry.cell_of(index)), geometry.digit_of(index))
}

/// The pairs of placements that no board makes both of, each once.
fn clashes(geometry: &Geometry) -> impl Iterator<Item = (usize, usize)> {
    (0..geometry.packet_count()).flat_map(|index| {
        geometry.rivals(index).filter(move |&rival| rival > index).map(move |rival| (index, rival))
    })
}
