//! Statements about all maps, which can be computed only on the smallest grid.
//!
//! That computation is the verdict only where the claim is about that grid. For any other grid the
//! verdict comes from a [`Ground`] that holds there, and the computation must agree with it.

use crate::budget::{Budget, Unknown};
use crate::claim::confirm::confirm;
use crate::claim::finding::{Evidence, Finding, Verdict, Witness};
use crate::conjecture::{MAX_PACKETS, Universe};
use crate::packet::{Geometry, PacketSet};

/// The 2×2 grid on which a general statement is computed.
pub(super) struct SmallGrid {
    pub universe: Universe,
    /// Such as "On the 2×2 Latin square".
    pub place: String,
    /// Whether it has a board, as the claim's grid then has too.
    pub has_boards: bool,
    is_the_claims_grid: bool,
}

/// Why a statement has its verdict on the claim's grid.
pub(super) enum Ground {
    /// A theorem in `paper/Theorems.v`, for any packets and boards.
    Theorem(&'static str, Verdict),
    /// An argument that it holds.
    Argument(&'static str),
    /// An argument that there is nothing for it to speak of.
    Vacuous(&'static str),
    /// A counterexample on the claim's grid.
    Counterexample(Witness, Evidence),
}

impl SmallGrid {
    pub fn like(geometry: &Geometry, budget: &mut Budget) -> Result<Self, Unknown> {
        let tiny = |text| Geometry::from_toml(text).expect("it is a valid geometry");
        let has_boards = PacketSet::empty(geometry).count(1, budget)? > 0;
        let is_the_claims_grid = geometry.packet_count() <= MAX_PACKETS;
        let (small, place) = if is_the_claims_grid {
            (geometry.clone(), format!("In {geometry}"))
        } else if has_boards {
            (tiny("size = 2"), "On the 2×2 Latin square".to_owned())
        } else {
            let place = "On a 2×2 grid that has no board either".to_owned();
            (tiny("size = 2\nhouses = ['r1c1 r2c2']"), place)
        };
        Ok(Self { universe: Universe::whole(&small)?, place, has_boards, is_the_claims_grid })
    }

    /// Turns what was `computed` on this grid into a finding about the claim's grid.
    pub fn settle(&self, mut computed: Finding, ground: Ground) -> Result<Finding, Unknown> {
        let verdict = match ground {
            Ground::Theorem(_, verdict) => verdict,
            Ground::Argument(_) | Ground::Vacuous(_) => Verdict::Holds,
            Ground::Counterexample(..) => Verdict::Fails,
        };
        confirm(computed.verdict == verdict)?;
        computed.vacuous = matches!(ground, Ground::Vacuous(_));
        match ground {
            Ground::Theorem(name, _) => return Ok(computed.proved_by(name)),
            _ if self.is_the_claims_grid => {}
            Ground::Argument(argument) | Ground::Vacuous(argument) => {
                computed.reason = format!("{argument} {}", computed.reason);
                computed.evidence = Some(Evidence::Computed);
            }
            Ground::Counterexample(witness, evidence) => {
                computed.witness = Some(witness);
                computed.evidence = Some(evidence);
            }
        }
        Ok(computed)
    }
}
