//! A random number generator of eight bytes, so that every stranger, house and face can have their own.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// The SplitMix64 generator. A [`Table`](flaneur_format::random::Table) each would take 5 KB.
#[derive(Clone, Debug, PartialEq)]
pub struct Dice(SplitMix64);

impl Dice {
    /// One of a seed's many independent streams.
    pub fn new(seed: u64, stream: u64) -> Self {
        let scramble = |number| SplitMix64::seed_from_u64(number).next_u64();
        Self(SplitMix64::seed_from_u64(scramble(scramble(seed) ^ stream)))
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, (low, high): (f32, f32)) -> f32 {
        low + (high - low) * ((self.0.next_u64() >> 40) as f32 / (1 << 24) as f32)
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
        (self.0.next_u64() % count as u64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_published_splitmix64_sequence() {
        let mut dice = Dice(SplitMix64::seed_from_u64(1_234_567));
        assert_eq!(
            [dice.0.next_u64(), dice.0.next_u64()],
            [6_457_827_717_110_365_317, 3_203_168_211_198_807_973]
        );
    }
}
