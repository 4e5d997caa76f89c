//! Many puzzles at once. The loop is the engine's, so that no Python runs for each puzzle.

use std::path::PathBuf;

use dejaku::ask::batch::{Item, Puzzles, Runner};
use dejaku::ask::canon::Canon;
use dejaku::ask::steps::Rate;
use dejaku::ask::variety::{Closure, Minimise, Solve};
use dejaku::files::{Hints, Reader};
use dejaku::strategy::Strategies;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::arguments::{self, Whole, wrong_type};
use crate::call::{Outcome, long};
use crate::geometry::{self, Named};
use crate::set::PacketSet;

/// The arguments that every batch has.
struct Batch<'py>(Bound<'py, PyAny>, Option<Named>, Option<Whole>, Option<Whole>);

impl Batch<'_> {
    fn each<T: Send>(
        self,
        answer: impl Fn(&dejaku::PacketSet, &mut Runner) -> dejaku::Result<T> + Sync,
    ) -> Outcome<Vec<Option<T>>> {
        let Self(source, geometry, budget, threads) = self;
        let py = source.py();
        let geometry = geometry::given(&geometry);
        let Ok(list) = source.cast::<PyList>() else {
            let path: PathBuf = source.extract()?;
            return long(py, budget, threads, &[], |context, _| {
                let reader = Reader::open(path, Hints::default().geometry(geometry.cloned()))?;
                Puzzles::File(reader.into()).each(context, &answer)
            });
        };
        // These references keep the puzzles alive, whatever another thread does to the list.
        let items: Vec<_> = list.iter().collect();
        let given = &items.iter().map(given).collect::<PyResult<Vec<_>>>()?;
        long(py, budget, threads, &[], |context, _| {
            Puzzles::List(given, geometry).each(context, &answer)
        })
    }
}

fn given<'a>(item: &'a Bound<PyAny>) -> PyResult<Item<'a>> {
    if let Ok(text) = item.cast::<PyString>() {
        return text.to_str().map(Item::Text);
    }
    let set = item.cast::<PacketSet>().map_err(|_| wrong_type(item, "a PacketSet or its text"))?;
    Ok(Item::Set(&set.get().0))
}

type Columns<A, B> = (Vec<Option<A>>, Vec<Option<B>>);

/// The counts, and the boards.
#[pyfunction]
pub fn solve_each(
    puzzles: Bound<PyAny>,
    geometry: Option<Named>,
    budget: Option<Whole>,
    threads: Option<Whole>,
    limit: Option<Whole>,
) -> Outcome<Columns<u64, String>> {
    let limit = arguments::limit(limit)?;
    let answers = Batch(puzzles, geometry, budget, threads).each(|set, runner| {
        let answer = runner.run(Solve::new(set).limit(limit))?;
        Ok((answer.solutions, answer.board.as_ref().map(ToString::to_string)))
    })?;
    let split =
        |answer: Option<_>| answer.map_or((None, None), |(count, board)| (Some(count), board));
    Ok(answers.into_iter().map(split).unzip())
}

/// The ratings, and the hardest strategies.
#[pyfunction]
pub fn rate_each(
    puzzles: Bound<PyAny>,
    geometry: Option<Named>,
    budget: Option<Whole>,
    threads: Option<Whole>,
    assume_unique: bool,
) -> Outcome<Columns<f64, String>> {
    let all = if assume_unique { Strategies::assuming_unique() } else { Strategies::all() };
    let answers = Batch(puzzles, geometry, budget, threads).each(|set, runner| {
        runner.run(Rate::new(set, &all)).map(|rated| (rated.rating, rated.hardest))
    })?;
    Ok(answers.into_iter().map(Option::unzip).unzip())
}

/// What the method of `PacketSet` with this name gives for each.
#[pyfunction]
pub fn change_each(
    puzzles: Bound<PyAny>,
    geometry: Option<Named>,
    budget: Option<Whole>,
    threads: Option<Whole>,
    method: &str,
) -> Outcome<Vec<Option<PacketSet>>> {
    let change: fn(&dejaku::PacketSet, &mut Runner) -> _ = match method {
        "canonical" => |set, runner| runner.run(Canon::new(set))?.set(set.geometry()),
        "closure" => |set, runner| Ok(runner.run(Closure::new(set))?.packets),
        "minimise" => |set, runner| Ok(runner.run(Minimise::new(set))?.packets),
        _ => return Err(PyValueError::new_err("there is no such batch").into()),
    };
    Batch(puzzles, geometry, budget, threads).each(|set, runner| change(set, runner).map(PacketSet))
}
