//! Sue de Coq. Take some cells where two houses overlap, and a wing of more cells in each house,
//! such that no digit of the overlap is in both wings. Each digit then fits once, or once in each
//! wing. If that only just fills the cells, every digit is used, and leaves the rest of its house.

use super::*;

pub(super) fn find<const W: usize>(at: &Position<W>, finds: &mut Finds<W>) -> SearchResult {
    let grid = at.grid;
    let open = at.open.cells() - at.cells_with_one_digit();
    let by_house: Vec<_> = grid.houses.iter().map(|&house| subsets(at, house & open)).collect();
    let mut wings = [Vec::new(), Vec::new()];
    for (first, overlaps) in grid.overlaps.iter().enumerate() {
        for houses in
            overlaps.iter().filter(|&&second| first < second).map(|&second| [first, second])
        {
            for (core, size, digits) in
                subsets(at, grid.houses[first] & grid.houses[houses[1]] & open)
            {
                finds.budget.spend(grid.extra_steps(1))?;
                if size < 2 || count(digits) < size + 2 {
                    continue;
                }
                // A wing helps only if it has more cells than digits that the core lacks.
                let spare = count(digits) - size;
                for (wings, house) in wings.iter_mut().zip(houses) {
                    finds.budget.spend(by_house[house].len() as u64 / 16)?;
                    wings.clear();
                    wings.extend(by_house[house].iter().filter_map(|&(cells, size, own)| {
                        let gain = size.saturating_sub(count(own & !digits));
                        (gain > 0 && gain < spare && !cells.meets(core))
                            .then_some((cells, own, gain))
                    }));
                }
                finds.budget.spend(grid.extra_steps(wings[0].len() * wings[1].len() / 64))?;
                for (&(a, of_a, gain_a), &(b, of_b, gain_b)) in
                    itertools::iproduct!(&wings[0], &wings[1])
                {
                    let gain = gain_a + gain_b;
                    let fills = gain == spare || (gain > spare && at.degenerate);
                    if fills && of_a & of_b & digits == 0 && !a.meets(b) {
                        offer(
                            at,
                            houses,
                            [(core, digits), (a, of_a), (b, of_b)],
                            gain > spare,
                            finds,
                        );
                    }
                }
            }
        }
    }
    Ok(())
}

fn offer<const W: usize>(
    at: &Position<W>,
    houses: [usize; 2],
    [(core, digits), (a, of_a), (b, of_b)]: [(Cells<W>, u16); 3],
    overfull: bool,
    finds: &mut Finds<W>,
) {
    let [first, second] = houses.map(|house| at.grid.houses[house] - core);
    let mut cleared = Marks::block(of_a | (digits & !of_b), first - a)
        | Marks::block(of_b | (digits & !of_a), second - b);
    if overfull {
        // There are too few digits for the cells, so there is no board.
        cleared |= at.candidates_in(core);
    }
    finds.add(Strategy::SueDeCoq.level(), cleared, || {
        let digits = digits | of_a | of_b;
        let cells = core.iter().collect();
        let cover = houses.to_vec();
        let sketch =
            PatternBuilder::new(at.grid, Pattern { digits, cells, cover, ..Pattern::default() });
        let sketch = sketch.cells_hold(core, digits).cells_hold(a, of_a).cells_hold(b, of_b);
        [core, a, b].into_iter().fold(sketch, |sketch, cells| sketch.set(at.candidates_in(cells)))
    });
}
