//! What can go wrong: the input is bad, or the answer is unknown.

mod scan;

use std::fmt;

pub(crate) use scan::{Scanner, plain};

use crate::budget::Unknown;

/// The result of anything that reads input or searches.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is wrong.
    #[error(transparent)]
    Input(Box<InputError>),
    /// The input is fine, but the work was too much.
    #[error(transparent)]
    Unknown(#[from] Unknown),
}

/// Bad input: the place, the cause and a valid example.
///
/// It prints on one line. With `{:#}` it also shows the input, with a mark under the place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputError {
    /// The file, argument or claim, outermost first.
    within: Vec<String>,
    line: Option<usize>,
    mark: Option<Mark>,
    cause: String,
    example: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Mark {
    offset: usize,
    column: usize,
    before: String,
    after: String,
}

/// How many characters are shown on each side of a mark.
const CONTEXT: usize = 45;

impl Error {
    /// Bad input, with its cause.
    pub(crate) fn input(cause: impl Into<String>) -> Self {
        Self::Input(Box::new(InputError { cause: cause.into(), ..InputError::default() }))
    }

    /// A file that cannot be read or written.
    pub(crate) fn io(doing: &str, path: &std::path::Path, error: &std::io::Error) -> Self {
        Self::input(format!("cannot {doing} {}: {}", path.display(), reason(error)))
    }

    /// A fault that the TOML reader found in `text`.
    pub(crate) fn toml(text: &str, error: &toml::de::Error) -> Self {
        let fault = Self::input(error.message());
        match error.span().filter(|span| text.is_char_boundary(span.start)) {
            Some(span) => fault.at(text, span.start),
            None => fault,
        }
    }

    /// A stored file in a format that this release does not know.
    pub(crate) fn version(what: &str, found: u64, known: u64) -> Self {
        Self::input(format!(
            "this {what} has format version {found}; this dejaku reads version {known}"
        ))
    }

    /// Marks the byte `offset` of `text`.
    pub(crate) fn at(self, text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(offset);
        let line = text.trim_end().contains('\n').then(|| before.matches('\n').count() + 1);
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.lines().next().unwrap_or_default();
        let length = before.chars().count();
        let before = match length.saturating_sub(CONTEXT) {
            0 => before.to_owned(),
            cut => std::iter::once('…').chain(before.chars().skip(cut)).collect(),
        };
        let mark = Mark { offset, column: length + 1, before, after: shorten(after, CONTEXT) };
        self.edit(|error| (error.line, error.mark) = (line, Some(mark)))
    }

    /// Moves the mark from a piece of `text`, which starts at byte `start`, into the whole.
    pub(crate) fn inside(self, text: &str, start: usize) -> Self {
        let offset = match &self {
            Self::Input(error) => error.mark.as_ref().map_or(0, |mark| mark.offset),
            Self::Unknown(_) => 0,
        };
        self.at(text, start + offset)
    }

    /// As [`Self::inside`], where the `piece` was read with other characters, one for one.
    /// A fault of the whole piece keeps no mark.
    pub(crate) fn within_line(self, text: &str, start: usize, piece: &str) -> Self {
        let Self::Input(error) = &self else { return self };
        let Some(mark) = &error.mark else { return self };
        let skipped = text[start..].chars().take(piece[..mark.offset].chars().count());
        let offset = start + skipped.map(char::len_utf8).sum::<usize>();
        self.at(text, offset)
    }

    /// The line that it names, if any.
    pub(crate) fn line(&self) -> Option<usize> {
        match self {
            Self::Input(error) => error.line,
            Self::Unknown(_) => None,
        }
    }

    /// Names the line, from 1.
    pub(crate) fn on_line(self, line: usize) -> Self {
        self.edit(|error| error.line = Some(line))
    }

    /// Names the file, argument or claim that holds the fault.
    pub(crate) fn within(self, name: impl fmt::Display) -> Self {
        self.edit(|error| error.within.insert(0, name.to_string()))
    }

    /// Adds a valid example, unless there is a more specific one already.
    pub(crate) fn example(self, example: impl Into<String>) -> Self {
        self.edit(|error| _ = error.example.get_or_insert(example.into()))
    }

    fn edit(mut self, change: impl FnOnce(&mut InputError)) -> Self {
        if let Self::Input(error) = &mut self {
            change(error);
        }
        self
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut place = self.within.clone();
        place.extend(self.line.map(|line| format!("line {line}")));
        place.extend(self.mark.as_ref().map(|mark| format!("column {}", mark.column)));
        if !place.is_empty() {
            write!(f, "{}: ", printable(&place.join(", ")))?;
        }
        f.write_str(&printable(&self.cause))?;
        if let Some(Mark { before, after, .. }) = self.mark.as_ref().filter(|_| f.alternate()) {
            let indent = " ".repeat(before.chars().count());
            write!(f, "\n  {}{}\n  {indent}^", printable(before), printable(after))?;
        }
        match &self.example {
            Some(example) if f.alternate() => {
                write!(f, "\n  example: {}", example.replace('\n', "\n           "))
            }
            Some(example) => write!(f, " (example: {})", printable(example)),
            None => Ok(()),
        }
    }
}

impl std::error::Error for InputError {}

/// What the system says went wrong, as part of a sentence.
pub(crate) fn reason(error: &std::io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase()
}

/// `text` without the control characters that would garble a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// At most `length` characters of `text`, and an ellipsis if there were more.
pub(crate) fn shorten(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// A character as a message names it.
pub(crate) fn describe(character: char) -> String {
    match character {
        c if c.is_alphabetic() => format!("the letter {c}"),
        c if c.is_ascii_digit() => format!("the digit {c}"),
        ' ' => "a space".to_owned(),
        c if c.is_ascii_graphic() => format!("the character '{c}'"),
        c => format!("the character U+{:04X}", u32::from(c)),
    }
}

/// The `names` that are closest to a mistyped one, best first: at most three.
pub(crate) fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let typed = shorten(typed, CONTEXT).to_lowercase();
    let mut names: Vec<_> =
        names.into_iter().map(|name| (strsim::jaro(&typed, name), name)).collect();
    names.sort_by(|a, b| b.0.total_cmp(&a.0));
    names.into_iter().take(3).map(|(_, name)| name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_counts_characters_and_lines() {
        let error = Error::input("no").at("a\nr ∘ q", 8).within("w.txt").example("r");
        assert_eq!(error.to_string(), "w.txt, line 2, column 5: no (example: r)");
        assert_eq!(
            format!("{error:#}"),
            "w.txt, line 2, column 5: no\n  r ∘ q\n      ^\n  example: r"
        );
    }

    #[test]
    fn a_mark_moves_out_of_a_piece() {
        let error = Error::input("no").at("abc", 1).inside("F(abc)", 2);
        assert_eq!(error.to_string(), "column 4: no");
    }
}
