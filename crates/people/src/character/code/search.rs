//! Finds share codes in pasted text, whatever a chat, a mail program or an editor has put in or round them.

use flate2::Crc;

use super::mixed_radix::ALPHABET;

pub(super) const PREFIX: &str = "FLN";
const CHECKSUM_PLACES: usize = 5;
/// More than any character needs, even one made wholly from mods.
const LONGEST_READ: usize = 16_384;
/// How many prefixes in one text are tried.
const MOST_PREFIXES: usize = 64;
/// The hyphen, and what programs turn it into.
const DASHES: &str = "-\u{2010}\u{2011}\u{2012}–—―−\u{FE58}\u{FE63}\u{FF0D}";

/// A place where a text has the prefix, a version and a dash.
pub(super) struct CodeStart<'a> {
    pub version: u32,
    /// The whole of the text after the dash.
    rest: &'a str,
}

/// Every place in `text` that starts like a code, in order. The prefix may be in any letter case.
pub(super) fn starts(text: &str) -> impl Iterator<Item = CodeStart<'_>> {
    text.match_indices(['F', 'f'])
        .filter_map(|(at, _)| CodeStart::read(&text[at..]))
        .take(MOST_PREFIXES)
}

/// The last five places of the body's CRC-32 in base 58, lowest first.
pub(super) fn checksum(body: &str) -> String {
    let mut crc = Crc::new();
    crc.update(body.as_bytes());
    places(&crc).collect()
}

fn places(crc: &Crc) -> impl Iterator<Item = char> + use<> {
    let places =
        std::iter::successors(Some(crc.sum() as usize), |rest| Some(rest / ALPHABET.len()));
    places
        .take(CHECKSUM_PLACES)
        .map(|rest| char::from(ALPHABET[rest % ALPHABET.len()]))
}

fn is_place(symbol: &char) -> bool {
    u8::try_from(*symbol).is_ok_and(|byte| ALPHABET.contains(&byte))
}

impl<'a> CodeStart<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let is_dash = |symbol: char| DASHES.contains(symbol);
        let mut symbols = text
            .char_indices()
            .filter(|&(_, symbol)| symbol.is_alphanumeric() || is_dash(symbol));
        for letter in PREFIX.chars() {
            symbols
                .next()
                .filter(|(_, symbol)| symbol.eq_ignore_ascii_case(&letter))?;
        }
        let mut version = symbols.next()?.1.to_digit(10)?;
        for (at, symbol) in symbols {
            if is_dash(symbol) {
                return Some(Self {
                    version,
                    rest: &text[at + symbol.len_utf8()..],
                });
            }
            version = version.checked_mul(10)?.checked_add(symbol.to_digit(10)?)?;
        }
        None
    }

    /// The code's number, if its checksum follows it. Only letters and digits count, so a code may be broken
    /// over lines. Other words may follow, so it is the checksum that tells where it ends.
    pub fn body(&self) -> Option<String> {
        let symbols = self.rest.chars().filter(|symbol| symbol.is_alphanumeric());
        let run: String = symbols.take_while(is_place).take(LONGEST_READ).collect();
        let mut crc = Crc::new();
        let mut longest = None;
        for (length, next) in run.as_bytes().windows(CHECKSUM_PLACES).enumerate() {
            if places(&crc).eq(next.iter().copied().map(char::from)) {
                longest = Some(length);
            }
            crc.update(&next[..1]);
        }
        longest.map(|length| run[..length].to_owned())
    }

    /// A letter or digit that no code has, in the word that follows the dash.
    pub fn invalid_symbol(&self) -> Option<char> {
        self.rest
            .chars()
            .take_while(|symbol| symbol.is_alphanumeric())
            .find(|symbol| !is_place(symbol))
    }
}
