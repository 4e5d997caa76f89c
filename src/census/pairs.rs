//! Which templates of another digit some packets of the target's own digit rule out.
//!
//! In 9×9, any two templates that do not overlap are in a board together. That is checked here, for
//! the grid at hand. Where it holds, own packets O *kill* a template t if every own template meets O
//! or t. Now take a trigger of O and packets of one other digit. If O without one of its packets
//! kills the same templates, the trigger does not need that packet. Few small sets O pass this test.
//!
//! The same serves where the only rectangle (see `profile`) bars all other digits from one template,
//! and one of them has a single packet, in the cell c. The set is then a trigger just if O leaves no
//! own template through c, and every digit is barred from each template through c that O does not
//! kill. So each packet of O must be needed, either to kill a template or to close c.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::placing::Houses;
use super::stabiliser::{Stabiliser, image};
use super::target::{Cells, Target};
use crate::bits::bits;
use crate::budget::{Budget, Unknown};

/// The number of own templates that are used to filter the others quickly.
const SIEVES: usize = 256;
/// The most pairs of a class of own templates and another template that are worth checking.
const MAX_PAIRS: usize = 100_000;

pub(super) struct Pairs {
    /// The cells that an own template may have.
    open: Cells,
    others: Vec<Cells>,
    /// Some own templates, each with the other templates that meet it.
    sieves: Vec<(Cells, FixedBitSet)>,
}

impl Pairs {
    /// `None` unless every own template is in a board with each other template that it misses.
    pub fn new(
        target: &Target,
        stabiliser: &Stabiliser,
        houses: &Houses,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Unknown> {
        let open = target.useful[0] | 1 << target.cell;
        let own = target.geometry.templates(target.digits(), open);
        let others = target.geometry.templates(target.digits(), target.useful[1]);
        budget.spend(others.len() as u64 / 8)?;
        let mut seen = FxHashSet::default();
        let mut pairs = 0;
        for &template in &own {
            if !seen.contains(&template) {
                pairs += others.len();
                if pairs > MAX_PAIRS || !all_fit(target, stabiliser, template, &others, budget)? {
                    return Ok(None);
                }
                seen.extend(stabiliser.listed.iter().map(|how| image(how, template)));
            }
        }
        let mut through = vec![FixedBitSet::with_capacity(others.len()); houses.clashes.len()];
        for (number, &template) in others.iter().enumerate() {
            bits(template).for_each(|cell| through[cell].insert(number));
        }
        let sieve = |&template: &Cells| {
            let mut meeting = FixedBitSet::with_capacity(others.len());
            bits(template).for_each(|cell| meeting.union_with(&through[cell]));
            (template, meeting)
        };
        let some = own.choose_multiple(&mut ChaCha8Rng::seed_from_u64(0), SIEVES);
        Ok(Some(Self { open, sieves: some.map(sieve).collect(), others }))
    }

    /// The templates that some own packets kill. `None` if fewer of the packets kill them too.
    pub fn dead(
        &self,
        own: Cells,
        houses: &Houses,
        budget: &mut Budget,
    ) -> Result<Option<FxHashSet<Cells>>, Unknown> {
        let (dead, idle) = self.killed(own, houses, budget)?;
        Ok((idle == 0).then_some(dead))
    }

    /// Whether each of some own packets is needed to kill a template, or else to close one cell.
    pub fn kills_or_closes(
        &self,
        own: Cells,
        houses: &Houses,
        budget: &mut Budget,
    ) -> Result<bool, Unknown> {
        let (_, idle) = self.killed(own, houses, budget)?;
        if idle == 0 {
            return Ok(true);
        }
        let mut through = |cell: usize, own: Cells| {
            let open = self.open & !own & !(houses.clashes[cell] ^ 1 << cell);
            houses.template(open, 0, 0, budget)
        };
        let mut reached = self.reached(own);
        'cells: for cell in bits(self.open) {
            if reached >> cell & 1 == 0 {
                reached |= through(cell, own)?.unwrap_or(0);
            }
            if reached >> cell & 1 == 0 {
                for packet in bits(idle) {
                    if through(cell, own ^ 1 << packet)?.is_none() {
                        continue 'cells;
                    }
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Some of the cells of own templates that miss `own`.
    fn reached(&self, own: Cells) -> Cells {
        self.sieves.iter().filter(|sieve| sieve.0 & own == 0).fold(0, |all, sieve| all | sieve.0)
    }

    /// The templates that some own packets kill, and the packets that none of those needs.
    fn killed(
        &self,
        own: Cells,
        houses: &Houses,
        budget: &mut Budget,
    ) -> Result<(FxHashSet<Cells>, Cells), Unknown> {
        let mut suspects = FixedBitSet::with_capacity(self.others.len());
        suspects.insert_range(..);
        for (_, meeting) in self.sieves.iter().filter(|sieve| sieve.0 & own == 0) {
            suspects.intersect_with(meeting);
        }
        budget.spend(1 + self.others.len() as u64 / 256)?;
        let mut kills = |own: Cells, template: Cells| {
            Ok(houses.template(self.open & !own & !template, 0, 0, budget)?.is_none())
        };
        let mut dead = FxHashSet::default();
        let mut idle = own;
        for template in suspects.ones().map(|number| self.others[number]) {
            if kills(own, template)? {
                dead.insert(template);
                for cell in bits(idle & !template) {
                    idle ^= Cells::from(!kills(own ^ 1 << cell, template)?) << cell;
                }
            }
        }
        Ok((dead, idle))
    }
}

/// Whether an own template is in a board, and in one with each of the others that it misses.
fn all_fit(
    target: &Target,
    stabiliser: &Stabiliser,
    own: Cells,
    others: &[Cells],
    budget: &mut Budget,
) -> Result<bool, Unknown> {
    let moves = stabiliser.keeping([own].into_iter());
    let mut fitting = FxHashSet::default();
    for &other in others.iter().filter(|&other| other & own == 0) {
        if !fitting.contains(&other) {
            let mut packets = [0; 9];
            packets[0] = target.useful[0] & !own;
            packets[1] = target.useful[1] & !other;
            let Some(board) = target.board(&packets, budget)? else { return Ok(false) };
            let images = moves.iter().cartesian_product(&board[1..target.digits()]);
            fitting.extend(images.map(|(how, &template)| image(how, template)));
        }
    }
    Ok(!fitting.is_empty())
}
