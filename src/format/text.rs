//! Decodes text as editors save it: UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.

/// Windows-1252 from 0x80 to 0x9F. Its other bytes are their own code points.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž', '\u{8F}', '\u{90}',
    '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}', 'ž', 'Ÿ',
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
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Parses RON. An error is its place, as `line:column`, and its cause.
pub fn ron<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, (String, String)> {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|error| {
        (format!("{}:{}", error.span.start.line, error.span.start.col), error.code.to_string())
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
    use super::decode;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "café €\n";
        for marked in [text, "\u{FEFF}café €\r\n"] {
            assert_eq!(decode(marked.as_bytes()), text);
            for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(decode(&marked.encode_utf16().flat_map(bytes_of).collect::<Vec<_>>()), text);
            }
        }
        assert_eq!(decode(b"caf\xE9 \x80\r"), text);
    }
}
