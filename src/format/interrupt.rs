//! Ctrl-C waits until a line or a file is whole. A second Ctrl-C does not.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

#[derive(Default)]
struct State {
    /// While this is set, a signal ends the program at once.
    is_fatal: Arc<AtomicBool>,
    /// The signal that waits, or 0.
    signal: Arc<AtomicUsize>,
    holds: Mutex<usize>,
}

static STATE: OnceLock<State> = OnceLock::new();

/// For the program to call. In a library the signals are left alone, and a [`Hold`] does nothing.
#[cfg(feature = "cli")]
pub(crate) fn catch() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::flag;

    STATE.get_or_init(|| {
        let state = State { is_fatal: Arc::new(AtomicBool::new(true)), ..State::default() };
        for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
            // If this fails, the signal ends the program as it would have.
            let _ = flag::register_conditional_default(signal, state.is_fatal.clone())
                .and_then(|_| flag::register_usize(signal, state.signal.clone(), signal as usize))
                .and_then(|_| flag::register(signal, state.is_fatal.clone()));
        }
        state
    });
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
pub(crate) struct Hold(Option<&'static State>);

impl Hold {
    pub fn new() -> Self {
        let hold = Self(STATE.get());
        hold.count(1);
        hold
    }

    /// Whether a signal waits.
    pub fn is_awaited(&self) -> bool {
        self.0.is_some_and(|state| state.signal.load(SeqCst) != 0)
    }

    fn count(&self, change: isize) {
        let Some(state) = self.0 else { return };
        let mut holds = state.holds.lock().unwrap_or_else(PoisonError::into_inner);
        *holds = holds.saturating_add_signed(change);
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
