//! What Python may pass for a number, a packet or a packet set.

use dejaku::files::Reader;
use dejaku::{Geometry, Packet};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple};

use crate::call::Outcome;
use crate::python;
use crate::set::PacketSet;

/// A number from 0. One out of range is a `ValueError`, like all bad input.
#[derive(Clone, Copy)]
pub struct Whole(pub u64);

impl Whole {
    pub fn size(self) -> usize {
        self.0.try_into().unwrap_or(usize::MAX)
    }
}

impl<'py> FromPyObject<'_, 'py> for Whole {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        given.extract().map(Self).map_err(|error: PyErr| {
            if error.is_instance_of::<PyOverflowError>(given.py()) {
                PyValueError::new_err(format!("{} is not from 0 to 2^64 - 1", *given))
            } else {
                error
            }
        })
    }
}

/// Where counting stops.
pub fn limit(limit: Option<Whole>) -> PyResult<u64> {
    match limit {
        Some(Whole(0)) => Err(PyValueError::new_err("the limit must be at least 1")),
        _ => Ok(limit.map_or(u64::MAX, |limit| limit.0)),
    }
}

pub fn wrong_type(given: &Bound<PyAny>, wanted: &str) -> PyErr {
    let name = given.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("expected {wanted}, not {name}"))
}

/// A `Packet`, or any tuple of a row, a column and a digit.
pub fn packet(given: &Bound<PyAny>) -> Option<Packet> {
    given.extract().ok().map(|(row, column, digit)| Packet { row, column, digit })
}

/// Python's `Packet`. Each is made once, since that costs more than all else in a loop over a set.
pub fn to_packet(
    py: Python<'_>,
    Packet { row, column, digit }: Packet,
) -> PyResult<Bound<'_, PyAny>> {
    /// Enough for Samurai.
    const SIDE: usize = 22;
    const DIGITS: usize = 10;
    static MADE: [[[PyOnceLock<Py<PyAny>>; DIGITS]; SIDE]; SIDE] =
        [const { [const { [const { PyOnceLock::new() }; DIGITS] }; SIDE] }; SIDE];
    let make = || python(py, "_packet", "Packet")?.call1((row, column, digit));
    match MADE.get(row).and_then(|row| row.get(column)?.get(digit)) {
        Some(made) => Ok(made.get_or_try_init(py, || make().map(Bound::unbind))?.bind(py).clone()),
        None => make(),
    }
}

/// A `PacketSet`, its text, one packet, or any collection of packets and their texts.
pub fn set(given: &Bound<PyAny>, geometry: Option<&Geometry>) -> Outcome<dejaku::PacketSet> {
    if let Ok(set) = given.cast::<PacketSet>() {
        let set = &set.get().0;
        geometry.map_or(Ok(()), |geometry| geometry.ensure_same(set.geometry()))?;
        return Ok(set.clone());
    }
    if let Ok(text) = given.cast::<PyString>() {
        return Ok(Reader::one_set(text.to_str()?, geometry)?);
    }
    let geometry = &geometry.cloned().unwrap_or_else(Geometry::standard);
    if let Some(packet) = packet(given) {
        return Ok(dejaku::PacketSet::from_packets(geometry, [packet])?);
    }
    let mut packets = Vec::new();
    for item in given.try_iter().map_err(|_| wrong_type(given, "a PacketSet, text or packets"))? {
        given.py().check_signals()?;
        match item? {
            text if text.is_instance_of::<PyString>() => {
                packets.extend(set(&text, Some(geometry))?.iter());
            }
            item => packets.push(one_of_many(&item)?),
        }
    }
    Ok(dejaku::PacketSet::from_packets(geometry, packets)?)
}

fn one_of_many(item: &Bound<PyAny>) -> PyResult<Packet> {
    let wanted = "a packet such as (1, 2, 3), or else a grid in PacketSet.from_numpy";
    let tuple = item.cast::<PyTuple>().map_err(|_| wrong_type(item, wanted))?;
    let (row, column, digit): (Whole, Whole, Whole) = tuple.extract()?;
    Ok(Packet { row: row.size(), column: column.size(), digit: digit.size() })
}
