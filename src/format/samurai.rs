//! A Samurai puzzle that is written as its five grids, one after another.

use itertools::Itertools;

use super::Entry;
use crate::error::{Error, Result};
use crate::packet::{Geometry, PacketSet};

/// The rows above and the columns before each grid, in reading order.
const CORNERS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];
/// The middle grid comes third, first or last.
const ORDERS: [[usize; 5]; 3] = [[0, 1, 2, 3, 4], [2, 0, 1, 3, 4], [0, 1, 3, 4, 2]];

/// The next Samurai puzzle: one entry, or five of 9×9.
pub(super) fn next(entries: &mut impl Iterator<Item = Entry>, samurai: &Geometry) -> Option<Entry> {
    let Entry { line, set, note } = entries.next()?;
    let set = set.and_then(|first| {
        if first.geometry().is_standard() {
            let rest = entries.take(4).map(|entry| entry.set).collect_vec();
            let grids: Vec<_> = [Ok(first)].into_iter().chain(rest).try_collect()?;
            join(&grids, samurai).map_err(|error| error.on_line(line))
        } else {
            samurai.ensure_same(first.geometry()).map(|()| first).map_err(|e| e.on_line(line))
        }
    });
    Some(Entry { line, set, note })
}

/// The order is the one in which the grids agree on the boxes that they share.
fn join(grids: &[PacketSet], samurai: &Geometry) -> Result<PacketSet> {
    if grids.len() != 5 || grids.iter().any(|grid| !grid.geometry().is_standard()) {
        return Err(Error::input(
            "samurai takes 369 cells, or five 9x9 grids, and these are fewer",
        ));
    }
    let laid = |order: &[usize; 5]| {
        let mut masks = vec![None; samurai.cell_count()];
        for (grid, cell) in (0..5).cartesian_product(0..81) {
            let (down, right) = CORNERS[order[grid]];
            let mask = grids[grid].candidates(cell);
            let place = samurai.cell_at(down + cell / 9 + 1, right + cell % 9 + 1)?;
            masks[place].replace(mask).is_none_or(|other| other == mask).then_some(())?;
        }
        Some(PacketSet::from_candidates(samurai, masks.into_iter().flatten()))
    };
    ORDERS.iter().filter_map(laid).unique().exactly_one().map_err(|mut ways| {
        Error::input(match ways.next() {
            None => "the five grids do not agree on the boxes that they share",
            Some(_) => {
                "the middle grid may be the third of the five, or the first or last; \
                 draw them as they overlap, in 21 rows"
            }
        })
    })
}
