//! Families of maps on the sets of a 2×2 grid, and their properties.

use itertools::{Itertools, iproduct};

use crate::conjecture::{Mask, Toggle, Universe};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    Identity,
    Primitive,
    Simple,
    TwoPrimitives,
    /// Every F(T, S), whether or not T triggers S.
    Toggles,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Property {
    Primitive,
    Simple,
    Solving,
    Involution,
}

/// A product of two toggles, the second of which acts first.
type Product = [Toggle; 2];

pub(super) fn apply([last, first]: Product, set: Mask) -> Mask {
    last.apply(first.apply(set))
}

pub(super) fn name(universe: &Universe, product: Product) -> String {
    let factors = product.into_iter().filter(|&toggle| toggle != Toggle::IDENTITY);
    let word = factors.map(|toggle| universe.name(toggle)).join(" * ");
    if word.is_empty() { "e".to_owned() } else { word }
}

impl Family {
    pub fn members(self, universe: &Universe) -> impl Iterator<Item = Product> + use<> {
        let last = match self {
            Self::Identity => vec![Toggle::IDENTITY],
            Self::Primitive | Self::TwoPrimitives => universe.primitives().collect(),
            Self::Simple => universe.simple().collect(),
            Self::Toggles => universe.toggles().collect(),
        };
        let first = if self == Self::TwoPrimitives { last.clone() } else { vec![Toggle::IDENTITY] };
        iproduct!(last, first).map(Product::from)
    }
}

impl Property {
    /// Decided from the map's values alone, and not from how it is written.
    pub fn holds_for(self, universe: &Universe, map: impl Fn(Mask) -> Mask) -> bool {
        match self {
            Self::Involution => universe.sets().all(|set| map(map(set)) == set),
            Self::Solving => is_solving(universe, map),
            Self::Simple => is_simple(universe, map),
            Self::Primitive => {
                toggled(universe, &map).is_power_of_two() && is_simple(universe, map)
            }
        }
    }
}

fn is_solving(universe: &Universe, map: impl Fn(Mask) -> Mask) -> bool {
    let keeps_variety = |set| universe.variety(map(set)) == universe.variety(set);
    let mut is_image = vec![false; universe.sets().len()];
    let has_new_image = |set| !std::mem::replace(&mut is_image[map(set)], true);
    universe.puzzles().all(keeps_variety) && universe.sets().all(has_new_image)
}

/// S, if the map is some F(T, S): the full set contains every trigger.
fn toggled(universe: &Universe, map: impl Fn(Mask) -> Mask) -> Mask {
    map(universe.full()) ^ universe.full()
}

fn is_simple(universe: &Universe, map: impl Fn(Mask) -> Mask) -> bool {
    let full = universe.full();
    let implied = toggled(universe, &map);
    // A packet is in T if the full set without it is left alone.
    let is_in_trigger = |packet: &Mask| implied != 0 && map(full ^ packet) == full ^ packet;
    let trigger = universe.singles().filter(is_in_trigger).sum();
    let toggle = Toggle { trigger, implied };
    trigger & implied == 0
        && universe.triggers(trigger, implied)
        && universe.sets().rev().all(|set| map(set) == toggle.apply(set))
}
