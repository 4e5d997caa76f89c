//! Statements about all packet sets or all maps, which can be computed only on the smallest grid.

use crate::budget::{Budget, Unknown};
use crate::claim::finding::{Finding, confirm};
use crate::claim::{Evidence, Verdict};
use crate::conjecture::{MAX_PACKETS, Universe};
use crate::packet::{Geometry, PacketSet};

/// Where a general statement about some geometry is computed.
pub(super) struct Small {
    pub universe: Universe,
    pub evidence: Evidence,
    /// Such as "On the 2×2 Latin square".
    pub place: String,
}

impl Small {
    pub fn standing_for(geometry: &Geometry, budget: &mut Budget) -> Result<Self, Unknown> {
        let tiny = |text| Geometry::from_toml(text).expect("it is a valid geometry");
        let (small, evidence, place) = if geometry.packet_count() <= MAX_PACKETS {
            (geometry.clone(), Evidence::Exhaustive, format!("In {geometry}"))
        } else if PacketSet::empty(geometry).board(budget)?.is_some() {
            (tiny("size = 2"), Evidence::SmallGeometry, "On the 2×2 Latin square".to_owned())
        } else {
            // Where every set is inconsistent, a grid with boards would mislead.
            let place = "On a 2×2 grid that has no board either".to_owned();
            (tiny("size = 2\nhouses = ['r1c1 r2c2']"), Evidence::SmallGeometry, place)
        };
        Ok(Self { universe: Universe::whole(&small)?, evidence, place })
    }
}

/// Raises a finding to a proof, where `theorem` in `paper/Theorems.v` gives the statement this
/// verdict for any packets and boards. The computation must agree with it.
pub(super) fn proved(
    finding: Finding,
    theorem: Option<(&'static str, Verdict)>,
) -> Result<Finding, Unknown> {
    let Some((name, verdict)) = theorem else { return Ok(finding) };
    confirm(finding.verdict == verdict)?;
    let mut finding = finding;
    finding.reason += " The same verdict for any grid is proved in Coq.";
    (finding.evidence, finding.proof) = (Some(Evidence::Proof), Some(name));
    Ok(finding)
}
