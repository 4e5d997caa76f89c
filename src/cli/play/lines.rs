//! Line mode, for scripts and screen readers: a move in, its rulings out.

use std::io::{self, BufRead, IsTerminal, Read};

use itertools::Itertools;

use super::table::Table;
use crate::ask::play::Played;
use crate::cli::options::Options;
use crate::cli::output::{Status, json, message, stream};
use crate::error::{Error, Result};
use crate::game::Ruling;

const MAX_LINE_BYTES: u64 = 1000;
/// Clears the screen and the scrollback, and moves the cursor to the top left.
const CLEAR_TERMINAL: &[u8] = b"\x1b[2J\x1b[3J\x1b[1;1H";
const COMMANDS: [(&str, &str); 3] = [
    ("show", "print the grid and the scores"),
    ("rules", "print the rules"),
    ("quit", "leave; the game is saved"),
];

pub(super) fn play(mut table: Table, options: &Options) -> Result<Status> {
    let say = |text: &str| stream(format!("{text}\n").as_bytes());
    let report = |table: &Table, rulings: Vec<Ruling>, in_full: bool| {
        let played = Played::new(rulings, &table.game).later(table.waited());
        if options.json {
            say(&json(&played))
        } else if in_full || table.game.is_over() {
            say(&played.to_string())
        } else {
            say(&played.briefly())
        }
    };
    let tell = |text: String| {
        say(&if options.json { json(&serde_json::json!({ "text": text })) } else { text })
    };
    if !options.json {
        say(&format!("{}. Type help for the moves.", table.game.kind().title()));
    }
    let rulings = table.act(|game, _| game.advance())?;
    report(&table, rulings, true);
    let mut input = io::stdin().lock();
    let mut status = Status::Answered;
    for number in 1.. {
        if table.game.is_over() {
            break;
        }
        let Some(line) = read_line(&mut input) else { break };
        let line = line.map(|line| line.trim_start_matches('\u{feff}').trim().to_owned());
        match line.as_deref().map(str::to_lowercase).as_deref() {
            Ok(blank) if blank.is_empty() || blank.starts_with('#') => {}
            Ok("quit" | "exit") => break,
            Ok("show") => report(&table, Vec::new(), true),
            Ok("rules" | "?") => tell(table.game.kind().rules()),
            Ok("help") => {
                let moves = table.game.kind().moves().into_iter().chain(COMMANDS);
                tell(moves.map(|(typed, meaning)| format!("{typed}: {meaning}")).join("\n"));
            }
            _ => match line.and_then(|line| {
                table.act(|game, took| Ok([game.play(&line, took)?, game.advance()?].concat()))
            }) {
                Ok(rulings) => {
                    // A fresh sheet must be seen before it can be played.
                    let is_fresh =
                        table.game.kind().is_race() && rulings.iter().any(|ruling| !ruling.secret);
                    if is_fresh && input.is_terminal() && !options.json {
                        hand_over(&mut table, &mut input);
                    }
                    report(&table, rulings, is_fresh);
                    if let Some(error) = &table.unsaved {
                        message(format_args!("warning: {error}"));
                    }
                }
                // A person can simply type again, so only a script's mistake changes the exit
                // status.
                Err(error) if input.is_terminal() => _ = options.fail(&error),
                Err(error) => status = status.max(options.fail(&error.on_line(number))),
            },
        }
    }
    table.leave();
    table.parting_message()?.iter().for_each(message);
    Ok(status)
}

/// Wipes the last sheet from the terminal, and holds the next one's clock until its player is
/// ready.
fn hand_over(table: &mut Table, input: &mut impl BufRead) {
    let view = table.game.view();
    let Some(player) = view.mover() else { return };
    if io::stdout().is_terminal() {
        stream(CLEAR_TERMINAL);
    }
    stream(format!("{}: press Enter to take your sheet.\n", player.name).as_bytes());
    read_line(input);
    table.restart_stopwatch();
}

/// The next line, or `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> Option<Result<String>> {
    let mut bytes = Vec::new();
    let length = input
        .by_ref()
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut bytes)
        .ok()
        .filter(|&length| length > 0)?;
    if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        return Some(Err(Error::input(format!("a line has fewer than {MAX_LINE_BYTES} bytes"))));
    }
    Some(Ok(String::from_utf8_lossy(&bytes).into_owned()))
}
