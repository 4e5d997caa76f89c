//! Figures. The caller keeps what is to be drawn, and asks again for each format.

use std::path::PathBuf;

use itertools::Itertools;
use serde::Deserialize;

use super::steps::position;
use super::{Asked, Reply};
use crate::answer::group::CLASS_STEPS;
use crate::answer::study::Findings;
use crate::error::{Error, Result};
use crate::figure::{self, Figure, Format, Screen, Things, View};
use crate::packet::PacketSet;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Question {
    /// In the format that the extension of `file` names, or else as a small PNG.
    Render { subject: Subject, title: String, note: String, grey: bool, file: Option<PathBuf> },
    /// The names of the paper's figures.
    Paper {},
    /// A grid in characters.
    Show { set: String, view: Option<View> },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Subject {
    Paper { name: String },
    Geometry {},
    Set { set: String, view: Option<View> },
    Deduction { word: String },
    Symmetry { word: String, set: Option<String> },
    Square { set: String, symmetry: String },
    Step { solution: String, step: usize, symmetry: Option<String> },
    Needs { solution: String, step: Option<usize>, singles: bool },
    Schreier { words: Vec<String>, on: String },
    Growth { growth: Vec<u64> },
    Classes { words: Vec<String> },
    Spectrum {},
    Study { question: String, findings: Findings },
}

impl Question {
    pub fn answer(self, asked: &Asked) -> Result<Reply> {
        Ok(match self {
            Self::Render { subject, title, note, grey, file } => {
                let format = file.as_deref().map(Format::of).transpose()?;
                let figure = subject.draw(asked)?.noted(&note).titled(&title);
                let figure = if grey { figure.grey() } else { figure };
                Reply::default().with(match format {
                    Some(format) => figure.render(format)?,
                    None => figure.preview()?,
                })
            }
            Self::Paper {} => {
                let figures = figure::paper(&mut asked.call.budget())?;
                Reply::value(&figures.iter().map(|(name, _)| name).collect_vec())
            }
            Self::Show { set, view } => {
                let set = &asked.set(&set)?;
                Reply::text(
                    Screen {
                        set,
                        view: view.unwrap_or_else(|| View::of(set)),
                        given: set,
                        colour: false,
                    }
                    .draw(),
                )
            }
        })
    }
}

impl Subject {
    fn draw(self, asked: &Asked) -> Result<Figure> {
        let (geometry, budget) = (asked.geometry, &mut asked.call.budget_or(CLASS_STEPS));
        match self {
            Self::Paper { name } => {
                let found = figure::paper(budget)?.into_iter().find(|figure| figure.0 == name);
                found
                    .map(|(_, figure)| figure)
                    .ok_or_else(|| Error::input("there is no such figure"))
            }
            Self::Geometry {} => Ok(Figure::geometry(geometry)),
            Self::Set { set, view } => {
                let set = asked.set(&set)?;
                Ok(Figure::set(&set, view.unwrap_or_else(|| View::of(&set))))
            }
            Self::Deduction { word } => Ok(Figure::deduction(&asked.deduction(&word)?)),
            Self::Symmetry { word, set } => {
                let empty = PacketSet::empty(geometry);
                let set = match set {
                    Some(set) => asked.set(&set)?,
                    None => empty.board(budget)?.map_or(empty, |board| board.packets()),
                };
                Figure::symmetry(&asked.symmetry(&word)?, &set)
            }
            Self::Square { set, symmetry } => {
                Figure::square(&asked.set(&set)?, &asked.symmetry(&symmetry)?, budget)
            }
            Self::Step { solution, step, symmetry } => {
                let solution = asked.solution(&solution)?;
                let (set, step) = position(&solution, step)?;
                match symmetry {
                    Some(word) => Figure::conjugate_steps(&set, step, &asked.symmetry(&word)?),
                    None => Figure::step(&set, step),
                }
            }
            Self::Needs { solution, step, singles } => {
                let solution = asked.solution(&solution)?;
                step.map(|step| position(&solution, step)).transpose()?;
                Figure::needs(solution.steps(), step, singles)
            }
            Self::Schreier { words, on } => {
                let things = Things::named(&on, || asked.set(&on))?;
                Figure::schreier(&asked.group(&words)?, &things)
            }
            Self::Growth { growth } if growth.is_empty() => Err(Error::input("there is no growth")),
            Self::Growth { growth } => Ok(Figure::growth(&growth)),
            Self::Classes { words } => {
                let classes = asked.group(&words)?.perms().conjugacy_classes(budget)?;
                Ok(Figure::classes(classes.iter().map(|class| &class.order)))
            }
            Self::Study { question, findings } => Ok(findings.chart(&question)),
            Self::Spectrum {} => Ok(Figure::spectrum(&geometry.spectrum(budget)?)),
        }
    }
}
