//! Batches, bad lines, and the ways in which output can fail.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::support::*;

#[test]
fn a_bad_line_loses_no_other() {
    let input =
        format!("\u{feff}# puzzles\r\n{}\r\n\r\n{P}  easy\r\nr1c1=1\r\n{Q};28;turned", &P[1..]);
    let run = run_on(&input, &["solve", "-", "--json"]);
    let answers = run.objects();
    assert_eq!(
        json!(answers.iter().map(|answer| &answer["line"]).collect::<Vec<_>>()),
        json!([2, 4, 5, 6])
    );
    assert!(
        answers[0]["error"].as_str().unwrap().contains("line 2: the puzzle has 80 cells, not 81")
    );
    assert_eq!(
        (run.status, &answers[1]["board"], &answers[3]["board"]),
        (2, &json!(P_BOARD), &json!(Q_BOARD))
    );

    let plain = run_on(&input, &["solve", "-"]);
    assert_eq!(plain.out, format!("{P_BOARD}\t1 board\teasy\n{Q_BOARD}\t1 board\t28;turned\n"));
    assert!(plain.err.contains("line 2") && plain.err.contains("line 5"));
}

#[test]
fn bad_input_outranks_a_spent_budget() {
    assert_eq!(run_on(format!("{P}\n"), &["solve", "-", "--budget", "0"]).status, 3);
    assert_eq!(run_on(format!("{P}\nnonsense\n"), &["solve", "-", "--budget", "0"]).status, 2);
}

#[test]
fn threads_change_neither_answers_nor_their_order() {
    let input: String = (0..3000)
        .map(|line| format!("{}{} {line}\n", &P[..line % 81], ".".repeat(81 - line % 81)))
        .collect();
    let [one, many] =
        ["1", "7"].map(|threads| run_on(&input, &["solve", "-", "--threads", threads]).out);
    assert!(
        one == many
            && one.lines().enumerate().all(|(line, text)| text.ends_with(&format!("\t{line}")))
    );
    assert_eq!(one.lines().count(), 3000);
}

#[test]
fn an_argument_that_is_no_input_says_why() {
    let scratch = Scratch::new();
    refused(&["solve", &scratch.path("missing.txt")], &["missing.txt", "no such file"]);
    refused(&["solve", "results.txt"], &["no such file"]);
    refused(&["solve", &scratch.path("")], &["is a folder"]);
    refused(&["solve", &scratch.file("empty", "# nothing\n")], &["no puzzle in the file"]);
    refused(&["solve", &P.replacen('7', "l", 1)], &["column 1", "the letter l", "example"]);
    refused(&["solve", "r1c2!=0"], &["column 7", "no digit 0", "example"]);
    refused(&["solve", P, "--geometry", "4x4"], &["not 64 as in 4x4"]);
    refused(&["solve", P, "--geometry", "5x5"], &["no geometry named"]);
}

#[test]
fn each_line_is_answered_as_it_arrives() {
    let mut child =
        command(&["solve", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (puzzle, board) in [(P, P_BOARD), (Q, Q_BOARD)] {
        writeln!(input, "{puzzle}").unwrap();
        assert!(output.next().unwrap().unwrap().starts_with(board));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command(&["solve", "r1c1=1", "--all"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap().len(),
        81
    );
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    assert_eq!(command(&["--help"]).stdout(full).output().unwrap().status.code(), Some(2));
    let output = command(&["solve", P])
        .stdout(std::fs::File::create("/dev/full").unwrap())
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("no space left")
    );
}

#[test]
fn a_title_is_one_bad_line_whatever_its_first_letter() {
    for title in ["Really hard", "rating=3", "hard"] {
        let run = run_on(format!("{title}\n{P}\n{Q}\n"), &["solve", "-"]);
        assert!(
            run.status == 2 && run.out.lines().count() == 2 && run.err.contains("line 1"),
            "{run:?}"
        );
    }
}

#[test]
fn every_line_end_gives_the_same_lines() {
    for end in ["\n", "\r\n", "\r"] {
        // Enough lines that some end falls across two reads.
        let answers = run_on(
            format!("{P} a{end}{end}").repeat(2000),
            &["apply", "-", "--symmetry", "e", "--json"],
        )
        .objects();
        assert_eq!(answers.len(), 2000);
        assert!(
            answers
                .iter()
                .enumerate()
                .all(|(at, answer)| answer["line"] == 2 * at + 1 && answer["note"] == "a")
        );
    }
}
