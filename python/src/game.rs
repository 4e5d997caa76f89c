//! What `dejaku.Game` holds.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use dejaku::ask::Source;
use dejaku::ask::by_name::Scope;
use dejaku::ask::play::Session;
use pyo3::prelude::*;

use crate::arguments::Whole;
use crate::call::{Forms, Outcome, forms, long};
use crate::geometry::Geometry;
use crate::set::PacketSet;

/// A game in play.
#[pyclass(module = "dejaku._dejaku", frozen)]
pub struct Table(Mutex<Session>);

impl Table {
    fn with<T: Send>(&self, py: Python, act: impl FnOnce(&mut Session) -> T + Send) -> T {
        py.detach(|| act(&mut self.lock()))
    }

    fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Table {
    #[new]
    fn new(py: Python, arguments: &str, puzzles: Vec<Py<PacketSet>>) -> Outcome<Self> {
        let puzzles = puzzles.iter().map(|set| set.get().0.clone()).collect();
        let game = long(py, None, None, &[], |context, finders| {
            Session::start(arguments, puzzles, &Scope { geometry: None, context, finders })
        });
        Ok(Self(Mutex::new(game?)))
    }

    #[staticmethod]
    #[pyo3(signature = (file = None, text = None))]
    fn load(py: Python, file: Option<PathBuf>, text: Option<String>) -> Outcome<Self> {
        let saved = file.map_or_else(|| Source::Text(text.unwrap_or_default()), Source::File);
        Ok(Self(Mutex::new(long(py, None, None, &[], |context, _| {
            Session::load(&saved, context)
        })?)))
    }

    fn geometry(&self, py: Python) -> Geometry {
        Geometry(self.with(py, |game| game.geometry()))
    }

    fn play(&self, py: Python, line: &str, seconds: f64) -> Outcome<Forms> {
        long(py, None, Some(Whole(1)), &[], |context, _| self.lock().play(line, seconds, context))
            .map(forms)
    }

    fn view(&self, py: Python) -> Forms {
        forms(self.with(py, |game| game.view()))
    }

    fn show(&self, py: Python) -> String {
        self.with(py, |game| game.show())
    }

    fn save(&self, py: Python) -> String {
        self.with(py, |game| game.save())
    }

    fn save_as(&self, py: Python, path: PathBuf) -> Outcome<()> {
        Ok(self.with(py, |game| game.save_as(&path))?)
    }

    fn rules(&self, py: Python) -> String {
        self.with(py, |game| game.rules())
    }
}
