//! Tests of `word`.
