//! The rulebooks' games, as pure state machines.
//!
//! A game is its deal and its moves. The rules read no clock: each move comes with the time that it
//! took. A move that cannot be made is an error and changes nothing; one that breaks a rule is
//! played, and costs what the rules say.
//!
//! A game's searches have fixed limits. The methods that take a budget use only its interrupt.

mod cards;
mod friends;
mod hint;
mod moves;
mod proof;
mod referee;
mod rulebook;
mod save;
mod setup;
mod sheets;
pub(crate) mod study;
#[cfg(test)]
mod tests;
mod view;

use std::time::Duration;

use itertools::Itertools;

pub(crate) use moves::{Move, column_letter};
pub(crate) use proof::Proof;
pub(crate) use referee::Ruling;
pub(crate) use setup::{Kind, MAX_ROUNDS, Seat, Setup, Skill};
pub(crate) use view::{Square, View, minutes};

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::generate::Random;
use crate::packet::Geometry;
use referee::Referee;
use setup::Deal;

/// A game is replayed when it is loaded, so this bounds the time that a save can take.
const MAX_MOVES: usize = 100_000;

/// About the work of one move, which decides how soon an interrupt is noticed.
const STEPS_PER_MOVE: u64 = 500;

/// What differs from game to game.
trait Rules: Send + Sync {
    /// The seat that must move, from 0, or `None` once the game is over.
    fn turn(&self) -> Option<usize>;

    /// The time that this turn may take.
    fn limit(&self) -> Option<Duration> {
        None
    }

    /// Plays a move that was made in time. An error leaves everything as it was.
    fn play(&mut self, chosen: Move, referee: &mut Referee) -> Result<()>;

    /// Ends a turn that has passed its limit.
    fn overrun(&mut self, _: &mut Referee) {}

    /// A computer player's move, and the time that it counts for.
    fn choose(&self, skill: Skill, random: &mut Random) -> (Move, Duration);

    fn hint(&self, budget: &Budget) -> Result<(String, Option<Proof>)>;

    /// Fills in all that the player in turn may know.
    fn show(&self, view: &mut View);
}

pub(crate) struct Game {
    deal: Deal,
    rules: Box<dyn Rules>,
    referee: Referee,
    moves: Vec<(Duration, Move)>,
}

impl Game {
    pub fn new(setup: Setup) -> Result<Self> {
        Self::new_within(setup, &Budget::unlimited())
    }

    pub fn new_within(setup: Setup, budget: &Budget) -> Result<Self> {
        setup.deal(budget).map(Self::start)
    }

    fn start(deal: Deal) -> Self {
        let rules: Box<dyn Rules> = match deal.game {
            Kind::Challenge => Box::new(cards::ChallengeGame::new(&deal)),
            Kind::Solitaire => Box::new(cards::SolitaireGame::new(&deal)),
            Kind::Friends => Box::new(friends::FriendsGame::new(&deal)),
            _ => Box::new(sheets::Sheets::new(&deal)),
        };
        Self { referee: Referee::new(&deal), deal, rules, moves: Vec::new() }
    }

    pub fn kind(&self) -> Kind {
        self.deal.game
    }

    pub fn geometry(&self) -> Geometry {
        self.deal.geometry()
    }

    pub fn is_over(&self) -> bool {
        self.rules.turn().is_none()
    }

    /// Plays a line such as `g1 5`, `took` after the last move. A prefix such as `+2.5` overrides
    /// that time. The word `hint` gives a hint, and is not a move.
    pub fn play(&mut self, line: &str, took: Duration) -> Result<Vec<Ruling>> {
        self.play_within(line, took, &Budget::unlimited())
    }

    pub fn play_within(
        &mut self,
        line: &str,
        took: Duration,
        budget: &Budget,
    ) -> Result<Vec<Ruling>> {
        if line.trim().eq_ignore_ascii_case("hint") {
            return self.hint(budget).map(|hint| vec![hint]);
        }
        let (stated, chosen) = moves::parse(line, &self.geometry(), self.kind())?;
        self.make(chosen, stated.unwrap_or(took))
    }

    /// Makes a move for the player in turn, and gives the referee's rulings on it.
    pub fn make(&mut self, chosen: Move, took: Duration) -> Result<Vec<Ruling>> {
        let player = self.player()?;
        if self.moves.len() >= MAX_MOVES {
            return Err(Error::input(format!("a game has at most {MAX_MOVES} moves")));
        }
        // A save keeps only milliseconds, and its replay must give the same rulings.
        let took = Duration::from_millis(took.min(moves::MAX_MOVE_TIME).as_millis() as u64);
        let clock = self.referee.clock;
        let said = self.referee.rulings.len();
        self.referee.player = player;
        self.referee.clock = clock + took;
        if self.rules.limit().is_some_and(|limit| self.referee.clock > limit) {
            self.rules.overrun(&mut self.referee);
        } else if chosen != Move::Wait {
            let played = self.rules.play(chosen, &mut self.referee);
            played.inspect_err(|_| self.referee.clock = clock)?;
        }
        self.moves.push((took, chosen));
        Ok(self.referee.rulings[said..].to_vec())
    }

    /// The skill of the player in turn, if that is a computer.
    pub fn computer(&self) -> Option<Skill> {
        self.deal.seats[self.rules.turn()?].skill
    }

    /// Lets the computer that is in turn make one move.
    pub fn step(&mut self) -> Result<Vec<Ruling>> {
        let skill = self.computer().ok_or_else(|| Error::input("no computer is in turn"))?;
        let (chosen, took) =
            self.rules.choose(skill, &mut random_for_move(self.deal.seed, self.moves.len()));
        self.make(chosen, took)
    }

    /// Lets computers move until a human is in turn, or the game is over.
    pub fn advance(&mut self) -> Result<Vec<Ruling>> {
        self.advance_within(&Budget::unlimited())
    }

    /// After an interrupt, a computer is still in turn.
    pub fn advance_within(&mut self, budget: &Budget) -> Result<Vec<Ruling>> {
        let mut budget = budget.part(u64::MAX);
        let mut rulings = Vec::new();
        while self.computer().is_some() {
            budget.spend(STEPS_PER_MOVE)?;
            rulings.extend(self.step()?);
        }
        Ok(rulings)
    }

    pub fn has_hints(&self) -> bool {
        let humans = self.deal.seats.iter().filter(|seat| seat.skill.is_none());
        !self.kind().is_race() && humans.count() < 2
    }

    /// A good move with its trigger, from what the player can see.
    pub fn hint(&self, budget: &Budget) -> Result<Ruling> {
        self.player()?;
        if !self.has_hints() {
            return Err(Error::input("there are no free hints in a race, or between two humans"));
        }
        let (text, proof) = self.rules.hint(budget)?;
        Ok(Ruling { text, proof, ..Ruling::default() })
    }

    pub fn view(&self) -> View {
        let mut view = View::blank(&self.deal);
        view.moves = self.moves.len();
        view.turn = self.rules.turn().map(|seat| seat + 1);
        view.over = view.turn.is_none();
        view.clock = self.referee.clock;
        view.limit = self.rules.limit().filter(|_| !view.over);
        self.rules.show(&mut view);
        view.conclude(self.deal.seed);
        view
    }

    /// Each seat's score, or `None` while a sheet is not yet marked.
    pub fn scores(&self) -> Vec<Option<i32>> {
        self.view().players.iter().map(|player| player.score).collect()
    }

    /// The rulings so far, without those that belong to a sheet that is not in play.
    pub fn rulings(&self) -> impl DoubleEndedIterator<Item = &Ruling> {
        let over = self.is_over();
        let referee = &self.referee;
        let is_open = move |(number, ruling): &(usize, &Ruling)| {
            over || !ruling.secret || *number >= referee.turn_began
        };
        referee.rulings.iter().enumerate().filter(is_open).map(|(_, ruling)| ruling)
    }

    fn player(&self) -> Result<usize> {
        self.rules.turn().ok_or_else(|| Error::input("the game is over"))
    }
}

/// The random stream for a computer's move, by the move's number. It is independent of the shuffle,
/// and the same in a resumed game.
fn random_for_move(seed: u64, number: usize) -> Random {
    Random::new(seed, 1 + number as u64)
}

/// One of the items with the greatest merit, at random. There must be an item.
fn best<T: Copy>(items: &[T], random: &mut Random, merit: impl Fn(T) -> i32) -> T {
    let best = items.iter().copied().max_set_by_key(|&item| merit(item));
    best[random.below(best.len())]
}

/// The seats with the highest score, from 0.
fn leaders(scores: &[i32]) -> Vec<usize> {
    (0..scores.len()).max_set_by_key(|&seat| scores[seat])
}
