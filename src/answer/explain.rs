//! The answers of `explain`, `rate`, `dejavu` and `check`.

use std::fmt;

use itertools::Itertools;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::budget::Budget;
use crate::check::certificate::Verdict;
use crate::error::{Result, printable};
use crate::packet::{Board, PacketSet};
use crate::prose::counted;
use crate::strategy::{DejaVu, Ending, Explanation, Family, Rating, Step};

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
    explanation: Explanation,
    detail: Detail,
    /// For each step, the first that is essentially the same, if that is known.
    alike: Vec<usize>,
}

impl Explained {
    pub fn new(explanation: Explanation, detail: Detail, budget: &mut Budget) -> Result<Self> {
        let alike = match detail {
            Detail::Full | Detail::Short => explanation.first_alike(budget)?.unwrap_or_default(),
            Detail::Summary | Detail::Word => Vec::new(),
        };
        Ok(Self { explanation, detail, alike })
    }

    /// How many of the steps after the clues' are essentially different.
    fn different(&self) -> Option<usize> {
        let (clues, steps) = split(&self.explanation);
        let firsts = self.alike.iter().enumerate().filter(|&(number, &first)| number == first);
        (self.alike.len() == clues.len() + steps.len()).then(|| firsts.count() - clues.len())
    }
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
        map.serialize_entry("deductions", &split(explanation).1.len())?;
        map.serialize_entry("essentially_different", &self.different())?;
        map.serialize_entry("word", &explanation.word().to_string())?;
        map.end()
    }
}

impl fmt::Display for Explained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let explanation = &self.explanation;
        let (clues, steps) = split(explanation);
        match self.detail {
            Detail::Word => return write!(f, "{}", explanation.word()),
            Detail::Summary => {
                let used = steps.iter().sorted_by(|a, b| b.rating().total_cmp(&a.rating()));
                let used = used.map(Step::strategy).unique().join(",");
                let end = explanation.packets().line();
                let ending = format!("{:?}", explanation.ending()).to_lowercase();
                return write!(f, "{end}\t{ending}\t{}\t{used}", counted(steps.len(), "step"));
            }
            Detail::Full | Detail::Short => {}
        }
        if let Some(first) = clues.iter().find(|step| !step.implied().is_empty()) {
            let numbers =
                if clues.len() > 1 { format!("1–{}", clues.len()) } else { "1".to_owned() };
            writeln!(
                f,
                "{numbers:>3}. Clues: each given digit leaves the cells that see it, as in"
            )?;
            writeln!(f, "{}\n", wrap(&formula(first)))?;
        }
        let skipped = |step: &Step| self.detail == Detail::Short && step.family() == Family::Single;
        for (skip, run) in &(clues.len()..).zip(steps).chunk_by(|(_, step)| skipped(step)) {
            if skip {
                writeln!(f, "     … {}\n", counted(run.count(), "single"))?;
                continue;
            }
            for (index, step) in run {
                let mut notes = vec![format!("rated {:.1}", step.rating())];
                notes.extend(step.assumes_unique().then(|| "assumes one board".to_owned()));
                let first = self.alike.get(index).filter(|&&first| first < index);
                notes.extend(first.map(|first| format!("like step {}", first + 1)));
                let heading = printable(&step.to_string());
                writeln!(f, "{:>3}. {heading}  [{}]", index + 1, notes.join("; "))?;
                writeln!(f, "{}\n{}\n", wrap(&step.reason()), wrap(&formula(step)))?;
            }
        }
        match self.different().filter(|_| steps.len() > 1) {
            Some(few) if few < steps.len() => {
                writeln!(f, "{} deductions, only {few} essentially different.", steps.len())?;
            }
            Some(all) => writeln!(f, "{all} deductions, all essentially different.")?,
            None => {}
        }
        match explanation.ending() {
            Ending::Listed if steps.is_empty() => {
                write!(f, "None of the chosen strategies applies.")
            }
            Ending::Listed | Ending::Contradiction => write!(f, "{}", explanation.outcome()),
            _ => write!(f, "{}\n{}", explanation.outcome(), explanation.packets().briefly()),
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

fn wrap(text: &str) -> String {
    let indent = "     ";
    let options = textwrap::Options::new(WIDTH).initial_indent(indent).subsequent_indent(indent);
    textwrap::fill(
        text,
        options.word_separator(textwrap::WordSeparator::AsciiSpace).break_words(false),
    )
}

#[derive(Serialize)]
pub(crate) struct Rated {
    rating: f64,
    hardest: String,
    family: &'static str,
    /// Counted up to 2. Only a puzzle with one board can be compared with others.
    solutions: u64,
    #[serde(skip)]
    puzzle: String,
}

impl Rated {
    pub fn new(set: &PacketSet, rating: &Rating, budget: &mut Budget) -> Result<Self> {
        let (hardest, family) = (rating.hardest().to_owned(), rating.family().name());
        let solutions = set.count(2, budget)?;
        Ok(Self { rating: rating.value(), hardest, family, solutions, puzzle: set.line() })
    }
}

impl fmt::Display for Rated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let warning = [" (no board)", "", " (several boards)"][self.solutions as usize];
        write!(f, "{:.1}\t{}{warning}\t{}", self.rating, self.hardest, self.puzzle)
    }
}

impl Serialize for DejaVu {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let answer = match self {
            Self::Same { symmetry, left, right } => {
                let pair = |(left, right)| json!({ "left": left, "right": right });
                let pairs = left.steps().iter().zip(right.steps()).map(pair).collect_vec();
                json!({ "same": true, "symmetry": symmetry, "solved": left.is_solved(), "pairs": pairs })
            }
            Self::Different { invariant, left, right } => {
                let invariant = json!({ "name": invariant, "left": left, "right": right });
                json!({ "same": false, "symmetry": null, "pairs": [], "invariant": invariant })
            }
        };
        answer.serialize(serializer)
    }
}

impl fmt::Display for DejaVu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (symmetry, left, right) = match self {
            Self::Same { symmetry, left, right } => (symmetry, left, right),
            Self::Different { invariant, left, right } => {
                writeln!(f, "These are not equivalent. Every symmetry keeps the {invariant}:")?;
                return write!(f, "  first   {left}\n  second  {right}");
            }
        };
        writeln!(f, "The second is the first under π = {symmetry}.")?;
        writeln!(f, "So each step σ of the first is a step πσπ⁻¹ of the second.\n")?;
        let pairs = (1..).zip(left.steps().iter().zip(right.steps()));
        for (number, (sigma, image)) in pairs.skip(split(left).0.len()) {
            writeln!(f, "{number:>3}. σ      {sigma}\n     πσπ⁻¹  {image}\n")?;
        }
        if left.ending() == Ending::Contradiction {
            return write!(f, "  first   {}\n  second  {}", left.outcome(), right.outcome());
        }
        let [first, second] = [left, right].map(|side| side.packets().briefly());
        write!(f, "{}\n  first   {first}\n  second  {second}", left.outcome())
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("valid", &matches!(self, Self::Valid { .. }))?;
        match self {
            Self::Valid { steps, start, end } => {
                map.serialize_entry("geometry", start.geometry().layout())?;
                map.serialize_entry("start", start)?;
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
            Self::Valid { steps, start, end } => {
                let emptied = |members: &Vec<usize>| members.iter().all(|&index| end.has(index));
                let (steps, geometry) = (counted(*steps, "step"), start.geometry());
                write!(f, "valid: {steps} in {geometry} from {}, ending ", start.briefly())?;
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
