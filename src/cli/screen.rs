//! `show`, and the grid that other commands add when a person is looking at one puzzle.

use std::fmt;
use std::io::IsTerminal;

use serde::Serialize;

use super::input::file_of;
use super::options::Options;
use super::output::Status;
use crate::ask::Request;
use crate::ask::figure::Show;
use crate::error::Result;
use crate::figure::{Screen, View};
use crate::packet::PacketSet;

/// Whether answers get a grid above them.
#[derive(Clone, Copy)]
pub(super) struct Drawing(bool);

/// An answer under a grid. The JSON is the answer's alone.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Drawn<A> {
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
        let path = file_of(input);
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
        let draw = |set: PacketSet| {
            Screen {
                set: &set,
                view: View::of(&set),
                given: given.unwrap_or(&set),
                colour: has_colour(),
            }
            .draw()
        };
        Drawn { grid: self.0.then(result).flatten().map(draw), answer: () }
    }
}

impl Drawn<()> {
    pub fn above<A>(self, answer: A) -> Drawn<A> {
        Drawn { grid: self.grid, answer }
    }
}

fn has_colour() -> bool {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let is_plain =
        variable("NO_COLOR").is_some() || variable("TERM").is_some_and(|name| name == "dumb");
    std::io::stdout().is_terminal() && !is_plain
}

pub(super) fn show(options: &Options, input: &str, view: Option<View>) -> Result<Status> {
    let colour = !options.json && has_colour();
    options.each(input, |set| Show::new(set).view(view).colour(colour).run(&options.context))
}
