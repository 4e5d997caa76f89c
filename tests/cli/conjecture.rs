//! Tests of `conjecture`.
