//! The fields of one claim, read as the types that its kind needs.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;
use toml::{Spanned, Value};

use crate::budget::Budget;
use crate::error::{Error, Result, Scanner, nearest, shorten};
use crate::packet::{Geometry, PacketSet};
use crate::solving::PacketMap;
use crate::symmetry::Group;

pub(super) type Table = BTreeMap<String, Spanned<Value>>;

/// The most bytes of a value once its names are replaced, and of all names together.
const MAX_BYTES: usize = 4 << 20;
const MAX_NAMES: usize = 1000;

/// The `[names]` of a file: `$P` in a value stands for the text named P.
#[derive(Default)]
pub(super) struct Names(Vec<(String, String)>);

impl Names {
    /// A name may use those before it.
    pub fn define(&mut self, name: &str, text: &str) -> Result<()> {
        if self.0.len() == MAX_NAMES {
            return Err(Error::input(format!(
                "there are more than the limit of {MAX_NAMES} names"
            )));
        }
        let text = self.expand(text)?;
        if self.0.iter().map(|(_, text)| text.len()).sum::<usize>() > MAX_BYTES {
            return Err(too_long());
        }
        // A word is one factor wherever it is used. Packets need no brackets, and take none.
        let is_word = text.contains(['(', '∘', '^'])
            || text.contains('*') && text.contains(|c: char| c.is_alphabetic());
        self.0.push((name.to_owned(), if is_word { format!("({text})") } else { text }));
        Ok(())
    }

    fn expand(&self, text: &str) -> Result<String> {
        let (mut scanner, mut expanded) = (Scanner::new(text), String::new());
        loop {
            expanded += scanner.take(|c| c != '$');
            let start = scanner.end();
            if !scanner.eat("$") {
                return Ok(expanded);
            }
            let name = scanner.take(|c| c.is_alphanumeric() || c == '_');
            let unknown = || {
                scanner
                    .error_at(start, format!("there is no \"{}\" under [names]", shorten(name, 30)))
            };
            expanded += &self.0.iter().find(|(known, _)| known == name).ok_or_else(unknown)?.1;
            if expanded.len() > MAX_BYTES {
                return Err(too_long());
            }
        }
    }
}

fn too_long() -> Error {
    Error::input(format!(
        "with its names replaced, the text passes the limit of {} MB",
        MAX_BYTES >> 20
    ))
}

pub(super) struct Fields<'a> {
    pub source: &'a Source,
    pub table: &'a Spanned<Table>,
    pub geometry: Geometry,
}

pub(super) struct Source {
    /// The offset of each line end.
    ends: Vec<usize>,
    pub names: Names,
}

impl Source {
    pub fn new(text: &str) -> Self {
        Self {
            ends: memchr::memchr_iter(b'\n', text.as_bytes()).collect(),
            names: Names::default(),
        }
    }

    pub fn line(&self, offset: usize) -> usize {
        self.ends.partition_point(|&end| end < offset) + 1
    }
}

impl Fields<'_> {
    pub fn has(&self, name: &str) -> bool {
        self.table.get_ref().contains_key(name)
    }

    /// An error for the first field that is not `allowed`.
    pub fn allow(&self, allowed: &[&str]) -> Result<()> {
        let Some(name) = self.table.get_ref().keys().find(|name| !allowed.contains(&name.as_str()))
        else {
            return Ok(());
        };
        let nearest = nearest(name, allowed.iter().copied()).join(", ");
        Err(self.fault(name, format!("this kind has no such field; the nearest are {nearest}")))
    }

    /// An error about one field.
    pub fn fault(&self, name: &str, cause: impl Into<String>) -> Error {
        self.locate(name, Error::input(cause))
    }

    pub fn locate(&self, name: &str, error: Error) -> Error {
        let span = self.table.get_ref().get(name).map_or(self.table.span(), Spanned::span);
        error.within(format!(
            "line {}, field \"{}\"",
            self.source.line(span.start),
            shorten(name, 30)
        ))
    }

    /// A field that `convert` accepts, or an error that says what is `wanted`.
    fn get<'b, T>(
        &'b self,
        name: &str,
        wanted: &str,
        convert: impl FnOnce(&'b Value) -> Option<T>,
    ) -> Result<T> {
        match self.table.get_ref().get(name).map(Spanned::get_ref) {
            Some(value) => {
                convert(value).ok_or_else(|| self.fault(name, format!("it must be {wanted}")))
            }
            None => Err(self.fault(name, format!("it is missing; it must be {wanted}"))),
        }
    }

    /// A field that may be left out.
    pub fn optional<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Self, &str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.has(name).then(|| read(self, name)).transpose()
    }

    /// Text as it stands, with no names replaced.
    pub fn prose(&self, name: &str) -> Result<String> {
        self.get(name, "text in quotes", |value| value.as_str().map(str::to_owned))
    }

    pub fn text(&self, name: &str) -> Result<String> {
        self.source.names.expand(&self.prose(name)?).map_err(|error| self.locate(name, error))
    }

    /// Text as `parse` reads it.
    pub fn parsed<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        parse(&self.text(name)?).map_err(|error| self.locate(name, error))
    }

    pub fn texts(&self, name: &str) -> Result<Vec<String>> {
        let read = |value: &Value| {
            value.as_array()?.iter().map(|item| item.as_str().map(str::to_owned)).collect()
        };
        let texts: Vec<String> = self.get(name, "a list of texts in quotes", read)?;
        texts
            .iter()
            .map(|text| self.source.names.expand(text).map_err(|error| self.locate(name, error)))
            .collect()
    }

    pub fn flag(&self, name: &str) -> Result<bool> {
        self.get(name, "true or false", Value::as_bool)
    }

    /// A whole number, in quotes if it is large, where it may have commas or be a power.
    pub fn number(&self, name: &str) -> Result<BigUint> {
        const MAX_EXPONENT: u32 = 100_000;
        let plain = |text: &str| {
            let mut groups = text.trim().split([',', ' ', '_']);
            let is_grouped = groups.clone().skip(1).all(|group| group.len() == 3);
            groups.join("").parse::<BigUint>().ok().filter(|_| is_grouped)
        };
        self.get(name, "a whole number, such as 8, \"3,359,232\" or \"2^729\"", |value| match value
        {
            Value::Integer(number) => BigUint::try_from(*number).ok(),
            Value::String(text) if text.len() <= MAX_EXPONENT as usize => {
                match text.split_once('^') {
                    Some((base, exponent)) => {
                        let exponent = exponent
                            .trim()
                            .parse()
                            .ok()
                            .filter(|&exponent| exponent <= MAX_EXPONENT)?;
                        plain(base).filter(|base| base.bits() <= 32).map(|base| base.pow(exponent))
                    }
                    None => plain(text),
                }
            }
            _ => None,
        })
    }

    /// Two different numbers from 1 to `last`.
    pub fn pair(&self, name: &str, last: usize) -> Result<[usize; 2]> {
        let number = |value: &Value| {
            usize::try_from(value.as_integer()?).ok().filter(|n| (1..=last).contains(n))
        };
        self.get(name, &format!("a list of two different numbers from 1 to {last}"), |value| {
            match &value.as_array()?[..] {
                [first, second] if first != second => Some([number(first)?, number(second)?]),
                _ => None,
            }
        })
    }

    /// One of some words.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let wanted =
            format!("one of {}", choices.iter().map(|(word, _)| format!("\"{word}\"")).join(", "));
        let chosen = |value: &Value| {
            choices.iter().find(|(word, _)| {
                value.as_str().is_some_and(|text| text.eq_ignore_ascii_case(word))
            })
        };
        self.get(name, &wanted, chosen).map(|&(_, choice)| choice)
    }

    pub fn packets(&self, name: &str) -> Result<PacketSet> {
        self.parsed(name, |text| PacketSet::parse(text, Some(&self.geometry)))
    }

    pub fn map(&self, name: &str, budget: &mut Budget) -> Result<PacketMap> {
        self.parsed(name, |word| PacketMap::parse(word, &self.geometry, budget))
    }

    /// A list of words, each with its map.
    pub fn maps(&self, name: &str, budget: &mut Budget) -> Result<Vec<(String, PacketMap)>> {
        let read = |word: String| match PacketMap::parse(&word, &self.geometry, budget) {
            Ok(map) => Ok((self.abbreviate(&word), map)),
            Err(error) => {
                Err(self.locate(name, error.within(format!("word \"{}\"", shorten(&word, 40)))))
            }
        };
        self.texts(name)?.into_iter().map(read).collect()
    }

    pub fn group(&self, name: &str) -> Result<Group> {
        Group::parse(&self.texts(name)?, &self.geometry).map_err(|error| self.locate(name, error))
    }

    /// A word as a report shows it: with the file's names put back.
    pub fn abbreviate(&self, word: &str) -> String {
        let long = self
            .source
            .names
            .0
            .iter()
            .filter(|(_, text)| text.starts_with('(') || text.len() >= 16);
        let longest_first = long.sorted_by_key(|(_, text)| std::cmp::Reverse(text.len()));
        longest_first.fold(word.to_owned(), |word, (name, text)| word.replace(text, name))
    }
}
