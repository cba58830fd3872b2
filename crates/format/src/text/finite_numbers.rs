//! Refuses NaN and infinity in RON, which allows both wherever a number may stand.

/// For text that parses as RON: the `line:column` of the first number that is not finite as an `f32`, and a cause.
pub(super) fn check(text: &str) -> Result<(), (String, String)> {
    let mut rest = text;
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        if is_non_finite(token) {
            let before = &text[..text.len() - rest.len()];
            let line = before.matches('\n').count() + 1;
            let column = before
                .chars()
                .rev()
                .take_while(|&symbol| symbol != '\n')
                .count()
                + 1;
            return Err((
                format!("{line}:{column}"),
                format!("{token} is not a finite number"),
            ));
        }
        rest = after;
    }
    Ok(())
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
