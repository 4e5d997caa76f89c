//! `PacketMap`, and `SolvingSymmetry`, which is the kind of it that moves no cell or digit.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use dejaku::ask::canon::{AutOfDeduction, CanonOfDeduction, SameDeduction};
use dejaku::ask::conjecture::Factor;
use dejaku::ask::group::Order;
use dejaku::ask::word::Equal;
use dejaku::{BigInt, MapGroup, Packet, PacketMap as Map, Simple};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyType};

use crate::arguments::{self, Whole, wrong_type};
use crate::call::{Outcome, run, search};
use crate::geometry::{self, Geometry, Named};
use crate::picture;
use crate::set::PacketSet;
use crate::symmetry::{Exponent, NoModulus, Symmetry, group};

/// Any word of symmetries and solving symmetries, such as "r * F(r1c1=1; r1c2!=1)".
///
/// Call it on a packet set. `a * b` does `b` first. `==` asks whether two words are one map on all
/// packet sets, which may take a search.
#[pyclass(module = "dejaku", frozen, subclass)]
pub struct PacketMap(Map);

/// A product of deductions F(trigger; packets): where the trigger is present, each toggles packets.
///
/// Give a trigger and the packets that it implies, or else one word such as
/// "F(r3c123456!=7; r12c789!=7)". It is a ValueError if the two sets meet, or if some board
/// shows that the first does not imply the second.
#[pyclass(module = "dejaku", frozen, extends = PacketMap)]
pub struct SolvingSymmetry;

/// A `Symmetry` or a `PacketMap`.
pub struct Word(Map);

impl<'py> FromPyObject<'_, 'py> for Word {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match (given.cast::<PacketMap>(), given.cast::<Symmetry>()) {
            (Ok(map), _) => Ok(Self(map.get().0.clone())),
            (_, Ok(pi)) => Ok(Self(pi.get().0.clone().into())),
            _ => Err(wrong_type(&given, "a Symmetry, a SolvingSymmetry or a PacketMap")),
        }
    }
}

/// A map becomes a `SolvingSymmetry` if it is one.
impl<'py> IntoPyObject<'py> for Word {
    type Target = PacketMap;
    type Output = Bound<'py, PacketMap>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if self.0.parts().0.is_identity() {
            Ok(Bound::new(py, solving(self.0))?.into_super())
        } else {
            Bound::new(py, PacketMap(self.0))
        }
    }
}

fn solving(map: Map) -> PyClassInitializer<SolvingSymmetry> {
    PyClassInitializer::from(PacketMap(map)).add_subclass(SolvingSymmetry)
}

/// A hash that equal maps share, however they are written: that of the images of a few sets.
pub fn fingerprint(
    geometry: &dejaku::Geometry,
    apply: impl Fn(&dejaku::PacketSet) -> dejaku::PacketSet,
) -> u64 {
    let full = dejaku::PacketSet::full(geometry);
    let is_chosen = |&Packet { row, column, digit }: &Packet| {
        (row * row * 7 + column * column * column * 3 + (row + digit) * (column + 5 * digit)) % 11
            < 5
    };
    let some = dejaku::PacketSet::from_packets(geometry, full.iter().filter(is_chosen));
    let images = [apply(&full), apply(&some.expect("they are the geometry's own"))];
    BuildHasherDefault::<DefaultHasher>::default().hash_one(images)
}

fn product(left: &Map, right: &Map) -> Outcome<Word> {
    Ok(Word(left.checked_mul(right)?))
}

#[pymethods]
impl PacketMap {
    #[new]
    #[pyo3(signature = (word, geometry = None, *, budget = None))]
    fn new(
        py: Python,
        word: &str,
        geometry: Option<Named>,
        budget: Option<Whole>,
    ) -> Outcome<Self> {
        let geometry = geometry::or_standard(geometry);
        search(py, budget, |budget| Map::parse(word, &geometry, budget)).map(Self)
    }

    /// The geometry that it acts on.
    #[getter]
    fn geometry(&self) -> Geometry {
        Geometry(self.0.geometry().clone())
    }

    /// The map as `pi * sigma`: a `Symmetry` after a `SolvingSymmetry`.
    fn parts(&self) -> (Symmetry, Word) {
        let (pi, sigma) = self.0.parts();
        (Symmetry(pi.clone()), Word(sigma.clone().into()))
    }

    /// The map that undoes this one.
    fn inverse(&self) -> Word {
        Word(self.0.inverse())
    }

    /// The least positive power that is the identity on all packet sets.
    #[pyo3(signature = (*, budget = None))]
    fn order<'py>(&self, py: Python<'py>, budget: Option<Whole>) -> Outcome<Bound<'py, PyAny>> {
        let group = MapGroup::new(self.0.geometry(), [self.0.clone()])?;
        let order = run(py, budget, Order::new(&group))?.order;
        Ok(py.get_type::<PyInt>().call1((order.to_str_radix(16), 16))?)
    }

    /// A packet set on which the two maps differ, or None if they are equal.
    #[pyo3(signature = (other, *, budget = None))]
    fn witness(
        &self,
        py: Python,
        other: Word,
        budget: Option<Whole>,
    ) -> Outcome<Option<PacketSet>> {
        Ok(run(py, budget, Equal::new(&self.0, &other.0))?.witness.map(PacketSet))
    }

    #[pyo3(signature = (packets, /))]
    fn __call__(&self, packets: &Bound<PyAny>) -> Outcome<PacketSet> {
        Ok(PacketSet(self.0.apply(&arguments::set(packets, Some(self.0.geometry()))?)))
    }

    fn __mul__(&self, right: Word) -> Outcome<Word> {
        product(&self.0, &right.0)
    }

    fn __rmul__(&self, left: Word) -> Outcome<Word> {
        product(&left.0, &self.0)
    }

    fn __pow__(&self, exponent: Exponent, _modulus: NoModulus) -> Outcome<Word> {
        if exponent.0.eq(-1)? {
            return Ok(self.inverse());
        }
        let digits = exponent.0.str()?;
        let power: BigInt =
            digits.to_str()?.parse().map_err(|_| wrong_type(&exponent.0, "an int"))?;
        search(exponent.0.py(), None, |budget| self.0.pow(power.clone(), budget)).map(Word)
    }

    fn __eq__(&self, py: Python, other: Word) -> Outcome<bool> {
        let mine = &self.0;
        let theirs = &other.0;
        let hash = |map: &Map| fingerprint(map.geometry(), |set| map.apply(set));
        let may_be = mine.geometry() == theirs.geometry() && hash(mine) == hash(theirs);
        Ok(may_be && self.witness(py, other, None)?.is_none())
    }

    fn __hash__(&self) -> u64 {
        fingerprint(self.0.geometry(), |set| self.0.apply(set))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let py = this.py();
        let map = this.get();
        let class: Bound<PyType> = this.get_type();
        let arguments = if this.is_instance_of::<SolvingSymmetry>() {
            (map.__str__(), py.None(), map.geometry()).into_pyobject(py)?
        } else {
            (map.__str__(), map.geometry()).into_pyobject(py)?
        };
        Ok((class, arguments).into_pyobject(py)?.into_any())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        let map = &this.get().0;
        Ok(geometry::repr(this.get_type().name()?.to_str()?, map, map.geometry()))
    }
}

fn simple(sigma: &Bound<SolvingSymmetry>) -> Outcome<Simple> {
    Ok(sigma.as_super().get().0.clone().into_simple()?)
}

#[pymethods]
impl SolvingSymmetry {
    #[new]
    #[pyo3(signature = (trigger, packets = None, geometry = None, *, budget = None))]
    fn new(
        trigger: &Bound<PyAny>,
        packets: Option<&Bound<PyAny>>,
        geometry: Option<Named>,
        budget: Option<Whole>,
    ) -> Outcome<PyClassInitializer<Self>> {
        let py = trigger.py();
        let Some(packets) = packets else {
            let word = trigger
                .extract()
                .map_err(|_| wrong_type(trigger, "a word, or else packets too"))?;
            let map = PacketMap::new(py, word, geometry, budget)?.0;
            if !map.parts().0.is_identity() {
                let cause = "this word moves cells or digits, so it is a PacketMap";
                return Err(PyValueError::new_err(cause).into());
            }
            return Ok(solving(map));
        };
        let theirs = packets.cast::<PacketSet>().ok().map(|set| set.get().0.geometry());
        let trigger = arguments::set(trigger, geometry::given(&geometry).or(theirs))?;
        let packets = arguments::set(packets, Some(trigger.geometry()))?;
        let new = |budget: &mut _| Simple::new(trigger.clone(), packets.clone(), budget);
        Ok(solving(search(py, budget, new)?.into()))
    }

    /// The paper's "one fell swoop", which toggles everything that `trigger` implies.
    #[staticmethod]
    #[pyo3(signature = (trigger, *, budget = None))]
    fn swoop(trigger: &Bound<PyAny>, budget: Option<Whole>) -> Outcome<Word> {
        let py = trigger.py();
        let trigger = arguments::set(trigger, None)?;
        Ok(Word(search(py, budget, |budget| Simple::swoop(trigger.clone(), budget))?.into()))
    }

    /// The deductions as they are written, so that the last acts first.
    #[getter]
    fn factors(this: &Bound<Self>) -> Vec<Word> {
        let steps = this.as_super().get().0.parts().1.steps();
        steps.iter().rev().map(|step| Word(step.clone().into())).collect()
    }

    /// The packets that must be present. This and the methods below need a single deduction.
    #[getter]
    fn trigger(this: &Bound<Self>) -> Outcome<PacketSet> {
        Ok(PacketSet(simple(this)?.trigger().clone()))
    }

    /// The packets that are toggled.
    #[getter]
    fn packets(this: &Bound<Self>) -> Outcome<PacketSet> {
        Ok(PacketSet(simple(this)?.implied().clone()))
    }

    /// The least conjugate, which conjugate deductions share.
    #[pyo3(signature = (*, budget = None))]
    fn canonical(this: &Bound<Self>, budget: Option<Whole>) -> Outcome<Word> {
        let sigma = simple(this)?;
        Ok(Word(run(this.py(), budget, CanonOfDeduction::new(&sigma))?.canonical.into()))
    }

    /// A symmetry pi for which `pi * self * pi**-1` is `other`, or None.
    #[pyo3(signature = (other, *, budget = None))]
    fn symmetry_to(
        this: &Bound<Self>,
        other: &Bound<Self>,
        budget: Option<Whole>,
    ) -> Outcome<Option<Symmetry>> {
        let sigma = simple(this)?;
        let tau = simple(other)?;
        Ok(run(this.py(), budget, SameDeduction::new(&sigma, &tau))?.symmetry.map(Symmetry))
    }

    /// The `Group` of the symmetries that commute with this deduction.
    #[pyo3(signature = (*, budget = None))]
    fn automorphisms<'py>(
        this: &Bound<'py, Self>,
        budget: Option<Whole>,
    ) -> Outcome<Bound<'py, PyAny>> {
        let sigma = simple(this)?;
        Ok(group(this.py(), &run(this.py(), budget, AutOfDeduction::new(&sigma))?.group)?)
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        picture(this, "svg")
    }

    fn _repr_png_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        picture(this, "png")
    }
}

/// The number of primitives in the swap of two sets, and their product if it can be listed.
#[pyfunction]
pub fn factor(
    py: Python,
    first: &PacketSet,
    second: &PacketSet,
    budget: Option<Whole>,
) -> Outcome<(String, Option<Word>)> {
    let factors = run(py, budget, Factor::new(&first.0, &second.0))?.factors;
    Ok((factors.length().to_string(), factors.word().map(|word| Word(word.clone().into()))))
}
