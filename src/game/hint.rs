//! The next digit of a puzzle, under the rulebook's name for the technique that finds it.

use itertools::Itertools;

use super::moves::cell_name;
use super::proof::{Proof, Single, singles};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::packet::{HouseKind, PacketSet};
use crate::strategy::{Family, Strategies, explain};

const REASONING_STEPS: u64 = 200_000_000;
/// The most empty cells of a house in the rulebook's crossovers by elimination.
const FEW_MISSING: usize = 4;
/// A longer argument is cut short in the text. Its trigger is still whole.
const MAX_STEPS_IN_TEXT: usize = 4;

pub(super) struct Hint {
    pub technique: &'static str,
    pub digit: usize,
    reason: String,
    pub proof: Proof,
}

impl Hint {
    /// The easiest next digit of a set that has a board.
    pub fn of(set: &PacketSet, budget: &Budget) -> Result<Self> {
        singles(set)
            .first()
            .map_or_else(|| Self::reasoning(set, budget), |&single| Ok(Self::single(set, single)))
    }

    pub fn single(set: &PacketSet, single: Single) -> Self {
        let geometry = set.geometry();
        let proof = single.proof(set);
        let cells = |house: usize| geometry.houses()[house].cells.iter().copied();
        let technique = match single.house.map(|house| (house, geometry.houses()[house].kind)) {
            Some((_, HouseKind::Row | HouseKind::Column)) => "Crossover",
            Some((house, _)) => {
                // The digit stands in every other row of the box, or in every other column.
                let slides = |line: fn((usize, usize)) -> usize| {
                    let line = |cell| line(geometry.position(cell));
                    let taken = proof.witnesses().chain([single.cell]).map(line).collect_vec();
                    cells(house).all(|cell| taken.contains(&line(cell)))
                };
                if slides(|at| at.0) || slides(|at| at.1) { "Sliding" } else { "Region crossover" }
            }
            None => {
                let missing =
                    |&house: &usize| cells(house).filter(|&cell| set.clue(cell).is_none()).count();
                let houses = geometry.houses_of(single.cell);
                let is_nearly_full = houses.iter().any(|house| missing(house) <= FEW_MISSING);
                if is_nearly_full { "Crossover by elimination" } else { "Exclusion" }
            }
        };
        Self { technique, digit: single.digit, reason: single.reason(&proof), proof }
    }

    /// The first placement of an explanation, with the steps that it rests on.
    fn reasoning(set: &PacketSet, budget: &Budget) -> Result<Self> {
        let geometry = set.geometry();
        let explanation = explain(set, &Strategies::all(), &mut budget.part(REASONING_STEPS))?;
        let steps =
            explanation.steps().iter().filter(|step| step.family() != Family::Clue).collect_vec();
        let placing =
            steps.iter().enumerate().find_map(|(at, step)| Some((at, step.pattern().placed?)));
        let (last, placed) = placing.ok_or_else(|| Error::input("no further digit follows"))?;
        let mut needed = steps[last].trigger().clone();
        let mut used = vec![steps[last]];
        for &step in steps[..last].iter().rev() {
            if !step.implied().is_disjoint(&needed) {
                needed = &(&needed - step.implied()) | step.trigger();
                used.push(step);
            }
        }
        let mut descriptions = used
            .iter()
            .rev()
            .map(|step| format!("{} ({})", step.title(), step.conclusion()))
            .collect_vec();
        if descriptions.len() > MAX_STEPS_IN_TEXT {
            let more = format!("{} more steps", descriptions.len() - MAX_STEPS_IN_TEXT + 1);
            descriptions.splice(MAX_STEPS_IN_TEXT - 2..descriptions.len() - 1, [more]);
        }
        let cell = geometry.cell_of(placed);
        let digit = geometry.digit_of(placed);
        let proof = Proof::placing(set, needed, cell, digit);
        Ok(Self { technique: "Reasoning", digit, reason: descriptions.join("; then "), proof })
    }

    pub fn into_text_and_proof(self) -> (String, Option<Proof>) {
        let Self { technique, digit, reason, proof } = self;
        let cell = cell_name(proof.trigger.geometry(), proof.cell);
        (format!("{technique} puts {digit} in {cell}: {reason}."), Some(proof))
    }
}
