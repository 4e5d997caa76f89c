//! One question for many puzzles, in parallel.

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::{Call, Reader, parse};
use crate::budget::{Budget, Unknown};
use crate::error::{Error, Result};
use crate::format::Batch;
use crate::packet::{Board, Geometry, PacketSet};
use crate::strategy::{self, Rating, Strategies};

/// Each thread gets at least so many pieces, so that hard puzzles do not pile up on one.
const PIECES_PER_THREAD: usize = 32;
const MAX_IN_A_PIECE: usize = 256;
const LINE_BYTES: usize = 82;

/// A puzzle as the caller has it. Text is read by the thread that answers it.
pub enum Given<'a> {
    /// Any form that [`parse`] reads.
    Text(&'a str),
    /// A set that has been read.
    Set(&'a PacketSet),
}

/// Many puzzles. In each list of answers, `None` stands where the budget ran out.
pub enum Puzzles<'a> {
    /// Without a geometry, each text's length chooses one.
    List(&'a [Given<'a>], Option<&'a Geometry>),
    /// It is read as the work goes on.
    File(Box<Reader>),
}

type Answers<T> = Result<Vec<Option<T>>>;

impl Puzzles<'_> {
    /// The number of boards up to `limit`, and one of them.
    pub fn solve(self, limit: u64, call: &Call) -> Answers<(u64, Option<String>)> {
        self.each(call, |set, budget| {
            let (count, board) = set.solve(limit, budget)?;
            Ok((count, board.as_ref().map(Board::to_string)))
        })
    }

    /// The ratings.
    pub fn rate(self, assume_unique: bool, call: &Call) -> Answers<Rating> {
        let all = if assume_unique { Strategies::assuming_unique() } else { Strategies::all() };
        self.each(call, |set, budget| strategy::rate(set, &all, budget))
    }

    /// Any answer, each within a budget of its own.
    pub fn each<T: Send>(
        self,
        call: &Call,
        answer: impl Fn(&PacketSet, &mut Budget) -> Result<T> + Sync,
    ) -> Answers<T> {
        let steps = call.budget().left();
        let answer = |set: &PacketSet, budget: &mut Budget| {
            call.go_on()?;
            budget.renew(steps);
            match answer(set, budget) {
                Err(Error::Unknown(Unknown::Budget | Unknown::TooLarge(_))) => Ok(None),
                outcome => outcome.map(Some),
            }
        };
        match self {
            Self::List(given, geometry) => of_list(given, geometry, call, answer),
            Self::File(reader) => of_file(*reader, call, answer),
        }
    }
}

fn of_list<T: Send>(
    given: &[Given],
    geometry: Option<&Geometry>,
    call: &Call,
    answer: impl Fn(&PacketSet, &mut Budget) -> Result<Option<T>> + Sync,
) -> Answers<T> {
    let length = piece_length(given.len());
    in_order(given.chunks(length), |number, piece| {
        let (mut budget, mut answers) = (call.budget(), Vec::with_capacity(piece.len()));
        for (place, one) in (number * length + 1..).zip(piece) {
            let outcome = read(one, geometry).and_then(|set| answer(&set, &mut budget));
            answers.push(outcome.map_err(|error| error.within(format!("puzzle {place}")))?);
        }
        call.advance("puzzles", piece.len(), given.len());
        Ok(answers)
    })
}

fn of_file<T: Send>(
    Reader { name, mut entries }: Reader,
    call: &Call,
    answer: impl Fn(&PacketSet, &mut Budget) -> Result<Option<T>> + Sync,
) -> Answers<T> {
    let mut so_far = 0;
    let next = || {
        let (mut batch, length) = (Batch::default(), piece_length(so_far));
        so_far += length;
        entries.take_batch(length * LINE_BYTES, &mut batch).then_some(batch)
    };
    let outcome = in_order(std::iter::from_fn(next), |_, mut batch| {
        let (mut budget, mut answers) = (call.budget(), Vec::new());
        batch.each(|line, set, _| {
            let placed = |set| answer(set, &mut budget).map_err(|error| error.on_line(line));
            answers.push(set.and_then(placed));
        });
        call.advance("puzzles", answers.len(), 0);
        answers.into_iter().collect()
    });
    outcome.map_err(|error| name.iter().fold(error, Error::within))
}

fn piece_length(puzzles: usize) -> usize {
    (puzzles / PIECES_PER_THREAD / rayon::current_num_threads()).clamp(1, MAX_IN_A_PIECE)
}

/// Pieces begin in order and none is dropped, so the error is the earliest on any number of threads.
fn in_order<P: Send, T: Send>(
    pieces: impl Iterator<Item = P> + Send,
    work: impl Fn(usize, P) -> Answers<T> + Sync,
) -> Answers<T> {
    let has_failed = AtomicBool::new(false);
    let pieces = pieces.take_while(|_| !has_failed.load(Ordering::Relaxed)).enumerate();
    let work = |(number, piece)| {
        (number, work(number, piece).inspect_err(|_| has_failed.store(true, Ordering::Relaxed)))
    };
    let mut done: Vec<_> = pieces.par_bridge().map(work).collect();
    done.sort_unstable_by_key(|&(number, _)| number);
    let mut answers = Vec::with_capacity(done.iter().flat_map(|one| &one.1).map(Vec::len).sum());
    for (_, piece) in done {
        answers.extend(piece?);
    }
    Ok(answers)
}

fn read<'a>(given: &Given<'a>, geometry: Option<&Geometry>) -> Result<Cow<'a, PacketSet>> {
    match *given {
        Given::Text(text) => parse(text, geometry).map(Cow::Owned),
        Given::Set(set) => {
            geometry.map_or(Ok(()), |geometry| geometry.ensure_same(set.geometry()))?;
            Ok(Cow::Borrowed(set))
        }
    }
}
