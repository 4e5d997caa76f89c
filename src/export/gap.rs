//! A subgroup as a GAP program.
//!
//! The permutations are the true ones, so orbits and stabilisers carry over. GAP composes from left
//! to right, so a word must be reversed there; the program defines `Compose` for that.

use itertools::Itertools;

use crate::budget::{Budget, Unknown};
use crate::group::Perm;
use crate::solving::MapGroup;
use crate::symmetry::{Group, Symmetry};

const COMPOSITION: &str =
    "# GAP's a * b does a first, but dejaku's does b first: write that as Compose(a, b).";

/// What GAP's points are.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Points {
    /// The cells in reading order, then the digits.
    CellsAndDigits,
    /// The houses, then the digits: the fewest points.
    HousesAndDigits,
    /// The packets, in the order of their indices.
    Packets,
}

impl Points {
    fn action(self, symmetry: &Symmetry) -> Perm {
        match self {
            Self::CellsAndDigits => symmetry.on_cells_and_digits(),
            Self::HousesAndDigits => symmetry.on_houses_and_digits(),
            Self::Packets => symmetry.on_packets(),
        }
    }

    fn names(self, group: &Group) -> Vec<String> {
        let geometry = group.geometry();
        let digits = (1..=geometry.size()).map(|digit| format!("digit {digit}"));
        match self {
            Self::CellsAndDigits => (0..geometry.cell_count())
                .map(|cell| geometry.cell_name(cell))
                .chain(digits)
                .collect(),
            Self::HousesAndDigits => {
                geometry.houses().iter().map(|house| house.name.clone()).chain(digits).collect()
            }
            Self::Packets => (0..geometry.packet_count())
                .map(|index| geometry.packet(index).to_string())
                .collect(),
        }
    }
}

fn permutation(perm: &Perm) -> String {
    let cycle = |cycle: &Vec<usize>| format!("({})", cycle.iter().map(|p| p + 1).join(","));
    if perm.is_identity() { "()".to_owned() } else { perm.cycles().iter().map(cycle).join("") }
}

/// A string literal. All but plain ASCII is escaped, so no text can become code.
fn string(text: &str) -> String {
    let byte = |byte: u8| match byte {
        b'"' | b'\\' | ..b' ' | 127.. => format!("\\{byte:03o}"),
        _ => char::from(byte).to_string(),
    };
    format!("\"{}\"", text.bytes().map(byte).join(""))
}

/// A GAP list, with `width` items on a line.
fn list(items: impl Iterator<Item = String>, width: usize) -> String {
    let lines = items.chunks(width);
    format!(
        "[{}\n]",
        lines.into_iter().map(|mut line| format!("\n  {}", line.join(", "))).join(",")
    )
}

/// A program that defines `G`, `generators`, `words`, `points` and `Compose`.
pub(crate) fn gap(group: &Group, points: Points) -> String {
    let perms = group.generators().iter().map(|generator| points.action(generator)).collect_vec();
    format!(
        "# A group of symmetries of {geometry}, of order {order}. dejaku GAP export, format 1.\n\
         # The point i stands for points[i], and generators[i] is the symmetry words[i].\n\
         {COMPOSITION}\n\
         points := {names};;\n\
         {definitions}",
        geometry = group.geometry(),
        order = group.order(),
        names = list(points.names(group).iter().map(|name| string(name)), group.geometry().size()),
        definitions = definitions(&group.words(), &perms),
    )
}

/// The same for a group with deductions, whose points are just numbers.
pub(crate) fn gap_of_maps(group: &MapGroup, budget: &mut Budget) -> Result<String, Unknown> {
    let action = group.action(budget)?;
    Ok(format!(
        "# A group of maps on the packet sets of {geometry}. dejaku GAP export, format 1.\n\
         # It acts faithfully on the points, and generators[i] is the map words[i].\n\
         {COMPOSITION}\n\
         points := [1 .. {degree}];;\n\
         {definitions}",
        geometry = group.geometry(),
        degree = action.degree(),
        definitions = definitions(group.words(), action.generators()),
    ))
}

fn definitions(words: &[String], perms: &[Perm]) -> String {
    // Only the names of position symmetries are known not to be GAP's own.
    let is_variable = |word: &str| {
        word.starts_with(['r', 't', 'g', 'B', 'S', 'R', 'C'])
            && word.bytes().skip(1).all(|byte| byte.is_ascii_digit())
    };
    let variables = words.iter().zip(1..).filter(|(word, _)| is_variable(word));
    let variables = variables.map(|(word, place)| format!("{word} := generators[{place}];;\n"));
    format!(
        "words := {words};;\n\
         generators := {perms};;\n\
         {variables}\
         Compose := function(factors...) return Product(Reversed(factors), ()); end;;\n\
         G := Group(generators, ());;\n",
        words = list(words.iter().map(|word| string(word)), 1),
        perms = list(perms.iter().map(permutation), 1),
        variables = variables.format(""),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_string() {
        assert_eq!(string("a\"\\\n∘"), r#""a\042\134\012\342\210\230""#);
    }
}
