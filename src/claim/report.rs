//! The verdicts on a file of claims.

use std::path::Path;

use serde::{Serialize, Serializer};

use super::file::{self, Setting};
use super::finding::{Evidence, Finding, Verdict};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::packet::Layout;

const VERSION: u64 = 1;
const PAPER: &str = include_str!("../../paper/claims.toml");

/// The verdicts on a file of claims. It prints as a report, and serialises as `verify --json`.
///
/// ```
/// use dejaku::{Budget, Report, Verdict};
///
/// let claims = r#"
///     [[claim]]
///     id = "b13"
///     kind = "equal"
///     left = "B13"
///     right = "r^2 * B12 * r^2"
/// "#;
/// let report = Report::of(claims, &Budget::unlimited())?;
/// assert_eq!(report.claims()[0].verdict(), Verdict::Fails);
/// assert!(report.claims()[0].correction().unwrap().contains("7 letters"));
/// # Ok::<(), dejaku::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) preface: Option<String>,
    claims: Vec<Checked>,
    /// The claims that could not be read.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "texts")]
    pub(crate) errors: Vec<Error>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unknown: bool,
}

/// One claim, with its verdict.
#[derive(Clone, Debug, Serialize)]
pub struct Checked {
    #[serde(flatten)]
    pub(crate) statement: Statement,
    #[serde(flatten)]
    pub(crate) finding: Finding,
}

/// What a claims file says about a claim, beside its mathematics.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Statement {
    pub id: String,
    pub kind: &'static str,
    pub geometry: Layout,
    pub expect: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quote: Option<String>,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub says: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub see: Vec<String>,
    pub theorem: bool,
    /// It is a question of the file's author, and no statement of the work under review.
    pub ours: bool,
}

fn texts<S: Serializer>(errors: &[Error], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(errors.iter().map(Error::to_string))
}

impl Report {
    /// Checks the claims of *How Do YOU Solve Sudoku?*, each within the budget.
    pub fn of_the_paper(budget: &Budget) -> Self {
        Self::of(PAPER, budget).expect("the paper's claims are well formed")
    }

    /// Checks the claims in the text of a claims file, each within the budget.
    pub fn of(claims: &str, budget: &Budget) -> Result<Self> {
        let report =
            Self::in_setting(claims, &Setting { folder: Path::new(""), geometry: None, budget })?;
        report.errors.first().cloned().map_or(Ok(report), Err)
    }

    /// As [`Self::of`], but a claim that cannot be read does not lose the others.
    pub(crate) fn in_setting(claims: &str, setting: &Setting) -> Result<Self> {
        file::check(claims, setting)
    }

    pub(super) fn new(
        title: Option<String>,
        preface: Option<String>,
        claims: Vec<Checked>,
        errors: Vec<Error>,
    ) -> Self {
        let unknown = claims.iter().any(|claim| claim.verdict() == Verdict::Unknown);
        Self { version: VERSION, title, preface, claims, errors, unknown }
    }

    /// The claims, in the order of the file.
    pub fn claims(&self) -> &[Checked] {
        &self.claims
    }
}

impl Checked {
    /// The name that the file gives it.
    pub fn id(&self) -> &str {
        &self.statement.id
    }

    /// Whether it is true.
    pub fn verdict(&self) -> Verdict {
        self.finding.verdict
    }

    /// How strong the verdict is. An unknown one has no evidence.
    pub fn evidence(&self) -> Option<Evidence> {
        self.finding.evidence
    }

    /// What is right instead, if the claim fails and that could be computed.
    pub fn correction(&self) -> Option<&str> {
        self.finding.correction.as_deref()
    }

    /// Whether the verdict is the opposite of the one that the file expects.
    pub fn is_unexpected(&self) -> bool {
        ![Verdict::Unknown, self.statement.expect].contains(&self.verdict())
    }
}
