//! `.xlsx` workbooks. Each sheet becomes text with tabs, a line for each row.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Reader, Xlsx};
use zip::ZipArchive;

use super::bytes::{Source, read_all};
use super::{Sheet, too_large};
use crate::error::{Error, Result, shorten};

const MAX_PACKED: u64 = 32 << 20;
const MAX_UNPACKED: u64 = 64 << 20;
/// A number this large may have lost digits.
const MIN_INEXACT_NUMBER: f64 = 1e15;

pub(super) fn sheets(source: Source) -> Result<Vec<Sheet>> {
    let bytes = read_all(source, MAX_PACKED)?;
    check_archive(&bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(&bytes[..])).map_err(damaged)?;
    let is_worksheet = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
    let sheets = workbook.sheets_metadata().iter().filter(is_worksheet);
    let names: Vec<_> = sheets.map(|sheet| sheet.name.clone()).collect();
    let mut room = MAX_UNPACKED;
    names.into_iter().map(|name| sheet(&mut workbook, name, &mut room)).collect()
}

fn damaged(error: impl Display) -> Error {
    Error::input(format!("the workbook is damaged: {}", shorten(&error.to_string(), 100)))
}

fn too_much() -> Error {
    too_large("unpacked, the workbook is larger", MAX_UNPACKED)
}

/// The sizes that an archive declares may be false, so its members are unpacked once to see.
fn check_archive(bytes: &[u8]) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if !archive.file_names_raw().any(|name| name.ends_with(b"workbook.xml")) {
        return Err(Error::input(
            "the file is a zip archive, but no .xlsx workbook; unpack it, or save it as .xlsx or CSV",
        ));
    }
    if archive.decompressed_size().is_some_and(|size| size > MAX_UNPACKED.into()) {
        return Err(too_much());
    }
    let mut room = MAX_UNPACKED;
    for index in 0..archive.len() {
        let mut member = archive.by_index(index).map_err(damaged)?.take(room + 1);
        let size = io::copy(&mut member, &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_much)?;
    }
    Ok(())
}

fn sheet(workbook: &mut Xlsx<Cursor<&[u8]>>, name: String, room: &mut u64) -> Result<Sheet> {
    let mut spend = |bytes| room.checked_sub(bytes).map(|left| *room = left).ok_or_else(too_much);
    let mut reader = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
    let mut cells = Vec::new();
    let mut height = 0;
    let mut width = 0;
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let text = match &cell.value {
            // A program wrote the formula, and no spreadsheet has worked it out yet.
            DataRef::Empty if cell.formula.is_some() => "=formula".to_owned(),
            DataRef::Empty => continue,
            DataRef::Float(number) if number.abs() >= MIN_INEXACT_NUMBER => {
                format!("{number:E}").replace('E', "E+")
            }
            DataRef::DateTime(_) => "a date".to_owned(),
            value => Data::from(value.clone()).to_string().replace(['\t', '\n', '\r'], " "),
        };
        let (row, column) = cell.pos;
        let row = u64::from(row);
        let column = u64::from(column);
        height = height.max(row + 1);
        width = width.max(column + 1);
        spend(text.len() as u64)?;
        cells.push(((row, column), text));
    }
    spend(height.saturating_mul(width))?;
    cells.sort_by_key(|&(place, _)| place);
    cells.dedup_by_key(|&mut (place, _)| place);
    let mut cells = cells.into_iter().peekable();
    let mut text = String::new();
    for place in itertools::iproduct!(0..height, 0..width) {
        match cells.next_if(|(at, _)| *at == place) {
            Some((_, value)) if value.contains('"') => {
                text += &format!("\"{}\"", value.replace('"', "\"\""))
            }
            Some((_, value)) => text += &value,
            None => {}
        }
        text.push(if place.1 + 1 == width { '\n' } else { '\t' });
    }
    Ok(Sheet { name, text, has_unknown_edges: height != width || ![4, 6, 9, 21].contains(&width) })
}
