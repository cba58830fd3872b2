//! Vertex morphs, stored and applied as Saints Row does.
//!
//! A position's change is three `i16`s and a normal's three `u8`s, each scaled per axis by A and B:
//!
//! ```text
//! position = f32(f64(q) / 32767 · w · A + position)
//! normal  += ((byte / 255) · 2 − 1) · w · B
//! ```

use std::collections::BTreeMap;

use glam::Vec3;

use super::Vertex;

const POSITION_STEPS: f64 = 32767.0;

/// One vertex's quantised change.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
struct Element {
    vertex: u32,
    position: [i16; 3],
    normal: [u8; 3],
}

/// A change to some of a mesh's vertices.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct VertexMorph {
    /// A: the largest change of a position along each axis, in metres.
    position_scale: Vec3,
    /// B: the largest change of a normal along each axis.
    normal_scale: Vec3,
    /// In order of vertex.
    elements: Vec<Element>,
}

impl VertexMorph {
    /// Quantises changes, each a vertex's index and the change in its position and in its normal.
    pub fn new(changes: &[(u32, Vec3, Vec3)]) -> Self {
        let (position_scale, normal_scale) = (changes.iter())
            .fold((Vec3::ZERO, Vec3::ZERO), |(a, b), (_, position, normal)| {
                (a.max(position.abs()), b.max(normal.abs()))
            });
        let share = |change: Vec3, scale: Vec3| {
            (change / scale.max(Vec3::splat(f32::MIN_POSITIVE))).to_array()
        };
        // Adding a half and truncating rounds, without the library call that `round` makes.
        let element = |&(vertex, position, normal): &(u32, Vec3, Vec3)| Element {
            vertex,
            position: share(position, position_scale)
                .map(|share| (share * POSITION_STEPS as f32 + 0.5_f32.copysign(share)) as i16),
            normal: share(normal, normal_scale).map(|share| ((share + 1.0) * 127.5 + 0.5) as u8),
        };
        let mut elements: Vec<Element> = changes.iter().map(element).collect();
        elements.sort_by_key(|element| element.vertex);
        Self {
            position_scale,
            normal_scale,
            elements,
        }
    }

    /// One morph that does what several do together, each at its weight.
    pub fn sum<'a>(morphs: impl IntoIterator<Item = (&'a Self, f32)>) -> Self {
        let mut sums: BTreeMap<u32, (Vec3, Vec3)> = BTreeMap::new();
        for (morph, weight) in morphs {
            for (vertex, position, normal) in morph.changes() {
                let sum = sums.entry(vertex).or_default();
                sum.0 += weight * position;
                sum.1 += weight * normal;
            }
        }
        let changes = sums
            .into_iter()
            .map(|(vertex, (position, normal))| (vertex, position, normal));
        Self::new(&changes.collect::<Vec<_>>())
    }

    /// Each changed vertex's index, ascending, and the change in its position and in its normal at weight 1.
    pub fn changes(&self) -> impl Iterator<Item = (u32, Vec3, Vec3)> {
        self.elements.iter().map(|element| {
            let position = Vec3::from(element.position.map(f32::from)) / POSITION_STEPS as f32;
            let normal = Vec3::from(element.normal.map(f32::from)) / 127.5 - 1.0;
            (
                element.vertex,
                position * self.position_scale,
                normal * self.normal_scale,
            )
        })
    }

    /// The vertices that it changes, ascending.
    pub fn vertices(&self) -> impl Iterator<Item = u32> {
        self.elements.iter().map(|element| element.vertex)
    }

    /// The same morph for a mesh whose vertices have been given other indices.
    pub fn renumbered(&self, index_of: impl Fn(u32) -> u32) -> Self {
        let mut morph = self.clone();
        morph
            .elements
            .iter_mut()
            .for_each(|element| element.vertex = index_of(element.vertex));
        morph.elements.sort_by_key(|element| element.vertex);
        morph
    }

    /// Adds the morph at a weight. Normals are left to be normalised once, after all morphs.
    ///
    /// # Panics
    ///
    /// If `vertices` is shorter than the mesh that the morph was made for.
    pub fn apply(&self, weight: f32, vertices: &mut [Vertex]) {
        for element in &self.elements {
            let Vertex {
                position, normal, ..
            } = &mut vertices[element.vertex as usize];
            for axis in 0..3 {
                let change = f64::from(element.position[axis]) / POSITION_STEPS
                    * f64::from(weight)
                    * f64::from(self.position_scale[axis]);
                position[axis] = (change + f64::from(position[axis])) as f32;
                normal[axis] += (f32::from(element.normal[axis]) / 255.0 * 2.0 - 1.0)
                    * weight
                    * self.normal_scale[axis];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use flaneur_format::random::Table;

    #[test]
    fn the_formula_gives_independently_calculated_bits() {
        let element = Element {
            vertex: 1,
            position: [12_345, -32_767, 7],
            normal: [0, 200, 127],
        };
        let morph = VertexMorph {
            position_scale: Vec3::new(0.031, 0.02, 0.5),
            normal_scale: Vec3::new(0.3, 0.7, 1.1),
            elements: vec![element],
        };
        let rest = Vertex {
            position: Vec3::new(0.1, 1.4, -0.02),
            normal: Vec3::new(0.6, 0.0, 0.8),
            ..Vertex::default()
        };
        let mut vertices = [rest; 2];
        morph.apply(0.73, &mut vertices);
        assert_eq!(vertices[0], rest);
        assert_eq!(
            vertices[1].position.to_array().map(f32::to_bits),
            [0x3DDE_42D1, 0x3FB1_54C9, 0xBCA3_3384]
        );
        assert_eq!(
            vertices[1].normal.to_array().map(f32::to_bits),
            [0x3EC3_126F, 0x3E94_C56A, 0x3F4B_FE6D]
        );
    }

    fn random_changes(random: &mut Table, size: f32) -> Vec<(u32, Vec3, Vec3)> {
        let mut vector = |size: f32| Vec3::from([0; 3].map(|_| random.rand_float(-size, size)));
        (0..400)
            .map(|vertex| (vertex, vector(size), vector(1.0)))
            .collect()
    }

    #[test]
    fn quantising_loses_at_most_half_a_step() {
        let changes = random_changes(&mut Table::new(6), 0.05);
        let mut vertices = vec![Vertex::default(); changes.len()];
        VertexMorph::new(&changes).apply(1.0, &mut vertices);
        for (vertex, (_, position, normal)) in vertices.iter().zip(changes) {
            assert!(vertex.position.abs_diff_eq(position, 0.51 * 0.05 / 32767.0));
            assert!(vertex.normal.abs_diff_eq(normal, 0.51 * 2.0 / 255.0));
        }
    }
}
