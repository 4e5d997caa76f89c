//! Steps allowed, and why a search stopped.
//!
//! Work is counted in steps, not seconds, so that an input gets the same answer on every machine.
//! A step is a small piece of work, a microsecond or less: a node of a search, a group element.

/// The steps that a computation may still take.
///
/// ```
/// use dejaku::{Budget, Unknown};
///
/// let mut budget = Budget::steps(10);
/// assert_eq!(budget.spend(7), Ok(()));
/// assert_eq!(budget.spend(7), Err(Unknown::Budget));
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    left: u64,
}

impl Budget {
    /// A budget of so many steps.
    pub fn steps(steps: u64) -> Self {
        Self { left: steps }
    }

    /// A budget that never runs out.
    pub fn unlimited() -> Self {
        Self::steps(u64::MAX)
    }

    /// The steps that are left.
    pub fn left(&self) -> u64 {
        self.left
    }

    /// Takes `steps` from the budget. If it has fewer, it is emptied and the search must stop.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Unknown> {
        let rest = self.left.checked_sub(steps);
        self.left = rest.unwrap_or(0);
        rest.map(drop).ok_or(Unknown::Budget)
    }
}

/// Why a question was left unanswered. A partial result never passes for a whole one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unknown {
    /// The steps ran out. A larger budget may find the answer.
    #[error("the budget of steps ran out")]
    Budget,
    /// The job is past a fixed limit, which the text names.
    #[error("{0}")]
    TooLarge(String),
    /// Two independent computations disagreed, so neither is trusted.
    #[error("the checker did not confirm the result, which is a fault in dejaku")]
    Unconfirmed,
}
