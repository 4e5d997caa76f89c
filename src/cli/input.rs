//! What an argument stands for: itself, a file, or standard input.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use super::Options;
use crate::budget::Budget;
use crate::error::{Error, Result, shorten};
use crate::format::{Entries, Entry, read_text};
use crate::packet::{Geometry, PacketSet, is_notation};
use crate::solving::PacketMap;
use crate::symmetry::{Group, Symmetry};

/// The help text of every INPUT.
pub(super) const INPUT: &str =
    "A puzzle, a packet set, packets such as 'r1c2!=3', a file of those, or - for standard input";

/// The packet sets of an INPUT.
pub(super) struct Input {
    /// The file's name; `None` if the argument is the set itself.
    pub name: Option<String>,
    entries: Entries,
}

impl Input {
    pub fn open(argument: &str, geometry: Option<&Geometry>) -> Result<Self> {
        let name = argument.strip_prefix('@').unwrap_or(argument);
        let path = Path::new(name);
        let (name, source): (_, Box<dyn Read + Send>) = if name == "-" {
            (Some("standard input"), Box::new(io::stdin()))
        } else if name == argument && !path.exists() && is_literal(argument) {
            (
                None,
                Box::new(Cursor::new(
                    if argument.trim().is_empty() { "{}" } else { argument }.to_owned(),
                )),
            )
        } else if path.is_dir() {
            return Err(Error::input(format!("{name} is a folder, not a file of puzzles")));
        } else {
            (
                Some(name),
                Box::new(File::open(path).map_err(|error| Error::io("read", path, &error))?),
            )
        };
        Ok(Self { name: name.map(str::to_owned), entries: Entries::new(source, geometry.cloned()) })
    }

    pub fn has_more_at_hand(&self) -> bool {
        self.entries.has_more_at_hand()
    }

    /// The one packet set of an input that must not hold more.
    pub fn only(self) -> Result<PacketSet> {
        self.only_with_note().map(|(set, _)| set)
    }

    pub fn only_with_note(mut self) -> Result<(PacketSet, String)> {
        let Entry { set, note, .. } = self.next().expect("an empty input gives an error");
        let set = set?;
        match self.next() {
            None => Ok((set, note)),
            Some(second) => {
                second.set?;
                let cause = "this command takes one puzzle, and here is a second";
                Err(self.place(Error::input(cause).on_line(second.line)))
            }
        }
    }

    fn place(&self, error: Error) -> Error {
        self.name.iter().fold(error, Error::within)
    }
}

impl Iterator for Input {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let entry = self.entries.next()?;
        Some(Entry { set: entry.set.map_err(|error| self.place(error)), ..entry })
    }
}

/// Whether an argument that names no file is meant as packets, however mistyped, or as a file.
fn is_literal(argument: &str) -> bool {
    let text = argument.trim();
    let cell_like =
        text.bytes().filter(|byte| byte.is_ascii_digit() || b".*_-xX".contains(byte)).count();
    match is_notation(text) {
        true => text.contains(['=', '<', '≠']) || !text.contains(['.', '/']),
        false => !text.contains('/') && (4 * cell_like >= 3 * text.len() || cell_like >= 60),
    }
}

/// Reads an argument that may be `@FILE`, and names the file or the argument in any error.
pub(super) fn read<T>(
    argument: &str,
    what: &str,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    match argument.strip_prefix('@') {
        Some(file) => parse(&read_text(Path::new(file))?).map_err(|error| error.within(file)),
        None => parse(argument)
            .map_err(|error| error.within(format!("{what} \"{}\"", shorten(argument, 30)))),
    }
}

/// A PACKETS argument. Without a geometry, a puzzle's length chooses one.
pub(super) fn packets(
    argument: &str,
    what: &str,
    geometry: Option<&Geometry>,
) -> Result<PacketSet> {
    match argument.starts_with('@') {
        true => Input::open(argument, geometry)?.only(),
        false => read(argument, what, |text| PacketSet::parse(text, geometry)),
    }
}

/// A WORD argument that must be a symmetry of the grid.
pub(super) fn symmetry(argument: &str, geometry: &Geometry) -> Result<Symmetry> {
    read(argument, "word", |word| Symmetry::parse(word, geometry))
}

/// A WORD argument that may hold solving symmetries.
pub(super) fn map(argument: &str, geometry: &Geometry, budget: &mut Budget) -> Result<PacketMap> {
    read(argument, "word", |word| PacketMap::parse(word, geometry, budget))
}

impl Options {
    /// The one packet set of an INPUT.
    pub fn one_set(&self, argument: &str) -> Result<PacketSet> {
        Input::open(argument, self.given_geometry.as_ref())?.only()
    }

    /// The group of some WORD arguments. With none, it is the group of position symmetries.
    pub fn group(&self, arguments: &[String]) -> Result<Group> {
        let geometry = self.geometry();
        if arguments.is_empty() {
            return Ok(Group::positions(&geometry)?);
        }
        let word = |argument: &String| {
            read(argument, "word", |word| Symmetry::parse(word, &geometry).map(|_| word.to_owned()))
        };
        Group::parse(&arguments.iter().map(word).collect::<Result<Vec<_>>>()?, &geometry)
    }
}
