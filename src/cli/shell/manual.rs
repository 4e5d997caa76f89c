//! Manual pages, one for each command.

use std::path::Path;

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::cli::out::Written;
use crate::error::{Error, Result, shorten};
use crate::format::{make_folder, write_whole};
use crate::prose::list;

/// The command that some words name, such as `group order`.
pub(super) fn find<'a>(program: &'a Command, words: &[String]) -> Result<&'a Command> {
    words.iter().flat_map(|word| word.split_whitespace()).try_fold(program, |command, word| {
        command.find_subcommand(word).ok_or_else(|| {
            let names = list(command.get_subcommands().map(Command::get_name), "or");
            let others = if names.is_empty() { "none" } else { &names };
            let name = command.get_bin_name().unwrap_or("dejaku");
            let word = shorten(word, 30);
            Error::input(format!("{name} has no command \"{word}\"; it takes {others}"))
        })
    })
}

pub(super) fn write_all(program: &Command, folder: &Path) -> Result<Written> {
    make_folder(folder)?;
    let write = |command: &Command| {
        let path = folder.join(Man::new(command.clone()).get_filename());
        write_whole(&path, page(command).as_bytes()).map(|()| path.display().to_string())
    };
    Ok(Written { files: family(program).into_iter().map(write).collect::<Result<_>>()? })
}

pub(super) fn page(command: &Command) -> String {
    // The library's own synopsis would leave out the options' values.
    let usage = command.clone().render_usage().to_string().replace("Usage:", "");
    let bare = command.clone().override_usage(usage).version(None);
    let bare = bare.after_help(None).after_long_help(None);
    let man = Man::new(bare).source(concat!("dejaku ", env!("CARGO_PKG_VERSION")));
    let mut page = Vec::new();
    // A date would be stale, and without one the later fields of the title slip out of place.
    man.date("\"\"").render(&mut page).expect("memory can be written");
    String::from_utf8_lossy(&page).into_owned() + &ending(command).render()
}

/// What follows the options in `--help`. The library would run its lines together.
fn ending(command: &Command) -> Roff {
    let text = command.get_after_long_help().or(command.get_after_help());
    let text = text.map(ToString::to_string).unwrap_or_default();
    let mut roff = Roff::new();
    let mut section = "";
    for paragraph in text.split_terminator("\n\n") {
        let is_example = paragraph.starts_with("Example");
        let title = if is_example { "EXAMPLES" } else { "NOTES" };
        if std::mem::replace(&mut section, title) == title {
            roff.control("PP", [])
        } else {
            roff.control("SH", [title])
        };
        roff.control(if paragraph.contains("\n  ") { "nf" } else { "fi" }, []);
        for line in paragraph.lines().skip(is_example.into()) {
            roff.text([roman(if is_example { line.trim_start() } else { line })]);
        }
    }
    roff
}

/// A command, and all those under it.
pub(super) fn family(command: &Command) -> Vec<&Command> {
    let shown = command.get_subcommands().filter(|command| !command.is_hide_set());
    std::iter::once(command).chain(shown.flat_map(family)).collect()
}
