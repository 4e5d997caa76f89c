//! The questions, by topic. Sets and symmetries stand in them as text, all of one geometry.

mod claims;
mod conjecture;
mod export;
mod figure;
mod generate;
mod group;
mod search;
mod steps;

use serde::{Deserialize, Serialize};

use super::Call;
use crate::answer::Answer;
use crate::error::{Error, Result};
use crate::packet::{Geometry, PacketSet};
use crate::solving::{PacketMap, Simple};
use crate::symmetry::{Group, Symmetry};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Topic {
    Claims(claims::Question),
    Conjecture(conjecture::Question),
    Export(export::Question),
    Figure(figure::Question),
    Generate(generate::Question),
    Group(group::Question),
    Search(search::Question),
    Steps(steps::Question),
}

/// The answer to a question.
#[derive(Default)]
pub struct Reply {
    /// What the program prints with `--json`.
    pub json: String,
    /// What it prints without.
    pub text: String,
    /// Whatever else belongs to the answer, such as a picture.
    pub data: Vec<u8>,
}

/// Answers a question, which is JSON of the form `{"topic": {"question": {"argument": …}}}`.
pub fn ask(question: &str, geometry: &Geometry, call: &Call) -> Result<Reply> {
    let asked = &Asked { geometry, call };
    match read(question)? {
        Topic::Claims(question) => question.answer(asked),
        Topic::Conjecture(question) => question.answer(asked),
        Topic::Export(question) => question.answer(asked),
        Topic::Figure(question) => question.answer(asked),
        Topic::Generate(question) => question.answer(asked),
        Topic::Group(question) => question.answer(asked),
        Topic::Search(question) => question.answer(asked),
        Topic::Steps(question) => question.answer(asked),
    }
}

pub(super) fn read<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    // The user wrote no JSON, so the place is given as the name of the argument there.
    serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let whole = "expected a whole number from 0";
        let cause = cause.replace("expected usize", whole).replace("expected u64", whole);
        let before = json.get(..error.column()).unwrap_or_default();
        let mut keys = before.rmatch_indices("\": ").map(|(end, _)| &before[..end]);
        let name = keys.find(|key| !key.ends_with('\\')).and_then(|key| key.rsplit('"').next());
        let error = Error::input(cause.replace("unknown variant", "unknown choice"));
        name.into_iter().fold(error, Error::within)
    })
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("answers are plain data")
}

impl Reply {
    pub(super) fn of(answer: &impl Answer) -> Self {
        Self { text: answer.to_string(), ..Self::value(answer) }
    }

    fn value(value: &impl Serialize) -> Self {
        Self { json: json(value), ..Self::default() }
    }

    pub(super) fn text(text: impl ToString) -> Self {
        Self { text: text.to_string(), ..Self::default() }
    }

    fn with(self, data: impl Into<Vec<u8>>) -> Self {
        Self { data: data.into(), ..self }
    }
}

/// What a question's text is read in.
struct Asked<'a> {
    geometry: &'a Geometry,
    call: &'a Call,
}

impl Asked<'_> {
    fn set(&self, text: &str) -> Result<PacketSet> {
        PacketSet::parse(text, Some(self.geometry))
    }

    fn symmetry(&self, word: &str) -> Result<Symmetry> {
        Symmetry::parse(word, self.geometry)
    }

    fn group(&self, words: &[String]) -> Result<Group> {
        Group::parse(words, self.geometry)
    }

    fn deduction(&self, word: &str) -> Result<Simple> {
        PacketMap::parse(word, self.geometry, &mut self.call.budget())?.into_simple()
    }

    /// The index of one packet.
    fn packet(&self, text: &str) -> Result<usize> {
        let set = self.set(text)?;
        let several = || Error::input(format!("give one packet, not {}", set.len()));
        let only = set.indices().next().filter(|_| set.len() == 1);
        only.ok_or_else(|| several().example("r1c2!=1"))
    }
}
