//! A symmetry as a plain permutation of the packets, the cells or the digits.

use std::fmt;
use std::str::FromStr;

use super::element::{Symmetry, on_houses};
use crate::error::{Error, Result};
use crate::group::Perm;
use crate::packet::{Geometry, Packet};

/// What a symmetry permutes. All three are numbered from 0, so here the digit 1 is the point 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Points {
    /// The packets, by [index](Geometry::packet).
    Packets,
    /// The cells, in reading order.
    Cells,
    /// The digits.
    Digits,
}

impl Points {
    /// How many of them a geometry has.
    pub fn count(self, geometry: &Geometry) -> usize {
        match self {
            Self::Packets => geometry.packet_count(),
            Self::Cells => geometry.cell_count(),
            Self::Digits => geometry.size(),
        }
    }
}

impl FromStr for Points {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "packets" => Ok(Self::Packets),
            "cells" => Ok(Self::Cells),
            "digits" => Ok(Self::Digits),
            _ => Err(Error::input("a symmetry acts on \"packets\", \"cells\" or \"digits\"")),
        }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Packets => "packets",
            Self::Cells => "cells",
            Self::Digits => "digits",
        })
    }
}

impl Symmetry {
    /// Where the points 0, 1, 2… go.
    ///
    /// ```
    /// use dejaku::{Geometry, Points, Symmetry};
    ///
    /// let geometry: Geometry = "4x4".parse()?;
    /// let pi = Symmetry::parse("t * (123)", &geometry)?;
    /// assert_eq!(pi.images(Points::Digits), [1, 2, 0, 3]);
    /// assert_eq!(pi.images(Points::Cells)[..4], [0, 4, 8, 12]);
    /// let on_packets = pi.images(Points::Packets);
    /// assert_eq!(Symmetry::from_images(&geometry, Points::Packets, on_packets)?, pi);
    /// # Ok::<(), dejaku::Error>(())
    /// ```
    pub fn images(&self, points: Points) -> Vec<usize> {
        self.on(points).images().collect()
    }

    /// The symmetry that sends the points 0, 1, 2… to `images`. Given cells it fixes the digits,
    /// and given digits it fixes the cells. It is an error if no symmetry does that.
    pub fn from_images(
        geometry: &Geometry,
        points: Points,
        images: impl IntoIterator<Item = usize>,
    ) -> Result<Self> {
        let count = points.count(geometry);
        // One image too many is enough to refuse a list, however long it is.
        let given = Perm::from_images(images.into_iter().take(count + 1));
        let Some(given) = given.filter(|perm| perm.degree() == count) else {
            let cause = format!("this is no permutation of the {count} {points} of {geometry}");
            return Err(Error::input(cause + ", from 0"));
        };
        let symmetry = cells_and_digits(geometry, points, &given)
            .filter(|(cells, _)| on_houses(geometry, cells).is_some())
            .map(|(cells, digits)| Self::new(geometry, cells, digits));
        symmetry.filter(|symmetry| symmetry.on(points) == given).ok_or_else(|| {
            Error::input(format!("this permutation of the {points} is no symmetry of {geometry}"))
        })
    }

    /// The image of one packet. It is an error if the geometry lacks the packet.
    ///
    /// ```
    /// use dejaku::{Packet, Symmetry};
    ///
    /// let turn: Symmetry = "r".parse()?;
    /// let image = turn.apply_to_packet(Packet { row: 1, column: 2, digit: 3 })?;
    /// assert_eq!(image.to_string(), "r2c9<>3");
    /// # Ok::<(), dejaku::Error>(())
    /// ```
    pub fn apply_to_packet(&self, packet: Packet) -> Result<Packet> {
        let index = self.geometry().checked_index(packet)?;
        Ok(self.geometry().packet(self.image(index)))
    }

    pub(super) fn on(&self, points: Points) -> Perm {
        match points {
            Points::Packets => self.on_packets(),
            Points::Cells => self.cells().clone(),
            Points::Digits => self.digits().clone(),
        }
    }
}

/// The permutations of the cells and of the digits that a symmetry with this action would have.
fn cells_and_digits(geometry: &Geometry, points: Points, given: &Perm) -> Option<(Perm, Perm)> {
    let size = geometry.size();
    match points {
        Points::Cells => Some((given.clone(), Perm::identity(size))),
        Points::Digits => Some((Perm::identity(geometry.cell_count()), given.clone())),
        Points::Packets => {
            let cells = Perm::from_images(given.images().step_by(size).map(|index| index / size))?;
            let digits = Perm::from_images(given.images().take(size).map(|index| index % size))?;
            Some((cells, digits))
        }
    }
}
