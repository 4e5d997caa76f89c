//! What an argument stands for: itself, a file, or standard input.

use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Options;
use super::output::Meter;
use crate::budget::Budget;
use crate::error::{Error, Result, plain, shorten};
use crate::format::{self, Batch, Entries, Entry, Hints, read_text};
use crate::packet::{Geometry, PacketSet, is_cell, is_notation};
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
    /// The bytes that have been read, and the file's length.
    read: Arc<AtomicU64>,
    length: Option<u64>,
    /// The bytes whose puzzles have been taken, or 0 if that is not known.
    taken: Arc<AtomicU64>,
    is_typed: bool,
}

/// Counts the bytes of a source as they are read.
struct Counted(Box<dyn Read + Send>, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&bytes| _ = self.1.fetch_add(bytes as u64, Ordering::Relaxed))
    }
}

impl Input {
    fn open(argument: &str, hints: Hints) -> Result<Self> {
        let name = argument.strip_prefix('@').unwrap_or(argument);
        let (path, is_typed) = (Path::new(name), name == "-" && io::stdin().is_terminal());
        let (name, source, length): (_, Box<dyn Read + Send>, _) = if name == "-" {
            (Some("standard input"), Box::new(io::stdin()), None)
        } else if name == argument && !path.exists() && is_literal(argument) {
            let text = if argument.trim().is_empty() { "{}" } else { argument };
            (None, Box::new(Cursor::new(text.to_owned())), None)
        } else {
            let (file, length) = format::open(path)?;
            (Some(name), Box::new(file), length)
        };
        let read = Arc::<AtomicU64>::default();
        let entries = Entries::new(Box::new(Counted(source, read.clone())), hints);
        Ok(Self {
            name: name.map(str::to_owned),
            entries,
            read,
            length,
            taken: Arc::default(),
            is_typed,
        })
    }

    /// The set of the next entry, if it has one.
    pub fn peek(&mut self) -> Option<&PacketSet> {
        self.entries.peek(0)?.set.as_ref().ok()
    }

    pub fn has_second(&mut self) -> bool {
        self.entries.peek(1).is_some()
    }

    /// An error if there is a second entry, against the `rule`.
    pub fn expect_one(&mut self, rule: &str) -> Result<()> {
        let Some(second) = self.entries.peek(1) else { return Ok(()) };
        let another = Error::input(format!("{rule}, and here is a second")).on_line(second.line);
        let mut faults =
            [0, 1].map(|at| self.entries.peek(at)?.set.clone().err()).into_iter().flatten();
        Err(self.place(faults.next().unwrap_or(another)))
    }

    pub fn take_batch(&mut self, bytes: usize, batch: &mut Batch) -> bool {
        let has_any = self.entries.take_batch(bytes, batch);
        self.note_progress();
        has_any
    }

    fn note_progress(&self) {
        let read = self.read.load(Ordering::Relaxed) as f64;
        let taken = self.entries.share_taken().map_or(0.0, |share| share * read);
        self.taken.store(taken as u64, Ordering::Relaxed);
    }

    pub fn meter(&self) -> Meter {
        Meter::new(self.taken.clone(), self.length, self.is_typed)
    }

    /// The one packet set of an input that must not hold more.
    pub fn only(self) -> Result<PacketSet> {
        self.only_with_note().map(|(set, _)| set)
    }

    pub fn only_with_note(mut self) -> Result<(PacketSet, String)> {
        self.expect_one("this command takes one puzzle")?;
        let Entry { set, note, .. } = self.next().expect("an empty input gives an error");
        Ok((set?, note))
    }

    fn place(&self, error: Error) -> Error {
        self.name.iter().fold(error, Error::within)
    }
}

impl Iterator for Input {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let entry = self.entries.next()?;
        self.note_progress();
        Some(Entry { set: entry.set.map_err(|error| self.place(error)), ..entry })
    }
}

/// Whether an argument that names no file is meant as packets, however mistyped, or as a file.
fn is_literal(argument: &str) -> bool {
    let text: String = argument.trim().chars().map(plain).collect();
    let is_cell_like = |byte: &u8| is_cell(*byte) || b" ,|[]".contains(byte);
    let cell_like = text.bytes().filter(is_cell_like).count();
    match is_notation(&text) {
        _ if text.contains('\n') => true,
        true => text.contains(['=', '<', '≠']) || !text.contains(['.', '/']),
        false if text.contains('/') => cell_like + 8 == text.len() && cell_like == 81,
        false => 4 * cell_like >= 3 * text.len() || cell_like >= 60,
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
        true => {
            Input::open(argument, Hints { geometry: geometry.cloned(), ..Hints::default() })?.only()
        }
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
    /// The packet sets of an INPUT.
    pub fn open(&self, argument: &str) -> Result<Input> {
        Input::open(argument, self.hints())
    }

    /// The one packet set of an INPUT.
    pub fn one_set(&self, argument: &str) -> Result<PacketSet> {
        self.open(argument)?.only()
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
