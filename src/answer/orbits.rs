//! The answers of the `orbits` commands.
