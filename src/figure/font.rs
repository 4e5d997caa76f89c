//! The one font, which is built into the program: measuring and wrapping text.
//!
//! With a second font the bytes of a PDF would vary from run to run, as svg2pdf keeps fonts in a
//! hash map.

use std::sync::LazyLock;

use ttf_parser::Face;

pub(super) const FAMILY: &str = "DejaVu Serif";
/// The height of a digit, as a share of the font's size.
pub(crate) const DIGIT_HEIGHT: f64 = 0.73;

pub(crate) static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(data(), 0).expect("the built-in font is sound"));

pub(crate) fn data() -> &'static [u8] {
    dejavu::serif::regular()
}

/// How far a character moves the pen, as a share of the size. One that the font lacks gets a
/// square.
pub(crate) fn advance(character: char) -> f64 {
    let units = FACE.glyph_index(character).and_then(|glyph| FACE.glyph_hor_advance(glyph));
    units.map_or(1.0, |units| f64::from(units) / f64::from(FACE.units_per_em()))
}

pub(super) fn width(text: &str, size: f64) -> f64 {
    text.chars().map(advance).sum::<f64>() * size
}

/// Lines of at most `room` points, broken at spaces, or inside a word that fills a line alone.
pub(crate) fn wrap(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), size) <= room => line.push(' '),
            _ => lines.push(String::new()),
        }
        for character in word.chars() {
            match lines.last_mut() {
                Some(line) if width(line, size) + advance(character) * size <= room + 1e-6 => {
                    line.push(character);
                }
                _ => lines.push(character.into()),
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_character_within_the_room() {
        let text = format!("a short title {} and its end", "W".repeat(40));
        let lines = wrap(&text, 10.0, 100.0);
        assert!(lines.iter().all(|line| width(line, 10.0) <= 100.0));
        assert_eq!(lines[0], "a short title");
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
}
