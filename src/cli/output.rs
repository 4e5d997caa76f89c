//! Printing: answers to standard output, messages and progress to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::Options;
use super::batch::Page;
use super::table::Table;
use crate::answer::Answer;
use crate::error::{Error, Result};
use crate::format::interrupt::Hold;
use crate::prose::counted;

/// A quicker run shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);

/// With `--csv`, all that is printed passes through here.
static TABLE: Mutex<Option<Table>> = Mutex::new(None);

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

fn table() -> MutexGuard<'static, Option<Table>> {
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn print_as_table() {
    *table() = Some(Table::default());
}

/// Prints what a table has held back.
pub(super) fn finish() {
    let table = table().take();
    if let Some(mut table) = table {
        write(table.flush().as_bytes());
    }
}

/// False if the pipe is closed. Any other failure ends the program, since answers are being lost.
fn write(bytes: &[u8]) -> bool {
    let rows = table().as_mut().map(|table| table.rows(&String::from_utf8_lossy(bytes)));
    let bytes = rows.as_ref().map_or(bytes, String::as_bytes);
    let (mut out, _hold) = (io::stdout().lock(), Hold::new());
    out.write_all(bytes).and_then(|()| out.flush()).inspect_err(give_up).is_ok()
}

/// Ends the program after a failed write, unless only the pipe is closed.
pub(super) fn give_up(error: &io::Error) {
    if error.kind() != ErrorKind::BrokenPipe {
        message(format_args!("error: {}", Error::io("write", "the output".as_ref(), error)));
        std::process::exit(Status::BadInput.code().into())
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

/// Prints pages, and shows how much of their input is done once that takes a while.
pub(super) struct Meter {
    /// The bytes that have been taken, or 0 if that is not known, and how many there are.
    taken: Arc<AtomicU64>,
    length: Option<u64>,
    answers: usize,
    /// When the bar is due, if anyone is there to see it.
    due: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Meter {
    pub fn new(taken: Arc<AtomicU64>, length: Option<u64>, is_typed: bool) -> Self {
        let due = (io::stderr().is_terminal() && !is_typed).then(|| Instant::now() + PATIENCE);
        Self { taken, length, answers: 0, due, bar: None }
    }

    pub fn print(&mut self, page: &mut Page) -> Status {
        self.answers += page.count();
        let taken = self.taken.load(Ordering::Relaxed);
        if self.due.take_if(|due| *due <= Instant::now()).is_some() {
            let spinner = || ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
            let length = self.length.filter(|_| taken > 0);
            self.bar = Some(length.map_or_else(spinner, |length| progress("", length)));
        }
        let Some(bar) = &self.bar else { return page.print() };
        let is_in_the_way = page.has_messages() || io::stdout().is_terminal();
        let status = if is_in_the_way { bar.suspend(|| page.print()) } else { page.print() };
        bar.set_message(counted(self.answers, "puzzle"));
        bar.set_position(taken);
        status
    }
}
