//! Claims about words: that two are one map, where one sends a set, and whether they commute.

use itertools::iproduct;

use super::boards::named;
use super::{Kind, repair};
use crate::budget::{Budget, Unknown};
use crate::check::witness::{Move, image};
use crate::claim::Evidence::{Certificate, Exhaustive};
use crate::claim::fields::Fields;
use crate::claim::finding::{Finding, Witness, confirm};
use crate::error::Result;
use crate::packet::PacketSet;
use crate::prose::counted;
use crate::solving::PacketMap;

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "equal",
        says: "Two words are one map on all packet sets. A correction spells the left one in the generators.",
        fields: &["left", "right", "generators"],
        sample: "left = \"B23\"\nright = \"r^2 * B12 * r^2\"\ngenerators = [\"r\", \"B12\"]",
        check: equal,
    },
    Kind {
        name: "maps",
        says: "The word takes one packet set to another.",
        fields: &["symmetry", "from", "to"],
        sample: "symmetry = \"r\"\nfrom = \"r1c1=5\"\nto = \"r1c9=5\"",
        check: maps,
    },
    Kind {
        name: "commute",
        says: "Each word on the left commutes with each on the right; or, with commute = false, some do not.",
        fields: &["left", "right", "commute"],
        sample: "left = [\"R12\", \"B12\"]\nright = [\"C12\", \"(12)\"]",
        check: commute,
    },
    Kind {
        name: "union",
        says: "Adding the packets wherever the trigger is present is invertible, or is not.",
        fields: &["trigger", "packets", "invertible"],
        sample: "trigger = \"r1c1=1\"\npackets = \"r1c2!=1\"\ninvertible = false",
        check: union,
    },
];

/// A set on which two maps differ, with its two images, all confirmed by the checker.
fn tell_apart(
    maps: [&PacketMap; 2],
    captions: [&str; 2],
    budget: &mut Budget,
) -> Result<Option<Witness>> {
    let Some(set) = maps[0].difference(maps[1], budget)? else { return Ok(None) };
    let [first, second] = maps.map(|map| map.checked_image(&set));
    confirm(first != second)?;
    let witness = Witness::new("They differ on this packet set.").set("set", set);
    Ok(Some(witness.set(captions[0], first).set(captions[1], second)))
}

fn equal(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let (left, right) = (fields.map("left", budget)?, fields.map("right", budget)?);
    let generators = fields.optional("generators", Fields::group)?;
    let Some(witness) =
        tell_apart([&left, &right], ["the left side gives", "the right side gives"], budget)?
    else {
        let reason =
            format!("The two words agree on all 2^{} packet sets.", fields.geometry.packet_count());
        return Ok(Finding::holds(Exhaustive, reason));
    };
    let finding = Finding::fails(Certificate, "The two words are different maps.", witness);
    // A correction that takes too long must not cost the verdict.
    Ok(repair::equation(fields, [&left, &right], generators, finding.clone(), budget)
        .unwrap_or(finding))
}

fn maps(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let (from, to, map) =
        (fields.packets("from")?, fields.packets("to")?, fields.map("symmetry", budget)?);
    let reached = map.apply(&from);
    confirm(reached == map.checked_image(&from))?;
    if reached == to {
        return Ok(Finding::holds(Certificate, "The word takes the first set to the second."));
    }
    let differing = &reached ^ &to;
    let text = format!(
        "The image differs from the claimed one in {}.",
        counted(differing.len(), "packet")
    );
    let witness = Witness::new(text).set("image", reached.clone()).set("claimed", to.clone());
    let reason = if reached == from {
        "The word leaves the set as it is."
    } else {
        "The word takes the set elsewhere."
    };
    let finding = Finding::fails(Certificate, reason, witness);
    let reversals = repair::reversals(fields, "symmetry", budget).unwrap_or_default();
    Ok(match reversals.into_iter().find(|(_, other)| other.checked_image(&from) == to) {
        Some((word, _)) => {
            let shown = fields.abbreviate(&word);
            let text = format!(
                "Words act from right to left, and then it is {shown} that takes the one set to the other."
            );
            finding.correct(text).with_field("symmetry", word)
        }
        None => {
            let image = reached.briefly();
            finding.correct(format!("The image is {image}.")).with_field("to", image)
        }
    })
}

/// The first pair that does not commute, in words and with a witness.
pub(super) fn not_commuting(
    fields: &Fields,
    budget: &mut Budget,
) -> Result<Option<(String, Witness)>> {
    let (left, right) = (fields.maps("left", budget)?, fields.maps("right", budget)?);
    for ((a, first), (b, second)) in iproduct!(&left, &right) {
        budget.spend(fields.geometry.packet_count() as u64)?;
        if let Some(witness) = tell_apart(
            [&(first * second), &(second * first)],
            ["one order gives", "the other gives"],
            budget,
        )? {
            let set = named(&witness.sets[0].packets);
            return Ok(Some((
                format!("{a} and {b} do not commute: their two products differ on {set}."),
                witness,
            )));
        }
    }
    Ok(None)
}

fn commute(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let claimed = fields.optional("commute", Fields::flag)?.unwrap_or(true);
    let all = "Each word on the left commutes with each on the right.";
    Ok(match (not_commuting(fields, budget)?, claimed) {
        (None, true) => Finding::holds(Exhaustive, all),
        (Some((reason, _)), false) => Finding::holds(Certificate, reason),
        (Some((reason, witness)), true) => Finding::fails(Certificate, reason, witness)
            .correct("Not all of them commute.")
            .with_field("commute", false),
        (None, false) => {
            let witness =
                Witness::new("For every pair, the two products agree on all packet sets.");
            Finding::fails(Exhaustive, "No pair fails to commute.", witness)
                .correct(all)
                .with_field("commute", true)
        }
    })
}

fn union(fields: &Fields, _: &mut Budget) -> Result<Finding> {
    let (trigger, packets, claimed) =
        (fields.packets("trigger")?, fields.packets("packets")?, fields.flag("invertible")?);
    let collision = collision(&trigger, &packets)?;
    let (evidence, reason) = match &collision {
        Some(_) => (
            Certificate,
            "It is not invertible: the trigger has the same image with the packets as without.",
        ),
        None => {
            (Exhaustive, "It is invertible: the packets lie in the trigger, so it is the identity.")
        }
    };
    if claimed == collision.is_none() {
        return Ok(Finding::holds(evidence, reason));
    }
    let witness = match collision {
        Some(both) => {
            Witness::new("These two sets have one image.").set("first", trigger).set("second", both)
        }
        None => Witness::new("Every set that contains this trigger has the packets already.")
            .set("trigger", trigger),
    };
    let correction = if claimed {
        "Toggling the packets that lie outside the trigger is invertible."
    } else {
        "The map is the identity."
    };
    Ok(Finding::fails(evidence, reason, witness)
        .correct(correction)
        .with_field("invertible", !claimed))
}

/// Another set with the trigger's image under "add the packets".
fn collision(trigger: &PacketSet, packets: &PacketSet) -> Result<Option<PacketSet>, Unknown> {
    let (both, add) = (trigger | packets, [Move::Add(trigger, packets)]);
    confirm(image(&add, trigger) == image(&add, &both))?;
    Ok((both != *trigger).then_some(both))
}
