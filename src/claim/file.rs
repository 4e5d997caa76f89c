//! Reads a claims file, and checks each claim.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::fields::{Fields, Source, Table};
use super::finding::{Finding, Verdict};
use super::kinds::{self, Kind};
use super::report::{Checked, Report, Statement};
use crate::budget::Budget;
use crate::error::{Error, Result, shorten};
use crate::format::read_geometry;
use crate::packet::{Geometry, Layout, PacketSet, is_notation};

const VERSION: u64 = 1;
const EXAMPLE: &str =
    "[[claim]]\nid = \"b23\"\nkind = \"equal\"\nleft = \"B23\"\nright = \"r^2 * B12 * r^2\"";
/// The fields that any claim may have.
const COMMON: [&str; 12] = [
    "id", "kind", "expect", "geometry", "quote", "where", "says", "remark", "heading", "see",
    "theorem", "ours",
];
/// The fields whose length may tell the geometry.
const PUZZLES: [&str; 6] = ["puzzle", "from", "to", "trigger", "packets", "board"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u64>,
    title: Option<String>,
    preface: Option<String>,
    #[serde(default)]
    names: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    claim: Vec<Spanned<Table>>,
}

/// What the claims of a file take from their surroundings.
pub(crate) struct Setting<'a> {
    /// Where geometry files are looked for.
    pub folder: &'a Path,
    /// For claims that name none.
    pub geometry: Option<&'a Geometry>,
    /// For each claim.
    pub budget: &'a Budget,
}

pub(super) fn check(text: &str, setting: &Setting) -> Result<Report> {
    // The version comes first, since a later format may have fields that this one lacks.
    #[derive(Deserialize)]
    struct Head {
        version: Option<u64>,
    }
    let syntax = |error| Error::toml(text, &error).example(EXAMPLE);
    let Head { version } = toml::from_str(text).map_err(syntax)?;
    if let Some(version) = version.filter(|&version| version != VERSION) {
        return Err(Error::version("claims file", version, VERSION));
    }
    let file: File = toml::from_str(text).map_err(syntax)?;
    if file.claim.is_empty() {
        return Err(Error::input("there is no [[claim]] in the file").example(EXAMPLE));
    }
    let mut source = Source::new(text);
    for (name, value) in file.names.iter().sorted_by_key(|(_, value)| value.span().start) {
        let defined = source.names.define(name, value.get_ref());
        defined.map_err(|error| {
            error.within(format!("line {}, name \"{name}\"", source.line(value.span().start)))
        })?;
    }

    let ids = file
        .claim
        .iter()
        .map(|table| table.get_ref().get("id").and_then(|id| id.get_ref().as_str()))
        .collect_vec();
    let mut seen = HashSet::new();
    let repeated = ids.iter().map(|&id| !seen.insert(id)).collect_vec();
    let check = |(number, table): (usize, _)| {
        let mut fields = Fields { source: &source, table, geometry: Geometry::standard() };
        let checked = match ids[number] {
            Some(_) if repeated[number] => Err(fields.fault("id", "an earlier claim has this id")),
            _ => check_one(&mut fields, &seen, setting),
        };
        let name = ids[number]
            .map_or(format!("claim {}", number + 1), |id| format!("claim \"{}\"", shorten(id, 40)));
        checked.map_err(|error| error.example(EXAMPLE).within(name))
    };
    let outcomes: Vec<_> = file.claim.par_iter().enumerate().map(check).collect();
    let (claims, errors) = outcomes.into_iter().partition_result();
    Ok(Report::new(file.title, file.preface, claims, errors))
}

fn check_one(
    fields: &mut Fields,
    ids: &HashSet<Option<&str>>,
    setting: &Setting,
) -> Result<Checked> {
    let kind = kinds::find(fields)?;
    let checked = (|| {
        fields.allow(&[kind.fields, &COMMON].concat())?;
        fields.geometry = geometry(fields, setting)?;
        let statement = statement(fields, kind, ids)?;
        let finding = match (kind.check)(fields, &mut setting.budget.clone()) {
            Err(Error::Unknown(reason)) => Finding::unknown(&reason),
            other => other?,
        };
        Ok(Checked { statement, finding })
    })();
    checked.map_err(|error: Error| error.example(kind.example()))
}

fn statement(fields: &Fields, kind: &Kind, ids: &HashSet<Option<&str>>) -> Result<Statement> {
    let prose = |name| fields.optional(name, Fields::prose);
    let flag = |name| fields.optional(name, Fields::flag).map(Option::unwrap_or_default);
    let expectations = [("holds", Verdict::Holds), ("fails", Verdict::Fails)];
    let see = fields.optional("see", Fields::texts)?.unwrap_or_default();
    if let Some(id) = see.iter().find(|id| !ids.contains(&Some(id.as_str()))) {
        return Err(fields.fault("see", format!("no claim has the id \"{}\"", shorten(id, 40))));
    }
    Ok(Statement {
        id: fields.prose("id")?,
        kind: kind.name,
        geometry: fields.geometry.layout().clone(),
        expect: fields
            .optional("expect", |fields, name| fields.choice(name, &expectations))?
            .unwrap_or(Verdict::Holds),
        quote: prose("quote")?,
        place: prose("where")?,
        says: prose("says")?,
        remark: prose("remark")?,
        heading: prose("heading")?,
        see,
        theorem: flag("theorem")?,
        ours: flag("ours")?,
    })
}

/// The claim's own geometry: a name, a file or a table. Else the user's, or that of its puzzles.
fn geometry(fields: &Fields, setting: &Setting) -> Result<Geometry> {
    match fields.table.get_ref().get("geometry").map(Spanned::get_ref) {
        Some(Value::Table(table)) => {
            let custom = table
                .clone()
                .try_into()
                .map_err(|error| fields.fault("geometry", error.message()))?;
            Layout::Custom(custom).geometry().map_err(|error| fields.locate("geometry", error))
        }
        Some(_) => fields.parsed("geometry", |name| read_geometry(name, setting.folder)),
        None => {
            let lines = PUZZLES
                .iter()
                .filter(|name| fields.has(name))
                .filter_map(|name| fields.text(name).ok());
            let mut sets = lines
                .filter(|text| !is_notation(text))
                .filter_map(|text| text.parse::<PacketSet>().ok());
            let inferred = || sets.next().map(|set| set.geometry().clone());
            Ok(setting.geometry.cloned().or_else(inferred).unwrap_or_else(Geometry::standard))
        }
    }
}
