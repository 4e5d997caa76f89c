//! The answers of the `explain` commands.
