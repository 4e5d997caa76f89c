//! Shares an input among threads, and prints their answers in its order.
//!
//! A worker takes some lines and a ticket, reads and answers them on its own, and hands in a page.
//! Whoever hands in the page that is due prints it, and any that waited for it. No worker runs far
//! ahead, so memory stays flat.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use super::batch::Page;
use super::input::Input;
use super::output::{Meter, Status};
use crate::format::Batch;

const PAGES_PER_THREAD: usize = 16;
const FEWEST_BYTES: usize = 64;
const MAX_BYTES: usize = 64 << 10;
/// Batches grow until they take about this long, so that quick answers seldom meet a lock.
const BATCH_TIME: Duration = Duration::from_millis(4);

struct Printer {
    due: usize,
    waiting: BTreeMap<usize, Page>,
    /// Printed pages, whose memory is used again.
    spare: Vec<Page>,
    status: Status,
    meter: Meter,
    has_failed: bool,
}

struct Desk {
    /// The input, and the next ticket.
    source: Mutex<(Input, usize)>,
    printer: Mutex<Printer>,
    has_printed: Condvar,
    most_ahead: usize,
}

pub(super) fn in_order(
    input: Input,
    threads: usize,
    work: impl Fn(&mut Batch, &mut Page) + Sync,
) -> Status {
    let printer = Printer {
        due: 0,
        waiting: BTreeMap::new(),
        spare: Vec::new(),
        status: Status::default(),
        meter: input.meter(),
        has_failed: false,
    };
    let desk = Desk {
        source: Mutex::new((input, 0)),
        printer: Mutex::new(printer),
        has_printed: Condvar::new(),
        most_ahead: threads * PAGES_PER_THREAD,
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // Where the system has no more threads to give, fewer will do.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || desk.serve(&work));
        }
        desk.serve(&work);
    });
    desk.printer.into_inner().map_or(Status::BadInput, |printer| printer.status)
}

impl Desk {
    fn serve(&self, work: &impl Fn(&mut Batch, &mut Page)) -> Option<()> {
        let _alarm = Alarm(self);
        let (mut batch, mut page, mut bytes) = (Batch::default(), Page::default(), FEWEST_BYTES);
        loop {
            let ticket = {
                let (input, next) = &mut *self.source.lock().ok()?;
                *next += 1;
                input.take_batch(bytes, &mut batch).then_some(*next - 1)?
            };
            let start = Instant::now();
            work(&mut batch, &mut page);
            bytes = if start.elapsed() < BATCH_TIME { 2 * bytes } else { bytes / 2 };
            bytes = bytes.clamp(FEWEST_BYTES, MAX_BYTES);
            page = self.hand_in(ticket, page)?;
        }
    }

    /// Gives an empty page in return.
    fn hand_in(&self, ticket: usize, page: Page) -> Option<Page> {
        let mut guard = self.printer.lock().ok()?;
        let printer = &mut *guard;
        printer.waiting.insert(ticket, page);
        while let Some(mut page) = printer.waiting.remove(&printer.due) {
            printer.status = printer.status.max(printer.meter.print(&mut page));
            printer.spare.push(page);
            printer.due += 1;
            self.has_printed.notify_all();
        }
        let is_ahead =
            |printer: &mut Printer| ticket >= printer.due + self.most_ahead && !printer.has_failed;
        let mut printer = self.has_printed.wait_while(guard, is_ahead).ok()?;
        (!printer.has_failed).then(|| printer.spare.pop().unwrap_or_default())
    }
}

/// If a worker panics, its page never comes, and the others must not wait for it.
struct Alarm<'a>(&'a Desk);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            if let Ok(mut printer) = self.0.printer.lock() {
                printer.has_failed = true;
            }
            self.0.has_printed.notify_all();
        }
    }
}
