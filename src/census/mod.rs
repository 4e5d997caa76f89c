//! The census of minimal triggers.
