//! Standard and the five games of Sensations: each player fills a sheet of their own.
//!
//! The players of a race take their sheets one after another, and only then is the round marked.

mod marking;
mod players;
mod sheet;

use std::time::Duration;

use itertools::Itertools;

use super::hint::Hint;
use super::moves::cell_name;
use super::proof::clashes;
use super::{Deal, Kind, Move, Proof, Referee, Rules, Skill, Square, View, minutes};
use crate::budget::Budget;
use crate::error::Result;
use crate::generate::{Puzzle, Random};
use crate::prose::counted;
use marking::{Log, Marked, mark};
use sheet::Sheet;

pub(super) struct Sheets {
    deal: Deal,
    /// From 0. It stays at the last one when the game is over.
    round: usize,
    /// The sheets of this round that are handed in.
    logs: Vec<Log>,
    sheet: Sheet,
    log: Log,
    /// Over the rounds that are marked.
    scores: Vec<i32>,
    /// The last round, once the game is over.
    result: Option<Vec<Marked>>,
}

impl Sheets {
    pub fn new(deal: &Deal) -> Self {
        let sheet = Sheet::new(&deal.puzzles[0]);
        let scores = vec![0; deal.seats.len()];
        Self {
            deal: deal.clone(),
            round: 0,
            logs: Vec::new(),
            sheet,
            log: Log::new(),
            scores,
            result: None,
        }
    }

    fn puzzle(&self) -> &Puzzle {
        &self.deal.puzzles[self.round]
    }

    fn check(&self, chosen: Move) -> Result<()> {
        let game = self.deal.game;
        let is_allowed = match chosen {
            Move::Turn(_) | Move::Put { compulsory: true, .. } => false,
            Move::Undo => !game.is_race(),
            Move::Reveal(_) => game == Kind::Hinto,
            Move::Call => game.is_sensation(),
            _ => true,
        };
        if is_allowed { Ok(()) } else { Err(chosen.not_in_game(game)) }
    }

    /// What the referee says of a move that is on the sheet. It tells nothing of the solution.
    fn comment(&self, chosen: Move, referee: &mut Referee) {
        let geometry = self.puzzle().set.geometry();
        let mut proof = None;
        let text = match chosen {
            Move::Put { cell, digit, .. } => {
                proof = Proof::clash(&self.sheet.clues(self.puzzle()), cell, digit);
                let warning =
                    proof.as_ref().map(|proof| format!(", but {}", proof.objection(digit)));
                format!(
                    "writes {digit} in {}{}.",
                    cell_name(geometry, cell),
                    warning.unwrap_or_default()
                )
            }
            Move::Erase(cell) => format!("erases {}.", cell_name(geometry, cell)),
            Move::Undo => "takes a move back.".to_owned(),
            Move::Reveal(clue) => {
                let digits = clue
                    .cells(geometry)
                    .into_iter()
                    .map(|cell| self.puzzle().board.digits()[cell])
                    .join(" ");
                format!("buys the {} for {}: {digits}.", clue.title().to_lowercase(), clue.cost())
            }
            _ => return,
        };
        let is_race = self.deal.game.is_race();
        // In a race, a computer's moves are not shown.
        if !is_race || self.deal.seats[referee.player].skill.is_none() {
            let ruling = referee.rule(text, 0);
            ruling.proof = proof;
            ruling.secret = is_race;
        }
    }

    fn hand_in(&mut self, referee: &mut Referee) {
        self.logs.push(std::mem::take(&mut self.log));
        if self.deal.game.is_race() {
            referee.rule("hands in the sheet.", 0);
        }
        if self.logs.len() == self.scores.len() {
            let marked = mark(self.deal.game, self.puzzle(), &self.logs, self.limit());
            for (seat, marked) in marked.iter().enumerate() {
                self.scores[seat] += marked.points();
                self.announce(seat, marked, referee);
            }
            if self.round + 1 == self.deal.puzzles.len() {
                self.result = Some(marked);
                return;
            }
            self.round += 1;
            self.logs.clear();
        }
        self.sheet = Sheet::new(self.puzzle());
        referee.next_turn();
    }

    fn announce(&self, seat: usize, marked: &Marked, referee: &mut Referee) {
        let geometry = self.puzzle().set.geometry();
        let cells = marked.sheet.squares.len();
        let mut text = format!("has {} of {cells} right", marked.right);
        if let Some((cell, digit)) = marked.sheet.mistakes(self.puzzle()).next() {
            let right = self.puzzle().board.digits()[cell];
            text += &format!(" ({} is {right}, not {digit})", cell_name(geometry, cell));
        }
        if marked.late > 0 {
            text += &format!("; {} came after play stopped", counted(marked.late, "digit"));
        }
        referee.rule_on(seat, text + ".", marked.right);
        if marked.cost > 0 {
            referee.rule_on(
                seat,
                format!("pays for {}.", counted(marked.sheet.bought.len(), "clue")),
                -marked.cost,
            );
        }
        if let Some((time, points)) = marked.call {
            let how = if points < 0 { "wrongly" } else { "rightly" };
            referee.rule_on(seat, format!("{how} calls \"Sudoku!\" at {}.", minutes(time)), points);
        }
    }

    fn show_result(&self, marked: &[Marked], view: &mut View) {
        let is_solved = |seat: &usize| marked[*seat].sheet.is_solved(self.puzzle());
        let shown = self.deal.seats.iter().position(|seat| seat.skill.is_none()).unwrap_or(0);
        view.grid.squares = marked[shown].sheet.squares.clone();
        view.status = format!("This is the sheet of {}.", view.players[shown].name);
        let seats = (0..marked.len()).filter(is_solved);
        if !self.deal.game.is_race() {
            view.winners = Some(seats.map(|seat| seat + 1).collect());
            view.status = if is_solved(&0) {
                format!("Solved in {}.", minutes(view.clock))
            } else {
                "Not solved.".to_owned()
            };
        } else if self.deal.game != Kind::Hinto && self.deal.puzzles.len() == 1 {
            // A right call beats a full sheet whose player was slower to call.
            let callers = seats.filter(|&seat| marked[seat].call.is_some()).map(|seat| seat + 1);
            view.winners = Some(callers.collect_vec()).filter(|callers| !callers.is_empty());
        }
    }
}

impl Rules for Sheets {
    fn turn(&self) -> Option<usize> {
        self.result.is_none().then_some(self.logs.len())
    }

    fn limit(&self) -> Option<Duration> {
        self.deal.limits.get(self.round).copied()
    }

    fn play(&mut self, chosen: Move, referee: &mut Referee) -> Result<()> {
        self.check(chosen)?;
        self.sheet.write(chosen, &self.deal.puzzles[self.round])?;
        self.log.push((referee.clock, chosen));
        self.comment(chosen, referee);
        let is_done = !self.deal.game.is_race() && self.sheet.is_solved(self.puzzle());
        if is_done || matches!(chosen, Move::Call | Move::Stop) {
            self.hand_in(referee);
        }
        Ok(())
    }

    fn overrun(&mut self, referee: &mut Referee) {
        referee.clock = self.limit().unwrap_or(referee.clock);
        referee.rule("runs out of time.", 0).secret = self.deal.game.is_race();
        self.hand_in(referee);
    }

    fn choose(&self, skill: Skill, random: &mut Random) -> (Move, Duration) {
        players::choose(self.deal.game, &self.sheet.clues(self.puzzle()), skill, random)
    }

    fn hint(&self, budget: &Budget) -> Result<(String, Option<Proof>)> {
        let puzzle = self.puzzle();
        let mistakes = self.sheet.mistakes(puzzle).collect_vec();
        // A hint may rely only on correct digits.
        let mut sound = self.sheet.clone();
        mistakes.iter().for_each(|&(cell, _)| sound.squares[cell] = Square::Empty(0));
        let set = sound.clues(puzzle);
        match mistakes
            .into_iter()
            .min_by_key(|&(cell, digit)| clashes(&set, cell, digit).next().is_none())
        {
            None => Hint::of(&set, budget).map(Hint::into_text_and_proof),
            Some((cell, digit)) => {
                let proof = Proof::refutation(&set, cell, digit);
                let name = cell_name(set.geometry(), cell);
                Ok((
                    format!("The {digit} in {name} is wrong: {}.", proof.objection(digit)),
                    Some(proof),
                ))
            }
        }
    }

    fn show(&self, view: &mut View) {
        if self.round > 0 || self.result.is_some() {
            for (player, &score) in view.players.iter_mut().zip(&self.scores) {
                player.score = Some(score);
            }
        }
        if let Some(marked) = &self.result {
            return self.show_result(marked, view);
        }
        view.grid.squares = self.sheet.squares.clone();
        if self.deal.puzzles.len() > 1 {
            view.status = format!("Round {} of {}. ", self.round + 1, self.deal.puzzles.len());
        }
        view.status += &match self.sheet.empty().count() {
            0 if self.deal.game.is_race() => "The sheet is full.".to_owned(),
            0 => "The grid is full, but a digit repeats.".to_owned(),
            empty => format!("{} to fill.", counted(empty, "cell")),
        };
    }
}
