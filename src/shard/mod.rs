//! Long searches in parts.
