//! Reads text as editors save it, and RON as people type it.

mod lenient_ron;
mod ron_tokens;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};

pub use lenient_ron::ron;
pub use ron_tokens::repeated_key;

/// The text in `bytes`, with no byte-order mark and every line ending as `\n`.
///
/// It reads UTF-8, UTF-16 and Windows' code pages. Where a code page is in doubt it takes Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    /// The detector takes its bias as a top-level domain, and French sites use Windows-1252.
    const WESTERN: &[u8] = b"fr";
    let encoding = match bytes {
        // The detector does not know UTF-16, which `decode` tells only by a byte-order mark.
        [1..=0x7F, 0, ..] => UTF_16LE,
        [0, 1..=0x7F, ..] => UTF_16BE,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            // ASCII tells it nothing, and it would take seconds over a large mesh.
            for chunk in bytes.chunks(256).filter(|chunk| !chunk.is_ascii()) {
                detector.feed(chunk, false);
            }
            detector.feed(b"\n", true);
            detector.guess(Some(WESTERN), Utf8Detection::Allow)
        }
    };
    let (text, ..) = encoding.decode(bytes);
    text.trim_start_matches('\u{FEFF}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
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
                assert_eq!(
                    decode(&marked.encode_utf16().flat_map(bytes_of).collect::<Vec<_>>()),
                    text
                );
            }
        }
        assert_eq!(decode(b"caf\xE9 \x80\r"), text);
    }

    #[test]
    fn one_western_word_anywhere_in_a_file_is_read_from_utf_8_and_from_windows_1252() {
        for word in "Zoë Søren Straße Peña São Þóra naïve Loïc Ñu £5 ±2 µm 45° é".split(' ')
        {
            for indent in [0, 252, 253, 254, 255, 1000] {
                for text in [word.to_owned(), format!("<Name>{word}</Name>")] {
                    let text = " ".repeat(indent) + &text;
                    // Windows-1252 stores each of these letters as its code point.
                    let bytes: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
                    assert_eq!(decode(&bytes), text);
                    assert_eq!(decode(text.as_bytes()), text);
                }
            }
        }
    }
}
