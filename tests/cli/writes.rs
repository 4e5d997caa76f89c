//! Outputs that are no plain new file, saves that two games want, and ignored signals.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Output, Stdio};

use crate::support::*;

const SMALL: &str = "1.....2..3.....4";
const NOBODY: u32 = 65534;

fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap()
}

fn set_mode(path: &str, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

fn certify(path: &str) -> Run {
    run(&["explain", SMALL, "--certificate", path])
}

fn certificate() -> String {
    let scratch = Scratch::new();
    certify(&scratch.path("new"));
    read(&scratch.path("new"))
}

/// A shell that runs a script in the folder, with the program as `$0`.
fn shell(scratch: &Scratch, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_dejaku")]).current_dir(scratch.path(""));
    shell
}

fn is_root(scratch: &Scratch) -> bool {
    fs::metadata(scratch.path("")).unwrap().uid() == 0
}

/// Root may write anywhere, so it runs a copy of the program as another user.
fn certify_without_privilege(scratch: &Scratch, path: &str) -> Output {
    let mut command = shell(scratch, &format!("\"$0\" explain {SMALL} --certificate {path}"));
    if is_root(scratch) {
        set_mode(&scratch.path(""), 0o777);
        assert!(shell(scratch, "cp \"$0\" program").status().unwrap().success());
        command = shell(scratch, &format!("./program explain {SMALL} --certificate {path}"));
        command.uid(NOBODY).gid(NOBODY);
    }
    command.output().unwrap()
}

#[test]
fn a_read_only_file_is_refused() {
    let scratch = Scratch::new();
    let file = &scratch.file("kept.svg", "mine");
    set_mode(file, 0o444);
    refused(&["explain", SMALL, "--certificate", file], &["kept.svg", "read-only"]);
    refused(&["figure", SMALL, "--out", file], &["kept.svg", "read-only"]);
    assert_eq!(certify_without_privilege(&scratch, "kept.svg").status.code(), Some(2));
    // Neither its owner nor a stranger may write this one.
    set_mode(file, 0o464);
    assert_eq!(certify_without_privilege(&scratch, "kept.svg").status.code(), Some(2));
    assert_eq!(read(file), "mine");
}

#[test]
fn a_writable_file_in_a_closed_folder_is_written() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("closed")).unwrap();
    let file = &scratch.file("closed/file", "old");
    set_mode(file, 0o666);
    set_mode(&scratch.path("closed"), 0o555);
    let old = certify_without_privilege(&scratch, "closed/file");
    let new = certify_without_privilege(&scratch, "closed/new");
    set_mode(&scratch.path("closed"), 0o755);
    assert_eq!((old.status.code(), new.status.code()), (Some(0), Some(2)), "{old:?} {new:?}");
    assert_eq!(read(file), certificate());
}

#[test]
fn an_ordinary_file_is_replaced_at_once_and_keeps_its_owner_and_mode() {
    let scratch = Scratch::new();
    let file = &scratch.file("file", "old");
    set_mode(file, 0o640);
    if is_root(&scratch) {
        chown(file, Some(NOBODY), Some(NOBODY)).unwrap();
    }
    let reader = fs::File::open(file).unwrap();
    let access = |metadata: fs::Metadata| (metadata.uid(), metadata.gid(), metadata.mode());
    certify(file);
    assert_eq!(access(fs::metadata(file).unwrap()), access(reader.metadata().unwrap()));
    assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
    assert_eq!(read(file), certificate());
}

#[test]
fn links_are_followed_and_kept() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("sub")).unwrap();
    for (link, target) in [("first", "sub/second"), ("sub/second", "end"), ("loop", "loop")] {
        symlink(target, scratch.path(link)).unwrap();
    }
    certify(&scratch.path("first"));
    assert_eq!(read(&scratch.path("sub/end")), certificate());
    assert_eq!(certify(&scratch.path("loop")).status, 2);
    assert!(["first", "loop"].iter().all(|link| fs::read_link(scratch.path(link)).is_ok()));

    fs::hard_link(scratch.path("sub/end"), scratch.path("hard")).unwrap();
    for length in [1, 100_000] {
        certify(&scratch.file("hard", "x".repeat(length)));
        assert_eq!(read(&scratch.path("sub/end")), certificate());
    }
}

#[test]
fn a_write_that_finds_no_room_leaves_the_old_content() {
    let scratch = Scratch::new();
    scratch.file("plain", "old");
    fs::hard_link(scratch.file("linked", "old"), scratch.path("twin")).unwrap();
    for name in ["plain", "linked"] {
        let script = format!("trap '' XFSZ; ulimit -f 1; \"$0\" explain {P} --certificate {name}");
        assert_eq!(shell(&scratch, &script).output().unwrap().status.code(), Some(2));
        assert_eq!(read(&scratch.path(name)), "old");
    }
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 3);
}

#[test]
fn a_stream_is_added_to() {
    let scratch = Scratch::new();
    let certificate = certificate();
    let printed = run(&["explain", SMALL]).out;
    for (redirection, kept, has_text) in [
        ("/dev/stdout >> log", "old\n", true),
        ("/dev/stdout > log", "", true),
        ("/dev/fd/3 > log 3>&1", "", true),
        ("/dev/stderr 2>> log", "old\n", false),
        ("/dev/fd/5 5>> log", "old\n", false),
    ] {
        let log = scratch.file("log", "old\n");
        let script = format!("\"$0\" explain {SMALL} --certificate {redirection}");
        assert!(shell(&scratch, &script).output().unwrap().status.success(), "{redirection}");
        let log = read(&log);
        assert!(log.contains(&certificate), "{redirection}");
        let rest = format!("{kept}{}", if has_text { &printed } else { "" });
        assert_eq!(log.replace(&certificate, ""), rest, "{redirection}");
    }
}

/// Starts a game in line mode, and waits until it is ready for a move.
fn start(mut command: Command) -> Child {
    let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    await_line(&mut game);
    game
}

fn await_line(game: &mut Child) {
    let mut line = String::new();
    BufReader::new(game.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(line.contains("\"moves\""), "{line}");
}

fn make_move(game: &mut Child, line: &str) {
    writeln!(game.stdin.as_mut().unwrap(), "{line}").unwrap();
    await_line(game);
}

#[test]
fn a_save_is_locked_while_its_game_is_in_play() {
    let scratch = Scratch::new();
    let save = &scratch.path("game.json");
    let link = &scratch.path("link.json");
    symlink(save, link).unwrap();
    let new = ["play", "standard", "--puzzle", P, "--save", link, "--json"];
    for (arguments, line) in [(&new[..], "c1 9"), (&["play", "--resume", save, "--json"], "f1 3")] {
        let mut game = start(command(arguments));
        refused(&["play", "--resume", save], &["game.json", "locked"]);
        make_move(&mut game, line);
        refused(&["play", "--resume", link], &["link.json", "locked"]);
        refused(&new, &["link.json exists"]);
        assert_eq!(run(&["play", "--resume", save, "--no-save"]).status, 0);
        game.kill().unwrap();
        game.wait().unwrap();
    }
    assert_eq!(json(&["play", "--replay", save])["moves"], 2);
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[test]
fn games_that_start_together_get_a_save_each() {
    let scratch = Scratch::new();
    let script = "for i in 1 2 3 4 5 6 7 8; do \"$0\" play solitaire & done; wait";
    shell(&scratch, script).output().unwrap();
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 8);
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_signal_stays_ignored() {
    let scratch = Scratch::new();
    for signal in ["INT", "TERM"] {
        let play = format!("exec \"$0\" play standard --puzzle {P} --no-save --json");
        let mut game = start(shell(&scratch, &format!("trap '' {signal}; {play}")));
        shell(&scratch, &format!("kill -{signal} {}", game.id())).status().unwrap();
        make_move(&mut game, "c1 9");
        assert!(game.wait().unwrap().success());
    }
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let scratch = Scratch::new();
    let claims = "[[claim]]\nid = 'a'\nkind = 'equal'\nleft = 'r'\nright = 'r'\n";
    let texts = [
        ("in.svg", P),
        ("step.tex", P),
        ("w.svg", "r"),
        ("g.svg", "size = 4"),
        ("report.md", claims),
    ];
    let [puzzle, step, word, grid, report] = texts.map(|(name, text)| scratch.file(name, text));
    let folder = scratch.path("");
    let page = scratch.path("x.html");
    let included = format!("@{word}");
    for arguments in [
        &["explain", &puzzle, "--certificate", &puzzle][..],
        &["explain", &puzzle, "--out", &page, "--certificate", &page],
        &["explain", &step, "--out", &folder],
        &["dejavu", P, &puzzle, "--out", &puzzle],
        &["figure", &puzzle, "--out", &puzzle],
        &["figure", "needs", &puzzle, "--out", &puzzle],
        &["figure", "symmetry", &included, "--out", &word],
        &["figure", "geometry", "--geometry", &grid, "--out", &grid],
        &["verify", &report, "--out", &folder],
    ] {
        assert_eq!(run(arguments).status, 2, "{arguments:?}");
        assert!(!std::path::Path::new(&page).exists());
        for (name, text) in texts {
            assert_eq!(std::fs::read_to_string(scratch.path(name)).unwrap(), text);
        }
    }
}

#[test]
fn one_signal_ends_a_program_whose_pipe_is_not_read() {
    let endless = ["solve", "{}", "--all"];
    let mut child = command(&endless).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    // By now it is likely to be waiting for room in the pipe, in the middle of a line.
    shell(&Scratch::new(), &format!("sleep 0.3; kill -TERM {}", child.id())).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}
