//! Answers every packet set of an input: in parallel, in order, and as the lines arrive.

use std::ops::ControlFlow;

use super::input::Input;
use super::options::Options;
use super::output::{Status, Style};
use super::page::Page;
use crate::ask::Answer;
use crate::error::Result;
use crate::format::Batch;
use crate::ordered::in_order;
use crate::packet::{Geometry, PacketSet};

impl Options {
    /// Prints `answer` for each packet set of an INPUT.
    pub fn each<A: Answer>(
        &self,
        input: &str,
        answer: impl Fn(&PacketSet) -> Result<A> + Sync,
    ) -> Result<Status> {
        Ok(self.each_noted(self.open(input)?, true, |set, _| answer(set)))
    }

    /// As [`Self::each`], where other arguments must first be read in the input's geometry.
    /// If `prepare` fails for the first set, the command does.
    pub fn each_with<T: Send + Sync, A: Answer>(
        &self,
        input: &str,
        prepare: impl Fn(&Geometry) -> Result<T> + Sync,
        answer: impl Fn(&T, &PacketSet) -> Result<A> + Sync,
    ) -> Result<Status> {
        let mut input = self.open(input)?;
        let mut status = Status::Answered;
        // Bad lines at the top are reported before the first good one settles the geometry.
        let geometry = loop {
            if let Some(set) = input.peek() {
                break set.geometry().clone();
            }
            let Some(entry) = input.next() else { return Ok(status) };
            let mut page = Page::default();
            page.add(self.style(), entry.line, &entry.note, entry.set);
            status = status.max(page.print());
        };
        let prepared = prepare(&geometry)?;
        let answer = |set: &PacketSet, _: &str| {
            if *set.geometry() == geometry {
                answer(&prepared, set)
            } else {
                answer(&prepare(set.geometry())?, set)
            }
        };
        Ok(status.max(self.each_noted(input, true, answer)))
    }

    /// As [`Self::each`], where the answer sees the set's note. Plain output has the note after the
    /// answer if it `adds_note`.
    pub fn each_noted<A: Answer>(
        &self,
        input: Input,
        adds_note: bool,
        answer: impl Fn(&PacketSet, &str) -> Result<A> + Sync,
    ) -> Status {
        let name = input.name().map(str::to_owned);
        let style = self.style();
        let work = |batch: &mut Batch, page: &mut Page| {
            batch.each(|line, set, note| {
                let outcome = match (set, &name) {
                    (Ok(set), None) => answer(set, note),
                    (Ok(set), Some(name)) => answer(set, note)
                        .map_err(|error| error.within(format!("{name}, line {line}"))),
                    (Err(error), None) => Err(error),
                    (Err(error), Some(name)) => Err(error.within(name)),
                };
                page.add(
                    style,
                    line,
                    if adds_note || style != Style::Text { note } else { "" },
                    outcome,
                );
            })
        };
        print_in_order(input, self.threads(), &work)
    }
}

/// It is not generic, so that it is compiled once for all commands.
fn print_in_order(
    mut input: Input,
    threads: usize,
    work: &(dyn Fn(&mut Batch, &mut Page) + Sync),
) -> Status {
    let mut meter = input.meter();
    let mut status = Status::Answered;
    let print = |page: &mut Page| {
        status = status.max(meter.print(page));
        ControlFlow::Continue(())
    };
    in_order(threads, |size, batch| input.take_batch(size, batch), work, print);
    status
}
