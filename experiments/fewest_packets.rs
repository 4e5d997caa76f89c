//! An experiment.

fn main() {}
