//! Sequences that are sums of geometric ones, modulo a prime.

/// The integers modulo a prime below 2³¹.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) prime: u64,
}

impl Field {
    /// The least prime above `floor` whose field has all roots of unity of order `exponent`.
    pub(super) fn with_roots_of_unity(exponent: u64, floor: u64) -> Option<Self> {
        let candidates = (floor.div_ceil(exponent).max(1)..).map(|factor| factor * exponent + 1);
        let is_prime = |&n: &u64| (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor));
        candidates.take_while(|&n| n < 1 << 31).find(is_prime).map(|prime| Self { prime })
    }

    pub(super) fn divide(self, mut quotient: u64, mut divisor: u64) -> u64 {
        let mut exponent = self.prime - 2;
        while exponent > 0 {
            if exponent % 2 == 1 {
                quotient = quotient * divisor % self.prime;
            }
            divisor = divisor * divisor % self.prime;
            exponent /= 2;
        }
        quotient
    }

    pub(super) fn dot<'a>(
        self,
        left: impl IntoIterator<Item = &'a u64>,
        right: impl IntoIterator<Item = &'a u64>,
    ) -> u64 {
        let sum: u128 = left.into_iter().zip(right).map(|(a, b)| u128::from(a * b)).sum();
        (sum % u128::from(self.prime)) as u64
    }

    /// The value at `x` of a polynomial, given from its leading coefficient down.
    pub(super) fn evaluate(self, polynomial: &[u64], x: u64) -> u64 {
        polynomial.iter().fold(0, |value, coefficient| (value * x + coefficient) % self.prime)
    }

    /// The polynomial of the shortest linear recurrence that `terms` obey (Berlekamp and Massey).
    /// Its roots are the ratios of the geometric sequences.
    pub(super) fn recurrence(self, terms: &[u64]) -> Vec<u64> {
        let mut current = vec![1];
        let mut previous = vec![1];
        let mut gap = 1;
        let mut previous_error = 1;
        for index in 0..terms.len() {
            let error = self.dot(&current, terms[..=index].iter().rev());
            if error != 0 {
                let before = current.clone();
                let factor = self.prime - self.divide(error, previous_error);
                current.resize(current.len().max(previous.len() + gap), 0);
                for (coefficient, old) in current[gap..].iter_mut().zip(&previous) {
                    *coefficient = (*coefficient + factor * old) % self.prime;
                }
                if current.len() > before.len() {
                    previous = before;
                    previous_error = error;
                    gap = 0;
                }
            }
            gap += 1;
        }
        current
    }

    /// The first term of the geometric sequence with this `ratio`, a simple root of `recurrence`,
    /// among those that add up to `terms`.
    pub(super) fn weight(self, terms: &[u64], recurrence: &[u64], ratio: u64) -> u64 {
        // Dividing out this root leaves a polynomial that kills all the other sequences.
        let mut others = recurrence[..recurrence.len() - 1].to_vec();
        for index in 1..others.len() {
            others[index] = (others[index] + others[index - 1] * ratio) % self.prime;
        }
        self.divide(self.dot(others.iter().rev(), terms), self.evaluate(&others, ratio))
    }
}
