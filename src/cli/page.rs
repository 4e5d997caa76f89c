//! Answers that are ready to print, as text, JSON or the rows of a table.

use std::fmt::{Display, Write};

use serde::Serialize;
use serde_json::Value;

use super::flags::with_flags;
use super::output::{self, Failure, Status, Style};
use crate::ask::Answer;
use crate::error::{Error, Result, printable};
use crate::typed::Typed;

#[derive(Default)]
pub(super) struct Page {
    text: Vec<u8>,
    /// Where each line of plain text is put together.
    line: String,
    records: Vec<Value>,
    messages: String,
    status: Status,
    count: usize,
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
    /// Adds the answer for a line of the input, or why there is none.
    pub fn add(&mut self, style: Style, line: usize, note: &str, outcome: Result<impl Answer>) {
        self.count += 1;
        match outcome {
            Ok(answer) if style == Style::Text => self.push_text(&answer, note),
            Ok(answer) => self.push_record(style, &Numbered { line, answer: &answer, note }),
            Err(error) => self.add_failure(style, line, note, error),
        }
    }

    pub fn add_failure(&mut self, style: Style, line: usize, note: &str, error: Error) {
        let error = with_flags(error);
        let (failure, status) = Failure::of(&error);
        self.status = self.status.max(status);
        if style != Style::Text {
            self.push_record(style, &Numbered { line, answer: &failure, note });
        }
        match error {
            Error::Input(input) => self.messages += &format!("error: {input:#}\n"),
            Error::Unknown(reason) if style == Style::Text => {
                self.push_text(&format_args!("unknown: {reason}"), note);
            }
            Error::Unknown(_) => {}
        }
    }

    /// Adds an answer that belongs to no line.
    pub fn push(&mut self, style: Style, answer: &impl Answer) {
        match style {
            Style::Text => self.push_text(answer, ""),
            _ => self.push_record(style, answer),
        }
    }

    pub fn push_text(&mut self, answer: &dyn Display, note: &str) {
        self.line.clear();
        write!(self.line, "{answer}").expect("a string takes all writes");
        // Without an early exit, the compiler tests many bytes at once.
        let is_ascii =
            note.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\t'));
        if !is_ascii {
            note.split('\t').for_each(|part| self.line.extend(["\t", &printable(part)]));
        } else if !note.is_empty() {
            self.line.extend(["\t", note]);
        }
        self.text.extend_from_slice(self.line.as_bytes());
        self.text.push(b'\n');
    }

    fn push_record(&mut self, style: Style, record: &impl Serialize) {
        if style == Style::Csv {
            self.records.push(Typed::of(record).value);
        } else {
            serde_json::to_writer(&mut self.text, record).expect("answers are plain data");
            self.text.push(b'\n');
        }
    }

    /// Whether it holds enough to be worth a write.
    pub fn is_full(&self) -> bool {
        self.text.len() > 1 << 14 || self.records.len() > 1 << 7
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn has_messages(&self) -> bool {
        !self.messages.is_empty()
    }

    /// Leaves the page empty.
    pub fn print(&mut self) -> Status {
        self.text.extend(output::rows(self.records.drain(..)).as_bytes());
        output::stream(&self.text);
        if self.has_messages() {
            output::message(self.messages.trim_end());
        }
        self.text.clear();
        self.messages.clear();
        self.count = 0;
        std::mem::take(&mut self.status)
    }
}
