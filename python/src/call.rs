//! Runs requests: without the GIL, with progress, and ended by an interrupt.
//!
//! A long call works on threads of its own, so that the calling thread can show progress, look for
//! an interrupt and run the user's strategies. The threads live for one call only, since a lasting
//! pool would hang in a process that forks.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use dejaku::ask::by_name::{self, Finder, Reply, Scope};
use dejaku::ask::{Context, Event, Request};
use dejaku::{Budget, Error, cli};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{self, Whole};
use crate::geometry::{self, Named};
use crate::python;
use crate::set::PacketSet;

pyo3::import_exception!(dejaku._errors, Unknown);

/// A few milliseconds at most. Most calls need less, and are spared the cost of a thread.
const QUICK_STEPS: u64 = 4096;
/// How often the calling thread looks for an interrupt.
const TICK: Duration = Duration::from_millis(50);
/// A call shows its progress once it has taken so long.
const QUIET_TIME: Duration = Duration::from_secs(2);

pub type Outcome<T> = Result<T, Fault>;

/// An exception, which the engine's errors turn into.
pub struct Fault(PyErr);

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(match cli::with_flags(error) {
            Error::Unknown(reason) => Unknown::new_err(reason.to_string()),
            input => PyValueError::new_err(input.to_string()),
        })
    }
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        fault.0
    }
}

type Pairs = Vec<(dejaku::PacketSet, dejaku::PacketSet)>;

/// Asks the calling thread to run the user's strategy of this number.
struct Find(usize, dejaku::PacketSet, Sender<Pairs>);

/// The stage, and how many of its parts are done, of how many.
type Progress = Mutex<(String, usize, usize)>;

/// Runs work that may take long. `strategies` are the user's functions.
pub fn long<T: Send>(
    py: Python,
    budget: Option<Whole>,
    threads: Option<Whole>,
    strategies: &[Py<PyAny>],
    work: impl FnOnce(&Context, &[Finder]) -> dejaku::Result<T> + Send,
) -> Outcome<T> {
    let mut work = Some(work);
    let mut outcome = None;
    // A trait object keeps the threads' code from being compiled again for each request.
    supervise(py, budget, threads, strategies, &mut |context, finders| {
        outcome = work.take().map(|work| work(context, finders));
    })?;
    Ok(outcome.expect("the work was waited for")?)
}

fn supervise(
    py: Python,
    budget: Option<Whole>,
    threads: Option<Whole>,
    strategies: &[Py<PyAny>],
    work: &mut (dyn FnMut(&Context, &[Finder]) + Send),
) -> Outcome<()> {
    let progress = Arc::<Progress>::default();
    let latest = progress.clone();
    let observer = move |event: Event| {
        if let Event::Progress { stage, done, total } = event {
            *latest.lock().unwrap_or_else(PoisonError::into_inner) = (stage.into(), done, total);
        }
    };
    let context = Context::new().with_budget(budget.map(|steps| steps.0)).with_observer(observer);
    let mut context = context.with_threads(threads.map(Whole::size))?;
    let interrupt = context.interrupt();
    let (sender, inbox) = mpsc::channel();
    let mut bar = None;
    let outcome = py.detach(|| {
        let work = || {
            // The channel closes when the work ends, even by a panic.
            let sender = sender;
            let finders: Vec<_> =
                (0..strategies.len()).map(|number| finder(number, &sender)).collect();
            work(&context, &finders);
        };
        context.beside(work, || {
            let outcome = wait(inbox, strategies, &progress, &mut bar);
            interrupt.stop();
            outcome
        })
    });
    if let Some(bar) = bar {
        bar.call_method0(py, "close")?;
    }
    outcome
}

fn finder(number: usize, sender: &Sender<Find>) -> Finder {
    let sender = sender.clone();
    Arc::new(move |set| {
        let (reply, pairs) = mpsc::channel();
        // Once the caller has stopped listening, the reply is dropped unanswered.
        let _ = sender.send(Find(number, set.clone(), reply));
        Ok(pairs.recv().map_err(|_| dejaku::Unknown::Interrupted)?)
    })
}

/// The calling thread's side, until the work ends or Python raises an exception.
fn wait(
    inbox: Receiver<Find>,
    strategies: &[Py<PyAny>],
    progress: &Progress,
    bar: &mut Option<Py<PyAny>>,
) -> Outcome<()> {
    let start = Instant::now();
    loop {
        match inbox.recv_timeout(TICK) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Ok(Find(number, set, reply)) => _ = reply.send(find(&strategies[number], set)?),
            Err(RecvTimeoutError::Timeout) => Python::attach(|py| {
                py.check_signals()?;
                if bar.is_none() && start.elapsed() > QUIET_TIME {
                    *bar = Some(python(py, "_progress", "Bar")?.call0()?.unbind());
                }
                let now = progress.lock().unwrap_or_else(PoisonError::into_inner).clone();
                bar.as_ref().map(|bar| bar.call_method1(py, "show", now)).transpose().map(drop)
            })?,
        }
    }
}

fn find(strategy: &Py<PyAny>, set: dejaku::PacketSet) -> Outcome<Pairs> {
    Python::attach(|py| {
        let found = strategy.bind(py).call1((PacketSet(set),))?;
        let pairs: Vec<(Bound<PyAny>, Bound<PyAny>)> = found.extract()?;
        let set = |given| arguments::set(given, None);
        pairs.iter().map(|(trigger, implied)| Ok((set(trigger)?, set(implied)?))).collect()
    })
}

/// Runs a request that is usually quick.
pub fn run<R: Request>(py: Python, budget: Option<Whole>, request: R) -> Outcome<R::Answer> {
    let steps = budget.unwrap_or(Whole(request.default_steps()));
    search(py, Some(steps), |budget| request.run_within(budget, &Context::new()))
}

/// Runs work that is usually quick, on one thread. If it is not quick, it starts again as a long call.
pub fn search<T: Send, E: Into<Error>>(
    py: Python,
    budget: Option<Whole>,
    work: impl Fn(&mut Budget) -> Result<T, E> + Sync,
) -> Outcome<T> {
    // A loop in C, such as that of `list`, does not look for an interrupt itself.
    py.check_signals()?;
    let steps = budget.map_or(u64::MAX, |steps| steps.0);
    match py.detach(|| work(&mut Budget::steps(steps.min(QUICK_STEPS))).map_err(Into::into)) {
        Err(Error::Unknown(dejaku::Unknown::Budget)) if steps > QUICK_STEPS => {
            long(py, None, Some(Whole(1)), &[], |context, _| {
                work(&mut context.budget_or(steps)).map_err(Into::into)
            })
        }
        outcome => Ok(outcome?),
    }
}

/// An answer's JSON, the types of its fields, its plain text, and any other data.
pub type Forms = (String, String, String, Vec<u8>);

pub fn forms(reply: Reply) -> Forms {
    (reply.json, reply.types, reply.text, reply.data)
}

/// Answers the request of this name. Its arguments are JSON.
#[pyfunction]
pub fn ask(
    py: Python,
    name: &str,
    arguments: &str,
    geometry: Option<Named>,
    budget: Option<Whole>,
    threads: Option<Whole>,
    strategies: Vec<Py<PyAny>>,
) -> Outcome<Forms> {
    let geometry = geometry::given(&geometry);
    long(py, budget, threads, &strategies, |context, finders| {
        by_name::ask(name, arguments, &Scope { geometry, context, finders }).map(forms)
    })
}

/// One of the library's messages, in the program's words.
#[pyfunction]
pub fn spell(message: &str) -> String {
    cli::spell(message)
}
