//! Looks for what a wrong word should have been. Every suggestion is tested before it is made.

use itertools::Itertools;

use crate::budget::{Budget, Unknown};
use crate::claim::fields::Fields;
use crate::claim::finding::Finding;
use crate::error::{Result, shorten};
use crate::prose::{counted, listed};
use crate::solving::PacketMap;
use crate::symmetry::syntax::{self, Atom, Factor};
use crate::symmetry::{Group, Symmetry};

/// A slip of the pen is looked for in words of so many factors. In a shorter word, an edit that
/// happens to work explains nothing.
const EDITABLE: std::ops::RangeInclusive<usize> = 8..=64;

/// The most simple symmetries, and bytes of text, in a word for which a correction is looked for.
/// The search holds several copies of the word, and the report keeps one.
const MAX_STEPS: usize = 1000;
const MAX_BYTES: usize = 100_000;

fn ensure_short(fields: &Fields, name: &str, map: &PacketMap) -> Result<()> {
    if map.length() > MAX_STEPS || fields.word_text(name)?.len() > MAX_BYTES {
        return Err(Unknown::TooLarge("the word is too long to correct".to_owned()).into());
    }
    Ok(())
}

/// The factors of a field's word, as text.
fn factors(fields: &Fields, name: &str) -> Result<Vec<String>> {
    let word = fields.word_text(name)?;
    Ok(syntax::parse(&word, &fields.geometry)?
        .into_iter()
        .map(|factor| word[factor.span].to_owned())
        .collect())
}

/// A field's word in the opposite order: with each bracket kept whole, and with its inside reversed
/// too, as GAP would read it.
pub(super) fn reversals(
    fields: &Fields,
    name: &str,
    map: &PacketMap,
    budget: &mut Budget,
) -> Result<Vec<(String, PacketMap)>> {
    fn backwards(word: &str, factors: &[Factor], deep: bool) -> String {
        let write = |factor: &Factor| match &factor.atom {
            Atom::Bracket(inner) if deep => {
                let power = factor
                    .exponent
                    .as_ref()
                    .map_or(String::new(), |exponent| format!("^{exponent}"));
                format!("({}){power}", backwards(word, inner, deep))
            }
            _ => word[factor.span.clone()].to_owned(),
        };
        factors.iter().rev().map(write).join(" * ")
    }
    ensure_short(fields, name, map)?;
    let word = fields.word_text(name)?;
    let factors = syntax::parse(&word, &fields.geometry)?;
    let words = [false, true].map(|deep| backwards(&word, &factors, deep)).into_iter().dedup();
    words
        .map(|word| PacketMap::parse(&word, &fields.geometry, budget).map(|map| (word, map)))
        .collect()
}

/// Adds a correction to the finding that two words differ.
pub(super) fn equation(
    fields: &Fields,
    [left, right]: [&PacketMap; 2],
    generators: Option<Group>,
    mut finding: Finding,
    budget: &mut Budget,
) -> Result<Finding> {
    ensure_short(fields, "left", left)?;
    let reversals = reversals(fields, "right", right, budget)?;
    for (word, map) in &reversals {
        if map.difference(left, budget)?.is_none() {
            let shown = fields.abbreviate(word);
            let text =
                format!("Words act from right to left, so the right side should be {shown}.");
            return Ok(finding.correct(text).with_field("right", word.as_str()));
        }
    }
    let ((wanted, left_steps), (given, right_steps)) = (left.parts(), right.parts());
    if !(left_steps.steps().is_empty() && right_steps.steps().is_empty()) {
        return conjugate(fields, [left, right], finding, budget);
    }
    let name = shorten(&fields.abbreviate(&fields.word_text("left")?), 60);
    finding.reason = format!("The right side is {given}");
    if given.order() != wanted.order() {
        finding.reason +=
            &format!(", of order {}, while {name} has order {}", given.order(), wanted.order());
    }
    finding.reason += if reversals.iter().all(|(_, map)| map.parts().0 == given) {
        "."
    } else {
        ". The other order of composition does not help."
    };

    let generators = generators.map_or_else(|| Group::positions(&fields.geometry), Ok)?;
    let letters = listed(generators.names());
    let shortest = generators.shortest_word(wanted, budget)?;
    Ok(match (slip(fields, wanted)?, shortest) {
        (Some((edit, word)), shortest) => {
            let least = shortest.map_or(String::new(), |shortest| {
                let is_least = spelling_length(fields, &word, &generators) == Some(shortest.length);
                let length = counted(shortest.length, "letter");
                if is_least {
                    format!(" It has {length}, and no word in {letters} has fewer.")
                } else {
                    format!(" A shortest word in {letters} has {length}.")
                }
            });
            finding
                .correct(format!("{edit} mends it: {name} = {word}.{least}"))
                .with_field("right", word)
        }
        (None, Some(shortest)) => {
            let length = counted(shortest.length, "letter");
            let text = format!(
                "{name} = {}. That is a shortest word in {letters}, with {length}.",
                shortest.word
            );
            finding.correct(text).with_field("right", shortest.word)
        }
        (None, None) => finding
            .correct(format!("The left side is {wanted}. No word in {letters} gives it."))
            .with_field("right", wanted.to_string()),
    })
}

/// The letters of a word, if it consists of positive powers of the generators.
fn spelling_length(fields: &Fields, word: &str, generators: &Group) -> Option<usize> {
    let length = |factor: Factor| match factor.atom {
        Atom::Symmetry(letter) if generators.generators().contains(&letter) => factor
            .exponent
            .map_or(Some(1), |exponent| u16::try_from(exponent).ok().map(usize::from)),
        _ => None,
    };
    syntax::parse(word, &fields.geometry).ok()?.into_iter().map(length).sum()
}

/// A run of factors that a copyist dropped from among its repeats, or wrote once too often.
fn slip(fields: &Fields, wanted: &Symmetry) -> Result<Option<(String, String)>> {
    let texts = factors(fields, "right")?;
    if !EDITABLE.contains(&texts.len()) {
        return Ok(None);
    }
    let mut prefixes = vec![Symmetry::identity(&fields.geometry)];
    for text in &texts {
        let factor = PacketMap::parse(text, &fields.geometry, &mut Budget::steps(0))?;
        if !factor.parts().1.steps().is_empty() {
            return Ok(None);
        }
        prefixes.push(&prefixes[prefixes.len() - 1] * factor.parts().0);
    }
    // The first `kept` factors, and then those from `resumed` on.
    let spliced = |kept: usize, resumed: usize| {
        &(&prefixes[kept] * &prefixes[resumed].inverse()) * &prefixes[texts.len()]
    };
    let runs = (1..=texts.len() / 2)
        .flat_map(|length| (0..=texts.len() - length).map(move |start| (start, start + length)));
    let edits = runs.flat_map(|(start, end)| {
        [("One more", start..end, end, start), ("One less", start..end, start, end)]
    });
    Ok(edits.into_iter().find(|&(_, _, kept, resumed)| spliced(kept, resumed) == *wanted).map(
        |(verb, run, kept, resumed)| {
            let edit =
                format!("{verb} {} at factor {}", texts[run.clone()].join(" * "), run.start + 1);
            (edit, texts[..kept].iter().chain(&texts[resumed..]).join(" * "))
        },
    ))
}

/// For words with solving symmetries: is one side the other, conjugated by its own first factors?
fn conjugate(
    fields: &Fields,
    sides: [&PacketMap; 2],
    finding: Finding,
    budget: &mut Budget,
) -> Result<Finding> {
    for (side, (name, other)) in [("left", "right"), ("right", "left")].into_iter().enumerate() {
        let texts = factors(fields, name)?;
        for length in 1..texts.len().min(*EDITABLE.start()) {
            let word = texts[..length].join(" * ");
            let Ok(pi) = Symmetry::parse(&word, &fields.geometry).map(PacketMap::from) else {
                break;
            };
            if (&(&pi * sides[1 - side]) * &pi.inverse()).difference(sides[side], budget)?.is_none()
            {
                let shown = |name| {
                    fields.word_text(name).map(|text| shorten(&fields.abbreviate(&text), 100))
                };
                let (pi, this, plain) = (fields.abbreviate(&word), shown(name)?, shown(other)?);
                let text = format!(
                    "They are conjugate, and not equal: {this} does what {plain} does, carried over by {pi}."
                );
                return Ok(finding.correct(text));
            }
        }
    }
    let word = sides[0].to_string();
    Ok(finding
        .correct(format!("The left side is {}.", shorten(&word, 400)))
        .with_field("right", word))
}
