//! A hash that is the same in every run, on every system and in a browser: 64-bit FNV-1a.

use std::hash::Hasher;

use flaneur_people::character::{Character, Look};
use fnv::FnvHasher;

pub(crate) struct StableHash(FnvHasher);

impl StableHash {
    pub fn new() -> Self {
        Self(FnvHasher::default())
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    pub fn numbers(&mut self, numbers: &[f32]) {
        for number in numbers {
            self.bytes(&number.to_le_bytes());
        }
    }

    /// Ends with a byte that UTF-8 never uses, so that neighbouring names cannot run together.
    fn name(&mut self, name: &str) {
        self.bytes(name.as_bytes());
        self.bytes(&[0xff]);
    }

    pub fn of_person(character: &Character, look: &Look) -> u64 {
        let mut hash = Self::new();
        // An id is random, and no part of how someone looks.
        let mut anonymous = character.clone();
        anonymous.set_id(None);
        hash.name(&anonymous.to_ron());
        for (target, &weight) in &look.weights {
            hash.name(target);
            hash.numbers(&[weight]);
        }
        for colour in [
            look.skin,
            look.eyes,
            look.hair.rgb(0.25),
            look.hair.rgb(0.75),
        ] {
            hash.numbers(colour.as_ref());
        }
        for worn in &look.worn {
            hash.name(&worn.item);
            hash.name(&worn.mesh);
            hash.numbers(bytemuck::cast_slice(&worn.dyes));
        }
        hash.finish()
    }
}

/// Lengths and variants are hashed as 64 bits, which a browser's are not.
impl Hasher for StableHash {
    fn write(&mut self, bytes: &[u8]) {
        self.bytes(bytes);
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn finish(&self) -> u64 {
        self.0.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_published_fnv_1a_value() {
        let mut hash = StableHash::new();
        hash.bytes(b"foobar");
        assert_eq!(hash.finish(), 0x8594_4171_f739_67e8);
    }
}
