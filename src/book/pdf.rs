//! The pages as one PDF, with bookmarks and real text.
//!
//! svg2pdf, which writes the figures, would set every digit afresh and embed the font once a page.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};
use itertools::Itertools;
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;

use super::layout::Pages;
use super::pages::{FRAME, TITLE};
use super::paper::Paper;
use crate::error::Result;
use crate::figure::canvas::{Canvas, Form, Point, Shape, point};
use crate::figure::font::{self, FACE};
use crate::figure::ink::Ink;

const FONT: Name = Name(b"F");
/// The name of a subset starts with six capitals.
const SUBSET: Name = Name(b"DEJAKU+DejaVuSerif");
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

struct Writer {
    pdf: Pdf,
    next: Ref,
    /// The characters in order of first use. Each one's code is its place, from 1.
    characters: Vec<char>,
}

impl Pages {
    /// The same book always gives the same bytes.
    pub fn pdf(&self, paper: Paper) -> Result<Vec<u8>> {
        let mut out = Writer { pdf: Pdf::new(), next: Ref::new(1), characters: Vec::new() };
        let [catalog, tree, outline, info, font] = out.ids();
        let size = paper.size();
        let mut pages = Vec::new();
        for canvas in &self.canvases {
            let [id, contents] = out.ids();
            let drawing = out.draw(canvas, paper);
            out.stream(contents, &drawing);
            let mut page = out.pdf.page(id);
            page.parent(tree).contents(contents).media_box(Rect::new(
                0.0,
                0.0,
                size.x as f32,
                size.y as f32,
            ));
            page.resources().fonts().pair(FONT, font);
            pages.push(id);
        }
        let marks = self.chapters.iter().map(|_| out.next.bump()).collect_vec();
        for (place, chapter) in self.chapters.iter().enumerate() {
            let mut mark = out.pdf.outline_item(marks[place]);
            mark.parent(outline).title(TextStr(&chapter.title));
            mark.dest().page(pages[chapter.page - 1]).fit();
            if let Some(&earlier) = marks[..place].last() {
                mark.prev(earlier);
            }
            if let Some(&later) = marks.get(place + 1) {
                mark.next(later);
            }
        }
        let count = marks.len();
        out.pdf.outline(outline).first(marks[0]).last(marks[count - 1]).count(count as i32);
        out.pdf.pages(tree).count(pages.len() as i32).kids(pages);
        out.pdf.catalog(catalog).pages(tree).outlines(outline).lang(TextStr("en"));
        out.pdf.document_info(info).title(TextStr(TITLE)).creator(TextStr("dejaku"));
        out.embed(font);
        Ok(out.pdf.finish())
    }
}

impl Writer {
    fn ids<const N: usize>(&mut self) -> [Ref; N] {
        std::array::from_fn(|_| self.next.bump())
    }

    fn stream(&mut self, id: Ref, bytes: &[u8]) {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        let packed = encoder.write_all(bytes).and_then(|()| encoder.finish());
        self.pdf
            .stream(id, &packed.expect("a vector takes all writes"))
            .filter(Filter::FlateDecode);
    }

    /// Draws the frame in the middle of the paper. In a PDF, y runs up.
    fn draw(&mut self, canvas: &Canvas, paper: Paper) -> Vec<u8> {
        let margin = (paper.size() - FRAME) / 2.0;
        let on_paper = |at: Point| {
            [margin.x + at.x, margin.y + FRAME.y - at.y].map(|z| (z * 100.0).round() as f32 / 100.0)
        };
        let mut content = Content::new();
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        for Shape { form, points, ink: Ink(red, green, blue) } in &canvas.shapes {
            let [red, green, blue] = [red, green, blue].map(|&level| f32::from(level) / 255.0);
            let trace = |content: &mut Content| {
                for (place, [x, y]) in points.iter().copied().map(on_paper).enumerate() {
                    if place == 0 {
                        content.move_to(x, y);
                    } else {
                        content.line_to(x, y);
                    }
                }
            };
            match form {
                Form::Line { width } => {
                    trace(content.set_stroke_rgb(red, green, blue).set_line_width(*width as f32));
                    content.stroke();
                }
                Form::Area => {
                    trace(content.set_fill_rgb(red, green, blue));
                    content.fill_nonzero();
                }
                Form::Text(text) => {
                    let shift = point(-text.lead * text.width(), text.drop());
                    let [x, y] = on_paper(points[0] + shift);
                    let codes = text.content.chars().flat_map(|c| self.code(c).to_be_bytes());
                    content.set_fill_rgb(red, green, blue).begin_text();
                    content.set_font(FONT, text.size as f32).next_line(x, y);
                    content.show(Str(&codes.collect_vec())).end_text();
                }
                Form::Ring { .. } | Form::Disc { .. } => unreachable!("the book has no circles"),
            }
        }
        content.finish()
    }

    fn code(&mut self, character: char) -> u16 {
        let known = self.characters.iter().position(|&other| other == character);
        let place = known.unwrap_or_else(|| {
            self.characters.push(character);
            self.characters.len() - 1
        });
        place as u16 + 1
    }

    /// Writes the glyphs that were used, with their widths and their meanings.
    fn embed(&mut self, id: Ref) {
        let [glyph_font, descriptor, unicode, file] = self.ids();
        let mut glyphs = GlyphRemapper::new();
        let mut meanings = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for &character in &self.characters {
            let glyph = FACE.glyph_index(character).expect("the font has the book's characters");
            meanings.pair(glyphs.remap(glyph.0), character);
        }
        let subset = subsetter::subset(font::data(), 0, &glyphs);
        self.stream(file, &subset.expect("the built-in font is sound"));
        self.pdf.cmap(unicode, &meanings.finish());
        (self.pdf.type0_font(id).base_font(SUBSET).encoding_predefined(Name(b"Identity-H")))
            .descendant_font(glyph_font)
            .to_unicode(unicode);
        let widths = self.characters.iter().map(|&c| 1000.0 * font::advance(c) as f32);
        (self.pdf.cid_font(glyph_font).subtype(CidFontType::Type2).base_font(SUBSET))
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(1, widths);
        let scaled = |units: i16| 1000.0 * f32::from(units) / f32::from(FACE.units_per_em());
        let ttf_parser::Rect { x_min, y_min, x_max, y_max } = FACE.global_bounding_box();
        (self.pdf.font_descriptor(descriptor).name(SUBSET).font_file2(file))
            .flags(FontFlags::SERIF | FontFlags::SYMBOLIC)
            .bbox(Rect::new(scaled(x_min), scaled(y_min), scaled(x_max), scaled(y_max)))
            .italic_angle(0.0)
            .ascent(scaled(FACE.ascender()))
            .descent(scaled(FACE.descender()))
            .cap_height(1000.0 * font::DIGIT_HEIGHT as f32)
            .stem_v(95.0);
    }
}
