//! A verdict is about what the file means, the report shows what was checked, and no claim can
//! take the others' verdicts with it.

use itertools::Itertools;
use serde_json::Value;

use crate::support::*;

/// The status and the result of one claim, after some names.
fn check(names: &str, fields: &str) -> (i32, Value) {
    let run = run_on(
        format!("[names]\n{names}\n[[claim]]\nid = 'a'\n{fields}"),
        &["verify", "-", "--json"],
    );
    assert_eq!(run.err, "");
    (run.status, run.objects()[0]["claims"][0].clone())
}

fn equal(left: &str, right: &str) -> String {
    format!("kind = 'equal'\nleft = '{left}'\nright = '{right}'")
}

#[test]
fn a_name_is_one_value() {
    let starred =
        format!("P = '{} # the (first) puzzle'", P.replace('.', "*").replacen('*', "x", 1));
    for (names, fields, verdict) in [
        ("W = 'r ◦ B12'", equal("$W^2", "r"), "fails"),
        ("W = 'r ◦ B12'", equal("$W^-1 * $W", "e"), "holds"),
        ("W = 'r²'", equal("$W ³", "r^2"), "holds"),
        ("W = 'r  # a quarter turn'", equal("$W * B12", "r"), "fails"),
        ("W = \"r\\n* t\"", equal("r # not $W", "r"), "holds"),
        (&starred, "kind = 'solutions'\npuzzle = '$P'\ncount = 1".to_owned(), "holds"),
        ("X = 'P ∖ Q'", "kind = 'for-all'\nthen = 'P ∖ $X = P ∩ Q'".to_owned(), "holds"),
        ("X = 'V(P) ⊆ V(P)'", "kind = 'for-all'\nthen = '$X'".to_owned(), "holds"),
    ] {
        assert_eq!(check(names, &fields).1["verdict"], verdict, "{names} {fields}");
    }
}

#[test]
fn a_name_may_be_part_of_a_longer_text() {
    let names = "T = 'r1c1=1 # a clue'\nS = 'r1c2!=1'\nN = '12'\nG = '4x4'\nA = '12..'\nU = 'r*t'";
    for fields in [
        equal("F($T; $S)", "F(r1c1=1; r1c2!=1)"),
        equal("B$N * ($N) * r^$N", "B12 * (12)"),
        equal("$U$U", "e"),
        "kind = 'implies'\ntrigger = '$T r5c5=2'\npackets = '$S r5c6!=2'".to_owned(),
        "kind = 'solutions'\ngeometry = '$G'\npuzzle = '$A$A$A$A'\ncount = 0".to_owned(),
    ] {
        assert_eq!(check(names, &fields).0, 0, "{fields}");
    }
}

#[test]
fn a_general_statement_is_decided_on_its_own_grid() {
    let true_on_2x2 = "given = '(V(P) ^ V(Q)) | (V(P & Q) ^ V(P - P)) | V(P | R) = V(P) - V(P)'\n\
        then = 'V(P) | V(R) = V(P - P)'";
    for (geometry, fields, verdict, evidence) in [
        ("9x9", true_on_2x2, "fails", Some("certificate")),
        ("latin2", true_on_2x2, "holds", Some("computed")),
        ("samurai", "given = 'P <= Q'\nthen = 'V(Q) <= V(P)'", "holds", Some("exhaustive")),
        ("9x9", "given = 'V(P) = V(P - P)'\nthen = 'P = P - P'", "holds", Some("exhaustive")),
        ("9x9", "given = 'P != P'\nthen = 'V(P) = V(Q)'", "unknown", None),
        ("latin2", "given = 'P != P'\nthen = 'V(P) = V(Q)'", "unknown", None),
    ] {
        let (_, claim) = check("", &format!("kind = 'for-all'\ngeometry = '{geometry}'\n{fields}"));
        assert_eq!(
            (&claim["verdict"], claim["evidence"].as_str()),
            (&verdict.into(), evidence),
            "{claim}"
        );
    }
}

#[test]
fn related_claims_are_listed_once_and_in_the_order_of_the_file() {
    let claim = |id| {
        format!(
            "[[claim]]\nid = '{id}'\nheading = '{id}'\nsee = ['t', 'r', 't']\n{}\n",
            equal("r", id)
        )
    };
    let file = [claim("r"), claim("t")].concat();
    let out = run_on(file, &["verify", "-"]).out;
    assert_eq!(out.matches("r (holds) and t (fails)\n").count(), 2, "{out}");
}

#[test]
fn a_very_long_file_keeps_every_verdict_but_not_every_witness() {
    let claim = |id| {
        format!(
            "[[claim]]\nid = '{id}'\nkind = 'size'\nof = 'packets'\nsize = 1\ngeometry = 'latin2'"
        )
    };
    let report =
        run_on((0..=10_000).map(claim).join("\n"), &["verify", "-", "--json"]).objects().remove(0);
    for (place, sets) in [(9_999, 1), (10_000, 0)] {
        let claim = &report["claims"][place];
        assert_eq!(claim["verdict"], "fails");
        assert_eq!(claim["witness"]["sets"].as_array().unwrap().len(), sets);
    }
}

#[test]
fn every_form_of_the_report_shows_what_was_checked() {
    let scratch = Scratch::new();
    let file = "[[claim]]\nid = 'a'\nkind = 'group'\nmaps = 'solving'\nsays = 'Every 16-clue puzzle is proper.'\n\
        [[claim]]\nid = 'b'\nkind = 'row-swaps'\ngeometry = 'latin3'\ngenerators = ['R12', 'R13']\n\
        [[claim]]\nid = 'c'\nkind = 'implies'\ngeometry = { size = 4, houses = ['r23c23'] }\n\
        trigger = 'r2c2=1'\npackets = 'r3c3!=1'\n\
        [[claim]]\nid = 'd'\nkind = 'places'\npuzzle = 'r1c12=1'\nclue = 'r5c5=5'";
    let printed = run_on(file, &["verify", "-", "--out", &scratch.path("out")]).out;
    let read = |end| std::fs::read_to_string(scratch.path(&format!("out/report.{end}"))).unwrap();
    for text in [printed, read("md"), read("html"), read("json")] {
        for part in
            ["The solving symmetries form a group.", "16-clue", "In latin3: ", "r23c23", "vacuous"]
        {
            assert!(text.contains(part), "{part} in {text}");
        }
    }
}

#[test]
fn evidence_says_whether_the_checker_confirmed() {
    let commutator = "(F(r1c1=1; r1c2!=1) * F(r1c2=2; r1c3!=2))^2";
    for (fields, evidence) in [
        (equal("S12", "r^-1 * B12 * r"), "certificate"),
        (equal(commutator, "e"), "certificate"),
        (equal(commutator, "F(r1c1=1 r1c2!=3456789; r1c3!=2)"), "computed"),
        ("kind = 'order'\ngenerators = ['r']\norder = 4".to_owned(), "computed"),
    ] {
        assert_eq!(check("", &fields).1["evidence"], evidence, "{fields}");
    }
}

#[test]
fn a_clash_must_come_from_the_swap() {
    for (puzzle, rows, verdict) in [
        ("11..............", [3, 4], "fails"),
        ("1.......1.......", [2, 3], "fails"),
        ("11.......2......", [2, 3], "fails"),
        ("11.2......2.....", [2, 3], "holds"),
    ] {
        let fields = format!("kind = 'clash'\npuzzle = '{puzzle}'\nrows = {rows:?}");
        assert_eq!(check("", &fields).1["verdict"], verdict, "{puzzle}");
    }
}

#[test]
fn a_claim_that_is_too_large_is_unknown_and_the_others_are_checked() {
    let doubled = |first: &str, sign: &str| {
        let names = (1..60).map(|next| format!("W{next} = '$W{0} {sign} $W{0}'", next - 1));
        format!("W0 = '{first}'\n{}", names.format("\n"))
    };
    let long = "(F(r1c1=1; r1c2!=1) * r * F(r1c2=2; r1c3!=2) * t * B12 * (123456789))^32";
    let nested =
        (0..3).fold("e".to_owned(), |inner, _| format!("(({long})^32)^32 * t * ({inner})"));
    let list = vec![format!("'(({long})^32)^32'"); 1000].join(", ");
    for (names, fields) in [
        (String::new(), equal("(swoop(r1c1=1)*swoop(r2c2=2)*r*(123456789)*B12*R12)^99999", "e")),
        (String::new(), equal(&format!("({nested})^2"), "e")),
        (String::new(), format!("kind = 'commute'\nleft = [{list}]\nright = ['r']")),
        (doubled("r", "*"), equal("$W59", "e")),
        (doubled("r1c1=1", ""), "kind = 'solutions'\npuzzle = '$W59'\ncount = 1".to_owned()),
    ] {
        let small = "[[claim]]\nid = 'small'\nkind = 'size'\nof = 'packets'\nsize = 729";
        let file = format!("[names]\n{names}\n{small}\n[[claim]]\nid = 'large'\n{fields}");
        let run = run_on(file, &["verify", "-", "--json"]);
        let claims = &run.objects()[0]["claims"];
        assert_eq!((run.status, &claims[0]["verdict"]), (3, &"holds".into()));
        assert!(claims[1]["reason"].as_str().unwrap().contains("limit"), "{}", claims[1]["reason"]);
    }
}
