//! A cursor over typed text, whose errors point at their place.

use super::{Error, describe};

/// The ASCII character that another stands for, after a word processor or an input method.
pub(crate) fn plain(character: char) -> char {
    let shifted = |first: char, to: char| {
        char::from_u32(u32::from(character) - u32::from(first) + u32::from(to)).unwrap_or(character)
    };
    match character {
        '\t' | '\n' | ' '..='~' => character,
        '！'..='～' => shifted('！', '!'),
        '₀'..='₉' => shifted('₀', '0'),
        '𝐴'..='𝑍' => shifted('𝐴', 'A'),
        '𝑎'..='𝑧' => shifted('𝑎', 'a'),
        '∗' => '*',
        '‐'..='―' | '−' => '-',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// Reads tokens from left to right. Spaces, and comments from `#` on, may stand between any two.
/// It sees each character as [`plain`] does.
#[derive(Clone)]
pub(crate) struct Scanner<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// The byte offset of the next token.
    pub fn start(&mut self) -> usize {
        loop {
            self.take(|c| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
            if !self.rest().starts_with('#') {
                return self.offset;
            }
            self.take(|c| c != '\n');
        }
    }

    /// The byte offset just after the last token.
    pub fn end(&self) -> usize {
        self.offset
    }

    /// The first character of the next token.
    pub fn peek(&mut self) -> Option<char> {
        self.start();
        self.rest().chars().next().map(plain)
    }

    /// Takes `token` if it is next.
    pub fn eat(&mut self, token: &str) -> bool {
        self.start();
        let mut rest = self.rest().chars();
        let found = token.chars().all(|wanted| rest.next().map(plain) == Some(wanted));
        if found {
            self.offset = self.text.len() - rest.as_str().len();
        }
        found
    }

    pub fn eat_any(&mut self, tokens: &[&str]) -> bool {
        tokens.iter().any(|token| self.eat(token))
    }

    /// Takes the digits that are next, if any.
    pub fn digits(&mut self) -> String {
        self.start();
        self.take_plain(|c| c.is_ascii_digit())
    }

    /// As [`Self::take`], giving the characters as it sees them.
    pub fn take_plain(&mut self, test: impl Fn(char) -> bool) -> String {
        self.take(test).chars().map(plain).collect()
    }

    /// Takes characters, from right here, while they pass the test.
    pub fn take(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !test(plain(c))).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    /// The error for a next token that is not the `wanted` one.
    pub fn expected(&mut self, wanted: &str) -> Error {
        let found = self.peek().map_or("the end".to_owned(), describe);
        let offset = self.offset.min(self.text.trim_end().len());
        self.error_at(offset, format!("expected {wanted}, but found {found}"))
    }

    pub fn error_at(&self, offset: usize, cause: impl Into<String>) -> Error {
        Error::input(cause).at(self.text, offset)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }
}
