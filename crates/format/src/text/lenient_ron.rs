//! Parses RON as people type it: in any letter case, with errors that suggest the likely fix.

use std::borrow::Cow;

use ron::error::{Error, Position, SpannedError};

use super::ron_tokens;
use crate::names;

/// Parses RON, whose fields, variants and booleans may be in any letter case, and whose numbers must be finite.
/// An error is its place, as `line:column`, and its cause.
pub fn ron<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, (String, String)> {
    /// Each costs a parse.
    const MOST_RESPELLINGS: usize = 1000;
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let mut text = match text.contains('\u{A0}') {
        true => Cow::Owned(ron_tokens::with_plain_spaces(text)),
        false => Cow::Borrowed(text),
    };
    let mut respellings = 0..MOST_RESPELLINGS;
    loop {
        let error = match options.from_str(&text) {
            Ok(value) => return ron_tokens::check_numbers(&text).map(|()| value),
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
        _ if text.trim().is_empty() => Some("the file is empty".into()),
        Error::IntegerOutOfBounds => {
            Some("this number is negative or too large for its field".into())
        }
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
    const POINT: &str = "decimals are written with a point, as in 0.5";
    cause.unwrap_or_else(|| match error.code {
        Error::SuggestRawIdentifier(_) if has_comma => POINT.into(),
        _ if has_comma => format!("{}; {POINT}", error.code),
        _ => error.code.to_string(),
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
    fn an_empty_file_and_a_decimal_comma_between_fields_are_called_by_their_names() {
        assert_eq!(ron::<Hat>(" \n").unwrap_err().1, "the file is empty");

        #[derive(Debug, serde::Deserialize)]
        struct Share {
            #[serde(rename = "share")]
            _share: f32,
        }
        assert!(
            ron::<Share>("(share: 0,2)")
                .unwrap_err()
                .1
                .starts_with("decimals are written")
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
