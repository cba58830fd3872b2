//! What RON's parser lets by, or trips over, found token by token: numbers that are not finite, keys that are given twice, and
//! no-break spaces.

use std::collections::BTreeSet;

use crate::names;

/// Each comment, string, word, number and other character, after the offset at which it starts.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = Some(&text[start..]).filter(|rest| !rest.is_empty())?;
        let token = (start, &rest[..token_length(rest)]);
        start += token.1.len();
        Some(token)
    })
}

/// An offset as `line:column`.
fn place(text: &str, offset: usize) -> String {
    let before = &text[..offset];
    let column = before
        .chars()
        .rev()
        .take_while(|&symbol| symbol != '\n')
        .count();
    format!("{}:{}", before.matches('\n').count() + 1, column + 1)
}

/// For text that parses as RON: the place of the first number that is not finite as an `f32`, and a cause.
pub(super) fn check_numbers(text: &str) -> Result<(), (String, String)> {
    match tokens(text).find(|(_, token)| is_non_finite(token)) {
        Some((offset, token)) => Err((
            place(text, offset),
            format!("{token} is not a finite number"),
        )),
        None => Ok(()),
    }
}

/// The first name that one map of some RON gives twice, in any letter case: its `line:column`, and a warning.
pub fn repeated_key(text: &str) -> Option<(String, String)> {
    let mut maps: Vec<BTreeSet<String>> = Vec::new();
    let mut last = (0, "");
    for (offset, token) in tokens(text).filter(|(_, token)| !token.trim().is_empty()) {
        match (token, maps.last_mut()) {
            ("{", _) => maps.push(BTreeSet::new()),
            ("}", _) => drop(maps.pop()),
            (":", Some(keys)) if last.1.starts_with('"') => {
                let is_new = keys.insert(names::key(last.1));
                if !is_new {
                    return Some((
                        place(text, last.0),
                        format!("{} is given twice, and only one is used", last.1),
                    ));
                }
            }
            _ => {}
        }
        last = (offset, token);
    }
    None
}

/// With plain spaces for the no-break ones outside its strings, which text from a web page has.
pub(super) fn with_plain_spaces(text: &str) -> String {
    tokens(text)
        .map(|(_, token)| if token == "\u{A0}" { " " } else { token })
        .collect()
}

fn is_non_finite(token: &str) -> bool {
    let number = token
        .strip_suffix("f32")
        .or(token.strip_suffix("f64"))
        .unwrap_or(token);
    let unsigned = number.trim_start_matches(['+', '-']);
    if unsigned.starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == '.') {
        // An f32 holds any 38 digits.
        (unsigned.len() > 38 || unsigned.contains(['e', 'E']))
            && unsigned
                .replace('_', "")
                .parse()
                .is_ok_and(f32::is_infinite)
    } else {
        matches!(unsigned, "NaN" | "inf")
    }
}

/// The bytes in the comment, string, word or number that `text` starts with; or else in its first character.
fn token_length(text: &str) -> usize {
    let through = |from: usize, end: &str| {
        text[from..]
            .find(end)
            .map_or(text.len(), |at| from + at + end.len())
    };
    let is_in_word = |symbol: char| symbol.is_alphanumeric() || "_.+-".contains(symbol);
    let word = text
        .find(|symbol| !is_in_word(symbol))
        .unwrap_or(text.len());
    let hashes = text[word..]
        .bytes()
        .take_while(|&byte| byte == b'#')
        .count();
    let is_raw_string =
        matches!(&text[..word], "r" | "br") && text[word + hashes..].starts_with('"');
    match text.as_bytes() {
        [b'/', b'/', ..] => through(2, "\n"),
        [b'/', b'*', ..] => block_comment_length(text.as_bytes()),
        [b'"' | b'\'', ..] => quoted_length(text.as_bytes()),
        _ if is_raw_string => through(word + hashes + 1, &format!("\"{}", "#".repeat(hashes))),
        _ => word.max(text.chars().next().map_or(0, char::len_utf8)),
    }
}

/// Block comments nest.
fn block_comment_length(bytes: &[u8]) -> usize {
    let mut depth = 1;
    let mut at = 2;
    while depth > 0 && at < bytes.len() {
        match bytes[at..] {
            [b'/', b'*', ..] => depth += 1,
            [b'*', b'/', ..] => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
    }
    at
}

fn quoted_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while at < bytes.len() && bytes[at] != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    (at + 1).min(bytes.len())
}

#[cfg(test)]
mod tests {
    use crate::text;

    #[test]
    fn every_way_to_write_a_number_that_is_not_finite_is_refused_at_its_place() {
        for number in [
            "NaN",
            "-NaN",
            "inf",
            "+inf",
            "-inff32",
            "NaNf32",
            "1e39",
            "-1_0.0E+38",
            ".5e999",
        ] {
            let error = text::ron::<(String, f32)>(&format!("(\n\"é\", {number})")).unwrap_err();
            assert_eq!(
                error,
                ("2:6".into(), format!("{number} is not a finite number"))
            );
        }
    }

    #[test]
    fn a_key_is_repeated_only_within_its_own_map() {
        assert_eq!(
            text::repeated_key(r#"{"a": {"a": 1, "b": "b"}, "b": 2 /* "b": 3 */}"#),
            None
        );
        let (place, cause) = text::repeated_key("{\"a\": {\"b\": 1},\n \"A\" : 2}").unwrap();
        assert_eq!(
            (place.as_str(), cause.as_str()),
            ("2:2", "\"A\" is given twice, and only one is used")
        );
    }

    #[test]
    fn no_break_spaces_are_spaces_outside_strings() {
        assert_eq!(
            text::ron("(\u{A0}\"a\u{A0}b\",\n\u{A0}1)"),
            Ok(("a\u{A0}b".to_owned(), 1))
        );
    }

    #[test]
    fn strings_and_comments_may_say_anything() {
        let ron = r###"// NaN "
            ("\" NaN \\", r#"" inf"#, '"', /* /* é */ NaN */ 3e38, 0x1e39)"###;
        let expected = ("\" NaN \\".into(), "\" inf".into(), '"', 3e38, 0x1e39);
        assert_eq!(
            text::ron::<(String, String, char, f32, u32)>(ron),
            Ok(expected)
        );
    }
}
