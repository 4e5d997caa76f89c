//! Calls into the engine: without the GIL, with progress, and ended by an interrupt.

use std::time::{Duration, Instant};

use dejaku::bridge::{self, Call, Caller, Pairs, Progress};
use dejaku::{Budget, Error};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{self, Whole};
use crate::geometry::Geometry;
use crate::python;
use crate::set::PacketSet;

pyo3::import_exception!(dejaku._errors, Unknown);

/// A few milliseconds at most. Most calls need less, and are spared the cost of a thread.
const QUICK_STEPS: u64 = 4096;
/// A call shows its progress once it has taken so long.
const PATIENCE: Duration = Duration::from_secs(2);

pub type Outcome<T> = Result<T, Fault>;

/// An exception, which the engine's errors turn into.
pub struct Fault(PyErr);

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(match error {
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

/// The thread that made a call. Only it can see an interrupt.
struct Attendant<'a> {
    started: Instant,
    bar: Option<Py<PyAny>>,
    finders: &'a [Py<PyAny>],
}

impl Caller for Attendant<'_> {
    type Error = Fault;

    fn tick(&mut self, Progress { stage, done, total }: Progress) -> Outcome<()> {
        Python::attach(|py| {
            py.check_signals()?;
            if self.bar.is_none() && self.started.elapsed() > PATIENCE {
                self.bar = Some(python(py, "_progress", "Bar")?.call0()?.unbind());
            }
            if let Some(bar) = &self.bar {
                bar.call_method1(py, "show", (stage, done, total))?;
            }
            Ok(())
        })
    }

    fn find(&mut self, number: usize, set: dejaku::PacketSet) -> Outcome<Pairs> {
        Python::attach(|py| {
            let found = self.finders[number].bind(py).call1((PacketSet(set),))?;
            let pairs: Vec<(Bound<PyAny>, Bound<PyAny>)> = found.extract()?;
            let set = |given| arguments::set(given, None);
            pairs.iter().map(|(trigger, implied)| Ok((set(trigger)?, set(implied)?))).collect()
        })
    }
}

/// Runs work that may take long. `finders` are the user's strategies.
pub fn long<T: Send>(
    py: Python,
    budget: Option<Whole>,
    threads: Option<Whole>,
    finders: &[Py<PyAny>],
    work: impl FnOnce(&Call) -> dejaku::Result<T> + Send,
) -> Outcome<T> {
    let mut attendant = Attendant { started: Instant::now(), bar: None, finders };
    let (steps, threads) = (budget.map(|steps| steps.0), threads.map(Whole::size));
    let outcome = py.detach(|| Call::run(steps, threads, &mut attendant, work));
    if let Some(bar) = attendant.bar {
        bar.call_method0(py, "close")?;
    }
    outcome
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
            long(py, budget, Some(Whole(1)), &[], |call| {
                work(&mut call.budget()).map_err(Into::into)
            })
        }
        outcome => Ok(outcome?),
    }
}

/// Answers a question in JSON with the program's JSON, its plain text, and any other data.
#[pyfunction]
pub fn ask(
    py: Python,
    question: &str,
    geometry: &Geometry,
    budget: Option<Whole>,
    threads: Option<Whole>,
    finders: Vec<Py<PyAny>>,
) -> Outcome<(String, String, Vec<u8>)> {
    let reply =
        long(py, budget, threads, &finders, |call| bridge::ask(question, &geometry.0, call))?;
    Ok((reply.json, reply.text, reply.data))
}
