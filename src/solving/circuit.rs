//! Decides whether two words are one map, on all packet sets at once.
//!
//! Run on an unknown set, a word is a Boolean circuit: a trigger is an AND of wires, and a toggle
//! is an XOR with it. Both words are built into one circuit, in which equal gates are shared and
//! sums are kept as sets of terms, so that most equal outputs turn out to be the same wire. For the
//! other outputs a SAT solver looks for an input that tells them apart.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::word::SolvingSymmetry;
use crate::budget::{Budget, Unknown};
use crate::packet::{Geometry, PacketSet};
use crate::sat::{Literal, Sat};
use crate::symmetry::Symmetry;

/// A wire is its variable. The inputs come first: index + 1 is true where the packet is present.
type Wire = Literal;

/// A longer sum counts as one term, which keeps the work linear in the word's length.
const MAX_TERMS: usize = 64;

/// The most memory for a circuit, and then again for its clauses. The sizes in this file are
/// estimates, so that the limit falls at the same word on every machine.
const MAX_BYTES: usize = 400 << 20;
/// The memory of a gate and its entries in the tables, without its lists of wires.
const GATE_BYTES: usize = 240;

enum Gate {
    And(Vec<Wire>),
    Xor(Wire, Wire),
}

impl Gate {
    /// The memory of its variable and clauses in the SAT solver.
    fn clause_bytes(&self) -> usize {
        match self {
            Self::And(inputs) => 250 + 45 * inputs.len(),
            Self::Xor(..) => 500,
        }
    }
}

fn ensure_fits(bytes: usize) -> Result<(), Unknown> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    Err(Unknown::TooLarge(format!(
        "the words are too long to compare: their circuit passes the limit of {} MB",
        MAX_BYTES >> 20
    )))
}

pub(super) struct Circuit {
    geometry: Geometry,
    /// In the order of their wires.
    gates: Vec<Gate>,
    /// The wire of each AND, by its sorted inputs.
    products: FxHashMap<Vec<Wire>, Wire>,
    /// The wire of each XOR, by its sorted terms.
    sums: FxHashMap<Vec<Wire>, Wire>,
    /// The terms of each XOR that has fewer than [`MAX_TERMS`].
    terms: FxHashMap<Wire, Vec<Wire>>,
    /// The memory taken so far.
    bytes: usize,
}

impl Circuit {
    pub fn new(geometry: &Geometry) -> Self {
        Self {
            geometry: geometry.clone(),
            gates: Vec::new(),
            products: FxHashMap::default(),
            sums: FxHashMap::default(),
            terms: FxHashMap::default(),
            bytes: 0,
        }
    }

    /// The wire of each packet in the image of the unknown set under `symmetry * solving`.
    pub fn run(
        &mut self,
        symmetry: &Symmetry,
        solving: &SolvingSymmetry,
        budget: &mut Budget,
    ) -> Result<Vec<Wire>, Unknown> {
        let mut wires = (1..=self.geometry.packet_count() as Wire).collect_vec();
        for step in solving.steps() {
            budget.spend((step.trigger().len() + step.implied().len()) as u64)?;
            let fires =
                self.and(step.trigger().indices().map(|index| wires[index]).sorted().collect());
            for index in step.implied().indices() {
                wires[index] = self.xor(wires[index], fires);
            }
            ensure_fits(self.bytes)?;
        }
        Ok(symmetry.inverse().on_packets().images().map(|source| wires[source]).collect())
    }

    /// An input, other than those `excepted`, on which two lists of outputs differ.
    pub fn tell_apart(
        mut self,
        [left, right]: [Vec<Wire>; 2],
        excepted: &[&PacketSet],
        budget: &mut Budget,
    ) -> Result<Option<PacketSet>, Unknown> {
        let open = left.into_iter().zip(right).filter(|(left, right)| left != right);
        // Early wires first: what is learnt of them helps with the later ones.
        let open = open.sorted_by_key(|&(left, right)| left.max(right));
        let differences = open.map(|(left, right)| self.gate(Gate::Xor(left, right))).collect_vec();
        if differences.is_empty() {
            return Ok(None);
        }
        ensure_fits(self.gates.iter().map(Gate::clause_bytes).sum())?;
        // The tables are no longer needed, and the solver can use their memory.
        drop(self.products);
        drop(self.sums);
        drop(self.terms);
        let mut sat = clauses(self.geometry.packet_count(), self.gates);
        for set in excepted {
            let differs = |index: usize| (index as Wire + 1) * if set.has(index) { -1 } else { 1 };
            sat.add((0..self.geometry.packet_count()).map(differs));
        }
        for difference in differences {
            if sat.solve([difference], budget)? {
                let present =
                    (0..self.geometry.packet_count()).filter(|&index| sat.value(index as Wire + 1));
                return Ok(Some(PacketSet::from_indices(&self.geometry, present)));
            }
            sat.add([-difference]);
        }
        Ok(None)
    }

    fn and(&mut self, inputs: Vec<Wire>) -> Wire {
        self.products.get(&inputs).copied().unwrap_or_else(|| {
            let wire = self.gate(Gate::And(inputs.clone()));
            self.bytes += 2 * size_of_val(&inputs[..]);
            self.products.insert(inputs, wire);
            wire
        })
    }

    fn xor(&mut self, sum: Wire, term: Wire) -> Wire {
        let mut terms = self.terms.get(&sum).cloned().unwrap_or_else(|| vec![sum]);
        match terms.binary_search(&term) {
            Ok(at) => _ = terms.remove(at),
            Err(at) => terms.insert(at, term),
        }
        if let [only] = terms[..] {
            return only;
        }
        self.sums.get(&terms).copied().unwrap_or_else(|| {
            let wire = self.gate(Gate::Xor(sum, term));
            if terms.len() < MAX_TERMS {
                self.terms.insert(wire, terms.clone());
            }
            terms.shrink_to_fit();
            self.bytes += 2 * size_of_val(&terms[..]);
            self.sums.insert(terms, wire);
            wire
        })
    }

    fn gate(&mut self, gate: Gate) -> Wire {
        self.bytes += GATE_BYTES;
        self.gates.push(gate);
        (self.geometry.packet_count() + self.gates.len()) as Wire
    }
}

/// Tseitin's clauses: each wire after the `inputs` equals its gate.
fn clauses(inputs: usize, gates: Vec<Gate>) -> Sat {
    let mut sat = Sat::new();
    for (wire, gate) in (inputs as Wire + 1..).zip(gates) {
        match gate {
            Gate::And(inputs) => {
                inputs.iter().for_each(|&input| sat.add([-wire, input]));
                sat.add(inputs.iter().map(|input| -input).chain([wire]));
            }
            Gate::Xor(a, b) => {
                for clause in [[-wire, a, b], [-wire, -a, -b], [wire, -a, b], [wire, a, -b]] {
                    sat.add(clause);
                }
            }
        }
    }
    sat
}
