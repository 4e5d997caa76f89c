//! Ctrl-C waits until a line or a file is whole. A second Ctrl-C does not.
//!
//! A line may never be whole, if it goes to a pipe that nobody reads, so that wait has a limit.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

#[derive(Default)]
struct State {
    caught: Vec<i32>,
    /// While this is set, a signal ends the program at once.
    is_fatal: Arc<AtomicBool>,
    /// The signal that waits, or 0.
    signal: Arc<AtomicUsize>,
    holds: Mutex<usize>,
    /// How many of the holds are for files.
    files: AtomicUsize,
}

static STATE: OnceLock<State> = OnceLock::new();

/// For the program to call. In a library the signals are left alone, and a [`Hold`] does nothing.
#[cfg(feature = "cli")]
pub(crate) fn catch() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::flag;

    STATE.get_or_init(|| {
        let caught = [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)).collect();
        let state = State { caught, is_fatal: Arc::new(AtomicBool::new(true)), ..State::default() };
        for &signal in &state.caught {
            // If this fails, the signal ends the program as it would have.
            let _ = flag::register_conditional_default(signal, state.is_fatal.clone())
                .and_then(|_| flag::register_usize(signal, state.signal.clone(), signal as usize))
                .and_then(|_| flag::register(signal, state.is_fatal.clone()));
        }
        state
    });
}

/// Ends the program some time after a signal, as soon as no file is being written.
#[cfg(all(feature = "cli", unix))]
fn limit_the_wait(state: &'static State) -> std::io::Result<()> {
    use std::thread::{Builder, sleep};
    use std::time::Duration;

    const MAX_WAIT: Duration = Duration::from_secs(2);

    let mut signals = signal_hook::iterator::Signals::new(&state.caught)?;
    Builder::new().spawn(move || {
        for signal in &mut signals {
            sleep(MAX_WAIT);
            while state.files.load(SeqCst) > 0 {
                sleep(MAX_WAIT);
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// Whether this process ignores a signal, as a script's background job ignores SIGINT. A handler
/// would undo that. Only Linux tells it without `unsafe`.
pub(crate) fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|hex| u128::from_str_radix(hex.trim(), 16).ok());
    mask.is_some_and(|mask| (mask >> (signal - 1)) & 1 == 1)
}

/// Puts off a signal until it is dropped.
pub(crate) struct Hold {
    state: Option<&'static State>,
    is_for_file: bool,
}

impl Hold {
    /// For a line of output.
    pub fn new() -> Self {
        // It starts a thread, which would slow the allocator if it ran from the program's start.
        #[cfg(all(feature = "cli", unix))]
        if let Some(state) = STATE.get() {
            static LIMIT: std::sync::Once = std::sync::Once::new();
            LIMIT.call_once(|| _ = limit_the_wait(state));
        }
        Self::start(false)
    }

    /// This wait has no limit.
    pub fn for_file() -> Self {
        Self::start(true)
    }

    fn start(is_for_file: bool) -> Self {
        let hold = Self { state: STATE.get(), is_for_file };
        hold.count(1);
        hold
    }

    /// Whether a signal waits.
    pub fn is_awaited(&self) -> bool {
        self.state.is_some_and(|state| state.signal.load(SeqCst) != 0)
    }

    fn count(&self, change: isize) {
        let Some(state) = self.state else { return };
        let mut holds = state.holds.lock().unwrap_or_else(PoisonError::into_inner);
        *holds = holds.saturating_add_signed(change);
        if self.is_for_file {
            state.files.store(state.files.load(SeqCst).saturating_add_signed(change), SeqCst);
        }
        state.is_fatal.store(*holds == 0 || self.is_awaited(), SeqCst);
        #[cfg(feature = "cli")]
        if *holds == 0 && self.is_awaited() {
            let _ =
                signal_hook::low_level::emulate_default_handler(state.signal.load(SeqCst) as i32);
        }
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.count(-1);
    }
}
