//! PNG by resvg and PDF by svg2pdf, both from a figure's SVG.

use std::sync::{Arc, LazyLock, OnceLock};

use resvg::{tiny_skia, usvg};

use crate::error::{Error, Result};
use crate::figure::font;

const PNG_DOTS_PER_INCH: f32 = 300.0;
/// One and a half pixels for each of a browser's.
const SCREEN_DOTS_PER_INCH: f32 = 144.0;
const MAX_PIXELS: f32 = 1e8;

/// It parses the SVG once for all formats, since setting its text is much of the work.
pub(super) struct Converter<'a> {
    svg: &'a str,
    tree: OnceLock<usvg::Tree>,
}

impl<'a> Converter<'a> {
    pub fn new(svg: &'a str) -> Self {
        Self { svg, tree: OnceLock::new() }
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        raster(self.tree(), PNG_DOTS_PER_INCH, png::Compression::Fast)
    }

    pub fn preview(&self) -> Result<Vec<u8>> {
        raster(self.tree(), SCREEN_DOTS_PER_INCH, png::Compression::Default)
    }

    pub fn pdf(&self) -> Result<Vec<u8>> {
        svg2pdf::to_pdf(self.tree(), Default::default(), Default::default())
            .map_err(|error| Error::input(format!("cannot make the PDF: {error}")))
    }

    fn tree(&self) -> &usvg::Tree {
        self.tree.get_or_init(|| parse(self.svg))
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
