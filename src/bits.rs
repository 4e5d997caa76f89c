//! Small sets as the bits of an integer.

use num_traits::{PrimInt, Unsigned};

/// The positions of a mask's bits, from the lowest.
#[inline]
pub(crate) fn bits<T: PrimInt + Unsigned>(mut mask: T) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if mask.is_zero() {
            return None;
        }
        let lowest = mask.trailing_zeros() as usize;
        mask = mask & (mask - T::one());
        Some(lowest)
    })
}

/// The mask with a bit at each of these positions.
#[inline]
pub(crate) fn mask_of(positions: impl IntoIterator<Item = usize>) -> u128 {
    positions.into_iter().fold(0, |mask, position| mask | 1 << position)
}
