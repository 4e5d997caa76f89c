//! Statements about all packet sets or all maps, which can be computed only on the smallest grid.

use crate::budget::Unknown;
use crate::claim::finding::{Finding, confirm};
use crate::claim::{Evidence, Verdict};
use crate::conjecture::{MOST_PACKETS, Universe};
use crate::packet::Geometry;

/// Where a general statement about some geometry is computed.
pub(super) struct Small {
    pub universe: Universe,
    pub evidence: Evidence,
    /// Such as "On the 2×2 Latin square".
    pub place: String,
}

impl Small {
    pub fn standing_for(geometry: &Geometry) -> Result<Self, Unknown> {
        let (small, evidence, place) = match geometry.packet_count() <= MOST_PACKETS {
            true => (geometry.clone(), Evidence::Exhaustive, format!("In {geometry}")),
            false => {
                let latin = "latin2".parse().expect("it is a named geometry");
                (latin, Evidence::SmallGeometry, "On the 2×2 Latin square".to_owned())
            }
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
