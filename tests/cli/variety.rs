//! Tests of `variety`.
