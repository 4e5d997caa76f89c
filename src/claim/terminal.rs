//! The report as plain text.

use std::fmt::{self, Formatter};

use textwrap::{Options, WordSplitter};

use super::{Checked, Report};
use crate::error::printable;

/// Wide enough for an indented board.
const WIDTH: usize = 100;
const LABEL: usize = 9;
/// A longer id pushes its own line along, and not the whole column.
const WIDEST_ID: usize = 32;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        paragraph(f, "", self.heading())?;
        writeln!(f)?;
        paragraph(f, "", &self.summary())?;
        if let Some(preface) = &self.preface {
            writeln!(f)?;
            paragraph(f, "", preface)?;
        }
        for section in self.sections() {
            underlined(f, section.heading)?;
            match section.brief {
                true => table(f, &section.claims)?,
                false => section.claims.iter().try_for_each(|claim| self.in_full(f, claim))?,
            }
        }
        if !self.evidence().is_empty() {
            underlined(f, "Evidence")?;
            writeln!(f)?;
        }
        self.evidence()
            .iter()
            .try_for_each(|kind| paragraph(f, &format!("{:16}", kind.to_string()), kind.meaning()))
    }
}

impl Report {
    fn in_full(&self, f: &mut Formatter<'_>, claim: &Checked) -> fmt::Result {
        let place =
            claim.statement.place.as_ref().map_or(String::new(), |place| format!(" [{place}]"));
        writeln!(f)?;
        paragraph(f, "", &format!("{}{place}: {}", claim.id(), claim.outcome()))?;
        for row in self.rows(claim) {
            paragraph(f, &format!("  {:LABEL$}", row.label), &row.text)?;
            for exhibit in row.exhibits {
                paragraph(
                    f,
                    &format!("  {:LABEL$}  ", ""),
                    &format!("{}: {}", exhibit.caption, exhibit.text()),
                )?;
            }
        }
        Ok(())
    }
}

fn table(f: &mut Formatter<'_>, claims: &[&Checked]) -> fmt::Result {
    let evidence =
        |claim: &Checked| claim.evidence().map_or(String::new(), |evidence| evidence.to_string());
    let ids =
        claims.iter().map(|claim| claim.id().chars().count()).max().unwrap_or(0).min(WIDEST_ID);
    let kinds = claims.iter().map(|claim| evidence(claim).len()).max().unwrap_or(0);
    writeln!(f)?;
    claims.iter().try_for_each(|claim| {
        let surprise = if claim.is_unexpected() { "NOT AS EXPECTED. " } else { "" };
        let lead = format!("{:ids$}  holds  {:kinds$}  ", printable(claim.id()), evidence(claim));
        paragraph(f, &lead, &format!("{surprise}{}", claim.gist()))
    })
}

fn underlined(f: &mut Formatter<'_>, heading: &str) -> fmt::Result {
    writeln!(f, "\n{}\n{}", printable(heading), "-".repeat(heading.chars().count().min(WIDTH)))
}

/// Wraps `text` to hang under the end of `lead`. Puzzles and packets are never broken.
fn paragraph(f: &mut Formatter<'_>, lead: &str, text: &str) -> fmt::Result {
    let hanging = " ".repeat(lead.chars().count().min(WIDTH / 2));
    let options =
        Options::new(WIDTH).initial_indent(lead).subsequent_indent(&hanging).break_words(false);
    let options = options.word_splitter(WordSplitter::NoHyphenation);
    writeln!(f, "{}", textwrap::fill(printable(text).trim(), options))
}
