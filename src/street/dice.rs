//! Eight bytes of randomness, so that every stranger and every house can have their own.

/// The SplitMix64 generator. A [`Table`](flaneur_format::random::Table) each would take 32 KB.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dice(u64);

impl Dice {
    /// One of a seed's many independent streams.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Self(Self(seed).next() ^ stream).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, (low, high): (f32, f32)) -> f32 {
        low + (high - low) * ((self.next() >> 40) as f32 / (1 << 24) as f32)
    }

    /// A number from −1 to 1.
    pub fn signed(&mut self) -> f32 {
        self.between((-1.0, 1.0))
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.between((0.0, 1.0)) < probability
    }

    /// A whole number below `count`, which is not 0.
    pub fn below(&mut self, count: usize) -> usize {
        (self.next() % count as u64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_published_splitmix64_sequence() {
        let mut dice = Dice(1_234_567);
        assert_eq!(
            [dice.next(), dice.next()],
            [6_457_827_717_110_365_317, 3_203_168_211_198_807_973]
        );
    }
}
