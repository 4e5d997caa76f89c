//! Writes a symmetry as a readable word, though not always a shortest one.
//!
//! On a grid of boxes, every position symmetry is a turn or a transposition after swaps of bands,
//! rows, stacks and columns, and sorting finds those. Otherwise the geometry's generators serve.

use std::fmt::Write;

use itertools::Itertools;

use super::Symmetry;
use super::element::on_houses;
use super::letter::{Alphabet, Letter, Strip};
use super::positions::Positions;
use crate::budget::Budget;
use crate::group::{Perm, Words};
use crate::packet::{Geometry, digit_char};

/// Up to this order, a shortest word in the generators takes a fraction of a millisecond.
const MAX_SEARCHED_ORDER: u32 = 100_000;

const TIMES: &str = " * ";

pub(super) fn spell(symmetry: &Symmetry) -> String {
    let geometry = symmetry.geometry();
    let cells = symmetry.cells();
    let mut word =
        in_letters(geometry, cells).unwrap_or_else(|| in_generators(geometry, cells).join(TIMES));
    let cycles = symmetry.digits().cycles();
    if !word.is_empty() && !cycles.is_empty() {
        word += TIMES;
    }
    for cycle in cycles {
        word.push('(');
        word.extend(cycle.into_iter().map(|digit| digit_char(digit + 1)));
        word.push(')');
    }
    if word.is_empty() { product(Vec::new()) } else { word }
}

/// Factors joined into a word.
pub(super) fn product(factors: Vec<String>) -> String {
    if factors.is_empty() { "e".to_owned() } else { factors.join(TIMES) }
}

/// Names, with each run written as a power.
pub(super) fn powers<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let power = |(count, name): (usize, &str)| {
        if count == 1 { name.to_owned() } else { format!("{name}^{count}") }
    };
    names.dedup_with_count().map(power).collect()
}

fn in_letters(geometry: &Geometry, cells: &Perm) -> Option<String> {
    let alphabet = Alphabet::of(geometry);
    let ends = [
        (Letter::Turn, 0),
        (Letter::Transpose, 1),
        (Letter::Turn, 1),
        (Letter::Turn, 2),
        (Letter::Turn, 3),
    ];
    let attempt = |(last, power): (Letter, usize)| {
        let undo = |(row, column)| match last {
            Letter::Transpose => (column, row),
            _ => (geometry.side() + 1 - column, row),
        };
        let rest = |cell| (0..power).fold(geometry.position(cells.image(cell)), |at, _| undo(at));
        let swaps =
            (power == 0 || alphabet.get(last).is_some()).then(|| swaps(geometry, rest))??;
        swaps.iter().all(|&swap| alphabet.get(swap).is_some()).then_some((last, power, swaps))
    };
    let (last, power, swaps) = ends
        .into_iter()
        .filter_map(attempt)
        .min_by_key(|(_, power, swaps)| power.min(&1) + swaps.len())?;
    let mut word = powers(std::iter::repeat_n(last.to_string().as_str(), power)).concat();
    word.reserve(128);
    for swap in swaps {
        word += if word.is_empty() { "" } else { TIMES };
        write!(word, "{swap}").expect("a string takes all writes");
    }
    Some(word)
}

/// The swaps that take each cell to its `image`, if that keeps rows and columns whole.
fn swaps(geometry: &Geometry, image: impl Fn(usize) -> (usize, usize)) -> Option<Vec<Letter>> {
    let mut rows = vec![0; geometry.side()];
    let mut columns = vec![0; geometry.side()];
    for cell in 0..geometry.cell_count() {
        let from = geometry.position(cell);
        let to = image(cell);
        for (known, image) in [(&mut rows[from.0 - 1], to.0), (&mut columns[from.1 - 1], to.1)] {
            if ![0, image].contains(&std::mem::replace(known, image)) {
                return None;
            }
        }
    }
    let mut swaps = Vec::with_capacity(2 * geometry.side());
    for (mut images, strips) in
        [(rows, [Strip::Band, Strip::Row]), (columns, [Strip::Stack, Strip::Column])]
    {
        for strip in strips {
            let thickness = strip.thickness(geometry);
            for home in 1..=images.len() / thickness {
                let found = (images[(home - 1) * thickness] - 1) / thickness + 1;
                if found > home {
                    images
                        .iter_mut()
                        .for_each(|line| *line = strip.swap(geometry, home, found, *line));
                    swaps.push(Letter::Swap(strip, home, found));
                }
            }
        }
    }
    Some(swaps)
}

fn in_generators(geometry: &Geometry, cells: &Perm) -> Vec<String> {
    let positions =
        Positions::of(geometry).expect("a symmetry beyond the letters came from the group");
    let houses = on_houses(geometry, cells).expect("it is a position symmetry");
    let name = |generator: usize| positions.generators[generator].0.as_str();
    if positions.group.order() <= MAX_SEARCHED_ORDER.into()
        && let Ok(Some(word)) = positions.group.shortest_word(&houses, &mut Budget::unlimited())
    {
        return powers(word.into_iter().map(name));
    }
    let word = geometry.table(|| Words::new(&positions.group)).word(&houses);
    let power = |(generator, exponent)| match exponent {
        1 => name(generator).to_owned(),
        _ => format!("{}^{exponent}", name(generator)),
    };
    word.expect("the generators give every position symmetry").into_iter().map(power).collect()
}
