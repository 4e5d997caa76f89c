//! The answers of the `conjecture` commands.
