//! Tests of `triggers`.
