//! `verify`.

use std::path::{Path, PathBuf};

use super::output::{message, print};
use super::{Options, Status};
use crate::claim::{CLAIM_STEPS, Checked, Report, Setting, Verdict, template};
use crate::error::{Error, Result};
use crate::format::{make_folder, read_toml, write_whole};
use crate::packet::Geometry;

/// Check the paper's claims, or a file of your own
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  dejaku verify\n  dejaku verify --template")]
pub(super) struct Arguments {
    /// A claims file, or - for standard input [default: the paper's claims]
    #[arg(value_name = "CLAIMS.toml")]
    claims: Option<PathBuf>,
    /// Also write the report into this folder, as report.html, report.md and report.json
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print a claims file to start from
    #[arg(long, conflicts_with_all = ["claims", "out"])]
    template: bool,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<Status> {
        if self.template {
            print(&template());
            return Ok(Status::Answered);
        }
        let budget = &options.budget_or(CLAIM_STEPS);
        let report = match &self.claims {
            None if options.geometry() != Geometry::standard() => {
                return Err(Error::input(
                    "the paper's claims are about 9x9; --geometry is for a claims file of your own",
                ));
            }
            None => Report::of_the_paper(budget),
            Some(path) => {
                let folder = path.parent().unwrap_or(Path::new(""));
                let setting = Setting { folder, geometry: options.given_geometry.as_ref(), budget };
                let mut report = Report::in_setting(&read_toml(path)?, &setting)
                    .map_err(|error| error.within(path.display()))?;
                report
                    .errors
                    .iter_mut()
                    .for_each(|error| *error = error.clone().within(path.display()));
                report
            }
        };
        let written = self.out.as_deref().map_or(Ok(()), |folder| write(&report, folder));
        if options.json || !report.claims().is_empty() {
            options.answer(&report)?;
        }
        let errors: Vec<_> = report.errors.iter().cloned().chain(written.err()).collect();
        errors.iter().for_each(|error| message(format_args!("error: {error:#}")));
        let claims = report.claims().iter().map(status);
        Ok(claims.chain(errors.iter().map(|_| Status::BadInput)).max().unwrap_or_default())
    }
}

fn status(claim: &Checked) -> Status {
    match claim.verdict() {
        Verdict::Unknown => Status::Unknown,
        _ if claim.is_unexpected() => Status::Unexpected,
        _ => Status::Answered,
    }
}

fn write(report: &Report, folder: &Path) -> Result<()> {
    make_folder(folder)?;
    let json = serde_json::to_string_pretty(report).expect("a report is plain data") + "\n";
    write_whole(&folder.join("report.json"), json.as_bytes())?;
    write_whole(&folder.join("report.md"), report.to_markdown().as_bytes())?;
    report.to_page().save(folder.join("report.html"))
}
