//! A packet set on one line: a character for each cell (a puzzle), or for each packet.

use std::fmt;
use std::str::FromStr;

use super::notation::{self, is_notation};
use super::{Geometry, PacketSet, digit_char};
use crate::error::{Error, Result, describe};
use crate::prose::counted;

/// A digit, or what people write for an empty cell.
pub(crate) fn is_cell(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'.' | b'*' | b'_' | b'-' | b'x' | b'X')
}

impl PacketSet {
    /// Reads packets (`r12c3!=45 r9c9=1`), a puzzle, or a character for each packet.
    ///
    /// Without a geometry, a line's length chooses one, and bare packets mean 9×9.
    pub fn parse(text: &str, geometry: Option<&Geometry>) -> Result<Self> {
        if let Some(set) = parse_standard(text.as_bytes().trim_ascii_end(), geometry) {
            return Ok(set);
        }
        if is_notation(text) {
            return notation::parse(text, &geometry.cloned().unwrap_or_else(Geometry::standard));
        }
        let start = text.len() - text.trim_start().len();
        parse_any_line(text.trim(), geometry).map_err(|error| match start {
            0 => error,
            _ => error.inside(text, start),
        })
    }

    /// Reads a puzzle or a character for each packet, with nothing around it.
    pub(crate) fn parse_line(text: &str, geometry: Option<&Geometry>) -> Result<Self> {
        parse_standard(text.as_bytes(), geometry).map_or_else(|| parse_any_line(text, geometry), Ok)
    }

    /// Becomes the set of a line in this geometry, and says whether the line is one. If not, the
    /// set may be any. A faultless 9×9 line is read into the memory that the set already has.
    pub(crate) fn refill(&mut self, line: &[u8]) -> bool {
        if self.geometry().is_standard() && read_standard(line, self) {
            return true;
        }
        let Ok(text) = str::from_utf8(line) else { return false };
        parse_any_line(text, Some(self.geometry())).map(|set| *self = set).is_ok()
    }

    /// The set as a puzzle, with `.` for a blank, if it consists of clues alone.
    pub fn puzzle(&self) -> Option<String> {
        let geometry = self.geometry();
        let character = |cell| match self.clue(cell) {
            Some(digit) => Some(digit_char(digit)),
            None => (self.candidates(cell) == geometry.all_digits()).then_some('.'),
        };
        (0..geometry.cell_count()).map(character).collect()
    }

    /// The set by name if that is shorter than its line.
    pub fn briefly(&self) -> String {
        std::cmp::min_by_key(self.line(), self.notation(), String::len)
    }

    /// The set on one line: as a puzzle if it is one, and else a character for each packet.
    pub fn line(&self) -> String {
        self.puzzle().unwrap_or_else(|| self.to_string())
    }
}

impl FromStr for PacketSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, None)
    }
}

impl fmt::Display for PacketSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&packet_line(self.geometry(), self.indices()))
    }
}

/// The line with a character for each packet, of the set that has these indices.
pub(crate) fn packet_line(geometry: &Geometry, indices: impl Iterator<Item = usize>) -> String {
    let mut line = b"123456789"[..geometry.size()].repeat(geometry.cell_count());
    indices.for_each(|index| line[index] = b'.');
    String::from_utf8(line).expect("digits are text")
}

fn parse_standard(text: &[u8], given: Option<&Geometry>) -> Option<PacketSet> {
    if !matches!(text.len(), 81 | 729) || !given.is_none_or(Geometry::is_standard) {
        return None;
    }
    let mut set = PacketSet::empty(&Geometry::standard());
    read_standard(text, &mut set).then_some(set)
}

/// Reads a faultless 9×9 line with `.` or `0` for a blank, as in nearly all long files, and says
/// whether it is one. No test here stops early, which lets the compiler take many bytes at once.
fn read_standard(text: &[u8], set: &mut PacketSet) -> bool {
    let is_blank = |byte| (byte == b'.') | (byte == b'0');

    if let Ok(cells) = <&[u8; 81]>::try_from(text) {
        const IN_A_RUN: usize = usize::BITS as usize / 9;
        let run = |cells: &[u8]| {
            cells.iter().rfold(0, |run, &byte| run << 9 | usize::from(PACKETS[usize::from(byte)]))
        };
        let (whole, rest) = cells.as_chunks::<IN_A_RUN>();
        let runs =
            whole.iter().map(|cells| run(cells)).chain((!rest.is_empty()).then(|| run(rest)));
        let valid =
            cells.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | is_blank(byte)));
        set.overwrite(9 * IN_A_RUN, runs);
        return valid;
    }
    let Ok(packets) = <&[u8; 729]>::try_from(text) else { return false };
    let valid = (packets.iter().zip(&EMPTY))
        .fold(true, |all, (&byte, &digit)| all & ((byte == digit) | is_blank(byte)));
    let mut present = [[0; 8]; 729usize.div_ceil(8)];
    let flags = present.as_flattened_mut().iter_mut();
    flags.zip(packets).for_each(|(flag, &byte)| *flag = u8::from(is_blank(byte)));
    // The product has the lowest bit of each byte in its highest byte.
    let run =
        |&eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize;
    set.overwrite(8, present.iter().map(run));
    valid
}

/// The packets of a puzzle's cell, by its character.
const PACKETS: [u16; 256] = {
    let mut masks = [0; 256];
    let mut bit = 0;
    while bit < 9 {
        masks[b'1' as usize + bit] = 511 ^ 1 << bit;
        bit += 1;
    }
    masks
};

/// The line of the empty 9×9 set.
const EMPTY: [u8; 729] = {
    let mut line = [0; 729];
    let mut index = 0;
    while index < line.len() {
        line[index] = b'1' + (index % 9) as u8;
        index += 1;
    }
    line
};

fn parse_any_line(text: &str, given: Option<&Geometry>) -> Result<PacketSet> {
    // The first test does not stop early, which lets the compiler take many bytes at once.
    if !text.bytes().fold(true, |all, byte| all & is_cell(byte))
        && let Some((offset, character)) =
            text.char_indices().find(|&(at, _)| !is_cell(text.as_bytes()[at]))
    {
        let cause = format!("{} is neither a digit nor a blank", describe(character));
        return Err(Error::input(cause).at(text, offset).example(example(given)));
    }
    let geometry = given.cloned().or_else(|| Geometry::of_length(text.len()));
    let digits = text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'1'..=b'9'));
    let mut digits = digits.map(|(offset, byte)| (offset, usize::from(byte - b'0')));
    match geometry {
        Some(geometry) if text.len() == geometry.cell_count() => {
            let mut set = PacketSet::empty(&geometry);
            for (cell, digit) in digits {
                if digit > geometry.size() {
                    let cause = format!("there is no digit {digit} in {geometry}");
                    return Err(Error::input(cause)
                        .at(text, cell)
                        .example(example(Some(&geometry))));
                }
                set.restrict(cell, 1 << (digit - 1));
            }
            Ok(set)
        }
        Some(geometry) if text.len() == geometry.packet_count() => {
            let in_place = |cell: &[u8]| {
                (0..)
                    .zip(cell)
                    .fold(0, |mask, (bit, &byte)| mask | u16::from(byte == b'1' + bit) << bit)
            };
            let set = PacketSet::from_candidates(
                &geometry,
                text.as_bytes().chunks(geometry.size()).map(in_place),
            );
            let written = text.bytes().filter(|byte| matches!(byte, b'1'..=b'9')).count();
            if written + set.len() != text.len()
                && let Some((index, digit)) = digits.find(|&(index, _)| set.has(index))
            {
                let cause =
                    format!("digit {digit} stands in the place of {}", geometry.digit_of(index));
                let example = "1.3..6789 is a 9x9 cell without 2, 4 and 5";
                return Err(Error::input(cause).at(text, index).example(example));
            }
            Ok(set)
        }
        _ => Err(wrong_length(text.len(), given).example(example(given))),
    }
}

fn wrong_length(length: usize, given: Option<&Geometry>) -> Error {
    let near = || {
        (1..=length.min(3))
            .flat_map(|off| [length + off, length - off])
            .find_map(Geometry::of_length)
    };
    let geometry = given.cloned().or_else(near).unwrap_or_else(Geometry::standard);
    let cells = geometry.cell_count();
    let packets = geometry.packet_count();
    Error::input(if length.abs_diff(cells) <= length.abs_diff(packets) {
        format!("the puzzle has {}, not {cells} as in {geometry}", counted(length, "cell"))
    } else {
        format!("the packet set has {length} characters, not {packets} as in {geometry}")
    })
}

fn example(geometry: Option<&Geometry>) -> String {
    let cells = geometry.map_or(81, Geometry::cell_count);
    format!("{:.<cells$}", "1.2")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_chooses_the_geometry() {
        for (length, name) in
            [(81, "9x9"), (729, "9x9"), (16, "4x4"), (216, "6x6"), (369, "samurai")]
        {
            let set: PacketSet = ".".repeat(length).parse().unwrap();
            assert_eq!(set.geometry().to_string(), name);
        }
    }

    #[test]
    fn the_quick_reader_agrees_with_the_careful_one() {
        let puzzle = format!("{:.<81}", "1023456789").into_bytes();
        let set = parse_standard(&puzzle, None).unwrap().with(728).to_string().into_bytes();
        for (line, byte) in itertools::iproduct!([puzzle, set], 0..128) {
            for at in [0, 1, 63, 64, line.len() - 1] {
                let mut line = line.clone();
                line[at] = byte;
                let careful = parse_any_line(str::from_utf8(&line).unwrap(), None).ok();
                let usual = byte == b'.' || byte.is_ascii_digit();
                assert_eq!(parse_standard(&line, None), careful.filter(|_| usual));
            }
        }
    }

    #[test]
    fn a_clue_is_the_other_packets_of_its_cell() {
        let set: PacketSet = ".3..............".parse().unwrap();
        assert_eq!(set.to_string(), format!("1234..3.{}", "1234".repeat(14)));
        assert_eq!(set.puzzle().unwrap(), ".3..............");
        assert_eq!(set.with(0).puzzle(), None);
    }

    #[test]
    fn a_fault_has_its_place_and_cause() {
        for (text, message) in [
            (".".repeat(80), "80 cells, not 81"),
            (".".repeat(728), "728 characters, not 729"),
            (format!("..l{}", ".".repeat(78)), "column 3: the letter l"),
            (format!(" .5{}", ".".repeat(14)), "column 3: there is no digit 5 in 4x4"),
            (format!("......3{}", ".".repeat(722)), "column 7: digit 3 stands in the place of 7"),
        ] {
            let error = text.parse::<PacketSet>().unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
