//! Stands in for `png_pdf.rs` in a build without its feature.

use crate::error::Result;
use crate::format::missing_feature;

pub(super) struct Converter;

impl Converter {
    pub fn new(_svg: &str) -> Self {
        Self
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        Err(missing_feature("write a PNG", "png-pdf"))
    }

    pub fn preview(&self) -> Result<Vec<u8>> {
        self.png()
    }

    pub fn pdf(&self) -> Result<Vec<u8>> {
        Err(missing_feature("write a PDF", "png-pdf"))
    }
}
