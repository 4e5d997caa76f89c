//! Takes over the terminal, and gives it back on every way out.

use std::io;
use std::time::Duration;

use ratatui::crossterm::{cursor, event, execute};

use super::keys::Session;
use super::screen;
use super::table::Table;
use crate::cli::output::{Status, message, print};
use crate::error::{Error, Result};
use crate::format::interrupt::Hold;

/// How often the clock is redrawn.
const TICK: Duration = Duration::from_millis(100);

pub(super) fn play(table: Table) -> Result<Status> {
    let mut session = Session::new(table);
    // Without it a signal would end the program before the terminal is restored.
    let hold = Hold::new();
    let outcome = run(&mut session);
    restore();
    drop(hold);
    let mut table = session.leave();
    outcome
        .map_err(|error| Error::io("use", "the terminal".as_ref(), &error).example("--lines"))?;
    if table.game.is_over() {
        print(&table.game.view().to_string());
    }
    table.parting_message()?.iter().for_each(message);
    Ok(Status::Answered)
}

fn run(session: &mut Session) -> io::Result<()> {
    #[cfg(unix)]
    restore_on_signals()?;
    // This also restores the terminal on a panic.
    let mut terminal = ratatui::try_init()?;
    while !session.quits {
        terminal.draw(|frame| screen::draw(frame, session))?;
        let event = event::poll(TICK)?.then(event::read).transpose()?;
        // The thread for signals waits for this lock, and so for a save to be whole.
        let _busy = io::stdout().lock();
        if let Some(key) = event.and_then(|event| event.as_key_press_event()) {
            session.press(key);
        }
        session.tick();
    }
    Ok(())
}

/// Errors are ignored, since a terminal that is gone cannot be restored.
fn restore() {
    let _ = ratatui::try_restore();
    let _ = execute!(io::stdout(), cursor::Show);
}

/// On a thread of its own, since the reading of keys never returns once the terminal has hung up.
#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    use crate::format::interrupt::is_ignored;

    let fatal = [SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    // A hangup ends the game even under `nohup`, which would otherwise keep its save locked.
    let mut signals = signal_hook::iterator::Signals::new(fatal.chain([SIGHUP]))?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _no_more_frames = io::stdout().lock();
            restore();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}
