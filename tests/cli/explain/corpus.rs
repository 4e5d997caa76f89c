//! Published puzzles, and HoDoKu's regression library.

use std::collections::BTreeMap;

use dejaku::strategy::{Family, Strategies, explain, rate};
use dejaku::{Budget, Packet};
use rayon::prelude::*;

use super::*;

fn read(name: &str) -> String {
    String::from_utf8_lossy(&std::fs::read(corpus(name)).unwrap()).into_owned()
}

/// What `--strategy` is given for one of HoDoKu's codes, unless a packet set cannot pose the case.
fn strategy_for(code: &str) -> Option<&'static str> {
    Some(match (&code[..2], &code[2..4]) {
        ("06", "07" | "08") => return None,
        ("06", _) if code.ends_with("-2") => return None,
        ("06", "06") if code.ends_with("-x") => "hidden-rectangle",
        ("06", "10") if code.ends_with("-x") => "bug",
        ("00", _) => "single",
        ("01", "10" | "11") | ("02", _) => "subset",
        ("01", _) => "intersection",
        ("03", _) => "fish",
        ("04", _) => "single-digit",
        ("05", _) => "colouring",
        ("06", _) => "uniqueness",
        ("07", _) => "chain",
        ("08", _) => "wing",
        ("09", _) => "als",
        ("11", _) => "sue-de-coq",
        ("12", _) => "template",
        _ => panic!("the code {code} is not known"),
    })
}

/// HoDoKu writes a candidate as its digit, row and column.
fn candidates(field: &str) -> impl Iterator<Item = Packet> {
    field.split_whitespace().map(|item| {
        let [digit, row, column] = [0, 1, 2].map(|at| usize::from(item.as_bytes()[at] - b'0'));
        Packet { row, column, digit }
    })
}

fn rules_out(placed: Packet, other: Packet) -> bool {
    let block = |packet: Packet| ((packet.row - 1) / 3, (packet.column - 1) / 3);
    let (same_row, same_column) = (placed.row == other.row, placed.column == other.column);
    match same_row && same_column {
        true => placed.digit != other.digit,
        false => {
            placed.digit == other.digit
                && (same_row || same_column || block(placed) == block(other))
        }
    }
}

#[test]
#[ignore = "needs DEJAKU_CORPUS"]
fn every_deduction_of_the_hodoku_library_is_found() {
    let (text, every) = (read("strategies/hodoku-cases.txt"), set("{}").complement());
    let mut cases = BTreeMap::<_, Vec<_>>::new();
    for line in text.lines().filter(|line| line.starts_with(':')) {
        let fields: Vec<_> = line.split(':').collect();
        let Some(strategy) = strategy_for(fields[1]) else { continue };
        let deleted = PacketSet::from_packets(every.geometry(), candidates(fields[4])).unwrap();
        let start = &set(&fields[3].replace('+', "")) | &deleted;
        let placed = candidates(fields[6])
            .flat_map(|placed| every.iter().filter(move |&other| rules_out(placed, other)));
        let expected =
            PacketSet::from_packets(every.geometry(), candidates(fields[5]).chain(placed));
        cases.entry(strategy).or_default().push((fields[1], start, expected.unwrap()));
    }
    for (strategy, cases) in cases {
        let input: String = cases.iter().map(|(_, start, _)| format!("{start}\n")).collect();
        let mut arguments = vec!["explain", "-", "--all", "--json", "--strategy", strategy];
        arguments.extend(cases[0].0.starts_with("06").then_some("--assume-unique"));
        let answers = run_on(input, &arguments).objects();
        assert_eq!(answers.len(), cases.len());
        for ((code, start, expected), answer) in cases.iter().zip(&answers) {
            let found = steps(answer)
                .iter()
                .fold(start.clone(), |all, step| &all | &packets(&step["implied"]));
            match code.ends_with("-x") {
                true => assert!(
                    steps(answer).iter().all(|step| step["family"] == "clue"),
                    "{code} {start}"
                ),
                false => assert!(expected.is_subset(&found), "{code} {start}"),
            }
        }
        println!("{strategy}: {} cases", cases.len());
    }
}

/// Solves each puzzle and has the program check its certificate. Counts those with a `general` step.
fn certify(puzzles: &[&str]) -> usize {
    let needs_general = |puzzle: &&&str| {
        let (puzzle, all, budget) = (set(puzzle), Strategies::all(), &mut Budget::unlimited());
        let explanation = explain(&puzzle, &all, budget).unwrap();
        let run = run_on(explanation.certificate(budget).unwrap(), &["check", "-", "--json"]);
        assert_eq!(
            [&run.objects()[0]["valid"], &run.objects()[0]["solved"]],
            [true, true],
            "{puzzle}"
        );
        let hardest = explanation.steps().iter().map(|step| step.rating()).fold(0.0, f64::max);
        assert_eq!(
            rate(&puzzle, &all, budget).unwrap().value(),
            hardest,
            "{}",
            puzzle.puzzle().unwrap_or_default()
        );
        explanation.steps().iter().any(|step| step.family() == Family::General)
    };
    puzzles.par_iter().filter(needs_general).count()
}

#[test]
#[ignore = "needs DEJAKU_CORPUS"]
fn hard_puzzles_are_solved_and_certified() {
    let top = read("puzzles/top1465.txt");
    let nameless = certify(&top.lines().collect::<Vec<_>>());
    println!("top1465: {nameless} need a general step");
    assert!(20 * nameless <= 1465);
    for name in ["puzzles/forum-hardest.txt", "puzzles/pencilmark.txt"] {
        certify(&read(name).lines().take(50).collect::<Vec<_>>());
    }
    let samurai: Vec<_> = read("puzzles/samurai.txt").lines().map(samurai_row).collect();
    certify(&[&samurai.concat()]);
}

/// The file has dots where there is no cell, and zeros for blanks.
fn samurai_row(line: &str) -> String {
    line.trim().replace('.', "")
}
