//! The random table of Saints Row: 8,192 outputs of MT19937, read in a ring.
//!
//! Every draw takes exactly one entry, so a seed and an order of draws fix every result, on any machine.
//! After 8,192 draws the sequence repeats; that is why each NPC has a table of their own.

use rand_mt::Mt;

const LENGTH: usize = 8192;

/// A seeded ring of random numbers. Entries are generated as they are read, so a table is cheap to make.
#[derive(Clone, Debug)]
pub struct Table {
    first: Mt,
    next: Mt,
    cursor: usize,
}

impl Table {
    /// The table for `seed`. Seed 0 is as good as any other.
    pub fn new(seed: u32) -> Self {
        Self::of(Mt::new(seed))
    }

    /// The table of NPC `index` in the crowd of `seed`: MT19937 initialised by the array `[seed, index]`.
    pub fn for_npc(seed: u32, index: u32) -> Self {
        Self::of(Mt::new_with_key([seed, index]))
    }

    fn of(generator: Mt) -> Self {
        Self {
            first: generator.clone(),
            next: generator,
            cursor: 0,
        }
    }

    fn draw(&mut self) -> u32 {
        if self.cursor == LENGTH {
            self.next = self.first.clone();
            self.cursor = 0;
        }
        self.cursor += 1;
        self.next.next_u32()
    }

    /// `lo + r mod (hi − lo + 1)`: both ends included. Reversed bounds are swapped.
    pub fn rand_int(&mut self, lo: i32, hi: i32) -> i32 {
        let span = u64::from(lo.abs_diff(hi)) + 1;
        lo.min(hi)
            .wrapping_add_unsigned((u64::from(self.draw()) % span) as u32)
    }

    /// `lo + (hi − lo) · r / 2³²`, which rounding can carry to `hi`. Reversed bounds are swapped.
    pub fn rand_float(&mut self, lo: f32, hi: f32) -> f32 {
        let unit = (f64::from(self.draw()) / (1_u64 << 32) as f64) as f32;
        let (lo, hi) = (f64::from(lo.min(hi)), f64::from(lo.max(hi)));
        (lo + (hi - lo) * f64::from(unit)) as f32
    }

    /// One of `choices`, by `rand_int` over their indices. With none to choose from, nothing is drawn.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        let last = choices.len().checked_sub(1)?;
        choices.get(self.rand_int(0, last as i32) as usize)
    }

    /// A bell-shaped draw with mean 0 and standard deviation 1, never beyond ±3. It is the sum of three
    /// entries, since `ln` and `cos` round differently from one platform to the next.
    pub fn bell(&mut self) -> f32 {
        (0..3).map(|_| self.rand_float(-1.0, 1.0)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_follow_the_reference_outputs_of_mt19937() {
        // Seed 5489 gives 3499211612, 581869302, 3890346734.
        let mut table = Table::new(5489);
        assert_eq!(table.rand_int(1, 100), 13);
        assert_eq!(table.rand_int(4, -5), -3);
        assert!((table.rand_float(2.0, 4.0) - 3.811_584).abs() < 1e-6);
    }

    #[test]
    fn the_ring_repeats_after_8192_draws() {
        let mut table = Table::new(0);
        let draws: Vec<_> = (0..2 * LENGTH)
            .map(|_| table.rand_int(i32::MIN, i32::MAX))
            .collect();
        assert_eq!(draws[..LENGTH], draws[LENGTH..]);
        assert_ne!(draws[..LENGTH / 2], draws[LENGTH / 2..LENGTH]);
    }

    #[test]
    fn an_npc_table_is_initialised_by_array() {
        // Python: random.Random(7 + (42 << 32)).getrandbits(32)
        assert_eq!(Table::for_npc(7, 42).draw(), 1_713_820_100);
    }

    #[test]
    fn every_seed_and_index_has_its_own_table() {
        let firsts: std::collections::BTreeSet<_> = (0..400)
            .map(|n| Table::for_npc(n / 20, n % 20).draw())
            .collect();
        assert_eq!(firsts.len(), 400);
    }

    #[test]
    fn the_bell_has_unit_spread() {
        let mut table = Table::new(3);
        let variance = (0..2000).map(|_| table.bell().powi(2)).sum::<f32>() / 2000.0;
        assert!((variance - 1.0).abs() < 0.1, "{variance}");
    }
}
