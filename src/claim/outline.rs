//! What a report says, and in which order, whatever it is then written as.

use itertools::Itertools;

use super::finding::Exhibit;
use super::{Checked, Evidence, Report, Verdict};
use crate::prose::{counted, listed};

pub(crate) struct Section<'a> {
    pub heading: &'a str,
    pub claims: Vec<&'a Checked>,
    /// Its claims need only a line or two each.
    pub brief: bool,
}

/// A labelled paragraph about a claim.
pub(crate) struct Row<'a> {
    pub label: &'static str,
    pub text: String,
    pub exhibits: &'a [Exhibit],
}

impl Report {
    pub(crate) fn heading(&self) -> &str {
        self.title.as_deref().unwrap_or("Claims")
    }

    /// The opening sentences.
    pub(crate) fn summary(&self) -> String {
        let (ours, theirs): (Vec<_>, Vec<_>) =
            self.claims().iter().partition(|claim| claim.statement.ours);
        let theorems = theirs.iter().copied().filter(|claim| claim.statement.theorem).collect_vec();
        let unexpected = self
            .claims()
            .iter()
            .filter(|claim| claim.is_unexpected())
            .map(Checked::id)
            .collect_vec();
        let mut sentences = Vec::new();
        if !theirs.is_empty() {
            sentences.push(format!(
                "{} checked: {}.",
                counted(theirs.len(), "statement"),
                tally(&theirs)
            ));
        }
        match theorems
            .iter()
            .all(|claim| claim.verdict() == Verdict::Holds && !claim.is_tentative())
        {
            _ if theorems.is_empty() => {}
            true => sentences.push("Every theorem holds.".to_owned()),
            false => sentences.push(format!("Of the theorems, {}.", tally(&theorems))),
        }
        if !ours.is_empty() {
            sentences.push(format!(
                "Of {} of our own, {}.",
                counted(ours.len(), "question"),
                tally(&ours)
            ));
        }
        if !unexpected.is_empty() {
            sentences.push(format!("Not as expected: {}.", listed(unexpected)));
        }
        if !self.errors.is_empty() {
            sentences.push(format!("{} could not be read.", counted(self.errors.len(), "claim")));
        }
        sentences.join(" ")
    }

    /// Corrections first, then what is unknown, what is confirmed, and the file's own headings.
    pub(crate) fn sections(&self) -> Vec<Section<'_>> {
        const BY_VERDICT: [&str; 4] =
            ["Corrections", "Unknown", "Confirmed", "Tried on a smaller grid only"];
        fn heading(claim: &Checked) -> &str {
            match (&claim.statement.heading, claim.verdict()) {
                (Some(heading), _) => heading,
                _ if claim.statement.ours => "Our own questions",
                _ if claim.is_tentative() => BY_VERDICT[3],
                (_, Verdict::Fails) => BY_VERDICT[0],
                (_, Verdict::Unknown) => BY_VERDICT[1],
                (_, Verdict::Holds) => BY_VERDICT[2],
            }
        }
        let section = |wanted| {
            let claims =
                self.claims().iter().filter(|claim| heading(claim) == wanted).collect_vec();
            let brief = wanted == BY_VERDICT[2]
                && claims.iter().all(|claim| claim.verdict() == Verdict::Holds);
            Section { heading: wanted, claims, brief }
        };
        let headings = BY_VERDICT.into_iter().chain(self.claims().iter().map(heading)).unique();
        headings.map(section).filter(|section| !section.claims.is_empty()).collect()
    }

    /// The kinds of evidence that occur, strongest first.
    pub(crate) fn evidence(&self) -> Vec<Evidence> {
        self.claims().iter().filter_map(Checked::evidence).sorted().dedup().collect()
    }

    /// All that there is to say about one claim.
    pub(crate) fn rows<'a>(&self, claim: &'a Checked) -> Vec<Row<'a>> {
        let Checked { statement, finding } = claim;
        let related =
            self.claims().iter().filter(|other| statement.see.contains(&other.statement.id));
        let related =
            related.map(|other| format!("{} ({})", other.id(), other.verdict())).collect_vec();
        let exhibits = finding.witness.as_ref().map_or(&[][..], |witness| &witness.sets);
        let rows = [
            ("Quote", statement.quote.as_ref().map(|quote| format!("“{quote}”"))),
            ("Claim", statement.says.clone()),
            ("Found", Some(finding.reason.clone())),
            ("Witness", finding.witness.as_ref().map(|witness| witness.text.clone())),
            ("Instead", finding.correction.clone()),
            ("Remark", statement.remark.clone()),
            ("See", (!related.is_empty()).then(|| listed(related))),
        ];
        let row = |(label, text): (_, Option<String>)| {
            Some(Row {
                label,
                text: text?,
                exhibits: if label == "Witness" { exhibits } else { &[] },
            })
        };
        rows.into_iter().filter_map(row).collect()
    }
}

impl Checked {
    /// Such as "fails (certificate)".
    pub(crate) fn outcome(&self) -> String {
        let surprise = if self.is_unexpected() { ", NOT AS EXPECTED" } else { "" };
        match (self.evidence(), self.finding.proof) {
            (Some(evidence), Some(theorem)) => {
                format!("{} ({evidence}: {theorem}){surprise}", self.verdict())
            }
            (Some(evidence), None) => format!("{} ({evidence}){surprise}", self.verdict()),
            (None, _) => self.verdict().to_string(),
        }
    }

    /// Whether its verdict is one about another grid.
    fn is_tentative(&self) -> bool {
        self.evidence() == Some(Evidence::SmallGeometry)
    }

    /// The claim in one sentence.
    pub(crate) fn gist(&self) -> &str {
        self.statement.says.as_ref().unwrap_or(&self.finding.reason)
    }
}

/// Such as "3 hold and 1 fails".
fn tally(claims: &[&Checked]) -> String {
    let verbs = [
        (Verdict::Holds, "holds", "hold"),
        (Verdict::Fails, "fails", "fail"),
        (Verdict::Unknown, "is unknown", "are unknown"),
    ];
    let count = |(tentative, (verdict, one, many))| {
        let count = claims
            .iter()
            .filter(|claim| claim.verdict() == verdict && claim.is_tentative() == tentative)
            .count();
        let place = if tentative { " on a smaller grid" } else { "" };
        (count > 0).then(|| format!("{count} {}{place}", if count == 1 { one } else { many }))
    };
    listed([false, true].into_iter().cartesian_product(verbs).filter_map(count))
}
