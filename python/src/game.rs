//! What `dejaku.Game` holds.

use std::sync::{Mutex, PoisonError};

use dejaku::bridge;
use pyo3::prelude::*;

use crate::call::{Outcome, long};
use crate::geometry::Geometry;
use crate::set::PacketSet;

/// A game in play. Its requests and answers are JSON.
#[pyclass(module = "dejaku._dejaku", frozen)]
pub struct Table(Mutex<bridge::Game>, dejaku::Geometry);

#[pymethods]
impl Table {
    #[new]
    fn new(py: Python, start: &str, puzzles: Vec<Py<PacketSet>>) -> Outcome<Self> {
        let puzzles = puzzles.iter().map(|set| set.get().0.clone()).collect();
        let game = long(py, None, None, &[], |_| bridge::Game::start(start, puzzles))?;
        let geometry = game.geometry();
        Ok(Self(Mutex::new(game), geometry))
    }

    fn geometry(&self) -> Geometry {
        Geometry(self.1.clone())
    }

    fn act(&self, py: Python, request: &str) -> Outcome<(String, String)> {
        let reply =
            py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).act(request))?;
        Ok((reply.json, reply.text))
    }
}
