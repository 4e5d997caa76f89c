//! The answers of `group info` and `group stabiliser`.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;
use serde::Serialize;

use super::{Count, field, list, numbers, table};
use crate::budget::Budget;
use crate::symmetry::{Group, Symmetry};

/// A group by its order and generators.
#[derive(Serialize)]
struct Subgroup {
    #[serde(serialize_with = "crate::answer::text")]
    order: BigUint,
    generators: Vec<String>,
}

impl Subgroup {
    fn of(group: &Group) -> Self {
        Self { order: group.order(), generators: group.words() }
    }
}

/// Each kind of orbit, the smallest first.
#[derive(Serialize)]
struct Orbits {
    cell_orbits: Vec<Vec<String>>,
    digit_orbits: Vec<Vec<usize>>,
    packet_orbit_sizes: Vec<usize>,
}

impl Orbits {
    fn of(group: &Group) -> Self {
        fn named<T>(orbits: Vec<Vec<usize>>, name: impl Fn(usize) -> T) -> Vec<Vec<T>> {
            let by_size = orbits.into_iter().sorted_by_key(Vec::len);
            by_size.map(|orbit| orbit.into_iter().map(&name).collect()).collect()
        }
        Self {
            cell_orbits: named(group.cell_orbits(), |cell| group.geometry().cell_name(cell)),
            digit_orbits: named(group.digit_orbits(), |digit| digit + 1),
            packet_orbit_sizes: group.packet_orbits().iter().map(Vec::len).sorted().collect(),
        }
    }
}

impl fmt::Display for Orbits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summary = |sizes: Vec<usize>| {
            let run = |(count, size)| format!("{count} of size {size}");
            list(sizes.iter().dedup_with_count().map(run))
        };
        field(f, "orbits on cells", summary(self.cell_orbits.iter().map(Vec::len).collect()))?;
        field(f, "orbits on digits", summary(self.digit_orbits.iter().map(Vec::len).collect()))?;
        field(f, "orbits on packets", summary(self.packet_orbit_sizes.clone()))
    }
}

#[derive(Serialize)]
pub(crate) struct Stabiliser {
    #[serde(flatten)]
    group: Subgroup,
    #[serde(flatten)]
    orbits: Orbits,
}

impl Stabiliser {
    pub fn of(group: &Group, cell: usize, digit: Option<usize>) -> Self {
        let stabiliser = group.stabiliser(cell, digit);
        Self { group: Subgroup::of(&stabiliser), orbits: Orbits::of(&stabiliser) }
    }
}

impl fmt::Display for Stabiliser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        field(f, "order", &self.group.order)?;
        field(f, "generators", list(&self.group.generators))?;
        self.orbits.fmt(f)?;
        let orbits = self.orbits.cell_orbits.iter();
        table(f, ["size", "cells"], orbits.map(|cells| [cells.len().to_string(), cells.join(" ")]))
    }
}

#[derive(Serialize)]
struct Centre {
    #[serde(flatten)]
    group: Subgroup,
    /// The orders of its cyclic factors.
    invariants: Vec<usize>,
}

#[derive(Serialize)]
struct ConjugacyClass {
    element_order: Count,
    size: Count,
    representative: Symmetry,
}

/// The classes and elements of one order.
#[derive(Serialize)]
struct ElementOrder {
    element_order: Count,
    classes: usize,
    elements: Count,
}

#[derive(Serialize)]
pub(crate) struct Info {
    #[serde(flatten)]
    group: Subgroup,
    #[serde(flatten)]
    orbits: Orbits,
    classes: Option<usize>,
    centre: Option<Centre>,
    abelian: bool,
    solvable: bool,
    derived_length: Option<usize>,
    derived_series: Vec<Subgroup>,
    abelianisation: Vec<usize>,
    element_orders: Option<Vec<ElementOrder>>,
    conjugacy_classes: Option<Vec<ConjugacyClass>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unknown: bool,
    /// Why a field is null.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    reasons: BTreeMap<&'static str, String>,
    #[serde(skip)]
    lists_classes: bool,
}

impl Info {
    /// The plain form `lists_classes` only on request, since they may be thousands.
    pub fn of(group: &Group, lists_classes: bool, budget: &mut Budget) -> Self {
        let centre = group.centre(budget).map(|centre| Centre {
            group: Subgroup::of(&centre),
            invariants: centre.abelian_invariants(),
        });
        let class = |(representative, size): (Symmetry, BigUint)| ConjugacyClass {
            element_order: Count(representative.order()),
            size: Count(size),
            representative,
        };
        let classes = group.conjugacy_classes(budget);
        let classes = classes.map(|classes| classes.into_iter().map(class).collect_vec());
        let failures = [("centre", centre.as_ref().err()), ("classes", classes.as_ref().err())];
        let reasons: BTreeMap<_, _> =
            failures.into_iter().filter_map(|(what, why)| Some((what, why?.to_string()))).collect();

        let series = group.derived_series().iter().map(Subgroup::of).collect_vec();
        let solvable = series.last().is_some_and(|last| last.order == 1u8.into());
        let classes = classes.ok();
        Self {
            group: Subgroup::of(group),
            orbits: Orbits::of(group),
            classes: classes.as_ref().map(Vec::len),
            centre: centre.ok(),
            abelian: solvable && series.len() <= 2,
            solvable,
            derived_length: solvable.then(|| series.len() - 1),
            derived_series: series,
            abelianisation: group.abelian_invariants(),
            element_orders: classes.as_deref().map(element_orders),
            conjugacy_classes: classes,
            unknown: !reasons.is_empty(),
            reasons,
            lists_classes,
        }
    }

    /// A value, or else why it is missing.
    fn known(&self, what: &str, value: Option<String>) -> String {
        value.unwrap_or_else(|| format!("unknown: {}", self.reasons[what]))
    }
}

fn element_orders(classes: &[ConjugacyClass]) -> Vec<ElementOrder> {
    let total = |classes: &[ConjugacyClass]| ElementOrder {
        element_order: classes[0].element_order.clone(),
        classes: classes.len(),
        elements: Count(classes.iter().map(|class| &class.size.0).sum()),
    };
    classes.chunk_by(|a, b| a.element_order == b.element_order).map(total).collect()
}

/// An abelian group such as "C2^3 × C9".
fn abelian(invariants: &[usize]) -> String {
    let power = |(count, order): (usize, &usize)| match count {
        1 => format!("C{order}"),
        _ => format!("C{order}^{count}"),
    };
    match invariants {
        [] => "trivial".to_owned(),
        _ => invariants.iter().dedup_with_count().map(power).join(" × "),
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        field(f, "order", &self.group.order)?;
        field(f, "generators", list(&self.group.generators))?;
        self.orbits.fmt(f)?;
        let classes = self.classes.map(|classes| classes.to_string());
        field(f, "conjugacy classes", self.known("classes", classes))?;
        let centre =
            self.centre.as_ref().map(|Centre { group, invariants }| match invariants[..] {
                [] => abelian(invariants),
                _ => format!("{}, generated by {}", abelian(invariants), list(&group.generators)),
            });
        field(f, "centre", self.known("centre", centre))?;
        field(f, "derived series", self.derived_series.iter().map(|term| &term.order).join(" > "))?;
        let length = self.derived_length.map(|length| length.to_string());
        field(f, "derived length", length.as_deref().unwrap_or("none: it is not solvable"))?;
        field(f, "abelianisation", abelian(&self.abelianisation))?;

        if let Some(orders) = &self.element_orders {
            let row = |of: &ElementOrder| {
                [of.element_order.0.to_string(), of.classes.to_string(), of.elements.0.to_string()]
            };
            numbers(f, ["element order", "classes", "elements"], orders.iter().map(row))?;
        }
        if let Some(classes) = self.conjugacy_classes.as_ref().filter(|_| self.lists_classes) {
            let row = |class: &ConjugacyClass| {
                let (order, size) = (&class.element_order.0, &class.size.0);
                [order.to_string(), size.to_string(), class.representative.to_string()]
            };
            table(f, ["element order", "size", "representative"], classes.iter().map(row))?;
        }
        Ok(())
    }
}
