//! The members of a subgroup: listing them, drawing them, and comparing two groups by them.

use std::hash::{Hash, Hasher};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Group;
use crate::symmetry::Symmetry;

impl Group {
    /// Every member once, in a fixed order that starts with the identity. They are made one at a
    /// time, so the group may be of any size.
    ///
    /// ```
    /// use std::collections::HashSet;
    ///
    /// let group = dejaku::Group::positions(&"4x4".parse()?)?;
    /// assert_eq!(group.elements().collect::<HashSet<_>>().len(), 128);
    /// # Ok::<(), dejaku::Error>(())
    /// ```
    pub fn elements(&self) -> impl Iterator<Item = Symmetry> + '_ {
        self.perms.elements().map(|perm| Symmetry::from_houses_and_digits(&self.geometry, &perm))
    }

    /// An endless stream of members, each drawn uniformly. A seed always gives the same stream.
    ///
    /// ```
    /// let group = dejaku::Group::whole(&"6x6".parse()?)?;
    /// assert!(group.sample(1).take(10).all(|pi| group.contains(&pi)));
    /// # Ok::<(), dejaku::Error>(())
    /// ```
    pub fn sample(&self, seed: u64) -> impl Iterator<Item = Symmetry> + '_ {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        std::iter::repeat_with(move || {
            Symmetry::from_houses_and_digits(&self.geometry, &self.perms.random(&mut random))
        })
    }

    /// Whether the geometries are the same, and every member is in `other` too.
    pub fn is_subgroup_of(&self, other: &Self) -> bool {
        self.geometry == other.geometry && self.generators.iter().all(|one| other.contains(one))
    }
}

impl PartialEq for Group {
    fn eq(&self, other: &Self) -> bool {
        self.order() == other.order() && self.is_subgroup_of(other)
    }
}

impl Eq for Group {}

impl Hash for Group {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.geometry, self.order()).hash(state);
    }
}
