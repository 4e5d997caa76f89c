//! The answers of `explain`, `rate`, `dejavu` and `check`.

use std::fmt;

use itertools::Itertools;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::check::certificate::Verdict;
use crate::error::printable;
use crate::packet::{Board, PacketSet};
use crate::strategy::{Ending, Explanation, Family, Rating, Step};

const WIDTH: usize = 100;

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("strategy", self.strategy())?;
        map.serialize_entry("family", self.family().name())?;
        map.serialize_entry("rating", &self.rating())?;
        map.serialize_entry("trigger", &self.trigger().iter().collect_vec())?;
        map.serialize_entry("implied", &self.implied().iter().collect_vec())?;
        map.serialize_entry("assumes_unique", &self.assumes_unique())?;
        map.serialize_entry("title", &self.to_string())?;
        map.serialize_entry("reason", &self.reason())?;
        map.end()
    }
}

/// How much of an explanation is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Full,
    /// Without the singles.
    Short,
    /// One line, for a file of puzzles.
    Summary,
    /// The solution as one word.
    Word,
}

pub(crate) struct Explained {
    pub explanation: Explanation,
    pub detail: Detail,
}

impl Serialize for Explained {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let explanation = &self.explanation;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("solved", &explanation.is_solved())?;
        map.serialize_entry("ending", &explanation.ending())?;
        map.serialize_entry("outcome", &explanation.outcome())?;
        map.serialize_entry("packets", explanation.packets())?;
        map.serialize_entry("board", &Board::from_packets(explanation.packets()))?;
        map.serialize_entry("steps", explanation.steps())?;
        map.serialize_entry("word", &explanation.word().to_string())?;
        map.end()
    }
}

impl fmt::Display for Explained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let explanation = &self.explanation;
        let (clues, steps) = split(explanation);
        let end = explanation.packets().line();
        match self.detail {
            Detail::Word => return write!(f, "{}", explanation.word()),
            Detail::Summary => {
                let used = steps.iter().sorted_by(|a, b| b.rating().total_cmp(&a.rating()));
                let used = used.map(Step::strategy).unique().join(",");
                let ending = format!("{:?}", explanation.ending()).to_lowercase();
                return write!(f, "{end}\t{ending}\t{}\t{used}", counted(steps.len(), "step"));
            }
            Detail::Full | Detail::Short => {}
        }
        if let Some(first) = clues.iter().find(|step| !step.implied().is_empty()) {
            let text = format!(
                "First each given digit leaves the cells that see it ({}), as in",
                counted(clues.len(), "clue")
            );
            writeln!(f, "{text}\n{}\n", wrap(&formula(first), "     "))?;
        }
        let skipped = |step: &Step| self.detail == Detail::Short && step.family() == Family::Single;
        for (skip, run) in &(1..).zip(steps).chunk_by(|(_, step)| skipped(step)) {
            if skip {
                writeln!(f, "     … {}\n", counted(run.count(), "single"))?;
                continue;
            }
            for (number, step) in run {
                let mark = if step.assumes_unique() { ", assumes one board" } else { "" };
                writeln!(
                    f,
                    "{number:>3}. {}  [{:.1}{mark}]",
                    printable(&step.to_string()),
                    step.rating()
                )?;
                writeln!(f, "{}", wrap(&step.reason(), "     "))?;
                writeln!(f, "{}\n", wrap(&formula(step), "     "))?;
            }
        }
        match explanation.ending() {
            Ending::Listed if steps.is_empty() => {
                write!(f, "None of the chosen strategies applies.")
            }
            Ending::Listed | Ending::Contradiction => write!(f, "{}", explanation.outcome()),
            _ => write!(f, "{}\n{end}", explanation.outcome()),
        }
    }
}

/// The clue steps, and the others.
fn split(explanation: &Explanation) -> (&[Step], &[Step]) {
    let steps = explanation.steps();
    steps.split_at(steps.partition_point(|step| step.family() == Family::Clue))
}

fn formula(step: &Step) -> String {
    match step.simple() {
        Some(simple) => simple.to_string(),
        None => format!("not a solving symmetry; the pattern is {}", step.trigger().notation()),
    }
}

fn wrap(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(WIDTH).initial_indent(indent).subsequent_indent(indent);
    textwrap::fill(
        text,
        options.word_separator(textwrap::WordSeparator::AsciiSpace).break_words(false),
    )
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[derive(Serialize)]
pub(crate) struct Rated {
    rating: f64,
    hardest: String,
    family: &'static str,
    #[serde(skip)]
    puzzle: String,
}

impl Rated {
    pub fn new(set: &PacketSet, rating: &Rating) -> Self {
        let (hardest, family) = (rating.hardest().to_owned(), rating.family().name());
        Self { rating: rating.value(), hardest, family, puzzle: set.line() }
    }
}

impl fmt::Display for Rated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}\t{}\t{}", self.rating, self.hardest, self.puzzle)
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("valid", &matches!(self, Self::Valid { .. }))?;
        match self {
            Self::Valid { steps, end } => {
                map.serialize_entry("steps", steps)?;
                map.serialize_entry("solved", &Board::from_packets(end).is_some())?;
                map.serialize_entry("packets", end)?;
            }
            Self::Wrong { step, reason } => {
                map.serialize_entry("step", step)?;
                map.serialize_entry("reason", reason)?;
            }
        }
        map.end()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong { step, reason } => write!(f, "wrong at step {step}: {reason}"),
            Self::Valid { steps, end } => {
                let emptied = |members: &Vec<usize>| members.iter().all(|&index| end.has(index));
                write!(f, "valid: {}, ending ", counted(*steps, "step"))?;
                match Board::from_packets(end) {
                    Some(board) => write!(f, "at the only board, {board}"),
                    None if end.geometry().constraints().iter().any(emptied) => {
                        f.write_str("in a contradiction, so there is no board")
                    }
                    None => write!(f, "at {}, short of a board", counted(end.len(), "packet")),
                }
            }
        }
    }
}
