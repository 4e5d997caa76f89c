//! Unit propagation over a geometry's clauses and some lemmas.
//!
//! The geometry's clauses say "at least one" and, pair by pair, "at most one" of each constraint.
//! They are read from the geometry as they are needed. Each lemma is watched by two literals.

use std::collections::HashMap;

use crate::packet::Geometry;

/// ±(index + 1), positive where the digit is placed.
type Literal = i32;

/// Some clause has become false.
pub(super) struct Conflict;

pub(super) struct Propagator<'a> {
    geometry: &'a Geometry,
    values: Vec<Option<bool>>,
    /// The true literals, in order. The first `propagated` of them have been propagated.
    trail: Vec<Literal>,
    propagated: usize,
    lemmas: Vec<Vec<Literal>>,
    /// For a literal, the lemmas that have it as their first or second.
    watchers: HashMap<Literal, Vec<usize>>,
}

fn index(literal: Literal) -> usize {
    literal.unsigned_abs() as usize - 1
}

pub(super) fn placed(index: usize) -> Literal {
    index as Literal + 1
}

impl<'a> Propagator<'a> {
    pub fn new(geometry: &'a Geometry) -> Self {
        let values = vec![None; geometry.packet_count()];
        Self {
            geometry,
            values,
            trail: Vec::new(),
            propagated: 0,
            lemmas: Vec::new(),
            watchers: HashMap::new(),
        }
    }

    /// Adds a clause permanently, and propagates it.
    pub fn add(&mut self, clause: &[Literal]) -> Result<(), Conflict> {
        let mut open: Vec<_> =
            clause.iter().copied().filter(|&l| self.value(l) != Some(false)).collect();
        open.sort_unstable();
        open.dedup();
        match open[..] {
            [] => return Err(Conflict),
            [only] => self.assign(only)?,
            [first, second, ..] => {
                self.watchers.entry(first).or_default().push(self.lemmas.len());
                self.watchers.entry(second).or_default().push(self.lemmas.len());
                self.lemmas.push(open);
            }
        }
        self.propagate()
    }

    /// Whether denying the clause leads to a conflict.
    pub fn confirms(&mut self, clause: &[Literal]) -> bool {
        let before = self.trail.len();
        let denied = clause.iter().try_for_each(|&literal| self.assign(-literal));
        let confirmed = denied.and_then(|()| self.propagate()).is_err();
        for literal in self.trail.drain(before..) {
            self.values[index(literal)] = None;
        }
        self.propagated = before;
        confirmed
    }

    fn value(&self, literal: Literal) -> Option<bool> {
        self.values[index(literal)].map(|placed| placed == (literal > 0))
    }

    fn assign(&mut self, literal: Literal) -> Result<(), Conflict> {
        match self.value(literal) {
            Some(false) => return Err(Conflict),
            Some(true) => {}
            None => {
                self.values[index(literal)] = Some(literal > 0);
                self.trail.push(literal);
            }
        }
        Ok(())
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            self.propagate_rules(literal)?;
            self.propagate_lemmas(-literal)?;
        }
        Ok(())
    }

    fn propagate_rules(&mut self, literal: Literal) -> Result<(), Conflict> {
        let geometry = self.geometry;
        for constraint in geometry.constraints_of(index(literal)) {
            let members = geometry.constraints()[constraint].iter().map(|&member| placed(member));
            if literal > 0 {
                members
                    .filter(|&other| other != literal)
                    .try_for_each(|other| self.assign(-other))?;
            } else {
                let mut open = members.filter(|&member| self.value(member) != Some(false));
                let first = open.next().ok_or(Conflict)?;
                if open.next().is_none() {
                    self.assign(first)?;
                }
            }
        }
        Ok(())
    }

    fn propagate_lemmas(&mut self, falsified: Literal) -> Result<(), Conflict> {
        let Some(mut watchers) = self.watchers.remove(&falsified) else { return Ok(()) };
        let mut outcome = Ok(());
        watchers.retain(|&number| {
            if outcome.is_err() {
                return true;
            }
            if self.lemmas[number][0] == falsified {
                self.lemmas[number].swap(0, 1);
            }
            let lemma = &self.lemmas[number];
            if self.value(lemma[0]) == Some(true) {
                return true;
            }
            let spare = (2..lemma.len()).find(|&at| self.value(lemma[at]) != Some(false));
            match spare {
                Some(at) => {
                    self.watchers.entry(lemma[at]).or_default().push(number);
                    self.lemmas[number].swap(1, at);
                }
                None => outcome = self.assign(lemma[0]),
            }
            spare.is_none()
        });
        self.watchers.insert(falsified, watchers);
        outcome
    }
}
