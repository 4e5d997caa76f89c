//! A packet set as an exact-cover problem, for SAT solvers, integer programming and algebra.
//!
//! There is a variable for each packet, which is 1 where that digit is placed, and the set's
//! packets are 0. Nothing is simplified, so the other program's answer is independent of our
//! solver.

use itertools::Itertools;

use super::{clashes, variable};
use crate::packet::PacketSet;

/// The comment at the top, with `mark` before each line.
fn heading(mark: &str, set: &PacketSet, format: &str, legend: &str) -> String {
    let geometry = set.geometry();
    let size = set.len();
    format!(
        "{mark} The boards of a {geometry} set of size {size}. dejaku {format} export, format 1.\n\
         {mark} {legend}\n"
    )
}

/// A formula in DIMACS CNF whose models are the boards. Its variables are those of a certificate.
pub(crate) fn dimacs(set: &PacketSet) -> String {
    let geometry = set.geometry();
    let packets = set.indices().map(|index| format!("-{} 0\n", index + 1));
    let at_least_one =
        |members: &Vec<usize>| format!("{} 0\n", members.iter().map(|index| index + 1).format(" "));
    let at_most_one = clashes(geometry).map(|(a, b)| format!("-{} -{} 0\n", a + 1, b + 1));
    let rules = geometry.constraints().iter().map(at_least_one).chain(at_most_one);
    let clauses = packets.chain(rules).collect_vec();
    let legend = format!(
        "The variable {} * cell + digit is true where that digit is placed. Cells count from 0.",
        geometry.size()
    );
    format!(
        "{}p cnf {} {}\n{}",
        heading("c", set, "DIMACS", &legend),
        geometry.packet_count(),
        clauses.len(),
        clauses.concat()
    )
}

const NAMES: &str = "The variable r1c2d3 is 1 where row 1, column 2 has the digit 3.";

/// The variables, with a line for each cell.
fn variables(set: &PacketSet, between: &str) -> Vec<String> {
    let geometry = set.geometry();
    let line =
        |cell: &Vec<usize>| cell.iter().map(|&index| variable(geometry, index)).join(between);
    geometry.constraints()[..geometry.cell_count()].iter().map(line).collect()
}

/// A 0-1 program in the CPLEX LP format, whose feasible points are the boards.
pub(crate) fn lp(set: &PacketSet) -> String {
    let geometry = set.geometry();
    let name = |&index: &usize| variable(geometry, index);
    let rule = |(number, members): (usize, &Vec<usize>)| {
        format!(" one_{number}: {} = 1\n", members.iter().map(name).format(" + "))
    };
    // As bounds, these would be overridden by the list of binary variables.
    let packets = set.indices().map(|index| format!(" no_{0}: {0} = 0\n", name(&index)));
    format!(
        "{}Minimize\n nothing: 0 {}\nSubject To\n{}Binary\n {}\nEnd\n",
        heading("\\", set, "LP", NAMES),
        name(&0),
        (1..).zip(geometry.constraints()).map(rule).chain(packets).format(""),
        variables(set, " ").join("\n "),
    )
}

/// A Singular program that defines the paper's Boolean ideal `I`, whose zeros are the boards.
pub(crate) fn singular(set: &PacketSet) -> String {
    let geometry = set.geometry();
    let name = |index: usize| variable(geometry, index);
    let sum =
        |members: &Vec<usize>| members.iter().map(|&index| name(index) + " + ").join("") + "1";
    let products = clashes(geometry).map(|(a, b)| format!("{} * {}", name(a), name(b)));
    let squares = (0..geometry.packet_count()).map(|index| format!("{0}^2 + {0}", name(index)));
    let ideals = [
        ideal("packets", set.indices().map(name), geometry.size()),
        ideal("sums", geometry.constraints().iter().map(sum), 1),
        ideal("products", products, 4),
        ideal("squares", squares, 4),
    ];
    format!(
        "{}// I is radical, so vdim(std(I)) is the number of boards.\n\
         ring R = 2, (\n  {}), dp;\n{}\
         ideal I = packets, sums, products, squares;\n",
        heading("//", set, "Singular", NAMES),
        variables(set, ", ").join(",\n  "),
        ideals.concat(),
    )
}

/// A definition in Singular, with `width` generators on a line.
fn ideal(name: &str, generators: impl Iterator<Item = String>, width: usize) -> String {
    let lines = generators.pad_using(1, |_| "0".to_owned()).chunks(width);
    format!(
        "ideal {name} =\n  {};\n",
        lines.into_iter().map(|mut line| line.join(", ")).join(",\n  ")
    )
}
