//! `PacketSet`, and the iterator of its boards.

use std::sync::{Mutex, PoisonError};

use dejaku::ask::canon::{Aut, Canon, Same};
use dejaku::ask::variety::{Closure, Implies, Minimise, Solve, Trigger};
use dejaku::{Board, PacketSet as Set};
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyIterator, PyList, PySet, PyString, PyTuple, PyType};

use crate::arguments::{self, Whole, to_packet, wrong_type};
use crate::call::{Outcome, run, search};
use crate::geometry::{self, Geometry, Named};
use crate::symmetry::{Symmetry, group};
use crate::{picture, python};

/// A set of packets of one geometry: a puzzle, a board, pencil marks or a trigger.
///
/// `source` is a puzzle, a character for each packet, packets by name such as "r12c789!=7", or a
/// collection of packets. Without `geometry`, a puzzle's length chooses one, and else it is 9x9.
///
/// It behaves like a frozenset of `Packet`, and `~` gives the absent packets. Mixing geometries is
/// a ValueError. A method that searches takes `budget`, in steps, and raises `Unknown` if that
/// runs out.
#[pyclass(module = "dejaku", frozen)]
pub struct PacketSet(pub Set);

/// The other side of an operator, which must be a set of packets. A method takes text and lists too.
pub struct Operand<'py>(Bound<'py, PyAny>);

impl<'py> FromPyObject<'_, 'py> for Operand<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let is_builtin = given.is_instance_of::<PySet>() || given.is_instance_of::<PyFrozenSet>();
        // Text is no member for `==`, so it must not be one for `<=`.
        let is_text =
            |item: PyResult<Bound<PyAny>>| item.is_ok_and(|item| item.is_instance_of::<PyString>());
        if given.is_instance_of::<PacketSet>() || is_builtin && !given.try_iter()?.any(is_text) {
            Ok(Self(given.to_owned()))
        } else {
            Err(wrong_type(&given, "a set of packets"))
        }
    }
}

fn board(board: Option<Board>) -> Option<PacketSet> {
    board.map(|board| PacketSet(board.packets()))
}

impl PacketSet {
    fn like(&self, other: &Bound<PyAny>) -> Outcome<Set> {
        arguments::set(other, Some(self.0.geometry()))
    }

    fn packets<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.0.iter().map(|packet| to_packet(py, packet)).collect()
    }

    /// The frozenset that it equals, and so must share a hash with.
    fn frozen<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        PyFrozenSet::new(py, self.packets(py)?)
    }

    fn fold(&self, others: &Bound<PyTuple>, combine: impl Fn(&Set, &Set) -> Set) -> Outcome<Self> {
        let step = |set, other| Ok(combine(&set, &self.like(&other)?));
        others.iter().try_fold(self.0.clone(), step).map(Self)
    }

    fn one_packet(&self, given: &Bound<PyAny>) -> Outcome<dejaku::Packet> {
        Ok(self.like(given)?.only_packet()?)
    }
}

#[pymethods]
impl PacketSet {
    #[new]
    #[pyo3(signature = (source = None, geometry = None))]
    fn new(source: Option<&Bound<PyAny>>, geometry: Option<Named>) -> Outcome<Self> {
        match source {
            Some(source) => arguments::set(source, geometry::given(&geometry)).map(Self),
            None => Ok(Self(Set::empty(&geometry::or_standard(geometry)))),
        }
    }

    /// The geometry that the packets belong to.
    #[getter]
    fn geometry(&self) -> Geometry {
        Geometry(self.0.geometry().clone())
    }

    /// The packets by name, combined where they can be, such as "r18c12!=3 r5c5=5".
    fn notation(&self) -> String {
        self.0.notation()
    }

    /// A character for each cell, with "." for a blank. None unless the set is just clues.
    fn puzzle(&self) -> Option<String> {
        self.0.puzzle()
    }

    /// The digits that the set leaves to a cell.
    fn candidates(&self, row: Whole, column: Whole) -> Outcome<Vec<usize>> {
        Ok(self.0.candidates_at(row.size(), column.size())?)
    }

    /// Whether it is a filled grid that obeys the rules.
    fn is_board(&self) -> bool {
        Board::from_packets(&self.0).is_some()
    }

    /// The variety: the boards that contain this set, each found when it is asked for.
    ///
    /// The budget is for each board.
    #[pyo3(signature = (*, budget = None))]
    fn boards(&self, budget: Option<Whole>) -> Boards {
        Boards { boards: Mutex::new(self.0.boards().into()), budget }
    }

    /// Any one board that contains this set, or None.
    #[pyo3(signature = (*, budget = None))]
    fn board(&self, py: Python, budget: Option<Whole>) -> Outcome<Option<Self>> {
        Ok(board(run(py, budget, Solve::new(&self.0).limit(1))?.board))
    }

    /// The number of boards. With a `limit`, counting stops there.
    #[pyo3(signature = (limit = None, *, budget = None))]
    fn count(&self, py: Python, limit: Option<Whole>, budget: Option<Whole>) -> Outcome<u64> {
        let limit = arguments::limit(limit)?;
        Ok(run(py, budget, Solve::new(&self.0).limit(limit))?.solutions)
    }

    /// All that this set implies: the packets that its boards share, or all if it has none.
    #[pyo3(signature = (*, budget = None))]
    fn closure(&self, py: Python, budget: Option<Whole>) -> Outcome<Self> {
        Ok(Self(run(py, budget, Closure::new(&self.0))?.packets))
    }

    /// Whether every board that contains this set contains `packets` too.
    #[pyo3(signature = (packets, *, budget = None))]
    fn implies(&self, packets: &Bound<PyAny>, budget: Option<Whole>) -> Outcome<bool> {
        Ok(self.counterexample(packets, budget)?.is_none())
    }

    /// A board that contains this set but not all of `packets`, or None if it implies them.
    #[pyo3(signature = (packets, *, budget = None))]
    fn counterexample(
        &self,
        packets: &Bound<PyAny>,
        budget: Option<Whole>,
    ) -> Outcome<Option<Self>> {
        let py = packets.py();
        let packets = self.like(packets)?;
        Ok(board(run(py, budget, Implies::new(&self.0, &packets))?.counterexample))
    }

    /// Some of this set's other packets that imply `packet`, of which none can go. Or None.
    #[pyo3(signature = (packet, *, budget = None))]
    fn trigger(&self, packet: &Bound<PyAny>, budget: Option<Whole>) -> Outcome<Option<Self>> {
        let py = packet.py();
        let packet = self.one_packet(packet)?;
        Ok(run(py, budget, Trigger::new(&self.0, packet))?.trigger.map(Self))
    }

    /// A subset with the same boards, from which no packet can go.
    #[pyo3(signature = (*, budget = None))]
    fn minimise(&self, py: Python, budget: Option<Whole>) -> Outcome<Self> {
        Ok(Self(run(py, budget, Minimise::new(&self.0))?.packets))
    }

    /// The least equivalent set, which all equivalent sets share. For a puzzle it is the minlex.
    #[pyo3(signature = (*, budget = None))]
    fn canonical(&self, py: Python, budget: Option<Whole>) -> Outcome<Self> {
        Ok(Self(run(py, budget, Canon::new(&self.0))?.set(self.0.geometry())?))
    }

    /// A symmetry that takes this set to `other`, or None if they are essentially different.
    #[pyo3(signature = (other, *, budget = None))]
    fn symmetry_to(
        &self,
        other: &Bound<PyAny>,
        budget: Option<Whole>,
    ) -> Outcome<Option<Symmetry>> {
        let py = other.py();
        let other = self.like(other)?;
        Ok(run(py, budget, Same::new(&self.0, &other))?.symmetry.map(Symmetry))
    }

    /// The `Group` of the symmetries that keep this set.
    #[pyo3(signature = (*, budget = None))]
    fn automorphisms<'py>(
        &self,
        py: Python<'py>,
        budget: Option<Whole>,
    ) -> Outcome<Bound<'py, PyAny>> {
        Ok(group(py, &run(py, budget, Aut::new(&self.0))?.group)?)
    }

    /// A NumPy array: True at [row - 1, column - 1, digit - 1] for each packet.
    ///
    /// With `digits`, the grid of a puzzle's clues instead, with 0 for a blank.
    #[pyo3(signature = (*, digits = false))]
    fn to_numpy<'py>(this: &Bound<'py, Self>, digits: bool) -> PyResult<Bound<'py, PyAny>> {
        python(this.py(), "_foreign", "set_to_numpy")?.call1((this, digits))
    }

    /// The inverse of `to_numpy`, for either kind of array. Nested lists will do too.
    #[staticmethod]
    #[pyo3(signature = (array, geometry = None))]
    fn from_numpy<'py>(
        array: &Bound<'py, PyAny>,
        geometry: Option<Named>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let geometry = geometry.map(|named| Geometry(named.0));
        python(array.py(), "_foreign", "set_from_numpy")?.call1((array, geometry))
    }

    /// The packets of this set and of all the others.
    #[pyo3(signature = (*others))]
    fn union(&self, others: &Bound<PyTuple>) -> Outcome<Self> {
        self.fold(others, |a, b| a | b)
    }

    /// The packets that this set shares with all the others.
    #[pyo3(signature = (*others))]
    fn intersection(&self, others: &Bound<PyTuple>) -> Outcome<Self> {
        self.fold(others, |a, b| a & b)
    }

    /// The packets of this set that none of the others has.
    #[pyo3(signature = (*others))]
    fn difference(&self, others: &Bound<PyTuple>) -> Outcome<Self> {
        self.fold(others, |a, b| a - b)
    }

    /// The packets that just one of the two sets has.
    fn symmetric_difference(&self, other: &Bound<PyAny>) -> Outcome<Self> {
        Ok(Self(&self.0 ^ &self.like(other)?))
    }

    /// Whether `other` has every packet of this set.
    fn issubset(&self, other: &Bound<PyAny>) -> Outcome<bool> {
        Ok(self.0.is_subset(&self.like(other)?))
    }

    /// Whether this set has every packet of `other`.
    fn issuperset(&self, other: &Bound<PyAny>) -> Outcome<bool> {
        Ok(self.like(other)?.is_subset(&self.0))
    }

    /// Whether no packet is in both.
    fn isdisjoint(&self, other: &Bound<PyAny>) -> Outcome<bool> {
        Ok(self.0.is_disjoint(&self.like(other)?))
    }

    /// The set itself, since it cannot change.
    fn copy(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __or__(&self, other: Operand) -> Outcome<Self> {
        Ok(Self(&self.0 | &self.like(&other.0)?))
    }

    fn __and__(&self, other: Operand) -> Outcome<Self> {
        Ok(Self(&self.0 & &self.like(&other.0)?))
    }

    fn __xor__(&self, other: Operand) -> Outcome<Self> {
        self.symmetric_difference(&other.0)
    }

    fn __sub__(&self, other: Operand) -> Outcome<Self> {
        Ok(Self(&self.0 - &self.like(&other.0)?))
    }

    fn __ror__(&self, other: Operand) -> Outcome<Self> {
        self.__or__(other)
    }

    fn __rand__(&self, other: Operand) -> Outcome<Self> {
        self.__and__(other)
    }

    fn __rxor__(&self, other: Operand) -> Outcome<Self> {
        self.__xor__(other)
    }

    fn __rsub__(&self, other: Operand) -> Outcome<Self> {
        Ok(Self(&self.like(&other.0)? - &self.0))
    }

    fn __invert__(&self) -> Self {
        Self(self.0.complement())
    }

    fn __eq__(&self, other: Operand) -> PyResult<bool> {
        let other = other.0;
        match other.cast::<Self>() {
            Ok(other) => Ok(self.0 == other.get().0),
            Err(_) => self.frozen(other.py())?.eq(&other),
        }
    }

    fn __le__(&self, other: Operand) -> Outcome<bool> {
        self.issubset(&other.0)
    }

    fn __ge__(&self, other: Operand) -> Outcome<bool> {
        self.issuperset(&other.0)
    }

    fn __lt__(&self, other: Operand) -> Outcome<bool> {
        Ok(self.issubset(&other.0)? && !self.issuperset(&other.0)?)
    }

    fn __gt__(&self, other: Operand) -> Outcome<bool> {
        Ok(self.issuperset(&other.0)? && !self.issubset(&other.0)?)
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self.frozen(py)?.hash()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __contains__(&self, packet: &Bound<PyAny>) -> Outcome<bool> {
        if packet.is_instance_of::<PyString>() {
            Ok(self.0.contains(self.one_packet(packet)?))
        } else {
            Ok(arguments::packet(packet).is_some_and(|packet| self.0.contains(packet)))
        }
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.packets(py)?)?.try_iter()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, Geometry)) {
        (py.get_type::<Self>(), (self.__str__(), self.geometry()))
    }

    fn __str__(&self) -> String {
        self.0.line()
    }

    fn __repr__(&self) -> String {
        let text = self.0.puzzle().filter(|_| self.0.len() >= self.0.geometry().cell_count());
        geometry::repr("PacketSet", text.unwrap_or_else(|| self.0.briefly()), self.0.geometry())
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        picture(this, "svg")
    }

    fn _repr_png_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        picture(this, "png")
    }
}

/// The boards of a packet set, each once, in a fixed order. See `PacketSet.boards`.
#[pyclass(module = "dejaku", frozen)]
pub struct Boards {
    boards: Mutex<Box<dejaku::Boards>>,
    budget: Option<Whole>,
}

#[pymethods]
impl Boards {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> Outcome<Option<PacketSet>> {
        let lock = || self.boards.lock().unwrap_or_else(PoisonError::into_inner);
        search(py, self.budget, |budget| lock().next_within(budget)).map(board)
    }
}
