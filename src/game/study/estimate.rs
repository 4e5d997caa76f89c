//! Means and shares of a sample, with 95% confidence intervals.

use serde::Serialize;

/// The normal quantile for 95%, on both sides.
const Z: f64 = 1.959_963_984_540_054;

/// Each is rounded to four places.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, serde::Deserialize)]
pub(crate) struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval. A shared win counts in part, which lowers the variance so the interval
    /// errs on the wide side.
    pub fn share(successes: f64, trials: usize) -> Self {
        let n = trials as f64;
        let centre = (successes + Z * Z / 2.0) / (n + Z * Z);
        let reach =
            Z / (n + Z * Z) * (successes * (n - successes).max(0.0) / n + Z * Z / 4.0).sqrt();
        Self::rounded(successes / n, centre - reach, centre + reach)
    }

    /// The normal interval, which is not offered for fewer than 30 values.
    pub fn mean(values: &[f64]) -> Option<Self> {
        let n = values.len() as f64;
        let mean = values.iter().sum::<f64>() / n;
        let variance =
            values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (n - 1.0);
        let reach = Z * (variance / n).sqrt();
        (values.len() >= super::FEWEST_GAMES)
            .then(|| Self::rounded(mean, mean - reach, mean + reach))
    }

    fn rounded(mean: f64, low: f64, high: f64) -> Self {
        // Adding zero turns −0 into 0.
        let [mean, low, high] = [mean, low, high].map(|value| (value * 1e4).round() / 1e4 + 0.0);
        Self { mean, low, high }
    }

    pub fn holds(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_of_a_share_solve_the_score_equation() {
        for (successes, trials) in [(81.0, 263), (15.0, 148), (1.0, 29), (500.0, 1000)] {
            let Estimate { mean, low, high } = Estimate::share(successes, trials);
            for end in [low, high] {
                let score = (mean - end).abs() / (end * (1.0 - end) / trials as f64).sqrt();
                assert!((score - 1.96).abs() < 0.02, "{score}");
            }
        }
        assert_eq!(Estimate::share(0.0, 20), Estimate { mean: 0.0, low: 0.0, high: 0.1611 });
    }

    #[test]
    fn a_mean_has_its_standard_error() {
        // The variance is 100/99, so the standard error is 1/√99.
        let values = [1.0, 3.0].repeat(50);
        assert_eq!(Estimate::mean(&values), Some(Estimate { mean: 2.0, low: 1.803, high: 2.197 }));
        assert_eq!(Estimate::mean(&values[..29]), None);
    }
}
