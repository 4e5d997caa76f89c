//! A long call. It works on threads of its own, so that the calling thread can show progress, look
//! for an interrupt and run the user's strategies.
//!
//! The pool lives for one call only. A lasting one would hang in a process that forks.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::budget::{Budget, Unknown, Watch};
use crate::error::{Error, Result};
use crate::packet::PacketSet;

const TICK: Duration = Duration::from_millis(50);
/// As much as the program's main thread has.
const STACK_BYTES: usize = 8 << 20;
const MAX_THREADS: usize = 1024;

/// Triggers, each with what it implies.
pub type Pairs = Vec<(PacketSet, PacketSet)>;

/// How far a call has come. Where the work cannot be counted, `total` is 0.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// What is being counted.
    pub stage: String,
    /// How many parts are finished.
    pub done: usize,
    /// How many there are.
    pub total: usize,
}

/// The calling thread's side. An error from it stops the work, and is the outcome of the call.
pub trait Caller {
    /// What the caller's own code fails with.
    type Error: From<Error>;

    /// Called twenty times a second.
    fn tick(&mut self, progress: Progress) -> Result<(), Self::Error>;

    /// Runs the user's strategy of this number.
    fn find(&mut self, number: usize, set: PacketSet) -> Result<Pairs, Self::Error>;
}

enum Message {
    Find(usize, PacketSet, Sender<Pairs>),
    Done,
}

/// The working side.
pub struct Call {
    steps: Option<u64>,
    watch: Arc<Watch>,
    progress: Arc<Mutex<Progress>>,
    messages: Sender<Message>,
}

impl Call {
    /// Does the work within a budget of `steps`, on all cores unless `threads` is given.
    pub fn run<T: Send, C: Caller>(
        steps: Option<u64>,
        threads: Option<usize>,
        caller: &mut C,
        work: impl FnOnce(&Self) -> Result<T> + Send,
    ) -> Result<T, C::Error> {
        let pool = pool(threads)?;
        let (messages, inbox) = mpsc::channel();
        let (watch, progress) = (Arc::<Watch>::default(), Arc::<Mutex<Progress>>::default());
        let call = Self { steps, watch: watch.clone(), progress: progress.clone(), messages };
        let mut outcome = None;
        pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                let call = call;
                outcome = Some(work(&call));
            });
            let mut attend = move || loop {
                match inbox.recv_timeout(TICK) {
                    Ok(Message::Find(number, set, reply)) => {
                        _ = reply.send(caller.find(number, set)?)
                    }
                    Err(RecvTimeoutError::Timeout) => {
                        let now = progress.lock().unwrap_or_else(PoisonError::into_inner).clone();
                        caller.tick(now)?;
                    }
                    Ok(Message::Done) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
            };
            let attended: Result<(), C::Error> = attend();
            watch.stop();
            attended
        })?;
        Ok(outcome.expect("the scope waits for the work")?)
    }

    /// A fresh budget, without limit unless the user gave one.
    pub fn budget(&self) -> Budget {
        self.budget_or(u64::MAX)
    }

    /// A fresh budget, for a question that might otherwise never end.
    pub(super) fn budget_or(&self, default: u64) -> Budget {
        Budget::watched(self.steps.unwrap_or(default), self.watch.clone())
    }

    pub(super) fn go_on(&self) -> Result<(), Unknown> {
        if self.watch.is_stopped() { Err(Unknown::Interrupted) } else { Ok(()) }
    }

    /// Counts some more finished parts of a stage.
    pub(super) fn advance(&self, stage: &str, parts: usize, total: usize) {
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        if progress.stage != stage {
            *progress = Progress { stage: stage.to_owned(), done: 0, total };
        }
        progress.done += parts;
    }

    /// The user's strategy of this number, as `Strategies::with` takes it.
    pub(super) fn finder(&self, number: usize) -> impl Fn(&PacketSet) -> Result<Pairs> + use<> {
        let messages = self.messages.clone();
        move |set| {
            let (reply, pairs) = mpsc::channel();
            // Once the caller has stopped listening, the reply is dropped unanswered.
            let _ = messages.send(Message::Find(number, set.clone(), reply));
            Ok(pairs.recv().map_err(|_| Unknown::Interrupted)?)
        }
    }
}

/// It tells the caller even if the work panics.
impl Drop for Call {
    fn drop(&mut self) {
        let _ = self.messages.send(Message::Done);
    }
}

fn pool(threads: Option<usize>) -> Result<rayon::ThreadPool> {
    if let Some(threads) = threads.filter(|threads| !(1..=MAX_THREADS).contains(threads)) {
        return Err(Error::input(format!("threads is from 1 to {MAX_THREADS}, not {threads}")));
    }
    let builder = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
    let built = builder.num_threads(threads.unwrap_or(0)).build();
    built.map_err(|error| Unknown::TooLarge(format!("cannot start a thread: {error}")).into())
}
