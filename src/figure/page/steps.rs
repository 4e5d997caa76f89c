//! The stepping page, for one explanation or for two that π carries into each other.
//!
//! The page holds each side's own steps, and π as a table of packets. Its script draws them, and
//! never works one side out from the other.

use itertools::Itertools;
use serde_json::{Value, json};

use super::Page;
use crate::error::Result;
use crate::figure::canvas::{Canvas, Point};
use crate::figure::grid::{Grid, line_name};
use crate::figure::render::UNITS;
use crate::figure::typeset;
use crate::packet::PacketSet;
use crate::strategy::{Ending, Explanation, Link, Step};
use crate::symmetry::Symmetry;

/// Of the data in the page.
const VERSION: u64 = 1;
const SCRIPTS: [&str; 4] = [
    include_str!("board.js"),
    include_str!("flight.js"),
    include_str!("pointer.js"),
    include_str!("steps.js"),
];

impl Page {
    /// A solution to step through.
    pub fn explanation(explanation: &Explanation) -> Self {
        page("A solution, step by step", &[explanation], Value::Null)
    }

    /// A solution of P beside its conjugate, which solves π(P).
    pub fn deja_vu(explanation: &Explanation, pi: &Symmetry) -> Result<Self> {
        explanation.start().geometry().ensure_same(pi.geometry())?;
        let word = typeset(&pi.to_string());
        let table = json!({"word": word, "image": pi.on_packets().images().collect_vec()});
        Ok(page("Déjà vu", &[explanation, &explanation.conjugate(pi)], table))
    }
}

fn page(title: &str, sides: &[&Explanation], pi: Value) -> Page {
    let geometry = sides[0].start().geometry();
    let grid = Grid::new(geometry, true);
    let pair = |at: Point| [at.x, at.y].map(|length| (length * 100.0).round() / 100.0);
    let cells = 0..geometry.cell_count();
    let data = json!({
        "version": VERSION,
        "size": geometry.size(),
        "side": geometry.side(),
        "cell": grid.cell,
        "radius": grid.radius(),
        "positions": cells.clone().map(|cell| geometry.position(cell)).collect_vec(),
        "peers": cells.map(|cell| geometry.peers(cell)).collect_vec(),
        "offsets": (1..=geometry.size()).map(|digit| pair(grid.offset(digit))).collect_vec(),
        "houses": geometry.houses().iter().map(|house| &house.cells).collect_vec(),
        "extra": grid.extra_cells().collect_vec(),
        "pi": pi,
        "sides": sides.iter().copied().map(side).collect_vec(),
    });
    let lines = Canvas::with(|canvas| {
        grid.rule(canvas);
        grid.name_lines(canvas, line_name);
    });
    let body = format!(
        "{}<svg hidden><g id=\"lines\" transform=\"scale({})\">{}</g></svg>\n\
         <script type=\"application/json\" id=\"data\">{}</script>\n\
         <script>\n\"use strict\";\n{}</script>\n",
        include_str!("steps.html"),
        1.0 / UNITS,
        lines.svg_group(),
        // A strategy's name is a user's text, and must not end the element.
        data.to_string().replace('<', "\\u003c"),
        SCRIPTS.join("\n"),
    );
    Page::new(title, include_str!("steps.css"), body)
}

fn indices(set: &PacketSet) -> Vec<usize> {
    set.indices().collect()
}

fn side(explanation: &Explanation) -> Value {
    json!({
        "start": indices(explanation.start()),
        "listed": explanation.ending() == Ending::Listed,
        "outcome": explanation.outcome(),
        "steps": explanation.steps().iter().map(step).collect_vec(),
    })
}

fn step(step: &Step) -> Value {
    let pattern = step.pattern();
    let link = |link: &Link| json!([link.from, link.to, link.strong]);
    json!({
        "family": step.family().name(),
        "title": step.title(),
        "conclusion": step.conclusion(),
        "reason": step.reason(),
        "assumesUnique": step.assumes_unique(),
        "notation": [step.trigger().notation(), step.implied().notation()],
        "trigger": indices(step.trigger()),
        "implied": indices(step.implied()),
        "cells": pattern.cells,
        "base": pattern.base,
        "cover": pattern.cover,
        "fins": pattern.fins,
        "sets": pattern.sets,
        "links": pattern.links.iter().map(link).collect_vec(),
        "framed": pattern.placed.iter().chain(&pattern.supposed).collect_vec(),
    })
}
