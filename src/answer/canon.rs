//! The answers of the `canon` commands.
