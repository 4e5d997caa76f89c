//! Two strong links on one digit. If two houses each have two places for it, and a place of one
//! sees a place of the other, those two cannot both hold. So one of the far ends does, and the
//! digit leaves every cell that sees both.

use itertools::Itertools;

use super::*;

/// Any such pattern is a turbot fish. A skyscraper has parallel lines, joined by a line; a kite has
/// crossing lines, joined in a box.
pub(super) fn two_links<const W: usize>(
    at: &Position<W>,
    strategy: Strategy,
    finds: &mut Finds<W>,
) -> SearchResult {
    let grid = at.grid;
    for digit in 0..grid.size {
        if template::unusable(at, digit, finds.budget)?.is_empty() {
            continue;
        }
        let links = both_ways(at, digit);
        finds.budget.spend(grid.extra_steps(links.len().pow(2) / 64))?;
        for (&(first, a, b), &(second, d, c)) in links.iter().cartesian_product(&links) {
            let cleared = grid.peers[a] & grid.peers[d];
            let apart = first < second && a != c && a != d && b != d;
            if !apart || !grid.peers[b].has(c) || !cleared.meets(at.open[digit]) {
                continue;
            }
            let lines = grid.is_line[first] && grid.is_line[second];
            let crossing = grid.houses[first].meets(grid.houses[second]);
            let joint =
                grid.houses_around([b, c].into_iter().collect()).find(|&h| match strategy {
                    Strategy::Skyscraper => lines && !crossing && grid.is_line[h],
                    Strategy::Kite => lines && crossing && !grid.is_line[h],
                    _ => true,
                });
            let Some(joint) = joint else { continue };
            finds.add(strategy.level(), Marks::of(digit, cleared), || {
                let [a, b, c, d] = [a, b, c, d].map(|cell| Group::one(cell, digit));
                let sketch = sketch(at, digit, [first, second], joint);
                sketch.strong_in_house(first, a, b).weak(b, c).strong_in_house(second, c, d)
            });
        }
    }
    Ok(())
}

/// Finds empty rectangles, in which the second link is a box with places on two crossing lines.
pub(super) fn empty_rectangle<const W: usize>(
    at: &Position<W>,
    finds: &mut Finds<W>,
) -> SearchResult {
    let grid = at.grid;
    for digit in 0..grid.size {
        if template::unusable(at, digit, finds.budget)?.is_empty() {
            continue;
        }
        let mut links = both_ways(at, digit);
        links.retain(|&(house, ..)| grid.is_line[house]);
        for block in (0..grid.houses.len()).filter(|&house| !grid.is_line[house]) {
            let places = at.places(block, digit);
            let inside = grid.houses[block];
            let lines = grid.overlaps[block].iter().filter(|&&house| grid.is_line[house]);
            for (&entry, &exit) in lines.clone().cartesian_product(lines) {
                finds.budget.spend(grid.extra_steps(1 + links.len() / 64))?;
                let near = grid.houses[entry];
                let far = grid.houses[exit];
                let on_both = !places.is_within(near) && !places.is_within(far);
                let is_cross = on_both || (at.degenerate && !(inside & far).is_within(near));
                if !is_cross || !near.meets(far) || !places.is_within(near | far) {
                    continue;
                }
                for &(line, a, b) in &links {
                    if !(near - inside).has(b) || inside.has(a) {
                        continue;
                    }
                    let cleared = Marks::of(digit, (far - inside) & grid.peers[a]);
                    finds.add(Strategy::EmptyRectangle.level(), cleared, || {
                        let [a, b] = [a, b].map(|cell| Group::one(cell, digit));
                        let arms = [inside & near, (inside & far) - near];
                        let [c, d] =
                            arms.map(|arm| Group { digit, cells: at.open_or_all(arm, digit) });
                        let sketch = sketch(at, digit, [line, block], entry);
                        let sketch = sketch.strong_in_house(line, a, b).weak(b, c);
                        let sketch = sketch.house_holds(block, 1 << digit, near | far);
                        sketch.link(c.marks(), d.marks(), true, Some(block))
                    });
                }
            }
        }
    }
    Ok(())
}

/// Each strong link on a digit, in both directions: its house, its start and its end.
fn both_ways<const W: usize>(at: &Position<W>, digit: usize) -> Vec<(usize, usize, usize)> {
    let pairs = at.conjugates(digit).into_iter();
    pairs.flat_map(|(house, [a, b])| [(house, a, b), (house, b, a)]).collect()
}

fn sketch<'a, const W: usize>(
    at: &Position<'a, W>,
    digit: usize,
    base: [usize; 2],
    joint: usize,
) -> PatternBuilder<'a, W> {
    let base = base.to_vec();
    let cover = vec![joint];
    PatternBuilder::new(at.grid, Pattern { digits: 1 << digit, base, cover, ..Pattern::default() })
}
