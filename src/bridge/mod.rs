//! What the Python package calls.
