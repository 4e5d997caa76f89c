//! The palette. Its hues are Okabe and Ito's, which colour-blind readers tell apart, darkened where
//! they carry thin lines. Whatever colour shows is also shown by a shape or a dash.
//!
//! No ink is translucent: journals refuse that, and svg2pdf would write its bytes in a random
//! order.

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ink(pub u8, pub u8, pub u8);

impl Ink {
    pub const PAPER: Self = Self(0xFF, 0xFF, 0xFF);
    pub const BLACK: Self = Self(0x00, 0x00, 0x00);
    pub const PENCIL: Self = Self(0x55, 0x55, 0x55);
    pub const FAINT: Self = Self(0x69, 0x69, 0x69);
    pub const RULE: Self = Self(0x99, 0x99, 0x99);
    pub const SHADE: Self = Self(0xE6, 0xE6, 0xE6);
    pub const BLUE: Self = Self(0x00, 0x64, 0xA8);
    pub const LIGHT_BLUE: Self = Self(0x5C, 0xA3, 0xD4);
    pub const RED: Self = Self(0xC2, 0x44, 0x00);
    pub const GREEN: Self = Self(0x00, 0x78, 0x58);
    pub const PURPLE: Self = Self(0xA0, 0x40, 0x84);
    pub const AMBER: Self = Self(0xB0, 0x78, 0x00);
    pub const PALE_BLUE: Self = Self(0xD2, 0xE8, 0xF7);
    pub const PALE_YELLOW: Self = Self(0xFD, 0xF3, 0xBE);
    pub const PALE_GREEN: Self = Self(0xB4, 0xE4, 0xD0);

    /// The grey of the same lightness.
    pub fn grey(self) -> Self {
        let level = 299 * u32::from(self.0) + 587 * u32::from(self.1) + 114 * u32::from(self.2);
        let level = (level / 1000) as u8;
        Self(level, level, level)
    }

    /// Such as `0064A8`.
    pub fn hex(self) -> String {
        format!("{:02X}{:02X}{:02X}", self.0, self.1, self.2)
    }
}

/// How a line is drawn. Lengths are in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pen {
    pub ink: Ink,
    pub width: f64,
    /// The lengths of dashes and gaps in turn; none for a solid line.
    pub dashes: &'static [f64],
}

impl Pen {
    pub const fn new(ink: Ink, width: f64) -> Self {
        Self { ink, width, dashes: &[] }
    }

    pub const fn dashed(self, dashes: &'static [f64]) -> Self {
        Self { dashes, ..self }
    }
}
