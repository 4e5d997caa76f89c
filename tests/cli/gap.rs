//! Tests of `gap`.
