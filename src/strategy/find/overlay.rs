//! Overlaid templates. A cell that is in every template of one digit is lost to the templates of
//! all the others, which may in turn leave them certain cells. This goes on until nothing changes.
//!
//! Each round is made of plain template steps. A later one's trigger is traced back through the
//! earlier ones to packets of the position itself.

use super::*;
use crate::strategy::finds::Want;

pub(super) fn find<const W: usize>(at: &Position<W>, finds: &mut Finds<W>) -> SearchResult {
    let grid = at.grid;
    let mut now = at.clone();
    // For each packet that was added, those of the position on which it rests.
    let mut origins = rustc_hash::FxHashMap::<(usize, usize), Marks<W>>::default();
    while !now.is_broken() {
        let mut round = Finds::new(&now, Want::All, u8::MAX, finds.budget);
        template::find(&now, &mut round)?;
        let gone = round.gone;
        let kept = round.kept;
        let later = !origins.is_empty();
        if gone.is_empty() {
            break;
        }
        for step in kept {
            let derived = (step.trigger & at.open).iter();
            let trigger =
                derived.fold(step.trigger - at.open, |all, packet| all | origins[&packet]);
            for packet in (step.conclusion & now.open).iter() {
                origins.entry(packet).or_insert(trigger);
            }
            // The first round is a plain template step, and so degenerate.
            if later || at.degenerate {
                finds.add(Strategy::Overlay.level(), step.conclusion, || {
                    let mut sketch = PatternBuilder::new(grid, step.pattern);
                    sketch.trigger = trigger;
                    sketch
                });
            }
        }
        now.remove(gone);
    }
    Ok(())
}
