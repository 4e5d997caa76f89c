//! Decides whether two words are one map, on all packet sets at once.
//!
//! Run on an unknown set, a word is a Boolean circuit: a trigger is an AND of wires, and a toggle
//! is an XOR with it. Both words are built into one circuit, in which equal gates are shared and
//! sums are kept as sets of terms, so that most equal outputs turn out to be the same wire. For the
//! other outputs a SAT solver looks for an input that tells them apart.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::PacketMap;
use crate::budget::{Budget, Unknown};
use crate::packet::{Geometry, PacketSet};
use crate::sat::{Literal, Sat};

/// A wire is its variable. The inputs come first: index + 1 is true where the packet is present.
type Wire = Literal;

/// A longer sum counts as one term, which keeps the work in step with the word's length.
const MAX_TERMS: usize = 64;

enum Gate {
    And(Vec<Wire>),
    Xor(Wire, Wire),
}

pub(super) struct Circuit {
    geometry: Geometry,
    /// In the order of their wires.
    gates: Vec<Gate>,
    products: FxHashMap<Vec<Wire>, Wire>,
    sums: FxHashMap<Vec<Wire>, Wire>,
    terms: FxHashMap<Wire, Vec<Wire>>,
}

impl Circuit {
    pub fn new(geometry: &Geometry) -> Self {
        let (products, sums, terms) = Default::default();
        Self { geometry: geometry.clone(), gates: Vec::new(), products, sums, terms }
    }

    /// The wire of each packet in the image of the unknown set.
    pub fn run(&mut self, map: &PacketMap, budget: &mut Budget) -> Result<Vec<Wire>, Unknown> {
        let (symmetry, solving) = map.parts();
        let mut wires = (1..=self.geometry.packet_count() as Wire).collect_vec();
        for step in solving.steps() {
            budget.spend((step.trigger().len() + step.implied().len()) as u64)?;
            let fires =
                self.and(step.trigger().indices().map(|index| wires[index]).sorted().collect());
            for index in step.implied().indices() {
                wires[index] = self.xor(wires[index], fires);
            }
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
        let mut sat = self.clauses();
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
            self.sums.insert(terms, wire);
            wire
        })
    }

    fn gate(&mut self, gate: Gate) -> Wire {
        self.gates.push(gate);
        (self.geometry.packet_count() + self.gates.len()) as Wire
    }

    /// Tseitin's clauses: each wire equals its gate.
    fn clauses(&self) -> Sat {
        let mut sat = Sat::new();
        for (wire, gate) in (self.geometry.packet_count() as Wire + 1..).zip(&self.gates) {
            match *gate {
                Gate::And(ref inputs) => {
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
}
