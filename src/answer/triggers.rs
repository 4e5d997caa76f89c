//! The answer of `triggers`.
