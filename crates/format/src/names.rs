//! Matches names as people type them, and suggests the near one for a typing mistake.

/// Whether two names are the same but for letter case and surrounding spaces.
pub fn same(a: &str, b: &str) -> bool {
    // Names are looked up thousands of times for each person, and nearly all are ASCII, which is ten times as quick.
    if a.is_ascii() && b.is_ascii() {
        return a.trim().eq_ignore_ascii_case(b.trim());
    }
    folded(a).eq(folded(b))
}

/// The form in which [`same`] names are equal, for use as a key.
pub fn key(name: &str) -> String {
    if name.is_ascii() {
        return name.trim().to_ascii_lowercase();
    }
    folded(name).collect()
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.trim().chars().flat_map(char::to_lowercase)
}

/// The known name that `name` most likely stands for: a few typing mistakes away, or containing it.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let known: Vec<&str> = known.into_iter().collect();
    if let Some(&exact) = known.iter().find(|&&candidate| candidate == name) {
        return Some(exact);
    }
    // Edit distance is quadratic, and no real name is this long.
    let typed: String = folded(name).take(100).collect();
    known
        .into_iter()
        .filter_map(|candidate| {
            let folded = key(candidate);
            let likeness = strsim::normalized_damerau_levenshtein(&typed, &folded);
            let is_part = typed.len() >= 3 && folded.contains(&typed);
            (likeness >= 0.6 || is_part).then_some((likeness, candidate))
        })
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}

/// The cause to report for an unknown name: `unknown slider "bdy fat"; did you mean "body fat"?`
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let shown: String = name.chars().take(100).collect();
    match nearest(name, known) {
        Some(near) => format!("unknown {kind} {shown:?}; did you mean {near:?}?"),
        None => format!("unknown {kind} {shown:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KNOWN: [&str; 3] = ["body fat", "body muscle", "cap"];

    #[test]
    fn a_typing_mistake_or_a_part_suggests_the_name() {
        assert_eq!(nearest("BDOY FAT", KNOWN), Some("body fat"));
        assert_eq!(nearest("muscle", KNOWN), Some("body muscle"));
        assert_eq!(
            unknown("item", "cpa", KNOWN),
            r#"unknown item "cpa"; did you mean "cap"?"#
        );
    }

    #[test]
    fn an_unrelated_name_suggests_nothing() {
        assert_eq!(
            unknown("item", "zeppelin", KNOWN),
            r#"unknown item "zeppelin""#
        );
    }
}
