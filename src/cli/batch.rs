//! Answers every packet set of an input: in parallel, in order, and as the lines arrive.
//!
//! Workers take turns to read a few entries, and queue a slot for their answers as they do. The
//! calling thread prints the slots in that order. The queue is short, so memory stays flat.

use std::fmt::Write;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::Options;
use super::input::Input;
use super::output::{self, Failure, Status};
use crate::answer::Answer;
use crate::budget::Budget;
use crate::error::{Error, Result, printable};
use crate::format::Entry;
use crate::packet::{Geometry, PacketSet};

const SLOTS_PER_THREAD: usize = 16;
const MOST_IN_A_SLOT: usize = 512;
/// Slots grow until they take about this long, so that quick answers are not slowed by the queue.
const SLOT_TIME: Duration = Duration::from_millis(4);

/// The answers to some entries, ready to print.
#[derive(Default)]
pub(super) struct Page {
    answers: String,
    messages: String,
    status: Status,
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
        match outcome {
            Ok(answer) if json => self.push(output::json(&Numbered { line, answer, note }), ""),
            Ok(answer) => self.push(answer, note),
            Err(error) => {
                let (failure, status) = Failure::of(error);
                self.status = self.status.max(status);
                match error {
                    _ if json => {
                        self.push(output::json(&Numbered { line, answer: &failure, note }), "")
                    }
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
        for field in note.split('\t').filter(|_| !note.is_empty()) {
            self.answers.extend(["\t", &printable(field)]);
        }
        self.answers.push('\n');
    }

    pub fn len(&self) -> usize {
        self.answers.len()
    }

    pub fn print(self) -> Status {
        output::stream(self.answers.as_bytes());
        if !self.messages.is_empty() {
            output::message(self.messages.trim_end());
        }
        self.status
    }
}

impl Options {
    /// Prints `answer` for each packet set of an INPUT. Each gets a fresh budget.
    pub fn each<A: Answer>(
        &self,
        input: &str,
        answer: impl Fn(&PacketSet, &mut Budget) -> Result<A> + Sync,
    ) -> Result<Status> {
        self.each_with(input, |_| Ok(()), |(), set, budget| answer(set, budget))
    }

    /// As [`Self::each`], where other arguments must first be read in the input's geometry.
    /// If `prepare` fails for the first set, the command does.
    pub fn each_with<T: Send + Sync, A: Answer>(
        &self,
        input: &str,
        prepare: impl Fn(&Geometry) -> Result<T> + Sync,
        answer: impl Fn(&T, &PacketSet, &mut Budget) -> Result<A> + Sync,
    ) -> Result<Status> {
        let mut input = Input::open(input, self.given_geometry.as_ref())?;
        let mut status = Status::Answered;
        // Bad lines at the top are reported before the first good one settles the geometry.
        let (first, geometry) = loop {
            let Some(entry) = input.next() else { return Ok(status) };
            if let Ok(geometry) = entry.set.as_ref().map(|set| set.geometry().clone()) {
                break (entry, geometry);
            }
            let mut page = Page::default();
            page.add(self.json, entry.line, &entry.note, &entry.set);
            status = status.max(page.print());
        };
        let prepared = prepare(&geometry)?;
        let name = input.name.clone();
        let work = |entry: Entry, page: &mut Page| {
            let outcome = entry.set.and_then(|set| {
                let outcome = match *set.geometry() == geometry {
                    true => answer(&prepared, &set, &mut self.budget()),
                    false => prepare(set.geometry())
                        .and_then(|other| answer(&other, &set, &mut self.budget())),
                };
                outcome.map_err(|error| match &name {
                    Some(name) => error.within(format!("{name}, line {}", entry.line)),
                    None => error,
                })
            });
            page.add(self.json, entry.line, &entry.note, &outcome);
        };
        Ok(status.max(in_order(first, input, self.threads(), work)))
    }
}

/// The input and the queue of slots share a lock, which keeps them in the same order.
struct Source {
    first: Option<Entry>,
    input: Input,
    slots: SyncSender<Receiver<Page>>,
}

impl Source {
    /// Up to `most` entries, waiting only for the first, and the slot for their answers.
    fn take(&mut self, most: usize) -> Option<(Vec<Entry>, SyncSender<Page>)> {
        let mut entries = vec![self.first.take().or_else(|| self.input.next())?];
        while entries.len() < most && self.input.has_more_at_hand() {
            entries.extend(self.input.next());
        }
        let (slot, page) = mpsc::sync_channel(1);
        self.slots.send(page).ok().map(|()| (entries, slot))
    }
}

fn in_order(
    first: Entry,
    input: Input,
    threads: usize,
    work: impl Fn(Entry, &mut Page) + Sync,
) -> Status {
    let (slots, queue) = mpsc::sync_channel(threads * SLOTS_PER_THREAD);
    // The queue closes when the last worker lets go of the source.
    let source = Arc::new(Mutex::new(Source { first: Some(first), input, slots }));
    let worker = |source: Arc<Mutex<Source>>| {
        let mut most = 1;
        while let Some((entries, slot)) =
            source.lock().ok().and_then(|mut source| source.take(most))
        {
            let (start, mut page) = (Instant::now(), Page::default());
            entries.into_iter().for_each(|entry| work(entry, &mut page));
            most = if start.elapsed() < SLOT_TIME {
                MOST_IN_A_SLOT.min(2 * most)
            } else {
                most.div_ceil(2)
            };
            if slot.send(page).is_err() {
                return;
            }
        }
    };
    std::thread::scope(|scope| {
        for source in std::iter::repeat_n(source, threads) {
            scope.spawn(|| worker(source));
        }
        let pages = queue.into_iter().map_while(|slot| slot.recv().ok());
        pages.map(Page::print).max().unwrap_or_default()
    })
}
