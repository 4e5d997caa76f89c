//! Many puzzles at once. The loop is the engine's, so that no Python runs for each puzzle.

use std::path::PathBuf;

use dejaku::bridge::{Call, Given, Puzzles, Reader, Source};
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
    fn run<T: Send>(
        self,
        work: impl FnOnce(Puzzles, &Call) -> dejaku::Result<T> + Send,
    ) -> Outcome<T> {
        let Self(source, geometry, budget, threads) = self;
        let (py, geometry) = (source.py(), geometry::given(&geometry));
        let Ok(list) = source.cast::<PyList>() else {
            let path: PathBuf = source.extract()?;
            return long(py, budget, threads, &[], |call| {
                let reader = Reader::open(Source::File(path), geometry.cloned(), None, None)?;
                work(Puzzles::File(reader.into()), call)
            });
        };
        // These references keep the puzzles alive, whatever another thread does to the list.
        let items: Vec<_> = list.iter().collect();
        let given = &items.iter().map(given).collect::<PyResult<Vec<_>>>()?;
        long(py, budget, threads, &[], |call| work(Puzzles::List(given, geometry), call))
    }
}

fn given<'a>(item: &'a Bound<PyAny>) -> PyResult<Given<'a>> {
    if let Ok(text) = item.cast::<PyString>() {
        return text.to_str().map(Given::Text);
    }
    let set = item.cast::<PacketSet>().map_err(|_| wrong_type(item, "a PacketSet or its text"))?;
    Ok(Given::Set(&set.get().0))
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
    let answers = Batch(puzzles, geometry, budget, threads)
        .run(|puzzles, call| puzzles.solve(limit, call))?;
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
    let ratings = Batch(puzzles, geometry, budget, threads)
        .run(|puzzles, call| puzzles.rate(assume_unique, call))?;
    let split = |rating: &dejaku::strategy::Rating| (rating.value(), rating.hardest().to_owned());
    Ok(ratings.iter().map(|rating| rating.as_ref().map(split).unzip()).unzip())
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
    let change = match method {
        "canonical" => dejaku::PacketSet::canonical,
        "closure" => dejaku::PacketSet::closure,
        "minimise" => dejaku::PacketSet::minimise,
        _ => return Err(PyValueError::new_err("there is no such batch").into()),
    };
    Batch(puzzles, geometry, budget, threads)
        .run(|puzzles, call| puzzles.each(call, |set, budget| Ok(PacketSet(change(set, budget)?))))
}
