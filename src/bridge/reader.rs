//! Files of puzzles, in and out.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;

use crate::error::{Error, Result, shorten};
use crate::format::{self, Entries, Format, Hints};
use crate::packet::{Geometry, PacketSet};

/// A file, or what it would hold.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// The text itself.
    Text(String),
    /// Its name.
    File(PathBuf),
}

impl Source {
    /// Hands over the whole text and its folder, and names the file in any error.
    pub(super) fn read<T>(
        &self,
        load: fn(&Path) -> Result<String>,
        work: impl FnOnce(&str, &Path) -> Result<T>,
    ) -> Result<T> {
        match self {
            Self::Text(text) => work(text, Path::new("")),
            Self::File(path) => work(&load(path)?, path.parent().unwrap_or(Path::new("")))
                .map_err(|error| error.within(path.display())),
        }
    }
}

/// Gives each packet set of a file, or what is wrong there, with its line and its note.
pub struct Reader {
    pub(super) name: Option<String>,
    pub(super) entries: Entries,
}

impl Reader {
    /// What is not given is recognised from the content.
    pub fn open(
        source: Source,
        geometry: Option<Geometry>,
        format: Option<&str>,
        column: Option<String>,
    ) -> Result<Self> {
        let hints = Hints { geometry, format: format.map(named).transpose()?, column };
        let (name, bytes): (_, Box<dyn Read + Send>) = match source {
            Source::Text(text) => (None, Box::new(Cursor::new(text))),
            Source::File(path) => {
                (Some(path.display().to_string()), Box::new(format::open(&path)?.0))
            }
        };
        Ok(Self { name, entries: Entries::new(bytes, hints) })
    }
}

impl Iterator for Reader {
    type Item = (usize, Result<PacketSet>, String);

    fn next(&mut self) -> Option<Self::Item> {
        let entry = self.entries.next()?;
        let set = entry.set.map_err(|error| self.name.iter().fold(error, Error::within));
        Some((entry.line, set, entry.note))
    }
}

/// One set from a line, or from several in any format that a file may have.
pub fn parse(text: &str, geometry: Option<&Geometry>) -> Result<PacketSet> {
    PacketSet::parse(text, geometry).or_else(|error| {
        if !text.trim().contains('\n') {
            return Err(error);
        }
        let reader = Reader::open(Source::Text(text.to_owned()), geometry.cloned(), None, None)?;
        let sets: Vec<_> = reader.take(2).map(|(_, set, _)| set).try_collect()?;
        let several = |_| Error::input("this text holds several sets; dejaku.read gives them all");
        sets.into_iter().exactly_one().map_err(several)
    })
}

/// The text of a file that holds these sets and their notes.
pub fn convert(sets: &[(&PacketSet, &str)], format: &str, lossy: bool) -> Result<String> {
    let format = named(format)?;
    if format == Format::Packets && sets.len() != 1 {
        return Err(Error::input(format!("a file of packets is one set, not {}", sets.len())));
    }
    let (head, foot) = format.wrapping();
    let end = if format.has_rows() && sets.len() > 1 { "\n\n" } else { "\n" };
    let mut text = head.to_owned();
    for (number, (set, note)) in (1..).zip(sets) {
        let body = format.write(set, note, lossy);
        text.extend([&*body.map_err(|error| error.within(format!("puzzle {number}")))?, end]);
    }
    Ok(text + foot)
}

fn named(name: &str) -> Result<Format> {
    Format::ALL.into_iter().find(|one| one.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let (name, known) = (shorten(name, 40), Format::ALL.iter().map(|one| one.name()));
        Error::input(format!(
            "there is no format named \"{name}\"; the formats are {}",
            known.format(", ")
        ))
    })
}
