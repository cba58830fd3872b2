//! Decodes text as editors save it: UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.

use std::borrow::Cow;

use ron::error::{Error, Position, SpannedError};

use super::{names, ron_numbers};

/// Windows-1252 from 0x80 to 0x9F. Its other bytes are their own code points.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž', '\u{8F}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}', 'ž', 'Ÿ',
];

/// The text in `bytes`, with no byte-order mark and every line ending as `\n`.
///
/// UTF-16 without a mark is recognised by its first character being ASCII.
pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map_or_else(|_| windows_1252(bytes), str::to_owned),
    };
    text.trim_start_matches('\u{FEFF}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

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
            Ok(value) => return ron_numbers::check(&text).map(|()| value),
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

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

fn windows_1252(bytes: &[u8]) -> String {
    let character = |&byte: &u8| match byte {
        0x80..=0x9F => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    };
    bytes.iter().map(character).collect()
}

#[cfg(test)]
mod tests {
    use super::{decode, ron};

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
    fn a_slip_in_ron_is_given_with_its_line_and_its_likely_cause() {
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

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "café €\n";
        for marked in [text, "\u{FEFF}café €\r\n"] {
            assert_eq!(decode(marked.as_bytes()), text);
            for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(
                    decode(&marked.encode_utf16().flat_map(bytes_of).collect::<Vec<_>>()),
                    text
                );
            }
        }
        assert_eq!(decode(b"caf\xE9 \x80\r"), text);
    }
}
