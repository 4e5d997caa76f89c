//! Human strategies.
