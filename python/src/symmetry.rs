//! `Symmetry`.

use dejaku::Points;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyType};

use crate::arguments::{self, Whole, to_packet};
use crate::call::Outcome;
use crate::geometry::{self, Geometry, Named};
use crate::map::fingerprint;
use crate::set::PacketSet;
use crate::{picture, python};

/// An element of the Sudoku group, from a word such as "r * B12^-1 * (159483726)".
///
/// Call it on a packet set or a packet. `a * b` does `b` first, and `**` takes any whole power.
#[pyclass(module = "dejaku", frozen)]
pub struct Symmetry(pub dejaku::Symmetry);

/// The Python `Group` of a group.
pub fn group<'py>(py: Python<'py>, group: &dejaku::Group) -> PyResult<Bound<'py, PyAny>> {
    let words = group.words();
    let geometry = Geometry(group.geometry().clone());
    python(py, "_group", "Group")?.call1((words, geometry))
}

fn points(on: &str) -> PyResult<Points> {
    match on {
        "packets" => Ok(Points::Packets),
        "cells" => Ok(Points::Cells),
        "digits" => Ok(Points::Digits),
        _ => Err(PyValueError::new_err("a symmetry acts on \"packets\", \"cells\" or \"digits\"")),
    }
}

/// The numbers of a sequence. One more than are `wanted` shows that it is too long.
fn numbers(sequence: &Bound<PyAny>, wanted: usize) -> PyResult<Vec<usize>> {
    let is_unordered = sequence.is_instance_of::<PyDict>() || !sequence.hasattr("__getitem__")?;
    if is_unordered {
        return Err(arguments::wrong_type(sequence, "a list or an array"));
    }
    sequence.try_iter()?.take(wanted + 1).map(|item| item?.extract().map(Whole::size)).collect()
}

/// An exponent of any size. NumPy's and Sage's integers are no `int`, but convert to one.
pub struct Exponent<'py>(pub Bound<'py, PyAny>);

impl<'py> FromPyObject<'_, 'py> for Exponent<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        given.py().import("operator")?.call_method1("index", (given,)).map(Self)
    }
}

/// The third argument of `pow`, which must be absent.
pub type NoModulus<'py> = Option<Bound<'py, pyo3::types::PyNone>>;

#[pymethods]
impl Symmetry {
    #[new]
    #[pyo3(signature = (word = "e", geometry = None))]
    fn new(word: &str, geometry: Option<Named>) -> Outcome<Self> {
        Ok(Self(dejaku::Symmetry::parse(word, &geometry::or_standard(geometry))?))
    }

    /// The geometry that it acts on.
    #[getter]
    fn geometry(&self) -> Geometry {
        Geometry(self.0.geometry().clone())
    }

    /// The symmetry that undoes this one.
    fn inverse(&self) -> Self {
        Self(self.0.inverse())
    }

    /// The least positive power that is the identity.
    fn order<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.get_type::<PyInt>().call1((self.0.order().to_string(),))
    }

    /// Where the "packets", "cells" or "digits" go, each counted from 0 in reading order.
    #[pyo3(signature = (on = "packets"))]
    fn images(&self, on: &str) -> Outcome<Vec<usize>> {
        Ok(self.0.images(points(on)?))
    }

    /// The inverse of `images`, from a list or a NumPy array.
    #[staticmethod]
    #[pyo3(signature = (images, on = "packets", geometry = None))]
    fn from_images(images: &Bound<PyAny>, on: &str, geometry: Option<Named>) -> Outcome<Self> {
        let geometry = geometry::or_standard(geometry);
        let images = numbers(images, points(on)?.count(&geometry))?;
        Ok(Self(dejaku::Symmetry::from_images(&geometry, points(on)?, images)?))
    }

    /// The `images` as a NumPy array.
    #[pyo3(signature = (on = "packets"))]
    fn to_numpy<'py>(&self, py: Python<'py>, on: &str) -> Outcome<Bound<'py, PyAny>> {
        Ok(py.import("numpy")?.call_method1("array", (self.images(on)?,))?)
    }

    /// A SymPy permutation with the same `images`.
    ///
    /// SymPy multiplies from left to right, so `(a * b).to_sympy()` is
    /// `b.to_sympy() * a.to_sympy()`.
    #[pyo3(signature = (on = "packets"))]
    fn to_sympy<'py>(&self, py: Python<'py>, on: &str) -> Outcome<Bound<'py, PyAny>> {
        Ok(py.import("sympy.combinatorics")?.call_method1("Permutation", (self.images(on)?,))?)
    }

    /// The inverse of `to_sympy`. Points past the permutation's size stay fixed.
    #[staticmethod]
    #[pyo3(signature = (permutation, on = "packets", geometry = None))]
    fn from_sympy(permutation: &Bound<PyAny>, on: &str, geometry: Option<Named>) -> Outcome<Self> {
        let geometry = geometry::or_standard(geometry);
        let images = permutation.getattr("array_form");
        let images = images.map_err(|_| arguments::wrong_type(permutation, "a Permutation"))?;
        let count = points(on)?.count(&geometry);
        let mut images = numbers(&images, count)?;
        images.extend(images.len()..count);
        Ok(Self(dejaku::Symmetry::from_images(&geometry, points(on)?, images)?))
    }

    #[pyo3(signature = (packets, /))]
    fn __call__<'py>(&self, packets: &Bound<'py, PyAny>) -> Outcome<Bound<'py, PyAny>> {
        let image = self.0.apply(&arguments::set(packets, Some(self.0.geometry()))?);
        let is_packet =
            !packets.is_instance_of::<PacketSet>() && arguments::packet(packets).is_some();
        let only = image.iter().next().filter(|_| is_packet);
        Ok(match only {
            Some(packet) => to_packet(packets.py(), packet)?,
            None => Bound::new(packets.py(), PacketSet(image))?.into_any(),
        })
    }

    fn __mul__(&self, right: &Self) -> Outcome<Self> {
        self.0.geometry().ensure_same(right.0.geometry())?;
        Ok(Self(&self.0 * &right.0))
    }

    fn __pow__(&self, exponent: Exponent, _modulus: NoModulus) -> PyResult<Self> {
        let reduced: u64 = exponent.0.rem(self.order(exponent.0.py())?)?.extract()?;
        Ok(Self(self.0.pow(reduced)))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __hash__(&self) -> u64 {
        fingerprint(self.0.geometry(), |set| self.0.apply(set))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, Geometry)) {
        (py.get_type::<Self>(), (self.__str__(), self.geometry()))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        geometry::repr("Symmetry", &self.0, self.0.geometry())
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        picture(this, "svg")
    }

    fn _repr_png_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        picture(this, "png")
    }
}
