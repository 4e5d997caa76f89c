//! Permutation groups.
