//! Imports run one way: between modules as the manual's tables have them, and between the files of any one module.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A module or an item, from its crate's root.
type Name = Vec<String>;

/// The paths that each file of a crate mentions, leaving out its tests and comments.
struct Crate(BTreeMap<Name, Vec<Name>>);

impl Crate {
    fn read(folder: &str) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let mut texts = BTreeMap::new();
        for file in sources(&root) {
            let stem = file.strip_prefix(&root).unwrap().with_extension("");
            let module: Name = stem
                .iter()
                .map(|part| part.to_string_lossy().into())
                .collect();
            let is_test = module
                .iter()
                .any(|part| part.ends_with("tests") || part == "probe");
            if !is_test && module != ["lib"] && module != ["main"] {
                texts.insert(module, fs::read_to_string(&file).unwrap());
            }
        }
        let modules: BTreeSet<Name> = texts.keys().cloned().collect();
        let files = texts
            .iter()
            .map(|(module, text)| (module.clone(), mentions(module, text, &modules)));
        Self(files.collect())
    }

    /// The file that defines what a path names, through any module that only passes it on.
    fn home(&self, path: &[String]) -> Name {
        let depth = (0..=path.len())
            .rfind(|&depth| self.0.contains_key(&path[..depth]))
            .unwrap_or(0);
        let (module, rest) = path.split_at(depth);
        let passed_on = |other: &&Name| {
            other.len() > path.len().min(depth + 1)
                && other.starts_with(module)
                && other.last() == rest.first()
        };
        match self
            .0
            .get(module)
            .and_then(|paths| paths.iter().find(passed_on))
        {
            Some(inner) => self.home(inner),
            None => module.into(),
        }
    }

    /// Each module with the siblings that it or anything within it uses.
    fn uses(&self) -> BTreeMap<Name, BTreeSet<Name>> {
        let mut uses = BTreeMap::<_, BTreeSet<_>>::new();
        for (user, paths) in &self.0 {
            for used in paths.iter().map(|path| self.home(path)) {
                if let Some(fork) = user.iter().zip(&used).position(|(a, b)| a != b) {
                    uses.entry(user[..=fork].to_vec())
                        .or_default()
                        .insert(used[..=fork].to_vec());
                }
            }
        }
        uses
    }
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.into()],
    }
}

/// Every path in a file that starts with `crate`, `super`, `self` or one of its own modules, made absolute.
fn mentions(module: &Name, text: &str, modules: &BTreeSet<Name>) -> Vec<Name> {
    let code = text.split("mod tests {").next().unwrap().lines();
    let code: String = code
        .map(|line| line.split("//").next().unwrap().to_owned() + " ")
        .collect();
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut found = Vec::new();
    for (start, _) in code
        .char_indices()
        .filter(|&(at, _)| !code[..at].ends_with(|it| is_word(it) || it == ':'))
    {
        let first = code[start..]
            .split(|letter| !is_word(letter))
            .next()
            .unwrap();
        let child = [module.as_slice(), &[first.into()]].concat();
        let is_ours = ["crate", "super", "self"].contains(&first) || modules.contains(&child);
        if is_ours && code[start + first.len()..].starts_with("::") {
            expand(&mut &code[start..], module.clone(), &mut found);
        }
    }
    found
}

/// Reads one path off the front of `code`, with its groups, and adds each path that it stands for.
fn expand(code: &mut &str, mut path: Name, found: &mut Vec<Name>) {
    loop {
        if let Some(group) = code.strip_prefix('{') {
            *code = group.trim_start();
            while !code.starts_with('}') {
                expand(code, path.clone(), found);
                let end = code.find([',', '}']).unwrap();
                *code = code[end..].trim_start_matches(',').trim_start();
            }
            *code = &code[1..];
            return;
        }
        let end = code
            .find(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .unwrap();
        match &code[..end] {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" | "" => {}
            word => path.push(word.into()),
        }
        *code = &code[end..];
        match code.strip_prefix("::") {
            Some(rest) => *code = rest,
            None => return found.push(path),
        }
    }
}

#[test]
fn each_module_imports_only_from_rows_beneath_its_own() {
    let page = include_str!("../../docs/architecture.md");
    let tables: Vec<_> = page
        .split("\n\n")
        .filter(|part| part.starts_with("| Module"))
        .collect();
    for (folder, table) in [("src", tables[0]), ("crates/people/src", tables[1])] {
        let row = |module: &str| {
            let names_it = |line: &str| {
                line.split('|')
                    .nth(1)
                    .unwrap()
                    .contains(&format!("`{module}`"))
            };
            table
                .lines()
                .position(names_it)
                .unwrap_or_else(|| panic!("`{module}` is not in the table"))
        };
        let uses = Crate::read(folder).uses();
        let top_level: Vec<_> = uses.iter().filter(|(user, _)| user.len() == 1).collect();
        assert!(top_level.len() > 8, "few imports were found in {folder}");
        for (user, used) in top_level {
            for used in used {
                assert!(
                    row(&used[0]) > row(&user[0]),
                    "`{}` imports `{}`",
                    user[0],
                    used[0]
                );
            }
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut circles = Vec::new();
    for folder in ["src", "crates/people/src", "crates/format/src"] {
        let uses = Crate::read(folder).uses();
        assert!(!uses.is_empty(), "no imports were found in {folder}");
        let leads_to = |from: &Name, goal: &Name| {
            let mut seen = BTreeSet::from([from]);
            let mut pending = vec![from];
            while let Some(module) = pending.pop() {
                pending.extend(
                    uses.get(module)
                        .into_iter()
                        .flatten()
                        .filter(|used| seen.insert(used)),
                );
            }
            seen.contains(goal)
        };
        for (user, used) in &uses {
            let back: Vec<_> = used
                .iter()
                .filter(|used| leads_to(used, user))
                .map(|it| it.last().unwrap())
                .collect();
            if !back.is_empty() {
                circles.push(format!("{folder}/{} uses {back:?}", user.join("/")));
            }
        }
    }
    assert!(
        circles.is_empty(),
        "these imports are in circles:\n{}",
        circles.join("\n")
    );
}

#[test]
fn only_platform_and_the_command_line_touch_time_files_or_threads() {
    let calls = [
        "std::fs",
        "fs::",
        "disk::",
        "thread::",
        "time::Instant",
        "Instant}",
        "SystemTime",
        ".exists()",
        ".is_file()",
        ".is_dir()",
    ];
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut checked = 0;
    for file in sources(&root) {
        let module = file.strip_prefix(&root).unwrap().with_extension("");
        let is_exempt = |part: &std::ffi::OsStr| {
            ["platform", "cli", "main", "output", "tests", "probe"]
                .iter()
                .any(|name| part.to_string_lossy().ends_with(name))
        };
        if module.iter().any(is_exempt) {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap();
        let code = text.split("mod tests {").next().unwrap();
        let found = calls.iter().find(|call| code.contains(**call));
        assert_eq!(found, None, "in {}", file.display());
        checked += 1;
    }
    assert!(checked > 50);
}
