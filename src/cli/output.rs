//! Printing: answers to standard output, messages and progress to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::Options;
use crate::answer::Answer;
use crate::error::{Error, Result};

/// How a run went. Where several apply, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Answered,
    Unknown,
    /// A verdict is the opposite of the expected one, or a certificate is wrong.
    Unexpected,
    BadInput,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Unexpected => 1,
            Self::BadInput => 2,
            Self::Unknown => 3,
        }
    }
}

/// The JSON in place of an answer.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Failure {
    Input { error: String },
    Unknown { unknown: bool, reason: String },
}

impl Failure {
    pub fn of(error: &Error) -> (Self, Status) {
        match error {
            Error::Input(input) => (Self::Input { error: input.to_string() }, Status::BadInput),
            Error::Unknown(reason) => {
                (Self::Unknown { unknown: true, reason: reason.to_string() }, Status::Unknown)
            }
        }
    }
}

impl Options {
    /// Prints the one answer of a command.
    pub fn answer(&self, answer: &impl Answer) -> Result<Status> {
        print(&if self.json { json(answer) } else { answer.to_string() });
        Ok(Status::Answered)
    }

    /// Reports why a command has no answer.
    pub fn fail(&self, error: &Error) -> Status {
        let (failure, status) = Failure::of(error);
        if self.json {
            print(&json(&failure));
        }
        match error {
            Error::Unknown(reason) => message(format_args!("unknown: {reason}")),
            Error::Input(input) => message(format_args!("error: {input:#}")),
        }
        status
    }
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("answers are plain data")
}

/// Prints a command's whole output, and a line end. If nobody reads it, the status still stands.
pub(super) fn print(text: &str) {
    write(format!("{}\n", text.trim_end_matches('\n')).as_bytes());
}

/// Prints part of a long output, and ends the program quietly once nobody reads it.
pub(super) fn stream(bytes: &[u8]) {
    if !write(bytes) {
        std::process::exit(0);
    }
}

/// False if the pipe is closed. Any other failure ends the program, since answers are being lost.
fn write(bytes: &[u8]) -> bool {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Ok(()) => true,
        Err(error) if error.kind() == ErrorKind::BrokenPipe => false,
        Err(error) => {
            message(format_args!("error: {}", Error::io("write", "the output".as_ref(), &error)));
            std::process::exit(Status::BadInput.code().into())
        }
    }
}

/// Prints a line on standard error, if that is open.
pub(super) fn message(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// A progress bar, drawn only if standard error is a terminal, and cleared when it is dropped.
pub(super) fn progress(what: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, about {eta} left");
    let style = style.expect("the template is valid");
    ProgressBar::new(length)
        .with_style(style)
        .with_message(what.to_owned())
        .with_finish(ProgressFinish::AndClear)
}
