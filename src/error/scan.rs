//! A cursor over typed text, whose errors point at their place.

use super::{Error, describe};

/// Reads tokens from left to right. Spaces, and comments from `#` on, may stand between any two.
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
            self.take(char::is_whitespace);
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
        self.rest().chars().next()
    }

    /// Takes `token` if it is next.
    pub fn eat(&mut self, token: &str) -> bool {
        self.start();
        let found = self.rest().starts_with(token);
        self.offset += if found { token.len() } else { 0 };
        found
    }

    pub fn eat_any(&mut self, tokens: &[&str]) -> bool {
        tokens.iter().any(|token| self.eat(token))
    }

    /// Takes the digits that are next, if any.
    pub fn digits(&mut self) -> &'a str {
        self.start();
        self.take(|c| c.is_ascii_digit())
    }

    /// Takes characters, from right here, while they pass the test.
    pub fn take(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !test(c)).unwrap_or(rest.len());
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
