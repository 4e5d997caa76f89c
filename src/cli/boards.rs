//! `solve --all`. There may be no end of boards, so they are printed as they are found.

use std::cell::RefCell;
use std::io::{self, BufWriter, Write};

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::options::Options;
use super::output::{self, Failure, Status, Style};
use super::page::Page;
use crate::ask::Context;
use crate::ask::variety::{Solutions, Solve};
use crate::budget::Unknown;
use crate::error::Result;
use crate::format::Entry;
use crate::format::interrupt::Hold;

pub(super) fn list(options: &Options, input: &str, limit: u64) -> Result<Status> {
    let input = options.open(input)?;
    let style = options.style();
    let mut meter = input.meter();
    let mut page = Page::default();
    let mut status = Status::Answered;
    for Entry { line, set, note } in input {
        match set.as_ref().map(|set| Solve::new(set).limit(limit)) {
            Ok(request) if style == Style::Json => {
                status = status.max(list_in_json(&request, &options.context, line, &note));
            }
            Ok(request) => {
                let outcome = request.each(&options.context, |board| {
                    match style {
                        Style::Csv => page.add(style, line, &note, Ok(json!({ "board": board }))),
                        _ => page.push_text(board, &note),
                    }
                    if page.is_full() {
                        meter.print(&mut page);
                    }
                    Ok(())
                });
                if !outcome.as_ref().is_ok_and(|answer| answer.solutions > 0) {
                    page.add(style, line, &note, outcome);
                }
            }
            Err(error) => page.add_failure(style, line, &note, error.clone()),
        }
        status = status.max(meter.print(&mut page));
    }
    Ok(status)
}

/// One line has all the boards. Once a part of it is out, Ctrl-C ends the list, and then the program.
fn list_in_json(request: &Solve, context: &Context, line: usize, note: &str) -> Status {
    #[derive(Serialize)]
    struct Line<'a> {
        line: usize,
        all: LazyBoards<'a>,
        #[serde(flatten)]
        ending: &'a RefCell<Option<Ending>>,
        #[serde(skip_serializing_if = "str::is_empty")]
        note: &'a str,
    }
    let hold = &RefCell::new(None);
    let ending = &RefCell::new(None);
    let mut out = BufWriter::with_capacity(1 << 14, HeldOutput(hold));
    let record = Line { line, all: LazyBoards { request, context, hold, ending }, ending, note };
    serde_json::to_writer(&mut out, &record).expect("the stream takes all writes");
    writeln!(out).and_then(|()| out.flush()).expect("the stream takes all writes");
    if matches!(*ending.borrow(), Some(Ending::Failure(_))) {
        Status::Unknown
    } else {
        Status::Answered
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Ending {
    Count(Solutions),
    Failure(Failure),
}

/// It runs while it is serialised as the list of boards, and then sets the `ending`.
struct LazyBoards<'a> {
    request: &'a Solve<'a>,
    context: &'a Context,
    hold: &'a RefCell<Option<Hold>>,
    ending: &'a RefCell<Option<Ending>>,
}

impl Serialize for LazyBoards<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        let outcome = self.request.each(self.context, |board| {
            let is_written = list.serialize_element(board).is_ok();
            let is_awaited = self.hold.borrow().as_ref().is_some_and(Hold::is_awaited);
            if is_written && !is_awaited { Ok(()) } else { Err(Unknown::Interrupted.into()) }
        });
        let failure = |error| Ending::Failure(Failure::of(&error).0);
        self.ending.replace(Some(outcome.map_or_else(failure, Ending::Count)));
        list.end()
    }
}

/// Standard output, which holds Ctrl-C back from its first write on.
struct HeldOutput<'a>(&'a RefCell<Option<Hold>>);

impl Write for HeldOutput<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().get_or_insert_with(Hold::new);
        output::stream(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
