//! A mixed-radix number, written in base 58. Each digit has a radix of its own, so no bit is wasted.

/// Base 58 leaves out 0, O, I and l, which are easily mistaken, and anything that a chat would take for markup.
pub(super) const ALPHABET: &[u8; 58] =
    b"123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
const BASE: u64 = ALPHABET.len() as u64;

/// Digits with their radices, in the order in which they will be read.
#[derive(Default)]
pub(super) struct DigitWriter(Vec<(u32, u64)>);

/// What is left of the number: places in base 58, lowest first.
pub(super) struct DigitReader(Vec<u8>);

impl DigitWriter {
    /// `radix` is at most 2³², and more than `digit`.
    pub(super) fn put(&mut self, digit: u32, radix: u64) {
        assert!(u64::from(digit) < radix);
        self.0.push((digit, radix));
    }

    pub(super) fn flag(&mut self, flag: bool) -> bool {
        self.put(flag.into(), 2);
        flag
    }

    /// The number in base 58, lowest place first.
    pub(super) fn finish(self) -> String {
        let mut places: Vec<u8> = Vec::new();
        for (digit, radix) in self.0.into_iter().rev() {
            let mut carry = u64::from(digit);
            for place in &mut places {
                carry += u64::from(*place) * radix;
                *place = (carry % BASE) as u8;
                carry /= BASE;
            }
            while carry > 0 {
                places.push((carry % BASE) as u8);
                carry /= BASE;
            }
        }
        places
            .into_iter()
            .map(|place| char::from(ALPHABET[usize::from(place)]))
            .collect()
    }
}

impl DigitReader {
    /// `None` if any character is not in the alphabet.
    pub(super) fn new(text: &str) -> Option<Self> {
        let place = |symbol| ALPHABET.iter().position(|&known| known == symbol);
        text.bytes()
            .map(|symbol| Some(place(symbol)? as u8))
            .collect::<Option<_>>()
            .map(Self)
    }

    /// The next digit. Past the end, all are 0.
    pub(super) fn take(&mut self, radix: u64) -> u32 {
        let mut remainder = 0;
        for place in self.0.iter_mut().rev() {
            remainder = remainder * BASE + u64::from(*place);
            *place = (remainder / radix) as u8;
            remainder %= radix;
        }
        remainder as u32
    }

    pub(super) fn flag(&mut self) -> bool {
        self.take(2) == 1
    }

    /// Whether every digit that was written has been taken.
    pub(super) fn is_used_up(&self) -> bool {
        self.0.iter().all(|&place| place == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_make_the_number_that_arithmetic_does() {
        let mut writer = DigitWriter::default();
        [(2, 3), (99, 101), (7, 10)]
            .into_iter()
            .for_each(|(digit, radix)| writer.put(digit, radix));
        // 2 + 3 (99 + 101 · 7) = 2420 = 42 + 58 · 41.
        let text = writer.finish();
        assert_eq!(text.as_bytes(), [ALPHABET[42], ALPHABET[41]]);
        let mut reader = DigitReader::new(&text).unwrap();
        assert_eq!([3, 101, 10].map(|radix| reader.take(radix)), [2, 99, 7]);
        assert!(reader.is_used_up());
    }
}
