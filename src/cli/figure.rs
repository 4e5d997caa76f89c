//! `figure` and `show`.

mod out;
mod screen;
mod steps;

use clap::{Args, Subcommand, ValueEnum};

use super::canon::Deductions;
use super::group::Subgroup;
use super::input::{self, INPUT};
use super::{Options, Status};
use crate::answer::group::CLASS_STEPS;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::figure::{self, Figure, Things, View};
use crate::packet::PacketSet;
pub(super) use out::{Out, Written, fill};
pub(super) use screen::Drawing;
use steps::{Steps, find_step, step_figure};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Draw a puzzle, a deduction, a symmetry or a chart, as SVG, PNG, PDF or TikZ
    #[command(after_help = "Examples:\n  dejaku figure paper --out figures\n  \
        dejaku figure 'F(r3c123456!=7; r12c789!=7)' --out pointing.pdf\n  \
        dejaku figure puzzle.txt --step hardest --out step.tex")]
    Figure(Box<Arguments>),
    /// Draw puzzles and pencil marks in the terminal
    #[command(after_help = "Example:\n  dejaku show 'r18c1245689!=3'")]
    Show {
        #[arg(help = INPUT)]
        input: String,
        /// Which symbols to use [default: whichever suits the set]
        #[arg(long)]
        view: Option<Symbols>,
    },
}

#[derive(Args)]
#[command(arg_required_else_help = true, disable_help_subcommand = true)]
#[command(subcommand_value_name = "KIND", subcommand_help_heading = "Other kinds of figure")]
pub(super) struct Arguments {
    /// A puzzle, a packet set, packets, a file with one of those, or a deduction F(…; …)
    input: Option<String>,
    /// Which symbols to use [default: whichever suits the set]
    #[arg(long, requires = "input", conflicts_with = "step")]
    view: Option<Symbols>,
    #[command(flatten)]
    steps: Steps,
    #[command(subcommand)]
    kind: Option<Kind>,
    #[command(flatten)]
    out: Out,
}

#[derive(Subcommand)]
enum Kind {
    /// Every figure of the paper, into a folder
    #[command(after_help = "Example:\n  dejaku figure paper --out figures")]
    Paper,
    /// The empty grid that --geometry names
    #[command(
        after_help = "Example:\n  dejaku figure geometry --geometry samurai --out samurai.svg"
    )]
    Geometry,
    /// A symmetry: before and after, and arrows for rows, columns and digits
    #[command(after_help = "Example:\n  dejaku figure symmetry 'r * (159483726)' --out turn.pdf")]
    Symmetry {
        /// The symmetry, or @FILE
        word: String,
        /// What it acts on [default: a board]
        input: Option<String>,
    },
    /// Two equivalent puzzles in a déjà-vu square, or one step beside its conjugate
    #[command(
        after_help = "Example:\n  dejaku figure dejavu puzzle.txt --symmetry t --out square.png"
    )]
    Dejavu {
        /// The puzzle P
        input: String,
        /// The puzzle Q, for which π is found
        #[arg(value_name = "INPUT", required_unless_present = "symmetry")]
        other: Option<String>,
        /// π itself, or @FILE
        #[arg(long, value_name = "WORD")]
        symmetry: Option<String>,
        #[command(flatten)]
        steps: Steps,
    },
    /// Which step of a solution needs which; with --step, all that this step needs
    #[command(after_help = "Example:\n  dejaku figure needs puzzle.txt --short --out needs.svg")]
    Needs {
        #[arg(help = INPUT)]
        input: String,
        /// Leave out the singles
        #[arg(long)]
        short: bool,
        #[command(flatten)]
        steps: Steps,
    },
    /// The Schreier graph of some generators on rows and columns, or on other things
    #[command(after_help = "Example:\n  dejaku figure schreier r B12 R12 --out schreier.svg")]
    Schreier {
        #[command(flatten)]
        group: Subgroup,
        /// lines, boxes, cells, digits, or PACKETS for the orbit of that set
        #[arg(long, value_name = "THINGS", default_value = "lines")]
        on: String,
    },
    /// A chart of how many elements need 0, 1, 2… letters
    #[command(after_help = "Example:\n  dejaku figure growth r B12 R12 --out growth.svg")]
    Growth(Subgroup),
    /// A chart of the conjugacy classes by the order of their elements
    #[command(after_help = "Example:\n  dejaku figure classes r B12 --out classes.svg")]
    Classes(Subgroup),
    /// A chart of the eigenvalues of the graph that joins cells that share a house
    #[command(after_help = "Example:\n  dejaku figure spectrum --geometry 6x6 --out spectrum.svg")]
    Spectrum,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Symbols {
    /// Clues, with pencil marks only in cells that have packets
    Clues,
    /// Clues, with pencil marks in all other cells
    Candidates,
    /// A × for each packet
    Packets,
}

fn view(symbols: Option<Symbols>, set: &PacketSet) -> View {
    match symbols {
        None => View::of(set),
        Some(Symbols::Clues) => View::Clues,
        Some(Symbols::Candidates) => View::Candidates,
        Some(Symbols::Packets) => View::Packets,
    }
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Status> {
        match self {
            Self::Figure(arguments) => arguments.run(options),
            Self::Show { input, view } => screen::show(options, &input, view),
        }
    }
}

impl Arguments {
    fn run(self, options: &Options) -> Result<Status> {
        let (out, budget) = (&self.out, &mut options.budget());
        out.check_figure(matches!(self.kind, Some(Kind::Paper)))?;
        let (name, (figure, note)) = match (&self.input, self.kind) {
            (None, Some(Kind::Paper)) => {
                return options.answer(&out.figures(figure::paper(budget)?)?);
            }
            (None, Some(kind)) if self.steps.step.is_none() => kind.draw(options, budget)?,
            (Some(input), None) => match Deductions::open(input)? {
                Some(_) if self.steps.step.is_some() || self.view.is_some() => {
                    return Err(Error::input("--step and --view are for puzzles, not for F(…; …)"));
                }
                Some(words) => {
                    ("deduction", (Figure::deduction(&words.only(options, budget)?), String::new()))
                }
                None => {
                    let (set, note) = noted_set(input, options)?;
                    match self.steps.choose(&set, budget)? {
                        Some((explanation, step)) => {
                            ("step", (step_figure(&explanation, step)?, note))
                        }
                        None => ("puzzle", (Figure::set(&set, view(self.view, &set)), note)),
                    }
                }
            },
            _ => {
                let cause =
                    "give either an INPUT, or a kind of figure followed by its own arguments";
                return Err(Error::input(cause).example("dejaku figure paper --out figures"));
            }
        };
        options.answer(&out.figure(name, figure, &note)?)
    }
}

impl Kind {
    /// A name for its files, the figure, and the note of its puzzle.
    fn draw(
        self,
        options: &Options,
        budget: &mut Budget,
    ) -> Result<(&'static str, (Figure, String))> {
        let (geometry, bounded) = (options.geometry(), &mut options.budget_or(CLASS_STEPS));
        let mut note = String::new();
        let mut read = |input: &str| -> Result<PacketSet> {
            let set;
            (set, note) = noted_set(input, options)?;
            Ok(set)
        };
        let (name, figure) = match self {
            Self::Paper => unreachable!("the paper has several figures"),
            Self::Geometry => ("geometry", Figure::geometry(&geometry)),
            Self::Symmetry { word, input } => {
                let empty = PacketSet::empty(&geometry);
                let set = match input {
                    Some(input) => read(&input)?,
                    None => empty.board(bounded)?.map_or(empty, |board| board.packets()),
                };
                ("symmetry", Figure::symmetry(&input::symmetry(&word, set.geometry())?, &set)?)
            }
            Self::Dejavu { input, other, symmetry, steps } => {
                let set = read(&input)?;
                let other = other.map(|other| options.one_set(&other)).transpose()?;
                let pi = match (symmetry, &other) {
                    (Some(word), _) => input::symmetry(&word, set.geometry())?,
                    (None, other) => {
                        let other = other.as_ref().expect("clap asks for one of the two");
                        let cause = "no symmetry takes the first puzzle to the second";
                        set.symmetry_to(other, bounded)?.ok_or_else(|| Error::input(cause))?
                    }
                };
                if other.is_some_and(|other| other != pi.apply(&set)) {
                    return Err(Error::input(format!(
                        "{pi} does not take the first puzzle to the second"
                    )));
                }
                let figure = match steps.choose(&set, budget)? {
                    None => Figure::square(&set, &pi, budget)?,
                    Some((explanation, step)) => {
                        let (position, step) =
                            explanation.positions().nth(step).expect("it was chosen");
                        Figure::conjugate_steps(&position, step, &pi)?
                    }
                };
                ("deja-vu", figure)
            }
            Self::Needs { input, short, steps } => {
                let explanation = steps.explain(&read(&input)?, budget)?;
                let goal = steps.step.map(|step| find_step(&explanation, &step)).transpose()?;
                ("needs", Figure::needs(explanation.steps(), goal, !short)?)
            }
            Self::Schreier { group, on } => {
                let things = Things::named(&on, || input::packets(&on, "--on", Some(&geometry)))?;
                ("schreier", Figure::schreier(&group.read(options)?, &things)?)
            }
            Self::Growth(group) => {
                ("growth", Figure::growth(&group.read(options)?.perms().growth(budget)?))
            }
            Self::Classes(group) => {
                let classes = group.read(options)?.perms().conjugacy_classes(bounded)?;
                ("classes", Figure::classes(classes.iter().map(|class| &class.order)))
            }
            Self::Spectrum => ("spectrum", Figure::spectrum(&geometry.spectrum(budget)?)),
        };
        Ok((name, (figure, note)))
    }
}

fn noted_set(argument: &str, options: &Options) -> Result<(PacketSet, String)> {
    options.open(argument)?.only_with_note()
}
