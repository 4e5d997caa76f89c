//! The four formats. plotters writes the SVG, from which resvg makes the PNG and svg2pdf the PDF.

mod svg;
mod tex;
mod tikz;

use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use itertools::Itertools;
use rayon::prelude::*;
use resvg::{tiny_skia, usvg};

use super::canvas::Form;
use super::{Figure, font};
use crate::error::{Error, Result, describe};
use crate::format::write_whole;
pub(super) use svg::{UNITS, colour};

const PNG_DOTS_PER_INCH: f32 = 300.0;
/// One and a half pixels for each of a browser's.
const SCREEN_DOTS_PER_INCH: f32 = 144.0;
const MAX_PIXELS: f32 = 1e8;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// With its text as text.
    Svg,
    /// At 300 dots per inch.
    Png,
    /// With real text, and the font embedded.
    Pdf,
    /// TikZ, to `\input` or to compile alone.
    Tex,
}

impl Format {
    pub(crate) const ALL: [Self; 4] = [Self::Svg, Self::Png, Self::Pdf, Self::Tex];

    /// The extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Pdf => "pdf",
            Self::Tex => "tex",
        }
    }

    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Result<Self> {
        Self::among(path, &[])
    }

    /// The same, for a caller that has dealt with some `other` extensions.
    pub(crate) fn among(path: &Path, other: &[&str]) -> Result<Self> {
        let typed = path.extension().unwrap_or_default().to_string_lossy();
        let known =
            Self::ALL.into_iter().find(|format| typed.eq_ignore_ascii_case(format.extension()));
        known.ok_or_else(|| {
            let known = other.iter().copied().chain(Self::ALL.map(Self::extension)).join(", .");
            Error::input(format!("unknown extension \".{typed}\"; the known ones are .{known}"))
                .within(path.display())
        })
    }
}

impl Figure {
    /// The bytes of a file. It is an error if a title needs a character that the built-in font
    /// lacks, except in SVG, where the reader's fonts fill in.
    pub fn render(&self, format: Format) -> Result<Vec<u8>> {
        self.render_with(format, &OnceLock::new())
    }

    /// Writes a file whole, in the format that its extension names.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_whole(path.as_ref(), &self.render(Format::of(path.as_ref())?)?)
    }

    /// A small PNG, for a screen.
    pub(crate) fn preview(&self) -> Result<Vec<u8>> {
        self.check_font(Format::Png)?;
        raster(&parse(&self.svg()), SCREEN_DOTS_PER_INCH, png::Compression::Default)
    }

    /// The bytes for each of [`Format::ALL`].
    pub(crate) fn render_all(&self) -> Result<Vec<Vec<u8>>> {
        let tree = OnceLock::new();
        Format::ALL
            .par_iter()
            .map(|&format| self.render_with(format, &tree))
            .collect::<Vec<_>>()
            .into_iter()
            .collect()
    }

    /// `tree` keeps the parsed SVG, since setting its text is much of the work.
    fn render_with(&self, format: Format, tree: &OnceLock<usvg::Tree>) -> Result<Vec<u8>> {
        if format != Format::Svg {
            self.check_font(format)?;
        }
        let tree = || tree.get_or_init(|| parse(&self.svg()));
        match format {
            Format::Svg => Ok(self.svg().into_bytes()),
            Format::Tex => Ok(self.tikz().into_bytes()),
            Format::Png => raster(tree(), PNG_DOTS_PER_INCH, png::Compression::Fast),
            Format::Pdf => svg2pdf::to_pdf(tree(), Default::default(), Default::default())
                .map_err(|error| Error::input(format!("cannot make the PDF: {error}"))),
        }
    }

    fn check_font(&self, format: Format) -> Result<()> {
        let mut characters = self.canvas.shapes.iter().flat_map(|shape| match &shape.form {
            Form::Text(text) => text.content.chars(),
            _ => "".chars(),
        });
        characters.find(|&character| font::FACE.glyph_index(character).is_none()).map_or(
            Ok(()),
            |c| {
                Err(Error::input(format!(
                    "the built-in font lacks {}, so .{} cannot show the title or note; use .svg, or other words",
                    describe(c),
                    format.extension()
                )))
            },
        )
    }
}

/// A tree whose unit is the point.
fn parse(svg: &str) -> usvg::Tree {
    static FONTS: LazyLock<Arc<usvg::fontdb::Database>> = LazyLock::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(font::data())));
        Arc::new(fonts)
    });
    let options = usvg::Options { dpi: 72.0, fontdb: FONTS.clone(), ..Default::default() };
    usvg::Tree::from_str(svg, &options).expect("our own SVG is well formed")
}

fn raster(tree: &usvg::Tree, dots_per_inch: f32, effort: png::Compression) -> Result<Vec<u8>> {
    let scale = dots_per_inch / 72.0;
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|side| (side * scale).floor());
    let pixmap =
        (width * height <= MAX_PIXELS).then(|| tiny_skia::Pixmap::new(width as u32, height as u32));
    let mut pixmap = pixmap.flatten().ok_or_else(|| {
        Error::input(
            "the figure is too large for a PNG of 100 million pixels; .pdf or .svg can hold it",
        )
    })?;
    resvg::render(tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    encode(&pixmap, dots_per_inch, effort)
        .map_err(|error| Error::input(format!("cannot make the PNG: {error}")))
}

/// resvg's own encoder would not state the resolution, and would keep the unused transparency.
fn encode(
    pixmap: &tiny_skia::Pixmap,
    dots_per_inch: f32,
    effort: png::Compression,
) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    let per_metre = (dots_per_inch / 0.0254).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::FilterType::Up);
    encoder.set_compression(effort);
    let mut colours = vec![[0; 3]; pixmap.pixels().len()];
    for (colour, pixel) in colours.iter_mut().zip(pixmap.pixels()) {
        *colour = [pixel.red(), pixel.green(), pixel.blue()];
    }
    encoder.write_header()?.write_image_data(colours.as_flattened())?;
    Ok(bytes)
}
