//! `show`, and the grid that other commands add when a person is looking at one puzzle.

use std::fmt;
use std::io::IsTerminal;
use std::path::Path;

use serde::Serialize;

use super::{Symbols, view};
use crate::cli::{Options, Status};
use crate::error::Result;
use crate::figure::{Screen, View};
use crate::packet::PacketSet;

/// Whether answers get a grid above them.
#[derive(Clone, Copy)]
pub(in crate::cli) struct Drawing(bool);

/// An answer under a grid. The JSON is the answer's alone.
#[derive(Serialize)]
#[serde(transparent)]
pub(in crate::cli) struct Drawn<A> {
    #[serde(skip)]
    grid: Option<String>,
    answer: A,
}

impl<A: fmt::Display> fmt::Display for Drawn<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid.iter().try_for_each(|grid| writeln!(f, "{grid}"))?;
        self.answer.fmt(f)
    }
}

impl Drawing {
    /// Yes if the output is a terminal and INPUT holds one puzzle. Standard input and pipes can be
    /// read only once, so they are never counted, and get lines.
    pub fn of(options: &Options, input: &str) -> Self {
        let path = Path::new(input.strip_prefix('@').unwrap_or(input));
        let is_stream = path == "-" || path.exists() && !path.is_file();
        let is_watched = !options.json && std::io::stdout().is_terminal();
        Self(is_watched && !is_stream && options.one_set(input).is_ok())
    }

    /// A picture of the `result`, if one is wanted. Digits that are not `given` stand out.
    pub fn grid(
        self,
        result: impl FnOnce() -> Option<PacketSet>,
        given: Option<&PacketSet>,
    ) -> Drawn<()> {
        let result = self.0.then(result).flatten();
        Drawn {
            grid: result.map(|set| draw(&set, View::of(&set), given.unwrap_or(&set))),
            answer: (),
        }
    }
}

impl Drawn<()> {
    pub fn above<A>(self, answer: A) -> Drawn<A> {
        Drawn { grid: self.grid, answer }
    }
}

fn draw(set: &PacketSet, view: View, given: &PacketSet) -> String {
    let is_set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let is_plain =
        is_set("NO_COLOR").is_some() || is_set("TERM").is_some_and(|name| name == "dumb");
    Screen { set, view, given, colour: std::io::stdout().is_terminal() && !is_plain }.draw()
}

#[derive(Serialize)]
struct Shown {
    grid: String,
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.grid)
    }
}

pub(super) fn show(options: &Options, input: &str, symbols: Option<Symbols>) -> Result<Status> {
    options.each(input, |set, _| {
        let view = view(symbols, set);
        let plain = || Screen { set, view, given: set, colour: false }.draw();
        Ok(Shown { grid: if options.json { plain() } else { draw(set, view, set) } })
    })
}
