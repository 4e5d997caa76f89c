//! HoDoKu's library lines: `:technique:digits:givens:deleted:eliminations:placements:`.
//!
//! A `+` marks a digit that was placed and not given. A candidate is its digit, row and column.
//! The set is the digits and the deleted candidates; the later fields are a step yet to be taken.

use itertools::Itertools;

use super::words;
use crate::error::{Error, Result, shorten};
use crate::packet::{Geometry, PacketSet};

const NO_TECHNIQUE: &str = "0000";

pub(super) fn is_case(text: &str) -> bool {
    let mut fields = text.trim_start().split(':');
    fields.next() == Some("")
        && fields.next().is_some_and(|code| code.starts_with(|c: char| c.is_ascii_alphanumeric()))
        && fields.nth(1).is_some_and(|givens| givens.len() > 9)
}

/// The set, and its technique as a note.
pub(super) fn read(text: &str, geometry: Option<&Geometry>) -> (Result<PacketSet>, String) {
    let fields = text.splitn(6, ':').collect_vec();
    let start = |field: usize| fields[..field].iter().map(|text| text.len() + 1).sum::<usize>();
    let read = || {
        let standard = Geometry::standard();
        let givens = fields[3].trim_end();
        geometry.map_or(Ok(()), |geometry| standard.ensure_same(geometry))?;
        let before = &text[..start(3)];
        let after = &text[start(3) + givens.len()..];
        let givens = givens.replace('+', "");
        let mut set = PacketSet::parse_line(&givens, Some(&standard))
            .map_err(|error| error.inside(&[before, &givens, after].concat(), before.len()))?;
        if fields.len() < 6 {
            return Err(Error::input("the line is cut off: no colon ends its deleted candidates"));
        }
        for word in words(fields[4], |byte| byte == b' ') {
            let candidate = &fields[4][word.clone()];
            let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] =
                candidate.as_bytes()
            else {
                let candidate = shorten(candidate, 20);
                let cause = format!("\"{candidate}\" is not a digit, a row and a column");
                return Err(Error::input(cause).at(text, start(4) + word.start).example("436"));
            };
            let [digit, row, column] = [digit, row, column].map(|byte| usize::from(byte - b'1'));
            set.insert(standard.index(9 * row + column, digit + 1));
        }
        Ok(set)
    };
    (read(), if fields[1] == NO_TECHNIQUE { "" } else { fields[1] }.to_owned())
}

pub(in crate::format) fn write(set: &PacketSet) -> String {
    let clues = set.clues();
    let deleted =
        (set - &clues).iter().map(|p| format!("{}{}{}", p.digit, p.row, p.column)).join(" ");
    format!(":{NO_TECHNIQUE}:x:{}:{deleted}::", clues.line())
}
