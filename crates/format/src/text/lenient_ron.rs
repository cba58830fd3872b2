//! Parses RON as people type it: in any letter case, with errors that suggest the likely fix.

use std::borrow::Cow;

use ron::error::{Error, Position, SpannedError};

use super::finite_numbers;
use crate::names;

/// Parses RON, whose fields, variants and booleans may be in any letter case, and whose numbers must be finite.
/// An error is its place, as `line:column`, and its cause.
pub fn ron<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, (String, String)> {
    /// Each costs a parse.
    const MOST_RESPELLINGS: usize = 1000;
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let mut text = Cow::Borrowed(text);
    let mut respellings = 0..MOST_RESPELLINGS;
    loop {
        let error = match options.from_str(&text) {
            Ok(value) => return finite_numbers::check(&text).map(|()| value),
            Err(error) => error,
        };
        match respellings.next().and_then(|_| respelling(&text, &error)) {
            Some((start, word)) => text.to_mut().replace_range(start..start + word.len(), word),
            None => {
                return Err((
                    format!("{}:{}", error.span.start.line, error.span.start.col),
                    cause(&text, &error),
                ));
            }
        }
    }
}

/// If the error is a word in the wrong letter case: where it starts, and the right one.
fn respelling(text: &str, error: &SpannedError) -> Option<(usize, &'static str)> {
    let Position { line, col } = error.span.end;
    let line_start: usize = text
        .split_inclusive('\n')
        .take(line - 1)
        .map(str::len)
        .sum();
    let end = line_start
        + text[line_start..]
            .chars()
            .take(col - 1)
            .map(char::len_utf8)
            .sum::<usize>();
    let (found, expected) = match &error.code {
        Error::NoSuchStructField {
            found, expected, ..
        }
        | Error::NoSuchEnumVariant {
            found, expected, ..
        } => (found, *expected),
        Error::ExpectedDifferentStructName { found, expected } => {
            (found, std::slice::from_ref(expected))
        }
        Error::ExpectedBoolean => {
            let is_next = |word: &&str| {
                text[end..]
                    .get(..word.len())
                    .is_some_and(|next| next != *word && next.eq_ignore_ascii_case(word))
            };
            return Some((end, ["true", "false"].into_iter().find(is_next)?));
        }
        _ => return None,
    };
    Some((
        text[..end].rfind(found)?,
        expected
            .iter()
            .find(|word| word.eq_ignore_ascii_case(found))?,
    ))
}

fn cause(text: &str, error: &SpannedError) -> String {
    let near = |kind, found: &str, expected: &[&str]| {
        names::nearest(found, expected.iter().copied())
            .map(|_| names::unknown(kind, found, expected.iter().copied()))
    };
    let cause = match &error.code {
        Error::NoSuchStructField {
            found, expected, ..
        } => near("field", found, expected),
        Error::NoSuchEnumVariant {
            found, expected, ..
        } => near("word", found, expected),
        Error::ExceededRecursionLimit => Some("its brackets are nested too deeply".into()),
        _ => None,
    };
    let line = text
        .lines()
        .nth(error.span.end.line - 1)
        .unwrap_or_default()
        .as_bytes();
    let has_comma = line
        .windows(3)
        .any(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']));
    cause.unwrap_or_else(|| {
        format!(
            "{}{}",
            error.code,
            if has_comma {
                "; decimals are written with a point, as in 0.5"
            } else {
                ""
            }
        )
    })
}

#[cfg(test)]
mod tests {
    use super::ron;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    enum Brim {
        Curled(f32),
    }

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Hat {
        name: String,
        brim: Brim,
        is_felt: bool,
    }

    #[test]
    fn ron_in_another_letter_case_is_the_same_but_for_its_strings() {
        let hat = Hat {
            name: "é BRIM".into(),
            brim: Brim::Curled(0.5),
            is_felt: true,
        };
        assert_eq!(
            ron("// BRIM\nHAT( Name : \"é BRIM\", BRIM: curled (.5),\n IS_FELT: True )"),
            Ok(hat)
        );
    }

    #[test]
    fn a_typo_in_ron_is_given_with_its_line_and_its_likely_cause() {
        for (line, cause) in [
            ("brin: Curled(1)", "did you mean \"brim\""),
            ("brim: Curled(0,5)", "with a point"),
        ] {
            let error = ron::<Hat>(&format!("(name: \"\",\n{line}, is_felt: true)")).unwrap_err();
            assert!(
                error.0.starts_with("2:") && error.1.contains(cause),
                "{error:?}"
            );
        }
    }
}
