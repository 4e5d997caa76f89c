//! Gurth's symmetrical placement. A symmetry that fixes a puzzle permutes its boards, so it fixes
//! the board if there is only one. A candidate then holds only together with its whole orbit,
//! which it cannot if that has two rivals, or a member that is already ruled out.

use super::*;

/// The trigger has only the packets that are mirrored; the puzzle itself is added by the caller.
pub(super) fn find<const W: usize>(at: &Position<W>, finds: &mut Finds<W>) {
    let grid = at.grid;
    let mut clashing = Marks::NONE;
    let mut mirrored = Marks::NONE;
    let mut originals = Marks::NONE;
    for orbit in at.orbits {
        let marks = grid.marks(orbit.iter().copied());
        let Some((cell, digit)) = (marks & at.open).iter().next() else { continue };
        if !(grid.rivals(cell, digit) & marks).is_empty() {
            clashing |= marks;
        } else if let Some((cell, digit)) = (marks - at.open - at.settled).iter().next() {
            mirrored |= marks;
            originals[digit] |= Cells::one(cell);
        }
    }
    for (conclusion, trigger) in [(clashing, Marks::NONE), (mirrored, originals)] {
        finds.add(Strategy::Gurth.level(), conclusion, || {
            let cells = trigger.cells().iter().collect();
            let mut sketch = PatternBuilder::new(grid, Pattern { cells, ..Pattern::default() });
            sketch.trigger = trigger;
            sketch
        });
    }
}
