//! The source keeps to the table of modules in the manual.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

#[test]
fn each_module_imports_only_from_rows_beneath_its_own() {
    let table = include_str!("../../docs/architecture.md")
        .split("\n\n")
        .find(|part| part.starts_with("| Module"))
        .unwrap();
    let row = |module: &str| {
        table.lines().position(|line| line.split('|').nth(1).unwrap().contains(&format!("`{module}`")))
    };
    let (root, mut imports) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), 0);
    for file in sources(&root) {
        let name = file.strip_prefix(&root).unwrap().to_string_lossy().into_owned();
        let module = name.split(['/', '\\', '.']).next().unwrap();
        if name.contains("tests") || ["lib", "main"].contains(&module) {
            continue;
        }
        let (own, text) = (row(module).expect(module), fs::read_to_string(&file).unwrap());
        for path in text.split("tests {").next().unwrap().split("crate::").skip(1) {
            // A group names several modules, and ends with its statement.
            let group = path.strip_prefix('{').map(|group| group.split(';').next().unwrap());
            let words = group.unwrap_or(path).split(|letter: char| !letter.is_ascii_alphabetic());
            for used in
                words.take(if group.is_some() { usize::MAX } else { 1 }).filter(|word| row(word).is_some())
            {
                assert!(used == module || row(used) > Some(own), "{name} imports `{used}`");
            }
            imports += 1;
        }
    }
    assert!(imports > 500);
}
