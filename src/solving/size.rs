//! Limits on the length of a word, which keep its memory well below 1 GB.

use super::simple::Simple;
use crate::budget::Unknown;
use crate::packet::Geometry;

/// The most steps of a word that is read, once its powers are multiplied out.
const MAX_STEPS: usize = 200_000;
/// The most memory for those steps. Only a grid larger than 9×9 reaches it first.
const MAX_WORD_BYTES: usize = 100 << 20;
/// The most memory for the steps of a product of two maps.
const MAX_PRODUCT_BYTES: usize = 200 << 20;

/// The memory of one step, with the allocator's share.
fn step_bytes(geometry: &Geometry) -> usize {
    size_of::<Simple>() + 2 * (geometry.packet_count() / 8 + 24)
}

pub(super) fn max_steps(geometry: &Geometry) -> usize {
    MAX_STEPS.min(MAX_WORD_BYTES / step_bytes(geometry))
}

pub(crate) fn ensure_word_fits(steps: usize, geometry: &Geometry) -> Result<(), Unknown> {
    ensure_at_most(steps, max_steps(geometry))
}

pub(super) fn ensure_product_fits(steps: usize, geometry: &Geometry) -> Result<(), Unknown> {
    ensure_at_most(steps, MAX_PRODUCT_BYTES / step_bytes(geometry))
}

fn ensure_at_most(steps: usize, limit: usize) -> Result<(), Unknown> {
    if steps <= limit {
        return Ok(());
    }
    Err(Unknown::TooLarge(format!(
        "multiplied out, the word has more than the limit of {limit} solving symmetries"
    )))
}
