//! Tests of `orbits`.
