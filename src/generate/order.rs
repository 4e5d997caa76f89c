//! What is asked for, and the plan that meets it.

use itertools::Itertools;

use super::batch::Batch;
use super::demand::Demand;
use super::dig::Grain;
use super::fill::Filler;
use super::{Level, Pattern, Puzzle, Random, Ratings};
use crate::budget::{Budget, Unknown};
use crate::error::{Error, Result};
use crate::group::orbits;
use crate::packet::Geometry;
use crate::prose::{grouped, listed};
use crate::symmetry::Symmetry;

/// The steps for finding out whether there is any board.
const FIRST_BOARD_STEPS: u64 = 20_000_000;

/// Every part must hold. The default is any proper, minimal 9×9 puzzle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Order {
    pub geometry: Option<Geometry>,
    pub level: Option<Level>,
    pub ratings: Option<Ratings>,
    /// A family or strategy without which those before it get stuck.
    pub needs: Option<String>,
    /// A family or strategy that `rate` must name.
    pub hardest: Option<String>,
    /// Automorphisms, in [`Self::geometry`].
    pub symmetries: Vec<Symmetry>,
    /// In [`Self::geometry`].
    pub patterns: Vec<Pattern>,
    /// Packets are taken away one by one, and no clue is left.
    pub packets: bool,
    /// Clues are put back until there are so many.
    pub clues: usize,
    /// How many puzzles in a row may fail.
    pub tries: Option<u64>,
}

pub(super) struct Plan {
    pub geometry: Geometry,
    pub filler: Filler,
    pub grain: Grain,
    /// The orbits of grains, which stay or go together.
    pub pieces: Vec<Vec<usize>>,
    pub clues: usize,
    pub demands: Vec<Demand>,
    pub tries: u64,
}

impl Order {
    /// The given geometry, or else the level's.
    pub fn geometry(&self) -> Geometry {
        let own =
            || if self.level == Some(Level::Samurai) { samurai() } else { Geometry::standard() };
        self.geometry.clone().unwrap_or_else(own)
    }

    /// A seed's puzzles, no two essentially the same. Each gets a copy of the budget. They end only
    /// with an error, which says what was tried.
    pub fn puzzles(&self, seed: u64, budget: &Budget) -> Result<Batch> {
        let plan = self.plan()?;
        let steps = &mut budget.part(FIRST_BOARD_STEPS);
        let unmet = |cause: String| Error::from(Unknown::TooLarge(cause));
        match (plan.filler.board(&mut Random::new(0, 0), steps), &self.symmetries[..]) {
            (Ok(Some(_)), _) => Ok(Batch::new(plan, seed, budget.clone())),
            (Err(Unknown::Budget), _) => Err(unmet(format!(
                "the search for a board took over {} steps",
                grouped(FIRST_BOARD_STEPS)
            ))),
            (Err(other), _) => Err(other.into()),
            (Ok(None), []) => Err(unmet(format!("{} has no board, so no puzzle", plan.geometry))),
            (Ok(None), all) => Err(Error::input(format!(
                "no board is fixed by {}, so no proper puzzle is",
                listed(all)
            ))),
        }
    }

    pub fn first(&self, seed: u64) -> Result<Puzzle> {
        self.puzzles(seed, &Budget::unlimited())?.next().expect("a batch ends with an error")
    }

    fn plan(&self) -> Result<Plan> {
        let geometry = self.geometry();
        let clues =
            self.level.map_or(0, |level| level.clues(geometry.cell_count())).max(self.clues);
        if self.level == Some(Level::Samurai) && geometry != samurai() {
            return Err(Error::input(format!(
                "the level samurai has its own grid, not {geometry}"
            )));
        }
        if self.packets && (clues > 0 || !self.patterns.is_empty()) {
            let what = if clues > 0 { "extra clues" } else { "pattern of clues" };
            return Err(Error::input(format!("a pure packet puzzle has no {what}")));
        }
        self.symmetries.iter().try_for_each(|pi| geometry.expect(pi.geometry()))?;
        let ratings = self.level.map(Level::ratings).into_iter().chain(self.ratings);
        let mut demands = ratings.map(Demand::rated).collect_vec();
        demands.extend(self.needs.as_deref().map(Demand::needs).transpose()?);
        demands.extend(self.hardest.as_deref().map(Demand::hardest).transpose()?);
        let (grain, pieces) = if self.packets {
            let moves = self.symmetries.iter().map(Symmetry::on_packets).collect_vec();
            (Grain::Packet, orbits(geometry.packet_count(), &moves))
        } else {
            let patterns = self.patterns.iter().map(|pattern| &pattern.0);
            let moves = self.symmetries.iter().map(Symmetry::cells).chain(patterns);
            (Grain::Clue, orbits(geometry.cell_count(), moves))
        };
        let tries = self.tries.unwrap_or_else(|| patience(&geometry, grain, &demands));
        let filler = Filler::new(&geometry, &self.symmetries);
        Ok(Plan { geometry, filler, grain, pieces, clues, demands, tries })
    }
}

/// Fewer tries where each takes longer. A clock would make the answer depend on the machine.
fn patience(geometry: &Geometry, grain: Grain, demands: &[Demand]) -> u64 {
    let digging = match geometry.cell_count() {
        _ if *geometry == Geometry::standard() => 1,
        ..=36 => 5,
        ..=81 => 50,
        _ => 250,
    };
    let digging = if grain == Grain::Packet { 100 * digging } else { digging };
    let judging = if demands.iter().any(|demand| demand.ceiling > 70) { 10 } else { 1 };
    (200_000 / u64::max(digging, judging)).max(20)
}

fn samurai() -> Geometry {
    "samurai".parse().expect("it is a named geometry")
}
