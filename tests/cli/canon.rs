//! Tests of `canon`.
