//! Counts all boards of a plain grid of boxes, band by band.
//!
//! In a band, each digit takes one column of each stack: its *track*. Given the tracks, the bands
//! no longer constrain each other, so the boards are the sum, over all ways to choose tracks, of
//! the product of the bands' fillings. A band's fillings depend only on its *profile*, the number
//! of digits on each track, and on that only up to moving columns and stacks. For 9×9 that leaves
//! 44 top bands, each with 56³ choices below it. The idea is Kjell Fredrik Pettersen's.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::region::{Region, plain_boxes};
use crate::budget::{Budget, Unknown};
use crate::group::factorial;

/// For each track, in four bits, the number of digits on it.
type Profile = u128;

/// A band has `rows` rows and as many stacks, each of `columns` columns. There are `columns` bands.
struct Shape {
    rows: usize,
    columns: usize,
    /// For each track, its column in each stack. The last stack varies fastest.
    tracks: Vec<Vec<usize>>,
}

pub(super) struct Bands {
    shape: Shape,
    fillings: FxHashMap<Profile, u64>,
    /// A top band of each class, and the number of profiles in the class.
    tops: Vec<(Vec<usize>, usize)>,
}

impl Bands {
    /// `None` unless the region is a whole plain grid of boxes.
    pub fn of(region: &Region) -> Option<Self> {
        let size = region.geometry.size();
        let (height, width) = plain_boxes(&region.geometry).filter(|_| region.rows == size)?;
        // Transposing changes no count, and fewer bands are less work.
        let rows = height.max(width);
        let columns = height.min(width);
        let tracks = std::iter::repeat_n(0..columns, rows).multi_cartesian_product().collect();
        let shape = Shape { rows, columns, tracks };

        let mut profiles = Vec::new();
        shape.profiles(&mut Vec::new(), &mut vec![rows; size], &mut profiles);
        let mut fillings = FxHashMap::default();
        let mut tops = Vec::new();
        for tracks in profiles {
            if !fillings.contains_key(&profile(tracks.iter().copied())) {
                let class = shape.class_of(&tracks);
                let count = shape.fillings(&tracks, &mut vec![0; size]);
                fillings.extend(class.iter().map(|&profile| (profile, count)));
                tops.push((tracks, class.len()));
            }
        }
        Some(Self { shape, fillings, tops })
    }

    /// The number of classes of top bands.
    pub fn tops(&self) -> usize {
        self.tops.len()
    }

    /// The boards with a top band of one class, up to relabelling.
    pub fn partitions(&self, top: usize, budget: &mut Budget) -> Result<BigUint, Unknown> {
        let (tracks, profiles) = &self.tops[top];
        let below = self.shape.below(tracks, &self.fillings, budget)?;
        let boards =
            BigUint::from(below) * *profiles * self.fillings[&profile(tracks.iter().copied())];
        // The digits on one track can be relabelled without changing the tracks.
        let repeats = tracks.iter().dedup_with_count().map(|(digits, _)| factorial(digits));
        super::divide_exactly(&boards, &repeats.product())
    }
}

fn profile(tracks: impl Iterator<Item = usize>) -> Profile {
    tracks.map(|track| 1 << (4 * track)).sum()
}

impl Shape {
    /// The columns of the band that a track passes through.
    fn columns_of(&self, track: usize) -> impl Iterator<Item = usize> + Clone {
        self.tracks[track].iter().enumerate().map(|(stack, column)| stack * self.columns + column)
    }

    /// Every profile, as a sorted list of tracks. `room` is what each column can still take.
    fn profiles(&self, chosen: &mut Vec<usize>, room: &mut [usize], found: &mut Vec<Vec<usize>>) {
        if chosen.len() == room.len() {
            return found.push(chosen.clone());
        }
        // The list is sorted, so the first stack fills from the left.
        let column = chosen.len() / self.rows;
        for track in (chosen.last().copied().unwrap_or(0)..self.tracks.len())
            .filter(|&track| self.tracks[track][0] == column)
        {
            if self.columns_of(track).all(|column| room[column] > 0) {
                self.columns_of(track).for_each(|column| room[column] -= 1);
                chosen.push(track);
                self.profiles(chosen, room, found);
                chosen.pop();
                self.columns_of(track).for_each(|column| room[column] += 1);
            }
        }
    }

    /// The profiles that arise by moving stacks, and columns within them.
    fn class_of(&self, tracks: &[usize]) -> Vec<Profile> {
        let within = std::iter::repeat_n((0..self.columns).permutations(self.columns), self.rows)
            .multi_cartesian_product();
        let moved = |(stacks, columns): (Vec<usize>, Vec<Vec<usize>>)| {
            let image = |&track: &usize| {
                stacks.iter().fold(0, |number, &stack| {
                    number * self.columns + columns[stack][self.tracks[track][stack]]
                })
            };
            profile(tracks.iter().map(image))
        };
        (0..self.rows)
            .permutations(self.rows)
            .cartesian_product(within)
            .map(moved)
            .unique()
            .collect()
    }

    /// The ways to give the digits rows. `taken` holds the rows that are filled in each column.
    fn fillings(&self, tracks: &[usize], taken: &mut [u8]) -> u64 {
        let Some((&track, rest)) = tracks.split_first() else { return 1 };
        let mut count = 0;
        for rows in (0..self.rows).permutations(self.rows) {
            let cells = self.columns_of(track).zip(&rows);
            if cells.clone().all(|(column, row)| taken[column] >> row & 1 == 0) {
                cells.clone().for_each(|(column, row)| taken[column] ^= 1 << row);
                count += self.fillings(rest, taken);
                cells.for_each(|(column, row)| taken[column] ^= 1 << row);
            }
        }
        count
    }

    /// For one stack, each way to share out the other columns: a column for each lower band and digit.
    fn shares(&self, top: &[usize], stack: usize) -> Vec<Vec<usize>> {
        let others = |&track: &usize| {
            (0..self.columns)
                .filter(move |&column| column != self.tracks[track][stack])
                .permutations(self.columns - 1)
        };
        let by_band = |digits: Vec<Vec<usize>>| {
            (0..self.columns - 1)
                .cartesian_product(&digits)
                .map(|(band, columns)| columns[band])
                .collect_vec()
        };
        let is_balanced = |share: &Vec<usize>| {
            share
                .chunks(top.len())
                .all(|band| band.iter().counts().values().all(|&digits| digits == self.rows))
        };
        top.iter().map(others).multi_cartesian_product().map(by_band).filter(is_balanced).collect()
    }

    /// The ways to fill all the lower bands.
    fn below(
        &self,
        top: &[usize],
        fillings: &FxHashMap<Profile, u64>,
        budget: &mut Budget,
    ) -> Result<u128, Unknown> {
        let stacks = (0..self.rows).map(|stack| self.shares(top, stack)).collect_vec();
        budget.spend(stacks.iter().map(|shares| shares.len() as u64).product::<u64>() / 16)?;
        let (last, earlier) = stacks.split_last().expect("a band has stacks");
        let mut total = 0;
        for shares in earlier.iter().multi_cartesian_product() {
            let so_far = (0..shares[0].len())
                .map(|at| {
                    shares.iter().fold(0, |number, share| (number + share[at]) * self.columns)
                })
                .collect_vec();
            for share in last {
                let band = |(so_far, columns): (&[usize], &[usize])| {
                    profile(so_far.iter().zip(columns).map(|(number, column)| number + column))
                };
                let bands = so_far.chunks(top.len()).zip(share.chunks(top.len())).map(band);
                total += bands.map(|profile| u128::from(fillings[&profile])).product::<u128>();
            }
        }
        Ok(total)
    }
}
