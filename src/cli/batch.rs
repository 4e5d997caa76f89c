//! Answers every packet set of an input: in parallel, in order, and as the lines arrive.

use std::fmt::Write;

use serde::Serialize;

use super::Options;
use super::input::Input;
use super::order::in_order;
use super::output::{self, Failure, Status};
use crate::answer::Answer;
use crate::budget::Budget;
use crate::error::{Error, Result, printable};
use crate::format::Batch;
use crate::packet::{Geometry, PacketSet};

/// The answers to some entries, ready to print.
#[derive(Default)]
pub(super) struct Page {
    answers: String,
    messages: String,
    status: Status,
    count: usize,
    /// Where each line of JSON is put together.
    json: Vec<u8>,
}

#[derive(Serialize)]
struct Numbered<'a, A> {
    line: usize,
    #[serde(flatten)]
    answer: &'a A,
    #[serde(skip_serializing_if = "str::is_empty")]
    note: &'a str,
}

impl Page {
    pub fn add(&mut self, json: bool, line: usize, note: &str, outcome: &Result<impl Answer>) {
        self.count += 1;
        match outcome {
            Ok(answer) if json => self.push_json(&Numbered { line, answer, note }),
            Ok(answer) => self.push(answer, note),
            Err(error) => {
                let (failure, status) = Failure::of(error);
                self.status = self.status.max(status);
                match error {
                    _ if json => self.push_json(&Numbered { line, answer: &failure, note }),
                    Error::Unknown(reason) => self.push(format_args!("unknown: {reason}"), note),
                    Error::Input(_) => {}
                }
                if let Error::Input(input) = error {
                    self.messages += &format!("error: {input:#}\n");
                }
            }
        }
    }

    pub fn push(&mut self, answer: impl std::fmt::Display, note: &str) {
        write!(self.answers, "{answer}").expect("a string takes all writes");
        if !note.is_empty() {
            match note.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\t')) {
                true => self.answers.extend(["\t", note]),
                false => {
                    note.split('\t').for_each(|part| self.answers.extend(["\t", &printable(part)]))
                }
            }
        }
        self.answers.push('\n');
    }

    fn push_json(&mut self, record: &impl Serialize) {
        self.json.clear();
        serde_json::to_writer(&mut self.json, record).expect("answers are plain data");
        self.answers.extend([std::str::from_utf8(&self.json).expect("JSON is UTF-8"), "\n"]);
    }

    pub fn len(&self) -> usize {
        self.answers.len()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn has_messages(&self) -> bool {
        !self.messages.is_empty()
    }

    /// Leaves the page empty.
    pub fn print(&mut self) -> Status {
        output::stream(self.answers.as_bytes());
        if self.has_messages() {
            output::message(self.messages.trim_end());
        }
        self.answers.clear();
        self.messages.clear();
        self.count = 0;
        std::mem::take(&mut self.status)
    }
}

impl Options {
    /// Prints `answer` for each packet set of an INPUT. Each gets a fresh budget.
    pub fn each<A: Answer>(
        &self,
        input: &str,
        answer: impl Fn(&PacketSet, &mut Budget) -> Result<A> + Sync,
    ) -> Result<Status> {
        Ok(self.each_noted(self.open(input)?, true, |set, _, budget| answer(set, budget)))
    }

    /// As [`Self::each`], where other arguments must first be read in the input's geometry.
    /// If `prepare` fails for the first set, the command does.
    pub fn each_with<T: Send + Sync, A: Answer>(
        &self,
        input: &str,
        prepare: impl Fn(&Geometry) -> Result<T> + Sync,
        answer: impl Fn(&T, &PacketSet, &mut Budget) -> Result<A> + Sync,
    ) -> Result<Status> {
        let (mut input, mut status) = (self.open(input)?, Status::Answered);
        // Bad lines at the top are reported before the first good one settles the geometry.
        let geometry = loop {
            if let Some(set) = input.peek() {
                break set.geometry().clone();
            }
            let Some(entry) = input.next() else { return Ok(status) };
            let mut page = Page::default();
            page.add(self.json, entry.line, &entry.note, &entry.set);
            status = status.max(page.print());
        };
        let prepared = prepare(&geometry)?;
        Ok(status.max(self.each_noted(input, true, |set, _, budget| {
            match *set.geometry() == geometry {
                true => answer(&prepared, set, budget),
                false => answer(&prepare(set.geometry())?, set, budget),
            }
        })))
    }

    /// As [`Self::each`], where the answer sees the set's note. Plain output has the note after the
    /// answer if it `adds_note`.
    pub fn each_noted<A: Answer>(
        &self,
        input: Input,
        adds_note: bool,
        answer: impl Fn(&PacketSet, &str, &mut Budget) -> Result<A> + Sync,
    ) -> Status {
        let name = input.name.clone();
        let work = |batch: &mut Batch, page: &mut Page| {
            batch.each(|line, set, note| {
                let outcome = match set {
                    Ok(set) => answer(set, note, &mut self.budget()).map_err(|error| {
                        name.iter()
                            .fold(error, |error, name| error.within(format!("{name}, line {line}")))
                    }),
                    Err(error) => Err(name.iter().fold(error, Error::within)),
                };
                page.add(self.json, line, if adds_note || self.json { note } else { "" }, &outcome);
            })
        };
        in_order(input, self.threads(), work)
    }
}
