//! A plotters backend that draws on a canvas, so that a chart is a figure like any other.

use std::convert::Infallible;

use itertools::Itertools;
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontTransform,
};

use super::canvas::{Bounds, Canvas, Point, Text, point};
use super::font;
use super::ink::{Ink, Pen};
use super::render::UNITS;

pub(super) struct Recorder<'a> {
    pub canvas: &'a mut Canvas,
    pub size: (u32, u32),
}

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

pub(super) fn to_points((x, y): BackendCoord) -> Point {
    point(x.into(), y.into()) / UNITS
}

fn ink(BackendColor { rgb: (red, green, blue), .. }: BackendColor) -> Ink {
    Ink(red, green, blue)
}

impl DrawingBackend for Recorder<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, at: BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect(at, (at.0 + 1, at.1 + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        // A hairline of one unit is plotters' fine mesh, which would vanish in print.
        if style.stroke_width() > 1 {
            let pen = Pen::new(ink(style.color()), f64::from(style.stroke_width()) / UNITS);
            self.canvas.line(path.into_iter().map(to_points).collect_vec(), pen);
        }
        Ok(())
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        min: BackendCoord,
        max: BackendCoord,
        style: &S,
        _filled: bool,
    ) -> Drawn {
        let corners = Bounds { min: to_points(min), max: to_points(max) }.corners();
        self.canvas.area(corners, ink(style.color()));
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        content: &str,
        style: &S,
        at: BackendCoord,
    ) -> Drawn {
        let turned = !matches!(style.transform(), FontTransform::None);
        let lead = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => 0.5,
            HPos::Right => 1.0,
        };
        let text = Text { lead, turned, ..Text::new(content, style.size() / UNITS) };
        let down = match style.anchor().v_pos {
            VPos::Top => text.size / 2.0,
            VPos::Center => 0.0,
            VPos::Bottom => -text.size / 2.0,
        };
        let shift = if turned { point(down, 0.0) } else { point(0.0, down) };
        self.canvas.text(to_points(at) + shift, text, ink(style.color()));
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        Ok((font::width(text, style.size()) as u32, style.size() as u32))
    }
}
