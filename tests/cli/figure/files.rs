//! Formats, users' text, and bad input.

use super::{HARD, svg, written};
use crate::support::{P, PI, Q, Scratch, json, refused, run};

const NASTY: &str = r"</title><script>alert(1)</script> & 100% \input{x} a_b";
const ESCAPED: &str = r"&lt;script&gt;alert(1)&lt;/script&gt; &amp; 100% \input{x} a_b";

#[test]
fn a_folder_gets_four_formats_with_the_same_bytes_every_time() {
    let scratch = Scratch::new();
    let arguments = ["figure", "dejavu", P, Q, "--title", "Déjà vu"];
    let files = json(&[&arguments[..], &["--out", &scratch.path("new/deep")]].concat());
    let starts: [&[u8]; 4] = [b"<svg", b"\x89PNG", b"%PDF", b"% Made"];
    for (file, start) in files["files"].as_array().unwrap().iter().zip(starts) {
        let path = file.as_str().unwrap();
        let single = [&arguments[..], &["--threads", "1"]].concat();
        let bytes = std::fs::read(path).unwrap();
        assert!(bytes.starts_with(start), "{path}");
        // Hash maps would show as an order that changes from run to run.
        assert!((0..5).all(|_| written(&single, &path[path.len() - 6..]) == bytes), "{path}");
    }
    assert_eq!(std::fs::read_dir(scratch.path("new/deep")).unwrap().count(), 4);
}

#[test]
fn a_png_states_its_size_in_print() {
    let bytes = written(&["figure", P], "p.PNG");
    let reader = png::Decoder::new(&bytes[..]).read_info().unwrap();
    let metres = f64::from(reader.info().width) / f64::from(reader.info().pixel_dims.unwrap().xppu);
    assert!((0.057..0.062).contains(&metres), "{metres}");
}

#[test]
fn grey_has_no_hue() {
    let is_grey = |svg: String| svg.split("=\"#").skip(1).all(|hex| hex[..2].repeat(3) == hex[..6]);
    assert!(
        is_grey(svg(&[HARD, "--step", "fish", "--grey"]))
            && !is_grey(svg(&[HARD, "--step", "fish"]))
    );
}

#[test]
fn titles_and_notes_stay_text() {
    let scratch = Scratch::new();
    let noted = scratch.file("noted.txt", format!("{P} {NASTY}\n"));
    let text = |arguments: &[&str], name| String::from_utf8(written(arguments, name)).unwrap();
    let outputs = [
        text(&["figure", &noted], "x.svg"),
        text(&["explain", &noted], "x.html"),
        text(&["dejavu", P, Q, "--note", NASTY], "x.html"),
        text(&["figure", "dejavu", P, Q, "--note", NASTY], "x.svg"),
    ];
    for output in outputs {
        assert!(output.contains(ESCAPED) && !output.contains("<script>alert"));
    }
    let tex = text(&["figure", P, "--title", NASTY], "x.tex");
    assert!(tex.contains(r"\& 100\%") && !tex.contains(r"\input{x}"));
    assert!(!svg(&[P, "--title", "a\u{1}b\u{ffff}"]).contains(['\u{1}', '\u{ffff}']));
}

#[test]
fn the_report_pictures_every_witness_and_keeps_text_as_text() {
    let scratch = Scratch::new();
    let claim = format!(
        "title = '{NASTY}'\n[[claim]]\nid = 'x'\nkind = 'equal'\nleft = 'r'\nright = 't'\nquote = '{NASTY}'"
    );
    let report =
        run(&["verify", &scratch.file("c.toml", claim), "--out", &scratch.path("out"), "--json"]);
    let sets = report.objects()[0]["claims"][0]["witness"]["sets"].as_array().unwrap().len();
    let page = std::fs::read_to_string(scratch.path("out/report.html")).unwrap();
    assert!(sets > 0 && page.matches("<svg").count() == sets);
    assert!(page.matches(ESCAPED).count() == 3 && !page.contains("<script"));
}

#[test]
fn bad_requests_name_the_cause_and_leave_the_old_file() {
    let scratch = Scratch::new();
    let old = scratch.file("old.pdf", "old");
    let two = scratch.file("two.txt", format!("{P}\n{Q}\n"));
    let cases: &[(&[&str], &str)] = &[
        (&[P, "--title", "数独"], "the built-in font lacks"),
        (&[P, "--title", &"x".repeat(2001)], "limit of 2000"),
        (&[&P[1..]], "80 cells"),
        (&[&two], "line 2"),
        (&[P, "--step", "0"], "steps 1 to"),
        (&[P, "--step", "jellyfish"], "hidden-single"),
        (&["F(r1c1!=1; r1c2!=1)"], "does not trigger"),
        (&["F(r1c1=1; r1c2!=1) * F(r2c2=2; r2c3!=2)"], "not one deduction"),
        (&["paper"], "need a folder"),
        (&[P, "geometry"], "either"),
        (&["dejavu", P, HARD], "no symmetry"),
        (&["dejavu", P, P, "--symmetry", PI], "does not take"),
        (&["dejavu", "r1c12=1", "--symmetry", "r"], "no board"),
        (&["symmetry", "R14"], "different bands"),
        (&["needs", P, "--short"], "no step to draw"),
        (&["schreier", "--on", "bands"], "lines, boxes"),
        (&["schreier", "--on", "cells"], "48 nodes"),
        (&["schreier", "--on", "boxes", "--geometry", "latin3"], "no boxes"),
    ];
    for (arguments, cause) in cases {
        refused(&[&["figure"], *arguments, &["--out", &old]].concat(), &[cause]);
    }
    assert_eq!(run(&["figure", "growth", "--budget", "9", "--out", &old]).status, 3);
    refused(&["figure", P], &["--out"]);
    refused(&["explain", P, "--out", &scratch.path("x.gif")], &[".html, .svg, .png, .pdf, .tex"]);
    refused(&["figure", P, "--out", &scratch.path("x.gif")], &[".gif", ".svg, .png, .pdf, .tex"]);
    refused(&["figure", P, "--out", &scratch.path("no/x.svg")], &["cannot write"]);
    refused(&["figure", "paper", "--out", &format!("{old}/")], &["cannot make the folder"]);
    assert_eq!(std::fs::read_to_string(old).unwrap(), "old");
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let scratch = Scratch::new();
    let old = scratch.file("old.svg", "old");
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$@\"";
    let program = [env!("CARGO_BIN_EXE_dejaku"), "figure", P, "--out", &old];
    let output =
        std::process::Command::new("sh").args(["-c", script, "sh"]).args(program).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    assert_eq!(std::fs::read_to_string(old).unwrap(), "old");
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
}
