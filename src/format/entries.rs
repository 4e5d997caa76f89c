//! Reads the packet sets of a file as it goes: one a line, or one in packet notation for the file.

use std::io::{BufRead, BufReader, Read};

use crate::error::{Error, Result};
use crate::packet::{Geometry, PacketSet, is_notation};

/// For a line, and for a file of packet notation.
const MAX_BYTES: usize = 4 << 20;
/// What may stand between a puzzle and its note.
const SEPARATORS: [char; 6] = [' ', '\t', ';', ',', '|', '#'];

/// One packet set of the input, or what is wrong there.
pub(crate) struct Entry {
    /// Where it starts, from 1.
    pub line: usize,
    pub set: Result<PacketSet>,
    /// What followed it on its line.
    pub note: String,
}

pub(crate) struct Entries {
    reader: BufReader<Box<dyn Read + Send>>,
    geometry: Option<Geometry>,
    line: usize,
    after_cr: bool,
    started: bool,
    ended: bool,
}

impl Entries {
    /// Without a geometry, each line's length chooses one.
    pub fn new(source: Box<dyn Read + Send>, geometry: Option<Geometry>) -> Self {
        Self {
            reader: BufReader::with_capacity(1 << 16, source),
            geometry,
            line: 0,
            after_cr: false,
            started: false,
            ended: false,
        }
    }

    /// Whether another line has arrived, so that reading it will not wait.
    pub fn has_more_at_hand(&self) -> bool {
        self.reader.buffer().trim_ascii_start().iter().any(is_line_end)
    }

    /// A line ends in LF, CR LF or CR. It is given with LF.
    fn read_line(&mut self) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        self.line += 1;
        while bytes.len() <= MAX_BYTES {
            let buffer = self
                .reader
                .fill_buf()
                .map_err(|error| Error::input(format!("cannot read on: {error}")))?;
            if std::mem::take(&mut self.after_cr) && buffer.starts_with(b"\n") {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(is_line_end);
            let (length, is_last) = (end.unwrap_or(buffer.len()), buffer.is_empty());
            bytes.extend_from_slice(&buffer[..length]);
            self.after_cr = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if is_last && bytes.is_empty() {
                return Ok(None);
            } else if is_last || end.is_some() {
                return Ok(Some(
                    [String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'), "\n"].concat(),
                ));
            }
        }
        Err(too_long("line"))
    }

    fn read_entry(&mut self) -> Result<Option<Entry>> {
        while let Some(text) = self.read_line()? {
            let (line, body) = (self.line, text.trim_start());
            if body.is_empty() || body.starts_with('#') {
                continue;
            }
            if !std::mem::replace(&mut self.started, true) && is_notation(body) {
                return self.read_notation(text).map(Some);
            }
            let end = body.find(SEPARATORS).filter(|&end| end > 0).unwrap_or(body.len());
            let (puzzle, note) = text.split_at(text.len() - body.len() + end);
            let set = match is_notation(body) {
                true => Err(Error::input(
                    "packets by name cannot stand among puzzles; give them a file of their own",
                )),
                false => PacketSet::parse(puzzle, self.geometry.as_ref()),
            };
            let note = note.trim_start_matches(&SEPARATORS[..5]).trim().to_owned();
            return Ok(Some(Entry { line, set: set.map_err(|error| error.on_line(line)), note }));
        }
        if self.started { Ok(None) } else { Err(Error::input("no puzzle in the file")) }
    }

    /// The rest of the file is one set.
    fn read_notation(&mut self, first: String) -> Result<Entry> {
        let line = self.line;
        let mut text = "\n".repeat(line - 1) + &first;
        while let Some(more) = self.read_line()? {
            text += &more;
            if text.len() > MAX_BYTES {
                return Err(too_long("list of packets"));
            }
        }
        Ok(Entry {
            line,
            set: PacketSet::parse(&text, self.geometry.as_ref()),
            note: String::new(),
        })
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn too_long(what: &str) -> Error {
    Error::input(format!("the {what} is longer than the limit of {} MB", MAX_BYTES >> 20))
}

impl Iterator for Entries {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        if self.ended {
            return None;
        }
        let read = self.read_entry();
        self.ended = !matches!(read, Ok(Some(_)));
        read.unwrap_or_else(|error| {
            Some(Entry { line: self.line, set: Err(error), note: String::new() })
        })
    }
}
