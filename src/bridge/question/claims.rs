//! Claims and certificates.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use super::{Asked, Reply};
use crate::bridge::Source;
use crate::check::certificate::Certificate;
use crate::claim::{CLAIM_STEPS, Report, Setting, template};
use crate::error::{Error, Result};
use crate::format::{read_text, read_toml};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Question {
    Paper {},
    /// With `in_geometry`, the question's geometry is that of claims that name none.
    Verify {
        source: Source,
        in_geometry: bool,
    },
    Template {},
    Check {
        source: Source,
        in_geometry: bool,
    },
}

impl Question {
    pub fn answer(self, asked: &Asked) -> Result<Reply> {
        let budget = &asked.call.budget_or(CLAIM_STEPS);
        match self {
            Self::Paper {} => Ok(reply(&Report::of_the_paper(budget))),
            Self::Verify { source, in_geometry } => source.read(read_toml, |text, folder| {
                let geometry = in_geometry.then_some(asked.geometry);
                let report = Report::in_setting(text, &Setting { folder, geometry, budget })?;
                match report.errors[..] {
                    [] => Ok(reply(&report)),
                    [ref only] => Err(only.clone()),
                    _ => Err(Error::input(report.errors.iter().join("; "))),
                }
            }),
            Self::Template {} => Ok(Reply::text(template())),
            Self::Check { source, in_geometry } => source.read(read_text, |text, _| {
                Ok(Reply::of(&Certificate::check(text, in_geometry.then_some(asked.geometry))?))
            }),
        }
    }
}

fn reply(report: &Report) -> Reply {
    let forms = json!({ "html": report.to_page().to_string(), "markdown": report.to_markdown() });
    Reply::of(report).with(forms.to_string())
}
