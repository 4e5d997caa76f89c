//! Instruments for Conjecture 3.1.
