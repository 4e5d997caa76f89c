//! One question for many puzzles, in parallel. This is for the Python package, and is no stable
//! interface.

use std::ops::{ControlFlow, Range};

use super::context::Context;
use super::request::Request;
use crate::budget::{Budget, Unknown};
use crate::error::{Error, Result};
use crate::format::{Batch, Reader};
use crate::ordered::{in_order, indices};
use crate::packet::{Geometry, PacketSet};

/// A puzzle as the caller has it. Text is read by the thread that answers it.
pub enum Item<'a> {
    Text(&'a str),
    Set(&'a PacketSet),
}

pub enum Puzzles<'a> {
    /// Without a geometry, each text's length chooses one.
    List(&'a [Item<'a>], Option<&'a Geometry>),
    /// It is read as the work goes on.
    File(Box<Reader>),
}

/// Runs requests one after another, each with a fresh budget.
pub struct Runner<'a> {
    context: &'a Context,
    /// It is renewed, since making a budget for each puzzle would slow the threads down.
    budget: Budget,
}

impl Runner<'_> {
    pub fn run<R: Request>(&mut self, request: R) -> Result<R::Answer> {
        self.context.check_interrupt()?;
        self.budget.renew(self.context.steps_or(request.default_steps()));
        request.run_within(&mut self.budget, self.context)
    }
}

impl Puzzles<'_> {
    /// The answers in order, with `None` where one is unknown. The first bad puzzle is an error.
    pub fn each<T: Send>(
        self,
        context: &Context,
        answer: impl Fn(&PacketSet, &mut Runner) -> Result<T> + Sync,
    ) -> Result<Vec<Option<T>>> {
        let runner = || Runner { context, budget: context.budget_or(0) };
        let answer = |set: &PacketSet, runner: &mut Runner| match answer(set, runner) {
            Err(Error::Unknown(Unknown::Budget | Unknown::TooLarge(_))) => Ok(None),
            outcome => outcome.map(Some),
        };
        match self {
            Self::List(items, geometry) => {
                let work = |range: &mut Range<usize>, outcomes: &mut Vec<_>| {
                    let runner = &mut runner();
                    outcomes.extend(range.map(|index| {
                        let outcome = items[index].visit(geometry, |set| answer(set, runner));
                        outcome.map_err(|error| error.within(format!("puzzle {}", index + 1)))
                    }));
                };
                collect(context, items.len(), indices(items.len()), &work)
            }
            Self::File(mut reader) => {
                let work = |batch: &mut Batch, outcomes: &mut Vec<_>| {
                    let runner = &mut runner();
                    batch.each(|line, set, _| {
                        let ask = |set| answer(set, runner).map_err(|error| error.on_line(line));
                        outcomes.push(set.and_then(ask));
                    });
                };
                let answers =
                    collect(context, 0, |size, batch| reader.take_batch(size, batch), &work);
                answers.map_err(|error| reader.locate(error))
            }
        }
    }
}

impl Item<'_> {
    fn visit<T>(
        &self,
        geometry: Option<&Geometry>,
        visit: impl FnOnce(&PacketSet) -> Result<T>,
    ) -> Result<T> {
        match *self {
            Self::Text(text) => visit(&Reader::one_set(text, geometry)?),
            Self::Set(set) => {
                geometry.map_or(Ok(()), |geometry| geometry.ensure_same(set.geometry()))?;
                visit(set)
            }
        }
    }
}

type Work<'a, I, T> = dyn Fn(&mut I, &mut Vec<Result<T>>) + Sync + 'a;

fn collect<I: Default, T: Send>(
    context: &Context,
    total: usize,
    take: impl FnMut(usize, &mut I) -> bool + Send,
    work: &Work<I, T>,
) -> Result<Vec<T>> {
    let mut answers = Vec::with_capacity(total);
    let mut failure = Ok(());
    let deliver = |outcomes: &mut Vec<Result<T>>| {
        if !outcomes.is_empty() {
            context.advance("puzzles", outcomes.len(), total);
        }
        failure = outcomes.drain(..).try_for_each(|outcome| outcome.map(|one| answers.push(one)));
        if failure.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    in_order(context.install(rayon::current_num_threads), take, work, deliver);
    failure.map(|()| answers)
}
