//! The linear relaxation: can the constraints be met with fractions of placements?
//!
//! Give each constraint any weight, and let a placement's *worth* be the sum of its constraints'
//! weights. A board meets each constraint once, so its placements are worth exactly the total
//! weight. They are also worth at most the sum of each cell's best. If that sum is short of the
//! total, there is no board; and a placement that would make it short is in no board.
//!
//! [`Weights::narrow`] draws those conclusions in whole numbers, and they hold for any weights.
//! Floating point only looks for good ones, by iterative proportional fitting: a placement's fraction
//! is e to the power of its worth, and each weight in turn is set so that its fractions add up to 1.
//! Where no fractions can do that, the weights run off in the direction that proves it. Unlike a
//! simplex vertex, the fractions also estimate how likely each placement is, which guides the guess.

use itertools::Itertools;

use crate::packet::PacketSet;

const MAX_ROUNDS: u64 = 100;
const SWEEPS_PER_ROUND: usize = 2;
const STEPS_PER_ROUND: u64 = 32;
/// The fitting stops when a round adds less than this to the total weight.
const MIN_GAIN: f64 = 0.01;
/// The placement whose fraction is nearest to this is guessed. It was tuned on sparse puzzles.
const BEST_GUESS_FRACTION: f64 = 0.7;
/// Weights are multiplied by this, and then rounded to integers.
const WEIGHT_SCALE: f64 = 65536.0;
/// Keeps every fraction, and every sum of them, within floating point.
const MAX_WORTH: f64 = 100.0;

/// One for each constraint, or none before the first fit.
#[derive(Clone, Default)]
pub(super) struct Weights(Vec<f64>);

pub(super) struct Fit {
    /// A placement in a cell that has a choice.
    pub guess: usize,
    pub steps: u64,
}

impl Weights {
    /// Improves the weights for a set that has a choice in some cell, and an option in each constraint.
    pub fn fit(&mut self, set: &PacketSet) -> Fit {
        let geometry = set.geometry();
        let options = |constraint: &Vec<usize>| {
            constraint.iter().copied().filter(|&index| !set.has(index)).collect_vec()
        };
        let constraints = geometry.constraints().iter().map(options).collect_vec();
        let cells = &constraints[..geometry.cell_count()];
        self.0.resize(constraints.len(), 0.0);
        let mut before = self.0.clone();
        let mut total = f64::NEG_INFINITY;
        let mut fractions = vec![0.0; geometry.packet_count()];
        let mut rounds = 0;
        let mut gains = 0.0;
        while rounds < MAX_ROUNDS {
            rounds += 1;
            // Nesterov's momentum, which starts again whenever the total falls.
            let momentum = gains / (gains + 3.0);
            for (weight, before) in self.0.iter_mut().zip(&mut before) {
                let change = *weight - *before;
                *before = *weight;
                *weight += momentum * change;
            }
            self.sweep(&constraints, &mut fractions);
            let last = std::mem::replace(&mut total, self.0.iter().sum());
            gains = if total > last { gains + 1.0 } else { 0.0 };
            let best = |cell: &Vec<usize>| cell.iter().map(|&at| fractions[at]).fold(0.0, f64::max);
            let is_short = libm::log(cells.iter().map(best).product()) < total - MIN_GAIN;
            if is_short || (total - last).abs() < MIN_GAIN {
                break;
            }
        }
        let choices = cells.iter().filter(|cell| cell.len() > 1).flatten().copied();
        let distance = |&index: &usize| (fractions[index] - BEST_GUESS_FRACTION).abs();
        let guess = choices.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        Fit { guess: guess.expect("some cell has a choice"), steps: rounds * STEPS_PER_ROUND }
    }

    /// `libm` gives the same digits on every machine, and so the same guesses.
    fn sweep(&mut self, constraints: &[Vec<usize>], fractions: &mut [f64]) {
        fractions.fill(0.0);
        for (options, weight) in constraints.iter().zip(&self.0) {
            options.iter().for_each(|&index| fractions[index] += weight);
        }
        for worth in fractions.iter_mut() {
            *worth =
                if *worth == 0.0 { 1.0 } else { libm::exp(worth.clamp(-MAX_WORTH, MAX_WORTH)) };
        }
        let mut factors = vec![1.0; constraints.len()];
        for _ in 0..SWEEPS_PER_ROUND {
            for (options, product) in constraints.iter().zip(&mut factors) {
                let factor = options.iter().map(|&index| fractions[index]).sum::<f64>().recip();
                options.iter().for_each(|&index| fractions[index] *= factor);
                *product *= factor;
            }
        }
        self.0.iter_mut().zip(factors).for_each(|(weight, factor)| *weight += libm::log(factor));
    }

    /// The set with the packets that these weights prove, or `None` if they prove it inconsistent.
    pub fn narrow(&self, set: &PacketSet) -> Option<PacketSet> {
        let geometry = set.geometry();
        let whole =
            self.0.iter().map(|weight| i64::from((weight * WEIGHT_SCALE) as i32)).collect_vec();
        let worth = |index| geometry.constraints_of(index).map(|at| whole[at]).sum::<i64>();
        let best = geometry.constraints()[..geometry.cell_count()]
            .iter()
            .map(|cell| {
                cell.iter().filter(|&&index| !set.has(index)).map(|&index| worth(index)).max()
            })
            .collect::<Option<Vec<_>>>()?;
        let slack = best.iter().sum::<i64>() - whole.iter().sum::<i64>();
        let mut narrower = set.clone();
        narrower.extend(set.absent().filter(|&at| best[geometry.cell_of(at)] - worth(at) > slack));
        (slack >= 0).then_some(narrower)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::samples::*;

    proptest! {
        #![proptest_config(config(200))]

        #[test]
        fn no_weights_cost_a_board(
            set in puzzles(&four(), 1.0),
            weights in prop::collection::vec(prop_oneof![50 => -1.0..1.0, 1 => any::<f64>()], 64),
        ) {
            let mut weights = Weights(weights);
            let mut narrowed = vec![weights.narrow(&set)];
            if set.len() < 48 && !variety(&set).is_empty() {
                weights.fit(&set);
                narrowed.push(weights.narrow(&set));
            }
            for narrower in narrowed {
                prop_assert_eq!(narrower.as_ref().map(variety).unwrap_or_default(), variety(&set));
            }
        }
    }

    #[test]
    fn fitting_finds_a_pigeonhole() {
        for (text, is_refuted) in [("r9c56789!=12345", true), ("r9c6789!=12345", false)] {
            let set = text.parse().unwrap();
            let mut weights = Weights::default();
            weights.fit(&set);
            assert_eq!(weights.narrow(&set).is_none(), is_refuted);
        }
    }
}
