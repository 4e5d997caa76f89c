//! The referee's replay of a round: the moves of all sheets, in order of time.

use std::time::Duration;

use super::sheet::Sheet;
use crate::game::{Kind, Move};
use crate::generate::Puzzle;

const CALL: i32 = 9;
/// How long a clue is shown.
const PAUSE: Duration = Duration::from_secs(60);

/// A player's moves, each with the time on that player's own clock.
pub(super) type Log = Vec<(Duration, Move)>;

/// A sheet as it stood when play stopped.
pub(super) struct Marked {
    pub sheet: Sheet,
    pub right: i32,
    /// The price of its clues.
    pub cost: i32,
    /// When its player called, if that stopped the game, and what the call adds.
    pub call: Option<(Duration, i32)>,
    /// How many of its digits came too late.
    pub late: usize,
}

impl Marked {
    pub fn points(&self) -> i32 {
        self.right - self.cost + self.call.map_or(0, |call| call.1)
    }
}

/// Moves of the very same millisecond all count, so that no seat is favoured.
pub(super) fn mark(
    game: Kind,
    puzzle: &Puzzle,
    logs: &[Log],
    limit: Option<Duration>,
) -> Vec<Marked> {
    let seats = 0..logs.len();
    let mut sheets = vec![Sheet::new(puzzle); logs.len()];
    let mut rest: Vec<_> = logs.iter().map(Vec::as_slice).collect();
    // How long each player has been stopped by the others' clues, and until when.
    let mut pauses = vec![(Duration::ZERO, Duration::ZERO); logs.len()];
    let mut calls = vec![None; logs.len()];
    let mut end = limit.unwrap_or(Duration::MAX);
    loop {
        let due = |seat: usize| rest[seat].first().map(|&(time, _)| time + pauses[seat].0);
        let Some(now) = seats.clone().filter_map(due).min().filter(|&now| now <= end) else {
            break;
        };
        let movers: Vec<_> = seats.clone().filter(|&seat| due(seat) == Some(now)).collect();
        for seat in movers {
            let (_, chosen) = rest[seat].split_off_first().expect("the seat has a move");
            sheets[seat].write(*chosen, puzzle).expect("the sheet took this move before");
            match chosen {
                Move::Call => {
                    calls[seat] = Some(now);
                    end = now;
                }
                Move::Reveal(_) => {
                    for other in seats.clone().filter(|&other| other != seat) {
                        let (stopped, until) = pauses[other];
                        pauses[other] = (stopped + (now + PAUSE - until.max(now)), now + PAUSE);
                    }
                }
                _ => {}
            }
        }
    }
    let marked = |(seat, sheet): (usize, Sheet)| {
        let for_a_call = if !sheet.is_solved(puzzle) {
            -CALL
        } else if game == Kind::Hinto {
            CALL
        } else {
            0
        };
        Marked {
            right: sheet.right(puzzle) as i32,
            cost: sheet.bought.iter().map(|clue| i32::from(clue.cost())).sum(),
            call: calls[seat].map(|time| (time, for_a_call)),
            late: rest[seat]
                .iter()
                .filter(|(_, chosen)| matches!(chosen, Move::Put { .. }))
                .count(),
            sheet,
        }
    };
    sheets.into_iter().enumerate().map(marked).collect()
}
