//! The examples in `--help` keep up with the commands.

use clap::{Command, CommandFactory};

use super::built;
use super::manual::family;
use crate::cli::Cli;

/// The runs of the program in a help text, as a shell would split them.
fn examples(help: &str) -> Vec<Vec<String>> {
    let lines = help.lines().filter(|line| line.starts_with("  ") && line.contains("dejaku "));
    let words = lines.map(|line| shlex::split(line).unwrap_or_else(|| panic!("{line}")));
    let runs = words.flat_map(|words| {
        let pieces = words.split(|word| ["|", ">", ">>", "<", "&&", "&"].contains(&word.as_str()));
        pieces.map(<[_]>::to_vec).collect::<Vec<_>>()
    });
    runs.filter(|run| run.first().is_some_and(|name| name == "dejaku")).collect()
}

/// The command that a run reaches, such as "dejaku group order".
fn reached(run: &[String]) -> Result<String, clap::Error> {
    let matches = Cli::command().try_get_matches_from(run)?;
    let chain = std::iter::successors(matches.subcommand(), |(_, matches)| matches.subcommand());
    Ok(chain.fold("dejaku".to_owned(), |path, (name, _)| format!("{path} {name}")))
}

fn faults(command: &Command) -> Vec<String> {
    let name = command.get_bin_name().unwrap_or("dejaku");
    let short = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let long = command.get_after_long_help().map(ToString::to_string);
    let mut faults = Vec::new();
    for help in std::iter::once(short).chain(long) {
        let mut is_shown = false;
        for run in examples(&help) {
            match reached(&run) {
                Ok(path) => is_shown |= format!("{path} ").starts_with(&format!("{name} ")),
                Err(error) => faults.push(format!("{}: {error}", run.join(" "))),
            }
        }
        faults.extend((!is_shown).then(|| format!("{name} has no example")));
    }
    faults
}

#[test]
fn every_command_has_an_example_and_all_of_them_parse() {
    let faults: Vec<_> = family(&built(Cli::command())).into_iter().flat_map(faults).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_missing_or_stale_example_is_noticed() {
    let solve = built(Cli::command()).find_subcommand("solve").unwrap().clone();
    let with = |help| faults(&solve.clone().after_help(help).after_long_help(None)).concat();
    assert_eq!(with("Example:\n  cat a | dejaku solve - | sort"), "");
    assert!(with("Example:\n  dejaku closure -").contains("no example"));
    assert!(with("Example:\n  dejaku solve - && dejaku solve - --gone").contains("--gone"));
}
