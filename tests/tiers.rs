//! A module imports only from lower tiers, and the checker from no engine.

use std::path::{Path, PathBuf};

const TIERS: [&[&str]; 12] = [
    &["bits", "budget", "ordered", "prose", "typed"],
    &["error", "group", "sat"],
    &["packet"],
    &["variety", "symmetry", "format", "check"],
    &["solving"],
    &["strategy"],
    &["census", "fewest", "generate"],
    &["conjecture", "shard"],
    &["figure", "export"],
    &["claim", "game", "book"],
    &["ask"],
    &["cli"],
];

fn files(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// What follows each `crate::` in a file, outside its comments and its tests.
fn imports(file: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let paths = code
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| line.split("crate::").skip(1));
    let names = paths.flat_map(|path| match path.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(", ").collect(),
        None => vec![path],
    });
    let module = |path: &str| match path.split(|c: char| !c.is_alphanumeric()).next().unwrap() {
        "Budget" | "Unknown" => "budget".to_owned(),
        "Error" | "Result" => "error".to_owned(),
        name => name.to_owned(),
    };
    names.map(module).collect()
}

#[test]
fn imports_go_downwards() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let tier = |module: &str| TIERS.iter().position(|tier| tier.contains(&module));
    let mut faults = Vec::new();
    for file in files(&source).iter().filter(|file| file.extension().is_some_and(|end| end == "rs"))
    {
        let path = file.strip_prefix(&source).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_str().unwrap();
        if ["lib", "main", "samples", "fuzzing"].contains(&module)
            || path.iter().any(|part| part == "tests")
        {
            continue;
        }
        let own = tier(module).unwrap_or_else(|| panic!("{module} has no tier"));
        for import in imports(file).into_iter().filter(|import| import != module) {
            // Any other name at the crate's root has no tier, so it may not be used to get round this test.
            let is_lower = tier(&import).is_some_and(|other| other < own);
            if !is_lower || module == "check" && !["packet", "error"].contains(&import.as_str()) {
                faults.push(format!("{} imports crate::{import}", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_the_program_names_flags() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let is_code = |line: &&str| !line.trim_start().starts_with("//") && !line.contains("reason = ");
    let is_flag = |word: &str| {
        word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_lowercase))
    };
    let mut faults = Vec::new();
    for file in files(&source).iter().filter(|file| file.extension().is_some_and(|end| end == "rs"))
    {
        if !file.starts_with(source.join("cli")) {
            let text = std::fs::read_to_string(file).unwrap();
            let lines =
                text.lines().filter(is_code).filter(|line| line.split([' ', '"']).any(is_flag));
            faults.extend(lines.map(|line| format!("{}: {line}", file.display())));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
