//! The parts of geometries, sets and symmetries that the library keeps to itself.

use std::path::Path;

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::format::{read_geometry, write_whole};
use crate::group::Perm;
use crate::packet::{Geometry, Layout, Packet, PacketSet};
use crate::symmetry::{Group, Symmetry};

/// A geometry by its name, or else from that file.
pub fn geometry(name: &str) -> Result<Geometry> {
    read_geometry(name, Path::new(""))
}

/// A geometry's name, or the fields of its file, as JSON.
pub fn layout(geometry: &Geometry) -> String {
    serde_json::to_string(geometry.layout()).expect("a layout is plain data")
}

/// The inverse of [`layout`].
pub fn from_layout(json: &str) -> Result<Geometry> {
    let layout = serde_json::from_str::<Layout>(json);
    layout.map_err(|error| Error::input(error.to_string()))?.geometry()
}

/// An error unless the two are one geometry.
pub fn expect(geometry: &Geometry, other: &Geometry) -> Result<()> {
    geometry.ensure_same(other)
}

/// Each cell's row and column, in reading order.
pub fn cells(geometry: &Geometry) -> Vec<(usize, usize)> {
    (0..geometry.cell_count()).map(|cell| geometry.position(cell)).collect()
}

/// The cells of each house.
pub fn houses(geometry: &Geometry) -> Vec<Vec<(usize, usize)>> {
    let cells = |cells: &[usize]| cells.iter().map(|&cell| geometry.position(cell)).collect();
    geometry.houses().iter().map(|house| cells(&house.cells)).collect()
}

/// The digits that a set leaves to a cell.
pub fn candidates(set: &PacketSet, row: usize, column: usize) -> Result<Vec<usize>> {
    let geometry = set.geometry();
    let missing = || Error::input(format!("{geometry} has no cell r{row}c{column}"));
    geometry.cell_at(row, column).ok_or_else(missing)?;
    Ok((1..=geometry.size())
        .filter(|&digit| !set.contains(Packet { row, column, digit }))
        .collect())
}

/// A set as the program prints it: a puzzle if it is one, and else a character for each packet.
pub fn line(set: &PacketSet) -> String {
    set.line()
}

/// The line, or the packets by name if that is shorter.
pub fn briefly(set: &PacketSet) -> String {
    set.briefly()
}

/// Where a symmetry takes the `cells`, the `digits` or the `packets`, all counted from 0.
pub fn images(pi: &Symmetry, on: &str) -> Result<Vec<usize>> {
    match on {
        "cells" => Ok(pi.cells().images().collect()),
        "digits" => Ok(pi.digits().images().collect()),
        "packets" => Ok(pi.on_packets().images().collect()),
        _ => Err(Error::input("a symmetry acts on \"packets\", \"cells\" or \"digits\"")),
    }
}

/// The inverse of [`images`]. What is not named stays fixed.
pub fn from_images(geometry: &Geometry, on: &str, given: &[usize]) -> Result<Symmetry> {
    let (identity, size) = (Symmetry::identity(geometry), geometry.size());
    let count = images(&identity, on)?.len();
    let whole = (given.len() == count).then(|| Perm::from_images(given.iter().copied())).flatten();
    let whole = whole.ok_or_else(|| {
        Error::input(format!("this is no permutation of the {count} {on} of {geometry}, from 0"))
    })?;
    let parts = match on {
        "cells" => Some((whole, identity.digits().clone())),
        "digits" => Some((identity.cells().clone(), whole)),
        _ => Perm::from_images(given.iter().step_by(size).map(|index| index / size))
            .zip(Perm::from_images(given[..size].iter().map(|index| index % size))),
    };
    let keeps_houses = |cells: &Perm| {
        let image = |house: &[usize]| house.iter().map(|&cell| cells.image(cell)).collect_vec();
        let mut houses = geometry.houses().iter();
        houses.all(|house| geometry.house_with(image(&house.cells).into_iter()).is_some())
    };
    parts
        .filter(|(cells, _)| keeps_houses(cells))
        .map(|(cells, digits)| Symmetry::new(geometry, cells, digits))
        .filter(|pi| images(pi, on).is_ok_and(|images| images == given))
        .ok_or_else(|| {
            Error::input(format!("this permutation of the {on} is no symmetry of {geometry}"))
        })
}

/// Symmetries that generate a group.
pub fn generators(group: &Group) -> Vec<String> {
    group.words()
}

/// Writes a file whole or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_whole(path, bytes)
}
