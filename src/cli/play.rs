//! `play` and `study`.

#[cfg(feature = "terminal")]
mod board;
#[cfg(feature = "terminal")]
mod keys;
mod lines;
#[cfg(feature = "terminal")]
mod screen;
mod table;
#[cfg(feature = "terminal")]
mod terminal;
#[cfg(all(test, feature = "terminal"))]
mod tests;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use itertools::Itertools;

use super::options::Options;
use super::out::Out;
use super::output::Status;
use crate::ask::play::{NewGame, Played};
use crate::ask::study::{Question, Study};
use crate::error::{Error, Result};
use crate::game::{MAX_ROUNDS, Setup};
use crate::generate::Level;
use table::Table;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Play a game of the rulebooks, alone, with friends or against the computer
    #[command(after_help = "Examples:\n  dejaku play standard --number 1\n  \
        dejaku play challenge --players human:Ann,look-ahead --clock\n  \
        dejaku play hinto --level mild --players human,human\n  \
        dejaku play --resume dejaku-challenge.json")]
    Play(Box<Arguments>),
    /// Measure a game by seeded play between computers, with confidence intervals
    #[command(after_help = "Example:\n  dejaku study solitaire --games 100 --out solitaire.svg")]
    Study {
        /// solitaire, first-player (of Challenge), handicaps (of Among Friends) or duel
        question: String,
        /// Games of the look-ahead player in each setting; the others play ten times as many
        #[arg(long, value_name = "N")]
        games: Option<usize>,
        /// The seed of the first game
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        out: Out,
    },
}

#[derive(clap::Args)]
#[command(arg_required_else_help = true)]
pub(super) struct Arguments {
    #[command(flatten)]
    new: New,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["New", "save"])]
    resume: Option<PathBuf>,
    /// Play a saved game again from its seed and moves, and print every ruling
    #[arg(long, value_name = "FILE", conflicts_with_all = ["New", "save", "resume"])]
    replay: Option<PathBuf>,
    /// A new file in which to save after each move [default: dejaku-GAME.json]
    #[arg(long, value_name = "FILE", conflicts_with = "no_save")]
    save: Option<PathBuf>,
    /// Save nothing
    #[arg(long)]
    no_save: bool,
    /// Read moves and print rulings line by line, as without a terminal or with --json
    #[arg(long)]
    lines: bool,
}

#[derive(clap::Args)]
struct New {
    /// standard, challenge, solitaire, friends, bureen, tokei, ichiban, taimu or hinto
    #[arg(required_unless_present_any = ["resume", "replay"])]
    game: Option<String>,
    /// Each seat: human, random, greedy or look-ahead, with :NAME if you like [default: human, and
    /// greedy where two are needed]
    #[arg(long, value_name = "SEAT,...", value_delimiter = ',')]
    players: Vec<String>,
    /// Fixes the shuffle, the puzzle and the computer's luck [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Your own puzzle, or a file with one for each round
    #[arg(long, value_name = "INPUT", allow_hyphen_values = true)]
    puzzle: Option<String>,
    /// A puzzle of the book: 1 to 50 in standard and friends, 1 to 100 in the others
    #[arg(long, value_name = "N")]
    number: Option<usize>,
    /// A new puzzle: junior, easy, mild, advanced, fiendish or samurai [default: easy]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Add up the scores of so many puzzles, in ichiban, taimu and hinto
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// Limit the time of a turn, in challenge and friends
    #[arg(long, conflicts_with = "no_clock")]
    clock: bool,
    /// Lift the time limit of tokei, taimu or hinto
    #[arg(long)]
    no_clock: bool,
    /// Set that limit [default: by the level]
    #[arg(long, value_name = "N")]
    minutes: Option<u64>,
    /// Each seat's starting points in friends [default: 0,4,6,8,10]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    handicaps: Option<Vec<i32>>,
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Status> {
        match self {
            Self::Play(arguments) => arguments.run(options),
            Self::Study { question, games, seed, out } => {
                let question: Question = question.parse()?;
                if out.is_wanted() { out.check_figure(false) } else { out.check_page() }?;
                let study = options.run(Study::new(question).games(games).seed(seed))?;
                // The figures come first, so that a chart that cannot be written loses none.
                options.answer(&study)?;
                if out.is_wanted() {
                    out.figure(question.name(), study.figure(), "")?;
                }
                Ok(Status::Answered)
            }
        }
    }
}

impl Arguments {
    fn run(self, options: &Options) -> Result<Status> {
        if options.csv {
            return Err(Error::input("a game does not fit in a table, so play has no --csv")
                .example("--json"));
        }
        if let Some(path) = &self.replay {
            return options.answer(&Played::so_far(&table::load(path)?));
        }
        let has_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let uses_screen = has_terminal && !(self.lines || options.json || is_dumb);
        #[cfg(not(feature = "terminal"))]
        if uses_screen {
            return Err(
                crate::format::missing_feature("play on the screen", "terminal").example("--lines")
            );
        }
        let table = match self.resume {
            Some(path) => Table::resume(path, !self.no_save)?,
            None => Table::open(self.new.setup(options)?, self.save, !self.no_save)?,
        };
        #[cfg(feature = "terminal")]
        if uses_screen {
            return terminal::play(table);
        }
        lines::play(table, options)
    }
}

impl New {
    fn setup(self, options: &Options) -> Result<Setup> {
        let geometry = options.given_geometry.as_ref();
        // A file that is too long is refused without being read to its end.
        let wanted = self.rounds.unwrap_or(usize::MAX).min(MAX_ROUNDS + 1);
        let puzzles = match self.puzzle.as_deref() {
            Some("-") => {
                return Err(Error::input(
                    "standard input is for the moves; give the puzzle itself, or a file",
                ));
            }
            Some(input) => {
                options.open(input)?.take(wanted).map(|entry| entry.set).try_collect()?
            }
            None if geometry.is_some() => {
                let error = Error::input("--geometry says how to read --puzzle, and there is none");
                return Err(error.example("dejaku play bureen --level samurai"));
            }
            None => Vec::new(),
        };
        // Nine digits are easy to copy, and the hasher's keys come from the system.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
        NewGame::new(&self.game.unwrap_or_default(), seed)
            .players(self.players)
            .number(self.number)
            .level(self.level.as_deref().map(str::parse::<Level>).transpose()?)
            .rounds(self.rounds)
            .clock((self.clock || self.no_clock).then_some(self.clock))
            .minutes(self.minutes)
            .handicaps(self.handicaps)
            .setup(puzzles)
    }
}
