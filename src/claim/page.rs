//! The report as a web page, with each witness as a picture.

use itertools::Itertools;

use super::finding::Exhibit;
use super::report::{Checked, Report};
use crate::figure::{Figure, Page, View, escape};
use crate::packet::Packet;

/// The most packets to highlight in one picture; with more, none stands out.
const MAX_MARKS: usize = 8;
/// A picture takes up to some hundred kilobytes, so later sets are given as text only.
const MAX_PICTURES: usize = 300;

impl Report {
    /// The report as a page that opens from disk. It has no script.
    pub fn to_page(&self) -> Page {
        let mut body = format!("<main>\n<p class=\"summary\">{}</p>\n", escape(&self.summary()));
        body.extend(self.preface.iter().map(|text| format!("<p>{}</p>\n", escape(text))));
        body.extend(
            self.errors
                .iter()
                .map(|error| format!("<p class=\"fails\">{}</p>\n", escape(&error.to_string()))),
        );
        let mut pictures_left = MAX_PICTURES;
        for section in self.sections() {
            body += &format!("<h2>{}</h2>\n", escape(section.heading));
            for claim in section.claims {
                body += &self.details(claim, section.brief, &mut pictures_left);
            }
        }
        let legend = self
            .evidence()
            .into_iter()
            .map(|kind| row(&kind.to_string(), kind.meaning(), ""))
            .join("");
        if !legend.is_empty() {
            body += &format!("<h2>Evidence</h2>\n<dl>\n{legend}</dl>\n");
        }
        Page::new(self.heading(), include_str!("page.css"), body + "</main>\n")
    }

    /// A `brief` entry starts folded, to one line.
    fn details(&self, claim: &Checked, brief: bool, pictures_left: &mut usize) -> String {
        let place = claim.entry.place.iter().map(|place| row("Where", place, ""));
        let rows = self
            .rows(claim)
            .into_iter()
            .map(|each| row(each.label, &each.text, &pictures(each.exhibits, pictures_left)));
        format!(
            "<details id=\"{id}\" class=\"claim\"{open}>\n<summary><b>{id}</b> \
             <span class=\"{verdict}\">{outcome}</span> <span class=\"gist\">{gist}</span></summary>\n\
             <dl>\n{rows}</dl>\n</details>\n",
            id = escape(claim.id()),
            open = if brief { "" } else { " open" },
            verdict = claim.verdict(),
            outcome = escape(&claim.outcome()),
            gist = escape(claim.statement()),
            rows = place.chain(rows).join(""),
        )
    }
}

fn row(label: &str, text: &str, html: &str) -> String {
    format!("<dt>{label}</dt><dd>{}{html}</dd>\n", escape(text))
}

fn pictures(exhibits: &[Exhibit], pictures_left: &mut usize) -> String {
    let are_drawn = exhibits.len() <= *pictures_left;
    *pictures_left = pictures_left.saturating_sub(exhibits.len());
    // Small sets are easier to compare when drawn as packets, even where they hold a clue.
    let are_small = exhibits.iter().all(|exhibit| exhibit.packets.len() <= 2 * MAX_MARKS);
    let view =
        |exhibit: &Exhibit| if are_small { View::Packets } else { View::of(&exhibit.packets) };
    let picture = |(place, exhibit): (usize, &Exhibit)| {
        let draw =
            || Figure::set_with(&exhibit.packets, view(exhibit), &marks(exhibits, place)).svg();
        format!(
            "<figure>{}<figcaption>{}<br><code>{}</code></figcaption></figure>\n",
            if are_drawn { draw() } else { String::new() },
            escape(&exhibit.caption),
            escape(&exhibit.text()),
        )
    };
    match exhibits {
        [] => String::new(),
        _ => format!(
            "\n<div class=\"witness\">\n{}</div>",
            exhibits.iter().enumerate().map(picture).join("")
        ),
    }
}

/// The packets to point at in one exhibit. Where the witness names none, they are the difference of
/// its last two sets, or else the few packets of a set that would look empty.
fn marks(exhibits: &[Exhibit], place: usize) -> Vec<Packet> {
    let Exhibit { packets, marked, .. } = &exhibits[place];
    if exhibits.iter().any(|exhibit| !exhibit.marked.is_empty()) {
        return marked.clone();
    }
    let difference = match exhibits {
        [.., a, b]
            if place + 2 >= exhibits.len() && a.packets.geometry() == b.packets.geometry() =>
        {
            Some(&a.packets ^ &b.packets)
        }
        _ => None,
    };
    let few = difference.iter().chain([packets]).find(|set| set.len() <= MAX_MARKS);
    few.map(|set| set.iter().collect()).unwrap_or_default()
}
